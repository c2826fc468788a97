import { PIXELS } from '../../../engine/cells/cells.ts';
import type { CellStyle } from '../../../engine/cells/colors.ts';
import { WIDE_TAIL } from '../../../engine/cells/glyphs.ts';
import { complement, MOSAIC, mosaicCodePoint } from '../../../engine/cells/mosaic.ts';
import { LOWER_HALF, Pen, type PenCodes, SPACE, UPPER_HALF } from '../../../engine/cells/pen.ts';
import { cellError, isFaded, isPicture } from './cell-error.ts';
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
import { shownBg, shownFg, shownGlyph, wantedBg, wantedFg, wantedGlyph } from './working-cells.ts';

/** What setting a colour and moving the cursor usually take. */
const COLOR_BYTES = { truecolor: 17, '256': 11, '16': 5, ascii: 0 };
const MOVE_BYTES = 5;

/** A frame of more runs than this is painted in batches. Each run may bring two swatches. */
const MAX_RUNS = MAX_SWATCHES / 2;

// All painters share these tables, as they do the swatches.

/** A run is a stretch of cells painted alike. Each has its bounds, and the swatches of its first cell's two colours. */
const startOf = new Int32Array(MAX_RUNS);
const endOf = new Int32Array(MAX_RUNS);
const swatchesOf = new Int32Array(MAX_RUNS);
/** A brush is known by its first run. It has a foreground and a background swatch. */
const pairOf = new Int32Array(MAX_RUNS);
/** Linked lists: each swatch lists the brushes that have it as background, and each brush its runs. */
const firstBrush = new Int32Array(MAX_SWATCHES).fill(NONE);
const nextBrush = new Int32Array(MAX_RUNS);
const lastRun = new Int32Array(MAX_RUNS);
const nextRun = new Int32Array(MAX_RUNS);
/** Brushes by a hash of their swatches. A collision only costs a second brush. */
const guesses = new Int32Array(SLOTS);

