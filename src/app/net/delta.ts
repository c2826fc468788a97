// Delta encoding of any plain data. The encoder remembers what the decoder has, and writes only what differs.
//
// A patch is a list of new names and then a table. A table is a run of entries that ends with a zero byte. An entry
// is one varint, 8 × key + tag, and then what the tag says. A key is 2 × its name's index, or 2 × an array index + 1.
//
// A fraction that is changing is sent as a step on a grid of 1/1024, in two or three bytes. Once it stops changing it is
// sent exactly, so the two sides agree to the last bit whenever things are at rest.

const [END, REMOVE, INTEGER, STEP, FLOAT, JSON_TEXT, TABLE, LIST] = [0, 1, 2, 3, 4, 5, 6, 7];
const GRID = 1024;
/** Past this, a number's step would not fit in a varint exactly. */
const LARGEST = 2 ** 42;
/** Texts of up to this many characters of JSON are remembered as names, until there are this many names. */
const SHORT_TEXT = 16;
const MAX_SHORT_TEXTS = 1024;
/** The first eight names take one byte in an entry, so they are those that change most. */
const COMMON_NAMES = ['x', 'y', 'z', 'angle', 'pitch', 'ticks', 'players', 'things'];

export type Key = string | number;
export type DecodedTable = Record<Key, unknown>;

/** Stands for a table of which only these keys may have changed. `undefined` removes a key. */
export class PartialTable extends Map<Key, unknown> {}

/** Stands for an object without some of its fields. */
export class Without {
  readonly object: object;
  readonly fields: ReadonlySet<Key>;

  constructor(object: object, fields: ReadonlySet<Key>) {
    this.object = object;
    this.fields = fields;
  }
}

/** The encoder's copy of one of the decoder's objects or arrays. */
class SentTable extends Map<Key, unknown> {}
class SentList extends SentTable {}

const onGrid = (value: unknown): number =>
  typeof value === 'number' && Math.abs(value) < LARGEST ? Math.round(value * GRID) : 0;
const asInteger = (value: unknown): number =>
  Number.isInteger(value) && Math.abs(value as number) < LARGEST ? (value as number) : 0;

/** All encoders write here, one at a time. */
let bytes = new Uint8Array(1 << 16);
let length = 0;
const float = new DataView(new ArrayBuffer(8));
const floatBytes = new Uint8Array(float.buffer);

function reserve(count: number): void {
  if (length + count <= bytes.length) return;
  const larger = new Uint8Array(2 * (length + count));
  larger.set(bytes);
  bytes = larger;
}

/** Seven bits to a byte, lowest first. The top bit says that more follow. */
function writeVarint(value: number): void {
  reserve(8);
  let rest = value;
  for (; rest > 127; rest = Math.floor(rest / 128)) bytes[length++] = 128 + (rest % 128);
  bytes[length++] = rest;
}

const writeSigned = (value: number): void => writeVarint(value < 0 ? -2 * value - 1 : 2 * value);

function writeBytes(data: Uint8Array): void {
  reserve(data.length);
  bytes.set(data, length);
  length += data.length;
}

/** Twice the length, so that an odd number can stand for a name. */
function writeJson(json: string): void {
  const text = new TextEncoder().encode(json);
  writeVarint(2 * text.length);
  writeBytes(text);
}

export class DeltaEncoder {
  private readonly sent = new SentTable();
  private readonly names = new Map(COMMON_NAMES.map((name, index) => [name, index]));
  private exact = false;

  /** The patch from the last value to this one. It is valid until any encoder is next used. `exact` rounds nothing. */
  encode(value: object, exact = false): Uint8Array {
    return this.write(this.sent, value, exact, this.names.size);
  }

  /** The patch that brings a new decoder to where the others are. */
  encodeAll(): Uint8Array {
    return this.write(new SentTable(), this.sent, true, COMMON_NAMES.length);
  }

  private write(sent: SentTable, value: object, exact: boolean, knownNames: number): Uint8Array {
    this.exact = exact;
    // The first byte says that there are no new names, which is usual.
    bytes[0] = 0;
    length = 1;
    this.writeEntries(sent, value);
    writeVarint(END);
    if (this.names.size > knownNames) {
      const table = bytes.slice(1, length);
      length = 0;
      writeJson(JSON.stringify([...this.names.keys()].slice(knownNames)));
      writeBytes(table);
    }
    return bytes.subarray(0, length);
  }

  private writeEntries(sent: SentTable, value: object): void {
    if (value instanceof Map) {
      for (const [key, item] of value) this.writeEntry(sent, key, item);
      if (value instanceof PartialTable || sent.size === value.size) return;
      for (const key of sent.keys()) if (!value.has(key)) this.writeEntry(sent, key, undefined);
    } else if (Array.isArray(value)) {
      for (let i = value.length; i < asInteger(sent.get('length')); i++) sent.delete(i);
      this.writeEntry(sent, 'length', value.length);
      for (let i = 0; i < value.length; i++) this.writeEntry(sent, i, value[i]);
    } else if (value instanceof Without) this.writeFields(sent, value.object as DecodedTable, value.fields);
    else this.writeFields(sent, value as DecodedTable);
  }

