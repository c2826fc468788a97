import { art, type Poses, type Solid, type Vector } from 'raycast-term/core';

const { arc, GLOW, moved } = art;

/** A joint's place, and its pitch and roll in degrees. */
export type Placing = readonly [x: number, y: number, z: number, pitch: number, roll: number];

/** Where a humanoid's joints are, for shoulders 4 texels from the spine. Broader figures hold their limbs wider. */
export interface HumanoidPose {
  readonly hips: Placing;
  readonly head: readonly [pitch: number, roll: number];
  /** The hands. */
  readonly right: Placing;
  readonly left: Placing;
  readonly feet: readonly [right: Vector, left: Vector];
  /** What else is in the air: a blade's trail, a spell. */
  readonly effect?: () => Solid[];
}

const feet = (rightUp: number, leftUp: number, stride: number): HumanoidPose['feet'] => [
  [-2.5, rightUp, stride],
  [2.5, leftUp, -stride],
];

export const REST: HumanoidPose = {
  hips: [0, 7, 0, 0, 0],
  head: [0, 0],
  right: [-8, 9, 3.5, 22, -8],
  left: [7, 9, 2, 0, 0],
  feet: feet(0, 0, 0),
};

const LOW: HumanoidPose = { ...REST, hips: [0, 6, 0, 0, 0] };
const BRACED: HumanoidPose = { ...REST, feet: feet(0, 0, -4) };

export const STROLL: Poses<HumanoidPose> = {
  stand: [REST],
  walk: [
    { ...LOW, right: [-8, 8, 1, 20, -8], left: [6.5, 9, 4, 0, 0], feet: feet(0, 2, 4) },
    { ...REST, left: [7, 9, 3, 0, 0], feet: feet(0, 3, 0) },
    { ...LOW, right: [-7.5, 10, 4.5, 22, -6], left: [7, 8, -1, 0, 0], feet: feet(2, 0, -4) },
    { ...REST, right: [-8, 10, 3.5, 22, -8], feet: feet(3, 0, 0) },
  ],
};

/** The cut sweeps down from the right shoulder and across the knees, on a slope so that it shows from every side. */
const trail = (): Solid[] =>
  moved(arc(GLOW | 0xc8ecff, 13, 5, -40, -225), ([x, y]) => [x, 15 + y, 6.5 - y * 0.45 + x * 0.25]);

export const SLASH: readonly HumanoidPose[] = [
  { ...BRACED, hips: [0, 7, 0, -6, 0], right: [-9.5, 17, 0, -28, -12] },
  { ...BRACED, hips: [0, 5, 0, -10, 8], right: [-8, 24, 1, -20, 58], left: [7, 11, 4, 0, 0] },
  { ...BRACED, hips: [0, 5, 0, 12, -4], right: [0, 10, 7, 4, 112], left: [8, 10, -3, 0, 0], effect: trail },
];

const RECOIL: HumanoidPose = {
  hips: [0, 6, 0, -14, 8],
  head: [-18, 16],
  right: [-7.5, 14, 1, 0, -15],
  left: [8, 12, 2, -15, 20],
  feet: feet(3, 0, 3),
};

const KNEEL: HumanoidPose = {
  ...BRACED,
  hips: [0, 4, 0, 8, 10],
  head: [15, 22],
  right: [-7, 7, 3, 20, -15],
  left: [8, 5, 2, -20, 20],
};
const SLUMP: HumanoidPose = {
  ...BRACED,
  hips: [0, -1, -3, 20, 12],
  head: [30, 35],
  right: [-7, 2, 3, -10, 70],
  left: [8, 2, 3, -55, 0],
};

/** Everything a fighter does, down to what it leaves on the floor. */
export const fight = (attack: readonly HumanoidPose[], remains: Solid[]): Poses<HumanoidPose | Solid[]> => ({
  ...STROLL,
  attack,
  hurt: [RECOIL],
  die: [RECOIL, KNEEL, SLUMP, remains],
});
