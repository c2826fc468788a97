// `Rule`: how anything is added to the game, built in or not.

import type { Point } from '../world/ray.ts';
import type { Sprite } from '../world/sprite.ts';
import type { Buttons, Entity, Input, Player, Thing } from './entities.ts';
import type { GameEvent } from './events.ts';
import type { Game } from './interface.ts';
import type { Tool } from './kinds.ts';
import type { Ui } from './widgets.ts';

/** A kind of thing, in the keys of a legend entry, such as `{ sprite: 'bat', health: 20, speed: 2 }`. */
export interface KindDefinition {
  /** An earlier kind to start from. */
  readonly thing?: string;
  /** The kind's own name, unless given, if some rule has a sprite by that name. */
  readonly sprite?: string;
  readonly name?: string;
  readonly health?: number;
  readonly damage?: number;
  readonly speed?: number;
  /** It is a projectile: `game.shoot` may name it, and it flies when code spawns it. */
  readonly shot?: boolean;
  /**
   * Its behaviour, in place of the built-in one. It is called each tick for each thing of this kind, from when that is
   * spawned until it dies or is put to sleep. An `attack` or `hurt` animation goes back to `stand` by itself.
   */
  think?(game: Game, thing: Thing): void;
  readonly [legendKey: string]: unknown;
}

/**
 * A legend key that a rule adds. Its value is kept in the `traits` of the things that have it. A `sprite` or a `sound` is
 * a name or a file, which is checked and read with the map. An `ammo` is the name of a kind of ammunition.
 */
export type LegendKey = (
  | { readonly type: 'flag' | 'sprite' | 'sound' | 'ammo' }
  | { readonly type: 'text'; readonly choices?: readonly string[] }
  | { readonly type: 'number'; readonly min: number; readonly max: number; readonly whole?: boolean }
  /**
   * The name of a kind that is a `shot`, or a table that gives a `Kind`: `like`, `sprite`, `speed`, `light`, `lightRadius`
   * and these `keys`. A table that has neither `like` nor `sprite` starts from this `like`.
   */
  | { readonly type: 'shot'; readonly like: string; readonly keys?: LegendKeys }
  /**
   * A table that makes or changes the thing's `tool`, and gives a `Tool`: `cooldown`, `hand`, `handX`, `handSize` and these
   * `keys`, which that keeps under this key's name. A new tool starts from `like`, or from the one that `likeWith` gives for
   * a key in the table.
   */
  | {
      readonly type: 'tool';
      readonly like: string;
      readonly likeWith?: Readonly<Record<string, string>>;
      readonly keys: LegendKeys;
    }
) & {
  /** Other keys without which it does nothing. A map that leaves one out gets a warning. */
  readonly needs?: readonly string[];
};

export type LegendKeys = { readonly [name: string]: LegendKey };

/** What the use key would act on. Pressing it gives a `use` event with this `thing` or `block`. */
export interface Usable {
  /** For the prompt, or `''` to show none. */
  readonly verb: string;
  readonly thing?: number;
  readonly block?: Point;
}

/**
 * One part of how a game plays. It changes the game only through `Game`, and keeps what it remembers in `game.memory`.
 * The hooks of a tick are listed here in the order in which they run. Each is called for the built-in rules, and then for
 * yours in their order.
 */
export interface Rule {
  /** Recordings name it by this. A rule with the id of a built-in one, such as `builtin:items`, takes its place. */
  readonly id: string;
  /** Its hooks run only in a game of this mode. */
  readonly mode?: 'coop' | 'versus';
  /** By name. In each of these tables, a later rule's entry replaces an earlier one's of the same name. */
  readonly kinds?: Readonly<Record<string, KindDefinition>>;
  readonly legend?: LegendKeys;
  /**
   * Actions, each with its usual key, such as `{ torch: 'l' }`. A press gives a `key` event. Players can change the key,
   * the help and touch buttons show the name, and `{key:torch}` in text stands for it. A built-in control that had the
   * key gets a spare one.
   */
  readonly keys?: Readonly<Record<string, string>>;
  /** Each use gives an `attack` event. A tool may also have a table for a legend key of the type `tool`. */
  readonly tools?: Readonly<Record<string, Tool>>;
  /** Each is painted when it is first seen. A map's own sprite of the same name comes first. */
  readonly sprites?: Readonly<Record<string, () => Sprite>>;
  /** Effects and music: notes, or the bytes of a WAV or Ogg Vorbis file. A map's own of the same name comes first. */
  readonly sounds?: Readonly<Record<string, string | Uint8Array>>;

  /** Once, when a new game has its things and no players yet. It is not called for a snapshot or a clone. */
  start?(game: Game): void;
  /**
   * Supplies the input of a player, such as a bot, in place of their keys. The first rule to return an input decides.
   */
  control?(game: Game, player: Player): Input | undefined;
  /** For each living player, who has just moved. `pressed` are those of the `held` buttons that have just gone down. */
  eachPlayer?(game: Game, player: Player, held: Buttons, pressed: Buttons): void;
  /** Ten times a second, for each thing within 16 cells of a living player: the time to wake it. */
  near?(game: Game, thing: Thing, player: Player): void;
  /** For each thing that is awake, in the order in which they woke. Neither this nor `near` gets one with a `think`. */
  eachThing?(game: Game, thing: Thing): void;
  /** Each tick, last of all. */
  tick?(game: Game): void;

  /** At once, as each event happens: also for those that this rule causes, and between ticks. */
  on?(event: GameEvent, game: Game): void;
  /** Returns the damage that is really taken, which the next rule gets as `amount`. With 0, there is no `hurt` event. */
  damage?(game: Game, target: Entity, amount: number, by: Entity | undefined): number;
  /** What the use key would act on. The first rule to offer something decides. It must change nothing. */
  usable?(game: Game, player: Player): Usable | undefined;
  /**
   * Called for each frame, of which a tick may have any number, so it must change nothing. In a frame drawn from a given
   * place, `player` is only a camera: its id is 0, and queries treat it as a player who has left.
   */
  draw?(game: Game, player: Player, ui: Ui): void;
}

// biome-ignore format: several to a line
export const HOOKS = [
  'start', 'control', 'eachPlayer', 'near', 'eachThing', 'tick', 'on', 'damage', 'usable', 'draw',
] as const satisfies readonly (keyof Rule)[];

/** The ids and memories of built-in rules begin with this. */
export const BUILTIN = 'builtin:';
