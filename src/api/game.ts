import { mapAsStored } from '../app/migrations/map-reading.ts';
import { checkOptions, defaultsOf } from '../app/options/options.ts';
import * as engine from '../engine/game.ts';
import { DEFAULT_KEYMAP } from '../engine/input/bindings.ts';
import { type LoadedMap, loadNext } from '../engine/maps/load.ts';
import { recordInMemory } from '../engine/recording/writer.ts';
import { check, checkKeys, UsageError } from '../engine/schema/check.ts';
import { number, satisfying } from '../engine/schema/types.ts';
import { addPlayer } from '../engine/sim/calls/players.ts';
import { carryOver, healthToCarry } from '../engine/sim/carry.ts';
import type { Game as Engine, Rule as EngineRule } from '../engine/sim/game.ts';
import { hashValue } from '../engine/sim/hash.ts';
import { kindName } from '../engine/sim/kinds.ts';
import { materialNow } from '../engine/sim/movers.ts';
import { hashGame, type Snapshot as StoredSnapshot, takeSnapshot } from '../engine/sim/snapshot.ts';
import { textureOf } from '../engine/world/material.ts';
import { changesOf } from './changes.ts';
import type { Game, GameEvent, Rule, Snapshot } from './game-types.ts';
import { toIntent } from './input.ts';
import { type GameMap, unwrap } from './maps.ts';
import { checkMemories } from './memory.ts';
import type { BasicGameOptions } from './option-types.ts';
import { poseAt } from './place.ts';
import { record, recordingOf, stepRecorded, type Tape, tapeOf } from './tape.ts';

/** For every function that runs a game. */
export interface RuleOptions {
  /** These follow the built-in rules, in their order. */
  readonly rules?: readonly Rule[];
}

export interface GameOptions extends BasicGameOptions, RuleOptions {
  /** Carries on from here. It needs its `rules` again, and has all its other settings. */
  readonly from?: Snapshot;
}

/** @internal */
export const RULE_LIST = satisfying<readonly Rule[]>('a list, such as [{ id: "mine", tick(game) {} }]', Array.isArray);
/** A day's play. */
const MOST_TICKS = 60 * 60 * 60 * 24;
/** Memories are checked every five seconds. */
const CHECK_TICKS = 300;

const engines = new WeakMap<object, Engine>();
const games = new WeakMap<Engine, Game>();
/** The games whose rules are running at this moment. */
const busy = new Set<Engine>();

/** @internal */
export const engineOf = (game: object): Engine | undefined => engines.get(game);

/** @internal Converts checked options to the engine's. */
export function toEngineOptions(options: BasicGameOptions & RuleOptions): engine.GameOptions {
  const { seed, difficulty, peaceful = false, mode, rules = [] } = { ...defaultsOf('createGame()'), ...options };
  return {
    seed,
    peaceful,
    difficulty,
    mode,
    rules: rules.map((rule, i) => toEngineRule(rule, i === rules.length - 1)),
  };
}

function toEngineRule(rule: Rule, isLast: boolean): EngineRule {
  const hooks = Object.entries(rule ?? {}).filter(([, value]) => typeof value === 'function');
  checkKeys(`the rule "${rule?.id}"`, Object.fromEntries(hooks), ['tick', 'on']);
  if (typeof rule?.id !== 'string' || ![rule.tick, rule.on].some((hook) => typeof hook === 'function')) {
    throw new TypeError('a rule needs an id, and a function tick(game) or on(event, game)');
  }
  const run = (state: Engine, hook: (game: Game) => void): void => {
    const outermost = !busy.has(state);
    busy.add(state);
    try {
      hook(publish(state));
    } finally {
      if (outermost) busy.delete(state);
    }
  };
  return {
    id: rule.id,
    tick(state) {
      run(state, (game) => rule.tick?.(game));
      // A host saves when it likes, and that is too late to say what will be lost.
      if (isLast && state.ticks % CHECK_TICKS === 1) checkMemories(state);
    },
    on: (event, state) => run(state, (game) => rule.on?.(event as GameEvent, game)),
  };
}

