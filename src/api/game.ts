import * as engine from '../core/game.ts';
import { forgetLights } from '../core/render/lights.ts';
import { addPlayer } from '../core/sim/calls/players.ts';
import type { Game as Engine } from '../core/sim/game.ts';
import { hashValue } from '../core/sim/hash.ts';
import { ATTACK, BREAK, type Intent, JUMP, PLACE, SWITCH, TURN_RATE, USE } from '../core/sim/intent.ts';
import { hashGame, takeSnapshot } from '../core/sim/snapshot.ts';
import { DIFFICULTIES } from '../core/sim/state.ts';
import { stepAlone } from '../core/sim/step.ts';
import { checkChoice, warnOfUnknown } from './checks.ts';
import { type GameMap, unwrap } from './maps.ts';
import { checkRange, LIMITS, type Place, poseAt, UsageError } from './view.ts';

/** What the player holds down. The four numbers go from −1 to 1, where 1 is forward, right or up at full speed. */
export interface Input {
  readonly walk?: number;
  readonly strafe?: number;
  readonly turn?: number;
  readonly look?: number;
  readonly use?: boolean;
  readonly attack?: boolean;
  readonly jump?: boolean;
  readonly break?: boolean;
  readonly place?: boolean;
  readonly switch?: boolean;
}

export interface GameOptions {
  readonly at?: Place;
  readonly seed?: number;
  /** Leaves the monsters out. */
  readonly peaceful?: boolean;
  readonly difficulty?: 'easy' | 'normal' | 'hard';
  /** Carries on from here, in place of all the above. */
  readonly from?: Snapshot;
}

/** A game at one moment. It survives `JSON.stringify`; what else it holds is no part of the interface. */
export interface Snapshot {
  readonly version: number;
  readonly map: { readonly name: string };
}

/** A game for one player, with no clock of its own. */
export interface Game {
  readonly player: Required<Place> & { readonly health: number };
  readonly ticks: number;
  readonly outcome: 'playing' | 'won' | 'lost';
  readonly score: number;
  readonly keys: readonly string[];
  /** Holds an input for some ticks (1 unless given; 60 are a second), and returns the game. */
  step(input?: Input, ticks?: number): Game;
  snapshot(): Snapshot;
  /** A copy that goes its own way. */
  clone(): Game;
  /** Equal for two games exactly when their maps and states are. */
  hash(): string;
}

/** A day's play. */
const MOST_TICKS = 60 * 60 * 60 * 24;
const BUTTONS = { use: USE, attack: ATTACK, jump: JUMP, break: BREAK, place: PLACE, switch: SWITCH };

const INPUTS = ['walk', 'strafe', 'turn', 'look', ...Object.keys(BUTTONS)];

const behind = new WeakMap<object, Engine>();

function toIntent(input: Input): Intent {
  warnOfUnknown('step', input, INPUTS);
  const axis = (name: 'walk' | 'strafe' | 'turn' | 'look', full: number): number =>
    Math.round(checkRange(name, input[name] ?? 0, -1, 1) * full);
  const buttons = Object.entries(BUTTONS).reduce(
    (bits, [name, bit]) => (input[name as keyof Input] ? bits | bit : bits),
    0,
  );
  return {
    walk: axis('walk', 100),
    strafe: axis('strafe', 100),
    turn: axis('turn', TURN_RATE),
    look: axis('look', TURN_RATE),
    buttons,
  };
}

export function createGame(map: GameMap, options: GameOptions = {}): Game {
  const { from, ...settings } = options;
  const { at, seed = 0, peaceful, difficulty = 'normal' } = settings;
  warnOfUnknown('createGame', options, ['at', 'seed', 'peaceful', 'difficulty', 'from']);
  if (from !== undefined) {
    const [other] = Object.entries({ at, seed: settings.seed, peaceful, difficulty: settings.difficulty }).filter(
      ([, value]) => value !== undefined,
    );
    if (other) throw new UsageError(`a game that carries on from a snapshot keeps its own "${other[0]}"`);
    return publish(engine.resumeGame(unwrap(map), from));
  }
  checkRange('the seed', seed, 0, LIMITS.seed, true);
  checkChoice('difficulty', difficulty, DIFFICULTIES);
  const state = engine.createGame(unwrap(map), { seed, peaceful: Boolean(peaceful), difficulty });
  addPlayer(state, '', poseAt(state.map, at, state.world));
  return publish(state);
}

/** @internal */
export const engineOf = (game: object): Engine | undefined => behind.get(game);

function publish(state: Engine): Game {
  const player = state.players[0] ?? addPlayer(state, '');
  const game: Game = {
    get player() {
      const { x, y, z, angle, pitch, health } = player;
      return { x, y, z, angle, pitch, health };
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
    get keys() {
      return [...state.keys];
    },
    step(input = {}, ticks = 1) {
      const intent = toIntent(input);
      for (let left = checkRange('ticks', ticks, 0, MOST_TICKS, true); left > 0; left--) stepAlone(state, intent);
      return game;
    },
    snapshot() {
      forgetLights(state);
      return takeSnapshot(state);
    },
    clone() {
      forgetLights(state);
      return publish(engine.cloneGame(state));
    },
    hash: () => hashValue([state.map.id, hashGame(state)]),
  };
  behind.set(game, state);
  return game;
}
