import type { Color } from '../../world/color.ts';
import type { Sprite } from '../../world/sprite.ts';
import { FIGHT, type Humanoid, humanoid, STROLL } from './humanoid.ts';
import { sword } from './monsters.ts';
import { ball, mark, pair, rod, type Solid } from './solids.ts';

const SKIN = 0xffc898;
const LEATHER = 0x7c4824;
const WHITE = 0xf8f4ec;

const face = (hair: Color): Solid[] => [
  ball(SKIN, [0, 0, 0], 6.2, 5.6, 5.8),
  ball(SKIN, [0, -1.5, 5.6], 1.2),
  ball(hair, [0, 1, -1.4], 6.6, 5.6, 5.8),
  ...pair(mark(0x201838, [2.8, -0.5, 4.8], 2, 3)),
];

function person(shirt: Color, trousers: Color, head: Solid[], clothes: Solid[], rest: Partial<Humanoid> = {}): Sprite {
  return humanoid({
    size: 0.96,
    trunk: [ball(shirt, [0, 3, 0], 5, 5.4, 4.2), ...clothes],
    shoulder: [4, 5, 0],
    neck: [0, 12, 0],
    head,
    limb: 1.7,
    colors: [shirt, SKIN, trousers, LEATHER],
    poses: STROLL,
    ...rest,
  });
}

export const adventurer = (tunic: Color): Sprite =>
  person(tunic, WHITE, [...face(LEATHER), ball(tunic, [0, 3.6, -0.5], 6.8, 3.8, 6.6)], [], {
    right: sword(),
    poses: FIGHT,
  });

export const farmer = (): Sprite =>
  person(
    0xd84830,
    0x3868c8,
    [...face(LEATHER), ball(0xf0cc58, [0, 3.5, 0], 9.5, 1.3), ball(0xf0cc58, [0, 5, 0], 5, 4)],
    [],
  );

export const baker = (): Sprite =>
  person(WHITE, LEATHER, [...face(LEATHER), rod(WHITE, [0, 5, -1], [0, 6, -1], 4.5)], []);

export const elder = (): Sprite => person(0x7858b8, 0x7858b8, face(WHITE), []);

export const child = (): Sprite => person(0xf868a0, SKIN, face(0xf0a020), [], { size: 0.7 });
