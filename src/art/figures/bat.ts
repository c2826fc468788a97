import type { Sprite } from '../../world/sprite.ts';
import { GLOW } from '../../world/texture.ts';
import { figure, type Poses } from './animation.ts';
import { ball, joint, mark, moved, type Point, pair, plate, rod, type Solid } from './solids.ts';

const FUR = 0x7c40c0;
const WING = 0xb060e0;

/** The height of the body and its lean in degrees; then where the left wing's wrist and tip are, from the body. */
type Pose = readonly [height: number, pitch: number, roll: number, wrist: Point, tip: Point];

const SPREAD: Pose = [17, 0, 0, [8, 7, -1], [14, 3, -4]];
const STRUCK: Pose = [19, -25, 20, [6, 7, 2], [11, 6, 4]];

const POSES: Poses<Pose> = {
  stand: [SPREAD],
  walk: [
    [16, 0, 0, [6, 9, -2], [11, 13, -5]],
    SPREAD,
    [18, 0, 0, [8, 2, 0], [12, -6, 2]],
    [17, 0, 0, [8, 4, -1], [14, -1, -2]],
  ],
  attack: [
    [19, -10, 0, [7, 7, -2], [13, 8, -5]],
    [21, -20, 0, [6, 7, -3], [11, 8, -6]],
    [13, 20, 0, [8, 4, 1], [11, -3, 6]],
  ],
  hurt: [STRUCK],
  die: [
    STRUCK,
    [13, 0, 50, [6, 6, 0], [9, 9, -2]],
    [7, 0, 110, [5, 4, 0], [7, 7, -2]],
    [1, 30, 0, [8, 3, 0], [13, 0, 2]],
  ],
};

function model([height, pitch, roll, wrist, tip]: Pose): Solid[] {
  const root: Point = [2, 0, -1];
  const finger: Point = [wrist[0] + 2, (wrist[1] + tip[1]) / 2 - 8, -5];
  const parts = [
    ball(FUR, [0, -3.5, -1.5], 3.4, 4.4, 3.8),
    ball(FUR, [0, 1, 2], 5, 4.2, 4.4),
    ...pair(
      rod(FUR, [2.8, 3.5, 1.5], [4, 8, 1], 1.8, 0.6),
      mark(GLOW | 0xffe840, [2.4, 2, 5.4], 2, 2),
      mark(0xffffff, [1.5, -2, 5.4], 1, 2),
      rod(FUR, root, wrist, 1),
      rod(FUR, wrist, tip, 1, 0.6),
      plate(WING, wrist, tip, finger, [2, -5, -4], root),
    ),
  ];
  return moved(parts, joint([0, height, 0], pitch, roll));
}

export const bat = (): Sprite => figure(0.9, POSES, model);
