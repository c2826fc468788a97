// A grid with no legend is read by guesswork. Where its author may have meant something else, a warning says so.

import { isSolidWall, isWall } from '../../default-legend.ts';
import { firstPlace, type Grid, type Row } from '../../grid.ts';
import type { Report } from '../../problems.ts';
import type { Entry, MapDescription } from '../../schema/description.ts';
import { countByBorder } from './guess-legend.ts';

type Legend = ReadonlyMap<string, Entry>;

/** `rows` are the lines that the grid was cut from. */
export function warnAboutGuesses(grid: Grid, rows: readonly Row[], legend: Legend, report: Report): void {
  const walls = grid.symbols.map((symbol) => isWall(legend.get(symbol) ?? {}));
  if (isInverted(grid, walls)) {
    const symbol = grid.symbols[1];
    report.warn(
      firstPlace(grid, 1),
      `the border is ${symbol}, which is read as floor; if it is the wall, use --walls=${symbol}`,
    );
  }
  warnOfGuessedWalls(grid, walls, report);
  if (hasHeadings(grid)) {
    report.warn(grid.where(0, 0), 'this row counts the columns, but is read as cells; delete any headings');
  }
  const second = secondGrid(grid, rows, walls);
  if (second > 0) {
    report.warn(grid.where(0, second), 'another grid seems to begin here, but all are read as one; keep one to a file');
  }
  if (isMostlyLetters(grid, legend)) {
    report.warn(grid.where(0, 0), 'this looks like text and not a grid; each letter is read as a thing on the floor');
  }
}

/** Warns if under an eighth of the cells inside the border are open, which suggests that the floor was read as wall. */
export function warnIfCramped({ storeys: [{ grid }], legend }: MapDescription, report: Report): void {
  const { symbols, counts, width, height } = grid;
  const open = counts.reduce((sum, count, i) => sum + (isSolidWall(legend.get(symbols[i])) ? 0 : count), 0);
  if (open === 0 || open * 8 >= (width - 2) * (height - 2)) return;
  const message = `there is almost nothing to stand on: ${open} of ${width * height} cells`;
  report.warn(grid.where(0, 0), `${message}; if some floor is read as wall, name the walls with --walls`);
}

/** `0`, `$` and the blank are floor in most grids, and wall in some. */
function warnOfGuessedWalls(grid: Grid, walls: readonly boolean[], report: Report): void {
  const { symbols, counts } = grid;
  const flag = (list: readonly string[]): string => `--walls='${list.join(list.some((s) => s.length > 1) ? ',' : '')}'`;
  const all = symbols.filter((_, index) => walls[index]);
  for (const [index, symbol] of symbols.entries()) {
    const where = firstPlace(grid, index);
    // Beside -1 for no tile, 0 is certainly a tile.
    if (walls[index] && (symbol === '$' || (symbol === '0' && !symbols.includes('-1')))) {
      report.warn(
        where,
        `${symbol} is read as a wall, since it is on the border; if it is not, use ${flag(all.filter((s) => s !== symbol))}`,
      );
    } else if (symbol === '$' && all.length === 0 && counts[index] > 1) {
      report.warn(where, `$ is read as treasure, and there are no walls; if it is the wall, use ${flag(['$'])}`);
    }
  }
  const commonest = counts.indexOf(Math.max(...counts.slice(1)), 1);
  const isPath = walls[commonest] ? /^(?:F|floor|path|room)$/i.test(symbols[commonest]) : all.length === 0;
  if (isPath && symbols[commonest] !== '$' && counts[0] * 4 > grid.cells.length && hasGaps(grid)) {
    report.warn(firstPlace(grid, commonest), `blank cells are read as floor; if they are rock, use ${flag([' '])}`);
  }
}

/** Whether a row has a blank in it, besides its padding. */
const hasGaps = ({ cells, width, lengths }: Grid): boolean =>
  lengths.some((length, y) => cells.subarray(y * width, y * width + length).includes(0));

/** Whether a grid is of two numbers, and the first is floor but nearly all of the border, around a maze of the other. */
function isInverted(grid: Grid, walls: readonly boolean[]): boolean {
  const { width, height, symbols, counts } = grid;
  if (symbols.length !== 3 || !/^-?\d+$/.test(symbols[2]) || !/^-?\d+$/.test(symbols[1]) || walls[1]) return false;
  const outline = 2 * (width + height - 2);
  const fillsInside = counts[2] * 3 >= width * height - outline;
  return Math.min(width, height) > 3 && fillsInside && countByBorder(grid).border[1] > 0.85 * outline;
}

/** Whether the first row is like `0 1 2 3 4`, `V1 V2 V3 V4 V5` or `A B C D E`. */
function hasHeadings({ cells, symbols, width }: Grid): boolean {
  const labels = Array.from(cells.subarray(0, Math.min(width, 9)), (index) => symbols[index].trim()).filter(Boolean);
  const codes = labels.map((label) => label.charCodeAt(label.length - 1));
  return labels.length >= 5 && /^(?:\D*[01]|A)$/.test(labels[0]) && codes.every((code, x) => code === codes[0] + x);
}

/** The first row after a gap in the file that has solid wall on both sides of it, or -1. */
function secondGrid({ cells, width, height }: Grid, rows: readonly Row[], walls: readonly boolean[]): number {
  const isSolid = (y: number): boolean => cells.subarray(y * width, (y + 1) * width).every((i) => i === 0 || walls[i]);
  const step = (y: number): number => rows[y].line - rows[y - 1].line;
  return rows.findIndex((_, y) => y >= 3 && y <= height - 3 && step(y) > step(y - 1) && isSolid(y - 1) && isSolid(y));
}

function isMostlyLetters({ symbols, counts, cells }: Grid, legend: Legend): boolean {
  const letters = counts.filter((_, index) => /^[a-z]$/.test(symbols[index]) && legend.get(symbols[index])?.thing);
  return letters.length >= 5 && 2 * letters.reduce((sum, count) => sum + count) > cells.length - counts[0];
}
