import { luma } from '../world/color.ts';
import { type CellGrid, PIXELS } from './cells.ts';
import { type Ink, ink, inkNumber, SHADE } from './palette.ts';

const [UPPER, LOWER, FULL, DARK_SHADE, HASH] = [...'▀▄█▓#'].map((character) => character.charCodeAt(0));
const GREY = ink(8);

const isBright = (color: Ink): boolean => inkNumber(color) >= 8;
const dim = (color: Ink): Ink => ink(inkNumber(color) & 7);

/**
 * The Linux console has sixteen foregrounds, but only the dim eight as backgrounds. This redraws a grid of sixteen
 * colours for it: a cell's colours are swapped, and its glyph inverted, where that makes the bright one the foreground.
 */
export function dimBackgrounds({ glyph, fg, bg }: CellGrid, blocks: boolean): void {
  for (let cell = 0; cell < glyph.length; cell++) {
    const front = fg[cell];
    const back = bg[cell];
    const pixels = glyph[cell] === PIXELS;
    // The glyph is set here, or the encoder would be free to choose ▄ and swap the colours.
    if (pixels && isBright(front)) glyph[cell] = UPPER;
    if (!isBright(back)) continue;
    bg[cell] = dim(back);
    if (!pixels && glyph[cell] !== SHADE) {
      if (luma(front) <= luma(bg[cell])) fg[cell] = back;
    } else if (front === back) {
      glyph[cell] = blocks ? FULL : HASH;
    } else if (!pixels || !isBright(front) || back === GREY) {
      // If both are bright, grey is kept as the foreground, since dimming would turn it black.
      glyph[cell] = pixels ? LOWER : DARK_SHADE;
      fg[cell] = back;
      bg[cell] = dim(front);
    }
  }
}
