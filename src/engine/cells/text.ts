import type { CellGrid } from './cells.ts';
import { textOf } from './glyphs.ts';

/** A grid reduced to ascii, as lines that each end in a newline. */
export function toText({ columns, rows, glyph }: CellGrid): string {
  let text = '';
  for (let row = 0; row < rows; row++) {
    text += `${textOf([...glyph.subarray(row * columns, (row + 1) * columns)])}\n`;
  }
  return text;
}
