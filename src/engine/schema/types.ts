// The project's one schema: types that are built from one another, and check maps, options, settings and stored files.

import { didYouMean, quote, type Report, type Where } from '../maps/problems.ts';
import type { Name } from '../maps/schema/description.ts';
import { MAX_SYMBOLS, MAX_TEXT } from '../maps/schema/limits.ts';
import type { Color } from '../world/color.ts';

export type Path = readonly (string | number)[];

/** One value's position in a parsed document. */
export interface Field {
  readonly path: Path;
  readonly report: Pick<Report, 'error' | 'warn'>;
  /** Other programs also use the document, so an unknown key is only a warning. */
  readonly lenient?: boolean;
  /** How messages spell the keys that they suggest, if not as in the code. */
  readonly spell?: (key: string) => string;
  locate(path: Path, part: 'key' | 'value'): Where;
  /** Set in an included file: if a name is that of a file, or `isMap`, gives its path from the map's own folder. */
  readonly fromMap?: (name: string, path: Path, isMap?: boolean) => string;
  /** Set by `check`. With no line of a file to show, a message gives the value's whole path and the value itself. */
  readonly inCode?: { nameOf(path: Path): string; show(path: Path): string };
}

/** Turns a parsed value into a typed one, or reports what is wrong with it. */
export type Type<T> = (value: unknown, field: Field) => T | undefined;

/** Each field is named, since a spread is several times slower, and a server checks every input that it gets. */
export function inside({ path, report, lenient, spell, locate, fromMap, inCode }: Field, key: string | number): Field {
  const child = { path: [...path, key], report, lenient, spell, locate, fromMap, inCode };
  return child satisfies Record<keyof Field, unknown>;
}

export const whereIs = (field: Field): Where => field.locate(field.path, 'value');

/** The nearest key: for an item of a list, the list's. */
const keyOf = (field: Field): string => field.path.findLast((part) => typeof part === 'string') ?? '';

export function mustBe(field: Field, what: string): undefined {
  const { path, inCode } = field;
  if (inCode)
    return field.report.error(whereIs(field), `${inCode.nameOf(path)} must be ${what}, not ${inCode.show(path)}`);
  const key = keyOf(field);
  const subject = typeof field.path.at(-1) === 'number' ? `this item of ${quote(key)}` : quote(key);
  return field.report.error(whereIs(field), `${subject} must be ${what}`);
}

export const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

export const flag: Type<boolean> = (value, field) =>
  typeof value === 'boolean' ? value : mustBe(field, `true or false${field.inCode ? '' : ', without quotes'}`);

export const text: Type<string> = (value, field) =>
  typeof value === 'string' && value.trim() !== '' && value.length <= MAX_TEXT
    ? value
    : mustBe(field, `text in quotes, of 1 to ${MAX_TEXT} characters`);

/** A level's name, or its number, which needs no quotes. */
export const nameOrNumber: Type<string> = (value, field) =>
  Number.isInteger(value) ? String(value) : text(value, field);

const nameType =
  (isMap: boolean): Type<Name> =>
  (value, field) => {
    const read = text(value, field)?.trim();
    if (read === undefined) return undefined;
    return { name: field.fromMap?.(read, field.path, isMap) ?? read, where: whereIs(field) };
  };

/** A name that may be that of a file. In an included file, it becomes a path from the map's folder. */
export const name = nameType(false);
/** The same for a map, whose name needs no extension. */
export const mapName = nameType(true);

const isQuotedNumber = (value: unknown): boolean => typeof value === 'string' && /^\s*-?[\d.]+\s*$/.test(value);

/** A number from `low` to `high`, and a multiple of `step` if there is one. */
export function number(low: number, high: number, step?: number): Type<number> {
  const what = (): string =>
    low === high
      ? String(low)
      : `a ${step === 1 ? 'whole ' : ''}number from ${low} to ${high}${step && step < 1 ? `, in steps of ${step}` : ''}`;
  return (value, field) =>
    typeof value === 'number' && value >= low && value <= high && (!step || value % step === 0)
      ? value
      : mustBe(field, what() + (!field.inCode && isQuotedNumber(value) ? ', without quotes' : ''));
}

/** Any value that passes a test, such as a stream or a function. `what` completes "must be". */
export const satisfying =
  <T>(what: string, test: (value: unknown) => boolean): Type<T> =>
  (value, field) =>
    test(value) ? (value as T) : mustBe(field, what);