export function createGame(map: GameMap, options: GameOptions = {}): Game {
  const settings = toEngineOptions(checkOptions('createGame()', options, { rules: RULE_LIST, from: (value) => value }));
  const { from } = options;
  const unused = (['at', 'seed', 'peaceful', 'difficulty', 'mode'] as const).find((key) => options[key] !== undefined);
  if (from !== undefined && unused) throw new UsageError(`a game from a snapshot keeps its own "${unused}"`);
  const state =
    from === undefined
      ? engine.createGame(unwrap(map), settings)
      : engine.resumeGame(
          mapAsStored(unwrap(map), (from as Partial<StoredSnapshot> | null)?.map?.id),
          from,
          settings.rules,
        );
  if (state.players.length === 0) addPlayer(state, '', poseAt(state.map, options.at, state.world));
  return publish(state, options.recorded ? recordInMemory() : undefined);
}

/** The game that follows a won one, with all that carries over. */
function nextGame(state: Engine): Engine | undefined {
  if (state.outcome !== 'won') throw new UsageError('only a game that has been won leads to another');
  const map = loadNext(state.map as LoadedMap, state.ending.next);
  if (!map) return undefined;
  const { seed, peaceful, difficulty } = state;
  const next = engine.createGame(map, {
    seed,
    peaceful,
    difficulty,
    carried: carryOver(state),
    rules: engine.ownRules(state),
  });
  addPlayer(next, '', undefined, healthToCarry(state, state.players[0]));
  return next;
}

/** @internal The one face that a game shows to programs and their rules. */
export function publish(state: Engine, tape?: Tape): Game {
  if (tape) record(state, tape);
  const known = games.get(state);
  if (known) return known;
  /** The events of the last `step`, but for its last tick's. */
  let earlier: Engine['events'][number][] = [];
  const game: Game = {
    get player() {
      const { x, y, z, angle, pitch, health } = state.players[0];
      return { x, y, z, angle, pitch, health };
    },
    get name() {
      return state.map.name;
    },
    get players() {
      return state.players.map(({ id, name, x, y, z, angle, pitch, health }) => ({
        id,
        name,
        x,
        y,
        z,
        angle,
        pitch,
        health,
      }));
    },
    get things() {
      return state.entities.map(({ id, kind, x, y, z, health }) => ({
        id,
        kind: kindName(kind),
        name: kind.name,
        x,
        y,
        z,
        health,
      }));
    },
    get ticks() {
      return state.ticks;
    },
    get outcome() {
      return state.outcome;
    },
    get score() {
      return state.score;
    },
    get kills() {
      return state.kills;
    },
    get keys() {
      return [...state.keys];
    },
    get tools() {
      return [...state.tools];
    },
    get counters() {
      return { ...state.counters };
    },
    get messages() {
      return state.players[0]?.messages.map(({ text }) => DEFAULT_KEYMAP.fillKeys(text)) ?? [];
    },
    get hud() {
      return Object.fromEntries(Object.entries(state.hud).map(([name, text]) => [name, DEFAULT_KEYMAP.fillKeys(text)]));
    },
    get events() {
      return [...earlier, ...state.events] as GameEvent[];
    },
    step(input = {}, ticks = 1) {
      if (busy.has(state)) throw new UsageError('a rule cannot step its own game; step a clone()');
      const intent = toIntent(input);
      earlier = [];
      stepRecorded(state, intent, check(number(0, MOST_TICKS, 1), ticks, 'ticks'), () => earlier.push(...state.events));
      return game;
    },
    block(x, y, z) {
      if (![x, y, z].every(Number.isFinite))
        throw new UsageError('block needs the numbers x, y and z; walls stand at z 0');
      const material = materialNow(state.world, Math.floor(x), Math.floor(y), Math.floor(z));
      return material ? textureOf(material) : 'air';
    },
    ...changesOf(state),
    next() {
      const next = nextGame(state);
      return next && publish(next, tapeOf(state));
    },
    recording: () => recordingOf(state),
    snapshot() {
      checkMemories(state);
      return takeSnapshot(state);
    },
    clone() {
      checkMemories(state);
      return publish(engine.cloneGame(state));
    },
    hash: () => hashValue([state.map.id, hashGame(state)]),
  };
  engines.set(game, state);
  games.set(state, game);
  return game;
}
