import { blue, type Color, green, luma, red, scale } from '../world/color.ts';
import { drawLevelEdges, drawUprightEdges } from './ascii/edges.ts';
import { drawLock, drawStars, fillColumn } from './ascii/fills.ts';
import { drawAsciiSprites } from './ascii/sprites.ts';
import { AsciiView } from './ascii/view.ts';
import { CellGrid, type ColorMode, PIXELS } from './cells.ts';
import { charactersOf } from './glyphs.ts';
import { DOT, type Picture, VIEW } from './picture.ts';

const SPACE = 0x20;
const SYMBOLS = '♥·×°…─│┌┐└┘↑↗→↘↓↙←↖▲■◆●';
const ASCII_SYMBOLS = '+.x*.-|++++^^>vvv<^^#%*';

/** The ASCII character that replaces any other: a symbol's look-alike, or a letter without its accent. */
export function toAsciiGlyph(glyph: number): number {
  if (glyph < 0x7f) return glyph;
  const character = charactersOf(glyph) || '?';
  const plain = ASCII_SYMBOLS[SYMBOLS.indexOf(character)] ?? character.normalize('NFD')[0];
  return (plain < '\x7f' ? plain : '?').charCodeAt(0);
}

/** The character for two pixels of a flat image, such as the logo or a swatch, which has no geometry to go by. */
export function imageCharacter(upper: Color, lower: Color): string {
  return ' ..:#'[Math.min((luma(upper) + luma(lower)) >> 6, 4)];
}

/** The brightness of the colour behind a character, as a share of its pixels'. */
const BACKGROUND = 0.36;

/** A character covers little of its cell, so its colour is made brighter than the pixels that it stands for. */
function inkOf(color: Color): Color {
  const strongest = Math.max(red(color), green(color), blue(color));
  return strongest < 8 ? 0x606060 : scale(color, Math.min(110 + 1.1 * strongest, 255) / strongest);
}

/** Each pass draws over the one before. */
function drawView(view: AsciiView): void {
  const { picture, surfaces, glyphs } = view;
  for (let column = 0; column < picture.columns; column++) fillColumn(view, column);
  for (let column = 1; column < picture.columns; column++) drawUprightEdges(view, column);
  for (let column = 0; column < picture.columns; column++) drawLevelEdges(view, column);
  drawStars(view);
  for (const door of surfaces.doors.values()) drawLock(view, door);
  drawAsciiSprites(picture, surfaces, glyphs);
}

/**
 * Turns a picture into coloured characters on a dark wash of the same colours. Its text is kept as it is. If `colors` is
 * `ascii`, the colours are left for `reduce` to set.
 */
export function packAscii(
  picture: Picture,
  grid = new CellGrid(picture.columns, picture.rows),
  colors: ColorMode = 'truecolor',
): CellGrid {
  const { columns, rows, cellWidth, cellHeight, pixels, text, layers } = picture;
  const { glyph, fg, bg } = grid;
  const { surfaces } = pixels;
  if (surfaces?.camera) drawView(new AsciiView(picture, surfaces, surfaces.camera, glyph));
  else glyph.fill(SPACE);
  const isText = (cell: number): boolean => text.glyph[cell] !== PIXELS && text.glyph[cell] !== SPACE;
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, cell++) {
      if (text.glyph[cell] !== PIXELS) {
        glyph[cell] = layers[cell] > DOT ? layers[cell] : text.glyph[cell];
        fg[cell] = text.fg[cell];
        bg[cell] = text.bg[cell];
        continue;
      }
      const x = column * cellWidth + (cellWidth >> 1);
      const upper = pixels.get(x, row * cellHeight + (cellHeight >> 2));
      const lower = pixels.get(x, row * cellHeight + ((3 * cellHeight) >> 2));
      const layer = layers[cell];
      if (layer > DOT) glyph[cell] = layer;
      // Without colour, only a blank sets text apart from the picture.
      else if ((column > 0 && isText(cell - 1)) || (column < columns - 1 && isText(cell + 1))) glyph[cell] = SPACE;
      else if (layer !== VIEW) glyph[cell] = (layer === DOT ? 'o' : imageCharacter(upper, lower)).charCodeAt(0);
      if (colors === 'ascii') continue;
      // The character shows the nearer of two things that share its cell, and takes that one's colour.
      const middle = x * pixels.height + row * cellHeight + (cellHeight >> 1);
      const color = pixels.depth[middle - 1] < pixels.depth[middle] ? upper : lower;
      // A palette has too few dark colours for the wash.
      bg[cell] = colors === 'truecolor' ? scale(color, BACKGROUND) : 0;
      fg[cell] = glyph[cell] === SPACE ? bg[cell] : inkOf(color);
    }
  }
  return grid;
}
