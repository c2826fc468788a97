import { art, type Color, type Poses, type Solid, type Sprite, type Vector } from 'raycast-term/core';
import type { HumanoidPose, Placing } from './poses.ts';

const { ball, figure, joint, moved, rod } = art;

/** Anything on two legs. Each list of solids is modelled about its own joint. */
export interface Humanoid {
  readonly size: number;
  /** From the hips. */
  readonly trunk: readonly Solid[];
  readonly shoulder: Vector;
  readonly neck: Vector;
  /** About its centre, which is at `neck`. */
  readonly head: readonly Solid[];
  /** What each hand holds, pointing up from the grip. */
  readonly right?: readonly Solid[];
  readonly left?: readonly Solid[];
  /** The radius of an arm or a leg. */
  readonly limb: number;
  readonly colors: readonly [sleeve: Color, hand: Color, leg: Color, foot: Color];
  /** A frame is a pose, or a model of its own: the remains. */
  readonly poses: Poses<HumanoidPose | Solid[]>;
}

export const humanoid = (body: Humanoid): Sprite =>
  figure(body.size, body.poses, (pose) => (Array.isArray(pose) ? pose : model(body, pose)));

function model(body: Humanoid, pose: HumanoidPose): Solid[] {
  const { limb, shoulder, neck } = body;
  const [sleeve, skin, leg, shoe] = body.colors;
  const [hipX, hipY, hipZ, pitch, roll] = pose.hips;
  const hips = joint([hipX, hipY, hipZ], pitch, roll);
  const broader = (shoulder[0] - 4) / 2;

  const limbs = (side: number, [x, y, z, ...tilt]: Placing, foot: Vector, held: readonly Solid[] = []): Solid[] => {
    const hand: Vector = [x + side * broader, y, z];
    const ankle: Vector = [foot[0] + side * broader, foot[1] + 1.5, foot[2]];
    return [
      rod(sleeve, hips([side * shoulder[0], shoulder[1], shoulder[2]]), hand, limb),
      ball(skin, hand, limb * 0.6 + 1.1),
      ...moved(held, joint(hand, ...tilt)),
      rod(leg, hips([side * (2 + broader), 0, 0]), ankle, limb),
      ball(shoe, [ankle[0], ankle[1] - 0.5, ankle[2] + 1], limb * 0.6 + 1.1, 1.9, limb * 0.6 + 2),
    ];
  };
  return [
    ...moved(body.trunk, hips),
    ...moved(body.head, joint(hips(neck), ...pose.head)),
    ...limbs(-1, pose.right, pose.feet[0], body.right),
    ...limbs(1, pose.left, pose.feet[1], body.left),
    ...(pose.effect?.() ?? []),
  ];
}
