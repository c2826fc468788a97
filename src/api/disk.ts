import type { GameMap } from '../engine/sim/entities.ts';
import { disk } from '../hosts/node/disk.ts';
import { loadFrom, type MapOptions, parseFrom } from './maps.ts';

/** Reads a map file in any format, or the packaged map of that name. The error for a bad one lists every problem. */
export const loadMap = (nameOrPath: string, options?: MapOptions): GameMap => loadFrom(disk, nameOrPath, options);

/** Reads a map from text. `file` names it in messages, tells its format, and is where its images are looked for. */
export const parseMap = (text: string, options?: MapOptions & { readonly file?: string }): GameMap =>
  parseFrom(disk, text, options);
