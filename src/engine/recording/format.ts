// A recording is text: a title, then for each game a `level` line and its lines of input, then `end`.
// See docs/recordings.md.

import { array, number, string, type Type } from '../schema/types.ts';
import type { Simulation } from '../sim/game.ts';
import { hashValue } from '../sim/hash.ts';
import { TOOL_INDEX } from '../sim/input.ts';
import { ALL_BUTTONS, type Intent, MAX_ACTION_NAME, MAX_ACTIONS, MAX_DIGITS, TICKS_PER_SECOND } from '../sim/intent.ts';

export const MAGIC = 'raycast-term recording';
export const VERSION = 3;
export const MAX_HOURS = 8;
export const MAX_TICKS = MAX_HOURS * 3600 * TICKS_PER_SECOND;
export const MAX_LEVELS = 2000;

type ColumnName = 'walk' | 'strafe' | 'turn' | 'look' | 'buttons';

/** The numbers that each player has in a line of input, with their ranges. */
export const COLUMNS: readonly (readonly [name: ColumnName, low: number, high: number])[] = [
  ['walk', -100, 100],
  ['strafe', -100, 100],
  ['turn', -1_000_000, 1_000_000],
  ['look', -1_000_000, 1_000_000],
  ['buttons', 0, ALL_BUTTONS],
];

/**
 * Every other field of an intent, with its type. Each is written after the player's columns as `name=JSON`, on the ticks
 * when it is not undefined. A new field of `Intent` needs a row here, and no new version of the format.
 */
export const NAMED_INPUTS = {
  lag: number(0, MAX_TICKS),
  tool: TOOL_INDEX,
  actions: array(string(MAX_ACTION_NAME), MAX_ACTIONS),
  answer: number(-1, 10 ** MAX_DIGITS - 1, 1),
} satisfies Record<Exclude<keyof Intent, ColumnName>, Type<unknown>>;

export const secondsText = (ticks: number): string => `${(ticks / TICKS_PER_SECOND).toFixed(1)} s`;

/**
 * What a `hash` line holds. The list is part of the format. It is not the whole state, so that a later release can
 * add state, or reword a message, and older recordings still match their hashes.
 */
export function progressHash(game: Simulation): string {
  const { draws, outcome, score, kills, secrets, keys, tools, editCount } = game;
  return hashValue([
    [draws, outcome, score, kills, secrets, keys, tools, editCount],
    game.players.map(({ x, y, z, angle, pitch, health }) => [x, y, z, angle, pitch, health]),
    game.entities.map(({ x, y, z, health }) => [x, y, z, health]),
  ]);
}
