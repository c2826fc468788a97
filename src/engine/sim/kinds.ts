import type { Color } from '../world/color.ts';

/**
 * What a thing is, as plain data: the engine knows these properties, never a kind's name.
 * Distances are in cells and times in seconds. A legend entry may set any of them.
 */
export interface Kind {
  /** As messages show it. */
  readonly name: string;
  /** The built-in kind that it is, or that it changes. */
  readonly base?: string;
  /** Its character in the legend of a map with triggers, which name it by that. */
  readonly symbol?: string;
  /** A name for `GameMap.sprite`; none for a thing that cannot be seen, such as a bare lamp. */
  readonly sprite?: string;
  /** The side of its billboard, in place of the sprite's own. */
  readonly size?: number;
  /** It stands in the way. Anything that walks does, too. */
  readonly solid?: boolean;

  /** It is a lamp of this colour, reaching `lightRadius` cells (5 unless set, `MAX_LIGHT_RADIUS` at most). */
  readonly light?: Color;
  readonly lightRadius?: number;
  readonly flicker?: boolean;

  /** Any of these makes it an item, picked up by walking over it. */
  readonly heals?: number;
  readonly key?: string;
  readonly tool?: string;
  /** For an item that does nothing of itself. */
  readonly item?: boolean;
  /** The numbers of its `tool`, where the map gives its own. */
  readonly weapon?: Tool;
  /** For an item, or for the death of a monster. */
  readonly score?: number;

  /** Reaching it wins the level. */
  readonly exit?: boolean;
  /** Lines it says in turn when used: a sign, or a person. */
  readonly says?: readonly string[];
  /** Cells a second. A thing with speed and no `health` wanders near where it began. */
  readonly speed?: number;

  /** This makes it a monster. */
  readonly health?: number;
  readonly damage?: number;
  /** The pause between attacks. */
  readonly cooldown?: number;
  /** It fights from afar, with shots of this kind. */
  readonly shoots?: string | Kind;
  /** It weaves from side to side as it comes, and falls back after it strikes. */
  readonly darts?: boolean;
  /** It fires this many shots at once, in a fan. */
  readonly volley?: number;
  /** It turns blows from the front, except for this long after it strikes. */
  readonly shield?: number;
  /** It explodes this far: a monster as it dies, which is also how it strikes, and a shot where it lands. */
  readonly blast?: number;
  /** A shot that flies in an arc. */
  readonly lobbed?: boolean;
}

/** Something held in the hand. */
export interface Tool {
  /** Seconds from one use to the next. */
  readonly cooldown: number;
  /** A weapon strikes the best target within `reach` cells and `spread` degrees, or sends a shot at it. */
  readonly weapon?: {
    readonly damage: number;
    readonly reach: number;
    readonly spread: number;
    readonly shoots?: string | Kind;
  };
  /** Its sprite, in place of `hand-` and its name. */
  readonly hand?: string;
  /** What the help says that F does with it, if not to attack. */
  readonly verb?: string;
}

export const MAX_LIGHT_RADIUS = 12;

/** As programs know it. */
export const kindName = ({ base, name }: Kind): string => base ?? name;
export const isMonster = (kind: Kind): boolean => kind.health !== undefined;
export const isWanderer = (kind: Kind): boolean => !isMonster(kind) && (kind.speed ?? 0) > 0;

const FIRE = 0xff9a40;

export type KindRows = Readonly<Record<string, Partial<Kind>>>;

const ROWS: KindRows = {
  torch: { light: FIRE, lightRadius: 5, flicker: true },
  brazier: { light: FIRE, lightRadius: 6, flicker: true, solid: true },
  lamp: { light: 0xffe0a0, lightRadius: 6, solid: true },
  crystal: { light: 0x50b0ff, lightRadius: 5, solid: true },
  mushroom: { light: 0x40d080, lightRadius: 3 },
  light: { sprite: undefined, light: 0xffffff },

  barrel: { solid: true },
  statue: { solid: true },
  table: { solid: true },
  tree: { solid: true },
  bush: { solid: true },
  well: { solid: true },
  flowers: {},
  bones: {},
  flag: {},
  sign: { solid: true, says: ['The paint has worn away.'] },
  teleporter: { light: 0xc060ff, lightRadius: 4 },
  spikes: {},
  exit: { exit: true, light: 0x60ffb0, lightRadius: 4 },

  treasure: { score: 100 },
  chest: { name: 'treasure chest', score: 500 },
  gem: { score: 250 },
  potion: { heals: 30 },
  food: { heals: 15 },
  key: { name: 'gold key', key: 'gold' },
  'red-key': { name: 'red key', key: 'red' },
  'blue-key': { name: 'blue key', key: 'blue' },
  'green-key': { name: 'green key', key: 'green' },
  sword: { tool: 'sword' },
  wand: { tool: 'wand' },
  bomb: { name: 'bag of bombs', tool: 'bomb' },

  skeleton: { health: 40, speed: 1.5, damage: 10, cooldown: 1.2, score: 100 },
  bat: { health: 12, speed: 2.6, damage: 5, cooldown: 1.4, darts: true, score: 50 },
  mage: { health: 30, speed: 1.1, damage: 9, cooldown: 2.2, shoots: 'fireball', score: 200 },
  ogre: { health: 140, speed: 1.4, damage: 22, cooldown: 1.8, score: 500 },
  knight: { health: 60, speed: 1.3, damage: 16, cooldown: 1.3, shield: 1, score: 300 },
  puffball: { health: 10, speed: 1.9, damage: 40, blast: 2, score: 100 },
  lich: { size: 1.6, health: 300, speed: 1.2, damage: 10, cooldown: 2, shoots: 'hex', volley: 3, score: 2000 },
  bolt: { speed: 9, light: 0x60a0ff, lightRadius: 3 },
  fireball: { speed: 4, light: 0xff7020, lightRadius: 3 },
  hex: { speed: 4.5, light: 0x30e080, lightRadius: 3 },
  grenade: { speed: 6, light: 0x805020, lightRadius: 2, lobbed: true, blast: 2 },

  farmer: { speed: 0.6, says: ['Fine weather today.'] },
  baker: { speed: 0.6, says: ['The bread is still warm.'] },
  elder: { speed: 0.4, says: ['Mind how you go.'] },
  child: { speed: 1, says: ['Race you!'] },
};

/** Each is named for its row and uses the sprite of that name, unless the row says otherwise. */
export const kindsOf = (rows: KindRows): [string, Kind][] =>
  Object.entries(rows).map(([name, row]) => [name, { name, base: name, sprite: name, ...row }]);

/** The kinds that belong to no one rule. `rules/rows.ts` has them all. */
export const COMMON_KINDS: ReadonlyMap<string, Kind> = new Map(kindsOf(ROWS));
