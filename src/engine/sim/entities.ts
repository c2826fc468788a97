// Places, maps, players and things, as rules and programs see them. All that is here is part of the public interface.

import type { Point } from '../world/ray.ts';
import type { Action } from '../world/sprite.ts';
import type { Ammo, Kind } from './kinds.ts';

/** Where to stand, in cells and degrees. x runs east and y south, and the centre of a cell is at .5. */
export interface Place {
  readonly x: number;
  readonly y: number;
  /** The height of the feet. With none, it is the lowest floor there that has room to stand. */
  readonly z?: number;
  /** 0 is east and 90 south. */
  readonly angle?: number;
  /** Positive is upward. Only players have one. */
  readonly pitch?: number;
}

/** A thing as the map places it. */
export interface Placement extends Readonly<Point> {
  readonly kind: Kind;
  readonly angle: number;
}

/** A map that has been read. It never changes, so any number of games and frames can share it. */
export interface GameMap {
  readonly name: string;
  /** In cells. */
  readonly width: number;
  readonly height: number;
  readonly start: Required<Place>;
  /** The things that a new game starts with, including the enemies that a peaceful game leaves out. */
  readonly things: readonly Placement[];
  /** Each as `file:line:column: warning: what, and how to fix it`. */
  readonly warnings: readonly string[];
}

/** What players and things have in common. `z` is the height of the feet. */
interface Figure extends Readonly<Point> {
  /** Unique among the players and things of a game, and never reused. */
  readonly id: number;
  /** The name in messages. The player of `createGame` has `''`. */
  readonly name: string;
  readonly angle: number;
  /** 0 for the dead, and for things that cannot be killed. */
  readonly health: number;
  /** The animation that its sprite shows, and the tick at which that began. */
  readonly action: Action;
  readonly since: number;
}

/** Anything in the world that is not a block or a player: a prop, an item, an enemy, a shot. */
export interface Thing extends Figure {
  /** Its name in `Rule.kinds`, or else the same as `name`. */
  readonly kind: string;
  /** The data of its kind, with whatever its legend entry changed. */
  readonly traits: Kind;
  /** Where it was spawned. */
  readonly home: Omit<Placement, 'kind'>;
  /** Whether it blocks the way. The dead do not. */
  readonly solid: boolean;
  /** `think` and `eachThing` are called only for things that are awake. */
  readonly awake: boolean;
  /** A tick for its behaviour to wait for, such as that of its next attack. It starts at 0. */
  readonly readyAt: number;
  /** The id of whoever gets the credit for the damage that it does, or 0. */
  readonly owner: number;
}

/** What a player is being asked. */
export interface Question {
  /** The `answer` event has the same id. The id of a question that a map's action asks begins with `builtin:`. */
  readonly id: string;
  /** A number that no other question of the game has. */
  readonly serial: number;
  /** Shown in the top edge of the box, such as the speaker's name. */
  readonly title?: string;
  /** A newline begins a paragraph. */
  readonly text: string;
  /** Empty for a keypad. */
  readonly choices: readonly string[];
  /** Set only for a keypad: the length of its code. */
  readonly digits?: number;
}

export interface Player extends Figure {
  readonly pitch: number;
  /** The surface under their feet. It is undefined in the air, and until their first tick at a new place. */
  readonly ground: 'plain' | 'block' | 'slow' | 'hurt' | undefined;
  /** The block that they are walking into, or `''`. */
  readonly bumped: string;
  /** What pressing Use would do, such as `'open'`, or `''`. It is updated ten times a second. */
  readonly prompt: string;
  /** The question that they have yet to answer, if any. */
  readonly question: Question | undefined;
  /** Tools and a score of their own. Without these they share `game.tools` and `game.score`. */
  readonly own: { readonly tools: readonly string[]; readonly score: number } | undefined;
  /** Counts of ammunition by name. A name that is missing counts as 0. */
  readonly ammo: Ammo;
  /** From 0 to 100. In the built-in game, it absorbs half of each hit until it runs out. */
  readonly armor: number;
  /** The index, in their tools, of the one in hand. */
  readonly tool: number;
  /** The tick of a press of Attack that is still pending. */
  readonly pressedAt: number;
  /** The tick at which they last used a tool, from which the hand is animated. */
  readonly usedAt: number;
  /** True while their flashlight is on, and otherwise undefined. */
  readonly flashlight: boolean | undefined;
  /** How many ticks old the picture on their screen is. It is 0 unless they play over a network. */
  readonly lag: number;
  /** True if their client predicts their own movement. `lag` then applies only to how they see other players. */
  readonly predicts?: boolean;
}

export type Entity = Player | Thing;

export const isPlayer = <T extends Entity>(entity: T): entity is Extract<T, Player> => !('kind' in entity);

/** The buttons that a player has. */
export type Buttons = Readonly<Record<'use' | 'attack' | 'jump' | 'break' | 'place' | 'switch' | 'run', boolean>>;

/** What a player holds down. The four numbers go from −1 to 1, where 1 is forward, right or up at full speed. */
export interface Input extends Partial<Buttons> {
  readonly walk?: number;
  readonly strafe?: number;
  readonly turn?: number;
  readonly look?: number;
  /** The index of the tool to select. */
  readonly tool?: number;
  /** The custom controls to press, by their names in `Rule.keys`. Like `answer`, they act on a step's first tick only. */
  readonly actions?: readonly string[];
  /** The index of a choice, the number typed on a keypad, or −1 to cancel a keypad. With no question, it does nothing. */
  readonly answer?: number;
}
