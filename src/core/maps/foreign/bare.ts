import { completeLegend } from '../default-legend.ts';
import type { MapDescription, MapOptions } from '../description.ts';
import {
  type Grid,
  isSpaced,
  plainSymbol,
  type Row,
  rowsOf,
  skippedLines,
  spacedGrid,
  textGrid,
  tooManyLines,
} from '../grid.ts';
import type { Report } from '../problems.ts';
import { at, type Source } from '../source.ts';
import { findArray, ITEM } from './arrays.ts';
import { dropLabels, dropProse, dropSize, SAMPLE } from './captions.ts';
import { guessLegend } from './dialect.ts';
import { warnOfDoubts } from './doubts.ts';
import { findSeparator } from './sheet.ts';
import { readSpreadsheet } from './spreadsheet.ts';

/** A cell between spaces. A semicolon may end the row. */
const WORD = /[^\s;]+|;(?!$)/g;

/** A grid with no settings, however its cells are written. */
export function readBare(source: Source, options: MapOptions, report: Report): MapDescription {
  const describe = (format: string, rows: readonly Row[], grid: Grid): MapDescription => {
    if (grid.width === 0) report.stop(at(source), 'there is no grid in this file');
    const legend = completeLegend([grid], guessLegend(grid), options.walls, report);
    if (options.walls === undefined) warnOfDoubts(grid, rows, legend, report);
    return { format, storeys: [{ level: 0, grid }], legend };
  };
  const unfenced = source.lines.findIndex((line) => /^\[legend[\].]/.test(line));
  if (unfenced >= 0) report.warn(at(source, unfenced), 'this legend is not read; put it between two lines of +++');

  const isSheet = /\.[ct]sv$/i.test(source.file) && source.lines.some((line) => /[,;\t]/.test(line));
  const array = isSheet ? undefined : findArray(source);
  if (array) {
    const { rows, lists } = array;
    const grid = lists ? textGrid(source, rows, report, ITEM, plainSymbol) : textGrid(source, rows, report);
    return describe(`an array of ${lists ? 'rows' : 'strings'}`, rows, grid);
  }
  if (/\.json$/i.test(source.file))
    report.stop(at(source), 'found no rows in this JSON; a map is like [[1, 1, 1], [1, 0, 1], ...]');

  const lines = rowsOf(source);
  tooManyLines(source, lines, report);
  const separator = findSeparator(source, lines);
  if (separator) return readSpreadsheet(source, separator, options, report);

  const body = dropLabels(dropProse(lines));
  const separated = dropSize(filled(body), (row) => row.text.match(WORD)?.length ?? 0);
  if (isNumbers(separated)) {
    return describe(
      `a grid of numbers${skippedLines(lines, separated)}`,
      separated,
      textGrid(source, separated, report, WORD, plainSymbol),
    );
  }
  const spaced = dropSize(filled(body), (row) => Math.ceil(row.text.length / 2));
  if (isSpaced(spaced)) {
    const grid = spacedGrid(source, spaced, report);
    return describe(`a grid of characters with spaces between${skippedLines(lines, spaced)}`, spaced, grid);
  }
  const rows = tidy(
    dropSize(body, (row) => row.text.length),
    source,
    report,
  );
  return describe(`a grid of characters${skippedLines(lines, rows)}`, rows, textGrid(source, rows, report));
}

const filled = (rows: readonly Row[]): Row[] => rows.filter((row) => row.text !== '');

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

/** Removes what is on every row but is no part of it: tabs in front, a comma behind, blank lines between. */
function tidy(all: readonly Row[], source: Source, report: Report): Row[] {
  const drawn = filled(all);
  const indent = /^\t*/.exec(drawn[0]?.text ?? '')?.[0] ?? '';
  const offset = drawn.every((row) => row.text.startsWith(indent)) ? indent.length : 0;
  const commas = drawn.length > 2 && drawn.slice(0, -1).every(({ text }) => text.indexOf(',') === text.length - 1);
  // Where spaces are the floor, a blank line may well be a row of it.
  const doubleSpaced = all.every((row, y) => (row.text === '') === (y % 2 === 1));
  const keepsBlanks = !doubleSpaced && drawn.some((row) => /\S +\S/.test(row.text));
  const blank = keepsBlanks && all.find((row) => row.text === '');
  if (blank)
    report.warn(at(source, blank.line), 'this empty line is read as a row of floor; delete it if it is not one');
  return (keepsBlanks ? all : drawn).map(({ line, text }) => ({
    line,
    offset,
    text: (commas ? text.replace(/,$/, '') : text).slice(offset),
  }));
}
