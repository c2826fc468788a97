import { CellGrid } from '../../../engine/cells/cells.ts';
import type { CellStyle } from '../../../engine/cells/colors.ts';
import { type PenCodes, PLAIN_CODES } from '../../../engine/cells/pen.ts';
import { faded, markCells, nextStale, stale, UNKNOWN, WRONG } from './cell-error.ts';
import { Painter } from './painter.ts';
import { Shifter } from './shifter.ts';
import { isExact, loadShown, loadWanted, storeShown } from './working-cells.ts';

/** Features of a terminal that make frames smoother or smaller. None of them changes the picture. */
export interface TerminalFeatures extends PenCodes {
  /** It shows a frame all at once (mode 2026). */
  readonly synchronized: boolean;
  /** It can delete and insert cells, which moves the rest of their row. */
  readonly shifts: boolean;
}

/** What is assumed of a terminal until it answers. */
export const BASIC_FEATURES: TerminalFeatures = { ...PLAIN_CODES, synchronized: false, shifts: false };

/**
 * How far off a colour channel may be in a moving picture, on a fast connection.
 * It bounds the worst pixel; the typical error is an eighth of it.
 */
export const DEFAULT_TOLERANCE = 16;

/** A budget of this many bytes a cell holds nearly any moving frame. */
const AMPLE_BYTES = 3;

/** Stands in for an unlimited budget. No frame comes near it. */
const MAX_BYTES = 1 << 29;

/**
 * The largest cell error that is left alone. All six channels share it, so a cell a little off in each is repainted
 * too.
 */
const allowanceOf = (tolerance: number): number => Math.min(Math.floor(tolerance * tolerance), WRONG - 1);

/** Carrying on a run is cheap, so it is done for any error above this: that wipes the trails of moving edges. */
const faintOf = (tolerance: number): number => Math.min((tolerance * tolerance) >> 3, WRONG - 1);

/** Keeps what the terminal shows, and sends only what differs from it. Auto-wrap must be off. */
export class Encoder {
  /** Whether the terminal now shows exactly the last grid. */
  exact = false;
  /** Whether there is bandwidth to paint from top to bottom, which looks better where frames show half drawn. */
  hasSpareBandwidth = false;
  /** Whether CPU time is scarcer than bandwidth, so that shifts are not worth searching for. */
  cpuBound = false;
  /** What the terminal shows. Read it through `shown`, which brings it up to date. */
  private readonly stored: CellGrid;
  private readonly painter: Painter;
  private readonly shifter: Shifter;
  private readonly cells: number;
  /** The cells at which the last `encode` and the last `refine` ran out of budget. */
  private resumeAt = 0;
  private refineAt = 0;
  private readonly features: TerminalFeatures;
  /** The grid and the drift that `remember` was given. */
  private earlier?: CellGrid;
  private drift = 0;

  constructor(columns: number, rows: number, cellStyle: CellStyle, features = BASIC_FEATURES) {
    this.features = features;
    this.stored = new CellGrid(columns, rows);
    this.cells = columns * rows;
    this.shifter = new Shifter(columns, rows);
    this.painter = new Painter(columns, rows, this.shifter, cellStyle, features);
    this.forget();
  }

  get shown(): CellGrid {
    storeShown();
    return this.stored;
  }

  /** Assumes nothing of what the terminal shows. */
  forget(): void {
    this.shown.planes.fill(UNKNOWN);
    this.exact = false;
    this.resumeAt = 0;
  }

  /**
   * The bytes, valid until the next call, after which every channel of every pixel is within `tolerance` of a reduced
   * grid, and its text is exact. A frame stops at about `budget` bytes, and the next one carries on from there.
   */
  encode(grid: CellGrid, tolerance: number, budget = Infinity): Uint8Array {
    // A shift leaves a gap, which must be filled before it is seen: not in a later frame, nor long after in this one.
    const { shifts, synchronized } = this.features;
    const mayShift = shifts && (synchronized || this.hasSpareBandwidth) && budget >= AMPLE_BYTES * this.cells;
    loadWanted(grid);
    loadShown(this.stored);
    const shifted = mayShift && !this.cpuBound && this.shifter.plan(allowanceOf(tolerance));
    markCells(this.cells, allowanceOf(tolerance), faintOf(tolerance));
    this.resumeAt = this.addAll(this.resumeAt, tolerance, shifted ? Infinity : budget);
    return this.finish();
  }

  /** Keeps a copy of a grid. A cell that stays within `drift` of it counts as still. */
  remember(grid: CellGrid, drift: number): void {
    this.drift = drift;
    this.earlier ??= new CellGrid(grid.columns, grid.rows);
    this.earlier.planes.set(grid.planes);
  }

  /** As `encode`, but only for the cells that have been still since `remember`. */
  refine(grid: CellGrid, tolerance: number, budget: number): Uint8Array {
    loadWanted(grid);
    loadShown(this.earlier ?? grid);
    markCells(this.cells, allowanceOf(Math.min(this.drift, tolerance)), 0);
    const moving = stale.slice(0, Math.ceil(this.cells / 32));
    loadShown(this.stored);
    markCells(this.cells, allowanceOf(tolerance), faintOf(tolerance));
    for (let word = 0; word < moving.length; word++) {
      stale[word] &= ~moving[word];
      faded[word] &= ~moving[word];
    }
    this.refineAt = this.addAll(this.refineAt, tolerance, budget);
    return this.finish();
  }

  /** Goes once round the grid from a cell. Returns where the budget ran out, or 0 if it did not. */
  private addAll(from: number, tolerance: number, budget: number): number {
    const { cells } = this;
    // A whole number, which keeps the loop below in integers.
    const bytes = Math.min(Math.ceil(budget), MAX_BYTES) | 0;
    this.painter.begin(tolerance, this.hasSpareBandwidth && !this.features.synchronized);
    const stop = this.addStale(from, cells, bytes);
    if (stop < cells) return stop;
    const wrapped = this.addStale(0, from, bytes);
    return wrapped < from ? wrapped : 0;
  }

  private finish(): Uint8Array {
    const bytes = this.painter.finish();
    this.exact = isExact(this.cells);
    return bytes;
  }

  /** Gives the painter the cells of a range that are too far off. Returns where it stopped. */
  private addStale(from: number, to: number, budget: number): number {
    const { painter } = this;
    const end = to | 0;
    for (let cell = from | 0; ; ) {
      cell = nextStale(cell, end) | 0;
      const left = (budget - painter.estimate) | 0;
      // One run goes whatever the budget, so that the picture is always finished in the end.
      if (cell >= end || (left <= 0 && painter.estimate > 0)) return cell;
      cell = painter.addRun(cell, Math.min(cell + Math.max((left / 3) | 0, 1), end)) | 0;
    }
  }
}
