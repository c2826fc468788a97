import { art, type Poses, type Solid, type Sprite, type Vector } from 'raycast-term/core';
import { HOLLOW } from '../../figures/gear.ts';

const { ball, figure, GLOW, joint, mark, moved, pair, plate, rod } = art;

const FUR = 0x7038b8;
const WING = 0xc070f0;

/** The height of the body; then its pitch and roll, and how far the wings are raised, in degrees. */
type BatPose = readonly [height: number, pitch: number, roll: number, flap: number];

const STRUCK: BatPose = [17, -25, 18, 25];
const FALLEN: BatPose = [4, 0, 172, 8];

const POSES: Poses<BatPose> = {
  stand: [[17, 0, 0, 12]],
  walk: [
    [16, 0, 0, 48],
    [17, 0, 0, 12],
    [18, 0, 0, -48],
    [17, 0, 0, -12],
  ],
  attack: [
    [19, -10, 0, 18],
    [20, -25, 0, 42],
    [12, 12, 0, -35],
  ],
  hurt: [STRUCK],
  die: [STRUCK, [13, 0, 40, 45], [8, 0, 130, 50], FALLEN],
};

function model(pose: BatPose): Solid[] {
  const [height, pitch, roll, flap] = pose;
  const wrist: Vector = [5, 5, -3];
  const tip: Vector = [11, 3, -4];
  // The trailing edge is scalloped, and swept back so that the wing shows from the side.
  const wing = [
    rod(FUR, [0, 0, 0], wrist, 1),
    rod(FUR, wrist, tip, 1, 0.6),
    plate(WING, wrist, tip, [10.5, -5, -6], [8, -1.5, -6], [5.5, -6, -10], [3.5, -2, -7], [0, -5, -6], [0, 0, 0]),
  ];
  const eye = pose === FALLEN ? mark(HOLLOW, [2.6, 1.5, 5.4], 3, 1) : mark(GLOW | 0xffe840, [2.8, 2, 5], 2, 2);
  const body = [
    ball(FUR, [0, -3, -2], 3.2, 4, 4.6),
    ball(FUR, [0, 1, 2], 5, 4.2, 4.6),
    mark(HOLLOW, [0, -1, 6], 6, 1),
    ...pair(
      rod(FUR, [2.6, 3.5, 2], [3.6, 9, 2], 1.9, 0.6),
      eye,
      mark(0xffffff, [1.5, -1.5, 5.4], 1, 3),
      ...moved(wing, joint([3, 0, 0], 0, -flap)),
    ),
  ];
  return moved(body, joint([0, height, 0], pitch, roll));
}

export const bat = (): Sprite => figure(0.96, POSES, model);
