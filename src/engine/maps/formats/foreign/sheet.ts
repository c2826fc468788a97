// Delimited text, as spreadsheets save it.

import { parse } from 'csv-parse/browser/esm/sync';
import { checkLineCount, type Grid, makeGrid, plainSymbol, type Row, rowsOf, skippedLines } from '../../grid.ts';
import type { Report } from '../../problems.ts';
import { MAX_ROW } from '../../schema/limits.ts';
import { at, type Source } from '../../source.ts';
import { dropProse, dropSize, SAMPLE, trimRows, wordsIn } from './captions.ts';

const SEPARATORS = [',', ';', '\t'];
/** Excel's way to name the separator. */
const SEP_LINE = /^"?sep=(.)"?$/i;

/** The separator of a delimited grid. In a file that is not named .csv, most rows must be cells and separators. */
export function findSeparator(source: Source, rows: readonly Row[]): string | undefined {
  const declared = SEP_LINE.exec(rows[0]?.text ?? '')?.[1];
  const texts = rows.flatMap(({ line, text }) => (text === '' ? [] : [source.lines[line].slice(0, SAMPLE)]));
  const share = (test: (text: string) => boolean): number => texts.filter(test).length / texts.length;
  if (/\.[ct]sv$/i.test(source.file)) {
    const shares = SEPARATORS.map((separator) => share((text) => text.includes(separator)));
    if (Math.max(...shares) > 0) return declared ?? SEPARATORS[shares.indexOf(Math.max(...shares))];
  }
  const isCell = (cell: string): boolean =>
    /^"?(?:-?\d{1,4}(?:\.0+)?|0x[\da-f]+|.?\p{M}?|[\w-]*[a-z]{2}[\w.-]*)"?$/iu.test(cell.trim());
  const isRow = (text: string, separator: string): boolean => {
    const cells = text.trim().split(separator);
    return cells.length > 2 && cells.slice(0, -1).every(isCell);
  };
  const drawn = texts.filter((text) => wordsIn(text).length === 0 && !/^[\s\d]{0,10}$/.test(text));
  const isMost = (list: readonly string[], separator: string): boolean =>
    list.filter((text) => isRow(text, separator)).length > 0.7 * list.length;
  return (
    declared ??
    [...SEPARATORS, '|'].find((separator) => (drawn.length > 1 && isMost(drawn, separator)) || isMost(texts, separator))
  );
}

export interface Sheet {
  readonly grid: Grid;
  readonly rows: readonly Row[];
  /** A phrase that lists the lines that were left out, or ''. */
  readonly skipped: string;
}

/** Reads the cells of a sheet. Blank ones are the space, and those that end a row are dropped. */
export function readSheet(source: Source, separator: string, report: Report): Sheet {
  const cellsOf = ({ line, text }: Row): string[] => {
    const cells = split(text.slice(0, MAX_ROW), separator, (message) => report.stop(at(source, line), message)).map(
      plainSymbol,
    );
    return cells.slice(0, cells.findLastIndex((cell) => cell !== ' ') + 1);
  };
  const isEmpty = (row: Row): boolean => row.text.replaceAll(separator, '').replace(/["\s]/g, '') === '';
  const lines = rowsOf(source).filter(
    ({ line, text }) => (text || source.lines[line].includes(separator)) && !SEP_LINE.test(text),
  );
  checkLineCount(source, lines, report);
  // A row of empty cells is a row of floor, though trimming its tabs leaves nothing of it.
  const all = lines.map((row) => ({ ...row, text: row.text || separator }));
  const drawn = all.filter((row) => !isEmpty(row));
  const isNamed = drawn.filter((row) => wordsIn(row.text).length > 0).length * 2 > drawn.length;
  const isTitle = (row: Row): boolean => {
    const [first = '', ...rest] = cellsOf(row);
    const others = (): Row[] => drawn.filter((other) => other !== row);
    const isSentence = /^(?:#|\/\/)\s|\S[\s:]+\S/.test(first) && !rest.includes(first);
    const isHeading = rest.length === 0 && /^\p{Lu}/u.test(first) && !others().some(({ text }) => /\p{Lu}/u.test(text));
    return first.startsWith('```') || isHeading || (isSentence && !others().some(({ text }) => text.includes(first)));
  };
  // A word among the numbers of a full row, such as "door", does not make it a title.
  const isCells = (row: Row): boolean => {
    const marks = cellsOf(row).filter((cell) => cell !== ' ' && wordsIn(cell).length === 0);
    return marks.length >= 0.7 * cellsOf(drawn[drawn.length >> 1]).length;
  };
  const body = dropSize(isNamed ? trimRows(drawn, isTitle) : dropProse(drawn, isCells), (row) => cellsOf(row).length);
  const from = body[0] === drawn[0] ? 0 : body[0]?.line;
  const kept = new Set(body);
  const rows = all.filter(
    (row) => kept.has(row) || (isEmpty(row) && row.line >= from && row.line < (body.at(-1)?.line ?? 0)),
  );
  const where: Grid['where'] = (x, y) => {
    const { line = 0, text = '' } = rows[y] ?? {};
    return () =>
      at(source, line, Math.min(text.split(separator, x).join(separator).length + Math.sign(x), text.length))();
  };
  const grid = makeGrid(rows.length, (y) => cellsOf(rows[y]), where, report);
  return { grid, rows, skipped: skippedLines(drawn, body) };
}

function split(text: string, delimiter: string, fail: (message: string) => never): string[] {
  // Without quotes there is nothing to parse, and this is ten times as fast.
  if (!text.includes('"')) return text.split(delimiter);
  try {
    return parse(text, { delimiter, trim: true, relax_quotes: true })[0] ?? [];
  } catch {
    return fail('a quoted cell is not closed where it should be; check the quotes on this line');
  }
}
