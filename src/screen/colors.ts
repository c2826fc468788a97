import { blue, type Color, green, luma, mix, red } from '../world/color.ts';
import { type CellGrid, type ColorMode, PIXELS } from './cells.ts';
import { type Ink, ink } from './palette.ts';

/** What a terminal can show. `blocks` says which half blocks it draws well; `none` keeps to ASCII. */
export interface Look {
  readonly colors: ColorMode;
  readonly blocks: 'both' | 'upper' | 'none';
}

const RAMP = ' .:-=+*#%@';
const inks: Record<string, Int32Array> = {};

function nearest(color: Color, colors: ColorMode): Ink {
  inks[colors] ??= new Int32Array(1 << 15).fill(1);
  const key = ((red(color) >> 3) << 10) | ((green(color) >> 3) << 5) | (blue(color) >> 3);
  if (inks[colors][key] !== 1) return inks[colors][key];
  const centre = (color & 0xf8f8f8) | 0x040404;
  let least = Infinity;
  for (let n = colors === '16' ? 0 : 16; n < Number(colors); n++) {
    const error = [red, green, blue].reduce((sum, of) => sum + Math.abs(of(ink(n)) - of(centre)), 0);
    if (error < least) [least, inks[colors][key]] = [error, ink(n)];
  }
  return inks[colors][key];
}

/** Turns a truecolor grid, in place and once, into what a terminal with that look can show. */
export function reduce({ glyph, fg, bg }: CellGrid, { colors, blocks }: Look): void {
  if (colors === 'truecolor' && blocks !== 'none') return;
  for (let i = 0; i < glyph.length; i++) {
    if (blocks === 'none' || colors === 'ascii') {
      if (glyph[i] === PIXELS) fg[i] = bg[i] = mix(fg[i], bg[i], 0.5);
      else if (glyph[i] > 126) glyph[i] = 42;
    }
    if (colors === 'ascii') {
      if (glyph[i] === PIXELS) glyph[i] = RAMP.charCodeAt((luma(fg[i]) * RAMP.length) >> 8);
      fg[i] = 0xffffff;
      bg[i] = 0;
    } else if (colors !== 'truecolor') {
      fg[i] = nearest(fg[i], colors);
      bg[i] = nearest(bg[i], colors);
    }
  }
}
