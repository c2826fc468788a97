// Reads and writes single lines of a recording.

import { quote, type Report, type Where } from '../maps/problems.ts';
import { isTable, list, mustBe, number, type Type, table } from '../schema/types.ts';
import { IDLE, type Intent } from '../sim/intent.ts';
import { printableJson } from '../world/text.ts';
import { MAX_SIDE } from '../world/world.ts';
import { COLUMNS, MAX_TICKS, NAMED_INPUTS } from './format.ts';

/** A line that is neither blank nor a comment. */
export interface RecordingLine {
  readonly file: string;
  /** Counting from 1. */
  readonly line: number;
  readonly text: string;
}

/** The place of an offset in a line. */
export const whereIn =
  ({ file, line, text }: RecordingLine, offset = 0): Where =>
  () => ({ file, line, column: offset + 1, text });

/** The word that a line begins with, in lower case. A line of input has none. */
export const keywordOf = ({ text }: RecordingLine): string | undefined =>
  /^\s*(level|map|state|hash|end)/i.exec(text)?.[1].toLowerCase();

/** A line of a keyword and a JSON object. */
export interface JsonLine {
  readonly json: Record<string, unknown>;
  readonly where: Where;
  /** Throws a `MapError` if the object is not of this type. */
  as<T>(type: Type<T>): T;
  /** Throws a `MapError` that points at a key, or else at the object. */
  stop(message: string, key?: string): never;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function checked<T>(type: Type<T>, value: unknown, report: Report, locate: (key?: string | number) => Where): T {
  const result = type(value, { path: [], report, locate: ([key]) => locate(key) });
  report.throwIfFailed();
  return result as T;
}

export function readJsonLine(line: RecordingLine, keyword: string, report: Report): JsonLine {
  const { text } = line;
  const offset = text.search(/\S/) + keyword.length;
  const where = whereIn(line, Math.max(text.indexOf('{'), offset));
  const json = parseJson(text.slice(offset));
  if (!isTable(json)) report.stop(where, `"${keyword}" must be followed by one JSON object, on the same line`);
  const locate = (key?: string | number): Where =>
    key !== undefined && text.includes(`"${key}"`) ? whereIn(line, text.indexOf(`"${key}"`)) : where;
  return {
    json,
    where,
    as: (type) => checked(type, json, report, locate),
    stop: (message, key) => report.stop(locate(key), message),
  };
}

export const anyText: Type<string> = (value, field) =>
  typeof value === 'string' ? value : mustBe(field, 'text in quotes');
export const seed = number(0, 0xffffffff, 1);
/** x, y, z, angle and pitch. */
export const pose = list(number(-MAX_SIDE, MAX_SIDE), 5, 5);

const NAMES = Object.keys(NAMED_INPUTS) as (keyof typeof NAMED_INPUTS)[];
const NAMED = table(NAMED_INPUTS);

/** One player's part of a line of input: the columns, then `name=value` for each named input that is set. */
export function formatInput(intent: Intent): string {
  const words: (number | string)[] = COLUMNS.map(([name]) => intent[name]);
  for (const name of NAMES) {
    // The value is JSON with its spaces escaped, so that it is one word.
    if (intent[name] !== undefined) words.push(`${name}=${printableJson(intent[name]).replace(/\s/g, escapeSpace)}`);
  }
  return words.join(' ');
}

const escapeSpace = (space: string): string => `\\u${space.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Reads a line of input: a number of ticks, and the intent that each player holds for that long. */
export function readInputLine(
  line: RecordingLine,
  players: number,
  report: Report,
): { ticks: number; intents: Intent[] } {
  const words = [...line.text.matchAll(/\S+/g)];
  const isNamed = ([word]: RegExpExecArray): boolean => word.includes('=');
  const count = 1 + players * COLUMNS.length;
  if (words.length - words.filter(isNamed).length !== count) {
    const columns = `${players === 1 ? '' : 'and for each player '}${COLUMNS.map(([name]) => name).join(' ')}`;
    report.stop(whereIn(line), `expected "level", or ${count} numbers: ticks ${columns}`);
  }
  let next = 0;
  const readNumber = (name: string, low: number, high: number): number => {
    const { 0: word, index } = words[next++];
    const value = /^[-+]?\d+$/.test(word) ? Number(word) : Number.NaN;
    if (value >= low && value <= high) return value;
    const message = `${name} must be a whole number from ${low} to ${high}, not ${quote(word)}`;
    return report.stop(whereIn(line, index), message);
  };
  const readNamed = (): Partial<Intent> => {
    const { 0: word, index } = words[next++];
    const [name] = word.split('=', 1);
    const value = parseJson(word.slice(name.length + 1)) ?? null;
    return checked(NAMED, { [name]: value }, report, () => whereIn(line, index));
  };
  const ticks = readNumber('ticks', 1, MAX_TICKS);
  const intents = Array.from({ length: players }, () => {
    const intent = { ...IDLE };
    for (const column of COLUMNS) intent[column[0]] = readNumber(...column);
    while (next < words.length && isNamed(words[next])) Object.assign(intent, readNamed());
    return intent;
  });
  return { ticks, intents };
}
