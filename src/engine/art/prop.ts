import type { Sprite } from '../world/sprite.ts';
import { GLOW, type Image, makeTexture, OPAQUE } from '../world/texture.ts';
import { Canvas, CLEAR } from './canvas.ts';

/** All props share these paints, so that they belong together. Each row is a ramp from dark to light. */
// biome-ignore format: one ramp a line
export const PAINT = {
  k: 0x20182c,
  d: 0x4c5068, s: 0x8890a8, S: 0xc4ccd8, w: 0xfcf8f0,
  n: 0x684028, b: 0xa86c38, B: 0xdca45c,
  o: 0xc88020, y: 0xffcc38, Y: 0xfff4a0,
  m: 0x98203c, r: 0xe83c40, R: 0xff9080,
  f: 0x24703c, g: 0x48b048, G: 0xa0e468,
  i: 0x2848a8, u: 0x4088f0, U: 0xa0d8ff,
  v: 0x7030a8, p: 0xc050e0, P: 0xf4b0ff,
  1: 0xe84818 | GLOW, 2: 0xff9420 | GLOW, 3: 0xffdc50 | GLOW, 4: 0xfffce0 | GLOW,
  5: 0x3060e8 | GLOW, 6: 0x58b0ff | GLOW, 7: 0xb8ecff | GLOW,
  8: 0x20b078 | GLOW, 9: 0x78f8b0 | GLOW,
} as const;

/** Every animated prop has four. */
export const FRAMES = [0, 1, 2, 3];

/** A dark line round the texels that have one of `flags`, so that they read against any wall. */
function outlined({ width, height, texels }: Image, flags: number): Image {
  const lined = texels.slice();
  const line = PAINT.k | OPAQUE;
  for (let at = 0; at < texels.length; at++) {
    if ((texels[at] & flags) === 0) continue;
    if (at % width > 0) lined[at - 1] ||= line;
    if (at % width < width - 1) lined[at + 1] ||= line;
    if (at >= width) lined[at - width] ||= line;
    if (at + width < texels.length) lined[at + width] ||= line;
  }
  return { width, height, texels: lined };
}

/** A sprite `size` cells across that looks the same from every side. Several frames make it loop. */
export function prop(size: number, frames: readonly Image[], ticksPerFrame = 12): Sprite {
  // A still lamp needs its outline against the wall it lights, but a flame has no edge.
  const flags = frames.length > 1 ? OPAQUE : OPAQUE | GLOW;
  const images = frames.map((frame) => outlined(frame, flags));
  const texture = makeTexture(images, ticksPerFrame);
  return { size, texture: () => texture };
}

/** A still prop from a drawing of at most 14×14, which leaves room for its outline on a 16×16 canvas. */
export function sketch(size: number, rows: readonly string[]): Sprite {
  return prop(size, [new Canvas(CLEAR, 16).stamp(1, 15 - rows.length, rows, PAINT)]);
}