/** Two swatches in one number. */
const pair = (fg: number, bg: number): number => (fg << 16) | bg;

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
  private readonly cells: number;
  /** How far off a run may paint the cells that it takes in, where colours cannot be blended. */
  private alike = 0;
  private readonly pen: Pen;
  private readonly shifter: Shifter;
  private readonly colorBytes: number;
  /** The mean of two palette colours is not in the palette. */
  private readonly blends: boolean;
  /** With both half blocks, one brush serves for two colours either way up. Then this is all ones. */
  private readonly flips: number;
  private inOrder = false;
  private tolerance = 0;
  private runs = 0;

  constructor(columns: number, rows: number, shifter: Shifter, cellStyle: CellStyle, codes: PenCodes) {
    this.cells = columns * rows;
    this.shifter = shifter;
    this.pen = new Pen(columns, rows, cellStyle, codes);
    this.colorBytes = COLOR_BYTES[cellStyle.colors];
    this.blends = cellStyle.colors === 'truecolor';
    this.flips = cellStyle.blocks === 'both' ? -1 : 0;
  }

  /**
   * Starts a frame whose pixels may be painted up to `tolerance` from their true colours. Text is painted exactly.
   * It is painted colour by colour, or with `inOrder` in the order in which runs are added.
   */
  begin(tolerance: number, inOrder: boolean): void {
    this.tolerance = tolerance;
    this.inOrder = inOrder;
    this.alike = ((tolerance * tolerance) / 2) | 0;
    this.estimate = 0;
    this.beginBatch();
  }

  /** Adds a run that starts at a cell and goes no further than `limit`. Returns the cell after it. */
  addRun(cell: number, limit: number): number {
    if (this.runs === MAX_RUNS) {
      this.paintBatch();
      this.beginBatch();
    }
    const glyph = wantedGlyph[cell];
    if (this.blends === true && (glyph === PIXELS || glyph >= MOSAIC)) return this.addBlended(cell, limit);
    return this.addExact(glyph === WIDE_TAIL ? cell - 1 : cell, limit);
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
    this.runs = 0;
  }

  /** Joins cells to the first one's two swatches, for as long as they need painting and are near enough. */
  private addBlended(first: number, limit: number): number {
    const { reach } = swatches;
    const glyph = wantedGlyph[first];
    const end = Math.min(limit | 0, (first + MAX_SUMMED) | 0);
    const fg = wantedFg[first];
    const bg = wantedBg[first];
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
    for (; cell < end && isFaded(cell) && wantedGlyph[cell] === glyph; cell++) {
      const above = wantedFg[cell];
      const below = wantedBg[cell];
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
  private addExact(first: number, limit: number): number {
    const glyph = wantedGlyph[first];
    const fg = wantedFg[first];
    const bg = wantedBg[first];
    let cell = first + 1;
    for (; isPicture(glyph) && cell < limit && isFaded(cell); cell++) {
      if (cellError(glyph, fg, bg, wantedGlyph[cell], wantedFg[cell], wantedBg[cell]) > this.alike) break;
    }
    if (cell < this.cells && wantedGlyph[cell] === WIDE_TAIL) cell++;
    this.keep(first, cell, glyph, swatches.pin(fg), swatches.pin(bg));
    return cell;
  }

  /**
   * All ones where a run's brush has its two colours the other way up, so that the later swatch is the foreground.
   * It is a mask because a branch here could not be predicted.
   */
  private flipped(glyph: number, upper: number, lower: number): number {
    return glyph === PIXELS ? ((upper - lower) >> 31) & this.flips : glyph >= MOSAIC ? (upper - lower) >> 31 : 0;
  }

  /** Lists a run under the brush for its two swatches, which is made if it is new. */
  private keep(start: number, end: number, glyph: number, upper: number, lower: number): void {
    const run = this.runs;
    this.runs = (run + 1) | 0;
    startOf[run] = start | 0;
    endOf[run] = end | 0;
    swatchesOf[run] = pair(upper, lower);

    const swap = (upper ^ lower) & this.flipped(glyph, upper, lower);
    const wanted = pair(upper ^ swap, lower ^ swap);
    const slot = slotOf(wanted);
    const brush = guesses[slot];
    const isAscii = glyph !== PIXELS && glyph < MOSAIC ? glyph < 0x80 : upper === lower;
    let bytes = Math.imul(end - start, 3 - 2 * +isAscii);
    if (brush === NONE || pairOf[brush] !== wanted) {
      guesses[slot] = run;
      bytes += this.addBrush(run, upper ^ swap, lower ^ swap) + MOVE_BYTES;
    } else {
      const last = lastRun[brush];
      nextRun[last] = lastRun[brush] = run;
      bytes += MOVE_BYTES * +(endOf[last] !== start);
    }
    this.estimate = (this.estimate + bytes) | 0;
  }

  /** Makes a brush of its first run. Returns about how many bytes its colours will take. */
  private addBrush(run: number, fg: number, bg: number): number {
    const next = firstBrush[bg];
    pairOf[run] = pair(fg, bg);
    lastRun[run] = firstBrush[bg] = run;
    nextBrush[run] = next;
    return this.colorBytes * (+(next === NONE) + +(fg !== bg));
  }

  /** Joins the brushes' lists of runs into one, by background and then by age, and returns its first. */
  private chainByColor(): number {
    let first = NONE;
    for (let swatch = swatches.count - 1; swatch >= 0; swatch--) {
      for (let brush = firstBrush[swatch]; brush !== NONE; brush = nextBrush[brush]) {
        nextRun[lastRun[brush]] = first;
        first = brush;
      }
    }
    return first;
  }

  private paintBatch(): void {
    const { shifter, pen, runs } = this;
    swatches.settle();
    if (this.inOrder) {
      for (let run = 0; run < runs; run++) {
        shifter.write(pen, endOf[run] - 1);
        this.paintRun(run);
      }
    } else {
      shifter.write(pen, this.cells - 1);
      for (let run = this.chainByColor(); run !== NONE; ) run = this.paintRun(run);
    }
  }

  /** Paints a run and records it as shown. Returns the next run in its list. */
  private paintRun(run: number): number {
    const { pen } = this;
    const start = startOf[run];
    const end = endOf[run];
    const glyph = wantedGlyph[start];
    const upper = swatchesOf[run] >>> 16;
    const lower = swatchesOf[run] & 0xffff;
    const fg = leaders[upper];
    const bg = leaders[lower];
    for (let cell = start; cell < end; cell = (cell + 1) | 0) {
      shownGlyph[cell] = glyph;
      shownFg[cell] = fg;
      shownBg[cell] = bg;
    }

    const flipped = this.flipped(glyph, upper, lower);
    const drawn = drawnFor(glyph, upper === lower, flipped);
    const swap = (fg ^ bg) & flipped;
    pen.use(drawn === SPACE ? pen.fg : fg ^ swap, bg ^ swap);
    if (isPicture(glyph)) pen.stroke(start, end, drawn);
    else this.paintText(start, end, glyph);
    return nextRun[run];
  }

  private paintText(start: number, end: number, glyph: number): void {
    this.pen.draw(start, end, glyph);
    if (end === start + 1) return;
    shownGlyph[start + 1] = WIDE_TAIL;
    this.shifter.mayHaveWide = true;
  }
}
