import type { Action, Sprite } from '../world/sprite.ts';
import { type Image, makeTexture, Texture } from '../world/texture.ts';
import { rasterize } from './raster.ts';
import { ball, joint, moved, plate, rod, type Solid } from './solids.ts';

/** The frames of each action. An action with none looks like `stand`. */
export type Poses<Pose> = { readonly stand: readonly Pose[] } & Partial<Record<Action, readonly Pose[]>>;

/** An attack's third frame, the strike, begins at tick 20, when the game lands the blow. */
const TICKS_PER_FRAME: Readonly<Record<Action, number>> = { stand: 8, walk: 8, attack: 10, hurt: 8, die: 7 };

/** A sprite of a model in its poses. Each view of each action is drawn when first seen, and kept. */
export function figure<Pose>(size: number, poses: Poses<Pose>, model: (pose: Pose) => Solid[]): Sprite {
  const drawn: Partial<Record<Action, Texture[]>> = {};
  const painter = (frames: readonly Pose[], view: number) => (): Image[] =>
    frames.map((pose) => rasterize(model(pose), view));
  const texture = (action: Action, view: number): Texture => {
    const frames = poses[action];
    if (!frames) return texture('stand', view);
    drawn[action] ??= [];
    drawn[action][view] ??= new Texture(painter(frames, view), TICKS_PER_FRAME[action], true);
    return drawn[action][view];
  };
  return { size, texture };
}

// Tools are modelled as their holder sees them: x to the right of the square's middle, y up from its bottom edge.

const SWING_TICKS_PER_FRAME = 5;
const SKIN = 0xffc898;
const CREASE = 0xb06848;
const SLEEVE = 0x7c4824;

/** A tool in the hand. The last frame of its swing is held for as long as a rule draws a line from it. */
export function handSprite(rest: Solid[], swing: Solid[][]): Sprite {
  const draw = (frames: Solid[][]): Texture =>
    makeTexture(
      frames.map((frame) => rasterize(frame, 0)),
      SWING_TICKS_PER_FRAME,
    );
  const stand = draw([rest]);
  let attack: Texture | undefined;
  const texture = (action: Action): Texture => {
    if (action !== 'attack') return stand;
    attack ??= draw(swing);
    return attack;
  };
  return { size: 1, texture };
}

/** A fist at (x, y) around a tool that leans right by `roll` degrees, on an arm that comes up from the bottom edge. */
export function held(tool: Solid[], x: number, y: number, roll: number): Solid[] {
  const fist = [
    ball(SKIN, [0.6, -0.5, 3], 4.8, 4.6, 2),
    ...[1, -2].map((up) => plate(CREASE, [-4, up, 5], [0.5, up, 5], [0.5, up - 1, 5], [-4, up - 1, 5])),
  ];
  return [
    ...moved([...tool, ...fist], joint([x, y, 0], 0, roll)),
    rod(SLEEVE, [x + 3.5, y - 4.5, 0], [Math.min(x + 9, 10), -6, 0], 3.2, 4.4),
  ];
}
