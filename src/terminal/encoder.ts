import { CellGrid, PIXELS } from '../screen/cells.ts';
import type { Look } from '../screen/colors.ts';
import { Painter } from './painter.ts';
import { difference } from './swatches.ts';

/** For a moving picture on a link that keeps up. It bounds the worst pixel; the typical error is an eighth of it. */
export const DEFAULT_TOLERANCE = 16;

/** No grid has this glyph, so every cell is sent once. */
const UNKNOWN = -1;

/** Keeps what the terminal shows, and sends only what differs from it. Auto-wrap must be off. */
export class Encoder {
  /** Whether the terminal now shows exactly the last grid. */
  exact = false;
  /** What the terminal shows, for reading only. */
  readonly shown: CellGrid;
  private readonly painter: Painter;
  /** The cell at which the last frame ran out of budget. */
  private resumeAt = 0;

  constructor(columns: number, rows: number, look: Look) {
    this.shown = new CellGrid(columns, rows);
    this.shown.glyph.fill(UNKNOWN);
    this.painter = new Painter(this.shown, look);
  }

  /**
   * The bytes, valid until the next call, after which every channel of every pixel is within `tolerance` of a reduced
   * grid, and its text is exact. A frame stops at about `budget` bytes, and the next one carries on from there.
   */
  encode(grid: CellGrid, tolerance: number, budget = Infinity): Uint8Array {
    const { painter, resumeAt } = this;
    const cells = grid.glyph.length;
    painter.begin(tolerance);
    const stop = this.addStale(grid, resumeAt, cells, tolerance, budget);
    this.resumeAt = stop < cells ? stop : this.addStale(grid, 0, resumeAt, tolerance, budget);
    const bytes = painter.finish();
    this.exact = isSame(grid, this.shown);
    return bytes;
  }

  /** Gives the painter the cells of a range that are too far off. Returns where it stopped. */
  private addStale({ glyph, fg, bg }: CellGrid, from: number, to: number, tolerance: number, budget: number): number {
    const { painter } = this;
    const { glyph: shownGlyph, fg: shownFg, bg: shownBg } = this.shown;
    // All six channels share the allowance, so a cell that is a little off in each is mended too.
    const allowance = Math.floor(tolerance * tolerance);
    const faint = Math.floor(allowance / 32);
    let inRun = false;
    for (let cell = from; cell < to; cell++) {
      const error = difference(fg[cell], shownFg[cell]) + difference(bg[cell], shownBg[cell]);
      const pixels = glyph[cell] === PIXELS;
      const stale = error > (pixels ? allowance : 0) || glyph[cell] !== shownGlyph[cell];
      // Carrying on a run is cheap, so it is done for faint errors too: that wipes the trails of moving edges.
      if (stale || (inRun && error > faint)) {
        // One cell goes whatever the budget, so that the picture is always finished in the end.
        if (painter.estimate >= budget && painter.estimate > 0) return cell;
        if (inRun && pixels && painter.extend(fg[cell], bg[cell])) continue;
        if (stale) painter.add(cell, glyph[cell], fg[cell], bg[cell]);
      }
      inRun = stale && pixels;
    }
    return to;
  }
}

function isSame(a: CellGrid, b: CellGrid): boolean {
  for (let cell = 0; cell < a.glyph.length; cell++) {
    if (a.glyph[cell] !== b.glyph[cell] || a.fg[cell] !== b.fg[cell] || a.bg[cell] !== b.bg[cell]) return false;
  }
  return true;
}
