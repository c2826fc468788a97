// Grids that come with no legend: of characters, of numbers, or as an array in a program.

import { completeLegend } from '../../default-legend.ts';
import {
  checkLineCount,
  type Grid,
  isSpaced,
  plainSymbol,
  type Row,
  rowsOf,
  skippedLines,
  spacedGrid,
  textGrid,
} from '../../grid.ts';
import type { Report } from '../../problems.ts';
import type { MapDescription, ReadOptions } from '../../schema/description.ts';
import { at, type Source } from '../../source.ts';
import { chooseLevel } from '../choose.ts';
import { findArrays, ITEM, type TextArray } from './arrays.ts';
import { dropLabels, dropProse, dropSize, SAMPLE } from './captions.ts';
import { guessLegend } from './guess-legend.ts';
import { warnAboutGuesses } from './guess-warnings.ts';
import { findSeparator } from './sheet.ts';
import { readSpreadsheet } from './spreadsheet.ts';

/** A cell between spaces. A semicolon may end the row. */
const WORD = /[^\s;]+|;(?!$)/g;

/** A grid with no legend. `rows` are the lines that it was cut from, if any. */
export function describeGrid(
  format: string,
  rows: readonly Row[],
  grid: Grid,
  { walls }: ReadOptions,
  report: Report,
): MapDescription {
  if (grid.width === 0) report.stop(grid.where(0, 0), 'there is no grid in this file');
  const legend = completeLegend([grid], guessLegend(report.content, grid), walls, report);
  if (walls === undefined) warnAboutGuesses(grid, rows, legend, report);
  return { format, storeys: [{ level: 0, grid }], legend };
}

export function readArray(
  source: Source,
  arrays: readonly TextArray[],
  options: ReadOptions,
  report: Report,
): MapDescription {
  const all = arrays.map((array) => {
    const [{ line, offset }] = array.rows;
    return {
      ...array,
      name: `${array.width}x${array.rows.length} at line ${line + 1}`,
      where: at(source, line, offset),
    };
  });
  const inOrder = all.toSorted(({ rows: [a] }, { rows: [b] }) => a.line - b.line || a.offset - b.offset);
  const { rows, lists, name, width, where } = chooseLevel(inOrder, 'arrays', options, report, all[0]);
  if (width === 2 && rows.length > 3)
    report.warn(where, 'these pairs are read as rows of two cells; a list of points is not a map');
  const grid = lists ? textGrid(source, rows, report, ITEM, plainSymbol) : textGrid(source, rows, report);
  return describeGrid(`an array of ${lists ? 'rows' : 'strings'}, ${name}`, rows, grid, options, report);
}

export const isXml = ({ text }: Source): boolean =>
  /^\s*<(?:\?xml|!doctype|!--|[a-z][\w:.-]*(?:\s+[\w:.-]+\s*=|>[\s\S]*<\/))/i.test(text);

/** In XML that is not Tiled's, only a block of numbers is a map. */
export function readXml(source: Source, options: ReadOptions, report: Report): MapDescription {
  const arrays = findArrays(source, true);
  if (arrays.length > 0) return readArray(source, arrays, options, report);
  return report.stop(
    at(source),
    "this is XML, but not a Tiled map; save it as Tiled's .tmx, or copy the grid to a text file",
  );
}

