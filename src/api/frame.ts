import { toAnsi } from '../core/cells/ansi.ts';
import { CellGrid, type ColorMode, PIXELS } from '../core/cells/cells.ts';
import { type Look, reduce } from '../core/cells/colors.ts';
import { charactersOf } from '../core/cells/glyphs.ts';
import { encodePng, rasterize } from '../core/cells/png.ts';
import { toText } from '../core/cells/text.ts';
import { checkRange, LIMITS, UsageError } from './view.ts';

/** One cell of a terminal. Colours are 0xRRGGBB. In a `▀`, `fg` is the upper pixel and `bg` the lower. */
export interface Cell {
  readonly char: string;
  readonly fg: number;
  readonly bg: number;
}

export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha bytes, row by row. */
  readonly rgba: Uint8Array;
}

/** One screenful, which never changes. */
export interface Frame {
  readonly columns: number;
  readonly rows: number;
  /** `columns` × 2·`rows` pixels, times `scale`. From scale 4, text is drawn. */
  pixels(scale?: number): Pixels;
  /** The same pixels as a PNG file. */
  png(scale?: number): Uint8Array;
  /** Row by row. */
  cells(): Cell[][];
  /** The picture in ASCII characters, with no escape codes. */
  text(): string;
  /** The picture as lines to print on a terminal. */
  ansi(): string;
}

function reduced(grid: CellGrid, look: Look): CellGrid {
  const copy = new CellGrid(grid.columns, grid.rows);
  copy.glyph.set(grid.glyph);
  copy.fg.set(grid.fg);
  copy.bg.set(grid.bg);
  copy.figures = grid.figures;
  reduce(copy, look);
  return copy;
}

/** @internal Wraps a full-colour grid that nothing else will draw into. */
export function makeFrame(full: CellGrid, colors: ColorMode): Frame {
  const { columns, rows } = full;
  const look: Look = { colors, blocks: 'both' };
  const grid = reduced(full, look);
  const pixels = (scale = 1): Pixels => {
    checkRange('the scale', scale, 1, LIMITS.scale, true);
    if (2 * columns * rows * scale * scale > LIMITS.pixels) {
      throw new UsageError(`a picture can have at most ${LIMITS.pixels / 1e6} million pixels; use a smaller scale`);
    }
    return rasterize(grid, look, scale);
  };
  const cell = (i: number): Cell => ({
    char: grid.glyph[i] === PIXELS ? '▀' : charactersOf(grid.glyph[i]),
    fg: grid.fg[i] & 0xffffff,
    bg: grid.bg[i] & 0xffffff,
  });
  return {
    columns,
    rows,
    pixels,
    png: (scale) => encodePng(pixels(scale)),
    cells: () =>
      Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => cell(y * columns + x))),
    text: () => toText(reduced(full, { colors: 'ascii', blocks: 'none' })),
    ansi: () => toAnsi(grid, look),
  };
}
