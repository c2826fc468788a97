import { type CellGrid, PIXELS } from './cells.ts';
import type { CellStyle } from './colors.ts';
import { WIDE_TAIL } from './glyphs.ts';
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
  const { columns, rows } = grid;
  const pen = new Pen(columns, 1, style);
  let text = '';
  for (let row = 0; row < rows; row++) {
    for (let i = row * columns; i < (row + 1) * columns; i++) printCell(pen, grid, i, style);
    text += `${new TextDecoder().decode(pen.take())}\x1b[0m\n`;
  }
  return text;
}

function printCell(pen: Pen, { glyph, fg, bg }: CellGrid, i: number, { colors }: CellStyle): void {
  const drawn = glyph[i] !== PIXELS ? glyph[i] : fg[i] === bg[i] ? SPACE : UPPER_HALF;
  if (colors !== 'ascii') pen.use(drawn === SPACE ? pen.fg : fg[i], bg[i]);
  pen.print(drawn);
}

/**
 * The cells of a reduced grid that differ from those `before`, or all, for a terminal that shows the grid at a column and
 * row. The cursor and its colours are saved first, and restored afterwards.
 */
export function toAnsiChanges(
  grid: CellGrid,
  before: CellGrid | undefined,
  style: CellStyle,
  left: number,
  top: number,
): string {
  const { columns, rows, glyph, fg, bg } = grid;
  const hasColors = style.colors !== 'ascii';
  const differs = (i: number): boolean =>
    !before || glyph[i] !== before.glyph[i] || (hasColors && (fg[i] !== before.fg[i] || bg[i] !== before.bg[i]));
  const pen = new Pen(columns, 1, style);
  const decoder = new TextDecoder();
  let text = '';
  for (let row = 0; row < rows; row++) {
    /** The column that the cursor is known to be in. */
    let cursor = -1;
    for (let column = 0, i = row * columns; column < columns; column++, i++) {
      // The right half of a wide character is drawn with its left half, and changes only when that does.
      if (glyph[i] === WIDE_TAIL || !differs(i)) continue;
      if (cursor !== column) {
        const move = cursor < 0 ? `${top + row + 1};${left + column + 1}H` : `${column - cursor}C`;
        for (const character of `\x1b[${move}`) pen.print(character.charCodeAt(0));
      }
      printCell(pen, grid, i, style);
      // Terminals disagree on the widths of other characters than ASCII, lines and blocks.
      const isNarrow = glyph[i] === PIXELS || glyph[i] < 0x80 || (glyph[i] >= 0x2500 && glyph[i] <= 0x259f);
      cursor = isNarrow ? column + 1 : -1;
    }
    text += decoder.decode(pen.take());
  }
  return text && `\x1b7\x1b[0m${text}\x1b8`;
}
