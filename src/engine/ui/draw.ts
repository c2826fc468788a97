import { PIXELS } from '../cells/cells.ts';
import { clip, glyphsOf, WIDE_TAIL, widthOf } from '../cells/glyphs.ts';
import { DOT, IMAGE, type Picture } from '../cells/picture.ts';
import { blue, type Color, green, mix, red, rgb } from '../world/color.ts';

/** The colours of everything drawn over the view. */
export const INK = 0xe8e4d8;
export const DIM = 0x9a9aa8;
export const GOLD = 0xffd050;
export const PAPER = 0x14141c;

const SPACE = 0x20;

/** A rectangle of cells: its top left one, and its size. */
export interface Area {
  readonly column: number;
  readonly row: number;
  readonly columns: number;
  readonly rows: number;
}

/** Writes anyone's text, clipped to the picture. Returns the column after it. */
export function write(picture: Picture, column: number, row: number, text: string, fg = INK, bg = PAPER): number {
  const glyphs = glyphsOf(text);
  const { columns, rows, text: layer } = picture;
  const from = Math.max(column, 0);
  const to = Math.min(column + glyphs.length, columns);
  if (row < 0 || row >= rows || from >= to) return column + glyphs.length;
  const start = row * columns;
  dropHalves(picture, start + from, start + to);
  picture.layers.fill(IMAGE, start + from, start + to);
  const { planes } = layer;
  const cells = columns * rows;
  for (let x = from; x < to; x++) {
    planes[start + x] = glyphs[x - column];
    planes[start + x + cells] = fg;
    planes[start + x + 2 * cells] = bg;
  }
  if (glyphs[from - column] === WIDE_TAIL) layer.glyph[start + from] = SPACE;
  if (glyphs[to - column] === WIDE_TAIL) layer.glyph[start + to - 1] = SPACE;
  return column + glyphs.length;
}

/** Writes one narrow character of our own `count` times. */
export function repeat(
  picture: Picture,
  column: number,
  row: number,
  count: number,
  character: string,
  fg = INK,
): void {
  const { columns, rows, text } = picture;
  const from = row * columns + Math.max(column, 0);
  const to = row * columns + Math.min(column + count, columns);
  if (row < 0 || row >= rows || from >= to) return;
  dropHalves(picture, from, to);
  const { planes } = text;
  const cells = columns * rows;
  const glyph = character.charCodeAt(0);
  for (let cell = from; cell < to; cell++) {
    planes[cell] = glyph;
    planes[cell + cells] = fg;
    planes[cell + 2 * cells] = PAPER;
    picture.layers[cell] = IMAGE;
  }
}

/** Writes one narrow character of our own into a cell of the picture. An ASCII picture has `ascii` in its place. */
export function writeCell(
  picture: Picture,
  column: number,
  row: number,
  character: string,
  fg: Color,
  bg: Color,
  ascii: string,
): void {
  const { text, layers } = picture;
  const cell = row * picture.columns + column;
  dropHalves(picture, cell, cell + 1);
  text.glyph[cell] = character.charCodeAt(0);
  text.fg[cell] = fg;
  text.bg[cell] = bg;
  layers[cell] = ascii.charCodeAt(0);
}

/** Colours the two halves of a cell of the picture. An ASCII picture has `ascii` there. */
export function paintCell(
  picture: Picture,
  column: number,
  row: number,
  upper: Color,
  lower: Color,
  ascii: string,
): void {
  const { pixels, cellWidth, cellHeight, grainY } = picture;
  const cell = row * picture.columns + column;
  dropHalves(picture, cell, cell + 1);
  picture.text.glyph[cell] = PIXELS;
  picture.layers[cell] = ascii.charCodeAt(0);
  if (cellWidth === 1 && cellHeight === 2) {
    pixels.set(column, 2 * row, upper);
    pixels.set(column, 2 * row + 1, lower);
    return;
  }
  const left = column * cellWidth;
  const top = row * cellHeight;
  // The edge falls between grains, so that it stays sharp.
  const middle = top + Math.ceil(cellHeight / 2 / grainY) * grainY;
  pixels.fill(left, top, left + cellWidth, middle, upper);
  pixels.fill(left, middle, left + cellWidth, top + cellHeight, lower);
}

