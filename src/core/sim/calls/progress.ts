// What the players have between them, and how the game ends.

import type { Game } from '../game.ts';
import type { Difficulty } from '../state.ts';
import { emit, markAnimated, markChanged, writable } from './change.ts';

export function count(game: Game, tally: 'score' | 'kills' | 'secrets', amount = 1): void {
  writable(game)[tally] += amount;
  markChanged(game);
}

/** Returns whether the players lacked it. */
export function give(game: Game, list: 'keys' | 'tools', name: string): boolean {
  if (game[list].includes(name)) return false;
  writable(game)[list].push(name);
  markChanged(game);
  return true;
}

export function takeKey(game: Game, name: string): void {
  writable(game).keys = game.keys.filter((key) => key !== name);
  markChanged(game);
}

/** The first ending stands. */
export function end(game: Game, outcome: 'won' | 'lost'): void {
  if (game.outcome !== 'playing') return;
  Object.assign(game, { outcome, endedAt: game.ticks });
  markAnimated(game);
  emit(game, { type: 'end', outcome });
}

export function setDifficulty(game: Game, difficulty: Difficulty): void {
  writable(game).difficulty = difficulty;
}
