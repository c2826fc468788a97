import { art, type Solid, type Vector } from 'raycast-term/core';

const { ball, GLOW, rod } = art;

export const BONE = 0xf0ead2;
export const GOLD = 0xf0b830;
export const HOLLOW = 0x1c1024;
export const LEATHER = 0x7c4824;
export const SKIN = 0xffc898;
export const STEEL = 0xb8d4ec;
export const WOOD = 0xa86c30;

export const sword = (): Solid[] => [rod(STEEL, [0, 3, 0], [0, 11.5, 0], 1.5, 0.8), ball(GOLD, [0, 2.5, 0], 2.8, 0.9)];

/** A ball of flame, with a heart that breaks its surface on every side. */
export const fire = ([x, y, z]: Vector, radius: number, rim = 0xff7818, heart = 0xffe870): Solid[] => [
  ball(GLOW | rim, [x, y, z], radius),
  ...[
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ].map(([dx, dz]) => ball(GLOW | heart, [x + dx * radius * 0.5, y, z + dz * radius * 0.5], radius * 0.6)),
];
