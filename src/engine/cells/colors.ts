import { type Color, luma, mix } from '../world/color.ts';
import { imageCharacter, toAsciiGlyph } from './ascii.ts';
import { type CellGrid, type ColorMode, PIXELS } from './cells.ts';
import { dimBackgrounds } from './console.ts';
import { isAmbiguous } from './glyphs.ts';
import { InkTable, type Stipple } from './inks.ts';
import { MOSAIC, mosaicShare } from './mosaic.ts';
import { type Ink, ink, SHADE, SHADE_SHARE } from './palette.ts';

/** What a terminal can show. */
export interface CellStyle {
  readonly colors: ColorMode;
  /** `both` allows ▀, ▄ and ░; `upper` no block but ▀; `none` keeps to ASCII. */
  readonly blocks: 'both' | 'upper' | 'none';
  /** With no blocks, whether text may still have any character whose width is beyond doubt. */
  readonly unicode?: boolean;
  /** For 16 colours: bright inks are the dim ones in bold, so no background can be bright. */
  readonly linuxConsole?: boolean;
}

const ASCII_STIPPLES: readonly Stipple[] = [
  [':'.charCodeAt(0), 0.2],
  ['#'.charCodeAt(0), 0.45],
];

function stipplesOf({ colors, blocks }: CellStyle): readonly Stipple[] {
  if (blocks === 'both') return [[SHADE, SHADE_SHARE]];
  // Sixteen colours make no picture without mixing: most of any scene comes out as the one grey.
  return blocks === 'none' || colors === '16' ? ASCII_STIPPLES : [];
}

/** The least difference in luma between text and its background. */
const LEGIBLE = 48;

/** One for each style, shared by all players. */
const tables: Record<string, InkTable> = {};

/** Turns a truecolor grid, in place and only once, into what a terminal with that style can show. */
export function reduce(grid: CellGrid, style: CellStyle): void {
  const { colors, blocks } = style;
  if (colors === 'ascii' || blocks !== 'both') dropMosaics(grid);
  if (colors === 'ascii') dropColors(grid);
  else if (blocks === 'none') dropBlocks(grid, style.unicode);
  if (colors === 'truecolor' || colors === 'ascii') return;
  tables[colors + blocks] ??= new InkTable(colors, stipplesOf({ colors, blocks }));
  toInks(grid, tables[colors + blocks], colors);
  if (style.linuxConsole) dimBackgrounds(grid, blocks !== 'none');
}

/** The mean of two colours, without unpacking them: the bits they share, and half of those they do not. */
const mean = (a: Color, b: Color): Color => (a & b) + (((a ^ b) & 0xfefefe) >> 1);

/** Leaves two pixels in each cell, which a half block can show. */
function dropMosaics({ glyph, fg, bg }: CellGrid): void {
  for (let cell = 0; cell < glyph.length; cell++) {
    if (glyph[cell] < MOSAIC) continue;
    const upper = mix(bg[cell], fg[cell], mosaicShare(glyph[cell], 0, 0, 1, 0.5));
    bg[cell] = mix(bg[cell], fg[cell], mosaicShare(glyph[cell], 0, 0.5, 1, 1));
    fg[cell] = upper;
    glyph[cell] = PIXELS;
  }
}

/** Leaves only ASCII, white on black. A view is in characters already (see ascii.ts), so any pixels are a flat image. */
function dropColors({ glyph, fg, bg }: CellGrid): void {
  for (let cell = 0; cell < glyph.length; cell++) {
    glyph[cell] = glyph[cell] === PIXELS ? imageCharacter(fg[cell], bg[cell]).charCodeAt(0) : toAsciiGlyph(glyph[cell]);
  }
  fg.fill(0xffffff);
  bg.fill(0);
}

/** Leaves one pixel in each cell, which a space can show. */
function dropBlocks({ glyph, fg, bg }: CellGrid, unicode = false): void {
  for (let cell = 0; cell < glyph.length; cell++) {
    if (glyph[cell] === PIXELS) fg[cell] = bg[cell] = mean(fg[cell], bg[cell]);
    else if (!unicode || isAmbiguous(glyph[cell])) glyph[cell] = toAsciiGlyph(glyph[cell]);
  }
}

function toInks({ glyph, fg, bg }: CellGrid, table: InkTable, colors: ColorMode): void {
  for (let cell = 0; cell < glyph.length; cell++) {
    const upper = table.match(fg[cell]);
    const lower = table.match(bg[cell]);
    const whole = upper === lower ? upper : table.match(mean(fg[cell], bg[cell]));
    const step = upper.light - lower.light;
    const isText = glyph[cell] !== PIXELS && glyph[cell] < MOSAIC;
    // A stipple has the truer colour, but blurs the cell's two colours into one.
    if (!isText && 2 * whole.error + step * step < upper.inkError + lower.inkError) {
      glyph[cell] = whole.glyph;
      fg[cell] = whole.fg;
      bg[cell] = whole.bg;
    } else {
      fg[cell] = isText ? legible(upper.ink, lower.ink, colors) : upper.ink;
      bg[cell] = lower.ink;
      if (!isText && upper.ink === lower.ink) glyph[cell] = PIXELS;
    }
  }
}

/** The text's own ink if it stands out from the background, and otherwise white or black. */
function legible(text: Ink, background: Ink, colors: ColorMode): Ink {
  // Some themes make the dark grey of the sixteen the same as black.
  const wanted = text === ink(8) ? ink(7) : text;
  if (Math.abs(luma(wanted) - luma(background)) >= LEGIBLE) return wanted;
  const [black, white] = colors === '16' ? [0, 15] : [16, 231];
  return ink(luma(background) < 128 ? white : black);
}
