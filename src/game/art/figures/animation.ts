import type { Action, Sprite } from '../../../engine/world/sprite.ts';
import { type Image, Texture } from '../../../engine/world/texture.ts';
import { rasterize } from './raster.ts';
import type { Solid } from './solids.ts';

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
