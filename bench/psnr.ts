import { type CellGrid, PIXELS } from '../dist/core/ui/cells.js';
import { difference } from '../dist/hosts/terminal/swatches.js';

/** For each channel of each pixel. Text cells are left out: they are always exact, and would flatter the figure. */
export function meanSquareError(exact: CellGrid, shown: CellGrid): number {
  let sum = 0;
  let channels = 0;
  for (let cell = 0; cell < exact.glyph.length; cell++) {
    if (exact.glyph[cell] !== PIXELS) continue;
    sum += difference(exact.fg[cell], shown.fg[cell]) + difference(exact.bg[cell], shown.bg[cell]);
    channels += 6;
  }
  return sum / channels;
}

/** The peak signal-to-noise ratio of a mean square error, in decibels. */
export const psnr = (error: number): number => 10 * Math.log10((255 * 255) / error);
