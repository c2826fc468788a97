import { art, math, type Poses, type Solid, type Sprite } from 'raycast-term/core';
import { fire, HOLLOW } from '../../figures/gear.ts';

const { ball, figure, GLOW, joint, mark, mix, moved, pair, rod } = art;
const { cos, sin } = math;

const RIND = 0xd84828;
const HOT = 0xfff0a0;
const STALK = 0xe8d8b0;
const CINDER = 0x584040;

/** Its radius; how near it is to bursting, from 0 to 1; its roll in degrees; and the stride of its right foot. */
type PuffballPose = readonly [radius: number, heat: number, roll: number, stride: number];

const SWOLLEN: PuffballPose = [11, 1, 0, 0];

const scraps = (reach: number, height: number, make: (x: number, y: number, z: number) => Solid[]): Solid[] =>
  [10, 80, 150, 220, 290].flatMap((angle, i) =>
    make(reach * cos(angle), height + (i % 2) * height, reach * sin(angle)),
  );

const poses = (): Poses<PuffballPose | Solid[]> => ({
  stand: [[9, 0, 0, 0]],
  walk: [
    [9, 0, 9, 4],
    [9.5, 0, 2, 0],
    [9, 0, -9, -4],
    [8.6, 0, -2, 0],
  ],
  attack: [[9.8, 0.3, 5, 0], [10.4, 0.65, -5, 0], SWOLLEN],
  hurt: [[8.4, 0.3, 16, 2]],
  die: [
    SWOLLEN,
    [...fire([0, 13, 0], 9), ...scraps(9, 8, (x, y, z) => fire([x, y, z], 4))],
    scraps(11, 4, (x, y, z) => fire([x, y, z], 2.2)),
    [ball(CINDER, [0, 0, 0], 8, 2.4, 8), ...scraps(9, 1, (x, y, z) => [ball(RIND, [x, y, z], 3, 1.8, 3)])],
  ],
});

function model([radius, heat, roll, stride]: PuffballPose): Solid[] {
  const rind = mix(RIND, HOT, heat) | (heat > 0.5 ? GLOW : 0);
  const wart = (angle: number, rise: number): Solid => {
    const reach = radius * cos(rise);
    return ball(GLOW | 0xffd838, [reach * sin(angle), (radius - 0.6) * sin(rise), reach * cos(angle)], 2.2);
  };
  const body = [
    ball(rind, [0, 0, 0], radius + 1, radius, radius + 1),
    ...[45, 135, 225, 315].map((angle) => wart(angle, 50)),
    ...[90, 180, 270].map((angle) => wart(angle, 0)),
    rod(STALK, [0, radius, 0], [0, radius + 2, -1], 1.2),
    ...fire([0, radius + 3, -1], 1.9),
    mark(HOLLOW, [0, -4.5, radius - 1], 10, 3),
    ...[-3.5, -0.5, 2.5].map((x) => mark(STALK, [x + 0.5, -3.6, radius - 1], 1, 2)),
    ...pair(mark(HOLLOW, [4, 1.5, radius - 1], 4, 4), mark(GLOW | 0xfff060, [3.2, 0.6, radius - 1], 2, 2)),
  ];
  const leg = (side: number): Solid[] => [
    rod(STALK, [3 * side, 6, 0], [4.5 * side, 2, stride * side], 1.5),
    ball(STALK, [4.5 * side, 1, stride * side + 1], 2.8, 1.8, 3.4),
  ];
  return [...moved(body, joint([0, radius + 3.5, 0], 0, roll)), ...leg(-1), ...leg(1)];
}

export const puffball = (): Sprite => figure(0.9, poses(), (pose) => (isPose(pose) ? model(pose) : pose));

const isPose = (frame: PuffballPose | Solid[]): frame is PuffballPose => typeof frame[0] === 'number';
