import * as generators from '../game/generate/generate.ts';
import { checkChoice, checkKeys, checkRange, LIMITS } from './checks.ts';

export interface GenerateOptions {
  readonly seed?: number;
  /** In cells, from 9 to 512: 51 by 31 unless given. */
  readonly width?: number;
  readonly height?: number;
}

/** The text of a new map, for `parseMap` or a file: the same for the same options, and as the command prints it. */
export function generateMap(kind: 'dungeon' | 'cave' | 'maze' | 'town', options: GenerateOptions = {}): string {
  const { seed = 0, width = 51, height = 31 } = options;
  checkKeys('generateMap', options, ['seed', 'width', 'height']);
  return generators.generateMap(
    checkChoice('the kind', kind, generators.MAP_KINDS),
    checkRange('the seed', seed, 0, LIMITS.seed, true),
    checkRange('the width', width, 9, 512, true),
    checkRange('the height', height, 9, 512, true),
  );
}