/** Half a wide character cannot be shown: blanks the other half of any that a run of cells is about to cut. */
function dropHalves({ text: { glyph } }: Picture, from: number, to: number): void {
  if (glyph[from] === WIDE_TAIL) glyph[from - 1] = SPACE;
  if (to < glyph.length && glyph[to] === WIDE_TAIL) glyph[to] = SPACE;
}

export function writeCentred(picture: Picture, row: number, text: string, fg = INK, bg = PAPER): void {
  write(picture, (picture.columns - widthOf(text)) >> 1, row, text, fg, bg);
}

/** Readies a run of cells for new pixels, which are not part of the view and which no text hides. */
export function clearCells(picture: Picture, column: number, row: number, length: number): void {
  const start = row * picture.columns + column;
  dropHalves(picture, start, start + length);
  picture.text.glyph.fill(PIXELS, start, start + length);
  picture.layers.fill(IMAGE, start, start + length);
}

/** Colours the least that can be seen round a pixel, unless the view has something nearer than `depth` there. */
export function plot(picture: Picture, x: number, y: number, color: Color, depth = 0): void {
  const { pixels, grainX, grainY, columns, cellWidth, cellHeight } = picture;
  // A line on a floor is at the floor's own depth, give or take a pixel, and that is much at a slant.
  if (!pixels.contains(x, y) || pixels.depth[x * pixels.height + y] < 0.8 * depth) return;
  const [left, top] = [x - (x % grainX), y - (y % grainY)];
  pixels.fill(left, top, left + grainX, top + grainY, color);
  picture.layers[Math.floor(y / cellHeight) * columns + Math.floor(x / cellWidth)] = DOT;
}

/** Covers the whole picture with blank paper. */
export function blank(picture: Picture): void {
  for (let row = 0; row < picture.rows; row++) repeat(picture, 0, row, picture.columns, ' ', PAPER);
}

/** Puts a character over the picture, on a darker shade of what it hides. */
export function stamp(picture: Picture, column: number, row: number, character: string, color: Color): void {
  const cell = row * picture.columns + column;
  const behind = picture.text.glyph[cell] === PIXELS ? meanOf(picture, column, row) : picture.text.bg[cell];
  write(picture, column, row, character, color, mix(behind, PAPER, 0.5));
}

function meanOf({ cellWidth, cellHeight, pixels }: Picture, column: number, row: number): Color {
  const count = cellWidth * cellHeight;
  let [r, g, b] = [0, 0, 0];
  for (let i = 0; i < count; i++) {
    const color = pixels.get(column * cellWidth + (i % cellWidth), row * cellHeight + Math.floor(i / cellWidth));
    r += red(color);
    g += green(color);
    b += blue(color);
  }
  return rgb(r / count, g / count, b / count);
}

const TOP_CORNERS = ['┌', '┐'];
const SIDES = ['│', '│'];
const BOTTOM_CORNERS = ['└', '┘'];

/** Draws the outline of a box of cells, with a title in its top edge. */
export function outline(picture: Picture, left: number, top: number, width: number, height: number, title = ''): void {
  const [right, bottom] = [left + width - 1, top + height - 1];
  for (let row = top; row <= bottom; row++) {
    const [first, last] = row === bottom ? BOTTOM_CORNERS : row === top ? TOP_CORNERS : SIDES;
    repeat(picture, left, row, 1, first, DIM);
    if (row === top || row === bottom) repeat(picture, left + 1, row, width - 2, '─', DIM);
    repeat(picture, right, row, 1, last, DIM);
  }
  if (title) write(picture, left + 2, top, ` ${clip(title, width - 6)} `, GOLD);
}
