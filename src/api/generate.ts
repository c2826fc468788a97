import { checkOptions, defaultsOf } from '../app/options/options.ts';
import { check } from '../engine/schema/check.ts';
import { oneOf } from '../engine/schema/types.ts';
import * as generators from '../game/generate/generate.ts';
import type { GenerateOptions } from './option-types.ts';

/** Returns the text of a new map, for `parseMap` or a file. The same options give the same map as the command does. */
export function generateMap(kind: 'dungeon' | 'cave' | 'maze' | 'town', options: GenerateOptions = {}): string {
  const { seed, width, height } = { ...defaultsOf('generateMap()'), ...checkOptions('generateMap()', options) };
  return generators.generateMap(check(oneOf(generators.MAP_KINDS), kind, 'generateMap: kind'), seed, width, height);
}
