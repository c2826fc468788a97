// The kitty graphics protocol: https://sw.kovidgoyal.net/kitty/graphics-protocol/

import { PIXELS } from '../../../engine/cells/cells.ts';
import type { Picture } from '../../../engine/cells/picture.ts';
import { require } from '../../node/require.ts';

const command = (keys: string, payload = ''): string => `\x1b_G${keys}${payload && ';'}${payload}\x1b\\`;

/** Ids are shared with whatever else has shown images in the window, so ours are unlikely ones. */
const FIRST_ID = 0x726179;
/** The hint that an image need not be cached. A terminal that does not know it refuses the whole command. */
const TRANSIENT = ',N=1';

/** Offers one black pixel. Nothing is stored. */
export const ASK_IMAGES = command(`a=q,i=${FIRST_ID},s=1,v=1,f=24`, 'AAAA');

/** The capital frees the image's memory too. `q=2` asks for no reply. */
const remove = (id: number): string => command(`a=d,d=I,i=${id},q=2`);
export const REMOVE_IMAGES = remove(FIRST_ID) + remove(FIRST_ID + 1);

/** The most base64 that one command may carry. */
const CHUNK = 4096;

/** What sending images must allow for in one terminal. */
export interface ImageQuirks {
  /** It caches images on disk unless it is told that they are transient. */
  readonly transient?: boolean;
  /** It may show nothing at a negative z-index. The image goes on top, and text written afterwards cuts through it. */
  readonly overText?: boolean;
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

/**
 * Shows `rgb` over all of a picture's cells, in place of the image before. The two take turns at two ids, so the old
 * one is on show until the whole of the new one has come.
 */
export function imageCommands(
  picture: Picture,
  rgb: Buffer,
  turn: number,
  { transient, overText }: ImageQuirks,
): Buffer {
  const { deflateSync }: typeof import('node:zlib') = require('node:zlib');
  const data = deflateSync(rgb, { level: 2, chunkSize: 1 << 17 }).toString('base64');
  const { columns, rows, pixels } = picture;
  const image = `a=T,i=${FIRST_ID + (turn & 1)},f=24,o=z,s=${pixels.width},v=${pixels.height}${transient ? TRANSIENT : ''}`;
  // A negative z-index is under text but over its backgrounds. Without a placement id, WezTerm lets text erase the
  // image.
  let keys = `${image},p=1,c=${columns},r=${rows},z=${overText ? 0 : -1},C=1,`;
  let text = '\x1b[H';
  for (let at = 0; at < data.length; at += CHUNK, keys = '') {
    text += command(`${keys}q=2,m=${at + CHUNK < data.length ? 1 : 0}`, data.slice(at, at + CHUNK));
  }
  return Buffer.from(text + remove(FIRST_ID + (~turn & 1)), 'latin1');
}
