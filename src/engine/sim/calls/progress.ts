// The score, keys and tools that players share, and how the game ends.

import type { Simulation } from '../game.ts';
import type { Tool } from '../kinds.ts';
import { holdingsOf, type PlayerState, toolInHand } from '../player.ts';
import type { Difficulty } from '../state.ts';
import { emit, markAnimated, markChanged, set, writable } from './change.ts';

export function count(game: Simulation, tally: 'score' | 'kills' | 'secrets', amount = 1): void {
  writable(game)[tally] += amount;
  markChanged(game);
}

/** Returns whether the players lacked it. */
export function give(game: Simulation, list: 'keys' | 'tools', name: string): boolean {
  if (game[list].includes(name)) return false;
  writable(game)[list].push(name);
  markChanged(game);
  return true;
}

/** `own` replaces the tool's stats with a map's. If the tool is new or its stats change, the `holders` switch to it. */
export function giveTool(game: Simulation, name: string, own?: Tool, holders: readonly PlayerState[] = []): boolean {
  if (own) writable(game.ownTools)[name] = own;
  const isNew = give(game, 'tools', name) || own !== undefined;
  for (const player of holders) {
    const lacks = player.own && !player.own.tools.includes(name);
    if (lacks) set(game, player, 'own', { ...player.own, tools: [...player.own.tools, name] });
    if (isNew || lacks) set(game, player, 'tool', holdingsOf(game, player).tools.indexOf(name));
  }
  return isNew;
}

/** Takes the key or the tool of that name. */
export function takeAway(game: Simulation, name: string): void {
  const tools = game.tools.filter((tool) => tool !== name);
  for (const player of game.players) {
    const held = toolInHand(game, player) ?? '';
    if (player.own)
      set(game, player, 'own', { ...player.own, tools: player.own.tools.filter((tool) => tool !== name) });
    set(game, player, 'tool', Math.max((player.own?.tools ?? tools).indexOf(held), 0));
  }
  Object.assign(game, { tools, keys: game.keys.filter((key) => key !== name) });
  delete writable(game.ownTools)[name];
  markChanged(game);
}

export function setCounter(game: Simulation, name: string, value: number): void {
  writable(game.counters)[name] = value;
}

/** Does nothing if the game has already ended. */
export function end(game: Simulation, outcome: 'won' | 'lost', ending: Simulation['ending'] = {}): void {
  if (game.outcome !== 'playing') return;
  Object.assign(game, { outcome, ending, endedAt: game.ticks });
  markAnimated(game);
  emit(game, { type: 'end', outcome });
}

export function setDifficulty(game: Simulation, difficulty: Difficulty): void {
  writable(game).difficulty = difficulty;
}
