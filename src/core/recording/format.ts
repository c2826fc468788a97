// A recording is text: a title, then for each game a `level` line and the runs of its input. See docs/recordings.md.

import type { MapOptions } from '../maps/load.ts';
import { type Intent, TICKS_PER_SECOND } from '../sim/intent.ts';
import { printableJson } from '../world/json.ts';

export const MAGIC = 'raycast-term recording';
export const VERSION = 1;
export const MAX_HOURS = 8;
export const MAX_TICKS = MAX_HOURS * 3600 * TICKS_PER_SECOND;
export const MAX_LEVELS = 2000;

/** How to find a map again. Paths are from the recording's folder, with forward slashes. */
export interface MapReference extends MapOptions {
  /** One of these two: a packaged map's name, or a path. */
  readonly packaged?: string;
  readonly file?: string;
  /** Stands for the file's content, for a map that has no file or that saving may overwrite. */
  readonly text?: string;
  readonly id: string;
}

/** What one game began from. */
export interface LevelHeader extends MapReference {
  readonly seed: number;
  readonly peaceful: boolean;
  /** x, y, z, angle and pitch, unless the player began at the map's start. */
  readonly at?: readonly number[];
}

/** One intent, held for some ticks. */
export interface Run {
  readonly ticks: number;
  readonly intent: Intent;
}

/** The numbers of a run after its tick count, with their ranges. */
export const COLUMNS: readonly (readonly [name: keyof Intent, low: number, high: number])[] = [
  ['walk', -100, 100],
  ['strafe', -100, 100],
  ['turn', -1_000_000, 1_000_000],
  ['look', -1_000_000, 1_000_000],
  ['buttons', 0, 63],
];

export const TITLE = `${MAGIC} ${VERSION}\n# ticks walk strafe turn look buttons\n`;

export const formatLevel = (header: LevelHeader): string => `level ${printableJson(header)}\n`;

export const formatIntent = (intent: Intent): string => COLUMNS.map(([name]) => intent[name]).join(' ');
