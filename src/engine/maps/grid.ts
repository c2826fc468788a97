import { MAX_SIDE } from '../world/world.ts';
import type { Report, Where } from './problems.ts';
import { MAX_ROW, MAX_SYMBOLS } from './schema/limits.ts';
import { at, type Source } from './source.ts';

/** A rectangle of symbols. Short rows are padded with symbol 0, which is always the space. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  /** Row by row, each cell's index in `symbols`. */
  readonly cells: Uint16Array;
  /** Of each row, before padding. Work on a ragged grid should follow these, and not its area. */
  readonly lengths: readonly number[];
  readonly symbols: readonly string[];
  /** How many cells hold each symbol. */
  readonly counts: readonly number[];
  where(x: number, y: number): Where;
}

/** The part of a line that holds one row of a grid. `line` and `offset` count from 0. */
export interface Row {
  readonly line: number;
  readonly offset: number;
  readonly text: string;
}

/** Matches each character of a text, with any accents. ASCII text skips the Unicode pattern, which is slow to compile. */
export const characterIn = (text: string): RegExp => (/[^ -~]/.test(text) ? /.\p{M}*/gsu : /./g);

const tooLarge = (what: string): string => `the grid has more than ${MAX_SIDE} ${what}, which is the limit`;

/** Builds a grid from the symbols of each row, which are asked for one row at a time to keep memory low. */
export function makeGrid(
  height: number,
  symbolsOf: (y: number) => readonly string[],
  where: Grid['where'],
  report: Report,
): Grid {
  if (height > MAX_SIDE) report.stop(where(0, MAX_SIDE), tooLarge('rows'));
  const indexes = new Map([[' ', 0]]);
  const counts = [0];
  const rows = Array.from({ length: height }, (_, y) => {
    const symbols = symbolsOf(y);
    if (symbols.length > MAX_SIDE) report.stop(where(MAX_SIDE, y), tooLarge('columns'));
    const row = new Uint16Array(symbols.length);
    for (let x = 0; x < row.length; x++) {
      let index = indexes.get(symbols[x]);
      if (index === undefined) {
        index = counts.push(0) - 1;
        if (index > MAX_SYMBOLS) report.stop(where(x, y), `the grid has more than ${MAX_SYMBOLS} different symbols`);
        indexes.set(symbols[x], index);
      }
      counts[index]++;
      row[x] = index;
    }
    return row;
  });
  const lengths = rows.map((row) => row.length);
  const width = Math.max(0, ...lengths);
  const cells = new Uint16Array(width * height);
  rows.forEach((row, y) => {
    cells.set(row, y * width);
    counts[0] += width - row.length;
  });
  return { width, height, cells, lengths, symbols: [...indexes.keys()], counts, where };
}

/** The grid whose cells are the characters of each row, or else the matches of `cell`, each passed through `tidy`. */
export function textGrid(
  source: Source,
  rows: readonly Row[],
  report: Report,
  cell?: RegExp,
  tidy?: (match: string) => string,
): Grid {
  const symbolsOf = (y: number): string[] => {
    const text = rows[y].text.slice(0, MAX_ROW);
    const matches = text.match(cell ?? characterIn(text)) ?? [];
    return tidy ? matches.map(tidy) : matches;
  };
  const where: Grid['where'] = (x, y) => () => {
    const { line, offset, text } = rows[Math.min(y, rows.length - 1)] ?? { line: 0, offset: 0, text: '' };
    // A row of an array may run over several lines.
    const before = text.slice(0, [...text.slice(0, MAX_ROW).matchAll(cell ?? characterIn(text))][x]?.index).split('\n');
    return at(source, line + before.length - 1, (before.length > 1 ? 0 : offset) + before[before.length - 1].length)();
  };
  return makeGrid(rows.length, symbolsOf, where, report);
}

/** Whether every second character is a space, as in a grid drawn at double width. */
export function isSpaced(rows: readonly Row[]): boolean {
  const characters = ({ text }: Row): string[] => text.slice(0, MAX_ROW).match(characterIn(text)) ?? [];
  const alternates = (row: Row): boolean => characters(row).every((mark, x) => x % 2 === 0 || mark === ' ');
  return rows.length > 2 && rows.every(alternates) && rows.some((row) => row.text.length > 4);
}

export function spacedGrid(source: Source, rows: readonly Row[], report: Report): Grid {
  return textGrid(source, rows, report, /.\p{M}* ?/gsu, (cell) => cell.trim() || ' ');
}

/** Lines `from` up to `to` as rows, without trailing spaces or the blank lines at the end. */
export function rowsOf(source: Source, from = 0, to = source.lines.length): Row[] {
  let end = to;
  while (end > from && source.lines[end - 1].trim() === '') end--;
  return source.lines.slice(from, end).map((text, index) => ({ line: from + index, offset: 0, text: text.trimEnd() }));
}

export const skipBlank = (rows: readonly Row[]): Row[] => rows.slice(rows.findIndex((row) => row.text !== ''));

/** The first and last cells of a row that are not blank; both -1 if there are none. */
export function drawnSpan({ cells, lengths, width }: Grid, y: number): [first: number, last: number] {
  const row = cells.subarray(y * width, y * width + (lengths[y] ?? 0));
  return [row.findIndex((symbol) => symbol > 0), row.findLastIndex((symbol) => symbol > 0)];
}

/** Where a symbol first occurs. */
export function firstPlace(grid: Grid, index: number): Where {
  return () => {
    const cell = grid.cells.indexOf(index);
    return grid.where(cell % grid.width, Math.floor(cell / grid.width))();
  };
}

/** A whole number as programs write it: `07`, `7.`, `7.0`, `7.000e+00` or `0x07`. */
const WHOLE = /^(?:-?\d+(?:\.0*)?|-?\d\.\d+e\+0\d|0x[\da-f]+)$/i;

/** A cell without its quotes or padding, and a whole number in its plain form. An empty cell is the space. */
export function plainSymbol(cell: string): string {
  if (cell.length === 1) return cell;
  const bare = cell.trim().replace(/^(["'])(.*)\1$/, '$2');
  return (WHOLE.test(bare) ? String(Number(bare)) : bare.normalize()) || ' ';
}

/** Refuses a file with more lines than a grid and its captions could have, before any slower analysis. */
export function checkLineCount(source: Source, rows: readonly Row[], report: Report): void {
  if (rows.length > 3 * MAX_SIDE) report.stop(at(source, rows[MAX_SIDE].line), tooLarge('rows'));
}

/** A phrase that lists the non-empty lines that were left out of the grid. */
export function skippedLines(all: readonly Row[], kept: readonly Row[]): string {
  const used = new Set(kept.map((row) => row.line));
  const lines = all.filter((row) => row.text !== '' && !used.has(row.line)).map((row) => row.line + 1);
  if (lines.length === 0) return '';
  return `, leaving out line${lines.length > 1 ? 's' : ''} ${lines.slice(0, 8).join(', ')}${lines.length > 8 ? ', ...' : ''}`;
}
