import { type CellGrid, PIXELS } from '../../../engine/cells/cells.ts';
import type { CellStyle } from '../../../engine/cells/colors.ts';
import { WIDE_TAIL } from '../../../engine/cells/glyphs.ts';
import { complement, MOSAIC, mosaicCodePoint } from '../../../engine/cells/mosaic.ts';
import { LOWER_HALF, Pen, type PenCodes, SPACE, UPPER_HALF } from '../../../engine/cells/pen.ts';
import { cellError, errors, isPicture } from './cell-error.ts';
import type { Shifter } from './shifter.ts';
import {
  difference,
  GREEN,
  leaders,
  MAX_SUMMED,
  MAX_SWATCHES,
  NONE,
  RED_BLUE,
  SLOTS,
  slotOf,
  swatches,
} from './swatches.ts';

/** What setting a colour and moving the cursor usually take. */
const COLOR_BYTES = { truecolor: 17, '256': 11, '16': 5, ascii: 0 };
const MOVE_BYTES = 5;

/** A frame of more runs than this is painted in batches. Each run may bring two swatches. */
const MAX_RUNS = MAX_SWATCHES / 2;

// All painters share these tables, as they do the swatches.

/** A run is a stretch of cells painted alike. Each has its bounds, the grid's glyph, and the glyph drawn for that. */
const startOf = new Int32Array(MAX_RUNS);
const endOf = new Int32Array(MAX_RUNS);
const glyphOf = new Int32Array(MAX_RUNS);
const drawnOf = new Int32Array(MAX_RUNS);
const brushOf = new Int32Array(MAX_RUNS);
/** All ones where the brush has the two colours the other way up. */
const flippedOf = new Int32Array(MAX_RUNS);
/** Each brush's two swatches. */
const fgOf = new Int32Array(MAX_RUNS);
const bgOf = new Int32Array(MAX_RUNS);
/** Linked lists: each swatch lists the brushes that have it as background, and each brush its runs. */
const firstBrush = new Int32Array(MAX_SWATCHES).fill(NONE);
const nextBrush = new Int32Array(MAX_RUNS);
const firstRun = new Int32Array(MAX_RUNS);
const lastRun = new Int32Array(MAX_RUNS);
const nextRun = new Int32Array(MAX_RUNS);
/** Brushes by a hash of their swatches. A collision only costs a second brush. */
const guesses = new Int32Array(SLOTS);

/** The character that shows a glyph. `flipped` is all ones or all zeros. */
function drawnFor(glyph: number, oneColor: boolean, flipped: number): number {
  if (glyph !== PIXELS && glyph < MOSAIC) return glyph;
  if (oneColor) return SPACE;
  if (glyph === PIXELS) return UPPER_HALF ^ ((UPPER_HALF ^ LOWER_HALF) & flipped);
  return mosaicCodePoint(flipped ? complement(glyph) : glyph);
}

/**
 * Paints a set of cells colour by colour, not row by row. A colour costs three times what a cursor move does, so it
 * pays to set each pair of colours, a brush, only once, and then visit every cell that needs it. Brushes that share a
 * background follow one another, so that most need only their foreground set.
 */
export class Painter {
  /** About how many bytes the cells added so far will take. */
  estimate = 0;
  private readonly shown: CellGrid;
  private readonly cells: number;
  /** Carrying on a run is cheap, so it is done for any error above this: that wipes the trails of moving edges. */
  private faint = 0;
  /** How far off a run may paint the cells that it takes in, where colours cannot be blended. */
  private alike = 0;
  private readonly pen: Pen;
  private readonly shifter: Shifter;
  private readonly colorBytes: number;
  /** The mean of two palette colours is not in the palette. */
  private readonly blends: boolean;
  /** With both half blocks, one brush serves for two colours either way up. */
  private readonly flips: boolean;
  private inOrder = false;
  private tolerance = 0;
  private runs = 0;
  private brushes = 0;

