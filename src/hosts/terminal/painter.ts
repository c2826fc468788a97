import { type CellGrid, PIXELS } from '../../core/cells/cells.ts';
import type { CellStyle } from '../../core/cells/colors.ts';
import { WIDE_TAIL } from '../../core/cells/glyphs.ts';
import { complement, MOSAIC, mosaicCodePoint } from '../../core/cells/mosaic.ts';
import { LOWER_HALF, Pen, type PenCodes, SPACE, UPPER_HALF } from '../../core/cells/pen.ts';
import type { Color } from '../../core/world/color.ts';
import { cellError, errors, isPicture } from './errors.ts';
import type { Shifter } from './shifter.ts';
import {
  difference,
  GREEN,
  leaders,
  MOST_SUMMED,
  MOST_SWATCHES,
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
const MOST_RUNS = MOST_SWATCHES / 2;

// All painters share these tables, as they do the swatches.

/** A run is a stretch of cells painted alike. Each has its bounds, the grid's glyph, and the glyph drawn for that. */
const startOf = new Int32Array(MOST_RUNS);
const endOf = new Int32Array(MOST_RUNS);
const glyphOf = new Int32Array(MOST_RUNS);
const drawnOf = new Int32Array(MOST_RUNS);
const brushOf = new Int32Array(MOST_RUNS);
/** All ones where the brush has the two colours the other way up. */
const flippedOf = new Int32Array(MOST_RUNS);
/** Each brush's two swatches. */
const fgOf = new Int32Array(MOST_RUNS);
const bgOf = new Int32Array(MOST_RUNS);
/** Linked lists: each swatch lists the brushes that have it as background, and each brush its runs. */
const firstBrush = new Int32Array(MOST_SWATCHES).fill(NONE);
const nextBrush = new Int32Array(MOST_RUNS);
const firstRun = new Int32Array(MOST_RUNS);
const lastRun = new Int32Array(MOST_RUNS);
const nextRun = new Int32Array(MOST_RUNS);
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
  constructor(shown: CellGrid, shifter: Shifter, look: CellStyle, codes: PenCodes) {
    this.shown = shown;
    this.cells = shown.columns * shown.rows;
    this.shifter = shifter;
    this.pen = new Pen(shown.columns, shown.rows, look, codes);
    this.colorBytes = COLOR_BYTES[look.colors];
    this.blends = look.colors === 'truecolor';
    this.flips = look.blocks === 'both';
  }

  /**
   * Starts a frame whose pixels may be painted up to `tolerance` from their true colours. Text is painted exactly.
   * It goes colour by colour, unless it must be `inOrder` of adding.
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
    if (this.runs === MOST_RUNS) {
      this.paintBatch();
      this.beginBatch();
    }
    const { planes } = grid;
    const glyph = planes[cell];
    const fg = planes[cell + this.cells];
    const bg = planes[cell + 2 * this.cells];
    if (glyph === WIDE_TAIL) return this.addRun(grid, cell - 1, limit);
    const blends = this.blends === true && (glyph === PIXELS || glyph >= MOSAIC);
    const upper = (blends ? swatches.pick(fg) : swatches.pin(fg)) | 0;
    const lower = (blends ? swatches.pick(bg) : swatches.pin(bg)) | 0;
    let end = cell + 1;
    if (blends) end = this.gather(planes, cell, limit, upper, lower) | 0;
    else if (isPicture(glyph)) end = this.gatherAlike(grid, cell, limit);
    else if (grid.glyph[end] === WIDE_TAIL) end++;

    // A mask: a branch here could not be predicted.
    const flipped = glyph >= MOSAIC || (glyph === PIXELS && this.flips === true) ? (upper - lower) >> 31 : 0;
    const swap = (upper ^ lower) & flipped;
    const brush = this.brush(upper ^ swap, lower ^ swap);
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
    return end;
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

  private paintBatch(): void {
    const { shifter, pen } = this;
    if (this.inOrder) {
      for (let run = 0; run < this.runs; run++) {
        shifter.write(pen, endOf[run] - 1);
        this.paint(run, swatches.color(fgOf[brushOf[run]]), swatches.color(bgOf[brushOf[run]]));
      }
      return;
    }
    shifter.write(pen, this.cells - 1);
    for (let swatch = 0; swatch < swatches.count; swatch++) {
      const bg = swatches.color(swatch);
      for (let brush = firstBrush[swatch]; brush !== NONE; brush = nextBrush[brush]) {
        const fg = swatches.color(fgOf[brush]);
        for (let run = firstRun[brush]; run !== NONE; run = nextRun[run]) this.paint(run, fg, bg);
      }
    }
  }

  /** Joins cells to two swatches, for as long as they need painting and are near enough. Returns the cell after. */
  private gather(planes: Int32Array, first: number, limit: number, upper: number, lower: number): number {
    const { cells, faint } = this;
    const { reach } = swatches;
    const glyph = planes[first];
    const upperLeader = leaders[upper];
    const lowerLeader = leaders[lower];
    const end = Math.min(limit | 0, (first + MOST_SUMMED) | 0);
    const fg = planes[first + cells];
    const bg = planes[first + 2 * cells];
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
    return cell;
  }

  /** Among a palette's colours, which have no mean, the cells that follow can be painted as the first is. */
  private gatherAlike({ glyph, fg, bg }: CellGrid, first: number, limit: number): number {
    let cell = first + 1;
    for (; cell < limit && errors[cell] > this.faint; cell++) {
      if (cellError(glyph[first], fg[first], bg[first], glyph[cell], fg[cell], bg[cell]) > this.alike) break;
    }
    return cell;
  }

  private brush(fg: number, bg: number): number {
    const slot = slotOf((fg << 16) ^ bg);
    const guess = guesses[slot];
    if (guess !== NONE && fgOf[guess] === fg && bgOf[guess] === bg) return guess;
    const brush = this.brushes++;
    guesses[slot] = brush;
    fgOf[brush] = fg;
    bgOf[brush] = bg;
    lastRun[brush] = NONE;
    nextBrush[brush] = firstBrush[bg];
    firstBrush[bg] = brush;
    if (nextBrush[brush] === NONE) this.estimate += this.colorBytes;
    if (fg !== bg) this.estimate += this.colorBytes;
    return brush;
  }

  private paint(run: number, fg: Color, bg: Color): void {
    const { pen } = this;
    const { planes: shown } = this.shown;
    const { cells } = this;
    const glyph = glyphOf[run];
    const drawn = drawnOf[run];
    pen.use(drawn === SPACE ? pen.fg : fg, bg);
    const start = startOf[run];
    const end = endOf[run];
    const picture = isPicture(glyph);
    if (picture) pen.stroke(start, end, drawn);
    else pen.draw(start, end, drawn);
    const swap = (fg ^ bg) & flippedOf[run];
    const upper = fg ^ swap;
    const lower = bg ^ swap;
    for (let cell = start; cell < end; cell++) {
      shown[cell] = glyph;
      shown[cell + cells] = upper;
      shown[cell + 2 * cells] = lower;
    }
    if (picture || end === start + 1) return;
    shown[start + 1] = WIDE_TAIL;
    this.shifter.mayHaveWide = true;
  }
}
