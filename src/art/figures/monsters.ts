import type { Sprite } from '../../world/sprite.ts';
import { GLOW } from '../../world/texture.ts';
import { FIGHT, humanoid, REST } from './humanoid.ts';
import { ball, mark, pair, rod, type Solid } from './solids.ts';

const BONE = 0xf0ead2;
const HOLLOW = 0x1c1024;
const GOLD = 0xf0b830;
const WOOD = 0x96602c;
const STEEL = 0xb8d4ec;

export const sword = (): Solid[] => [
  rod(STEEL, [0, 3, 0], [0, 11.5, 0], 1.5, 0.8),
  rod(GOLD, [-2, 2.5, -1.5], [2, 2.5, 1.5], 0.9),
];

export const skeleton = (): Sprite =>
  humanoid({
    size: 0.96,
    trunk: [
      ball(HOLLOW, [0, 4, 0], 3, 3.5, 2),
      rod(BONE, [0, 0, -1], [0, 8, -1], 1),
      ball(BONE, [0, 0, 0], 3.4, 1.3, 2.4),
      ball(BONE, [0, 3.5, 0.5], 3.8, 0.6, 3),
      ball(BONE, [0, 5.5, 0.5], 4.6, 0.6, 3.4),
    ],
    shoulder: [4, 6, 0],
    neck: [0, 14, 0.5],
    head: [
      ball(BONE, [0, 0.5, 0], 6.4, 5.4, 5.8),
      ball(BONE, [0, -4, 2], 3.8, 3, 3.6),
      ...pair(mark(HOLLOW, [3, 0, 4.8], 4, 4), mark(GLOW | 0xff3020, [3, 0, 4.8], 2, 2)),
      ...pair(mark(HOLLOW, [1.5, -5, 5], 1, 2)),
    ],
    right: sword(),
    left: [ball(0x3c64b4, [0, 0.5, 2], 4.2, 5, 1.8), ball(GOLD, [0, 0.5, 3.4], 1.5)],
    limb: 1,
    colors: [BONE, BONE, BONE, BONE],
    poses: FIGHT,
  });

const ROBE = 0xc81e3c;

export const mage = (): Sprite =>
  humanoid({
    size: 0.96,
    trunk: [rod(ROBE, [0, 5, 0], [0, -6, 0], 3.8, 7), mark(GOLD, [0, 2, 4.6], 8, 1)],
    shoulder: [4, 6, 0],
    neck: [0, 12, 0.5],
    head: [
      ball(ROBE, [0, 0, 0], 6),
      rod(ROBE, [0, 2, -1], [0, 8.5, -4], 4.4, 0.8),
      ball(HOLLOW, [0, -0.6, 2.8], 4.6, 3.8, 3.8),
      ...pair(mark(GLOW | 0xffe840, [2.2, 0, 5.5], 2, 2)),
    ],
    right: [rod(WOOD, [0, -7, 0], [0, 9, 0], 0.9), ball(GLOW | 0xff8820, [0, 10.5, 0], 2.8)],
    limb: 2,
    colors: [ROBE, 0xc8c0d8, ROBE, HOLLOW],
    poses: { ...FIGHT, stand: [REST] },
  });

const HIDE = 0x68b038;

export const ogre = (): Sprite =>
  humanoid({
    size: 0.98,
    trunk: [
      ball(HIDE, [0, 10, -0.5], 8.5, 6, 5.5),
      ball(0xb0cc68, [0, 5, 1.5], 6.5, 5.5, 6),
      ball(0x7c4420, [0, 1, 0.5], 7.4, 3.6, 6),
    ],
    shoulder: [8, 12, 0],
    neck: [0, 18, 2.5],
    head: [
      ball(HIDE, [0, 0, 0], 5.4, 5.2, 5),
      ball(HIDE, [0, -3, 1.5], 6, 3, 4.6),
      ...pair(rod(HIDE, [5, 0, 0], [8, 3, -1], 1.5, 0.7), mark(GLOW | 0xffd820, [2.6, 0, 4.4], 2, 2)),
      mark(HOLLOW, [0, -3.5, 5.6], 8, 1),
      ...pair(mark(BONE, [3.5, -3, 5], 1, 2)),
    ],
    right: [rod(WOOD, [0, -2, 0], [0, 9, 0], 1, 3)],
    limb: 2.8,
    colors: [HIDE, HIDE, HIDE, HIDE],
    poses: FIGHT,
  });
