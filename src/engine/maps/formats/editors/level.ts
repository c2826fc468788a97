// What level editors have in common: layers of tiles, objects over them, and properties on everything.

import { parse } from 'smol-toml';
import { type Field, plainKey } from '../../../schema/types.ts';
import { quote, type Report, type Where } from '../../problems.ts';
import type { TexturePlan } from '../../schema/description.ts';
import { tomlFault } from '../native/toml.ts';

/** Custom properties, by `plainKey` of their names. They are checked later, as legend keys or settings. */
export type EditorProperties = ReadonlyMap<
  string,
  { readonly name: string; readonly value: unknown; readonly where: Where } & Pick<Field, 'fromMap'>
>;

export interface EditorTile {
  /** What `check` and `--walls` call it. */
  readonly symbol: string;
  /** The editor's word for what it is, such as `door`, or nothing. */
  readonly type: string;
  readonly picture?: TexturePlan;
  readonly keys: EditorProperties;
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
  /** With the names of its groups before it, as in `house/walls`. */
  readonly name: string;
  readonly patches: readonly Patch[];
  readonly keys: EditorProperties;
  readonly where: Where;
  tile(number: number): EditorTile;
}

export type CellPoint = readonly [x: number, y: number];

/** A Tiled object or an LDtk entity. `x` and `y` are its centre. Positions and sizes are in cells. */
export interface EditorObject extends Omit<EditorTile, 'symbol'> {
  readonly name: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** The name of its layer. */
  readonly layer: string;
  /** The corners of a polygon, which is closed, or of a polyline. */
  readonly shape?: { readonly points: readonly CellPoint[]; readonly isClosed: boolean };
}

export interface EditorLevel {
  readonly format: string;
  readonly file: string;
  readonly bounds: Omit<Patch, 'tiles'>;
  /** From the bottom up. */
  readonly layers: readonly Layer[];
  readonly objects: readonly EditorObject[];
  readonly keys: EditorProperties;
  readonly where: Where;
}

export const makeKeys = (values: Readonly<Record<string, unknown>>, where: Where): EditorProperties =>
  new Map(Object.entries(values).map(([name, value]) => [plainKey(name), { name, value, where }]));

/** Later properties override earlier ones. */
export const mergeKeys = (...all: readonly EditorProperties[]): EditorProperties =>
  new Map(all.flatMap((keys) => [...keys]));

export const valuesOf = (keys: EditorProperties): Record<string, unknown> =>
  Object.fromEntries([...keys.values()].map(({ name, value }) => [name, value]));

/** These properties hold text, even if it looks like a number. */
const WORDS = /^(?:name|next|key|says|tag|walls)$/;

/** A property's value. Text that is written as a TOML list, table, number or boolean is parsed as that. */
export function parseValue(name: string, value: unknown, where: Where, report: Report): unknown {
  const pattern = WORDS.test(plainKey(name)) ? /^\s*\[\s*["']/ : /^\s*[[{]|^(?:true|false|-?\d+(?:\.\d+)?)$/;
  if (typeof value !== 'string' || !pattern.test(value)) return value;
  try {
    return parse(`value = ${value}`, { maxDepth: 16 }).value;
  } catch (error) {
    report.warn(where, `"${name}" is read as plain text, since it is bad TOML: ${tomlFault(error)}`);
    return value;
  }
}

/**
 * One custom property; none if it is empty. It may be meant for another game, so if it causes an error the map is read
 * again, and this time the property is left out with a warning.
 */
export function property(name: string, written: unknown, where: Where, report: Report): EditorProperties {
  if (written === null || written === undefined || written === '') return new Map();
  const value = parseValue(name, written, where, report);
  const id = JSON.stringify([name, value]);
  const error = report.invalidProperties.get(id);
  if (error !== undefined) {
    report.warn(where, `the property ${quote(name)} is left out: ${error}`);
    return new Map();
  }
  // Properties can share a position, and the report tells them apart by this function.
  const own: Where = () => where();
  report.properties.set(own, id);
  return makeKeys({ [name]: value }, own);
}

/** Another game's ways to say that a tile, an object or a layer blocks the player. */
export const COLLISION_KEYS = ['collides', 'collide', 'collision', 'collidable'];

export const collides = (keys: EditorProperties): boolean =>
  COLLISION_KEYS.some((key) => keys.get(key)?.value === true);
