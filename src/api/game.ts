import { pack } from '../core/cells/pack.ts';
import { cellGeometry, Picture } from '../core/cells/picture.ts';
import * as engine from '../core/sim/game.ts';
import { ATTACK, BREAK, type Intent, JUMP, PLACE, SWITCH, TURN_RATE, USE } from '../core/sim/intent.ts';
import { Player } from '../core/sim/player.ts';
import { tick } from '../core/sim/tick.ts';
import { Screen } from '../core/ui/screen.ts';
import { type Frame, makeFrame } from './frame.ts';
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
}

export interface FrameOptions {
  /** 80 by 24 unless given. */
  readonly columns?: number;
  readonly rows?: number;
  /** Looks from here, without moving the player. */
  readonly at?: Place;
  readonly colors?: 'truecolor' | '256' | '16' | 'ascii';
  readonly fov?: number;
  readonly flat?: boolean;
  /** Leaves out every pane and overlay. */
  readonly viewOnly?: boolean;
  readonly minimap?: 'pane' | 'full' | 'off';
}

/** A day's play. */
const MOST_TICKS = 60 * 60 * 60 * 24;
const BUTTONS = { use: USE, attack: ATTACK, jump: JUMP, break: BREAK, place: PLACE, switch: SWITCH };

const behind = new WeakMap<object, engine.Game>();

function toIntent(input: Input): Intent {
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

export function createGame(map: GameMap, { at, seed = 0, peaceful }: GameOptions = {}): Game {
  const state = engine.createGame(unwrap(map), { seed: checkRange('the seed', seed, 0, LIMITS.seed, true), peaceful });
  const player = engine.addPlayer(state, '', poseAt(state.map, at, state.world));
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
      const intents = [toIntent(input)];
      for (let left = checkRange('ticks', ticks, 0, MOST_TICKS, true); left > 0; left--) tick(state, intents);
      return game;
    },
  };
  behind.set(game, state);
  return game;
}

function checkChoice<T>(name: string, value: T, choices: readonly T[]): T {
  if (!choices.includes(value)) throw new UsageError(`${name} must be one of '${choices.join("', '")}', not ${value}`);
  return value;
}

/** Draws a game as it is now, or a map at tick 0. */
export function renderFrame(subject: Game | GameMap, options: FrameOptions = {}): Frame {
  const { columns = 80, rows = 24, at, colors = 'truecolor', fov, flat, viewOnly, minimap = 'pane' } = options;
  checkRange('columns', columns, 1, LIMITS.columns, true);
  checkRange('rows', rows, 1, LIMITS.rows, true);
  checkChoice('colors', colors, ['truecolor', '256', '16', 'ascii']);
  checkChoice('minimap', minimap, ['pane', 'full', 'off']);
  if (fov !== undefined) checkRange('fov', fov, ...LIMITS.fov);

  const state = behind.get(subject) ?? engine.createGame(unwrap(subject as GameMap));
  const viewer =
    (at ? undefined : state.players[0]) ?? new Player(state.world, '', 0, poseAt(state.map, at, state.world));
  const screen = new Screen({ fov, flat, viewOnly });
  const picture = new Picture(cellGeometry(columns, rows));
  return makeFrame(
    pack(screen.draw(picture, { ...state, players: [viewer] }, viewer, { minimap }, state.ticks)),
    colors,
  );
}
