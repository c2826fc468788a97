import type { Color } from '../world/color.ts';

/** Counts by name. */
export type Ammo = Readonly<Record<string, number>>;

/** The most of one kind of ammunition, and of armour, that a player can have. */
export const MAX_AMMO = 999;
export const MAX_ARMOR = 100;

/**
 * What a thing is, as plain data: the legend fields that describe it, checked and filled in. Distances are in cells and
 * times in seconds. It also holds any fields that a rule has added with `Rule.legend`.
 */
export interface Kind {
  /** The name in messages. */
  readonly name: string;
  /** Its name in `Rule.kinds`. For a legend entry, this is the kind that the entry starts from. */
  readonly base?: string;
  /** Its character in the legend. Only a map with actions sets this. */
  readonly symbol?: string;
  /** The name of its sprite. A thing with none cannot be seen. */
  readonly sprite?: string;
  /** Its height in blocks, which overrides the sprite's own. */
  readonly size?: number;
  /** Whether it blocks the way. Unless this is set, things with `health` or `speed` do. */
  readonly solid?: boolean;
  /** Its kind has a `think`, so the built-in rules neither move it nor make it attack. */
  readonly scripted?: boolean;

  /** It is a lamp of this colour, reaching `lightRadius` cells: 5 unless set, and at most 12. */
  readonly light?: Color;
  readonly lightRadius?: number;
  readonly flicker?: boolean;

  /** The names of its own sounds, in place of the usual ones. */
  readonly sounds?: Readonly<Partial<Record<'alert' | 'attack' | 'hurt' | 'death' | 'take' | 'talk', string>>>;

  /** Any of these makes it an item, picked up by walking over it. */
  readonly heals?: number;
  readonly ammo?: Ammo;
  readonly armor?: number;
  readonly key?: string;
  readonly tool?: string;
  /** It is an item that only runs its `on-take` actions when it is picked up. */
  readonly item?: boolean;
  /** Points for picking it up, or for killing it. */
  readonly score?: number;

  /** Reaching it wins the level. */
  readonly exit?: boolean;
  /** Lines that it says in turn when it is used. */
  readonly says?: readonly string[];
  /** Cells a second. */
  readonly speed?: number;

  /** It can be killed. Unless it is `breakable`, it counts in the kills and is left out of a peaceful game. */
  readonly health?: number;
  /** With `health`, it is a prop that can be destroyed, not an enemy. */
  readonly breakable?: boolean;
  /** The damage of its attack. For a projectile that `game.spawn` creates, the damage of its hit. */
  readonly damage?: number;
}

/** Something held in the hand. */
export interface Tool {
  /** Seconds from one use to the next. */
  readonly cooldown: number;
  /** Its sprite, in place of `hand-` and its name. */
  readonly hand?: string;
  /** That sprite's centre as a fraction of the view's width (default 0.7), and its size as a fraction of the height (0.55). */
  readonly handX?: number;
  readonly handSize?: number;
  /** The word that the help shows for Attack while this tool is in hand, in place of "attack". */
  readonly verb?: string;
  /** Data that a rule adds. See the `tool` type of `LegendField`. */
  readonly [legendField: string]: unknown;
}

export const MAX_LIGHT_RADIUS = 12;

export const isKillable = (kind: Kind): boolean => kind.health !== undefined;
export const isEnemy = (kind: Kind): boolean => isKillable(kind) && !kind.breakable;
export const isWanderer = (kind: Kind): boolean => !isKillable(kind) && (kind.speed ?? 0) > 0;
