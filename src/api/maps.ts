import { checkOptions } from '../app/options/options.ts';
import { type Files, memoryFiles } from '../engine/maps/files.ts';
import type { LoadedMap } from '../engine/maps/load.ts';
import * as maps from '../engine/maps/load.ts';
import { headline } from '../engine/maps/problems.ts';
import { isTable, satisfying, string } from '../engine/schema/types.ts';
import type { BasicMapOptions } from './option-types.ts';

/** A map that has been read. It never changes, so any number of games and frames can share it. */
export interface GameMap {
  readonly name: string;
  /** In cells. */
  readonly width: number;
  readonly height: number;
  readonly start: { readonly x: number; readonly y: number; readonly z: number; readonly angle: number };
  /** Each as `file:line:column: what, and how to mend it`. */
  readonly warnings: readonly string[];
}

export interface MapOptions extends BasicMapOptions {
  /** Contents by path, such as `{ 'wall.png': bytes }`. With these, the disk is not read. */
  readonly files?: Readonly<Record<string, Uint8Array | string>>;
}

const FILES = satisfying<MapOptions['files']>('an object of contents by path', isTable);

/** What is behind each map given out, so that the engine's own types are no part of the library's promise. */
const behind = new WeakMap<GameMap, LoadedMap>();

function publish(loaded: LoadedMap): GameMap {
  const { name, width, height } = loaded;
  const { x, y, z, angle } = loaded.start;
  const map = { name, width, height, start: { x, y, z, angle }, warnings: loaded.warnings.map(headline) };
  behind.set(map, loaded);
  return map;
}

/** @internal */
export function unwrap(map: GameMap): LoadedMap {
  const loaded = behind.get(map);
  if (!loaded) throw new TypeError('expected a map from loadMap or parseMap');
  return loaded;
}

/** @internal `files` are used unless the options bring their own. */
export function loadFrom(files: Files | undefined, name: string, options: MapOptions = {}): GameMap {
  const checked = checkOptions('loadMap()', options, { files: FILES });
  return publish(maps.loadMap(name, checked, options.files ? memoryFiles(options.files) : files));
}

/** @internal */
export function parseFrom(files: Files | undefined, text: string, options: MapOptions = {}): GameMap {
  const checked = checkOptions('loadMap()', options, { files: FILES, file: string(4096) }, 'parseMap');
  return publish(maps.parseMap(text, checked, options.files ? memoryFiles(options.files) : files));
}

/** Reads one of `options.files` in any format, or the packaged map of that name. */
export const loadMap = (nameOrPath: string, options?: MapOptions): GameMap => loadFrom(undefined, nameOrPath, options);

/** Reads a map from text. `file` names it in messages and tells its format. Its images come from `options.files`. */
export const parseMap = (text: string, options?: MapOptions & { readonly file?: string }): GameMap =>
  parseFrom(undefined, text, options);
