import { Framebuffer } from '../render/framebuffer.ts';
import { SurfaceBuffer } from '../render/surfaces.ts';
import { CellGrid, type ColorMode } from './cells.ts';

/** The size of a screen in cells of text, and how many pixels lie behind each. */
export interface Geometry {
  readonly columns: number;
  readonly rows: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
  /** A pixel's width over its height, as shown. */
  readonly aspect: number;
  /** The characters that will show the pixels. None for an image or a canvas. */
  readonly detail?: Detail;
}

/** The parts across and down one cell, for each family of characters. */
const DETAILS = { half: [1, 2], sextant: [2, 3], octant: [2, 4], ascii: [1, 2] } as const;
export type Detail = keyof typeof DETAILS;

export const DETAIL_NAMES = Object.keys(DETAILS) as Detail[];

/** Block characters need two colours in a cell, so a picture with no colours is always ASCII. */
export const detailIn = (colors: ColorMode, detail?: Detail): Detail | undefined =>
  colors === 'ascii' ? 'ascii' : detail;

/**
 * A small window needs sharpness most and has time to spare, so each part of its mosaics is the mean of several pixels.
 * These are the pixels of a cell, in windows of up to so many cells.
 */
const SUPERSAMPLED = [
  { cells: 80 * 25, sextant: [4, 12], octant: [4, 12] },
  { cells: 120 * 30, sextant: [4, 6], octant: [4, 8] },
] as const;

/** The geometry of a terminal that draws with characters. Its cells are twice as high as they are wide. */
export function cellGeometry(columns: number, rows: number, detail: Detail = 'half'): Geometry {
  const finer =
    detail === 'half' || detail === 'ascii'
      ? undefined
      : SUPERSAMPLED.find(({ cells }) => columns * rows <= cells)?.[detail];
  const [cellWidth, cellHeight] = finer ?? DETAILS[detail];
  return { columns, rows, cellWidth, cellHeight, aspect: cellHeight / (2 * cellWidth), detail };
}

// ASCII draws the view from its geometry, and so has to know which cells have had other pixels drawn over them.
export const VIEW = 0;
/** A flat image, such as the logo. */
export const IMAGE = 1;
/** A point of a line that is drawn over the view. */
export const DOT = 2;

/** What a player should see, for any kind of screen: a layer of pixels, and a layer of text over it. */
export class Picture implements Geometry {
  readonly columns: number;
  readonly rows: number;
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly aspect: number;
  readonly detail?: Detail;
  /** The pixels across and down that are shown as one. Nothing finer can be seen. */
  readonly grainX: number;
  readonly grainY: number;
  readonly pixels: Framebuffer;
  /** The pixels show through wherever the glyph is `PIXELS`. Every other cell hides them. */
  readonly text: CellGrid;
  /** For each cell, what its pixels are part of: `VIEW`, `IMAGE` or `DOT`. A greater value is the cell's own ASCII character. */
  readonly layers: Uint8Array;

  constructor({ columns, rows, cellWidth, cellHeight, aspect, detail }: Geometry) {
    this.columns = columns;
    this.rows = rows;
    this.cellWidth = cellWidth;
    this.cellHeight = cellHeight;
    this.aspect = aspect;
    this.detail = detail;
    this.grainX = detail ? cellWidth / DETAILS[detail][0] : 1;
    this.grainY = detail ? cellHeight / DETAILS[detail][1] : 1;
    this.pixels = new Framebuffer(columns * cellWidth, rows * cellHeight, aspect);
    this.text = new CellGrid(columns, rows);
    this.layers = new Uint8Array(columns * rows);
    if (detail === 'ascii') this.pixels.surfaces = new SurfaceBuffer(this.pixels.depth.length);
  }

  /** Whether this picture will do for a screen, or a new one is needed. */
  fits(screen: Geometry): boolean {
    return FIELDS.every((field) => this[field] === screen[field]);
  }
}

const FIELDS = ['columns', 'rows', 'cellWidth', 'cellHeight', 'aspect', 'detail'] as const;
