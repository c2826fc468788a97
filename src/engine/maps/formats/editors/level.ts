// What level editors have in common: layers of tiles, objects over them, and properties on everything.

import { parse } from 'smol-toml';
import { plainKey } from '../../../schema/types.ts';
import type { Report, Where } from '../../problems.ts';
import type { TexturePlan } from '../../schema/description.ts';

/** Legend keys or settings, not yet checked, by their plain names. */
export type Keys = ReadonlyMap<string, { readonly name: string; readonly value: unknown; readonly where: Where }>;

export interface Tile {
  /** What `check` and `--walls` call it. */
  readonly symbol: string;
  /** The editor's word for what it is, such as `door`, or nothing. */
  readonly type: string;
  readonly picture?: TexturePlan;
  readonly keys: Keys;
  readonly where: Where;
}

/** A rectangle of tile numbers, row by row, 0 for none. */
export interface Patch {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly tiles: Uint32Array;
}

export interface Layer {
  /** After those of its groups, with `/` between. */
  readonly name: string;
  readonly patches: readonly Patch[];
  readonly keys: Keys;
  readonly where: Where;
  tile(number: number): Tile;
}

/** An object or entity. Its place is its centre, and all is in cells. */
export interface Marker extends Omit<Tile, 'symbol'> {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Level {
  readonly format: string;
  readonly file: string;
  readonly bounds: Omit<Patch, 'tiles'>;
  /** From the bottom up. */
  readonly layers: readonly Layer[];
  readonly markers: readonly Marker[];
  readonly keys: Keys;
  readonly where: Where;
}

export const makeKeys = (values: Readonly<Record<string, unknown>>, where: Where): Keys =>
  new Map(Object.entries(values).map(([name, value]) => [plainKey(name), { name, value, where }]));

/** The later take the place of the earlier. */
export const mergeKeys = (...all: readonly Keys[]): Keys => new Map(all.flatMap((keys) => [...keys]));

export const valuesOf = (keys: Keys): Record<string, unknown> =>
  Object.fromEntries([...keys.values()].map(({ name, value }) => [name, value]));

/** These hold words, even words that look like a number or a list. */
const WORDS = /^(?:name|next|key|says|tag|walls)$/;

/** One property as a key. Text that is written as a TOML list, table, number or flag is taken for that. */
export function property(name: string, value: unknown, where: Where, report: Report): Keys {
  if (value === null || value === undefined || value === '') return new Map();
  const pattern = WORDS.test(plainKey(name)) ? /^\s*\[\s*["']/ : /^\s*[[{]|^(?:true|false|-?\d+(?:\.\d+)?)$/;
  if (typeof value !== 'string' || !pattern.test(value)) return makeKeys({ [name]: value }, where);
  try {
    return makeKeys({ [name]: parse(`value = ${value}`, { maxDepth: 16 }).value }, where);
  } catch (error) {
    const reason = (error as Error).message.split('\n')[0].replace('Invalid TOML document: ', '');
    report.warn(where, `"${name}" is read as plain text, since it is bad TOML: ${reason}`);
    return makeKeys({ [name]: value }, where);
  }
}
