import type { Raster } from '../../engine/cells/raster.ts';
import { type FrameSnapshot, SCALE } from './compare.ts';

const GAP = 2 * SCALE;

/** The picture in dim grey, with the given pixels of its frame in magenta. */
export function highlight(
  { picture: { width, height, rgba }, scale }: FrameSnapshot,
  pixels: readonly number[],
): Raster {
  const marked = new Uint8Array((width * height) / scale ** 2);
  for (const pixel of pixels) marked[pixel] = 1;
  const out = new Uint8Array(rgba.length).fill(255);
  for (let y = 0, i = 0; y < height; y++) {
    const first = Math.floor(y / scale) * (width / scale);
    for (let x = 0; x < width; x++, i += 4) {
      if (marked[first + Math.floor(x / scale)]) out[i + 1] = 0;
      else out[i] = out[i + 1] = out[i + 2] = (rgba[i] + rgba[i + 1] + rgba[i + 2]) / 7;
    }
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
