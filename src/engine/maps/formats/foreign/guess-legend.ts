// Guesses the legend of a grid that has none, from which symbols are on its border.

import type { Content } from '../../../sim/content.ts';
import { wallTexture } from '../../default-legend.ts';
import { drawnSpan, firstPlace, type Grid } from '../../grid.ts';
import { allOver, type Entry } from '../../schema/description.ts';

export const COMPASS = new Map(Object.entries({ E: 0, S: 90, W: 180, N: 270 }));
/** These are walls, except in a grid that has no other floor. */
const OTHER_FLOORS = ['_', '-', ',', 'o', 'O', 'False', 'false', 'None', 'null'];
/** Any other symbol is taken for the floor only if it fills this many cells, in a grid with no start of ours. */
const LEAST_FLOOR = 6;
/** These look like nothing but floor. */
const BLANKS = /^(?:[\p{Zs}·⬜]\ufe0f?|-1)$/u;

/** How often each symbol is on the outline of what is drawn, and how often inside it. */
export function countByBorder(grid: Grid): { border: number[]; inner: number[] } {
  const { width, height, cells, symbols } = grid;
  const border = symbols.map(() => 0);
  const inner = symbols.map(() => 0);
  for (let y = 0; y < height; y++) {
    const [first, last] = drawnSpan(grid, y);
    for (let x = Math.max(first, 0); x <= last; x++) {
      (y === 0 || y === height - 1 || x === first || x === last ? border : inner)[cells[y * width + x]]++;
    }
  }
  return { border, inner };
}

/** The entries in which a grid with no legend departs from the default one. */
export function guessLegend(content: Content, grid: Grid): Map<string, Entry> {
  const { symbols, counts } = grid;
  const { border, inner } = countByBorder(grid);
  const count = (list: readonly number[], symbol: string): number => list[symbols.indexOf(symbol)] ?? 0;
  const outline = border.reduce((sum, n) => sum + n, 0);
  const legend = new Map<string, Entry>();
  const makeWall = (symbol: string): void =>
    void legend.set(symbol, { wall: allOver(wallTexture(content, symbol), firstPlace(grid, symbols.indexOf(symbol))) });

  for (const symbol of symbols) if (symbol !== ' ' && BLANKS.test(symbol)) legend.set(symbol, {});
  // Where spaces or dots are the floor and zeros help to enclose it, a zero is a wall like any other digit.
  const floor = count(inner, ' ') + count(inner, '.') + count(counts, '-1');
  const zeros = count(border, '0');
  const encloses = zeros * 4 >= outline || floor > count(counts, '0');
  if (zeros > 0 && floor > 0 && floor * 2 >= count(inner, '0') && encloses) makeWall('0');

  const mostOfBorder = (symbol: string): boolean => grid.height >= 3 && count(border, symbol) * 2 > outline;
  for (const symbol of symbols) if (/^[a-z@$D>]$/.test(symbol) && mostOfBorder(symbol)) makeWall(symbol);
  const blanks = [...legend].some(([, entry]) => !entry.wall);
  if (!blanks && floor + count(counts, '0') + count(counts, '.') === 0) {
    const commonest = symbols[inner.indexOf(Math.max(...inner))];
    const fills = count(inner, commonest) >= LEAST_FLOOR && count(counts, '@') !== 1;
    const candidates = fills ? [...OTHER_FLOORS, commonest] : OTHER_FLOORS;
    const other = candidates.find((symbol) => count(inner, symbol) > 0 && count(border, symbol) * 4 < outline);
    if (other) legend.set(other, {});
  }

  // A grid of numbers with one compass letter is a cub3D map without its header.
  const [letter, another] = symbols.filter((symbol) => !/^[\d ]+$/.test(symbol));
  if (COMPASS.has(letter) && !another && count(counts, letter) === 1) {
    legend.set(letter, { start: true, angle: COMPASS.get(letter) });
  }
  return legend;
}