  private writeFields(sent: SentTable, object: DecodedTable, without?: ReadonlySet<Key>): void {
    let count = 0;
    for (const key in object) {
      const value = object[key];
      if (value === undefined) continue;
      if (value !== sent.get(key)) {
        if (without?.has(key) || typeof value === 'function') continue;
        this.writeEntry(sent, key, value);
      }
      count++;
    }
    if (sent.size === count) return;
    for (const key of sent.keys()) {
      if (object[key] === undefined || typeof object[key] === 'function') this.writeEntry(sent, key, undefined);
    }
  }

  private writeEntry(sent: SentTable, key: Key, value: unknown): void {
    const old = sent.get(key);
    if (value === old) return;
    if (value === undefined) {
      this.writeKey(key, REMOVE);
      sent.delete(key);
    } else if (typeof value === 'number') {
      sent.set(key, this.writeNumber(key, value, old));
    } else if (typeof value !== 'object' || value === null) {
      this.writeKey(key, JSON_TEXT);
      this.writeText(JSON.stringify(typeof value === 'string' || typeof value === 'boolean' ? value : null));
      sent.set(key, value);
    } else {
      const isList = Array.isArray(value) || value instanceof SentList;
      const isNew = !(old instanceof SentTable) || old instanceof SentList !== isList;
      const table = isNew ? new (isList ? SentList : SentTable)() : (old as SentTable);
      if (isNew) sent.set(key, table);
      const before = length;
      this.writeKey(key, isList ? LIST : TABLE);
      const empty = length;
      this.writeEntries(table, value);
      if (length === empty && !isNew) length = before;
      else writeVarint(END);
    }
  }

  /** Returns the number as the decoder will have it. */
  private writeNumber(key: Key, value: number, old: unknown): number {
    if (asInteger(value) === value) {
      this.writeKey(key, INTEGER);
      writeSigned(value - asInteger(old));
      return value;
    }
    const rounded = onGrid(value);
    if (!this.exact && rounded !== 0 && rounded !== onGrid(old)) {
      this.writeKey(key, STEP);
      writeSigned(rounded - onGrid(old));
      return rounded / GRID;
    }
    this.writeKey(key, FLOAT);
    float.setFloat64(0, value);
    writeBytes(floatBytes);
    return value;
  }

  /** A short text, such as the name of a sound, joins the names, and from then on takes a byte or two. */
  private writeText(json: string): void {
    const { names } = this;
    if (json.length <= SHORT_TEXT && names.size < MAX_SHORT_TEXTS && !names.has(json)) names.set(json, names.size);
    const index = names.get(json);
    if (index === undefined) writeJson(json);
    else writeVarint(2 * index + 1);
  }

  private writeKey(key: Key, tag: number): void {
    if (typeof key === 'string' && !this.names.has(key)) this.names.set(key, this.names.size);
    writeVarint(8 * (typeof key === 'number' ? 2 * key + 1 : 2 * (this.names.get(key) as number)) + tag);
  }
}

export class DeltaDecoder {
  /** The encoder's last value. Each patch changes it in place. */
  readonly value: DecodedTable = {};
  private readonly names = [...COMMON_NAMES];
  private readonly changed = new Map<object, Key[]>();
  private bytes: Uint8Array = new Uint8Array(0);
  private at = 0;

  /** Applies the patch at the start of `bytes`, and returns what follows it. Throws if the patch is damaged. */
  decode(bytes: Uint8Array): Uint8Array {
    this.bytes = bytes;
    this.at = 0;
    this.changed.clear();
    for (const name of (this.readJson() ?? []) as string[]) this.names.push(name);
    this.readEntries(this.value);
    return bytes.subarray(this.at);
  }

  /** The keys of a part of `value` that the last patch set, removed, or changed something inside. */
  changedKeys(table: object): readonly Key[] {
    return this.changed.get(table) ?? [];
  }

  private readEntries(table: DecodedTable): void {
    const keys: Key[] = [];
    this.changed.set(table, keys);
    for (let head = this.readVarint(); head !== END; head = this.readVarint()) {
      const index = Math.floor(head / 16);
      const key = head % 16 >= 8 ? index : this.names[index];
      if (key === undefined || key === '__proto__') throw new Error('a patch has an unknown field');
      keys.push(key);
      if (head % 8 === REMOVE) delete table[key];
      else table[key] = this.readValue(head % 8, table[key]);
    }
  }

  private readValue(tag: number, old: unknown): unknown {
    if (tag === INTEGER) return asInteger(old) + this.readSigned();
    if (tag === STEP) return (onGrid(old) + this.readSigned()) / GRID;
    if (tag === JSON_TEXT) return this.readJson();
    if (tag === FLOAT) {
      floatBytes.set(this.read(8));
      return float.getFloat64(0);
    }
    const isSame = typeof old === 'object' && old !== null && Array.isArray(old) === (tag === LIST);
    const table = isSame ? old : tag === LIST ? [] : {};
    this.readEntries(table as DecodedTable);
    return table;
  }

  private read(count: number): Uint8Array {
    this.at += count;
    if (this.at > this.bytes.length) throw new Error('a patch is cut short');
    return this.bytes.subarray(this.at - count, this.at);
  }

  private readVarint(): number {
    for (let value = 0, scale = 1; this.at < this.bytes.length; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new Error('a patch is cut short');
  }

  private readSigned(): number {
    const value = this.readVarint();
    return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
  }

  private readJson(): unknown {
    const code = this.readVarint();
    if (code === 0) return undefined;
    return JSON.parse(code % 2 === 1 ? this.names[(code - 1) / 2] : new TextDecoder().decode(this.read(code / 2)));
  }
}
