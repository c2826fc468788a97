// The ways to begin a game, and the `Game` through which rules and programs see it.

import { commandsOf } from './api/commands.ts';
import { queriesOf, Values } from './api/queries.ts';
import { carryOver, healthToCarry, withCarriedArt } from './maps/carry.ts';
import { withRules } from './maps/content.ts';
import { type LoadedMap, loadNext } from './maps/load.ts';
import { record, recordingOf, stepRecorded, tapeOf } from './recording/tape.ts';
import { check, UsageError } from './schema/check.ts';
import { number } from './schema/types.ts';
import { dropThings } from './sim/calls/blocks.ts';
import { checkMemories } from './sim/calls/memory.ts';
import { addPlayer } from './sim/calls/players.ts';
import { spawn } from './sim/calls/things.ts';
import type { GameEvent } from './sim/events.ts';
import { assemble, type Simulation } from './sim/game.ts';
import { hashValue } from './sim/hash.ts';
import { toIntent } from './sim/input.ts';
import { TICKS_PER_SECOND } from './sim/intent.ts';
import type { Game, GameValues } from './sim/interface.ts';
import { isEnemy } from './sim/kinds.ts';
import type { MapData } from './sim/map.ts';
import type { Rule } from './sim/rule.ts';
import { copyState, hashGame, readSnapshot, takeSnapshot } from './sim/snapshot.ts';
import { freshState, type GameSettings, type State } from './sim/state.ts';
import { AIR } from './world/world.ts';

export interface SimulationOptions extends Partial<GameSettings> {
  /** These are added to those that the map was read with. */
  readonly rules?: readonly Rule[];
}

/** A day's play at most. */
const TICKS = number(0, 24 * 60 * 60 * TICKS_PER_SECOND, 1);

/** A new game, with no players yet. */
export function createGame(map: MapData, options: SimulationOptions = {}): Simulation {
  const totals = { kills: 0, secrets: map.movers.filter(({ type }) => type === 'secret').length };
  const state = { ...freshState({ ...options, mode: options.mode ?? map.mode }), totals };
  const game = assembleGame(map, state, options.rules);
  for (const placement of map.things) if (!(game.peaceful && isEnemy(placement.kind))) spawn(game, placement);
  for (const change of map.changes) if (change.id === AIR) dropThings(game, change);
  for (const rule of game.rulesWith.start) rule.start?.(game.api);
  return game;
}

/** Carries on from a snapshot, with its players and settings. Throws if it is damaged, or of another map. */
export const resumeGame = (map: MapData, snapshot: unknown, rules?: readonly Rule[]): Simulation =>
  assembleGame(map, readSnapshot(snapshot, map), rules);

/** A game of any state, such as one that comes from a server. */
export const assembleGame = (map: MapData, state: State, rules?: readonly Rule[]): Simulation =>
  assemble(map, withCarriedArt(withRules(map.content, rules), state.carried?.art), state, makeApi);

export const cloneGame = (game: Simulation): Simulation => assemble(game.map, game.content, copyState(game), makeApi);

/** A new game of a map, with the seed, difficulty and `peaceful` of the last one, and no players yet. */
export const gameLike = (
  { seed, peaceful, difficulty }: Simulation,
  map: MapData,
  options: SimulationOptions,
): Simulation => createGame(map, { ...options, seed, peaceful, difficulty });

/** The level after a won game, with all that carries over but no players yet. Throws a `MapError` if its map is broken. */
export function nextGame(game: Simulation, options: SimulationOptions): Simulation | undefined {
  const map = loadNext(game.map as LoadedMap, game.ending.next);
  return map && gameLike(game, map, { ...options, carried: carryOver(game, map) });
}

function makeApi(game: Simulation): Game {
  const earlier: GameEvent[] = [];
  const methods: Omit<Game, keyof GameValues> = {
    ...queriesOf(game),
    ...commandsOf(game),
    step(input = {}, ticks = 1) {
      if (game.depth > 0 || game.players.length === 0)
        throw new UsageError('a rule cannot step its own game; step a clone()');
      const intent = toIntent(input, 'step', game, game.players[0]);
      check(TICKS, ticks, 'ticks');
      earlier.length = 0;
      stepRecorded(game, intent, ticks, () => earlier.push(...game.events));
      return game.api;
    },
    next() {
      if (game.outcome !== 'won') throw new UsageError('only a game that has been won leads to another');
      const [next, tape] = [nextGame(game, { rules: game.content.ownRules }), tapeOf(game)];
      if (next) addPlayer(next, '', undefined, healthToCarry(game, game.players[0]));
      if (next && tape) record(next, tape);
      return next?.api;
    },
    recording: () => recordingOf(game),
    snapshot() {
      checkMemories(game);
      return takeSnapshot(game);
    },
    clone() {
      checkMemories(game);
      return cloneGame(game).api;
    },
    hash: () => hashValue([game.map.id, hashGame(game)]),
  };
  // After `Object.assign` of this many, V8 would look each one up in a hash table.
  return Object.defineProperties(new Values(game, earlier), Object.getOwnPropertyDescriptors(methods)) as Values & Game;
}
