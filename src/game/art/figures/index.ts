import type { Color } from '../../../engine/world/color.ts';
import type { Sprite } from '../../../engine/world/sprite.ts';
import { bat } from './bat.ts';
import { knight } from './knight.ts';
import { lich } from './lich.ts';
import { mage, ogre, skeleton } from './monsters.ts';
import { adventurer, baker, child, elder, farmer } from './people.ts';
import { puffball } from './puffball.ts';

/** The tunics of `player-0` to `player-7`: blue, red, green, yellow, violet, cyan, orange, white. */
export const PLAYER_COLORS: readonly Color[] = [
  0x3870f0, 0xe83030, 0x30b840, 0xf8e030, 0xb848e8, 0x30d8e0, 0xff8418, 0xf0f0f8,
];

/** Everything that walks or flies, each with eight views. */
export const FIGURES: Readonly<Record<string, () => Sprite>> = {
  skeleton,
  bat,
  mage,
  ogre,
  knight,
  puffball,
  lich,
  farmer,
  baker,
  elder,
  child,
  ...Object.fromEntries(PLAYER_COLORS.map((color, i) => [`player-${i}`, () => adventurer(color)])),
};
