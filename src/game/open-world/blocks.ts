import { type Color, type Material, type MaterialOptions, type Texture, terrain } from 'raycast-term/core';
import { builtinTexture } from '../textures/textures.ts';

const { CUBE, makeMaterial, slab } = terrain;

/** A built-in texture, or one recoloured so that its mean is the given colour. */
type Paint = string | readonly [string, Color];

interface Recipe extends MaterialOptions {
  readonly top: Paint;
  readonly sides?: Paint;
}

/** A little darker than the grass, so that a step shows even where the sun is on it. */
const STEP: Paint = ['grass', 0x5c9c42];
/** Warm, so that a ruin stands out against mountains and sky. */
const OLD_STONE: Paint = ['stone', 0xb4a084];
const WATER = { shape: slab(3), surface: 'slow', water: true } as const;

/** These also come as slabs, named `grass 1/4` and so on. */
const GROUNDS = {
  grass: { top: 'grass', sides: STEP },
  meadow: { top: 'meadow', sides: STEP },
  turf: { top: ['grass', 0x549444], sides: ['grass', 0x4c883e] },
  bank: { top: 'grass', sides: 'grass-side' },
  sand: { top: 'sand', sides: ['sand', 0xd0b67c] },
  rock: { top: ['sand', 0x8c8a94], sides: ['rock', 0x787684] },
  snow: { top: ['snow', 0xf4f6fc], sides: ['snow', 0xe4ecfa] },
  flagstone: { top: ['flagstone', 0xb8ac94], sides: OLD_STONE },
} satisfies Record<string, Recipe>;

const OTHERS = {
  dirt: { top: 'dirt' },
  water: { top: 'water', ...WATER },
  shallows: { top: ['water', 0x58b0d8], ...WATER },
  log: { top: 'log-top', sides: 'log' },
  leaves: { top: 'leaves' },
  needles: { top: ['leaves', 0x286048] },
  'autumn-leaves': { top: ['leaves', 0xd08830] },
  blossom: { top: ['leaves', 0xe8a0b8] },
  stone: { top: 'stone' },
  'old-stone': { top: OLD_STONE },
  'old-moss': { top: ['moss', 0x90986c] },
  runes: { top: OLD_STONE, sides: 'runes' },
  pillar: { top: 'marble', sides: 'pillar' },
  marble: { top: 'marble' },
  sandstone: { top: 'sandstone' },
  brick: { top: 'brick' },
  wood: { top: 'wood' },
  roof: { top: 'roof' },
  window: { top: 'window' },
} satisfies Record<string, Recipe>;

export type Ground = keyof typeof GROUNDS;
export type Block = Ground | keyof typeof OTHERS;

/** Saved worlds name their blocks, so a name is never changed or dropped. */
const RECIPES: readonly (readonly [string, Recipe])[] = [
  ...Object.entries(GROUNDS).flatMap(([name, recipe]) =>
    [1, 2, 3, 4].map((n) => [n < 4 ? `${name} ${n}/4` : name, { ...recipe, shape: n < 4 ? slab(n) : CUBE }] as const),
  ),
  ...Object.entries(OTHERS),
];

/** The material id of each whole block of the open world. */
export const ID = Object.fromEntries(RECIPES.map(([name], index) => [name, index + 1])) as Record<Block, number>;

/** The id of a slab of some ground, 1 to 4 quarters high. */
export const slabId = (ground: Ground, quarters: number): number => ID[ground] - 4 + quarters;

export function makeMaterials(): Material[] {
  return RECIPES.map(([name, { top, sides = top, ...options }]) =>
    makeMaterial(name, [...Array(4).fill(paint(sides)), ...Array(2).fill(paint(top))], options),
  );
}

const recoloured = new Map<Paint, Texture>();

function paint(recipe: Paint): Texture {
  if (typeof recipe === 'string') return builtinTexture(recipe) as Texture;
  const texture = recoloured.get(recipe) ?? paint(recipe[0]).recoloured(recipe[1]);
  recoloured.set(recipe, texture);
  return texture;
}
