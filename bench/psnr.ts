import type { CellGrid } from '../dist/engine/cells/cells.js';
import { cellError, isPicture } from '../dist/hosts/terminal/output/cell-error.js';

/**
 * For each channel of each pixel. Text cells are left out: they are always exact, and would flatter the figure.
 * A mosaic with one pixel far off counts as a little worse than it is.
 */
export function meanSquareError(exact: CellGrid, shown: CellGrid): number {
  let sum = 0;
  let channels = 0;
  for (let cell = 0; cell < exact.glyph.length; cell++) {
    if (!isPicture(exact.glyph[cell])) continue;
    sum += cellError(
      exact.glyph[cell],
      exact.fg[cell],
      exact.bg[cell],
      shown.glyph[cell],
      shown.fg[cell],
      shown.bg[cell],
    );
    channels += 6;
  }
  return sum / channels;
}

/** The peak signal-to-noise ratio of a mean square error, in decibels. */
export const psnr = (error: number): number => 10 * Math.log10((255 * 255) / error);
