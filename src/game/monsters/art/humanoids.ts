import { art, type Solid, type Sprite, type Vector } from 'raycast-term/core';
import { BONE, fire, GOLD, HOLLOW, LEATHER, STEEL, sword, WOOD } from '../../figures/gear.ts';
import { humanoid } from '../../figures/humanoid.ts';
import { fight, type HumanoidPose, REST, SLASH } from '../../figures/poses.ts';

const { ball, GLOW, joint, mark, moved, pair, rod } = art;

export function skeleton(): Sprite {
  const skull = [
    ball(BONE, [0, 0.2, 0], 7.4, 5.6, 6.4),
    ball(BONE, [0, -4, 2.2], 3.8, 3, 3.8),
    ...pair(mark(HOLLOW, [3.9, -0.4, 4.6], 4, 4), mark(HOLLOW, [1.5, -5.5, 5], 1, 2)),
  ];
  const shield = [ball(0x3c6cd0, [0, 0.5, 2], 4.2, 5, 2.2), ball(GOLD, [0, 0.5, 3.6], 1.6)];
  const bone = (from: Vector, to: Vector): Solid[] => [
    rod(BONE, from, to, 1),
    ball(BONE, from, 1.7),
    ball(BONE, to, 1.7),
  ];
  return humanoid({
    size: 0.96,
    trunk: [
      ball(HOLLOW, [0, 4, 0], 3, 3.5, 2),
      rod(BONE, [0, 0, -1], [0, 8, -1], 1),
      ball(BONE, [0, 0, 0], 3.4, 1.3, 2.4),
      ball(BONE, [0, 3.5, 0.5], 3.8, 0.6, 3),
      ball(BONE, [0, 5.5, 0.5], 4.6, 0.6, 3.4),
    ],
    shoulder: [4, 6, 0],
    neck: [0, 15.4, 0.5],
    head: [...skull, ...pair(mark(GLOW | 0xff3020, [3.4, -1.2, 4.6], 2, 2))],
    right: sword(),
    left: shield,
    limb: 1,
    colors: [BONE, BONE, BONE, BONE],
    poses: fight(SLASH, [
      ...moved(skull, joint([0, 7, 0], -8, 10)),
      ...moved(shield, joint([9, 1, -3], -50, 20)),
      ...bone([-12, 1.5, 1], [-5, 1.5, 10]),
      ...bone([-9, 5, -5], [0, 1.5, -12]),
      ...bone([4, 1.5, 11], [11, 1.5, 5]),
    ]),
  });
}

const ROBE = 0xc81e3c;

export function mage(): Sprite {
  const hood = [
    ball(ROBE, [0, 0, 0], 6.4, 6.2, 6),
    rod(ROBE, [0, 2, -1], [0, 8.5, -4], 4.4, 0.8),
    ball(HOLLOW, [0, -0.4, 2.9], 4.8, 4, 3.8),
  ];
  const staff = rod(WOOD, [0, -9, 0], [0, 9, 0], 0.9);
  const cast: HumanoidPose[] = [
    { ...REST, right: [-9, 12, 3, 20, 0], left: [8, 15, 5, 0, 0], effect: () => fire([8, 20, 6], 3) },
    {
      ...REST,
      hips: [0, 7, 0, -8, 0],
      right: [-9, 14, 2, 10, 0],
      left: [8, 20, 3, 0, 0],
      effect: () => fire([8, 26, 4], 5),
    },
    {
      ...REST,
      hips: [0, 6, -1, 12, 0],
      right: [-9, 10, 0, 30, -8],
      left: [2, 12, 7, 0, 0],
      effect: () => fire([0, 11, 10], 5),
    },
  ];
  return humanoid({
    size: 0.96,
    trunk: [rod(ROBE, [0, 5, 0], [0, -6, 0], 3.8, 7), ball(GOLD, [0, 1, 0], 5.8, 1.2, 6.2)],
    shoulder: [4, 6, 0],
    neck: [0, 12.4, 0.5],
    head: [...hood, ...pair(mark(GLOW | 0xffe840, [2.8, 0, 4.6], 2, 2))],
    right: moved([staff, ...fire([0, 10.5, 0], 3.1)], joint([0, 3.5, 0], -10, -2)),
    limb: 2,
    colors: [ROBE, 0xc8c0d8, ROBE, ROBE],
    poses: fight(cast, [
      ball(ROBE, [0, 0, 0], 11, 3.6, 10),
      ...moved(hood, joint([1, 4, 2], 5, 35)),
      ...moved([staff, ball(0x686078, [0, 10, 0], 2.6)], joint([-2, 1.5, 9], -15, -85)),
    ]),
  });
}

const HIDE = 0x4c9830;
const LIMB = 0x78c040;
const BELLY = 0xb8d070;

export function ogre(): Sprite {
  const head = [
    ball(LIMB, [0, 0, 0], 5.6, 5, 5),
    ball(LIMB, [0, -3.5, 1.5], 6.2, 3, 4.8),
    ...pair(rod(BONE, [4.5, 2, 0], [7, 5, 0], 1.6, 0.7)),
    mark(HOLLOW, [0, -3.5, 5.4], 8, 2),
    ...pair(mark(0xffffff, [3.5, -3.5, 5], 1, 3)),
  ];
  const club = [rod(WOOD, [0, -2, 0], [0, 11, 0], 1.2, 3.4), ball(STEEL, [0, 10, 0], 4, 1.2)];
  const smash: HumanoidPose[] = [
    { ...SLASH[0], right: [-8.5, 16, 3, -5, -6] },
    { ...SLASH[1], hips: [0, 3, 0, -12, 0], right: [-7, 25, 5, 5, 76], left: [8.5, 19, 4, 0, 0] },
    { ...SLASH[2], hips: [0, 5, -2, 20, 0], right: [-4, 10, 7, 10, 108] },
  ];
  return humanoid({
    size: 0.98,
    trunk: [
      ball(HIDE, [0, 9, -0.5], 8.5, 7, 6),
      ball(BELLY, [0, 5.5, 2.5], 5.8, 5, 5.4),
      ball(LEATHER, [0, 1, 0.5], 7.4, 3.8, 6.4),
    ],
    shoulder: [8, 12, 0],
    neck: [0, 17.6, 3],
    head: [...head, ...pair(mark(HOLLOW, [3.4, 1.5, 4], 4, 3), mark(GLOW | 0xffe030, [2.8, 0.6, 4], 2, 2))],
    right: moved(club, joint([0, 0, 0], -8, 6)),
    limb: 2.8,
    colors: [LIMB, LIMB, HIDE, LIMB],
    poses: fight(smash, [
      ball(HIDE, [-2, 1, -2], 9, 7.5, 8),
      ball(BELLY, [-2, 5, -2], 6, 5, 6),
      ball(LEATHER, [-7, 1, -4], 4, 6, 6),
      ...pair(ball(HIDE, [3, 2, -10], 3)),
      ...moved([...head, ...pair(mark(HOLLOW, [3, 1, 4], 3, 1))], joint([5, 5.5, 4], 0, 25)),
      ...moved(club, joint([1, 1.5, 11], -30, -84)),
    ]),
  });
}
