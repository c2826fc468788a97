import type { LoadedMap } from '../core/maps/load.ts';
import * as maps from '../core/maps/load.ts';
import { headline } from '../core/maps/problems.ts';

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

export interface MapOptions {
  /** Makes exactly these characters walls. */
  readonly walls?: string;
  /** A spreadsheet level's floor CSV and texture manifest, where they are not found beside it. */
  readonly floors?: string;
  readonly manifest?: string;
}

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

/** Reads a map file in any format, or the packaged map of that name. The error for a bad one lists every problem. */
export function loadMap(nameOrPath: string, options?: MapOptions): GameMap {
  return publish(maps.loadMap(nameOrPath, options));
}

/** Reads a map from text. `file` names it in messages, tells its format, and is where its images are looked for. */
export function parseMap(text: string, options?: MapOptions & { readonly file?: string }): GameMap {
  return publish(maps.parseMap(text, options));
}
