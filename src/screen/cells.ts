export type ColorMode = 'truecolor' | '256' | '16' | 'ascii';

/** The glyph of a cell that holds two pixels: `fg` is the upper one and `bg` the lower. */
export const PIXELS = 0;

/** What a terminal should show, row by row. Every glyph is one column wide. */
export class CellGrid {
  readonly columns: number;
  readonly rows: number;
  /** `PIXELS`, or a code point drawn in `fg` on `bg`. */
  readonly glyph: Int32Array;
  /** 0xRRGGBB, until the grid is reduced to fewer colours. */
  readonly fg: Int32Array;
  readonly bg: Int32Array;
  /** For each pixel, row by row, 1 where a thing or a player shows. With no colours, these need an outline. */
  figures: Uint8Array | undefined = undefined;

  constructor(columns: number, rows: number) {
    this.columns = columns;
    this.rows = rows;
    this.glyph = new Int32Array(columns * rows);
    this.fg = new Int32Array(columns * rows);
    this.bg = new Int32Array(columns * rows);
  }
}
