import { art, math, type Solid, type Sprite, type Vector } from 'raycast-term/core';
import { BONE, fire, GOLD, HOLLOW } from '../../figures/gear.ts';
import { humanoid } from '../../figures/humanoid.ts';
import { fight, type HumanoidPose, REST } from '../../figures/poses.ts';

const { ball, GLOW, joint, mark, moved, pair, rod } = art;
const { cos, sin } = math;

const ROBE = 0x6030a8;
const LINING = 0xc82858;

const witchfire = (at: Vector, radius: number): Solid[] => fire(at, radius, 0x20c078, 0xb0ffd0);

export function lich(): Sprite {
  const crown = [
    ball(GOLD, [0, 0, 0], 5.2, 1.4, 5.2),
    ...[0, 60, 120, 180, 240, 300].map((angle) => {
      const [x, z] = [sin(angle), cos(angle)];
      return rod(GOLD, [4 * x, 0, 4 * z], [5.2 * x, 3.8, 5.2 * z], 1.3, 0.6);
    }),
  ];
  const skull = [
    ball(BONE, [0, 0, 0], 5.2, 4.4, 4.8),
    ball(BONE, [0, -3.8, 1.6], 3, 2.6, 3),
    ...pair(mark(HOLLOW, [2.8, -0.6, 3.6], 3, 3), mark(HOLLOW, [1.5, -4.6, 4], 1, 2)),
  ];
  const staff = [rod(GOLD, [0, -9, 0], [0, 9, 0], 0.8), ...pair(rod(BONE, [0, 8, 0], [2.4, 11, 0], 0.8))];
  const flames =
    (radius: number, ...places: Vector[]) =>
    (): Solid[] =>
      places.flatMap((at) => witchfire(at, radius));
  const cast: HumanoidPose[] = [
    { ...REST, right: [-8, 12, 2, 10, 0], left: [8, 15, 3, 0, 0], effect: flames(2.6, [9, 19, 4]) },
    {
      ...REST,
      hips: [0, 7, 0, -8, 0],
      right: [-8, 14, 1, 5, 0],
      left: [8, 21, 2, 0, 0],
      effect: flames(3.8, [9.5, 26, 2]),
    },
    {
      ...REST,
      hips: [0, 6, -1, 12, 0],
      right: [-8, 10, 0, 20, -6],
      left: [3, 12, 7, 0, 0],
      effect: flames(3.4, [-7, 9, 8], [0, 10, 10], [7, 9, 8]),
    },
  ];
  return humanoid({
    size: 0.98,
    trunk: [
      rod(ROBE, [0, 7, 0], [0, -6, 0], 4, 7.4),
      ball(LINING, [0, 11, -3], 8, 5.5, 1.4),
      ball(ROBE, [0, 10, -3.8], 8.2, 6.4, 1.6),
      rod(GOLD, [0, 6, 3.6], [0, -6, 7], 0.9, 1.4),
      ...pair(ball(GOLD, [5.6, 7.5, 0], 2.8, 1.8, 2.8)),
    ],
    shoulder: [5, 6, 0],
    neck: [0, 15.4, 1],
    head: [...skull, ...moved(crown, joint([0, 3.4, 0])), ...pair(mark(GLOW | 0x60ffa8, [2.8, -0.6, 3.6], 2, 2))],
    right: moved([...staff, ...witchfire([0, 11.5, 0], 2.4)], joint([0, 2.5, 0], -14, 2)),
    limb: 1.8,
    colors: [ROBE, BONE, ROBE, ROBE],
    poses: fight(cast, [
      ball(ROBE, [0, 0, 0], 11, 3.4, 10),
      ...moved(skull, joint([-3, 6.5, 3], -10, -15)),
      ...moved(crown, joint([7, 3.5, 4], 10, 25)),
      ...moved(staff, joint([1, 1.5, 8], -15, -85)),
    ]),
  });
}
