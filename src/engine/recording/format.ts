// A recording is text: a title, then for each game a `level` line and the runs of its input. See docs/recordings.md.

import type { Game } from '../sim/game.ts';
import { hashValue } from '../sim/hash.ts';
import { type Intent, TICKS_PER_SECOND } from '../sim/intent.ts';

export const MAGIC = 'raycast-term recording';
export const VERSION = 2;
export const MAX_HOURS = 8;
export const MAX_TICKS = MAX_HOURS * 3600 * TICKS_PER_SECOND;
export const MAX_LEVELS = 2000;

/** The numbers of one player in a run, with their ranges. */
export const COLUMNS: readonly (readonly [name: keyof Intent, low: number, high: number])[] = [
  ['walk', -100, 100],
  ['strafe', -100, 100],
  ['turn', -1_000_000, 1_000_000],
  ['look', -1_000_000, 1_000_000],
  ['buttons', 0, 63],
];

/**
 * What a `hash` line holds. The list is part of the format. It is not the whole state, so that a later release can
 * keep more, or reword a message, without every older recording seeming to have gone another way.
 */
export function progressHash(game: Game): string {
  const { draws, outcome, score, kills, secrets, keys, tools, editCount } = game;
  return hashValue([
    [draws, outcome, score, kills, secrets, keys, tools, editCount],
    game.players.map(({ x, y, z, angle, pitch, health }) => [x, y, z, angle, pitch, health]),
    game.entities.map(({ x, y, z, health }) => [x, y, z, health]),
  ]);
}
