import { WIDE_TAIL } from '../../../engine/cells/glyphs.ts';
import type { Pen } from '../../../engine/cells/pen.ts';
import { UNKNOWN } from './cell-error.ts';
import { shownBg, shownFg, shownGlyph, wantedBg } from './working-cells.ts';

/** The farthest shift, as a share of the width: a seventh of a second of turning at full speed. */
const REACH = 0.3;
/** The picture's motion is judged on this many rows, and on this many cells of each. */
const SAMPLE_ROWS = 3;
const SAMPLE_CELLS = 16;
/** A row's own offset and stretch are judged on at least this many of its cells, or on all. */
const ROW_CELLS = 50;
/** A shift takes about the bytes that painting this many cells does. */
const COST = 6;
/** Past this `greenError`, a cell must be painted however much further off it is. */
const FAR = 12 * 12;

/**
 * A quick stand-in for a cell's error, and about a third of it: twice that of its background's green, were the cell
 * `offset` after it shown in its place.
 */
function greenError(cell: number, offset: number): number {
  const error = ((wantedBg[cell] & 0xff00) - (shownBg[(cell + offset) | 0] & 0xff00)) >> 8;
  return Math.imul(error, error) << 1;
}

/**
 * Motion compensation, as in video coding. A turn moves the picture sideways, and a terminal can move a stretch of a
 * row for a dozen bytes. Each row gets at most one shift, over the stretch that gains most, so panes stay in place.
 */
export class Shifter {
  /** Until a wide character has been painted, no row need be searched for one. */
  mayHaveWide = false;
  private readonly columns: number;
  private readonly rows: number;
  /** From one cell that a row is judged on to the next. */
  private readonly stride: number;
  /** For each row: the stretch, in cells, and how far to the left it goes. 0 is no shift. */
  private readonly startOf: Int32Array;
  private readonly endOf: Int32Array;
  private readonly offsetOf: Int32Array;
  /** The rows above this have had their shifts written. */
  private written: number;

  constructor(columns: number, rows: number) {
    this.columns = columns;
    this.rows = rows;
    this.stride = Math.max(Math.floor(columns / ROW_CELLS), 1);
    this.startOf = new Int32Array(rows);
    this.endOf = new Int32Array(rows);
    this.offsetOf = new Int32Array(rows);
    this.written = rows;
  }

  /** Chooses shifts toward the wanted cells, and updates what is shown to match. Returns whether there are any. */
  plan(allowance: number): boolean {
    const motion = this.motion();
    if (motion === 0) return false;
    this.offsetOf.fill(0);
    this.written = 0;
    // A turn moves the edges of the view farther than its middle, and a sidestep what is near.
    const step = Math.ceil(Math.abs(motion) / 8);
    const margin = Math.abs(motion) + step;
    const { stride } = this;
    for (let row = 0; row < this.rows; row++) {
      const stale = (this.mismatch(row, 0, margin, 2 * stride) * 2 * stride) / FAR;
      if (stale <= 2 * COST + Math.abs(motion)) continue;
      let best = motion;
      let least = Infinity;
      for (let offset = motion - step; offset <= motion + step; offset += step) {
        const mismatch = offset === 0 ? Infinity : this.mismatch(row, offset, margin, stride);
        if (mismatch < least) best = offset;
        least = Math.min(least, mismatch);
      }
      this.shiftRow(row, best, (allowance / 3) | 0);
    }
    return this.offsetOf.some((offset) => offset !== 0);
  }

  /** Writes the shifts that are still pending, down to the row of a cell. */
  write(pen: Pen, cell: number): void {
    for (; this.written * this.columns <= cell; this.written++) {
      const row = this.written;
      if (this.offsetOf[row] !== 0) pen.shift(this.startOf[row], this.endOf[row], this.offsetOf[row]);
    }
  }

  /** How many cells to the left the picture as a whole has moved. */
  private motion(): number {
    const reach = Math.floor(this.columns * REACH);
    const stride = Math.ceil((this.columns - 2 * reach) / SAMPLE_CELLS);
    let best = 0;
    let least = Infinity;
    // 0, 1, −1, 2, −2 and so on: the likely ones come first, and the rest can then be given up early.
    for (let offset = 0; offset <= reach; offset = offset > 0 ? -offset : 1 - offset) {
      let sum = 0;
      for (let n = 0; n < SAMPLE_ROWS && sum < least; n++) {
        sum += this.mismatch(Math.floor(((n + 0.5) * this.rows) / SAMPLE_ROWS), offset, reach, stride);
      }
      if (sum < least) best = offset;
      least = Math.min(least, sum);
    }
    return best;
  }

  /** How badly a row fits at an offset, by every few cells from `margin` in at each end. */
  private mismatch(row: number, offset: number, margin: number, stride: number) {
    const { columns } = this;
    const first = (row * columns + margin) | 0;
    let sum = 0;
    for (let cell = first, end = (cell + columns - 2 * margin) | 0; cell < end; cell = (cell + stride) | 0) {
      // The lesser of two numbers, with no branch to mispredict.
      const excess = (greenError(cell, offset) - FAR) | 0;
      sum = (sum + FAR + (excess & (excess >> 31))) | 0;
    }
    return sum;
  }

  /** `allowed` is the `greenError` at which a cell is left as it is. */
  private shiftRow(row: number, offset: number, allowed: number): void {
    const { columns, stride } = this;
    const first = row * columns + Math.max(-offset, 0);
    const last = (row + 1) * columns - Math.max(offset, 0);

    // Kadane's algorithm finds the stretch in which most cells would need no repainting.
    let start = 0;
    let end = 0;
    let most = 0;
    for (let cell = first, from = first, gain = 0; cell < last; cell = (cell + stride) | 0) {
      const staleNow = (allowed - greenError(cell, 0)) >>> 31;
      const staleAfter = (allowed - greenError(cell, offset)) >>> 31;
      gain = (gain + staleNow - staleAfter) | 0;
      if (gain < 0) {
        gain = 0;
        from = cell + stride;
      } else if (gain >= most) {
        most = gain;
        start = from;
        end = Math.min(cell + stride, last);
      }
    }
    if (most * stride <= COST || (this.mayHaveWide && this.hasWide(row))) return;

    // Those cells come from beside them, and leave a gap there.
    const gap = offset > 0 ? end : start + offset;
    const gapEnd = gap + Math.abs(offset);
    shownGlyph.copyWithin(start, start + offset, end + offset);
    shownFg.copyWithin(start, start + offset, end + offset);
    shownBg.copyWithin(start, start + offset, end + offset);
    shownGlyph.fill(UNKNOWN, gap, gapEnd);
    this.startOf[row] = Math.min(start, gap);
    this.endOf[row] = Math.max(end, gapEnd);
    this.offsetOf[row] = offset;
  }

  /** Terminals differ on what becomes of a wide character that a shift cuts in two. */
  private hasWide(row: number): boolean {
    const { columns } = this;
    // `subarray` would allocate for each row.
    for (let cell = row * columns; cell < (row + 1) * columns; cell++) if (shownGlyph[cell] === WIDE_TAIL) return true;
    return false;
  }
}
