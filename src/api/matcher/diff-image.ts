import type { Raster } from '../../engine/cells/raster.ts';
import { type FrameSnapshot, SCALE } from './compare.ts';

const GAP = 2 * SCALE;

/** The picture in dim grey, with the given pixels of its frame in magenta. */
export function highlight(
  { picture: { width, height, rgba }, scale }: FrameSnapshot,
  pixels: readonly number[],
): Raster {
  const marked = new Set(pixels);
  const out = new Uint8Array(rgba.length);
  for (let i = 0; i < width * height; i++) {
    const pixel = Math.floor(i / width / scale) * (width / scale) + Math.floor((i % width) / scale);
    const grey = (rgba[4 * i] + rgba[4 * i + 1] + rgba[4 * i + 2]) / 7;
    out.set(marked.has(pixel) ? [255, 0, 255, 255] : [grey, grey, grey, 255], 4 * i);
  }
  return { width, height, rgba: out };
}

/** Pictures from left to right, on white. */
export function sideBySide(pictures: readonly Raster[]): Raster {
  const width = pictures.reduce((sum, picture) => sum + picture.width + GAP, -GAP);
  const height = Math.max(...pictures.map((picture) => picture.height));
  const rgba = new Uint8Array(4 * width * height).fill(255);
  let left = 0;
  for (const picture of pictures) {
    const line = 4 * picture.width;
    for (let y = 0; y < picture.height; y++) {
      rgba.set(picture.rgba.subarray(y * line, (y + 1) * line), 4 * (y * width + left));
    }
    left += picture.width + GAP;
  }
  return { width, height, rgba };
}