  /** All that is painted is recorded in `shown`. */
  constructor(shown: CellGrid, shifter: Shifter, cellStyle: CellStyle, codes: PenCodes) {
    this.shown = shown;
    this.cells = shown.columns * shown.rows;
    this.shifter = shifter;
    this.pen = new Pen(shown.columns, shown.rows, cellStyle, codes);
    this.colorBytes = COLOR_BYTES[cellStyle.colors];
    this.blends = cellStyle.colors === 'truecolor';
    this.flips = cellStyle.blocks === 'both';
  }

  /**
   * Starts a frame whose pixels may be painted up to `tolerance` from their true colours. Text is painted exactly.
   * It is painted colour by colour, or with `inOrder` in the order in which runs are added.
   */
  begin(tolerance: number, inOrder: boolean): void {
    this.tolerance = tolerance;
    this.inOrder = inOrder;
    this.faint = ((tolerance * tolerance) / 8) | 0;
    this.alike = ((tolerance * tolerance) / 2) | 0;
    this.estimate = 0;
    this.beginBatch();
  }

  /** Adds a run that starts at a cell and goes no further than `limit`. Returns the cell after it. */
  addRun(grid: CellGrid, cell: number, limit: number): number {
    if (this.runs === MAX_RUNS) {
      this.paintBatch();
      this.beginBatch();
    }
    const { planes } = grid;
    const glyph = planes[cell];
    if (this.blends === true && (glyph === PIXELS || glyph >= MOSAIC)) return this.addBlended(planes, cell, limit);
    return this.addExact(grid, glyph === WIDE_TAIL ? cell - 1 : cell, limit);
  }

  /** The bytes that paint every cell added, valid until the next frame. */
  finish(): Uint8Array {
    this.paintBatch();
    this.shifter.write(this.pen, this.cells - 1);
    return this.pen.take();
  }

  private beginBatch(): void {
    firstBrush.fill(NONE, 0, swatches.count);
    guesses.fill(NONE);
    swatches.reset(this.tolerance / 2);
    this.runs = this.brushes = 0;
  }

  /** Joins cells to the first one's two swatches, for as long as they need painting and are near enough. */
  private addBlended(planes: Int32Array, first: number, limit: number): number {
    const { cells, faint } = this;
    const { reach } = swatches;
    const glyph = planes[first];
    const end = Math.min(limit | 0, (first + MAX_SUMMED) | 0);
    const fg = planes[first + cells];
    const bg = planes[first + 2 * cells];
    let upper = swatches.recall(fg) | 0;
    if (upper === NONE) upper = swatches.pick(fg) | 0;
    let lower = swatches.recall(bg) | 0;
    if (lower === NONE) lower = swatches.pick(bg) | 0;
    const upperLeader = leaders[upper];
    const lowerLeader = leaders[lower];
    let upperRedBlue = fg & RED_BLUE;
    let upperGreen = fg & GREEN;
    let lowerRedBlue = bg & RED_BLUE;
    let lowerGreen = bg & GREEN;
    let cell = first + 1;
    for (; cell < end && errors[cell] > faint && planes[cell] === glyph; cell++) {
      const above = planes[cell + cells];
      const below = planes[cell + 2 * cells];
      if (difference(upperLeader, above) > reach || difference(lowerLeader, below) > reach) break;
      upperRedBlue += above & RED_BLUE;
      upperGreen += above & GREEN;
      lowerRedBlue += below & RED_BLUE;
      lowerGreen += below & GREEN;
    }
    swatches.join(upper, upperRedBlue, upperGreen, cell - first);
    swatches.join(lower, lowerRedBlue, lowerGreen, cell - first);
    this.keep(first, cell, glyph, upper, lower);
    return cell;
  }

