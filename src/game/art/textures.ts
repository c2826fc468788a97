import { type Image, Texture } from '../../engine/world/texture.ts';
import { GROUND } from './surfaces/ground.ts';
import { MACHINES } from './surfaces/machines.ts';
import { MASONRY } from './surfaces/masonry.ts';
import { OPENINGS } from './surfaces/openings.ts';
import { TIMBER } from './surfaces/timber.ts';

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
