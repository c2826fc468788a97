// What all image protocols share. Each is a file, such as kitty.ts, and a row of `IMAGE_PROTOCOLS` in probe/findings.ts.

import { PIXELS } from '../../../engine/cells/cells.ts';
import type { Picture } from '../../../engine/cells/picture.ts';

/** What sending images must allow for in one terminal. */
export interface ImageQuirks {
  /** It caches images on disk unless it is told that they are transient. */
  readonly transient?: boolean;
  /** It may show nothing at a negative z-index. The image goes on top, and text written afterwards cuts through it. */
  readonly overText?: boolean;
}

export interface ImageProtocol {
  /** A query that the probe sends, if the protocol has one. */
  readonly query?: string;
  /** Decides from the name that the terminal reports, and from whether it accepted an image query. */
  isSupported(terminal: { readonly name?: string; readonly acceptedImage: boolean }): boolean;
  /** True if an image always covers the text in its cells, so that the text must be written again after it. */
  readonly coversText?: boolean;
  /** The bytes that show `rgb` over all of a picture's cells, in place of the image before. `turn` counts the images. */
  encode(picture: Picture, rgb: Buffer, turn: number, quirks: ImageQuirks): Buffer;
  /** Removes our images, if erasing the screen does not. */
  readonly removal?: string;
}

/** Masks for a colour. With five or six bits a channel, a moving picture takes half the bytes and looks the same. */
export const ALL_BITS = 0xffffff;
export const FEWER_BITS = 0xf8fcf8;

/** A picture's pixels as a terminal takes them: row by row, three bytes each. */
export function toRgb({ pixels: { width, height, color } }: Picture, bits: number, rgb: Buffer): void {
  const view = new DataView(rgb.buffer, rgb.byteOffset, rgb.length);
  // About the middle of the range that the lost bits spanned.
  const middle = (~bits >> 1) & ~bits & 0xffffff;
  for (let y = 0, at = 0; y < height; y++) {
    // Four bytes are written, of which the next pixel takes over the last.
    const last = (width - 1) * height + y;
    for (let pixel = y; pixel < last; pixel += height, at += 3) {
      view.setInt32(at, ((color[pixel] & bits) | middle) << 8);
    }
    at = rgb.writeUIntBE((color[last] & bits) | middle, at, 3);
  }
}

/** Paints the backgrounds of text into the pixels. Terminals differ on how a cell's own combines with an image. */
export function underlayText({ columns, cellWidth, cellHeight, pixels, text: { glyph, bg } }: Picture): void {
  for (let cell = 0; cell < glyph.length; cell++) {
    if (glyph[cell] === PIXELS) continue;
    const left = (cell % columns) * cellWidth;
    const top = Math.floor(cell / columns) * cellHeight;
    pixels.fill(left, top, left + cellWidth, top + cellHeight, bg[cell]);
  }
}
