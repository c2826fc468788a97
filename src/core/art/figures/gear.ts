import { ball, rod, type Solid } from './solids.ts';

export const BONE = 0xf0ead2;
export const GOLD = 0xf0b830;
export const HOLLOW = 0x1c1024;
export const LEATHER = 0x7c4824;
export const SKIN = 0xffc898;
export const STEEL = 0xb8d4ec;
export const WOOD = 0xa86c30;

export const sword = (): Solid[] => [rod(STEEL, [0, 3, 0], [0, 11.5, 0], 1.5, 0.8), ball(GOLD, [0, 2.5, 0], 2.8, 0.9)];
