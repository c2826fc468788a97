// The encoder's working copies of two grids: the cells that are wanted, and those that the terminal shows. V8 checks an
// array that is an argument or a field again at each turn of a loop, but one that is a constant costs only a test of the
// index. That saves far more than the copying takes. A frame is encoded with no pause, so all players share them.

import type { CellGrid } from '../../../engine/cells/cells.ts';

/** A larger window gets a picture of this size in its corner. A 4K screen holds 960×270 cells of 4×8 pixels. */
export const MAX_COLUMNS = 1000;
export const MAX_ROWS = 300;
export const MAX_CELLS = MAX_COLUMNS * MAX_ROWS;

/**
 * The six arrays share one buffer. One this large is mapped directly from the operating system, so only the pages in use
 * take memory. As six buffers, they take 4 MB more.
 */
const planes = new Int32Array(6 * MAX_CELLS);
const plane = (n: number): Int32Array => planes.subarray(n * MAX_CELLS, (n + 1) * MAX_CELLS);

export const wantedGlyph = plane(0);
export const wantedFg = plane(1);
export const wantedBg = plane(2);
export const shownGlyph = plane(3);
export const shownFg = plane(4);
export const shownBg = plane(5);

export function loadWanted({ glyph, fg, bg }: CellGrid): void {
  wantedGlyph.set(glyph);
  wantedFg.set(fg);
  wantedBg.set(bg);
}

/** The grid whose cells the `shown` arrays hold. It is out of date until it is stored. */
let loaded: CellGrid | undefined;

/** Makes the `shown` arrays stand for a grid. One player's stays there from frame to frame, and is not copied. */
export function loadShown(grid: CellGrid): void {
  if (grid === loaded) return;
  storeShown();
  shownGlyph.set(grid.glyph);
  shownFg.set(grid.fg);
  shownBg.set(grid.bg);
  loaded = grid;
}

/** Copies the `shown` arrays back into their grid. Call it before that is read or written directly. */
export function storeShown(): void {
  if (!loaded) return;
  const { glyph, fg, bg } = loaded;
  glyph.set(shownGlyph.subarray(0, glyph.length));
  fg.set(shownFg.subarray(0, glyph.length));
  bg.set(shownBg.subarray(0, glyph.length));
  loaded = undefined;
}

/** Whether the first `cells` are shown exactly as they are wanted. */
export function isExact(cells: number): boolean {
  for (let cell = 0; cell < cells; cell++) {
    if (wantedGlyph[cell] !== shownGlyph[cell]) return false;
    if (wantedFg[cell] !== shownFg[cell] || wantedBg[cell] !== shownBg[cell]) return false;
  }
  return true;
}
