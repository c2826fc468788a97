const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);
/** The two halves of the hash being made. */
const lanes = new Int32Array(2);
/** Set before each kind of value, so that no two shapes give the same stream of words. */
const [INTEGER, FRACTION, TEXT, LIST, TABLE, CONSTANT] = [1, 2, 3, 4, 5, 6];

/**
 * 64 bits, in hex, that are equal for plain values that JSON would write alike, whatever the order of their keys.
 * It tells games apart; it is no defence against forgery. Each half follows MurmurHash3's step, with its own constants.
 */
export function hashValue(root: unknown): string {
  lanes.set([0x243f6a88, 0x13198a2e]);
  visit(root);
  return [...lanes].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

function word(bits: number): void {
  const mixed = lanes[0] ^ Math.imul(bits ^ (bits >>> 15), 0xcc9e2d51);
  lanes[0] = Math.imul((mixed << 13) | (mixed >>> 19), 5) + 0xe6546b64;
  lanes[1] = Math.imul(lanes[1] ^ bits ^ (lanes[1] >>> 16), 0x85ebca6b) + lanes[0];
}

/** This takes −0 as 0, and NaN and Infinity as null, as JSON does. */
function number(value: number): void {
  if (value === (value | 0)) {
    word(INTEGER);
    word(value | 0);
  } else if (Number.isFinite(value)) {
    float[0] = value;
    word(FRACTION);
    word(halves[0]);
    word(halves[1]);
  } else word(CONSTANT);
}

function text(value: string): void {
  word((value.length << 3) | TEXT);
  for (let i = 0; i < value.length; i++) word(value.charCodeAt(i));
}

/** The keys that JSON would write. Many objects have only one or none, and `sort` is slow even then. */
function sortedKeys(table: Record<string, unknown>): string[] {
  const keys: string[] = [];
  for (const key in table) if (table[key] !== undefined && Object.hasOwn(table, key)) keys.push(key);
  return keys.length > 1 ? keys.sort() : keys;
}

function visit(value: unknown): void {
  if (typeof value === 'number') {
    number(value);
  } else if (typeof value === 'string') {
    text(value);
  } else if (Array.isArray(value)) {
    word((value.length << 3) | LIST);
    // Not by way of `visit`, for which each of a world's edits would be boxed.
    for (let i = 0; i < value.length; i++) {
      if (typeof value[i] === 'number') number(value[i]);
      else visit(value[i]);
    }
  } else if (typeof value === 'object' && value !== null) {
    const table = value as Record<string, unknown>;
    const keys = sortedKeys(table);
    word((keys.length << 3) | TABLE);
    for (const key of keys) {
      text(key);
      visit(table[key]);
    }
  } else {
    word((value === true ? 16 : value === false ? 8 : 0) | CONSTANT);
  }
}
