import { art, type Color, type Solid, type Sprite } from 'raycast-term/core';
import { GOLD, HOLLOW, LEATHER, SKIN, sword, WOOD } from '../figures/gear.ts';
import { type Humanoid, humanoid } from '../figures/humanoid.ts';
import { fight, SLASH, STROLL } from '../figures/poses.ts';

const { ball, joint, mark, moved, pair, rod } = art;

const WHITE = 0xf8f4ec;
const DENIM = 0x3868c8;
const STRAW = 0xf0cc58;

/** A big friendly head. The hair is a second ball, set back and up until the face shows through it. */
const head = (hair: Color): Solid[] => [
  ball(SKIN, [0, -0.4, 0.6], 6.6, 5.6, 6.3),
  ball(hair, [0, 1, -1], 7, 5.6, 6.2),
  ...pair(mark(HOLLOW, [2.8, -0.5, 4.8], 2, 3), mark(0xff9484, [4.8, -2.5, 3.8], 2, 1)),
];

/** What sets one person apart: `trunk` is what is worn over the shirt. */
type Outfit = Pick<Humanoid, 'head' | 'trunk'> & Partial<Humanoid>;

const person = (shirt: Color, trousers: Color, outfit: Outfit): Sprite =>
  humanoid({
    size: 0.96,
    shoulder: [4, 5, 0],
    neck: [0, 12, 0],
    limb: 1.7,
    colors: [shirt, SKIN, trousers, LEATHER],
    poses: STROLL,
    ...outfit,
    trunk: [ball(shirt, [0, 3, 0], 5, 5.4, 4.2), ...outfit.trunk],
  });

/** The cap's peak and the sword point the way a player faces; the feather and the pack are behind. */
export function adventurer(tunic: Color): Sprite {
  const cap = [
    ball(tunic, [0, 3.8, -0.5], 7, 3.8, 7),
    ball(tunic, [0, 3, 5], 4.6, 1.2, 5),
    rod(WHITE, [3, 6, -2], [4, 9.5, -6.5], 1.4, 0.8),
  ];
  return person(tunic, 0x585068, {
    head: [...head(LEATHER), ...cap],
    trunk: [
      ball(tunic, [0, -0.5, 0], 5.6, 2.4, 4.8),
      ball(WOOD, [0, 3.5, -5], 3.2, 3.4, 2.6),
      mark(LEATHER, [0, 1.5, 4], 10, 1),
      mark(GOLD, [0, 1.5, 4], 4, 1),
    ],
    right: moved(sword(), joint([0, 0, 0], 14)),
    poses: fight(SLASH, [
      ball(tunic, [0, 0, 0], 9, 3.6, 8),
      ...moved(cap, joint([2, 0.5, 1], 0, 12)),
      ...moved([...sword(), rod(LEATHER, [0, -1.5, 0], [0, 2, 0], 1)], joint([-8, 13, 6], 0, 180)),
    ]),
  });
}

export const farmer = (): Sprite =>
  person(0xd84830, DENIM, {
    head: [
      ...head(LEATHER),
      ball(STRAW, [0, 3.5, 0], 10, 1.4),
      ball(STRAW, [0, 5, 0], 5.4, 4.2),
      ball(0xd84830, [0, 5, 0], 6, 1),
    ],
    trunk: [ball(DENIM, [0, 1, 0], 5.3, 3.2, 4.6), ball(DENIM, [0, 3.5, 0], 3.6, 3.6, 5.2)],
    right: moved(
      [
        rod(WOOD, [0, -8, 0], [0, 8, 0], 0.8),
        rod(0xc8d0dc, [-2, 8, 0], [2, 8, 0], 0.7),
        ...[-2, 0, 2].map((x) => rod(0xc8d0dc, [x, 8, 0], [x, 12, 0], 0.55)),
      ],
      joint([-1.5, 0, 0], -16, 8),
    ),
  });

export const baker = (): Sprite =>
  person(WHITE, 0x585068, {
    head: [
      ...head(0xa85028),
      ball(0xd8d8e4, [0, 4, -0.5], 6.4, 2.6),
      ball(WHITE, [0, 8.4, -0.5], 7.8, 3.2, 7),
      ...pair(ball(LEATHER, [2, -3.2, 6], 2.4, 1.1, 1.2)),
    ],
    trunk: [ball(WHITE, [0, 2, 1], 6, 4.4, 5), ball(0xe03838, [0, 6, 1], 4.4, 1.6, 4.4)],
    right: [
      rod(0xe09838, [0, -1, 0], [-1, 9, 0], 2),
      ...[3.5, 6, 8.5].map((y) => ball(0xffe8b0, [-y / 10, y, 0], 2.1, 0.6)),
    ],
  });

export const elder = (): Sprite =>
  person(0x8860c8, 0x8860c8, {
    neck: [0, 10, 1.5],
    head: [
      ...head(WHITE),
      ball(SKIN, [0, 2.6, 0.6], 5.6, 4.6, 5.8),
      rod(WHITE, [0, -5, 4.5], [0, -10, 5], 3.2, 1),
      ball(WHITE, [0, -4, 3], 5.6, 2.2, 4),
      ...pair(mark(WHITE, [3.4, 1.5, 5], 4, 1)),
    ],
    trunk: [rod(0x8860c8, [0, 3, -1], [0, -3, 0], 4.6, 5.4)],
    right: moved([rod(WOOD, [0, -8, 0], [0, 6, 0], 0.9), ball(WOOD, [0, 7, 0], 2)], joint([-1, 0, 0], -20, 6)),
  });

export const child = (): Sprite =>
  person(0xf868a0, SKIN, {
    size: 0.72,
    head: [
      ...head(0xf0a020),
      ball(0xf0a020, [0, 4, 1.5], 5.6, 2.8, 5.2),
      ...pair(ball(0xf0a020, [8.5, 1, -2], 2.4, 3.6), ball(0xe03838, [7, 4, -1], 1.7)),
      mark(0xc04048, [0, -3.5, 6], 2, 1),
    ],
    trunk: [ball(0xf868a0, [0, -0.5, 0], 6.6, 2.6, 6)],
  });
