import { type CellGrid, PIXELS } from '../cells/cells.ts';
import { type Color, mix } from '../world/color.ts';
import { printable } from '../world/text.ts';

/** The colours of everything drawn over the view. */
export const INK = 0xe8e4d8;
export const DIM = 0x9a9aa8;
export const GOLD = 0xffd050;
export const PAPER = 0x14141c;

/** Scripts that every terminal draws one column wide, left to right, and the symbols the HUD uses. */
const NARROW = /[^ -~\u00a1-\u024f\u0370-\u0482\u048a-\u052f\u2010-\u2027←-↙─-┘■▲◆●♥]/gu;

/** Anyone's text, made safe to put in cells: one column for each character, and no control codes. */
export const cellText = (text: string): string => printable(text.normalize()).replace(NARROW, '?');

/** Writes text that is already safe, clipped to the grid. Returns the column after it. */
export function write(grid: CellGrid, column: number, row: number, text: string, fg = INK, bg = PAPER): number {
  if (row < 0 || row >= grid.rows) return column + text.length;
  for (let x = Math.max(column, 0); x < Math.min(column + text.length, grid.columns); x++) {
    const cell = row * grid.columns + x;
    grid.glyph[cell] = text.charCodeAt(x - column);
    grid.fg[cell] = fg;
    grid.bg[cell] = bg;
  }
  return column + text.length;
}

export function writeCentred(grid: CellGrid, row: number, text: string, fg = INK): void {
  write(grid, (grid.columns - text.length) >> 1, row, text, fg);
}

/** Readies a run of cells for a new picture: they hold pixels again, and no figure. */
export function clearCells({ columns, glyph, figures }: CellGrid, column: number, row: number, length: number): void {
  glyph.fill(PIXELS, row * columns + column, row * columns + column + length);
  for (let y = 2 * row; y < 2 * row + 2; y++) figures?.fill(0, y * columns + column, y * columns + column + length);
}

/** Sets one pixel, which is half a cell. The cell must hold pixels. */
export function setPixel(grid: CellGrid, x: number, y: number, color: Color): void {
  (y & 1 ? grid.bg : grid.fg)[(y >> 1) * grid.columns + x] = color;
}

export function getPixel(grid: CellGrid, x: number, y: number): Color {
  return (y & 1 ? grid.bg : grid.fg)[(y >> 1) * grid.columns + x];
}

/** Puts a glyph over the picture, on the mean of the two pixels it hides. */
export function stamp(grid: CellGrid, column: number, row: number, glyph: string, color: Color): void {
  const cell = row * grid.columns + column;
  const behind = grid.glyph[cell] === PIXELS ? mix(grid.fg[cell], grid.bg[cell], 0.5) : grid.bg[cell];
  write(grid, column, row, glyph, color, mix(behind, PAPER, 0.5));
}

/** Breaks text at spaces into lines of at most `width` characters, keeping its own spacing. */
export function wrapText(text: string, width: number): string[] {
  const lines: string[] = [];
  let rest = text;
  while (rest.length > width) {
    const space = rest.lastIndexOf(' ', width);
    lines.push(rest.slice(0, space > 0 ? space : width));
    rest = rest.slice(space > 0 ? space + 1 : width);
  }
  return [...lines, rest];
}

/** Draws the outline of a box of cells, with a title in its top edge. */
export function outline(grid: CellGrid, left: number, top: number, width: number, height: number, title = ''): void {
  const edge = '─'.repeat(width - 2);
  write(grid, left, top, `┌${edge}┐`, DIM);
  write(grid, left, top + height - 1, `└${edge}┘`, DIM);
  for (let row = top + 1; row < top + height - 1; row++) {
    write(grid, left, row, '│', DIM);
    write(grid, left + width - 1, row, '│', DIM);
  }
  if (title) write(grid, left + 2, top, ` ${title.slice(0, width - 6)} `, GOLD);
}
