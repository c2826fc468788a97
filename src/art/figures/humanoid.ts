import type { Color } from '../../world/color.ts';
import type { Sprite } from '../../world/sprite.ts';
import { figure, type Poses } from './animation.ts';
import { ball, joint, moved, type Point, rod, type Solid } from './solids.ts';

/** Anything on two legs. Each list of solids is modelled about its own joint. */
export interface Humanoid {
  readonly size: number;
  /** From the hips. */
  readonly trunk: readonly Solid[];
  readonly shoulder: Point;
  readonly neck: Point;
  /** About its centre, which is at `neck`. */
  readonly head: readonly Solid[];
  /** What each hand holds, pointing up from the grip. */
  readonly right?: readonly Solid[];
  readonly left?: readonly Solid[];
  /** The radius of an arm or a leg. */
  readonly limb: number;
  readonly colors: readonly [sleeve: Color, hand: Color, leg: Color, foot: Color];
  readonly poses: Poses<Pose>;
}

/** A joint's place, and its pitch and roll in degrees. */
type Placing = readonly [x: number, y: number, z: number, pitch: number, roll: number];

/** Where the joints are, for shoulders 4 texels from the spine. Broader figures hold their limbs wider. */
export interface Pose {
  readonly hips: Placing;
  readonly head: readonly [pitch: number, roll: number];
  readonly right: Placing;
  readonly left: Placing;
  readonly feet: readonly [right: Point, left: Point];
  /** The share of its length that the spine keeps. */
  readonly spine: number;
}

export const REST: Pose = {
  hips: [0, 7, 0, 0, 0],
  head: [0, 0],
  right: [-7.5, 9, 3, 20, -12],
  left: [7, 9, 2, 0, 0],
  feet: [
    [-2.5, 0, 0],
    [2.5, 0, 0],
  ],
  spine: 1,
};

export const STROLL: Poses<Pose> = {
  stand: [REST],
  walk: [
    {
      ...REST,
      hips: [0, 6, 0, 0, 0],
      right: [-7.5, 8, 0, 15, -12],
      left: [6.5, 9, 4, 0, 0],
      feet: [
        [-2.5, 0, 4],
        [2.5, 2, -4],
      ],
    },
    {
      ...REST,
      feet: [
        [-2.5, 0, 0],
        [2.5, 2.5, 0],
      ],
    },
    {
      ...REST,
      hips: [0, 6, 0, 0, 0],
      right: [-7, 10, 4.5, 20, -10],
      left: [7, 8, -1, 0, 0],
      feet: [
        [-2.5, 2, -4],
        [2.5, 0, 4],
      ],
    },
    {
      ...REST,
      feet: [
        [-2.5, 2.5, 0],
        [2.5, 0, 0],
      ],
    },
  ],
};

const BRACED: Pose['feet'] = [
  [-3.5, 0, -3],
  [3.5, 0, 3],
];

const RECOIL: Pose = {
  hips: [0, 7, -1, -14, 10],
  head: [-18, 16],
  right: [-8, 15, 1, 0, -22],
  left: [8.5, 12, 2, -15, 20],
  feet: [
    [-4, 2.5, 3],
    [2.5, 0, -2],
  ],
  spine: 1,
};

export const FIGHT: Poses<Pose> = {
  ...STROLL,
  attack: [
    { ...REST, hips: [0, 7, 0, -6, 0], right: [-9, 16, -1, -25, -10], feet: BRACED },
    { ...REST, hips: [0, 7, 0, -10, 5], right: [-8.5, 22, -1, -38, 38], left: [7, 11, 4, 0, 0], feet: BRACED },
    {
      ...REST,
      hips: [0, 5, 0, 14, -4],
      head: [8, 0],
      right: [-3, 10, 8, 15, 118],
      left: [8, 9, -3, 0, 0],
      feet: BRACED,
    },
  ],
  hurt: [RECOIL],
  die: [
    RECOIL,
    {
      hips: [-1, 4, 0, 0, 20],
      head: [10, 25],
      right: [-8, 7, 3, 20, -25],
      left: [8, 5, 2, -20, 20],
      feet: [
        [-5, 0, 3],
        [2, 0, -3],
      ],
      spine: 0.95,
    },
    {
      hips: [-3, 3, 0, 0, 50],
      head: [0, 50],
      right: [-5, 9, 4, 0, -45],
      left: [6, 3, 5, -45, 0],
      feet: [
        [-8, 2, 1],
        [-4, 0, 3],
      ],
      spine: 0.9,
    },
    {
      hips: [-3, 2, 0, 0, 75],
      head: [0, 70],
      right: [-1, 1.5, 6, 0, -84],
      left: [3, 2, 6, -70, 0],
      feet: [
        [-9, 1, -2],
        [-8, 0, 3],
      ],
      spine: 0.8,
    },
  ],
};

export const humanoid = (body: Humanoid): Sprite => figure(body.size, body.poses, (pose) => model(body, pose));

function model(body: Humanoid, pose: Pose): Solid[] {
  const { limb, shoulder, neck } = body;
  const [sleeve, skin, leg, shoe] = body.colors;
  const [hipX, hipY, hipZ, pitch, roll] = pose.hips;
  const hips = joint([hipX, hipY, hipZ], pitch, roll);
  const spine = ([x, y, z]: Point): Point => hips([x, y * pose.spine, z]);
  const broader = (shoulder[0] - 4) / 2;

  const limbs = (side: number, [x, y, z, ...tilt]: Placing, foot: Point, held: readonly Solid[] = []): Solid[] => {
    const hand: Point = [x + side * broader, y, z];
    const ankle: Point = [foot[0] + side * broader, foot[1] + 1.5, foot[2]];
    return [
      rod(sleeve, spine([side * shoulder[0], shoulder[1], shoulder[2]]), hand, limb),
      ball(skin, hand, limb * 0.6 + 1.1),
      ...moved(held, joint(hand, ...tilt)),
      rod(leg, hips([side * (2 + broader), 0, 0]), ankle, limb),
      ball(shoe, [ankle[0], ankle[1] - 0.5, ankle[2] + 1], limb * 0.6 + 1.1, 1.9, limb * 0.6 + 2),
    ];
  };
  return [
    ...moved(body.trunk, hips),
    ...moved(body.head, joint(spine(neck), ...pose.head)),
    ...limbs(-1, pose.right, pose.feet[0], body.right),
    ...limbs(1, pose.left, pose.feet[1], body.left),
  ];
}
