/// <reference path="./png-js.d.ts" />

import { zlibSync } from 'fflate';
import PNG from 'png-js';
import { rgb } from '../../world/color.ts';
import { type Image, OPAQUE } from '../../world/texture.ts';
import { inflate } from './inflate.ts';

/** Each pass of an interlaced image: its first pixel, and the steps between its pixels. */
// biome-ignore format: one line
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

/** Checks a PNG's size with `admit`, and decodes it. A pixel that is more than half transparent is clear. */
export function decodePng(bytes: Uint8Array, admit: (width: number, height: number) => void): Image {
  const png = new PNG(bytes);
  const { width, height } = png;
  admit(width, height);
  // png-js would inflate without a limit, leave missing rows blank, and refuse a wrong checksum in Node but not in a page.
  // So it is handed rows that are known to be good, in a zlib stream with no compression.
  png.imgData = zlibSync(inflate(png.imgData, inflatedSize(png)), { level: 0 });
  const rgba = new Uint8Array(4 * width * height);
  const samples = png.decodePixelsSync();
  png.copyToImageData(rgba, samples);
  if (png.bits === 16) roundColors(png, samples, rgba);
  const texels = new Int32Array(rgba.buffer);
  for (let at = 0; at < rgba.length; at += 4) {
    texels[at >> 2] = rgba[at + 3] < 128 ? 0 : OPAQUE | rgb(rgba[at], rgba[at + 1], rgba[at + 2]);
  }
  return { width, height, texels };
}

/** Each row of each pass is a filter byte and its pixels. */
function inflatedSize({ width, height, interlaceMethod, pixelBitlength }: PNG): number {
  return (interlaceMethod ? ADAM7 : [[0, 0, 1, 1]]).reduce((sum, [left, top, dx, dy]) => {
    const rowBytes = Math.ceil((Math.ceil((width - left) / dx) * pixelBitlength) / 8);
    return sum + (rowBytes && (1 + rowBytes) * Math.ceil((height - top) / dy));
  }, 0);
}

/** png-js keeps the high byte of a 16-bit sample. A map's legend names colours by the nearest 8-bit value. */
function roundColors({ colors, pixelBitlength }: PNG, samples: Uint8Array, rgba: Uint8Array): void {
  for (let at = 0; at < rgba.length; at++) {
    const high = (at >> 2) * (pixelBitlength >> 3) + 2 * ((at & 3) % colors);
    if ((at & 3) < 3) rgba[at] = Math.round((256 * samples[high] + samples[high + 1]) / 257);
  }
}
