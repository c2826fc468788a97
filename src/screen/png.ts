import { createRequire } from 'node:module';
import { blue, green, red } from '../world/color.ts';
import { type CellGrid, PIXELS } from './cells.ts';
import type { Look } from './colors.ts';

export interface Raster {
  readonly width: number;
  readonly height: number;
  /** Four bytes a pixel, row by row. */
  readonly rgba: Uint8Array;
}

/** A reduced grid as a terminal would show it, each cell `scale` pixels wide and twice that high. */
export function rasterize(grid: CellGrid, _look: Look, scale: number): Raster {
  const width = grid.columns * scale;
  const height = grid.rows * 2 * scale;
  const rgba = new Uint8Array(width * height * 4);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const half = Math.floor(y / scale);
      const i = (half >> 1) * grid.columns + Math.floor(x / scale);
      const color = grid.glyph[i] === PIXELS && half % 2 === 0 ? grid.fg[i] : grid.bg[i];
      rgba[at++] = red(color);
      rgba[at++] = green(color);
      rgba[at++] = blue(color);
      rgba[at++] = 255;
    }
  }
  return { width, height, rgba };
}

export function encodePng({ width, height, rgba }: Raster): Buffer {
  const { PNG }: typeof import('pngjs') = createRequire(import.meta.url)('pngjs');
  const png = new PNG({ width, height });
  png.data.set(rgba);
  return PNG.sync.write(png);
}

export const toPng = (grid: CellGrid, look: Look, scale: number): Buffer => encodePng(rasterize(grid, look, scale));
