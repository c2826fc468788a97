export type ColorMode = 'truecolor' | '256' | '16' | 'ascii';

/** The glyph of a cell that holds two pixels: `fg` is the upper one and `bg` the lower. */
export const PIXELS = 0;

/** What a terminal should show, row by row. */
export class CellGrid {
  readonly columns: number;
  readonly rows: number;
  /** `PIXELS`, or a character drawn in `fg` on `bg`: see glyphs.ts. */
  readonly glyph: Int32Array;
  /** 0xRRGGBB, until the grid is reduced to fewer colours. */
  readonly fg: Int32Array;
  readonly bg: Int32Array;
  /** Those three, end to end. The hottest loops use this, since V8 checks each array again at every turn of a loop. */
  readonly planes: Int32Array;

  constructor(columns: number, rows: number) {
    this.columns = columns;
    this.rows = rows;
    const cells = columns * rows;
    this.planes = new Int32Array(3 * cells);
    this.glyph = this.planes.subarray(0, cells);
    this.fg = this.planes.subarray(cells, 2 * cells);
    this.bg = this.planes.subarray(2 * cells);
  }
}