/** Any value at all, for one that is checked where it is used. */
export const unchecked = <T>(value: unknown): T => value as T;

export const callable: Type<(...args: unknown[]) => unknown> = satisfying(
  'a function',
  (value) => typeof value === 'function',
);

export function parseColor(text: string): Color | undefined {
  if (/^#[0-9a-f]{3}$/i.test(text)) return parseColor(text.replace(/\w/g, '$&$&'));
  return /^#[0-9a-f]{6}$/i.test(text) ? Number.parseInt(text.slice(1), 16) : undefined;
}

export const color: Type<Color> = (value, field) =>
  (typeof value === 'string' ? parseColor(value) : undefined) ?? mustBe(field, 'a colour such as "#ff8000"');

/** One of some words, in any letter case. */
export function oneOf<T extends string>(words: readonly T[]): Type<T> {
  return (value, field) => {
    if (words.includes(value as T)) return value as T;
    if (typeof value === 'string' && words.includes(value.toLowerCase() as T)) return value.toLowerCase() as T;
    if (field.inCode) return mustBe(field, `one of '${words.join("', '")}'`);
    const word = text(value, field)?.toLowerCase();
    if (word === undefined) return undefined;
    const hint = didYouMean(word, words, `; use one of ${words.join(', ')}`);
    return field.report.error(whereIs(field), `unknown ${keyOf(field)} ${quote(word)}${hint}`);
  };
}

/** A list of `least` to `most` items. One item needs no brackets. */
export function list<T>(type: Type<T>, most: number, least = 1): Type<T[]> {
  return (value, field) => {
    const length = Array.isArray(value) ? value.length : 1;
    if (length < least || length > most) {
      return mustBe(field, `a list of ${least === most ? most : `${least} to ${most}`} items`);
    }
    const items = Array.isArray(value) ? value.map((item, i) => type(item, inside(field, i))) : [type(value, field)];
    return items.includes(undefined) ? undefined : (items as T[]);
  };
}

/** A table whose keys are the author's own. */
export function named<T>(type: Type<T>): Type<Map<string, T>> {
  return (value, field) => {
    if (!isTable(value)) return mustBe(field, 'a table');
    const keys = Object.keys(value);
    if (keys.length > MAX_SYMBOLS) return mustBe(field, `a table of at most ${MAX_SYMBOLS} entries`);
    const items = keys.map((key) => [key, type(value[key], inside(field, key))]);
    return new Map(items.filter((item): item is [string, T] => item[1] !== undefined));
  };
}

export type Table<Keys> = { [Key in keyof Keys]?: Keys[Key] extends Type<infer T> ? T : never };

/** A key as maps and their docs spell it: `on-use` for `onUse`. */
export const dashed = (key: string): string => key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** `lightRadius`, `light-radius` and `LIGHT_RADIUS` are one key. */
export const plainKey = (key: string): string => key.toLowerCase().replace(/[-_]/g, '');

/** A table's key as it is written, in any spelling, and its value. */
export function valueAt(table: unknown, key: string): [string, unknown] | undefined {
  if (!isTable(table)) return undefined;
  const written = spellingIn(table, key);
  return written === undefined ? undefined : [written, table[written]];
}

/** The key of a table that is this one, in any spelling. */
function spellingIn(table: object, key: string): string | undefined {
  if (Object.hasOwn(table, key)) return key;
  const plain = plainKey(key);
  // A plain key is never the longer, so most need not be converted.
  return Object.keys(table).find((written) => written.length >= plain.length && plainKey(written) === plain);
}

/** For some keys, the words that people write in their place and that are too different to be found as typos. */
const SYNONYMS: Readonly<Record<string, string>> = {
  walk: 'forward forwards back backward backwards move speed',
  strafe: 'left right side sideways sidestep',
  turn: 'rotate yaw angle turnleft turnright',
  look: 'pitch up down',
  use: 'open interact activate',
  attack: 'fire shoot hit',
  break: 'dig mine',
  place: 'build',
  columns: 'width w cols size',
  rows: 'height h lines',
  width: 'columns cols w size',
  height: 'rows h',
  at: 'position pos place camera start x y angle',
  angle: 'yaw heading direction dir facing rotation',
  radius: 'range distance',
  colors: 'colour colormode',
  minimap: 'map',
  from: 'snapshot',
  tolerance: 'threshold',
  pixels: 'maxdiffpixels',
  share: 'maxdiffpixelratio ratio',
  tick: 'update step ontick onupdate',
  on: 'event onevent handle',
  start: 'init setup onstart',
  draw: 'render ondraw',
};

function reportUnknownKey(field: Field, written: string, known: readonly string[]): undefined {
  const meant = known.find(
    (key) => Object.hasOwn(SYNONYMS, key) && SYNONYMS[key].split(' ').includes(plainKey(written)),
  );
  const spelled = known.map((key) => field.spell?.(key) ?? key);
  const otherwise = field.lenient ? ' is left out' : `; the fields here are ${spelled.join(', ')}`;
  const hint = didYouMean(meant ?? written, spelled, otherwise);
  const parent = field.inCode && field.path.length > 0 ? ` in ${field.inCode.nameOf(field.path)}` : '';
  const where = field.locate([...field.path, written], 'key');
  field.report[field.lenient ? 'warn' : 'error'](where, `unknown field ${quote(written)}${parent}${hint}`);
}

/** An object from a program that has no keys but these, spelled exactly. Its values are not checked. */
export const objectWith =
  (known: readonly string[]): Type<object> =>
  (value, field) => {
    if (!isTable(value)) return mustBe(field, `an object, such as { ${known[0]}: ... }`);
    for (const key of Object.keys(value)) if (!known.includes(key)) return reportUnknownKey(field, key, known);
    return value;
  };

/** A table of these keys, all optional. The type keeps its `keys`, for `merge`. */
export function table<Keys extends Record<string, Type<unknown>>>(keys: Keys): Type<Table<Keys>> & { keys: Keys } {
  const type: Type<Table<Keys>> = (value, field) => {
    if (!isTable(value))
      return mustBe(field, field.inCode ? 'an object' : `a table, such as { ${Object.keys(keys)[0]} = ... }`);
    const result: Record<string, unknown> = {};
    for (const written of Object.keys(value).slice(0, MAX_SYMBOLS)) {
      const item = value[written];
      const key = spellingIn(keys, written);
      if (key === undefined) {
        reportUnknownKey(field, written, Object.keys(keys));
        continue;
      }
      const read = item === undefined ? undefined : keys[key](item, inside(field, written));
      if (read !== undefined) result[key] = read;
    }
    return result as Table<Keys>;
  };
  return Object.assign(type, { keys });
}

/**
 * Lays one value of a type over another. A type that has `keys`, as `table` makes, merges key by key, and `named` merges
 * entry by entry. Anything else is replaced whole.
 */
export function merge<T>(type: Type<T> & { keys?: Record<string, Type<unknown>> }, under: T, over: T): T {
  if (under instanceof Map && over instanceof Map) return new Map([...under, ...over]) as T;
  const { keys } = type;
  if (!keys || !isTable(under) || !isTable(over)) return over;
  const merged = Object.entries(over).map(([key, value]) => [
    key,
    keys[key] ? merge(keys[key], under[key], value) : value,
  ]);
  return { ...under, ...Object.fromEntries(merged) };
}

/** Any text of at most `most` characters, empty too. */
export const string =
  (most: number): Type<string> =>
  (value, field) =>
    typeof value === 'string' && value.length <= most ? value : mustBe(field, `text of at most ${most} characters`);

/** A list of at most `most` items. Unlike `list`, it may be empty, and always needs its brackets. */
export function array<T>(type: Type<T>, most: number): Type<T[]> {
  const items = list(type, most, 0);
  return (value, field) => (Array.isArray(value) ? items(value, field) : mustBe(field, 'a list'));
}

/** A table with all of the keys in `required`, and any of those in `optional`. */
export function record<Required extends Record<string, Type<unknown>>, Optional extends Record<string, Type<unknown>>>(
  required: Required,
  optional = {} as Optional,
): Type<{ [Key in keyof Required]-?: NonNullable<Table<Required>[Key]> } & Table<Optional>> {
  const keys = table({ ...required, ...optional });
  return (value, field) => {
    const missing = isTable(value) && Object.keys(required).find((key) => value[key] === undefined);
    if (!missing) return keys(value, field) as never;
    const child = inside(field, missing);
    return field.report.error(whereIs(child), `${field.inCode?.nameOf(child.path) ?? quote(missing)} is missing`);
  };
}