/** A grid with no settings, however its cells are written. */
export function readPlainGrid(source: Source, options: ReadOptions, report: Report): MapDescription {
  const describe = (format: string, rows: readonly Row[], grid: Grid): MapDescription =>
    describeGrid(format, rows, grid, options, report);
  const unfenced = source.lines.findIndex((line) => /^\[legend[\].]/.test(line));
  if (unfenced >= 0) report.warn(at(source, unfenced), 'this legend is not read; put it between two lines of +++');

  const isSheet = /\.[ct]sv$/i.test(source.file) && source.lines.some((line) => /[,;\t]/.test(line));
  const arrays = isSheet ? [] : findArrays(source);
  if (arrays.length > 0) return readArray(source, arrays, options, report);

  const lines = rowsOf(source);
  checkLineCount(source, lines, report);
  const separator = findSeparator(source, lines);
  if (separator) return readSpreadsheet(source, separator, options, report);

  const body = dropLabels(dropProse(lines));
  const separated = dropSize(filled(body), (row) => row.text.match(WORD)?.length ?? 0);
  const { cellWidth } = options;
  if (!cellWidth && isNumbers(separated)) {
    return describe(
      `a grid of numbers${skippedLines(lines, separated)}`,
      separated,
      textGrid(source, separated, report, WORD, plainSymbol),
    );
  }
  const spaced = dropSize(filled(body), (row) => Math.ceil(row.text.length / 2));
  if (!cellWidth && isSpaced(spaced)) {
    const grid = spacedGrid(source, spaced, report);
    return describe(
      `a grid of characters with spaces between (or, with --cell-width 1, floor)${skippedLines(lines, spaced)}`,
      spaced,
      grid,
    );
  }
  const rows = tidy(
    dropSize(body, (row) => row.text.length),
    source,
    report,
  );
  const skipped = skippedLines(lines, rows);
  if (cellWidth && cellWidth > 1) {
    // `##` and `# ` are both `#`.
    const symbolOf = (cell: string): string =>
      new Set(cell.trim()).size > 1 ? cell.trim() : ([...cell.trim()][0] ?? ' ');
    const grid = textGrid(source, rows, report, new RegExp(`.{1,${cellWidth}}`, 'gsu'), symbolOf);
    return describe(`a grid of ${cellWidth} characters to a cell${skipped}`, rows, grid);
  }
  if (!cellWidth && isPaired(rows)) {
    report.warn(at(source, rows[0].line), 'each character is read as a cell; if they go in pairs, use --cell-width 2');
  }
  return describe(`a grid of characters${skipped}`, rows, textGrid(source, rows, report));
}

const filled = (rows: readonly Row[]): Row[] => rows.filter((row) => row.text !== '');

/** Whether nearly every pair of characters is one of a few, none of which is another's half: `##` or `[]`, and `  `. */
function isPaired(rows: readonly Row[]): boolean {
  const texts = rows.slice(0, SAMPLE).map(({ text }) => text.slice(0, SAMPLE));
  if (rows.length < 3 || !texts.every((text) => /^(?:[ -~]{2})*$/.test(text)) || texts[0].length < 8) return false;
  const pairs = texts.flatMap((text) => text.match(/../g) ?? []);
  const wall = pairs.find((pair) => pair.trim() !== '') ?? '';
  const inner = texts.slice(1, -1).flatMap((text) => text.slice(2, -2).match(/../g) ?? []);
  const isHalf = (pair: string): boolean => pair !== wall && [...wall].some((mark) => pair.includes(mark));
  return !pairs.some(isHalf) && inner.some((pair) => pair !== wall) && (wall[0] !== wall[1] || inner.includes(wall));
}

/** Whether spaces only separate numbers here, rather than being the floor between runs of digits. */
function isNumbers(rows: readonly Row[]): boolean {
  const plain = (word: string): string => (/^-?\d\.\d|^0x/.test(word) ? plainSymbol(word) : word);
  const words = rows.slice(0, SAMPLE).map((row) => row.text.match(WORD)?.map(plain) ?? []);
  const hasZero = words.some((row) => row.some((word) => word === '0' || word === '00' || word === '-1'));
  const isCell = (word: string): boolean => /^(?:-?\d{1,2}|\D)$/.test(word) || (hasZero && /^[1-9]\d\d$/.test(word));
  if (!words.some((row) => row.some((word) => /\d/.test(word))) || !words.every((row) => row.every(isCell)))
    return false;
  const even = words.every((row) => row.length === words[0].length);
  return words.some((row) => row.length > 2) && (even || (hasZero && rows.every((row) => !/\S {3,}\S/.test(row.text))));
}

/** Removes what is on every row but is no part of it: tabs in front, a comma or semicolon behind, blank lines between. */
function tidy(all: readonly Row[], source: Source, report: Report): Row[] {
  const drawn = filled(all);
  const indent = /^\t*/.exec(drawn[0]?.text ?? '')?.[0] ?? '';
  const offset = drawn.every((row) => row.text.startsWith(indent)) ? indent.length : 0;
  const commas =
    drawn.length > 2 &&
    [',', ';'].some((mark) => drawn.slice(0, -1).every(({ text }) => text.indexOf(mark) === text.length - 1));
  // Where spaces are the floor, a blank line may well be a row of it.
  const doubleSpaced = all.every((row, y) => (row.text === '') === (y % 2 === 1));
  const keepsBlanks = !doubleSpaced && drawn.some((row) => /\S +\S/.test(row.text));
  const blank = keepsBlanks && all.find((row) => row.text === '');
  if (blank)
    report.warn(at(source, blank.line), 'this empty line is read as a row of floor; delete it if it is not one');
  return (keepsBlanks ? all : drawn).map(({ line, text }) => ({
    line,
    offset,
    text: (commas ? text.replace(/[,;]$/, '') : text).slice(offset),
  }));
}
