// `Rule`: how anything is added to the game, built in or not.

import type { Point } from '../world/ray.ts';
import type { Sprite } from '../world/sprite.ts';
import type { Buttons, Entity, Input, Player, Thing } from './entities.ts';
import type { GameEvent } from './events.ts';
import type { Game } from './interface.ts';
import type { Tool } from './kinds.ts';
import type { Ui } from './widgets.ts';

/** A kind of thing, with the same fields as a legend entry, such as `{ sprite: 'bat', health: 20, speed: 2 }`. */
export interface KindDefinition {
  /** An earlier kind to start from. */
  readonly thing?: string;
  /** The default is the sprite with the kind's own name, if a rule has one. */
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
  readonly [legendField: string]: unknown;
}

/**
 * A legend field that a rule adds. Its value is kept in the `traits` of the things that have it. A `sprite` or a `sound` is
 * a name or a file, which is checked and read with the map. An `ammo` is the name of a kind of ammunition.
 */
export type LegendField = (
  | { readonly type: 'flag' | 'sprite' | 'sound' | 'ammo' }
  | { readonly type: 'text'; readonly choices?: readonly string[] }
  | { readonly type: 'number'; readonly min: number; readonly max: number; readonly whole?: boolean }
  /**
   * A projectile: the name of a kind with `shot: true`, or a table of `like`, `sprite`, `speed`, `light`, `lightRadius` and
   * these extra `fields`. A table that has neither `like` nor `sprite` starts from the projectile named by this `like`.
   */
  | { readonly type: 'shot'; readonly like: string; readonly fields?: LegendFields }
  /**
   * A table that defines or changes the thing's `tool`, with `cooldown`, `hand`, `handX`, `handSize` and these extra
   * `fields`. The `Tool` holds the extra ones under this legend field's name. A new tool starts from the tool named by
   * `like`. With `likeWith: { shoots: 'wand' }`, one whose table has `shoots` starts from the wand instead.
   */
  | {
      readonly type: 'tool';
      readonly like: string;
      readonly likeWith?: Readonly<Record<string, string>>;
      readonly fields: LegendFields;
    }
) & {
  /** Other fields that it needs in order to have an effect. A map that leaves one out gets a warning. */
  readonly needs?: readonly string[];
};

export type LegendFields = { readonly [name: string]: LegendField };

/** What pressing Use would act on. The press sends a `use` event with this `thing` or `block`. */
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
  /** Its name in recordings and saves. A rule with the id of a built-in one, such as `builtin:items`, replaces it. */
  readonly id: string;
  /** Its hooks run only in a game of this mode. */
  readonly mode?: 'coop' | 'versus';
  /** By name. In each of these tables, a later rule's entry replaces an earlier one's of the same name. */
  readonly kinds?: Readonly<Record<string, KindDefinition>>;
  readonly legend?: LegendFields;
  /**
   * Custom controls, each with its default keyboard key, such as `{ torch: 'l' }`. A press sends a `key` event. Players can
   * rebind it, and `{key:torch}` in text shows their binding. The help and the touch buttons show the control's name. A
   * built-in control that is bound to the same key moves to a spare one.
   */
  readonly keys?: Readonly<Record<string, string>>;
  /** Each use gives an `attack` event. A tool may also have a table for a legend field of the type `tool`. */
  readonly tools?: Readonly<Record<string, Tool>>;
  /** Each function is called when its sprite is first seen. A map's sprite of the same name overrides it. */
  readonly sprites?: Readonly<Record<string, () => Sprite>>;
  /** Effects and music: notes, or the bytes of a WAV or Ogg Vorbis file. A map's sound of the same name overrides it. */
  readonly sounds?: Readonly<Record<string, string | Uint8Array>>;

  /** Once, when a new game has its things and no players yet. It is not called for a snapshot or a clone. */
  start?(game: Game): void;
  /**
   * Supplies the input of a player, such as a bot, in place of their own. The first rule to return an input decides.
   */
  control?(game: Game, player: Player): Input | undefined;
  /** For each living player, who has just moved. `pressed` has the buttons that went down in this tick. */
  eachPlayer?(game: Game, player: Player, held: Buttons, pressed: Buttons): void;
  /** Ten times a second, for each thing within 16 cells of a living player. Use it to wake things. */
  near?(game: Game, thing: Thing, player: Player): void;
  /** For each thing that is awake, in the order in which they woke. This and `near` skip things that have a `think`. */
  eachThing?(game: Game, thing: Thing): void;
  /** Each tick, last of all. */
  tick?(game: Game): void;

  /** Called immediately for each event, including events between ticks and those that this rule causes. */
  on?(event: GameEvent, game: Game): void;
  /** Returns the damage to apply, which the next rule gets as `amount`. With 0, there is no `hurt` event. */
  damage?(game: Game, target: Entity, amount: number, by: Entity | undefined): number;
  /** Returns what pressing Use would act on. The first rule to return something decides. It must change nothing. */
  usable?(game: Game, player: Player): Usable | undefined;
  /**
   * Called for each frame. A tick can have any number of frames, so it must change nothing. In a frame drawn from a given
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
