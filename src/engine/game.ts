// Where the simulation meets its rules: the ways to begin a game.

import { RULES } from '../game/rules/index.ts';
import { dropThings } from './sim/calls/blocks.ts';
import { spawn } from './sim/calls/things.ts';
import { assemble, type Game, type Rule } from './sim/game.ts';
import { isMonster } from './sim/kinds.ts';
import type { GameMap } from './sim/map.ts';
import { copyState, readSnapshot } from './sim/snapshot.ts';
import { freshState, type GameSettings, type State } from './sim/state.ts';
import { AIR } from './world/world.ts';

export interface GameOptions extends Partial<GameSettings> {
  /** These follow the built-in ones. */
  readonly rules?: readonly Rule[];
}

const withRules = (map: GameMap, state: State, own: readonly Rule[] = []): Game =>
  assemble(map, [...RULES[state.mode], ...own], state);

/** A new game, with no players yet. */
export function createGame(map: GameMap, options: GameOptions = {}): Game {
  const totals = { kills: 0, secrets: map.movers.filter(({ type }) => type === 'secret').length };
  const game = withRules(map, { ...freshState({ ...options, mode: options.mode ?? map.mode }), totals }, options.rules);
  for (const placement of map.things) if (!(game.peaceful && isMonster(placement.kind))) spawn(game, placement);
  for (const change of map.changes) if (change.id === AIR) dropThings(game, change);
  for (const rule of game.rules) rule.start?.(game);
  return game;
}

/** Carries on from a snapshot, with its players and settings. Throws if it is damaged, or of another map. */
export const resumeGame = (map: GameMap, snapshot: unknown, rules?: readonly Rule[]): Game =>
  withRules(map, readSnapshot(snapshot, map), rules);

/** Those that it was given, besides the built-in ones. */
export const ownRules = (game: Game): Rule[] => game.rules.slice(RULES[game.mode].length);

export const cloneGame = (game: Game): Game => assemble(game.map, game.rules, copyState(game));
