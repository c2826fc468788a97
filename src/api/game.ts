import { mapAsStored } from '../app/migrations/map-reading.ts';
import { checkOptions, defaultsOf } from '../app/options/options.ts';
import { poseAt } from '../engine/api/arguments.ts';
import * as engine from '../engine/game.ts';
import { record } from '../engine/recording/tape.ts';
import { recordInMemory } from '../engine/recording/writer.ts';
import { UsageError } from '../engine/schema/check.ts';
import { unchecked } from '../engine/schema/types.ts';
import { addPlayer } from '../engine/sim/calls/players.ts';
import type { GameMap } from '../engine/sim/entities.ts';
import { type Simulation, simulationOf } from '../engine/sim/game.ts';
import type { Game, Snapshot } from '../engine/sim/interface.ts';
import type { Rule } from '../engine/sim/rule.ts';
import type { StoredSnapshot } from '../engine/sim/snapshot.ts';
import { RULE_LIST, unwrap } from './maps.ts';
import type { BasicGameOptions } from './option-types.ts';

/** For every function that runs a game. */
export interface RuleOptions {
  /** These follow the built-in rules, in their order. */
  readonly rules?: readonly Rule[];
}

export interface GameOptions extends BasicGameOptions, RuleOptions {
  /** Carries on from here. It needs its `rules` again, and has all its other settings. */
  readonly from?: Snapshot;
}

/** @internal Nothing for anything but a game. */
export const engineOf = (game: object): Simulation | undefined => simulationOf(game as Game);

export function createGame(map: GameMap, options: GameOptions = {}): Game {
  const given = checkOptions('createGame()', options, { rules: RULE_LIST, from: unchecked });
  const { from } = options;
  const unused = (['at', 'seed', 'peaceful', 'difficulty', 'mode'] as const).find((key) => options[key] !== undefined);
  if (from !== undefined && unused) throw new UsageError(`a game from a snapshot keeps its own "${unused}"`);
  const state =
    from === undefined
      ? engine.createGame(unwrap(map), { ...defaultsOf('createGame()'), ...given })
      : engine.resumeGame(
          mapAsStored(unwrap(map), (from as Partial<StoredSnapshot> | null)?.map?.id),
          from,
          given.rules,
        );
  if (state.players.length === 0) addPlayer(state, '', poseAt(state.map, options.at, state.world));
  if (options.recorded) record(state, recordInMemory());
  return state.api;
}
