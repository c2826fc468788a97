import { type Image, Texture } from 'raycast-term/core';
import { GROUND } from './ground.ts';
import { MACHINES } from './machines.ts';
import { MASONRY } from './masonry.ts';
import { OPENINGS } from './openings.ts';
import { TIMBER } from './timber.ts';

/** Each paints one image, or the frames of an animation. */
const PAINTERS: Readonly<Record<string, () => Image | Image[]>> = {
  ...MASONRY,
  ...TIMBER,
  ...OPENINGS,
  ...GROUND,
  ...MACHINES,
};

const SEE_THROUGH = ['bars', 'fence', 'window', 'stained-glass', 'vines'];
const TICKS_PER_FRAME = 18;

export const TEXTURE_NAMES: readonly string[] = Object.keys(PAINTERS);

const painted = new Map<string, Texture>();

/** The texture of that name, which is painted when first seen. */
export function builtinTexture(name: string): Texture | undefined {
  if (!painted.has(name) && Object.hasOwn(PAINTERS, name)) {
    painted.set(name, new Texture(() => [PAINTERS[name]()].flat(), TICKS_PER_FRAME, SEE_THROUGH.includes(name)));
  }
  return painted.get(name);
}
