import { art, type Sprite } from 'raycast-term/core';
import { GOLD, HOLLOW, STEEL, sword } from '../../figures/gear.ts';
import { humanoid } from '../../figures/humanoid.ts';
import { fight, type HumanoidPose, SLASH, STROLL } from '../../figures/poses.ts';

const { ball, GLOW, joint, mark, moved, pair, rod } = art;

const PLATE = 0x8898b8;
const MAIL = 0x586080;
const PLUME = 0xe02838;

/** The shield covers it from chin to shin, except when it has struck or been hurt: then it is plainly open. */
const guarded = (pose: HumanoidPose): HumanoidPose => ({ ...pose, left: [2.8, pose.hips[1] + 2.5, 6, 0, 0] });

export function knight(): Sprite {
  const helm = [
    rod(STEEL, [0, -1.5, 0], [0, 0.5, 0], 5),
    rod(PLUME, [0, 5.6, 0.5], [0, 4.6, -5], 2),
    rod(PLUME, [0, 4.6, -5], [0, 0, -7.5], 2, 1),
    mark(HOLLOW, [0, -0.4, 4.6], 8, 2),
    mark(HOLLOW, [0, -3, 4.6], 2, 3),
  ];
  const shield = [
    ball(GOLD, [0, 0, 2], 7, 8.4, 1.6),
    ball(PLUME, [0, 0, 2.8], 5.6, 7, 1.8),
    rod(GOLD, [0, -4.5, 4], [0, 4.5, 4], 1),
    rod(GOLD, [-3.4, 1.5, 4], [3.4, 1.5, 4], 1),
  ];
  const lunge: HumanoidPose = { ...SLASH[2], left: [8.5, 8, -4, -25, 0] };
  const winded: HumanoidPose = {
    ...lunge,
    hips: [0, 5, 0, 14, 0],
    head: [14, -12],
    right: [-6, 10, 1, 125, 0],
    effect: undefined,
  };
  return humanoid({
    size: 0.98,
    trunk: [ball(PLATE, [0, 5, 0], 5.4, 5, 4), ball(MAIL, [0, 0, 0], 5, 2.6, 4), ...pair(ball(STEEL, [6, 8.5, 0], 3))],
    shoulder: [5, 7, 0],
    neck: [0, 15.4, 0.5],
    head: [...helm, ...pair(mark(GLOW | 0x60e8ff, [2.8, -0.4, 4.2], 2, 2))],
    right: sword(),
    left: moved(shield, joint([-1.8, 0, 0])),
    limb: 1.9,
    colors: [MAIL, PLATE, MAIL, STEEL],
    poses: {
      ...fight(
        [guarded(SLASH[0]), guarded(SLASH[1]), lunge, winded],
        [
          ball(PLATE, [-5, 2, -3], 6, 4, 5),
          ...moved(helm, joint([-4, 5, 5], 0, -50)),
          ...moved(shield, joint([6, 2, 0], -62, 10)),
        ],
      ),
      stand: STROLL.stand.map(guarded),
      walk: STROLL.walk?.map(guarded),
    },
  });
}
