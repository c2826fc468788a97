import { type CellGrid, PIXELS } from './cells.ts';
import type { CellStyle } from './colors.ts';
import { Pen, SPACE, UPPER_HALF } from './pen.ts';

/** A grid reduced to ascii, as lines that each end in a newline. */
export function toText({ columns, rows, glyph }: CellGrid): string {
  const characters = new TextDecoder().decode(new Uint8Array(glyph));
  let text = '';
  for (let row = 0; row < rows; row++) text += `${characters.slice(row * columns, (row + 1) * columns)}\n`;
  return text;
}

/** A reduced grid, exactly, as lines that can be printed anywhere: no cursor moves, and a reset at the end of each. */
export function toAnsi(grid: CellGrid, style: CellStyle): string {
  if (style.colors === 'ascii') return toText(grid);
  const { columns, rows, glyph, fg, bg } = grid;
  const pen = new Pen(columns, 1, style);
  let text = '';
  for (let row = 0; row < rows; row++) {
    for (let i = row * columns; i < (row + 1) * columns; i++) {
      const drawn = glyph[i] !== PIXELS ? glyph[i] : fg[i] === bg[i] ? SPACE : UPPER_HALF;
      pen.use(drawn === SPACE ? pen.fg : fg[i], bg[i]);
      pen.print(drawn);
    }
    text += `${new TextDecoder().decode(pen.take())}\x1b[0m\n`;
  }
  return text;
}
