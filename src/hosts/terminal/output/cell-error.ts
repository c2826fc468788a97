// How far one cell is from another. For half blocks that is the sum of both pixels' squared distances, so an error
// within the square of a tolerance puts every channel within the tolerance. Other cells are measured to match.

import { PIXELS } from '../../../engine/cells/cells.ts';
import { MOSAIC, mosaicRows, UPPER_MASK } from '../../../engine/cells/mosaic.ts';
import { SHADE } from '../../../engine/cells/palette.ts';
import type { Color } from '../../../engine/world/color.ts';
import { difference } from './swatches.ts';
import { MAX_CELLS, shownBg, shownFg, shownGlyph, wantedBg, wantedFg, wantedGlyph } from './working-cells.ts';

/** No grid has this glyph, so a cell that is said to show it gets painted. */
export const UNKNOWN = -1;
/** The error of text that is at all off, and of anything in its place: more than any tolerance allows. */
export const WRONG = 1 << 20;

/**
 * The results of the last `markCells`, as sets with one bit for each cell: those that must be painted, and those that
 * may join a run that reaches them. All encoders share them, as they do the swatches.
 */
export const stale = new Int32Array(MAX_CELLS / 32 + 1);
export const faded = new Int32Array(stale.length);

export const isFaded = (cell: number): boolean => ((faded[cell >> 5] >> cell) & 1) === 1;

/** The first stale cell from `cell` on, or `end` if there is none before that. */
export function nextStale(cell: number, end: number): number {
  let word = cell >> 5;
  let bits = stale[word] & (-1 << cell);
  while (bits === 0 && word < end >> 5) bits = stale[++word];
  return bits === 0 ? end : Math.min((word << 5) + 31 - Math.clz32(bits & -bits), end);
}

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

/** Marks the cells whose error is over `allowance` as stale, and those whose error is over `faint` as faded. */
export function markCells(cells: number, allowance: number, faint: number): void {
  for (let first = 0; first < cells; first += 32) markWord(first, Math.min(first + 32, cells) - 1, allowance, faint);
}

/** Marks the cells of one word of the sets, from the last to the first. */
function markWord(first: number, last: number, allowance: number, faint: number): void {
  let staleBits = 0;
  let fadedBits = 0;
  const most = allowance | 0;
  const least = faint | 0;
  for (let cell = last | 0, end = first | 0; cell >= end; cell = (cell - 1) | 0) {
    const error = errorAt(cell) | 0;
    staleBits = (staleBits << 1) | ((most - error) >>> 31);
    fadedBits = (fadedBits << 1) | ((least - error) >>> 31);
  }
  stale[first >> 5] = staleBits;
  faded[first >> 5] = fadedBits;
}

/** The error of a cell that is shown. The usual cases are told apart here, which spares a call. */
function errorAt(cell: number): number {
  const glyph = wantedGlyph[cell];
  const fg = wantedFg[cell];
  const bg = wantedBg[cell];
  const other = shownGlyph[cell];
  const otherFg = shownFg[cell];
  const otherBg = shownBg[cell];
  if ((glyph | other) === PIXELS) return (difference(fg, otherFg) + difference(bg, otherBg)) | 0;
  if (other === UNKNOWN) return WRONG;
  return glyph === other && fg === otherFg && bg === otherBg
    ? 0
    : cellError(glyph, fg, bg, other, otherFg, otherBg) | 0;
}
