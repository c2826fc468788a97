// How far one cell is from another. For half blocks that is the sum of both pixels' squared distances, so an error
// within the square of a tolerance puts every channel within the tolerance. Other cells are measured to match.

import { type CellGrid, PIXELS } from '../../../engine/cells/cells.ts';
import { MOSAIC, mosaicRows, UPPER_MASK } from '../../../engine/cells/mosaic.ts';
import { SHADE } from '../../../engine/cells/palette.ts';
import type { Color } from '../../../engine/world/color.ts';
import { difference } from './swatches.ts';

/** No grid has this glyph, so a cell that is said to show it gets painted. */
export const UNKNOWN = -1;
/** The error of text that is at all off, and of anything in its place: more than any tolerance allows. */
export const WRONG = 1 << 20;

/** A larger window gets a picture of this size in its corner. A 4K screen holds 960×270 cells of 4×8 pixels. */
export const MAX_COLUMNS = 1000;
export const MAX_ROWS = 300;

/** The error of each cell, from the last `measureErrors`. All encoders share it, as they do the swatches. */
export const errors = new Int32Array(MAX_COLUMNS * MAX_ROWS);

/** Whether a glyph is part of the picture, and so may be painted a little off. */
export const isPicture = (glyph: number): boolean => glyph === PIXELS || glyph >= MOSAIC || glyph === SHADE;

/** How a stipple looks from a distance: a quarter of its foreground. */
const stippled = (fg: Color, bg: Color): Color => ((fg >> 2) & 0x3f3f3f) + 3 * ((bg >> 2) & 0x3f3f3f);

const BIT_COUNTS = Uint8Array.from({ length: 256 }, (_, mask) => mask.toString(2).replaceAll('0', '').length);

export function cellError(glyph: number, fg: Color, bg: Color, other: number, otherFg: Color, otherBg: Color): number {
  if (!isPicture(glyph) || !isPicture(other)) return glyph === other && fg === otherFg && bg === otherBg ? 0 : WRONG;
  if (glyph === SHADE) {
    if (other === SHADE && fg === otherFg && bg === otherBg) return 0;
    // Two ways to make one tone are close, but not the same.
    return cellError(PIXELS, stippled(fg, bg), stippled(fg, bg), other, otherFg, otherBg) || 1;
  }
  if (other === SHADE) return cellError(other, otherFg, otherBg, glyph, fg, bg);
  if (glyph === PIXELS && other === PIXELS) return difference(fg, otherFg) + difference(bg, otherBg);

  // Each pixel pairs one of this cell's colours with one of the other's.
  const rows = mosaicRows(Math.max(glyph, other));
  // Among sextants a half block has only one colour, so an octant's mask will do for it.
  const mask = glyph === PIXELS ? UPPER_MASK : glyph & 0xff;
  const otherMask = other === PIXELS ? UPPER_MASK : other & 0xff;
  const both = BIT_COUNTS[mask & otherMask];
  const onlyThis = BIT_COUNTS[mask] - both;
  const onlyOther = BIT_COUNTS[otherMask] - both;
  const neither = 2 * rows - both - onlyThis - onlyOther;
  const a = both && difference(fg, otherFg);
  const b = onlyThis && difference(fg, otherBg);
  const c = onlyOther && difference(bg, otherFg);
  const d = neither && difference(bg, otherBg);
  const twiceMean = ((a * both + b * onlyThis + c * onlyOther + d * neither) / rows) | 0;
  return Math.max(twiceMean, a, b, c, d, glyph === other ? 0 : 1);
}

/** Sets the error of each cell that is shown. */
export function measureErrors({ planes: wanted }: CellGrid, { planes: shown }: CellGrid): void {
  const cells = (wanted.length / 3) | 0;
  for (let cell = 0; cell < cells; cell++) {
    const fgAt = (cell + cells) | 0;
    const bgAt = (fgAt + cells) | 0;
    const glyph = wanted[cell];
    const fg = wanted[fgAt];
    const bg = wanted[bgAt];
    const other = shown[cell];
    const otherFg = shown[fgAt];
    const otherBg = shown[bgAt];
    if ((glyph | other) === PIXELS) errors[cell] = difference(fg, otherFg) + difference(bg, otherBg);
    else if (other === UNKNOWN) errors[cell] = WRONG;
    else if (glyph === other && fg === otherFg && bg === otherBg) errors[cell] = 0;
    else errors[cell] = cellError(glyph, fg, bg, other, otherFg, otherBg);
  }
}
