import { CONTENT } from '../app/content.ts';
import { checkOptions, defaultsOf } from '../app/options/options.ts';
import { withRules } from '../engine/maps/content.ts';
import { type Files, memoryFiles } from '../engine/maps/files.ts';
import type { LoadedMap } from '../engine/maps/load.ts';
import * as maps from '../engine/maps/load.ts';
import { check } from '../engine/schema/check.ts';
import { isTable, oneOf, satisfying, string } from '../engine/schema/types.ts';
import type { GameMap } from '../engine/sim/entities.ts';
import type { Rule } from '../engine/sim/rule.ts';
import * as generators from '../game/generate/generate.ts';
import type { BasicMapOptions, GenerateOptions } from './option-types.ts';

export interface MapOptions extends BasicMapOptions {
  /** The legend may name these rules' kinds, and use their legend fields, tools and sprites. Games of the map then have them. */
  readonly rules?: readonly Rule[];
  /** Contents by path, such as `{ 'wall.png': bytes }`. With these, the disk is not read. */
  readonly files?: Readonly<Record<string, Uint8Array | string>>;
}

const FILES = satisfying<MapOptions['files']>('an object of contents by path', isTable);

/** @internal */
export const RULE_LIST = satisfying<readonly Rule[]>('a list, such as [{ id: "mine", tick(game) {} }]', Array.isArray);

/** @internal */
export function unwrap(map: GameMap): LoadedMap {
  if (!(map as Partial<LoadedMap> | undefined)?.content) throw new TypeError('expected a map from loadMap or parseMap');
  return map as LoadedMap;
}

/** @internal `files` are used unless the options bring their own. */
export function loadFrom(files: Files | undefined, name: string, options: MapOptions = {}): GameMap {
  const checked = checkOptions('loadMap()', options, { rules: RULE_LIST, files: FILES });
  return maps.loadMap(
    withRules(CONTENT, options.rules),
    name,
    checked,
    options.files ? memoryFiles(options.files) : files,
  );
}

/** @internal */
export function parseFrom(files: Files | undefined, text: string, options: MapOptions = {}): GameMap {
  const checked = checkOptions(
    'loadMap()',
    options,
    { rules: RULE_LIST, files: FILES, file: string(4096) },
    'parseMap',
  );
  return maps.parseMap(
    withRules(CONTENT, options.rules),
    text,
    checked,
    options.files ? memoryFiles(options.files) : files,
  );
}

/** Reads one of `options.files` in any format, or the packaged map of that name. */
export const loadMap = (nameOrPath: string, options?: MapOptions): GameMap => loadFrom(undefined, nameOrPath, options);

/** Reads a map from text. `file` names it in messages and tells its format. Its images come from `options.files`. */
export const parseMap = (text: string, options?: MapOptions & { readonly file?: string }): GameMap =>
  parseFrom(undefined, text, options);

/** Returns the text of a new map, for `parseMap` or a file. The same options give the same map as the command does. */
export function generateMap(kind: 'dungeon' | 'cave' | 'maze' | 'town', options: GenerateOptions = {}): string {
  const { seed, width, height } = { ...defaultsOf('generateMap()'), ...checkOptions('generateMap()', options) };
  return generators.generateMap(check(oneOf(generators.MAP_KINDS), kind, 'generateMap: kind'), seed, width, height);
}
