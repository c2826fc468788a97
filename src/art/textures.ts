import { type Image, makeTexture, type Texture } from '../world/texture.ts';
import { GROUND } from './surfaces/ground.ts';
import { MASONRY } from './surfaces/masonry.ts';
import { OPENINGS } from './surfaces/openings.ts';
import { TIMBER } from './surfaces/timber.ts';

/** Each paints one image, or the frames of an animation. */
const PAINTERS: Readonly<Record<string, () => Image | Image[]>> = { ...MASONRY, ...TIMBER, ...OPENINGS, ...GROUND };

const TICKS_PER_FRAME = 18;

export const TEXTURE_NAMES: readonly string[] = Object.keys(PAINTERS);

const painted = new Map<string, Texture>();

/** The texture of that name, painted when first asked for. */
export function builtinTexture(name: string): Texture | undefined {
  if (!painted.has(name) && Object.hasOwn(PAINTERS, name)) {
    painted.set(name, makeTexture([PAINTERS[name]()].flat(), TICKS_PER_FRAME));
  }
  return painted.get(name);
}
