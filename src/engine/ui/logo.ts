import type { Picture } from '../cells/picture.ts';
import { mix } from '../world/color.ts';
import { clearCells, GOLD, PAPER, writeCentred } from './draw.ts';

/** Each `#` is drawn two columns wide and one row high, which looks square. */
const LETTERS = [
  '###   ##  #   #  ###  ##   ### #####',
  '#  # #  #  # #  #    #  # #      #  ',
  '###  ####   #   #    ####  ##    #  ',
  '# #  #  #   #   #    #  #    #   #  ',
  '#  # #  #   #    ### #  # ###    #  ',
];
const WIDTH = 2 * LETTERS[0].length;
const [LIGHT, DARK] = [0xfff0a0, 0xff9830];
/** In a window with fewer rows than this, the menu needs them all. */
const MIN_ROWS = 22;

/** Draws the game's name at the top, as large as fits, and returns the first row below it. */
export function drawLogo(picture: Picture): number {
  const { columns, rows, cellWidth, cellHeight, pixels } = picture;
  if (columns < WIDTH + 2 || rows < MIN_ROWS) return 0;
  const scale = columns >= 3 * WIDTH && rows >= 2 * MIN_ROWS ? 2 : 1;
  const top = Math.max((rows - MIN_ROWS - 5 * scale) >> 2, 0) + 1;
  const left = (columns - scale * WIDTH) >> 1;
  const [wide, high] = [2 * scale * cellWidth, scale * cellHeight];
  const [from, to] = [(top - 1) * cellHeight, (top + 5 * scale + 1) * cellHeight];

  // A dark band sets the letters apart from any view, also where there are no colours.
  pixels.fill(0, from, pixels.width, to, PAPER);
  for (let row = top - 1; row <= top + 5 * scale; row++) clearCells(picture, 0, row, columns);
  for (let y = 0; y < 5 * high; y++) {
    const color = mix(LIGHT, DARK, y / (5 * high));
    const row = top * cellHeight + y;
    const marks = LETTERS[Math.floor(y / high)];
    for (let i = 0, x = left * cellWidth; i < marks.length; i++, x += wide) {
      if (marks[i] === '#') pixels.fill(x, row, x + wide, row + 1, color);
    }
  }
  writeCentred(picture, top + 5 * scale, 't  e  r  m', GOLD);
  return top + 5 * scale + 1;
}