  /**
   * Adds a run in exact colours: text, or palette colours, which cannot be averaged. Similar cells after it join the
   * run.
   */
  private addExact({ glyph, fg, bg }: CellGrid, first: number, limit: number): number {
    let cell = first + 1;
    for (; isPicture(glyph[first]) && cell < limit && errors[cell] > this.faint; cell++) {
      if (cellError(glyph[first], fg[first], bg[first], glyph[cell], fg[cell], bg[cell]) > this.alike) break;
    }
    if (cell < glyph.length && glyph[cell] === WIDE_TAIL) cell++;
    this.keep(first, cell, glyph[first], swatches.pin(fg[first]), swatches.pin(bg[first]));
    return cell;
  }

  /** Lists a run under the brush for its two swatches, which is made if it is new. */
  private keep(cell: number, end: number, glyph: number, upper: number, lower: number): void {
    // A mask: a branch here could not be predicted.
    const flipped = glyph >= MOSAIC || (glyph === PIXELS && this.flips === true) ? (upper - lower) >> 31 : 0;
    const swap = (upper ^ lower) & flipped;
    const fg = upper ^ swap;
    const bg = lower ^ swap;
    const slot = slotOf((fg << 16) ^ bg);
    let brush = guesses[slot];
    if (brush === NONE || fgOf[brush] !== fg || bgOf[brush] !== bg) {
      brush = guesses[slot] = this.brushes++;
      fgOf[brush] = fg;
      bgOf[brush] = bg;
      lastRun[brush] = NONE;
      nextBrush[brush] = firstBrush[bg];
      firstBrush[bg] = brush;
      if (nextBrush[brush] === NONE) this.estimate += this.colorBytes;
      if (fg !== bg) this.estimate += this.colorBytes;
    }

    const drawn = drawnFor(glyph, upper === lower, flipped);
    const run = this.runs++;
    startOf[run] = cell;
    endOf[run] = end;
    glyphOf[run] = glyph;
    drawnOf[run] = drawn;
    flippedOf[run] = flipped;
    brushOf[run] = brush;

    const last = lastRun[brush];
    if (last === NONE) firstRun[brush] = run;
    else nextRun[last] = run;
    nextRun[run] = NONE;
    lastRun[brush] = run;
    this.estimate += (end - cell) * (drawn < 0x80 ? 1 : 3) + (last !== NONE && endOf[last] === cell ? 0 : MOVE_BYTES);
  }

  /** Joins the brushes' lists of runs into one, by background and then by age, and returns its first. */
  private chainByColor(): number {
    let first = NONE;
    for (let swatch = swatches.count - 1; swatch >= 0; swatch--) {
      for (let brush = firstBrush[swatch]; brush !== NONE; brush = nextBrush[brush]) {
        nextRun[lastRun[brush]] = first;
        first = firstRun[brush];
      }
    }
    return first;
  }

  private paintBatch(): void {
    const { shifter, pen, cells, inOrder, runs } = this;
    const { planes: shown } = this.shown;
    swatches.settle();
    if (!inOrder) shifter.write(pen, cells - 1);
    for (let n = 0, run = inOrder ? 0 : this.chainByColor(); n < runs; n++, run = inOrder === true ? n : nextRun[run]) {
      const start = startOf[run];
      const end = endOf[run];
      const glyph = glyphOf[run];
      const drawn = drawnOf[run];
      const fg = leaders[fgOf[brushOf[run]]];
      const bg = leaders[bgOf[brushOf[run]]];
      if (inOrder === true) shifter.write(pen, end - 1);
      pen.use(drawn === SPACE ? pen.fg : fg, bg);
      const picture = isPicture(glyph);
      if (picture) pen.stroke(start, end, drawn);
      else pen.draw(start, end, drawn);

      const swap = (fg ^ bg) & flippedOf[run];
      for (let cell = start; cell < end; cell++) {
        shown[cell] = glyph;
        shown[cell + cells] = fg ^ swap;
        shown[cell + 2 * cells] = bg ^ swap;
      }
      if (picture || end === start + 1) continue;
      shown[start + 1] = WIDE_TAIL;
      shifter.mayHaveWide = true;
    }
  }
}
