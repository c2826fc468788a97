import { CellGrid, PIXELS } from './cells.ts';
import type { Picture } from './picture.ts';

/** Joins a picture's two layers into a terminal's cells, in full colour. */
export function pack(picture: Picture, grid = new CellGrid(picture.columns, picture.rows)): CellGrid {
  packHalves(picture, grid);
  grid.figures = picture.pixels.figures;
  return grid;
}

/** Two pixels go into each cell, one above the other. */
function packHalves({ pixels: { width, height, color }, text: { planes: text } }: Picture, { planes }: CellGrid): void {
  const cells = (width * height) >> 1;
  for (let y = 0, cell = 0; y < height; y += 2) {
    for (let pixel = y; pixel < 2 * cells; pixel += height, cell++) {
      const glyph = text[cell];
      planes[cell] = glyph;
      planes[cell + cells] = glyph === PIXELS ? color[pixel] : text[cell + cells];
      planes[cell + 2 * cells] = glyph === PIXELS ? color[pixel + 1] : text[cell + 2 * cells];
    }
  }
}
