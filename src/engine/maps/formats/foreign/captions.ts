// What people write around a grid: titles, comments, notes and its size.

import type { Row } from '../../grid.ts';

const COMMENT = /^\s*(?:\/\/+ ?[\p{L}\d]|; +[\p{L}\d]|\/\* |```)/u;
/** The lines that open and close an array or a long string in a program. */
const BRACKET = /^\s*(?:[[{]|(?:[\]}`]|"""|''')[,;]?)$|\w\W*= *(?:[[{`]|"""|''')\\?$/;
/** A heading or a number of an INI file. */
const SETTING = /^\s*(?:\[[a-z]{3,}\]|[a-z]\w* *= *-?[\d.]+)$/i;
const NUMBERS = /^\s*(?:-?\d{1,4}(?:\.\d+)?(?:[\s,;x×]+|$)){1,4}$/i;
/** A size, a start and the like take no more lines than this. */
const MAX_NUMBER_LINES = 6;
/** Characters of a row that are enough to tell what it is. */
export const SAMPLE = 200;

/** Runs of three or more different letters. `RGBYO` are the colours of walls, and spell nothing. */
export function wordsIn(text: string): string[] {
  const runs = text.slice(0, SAMPLE).match(/\p{L}{3,}/gu) ?? [];
  return runs.filter((run) => new Set(run).size >= 3 && /[^RGBYO]/.test(run));
}

const alphabetOf = (rows: readonly Row[]): Set<string> =>
  new Set(rows.flatMap((row) => [...new Set(row.text.slice(0, SAMPLE))]));

/** Drops blank rows and those that `unwanted` picks from both ends. */
export function trimRows(rows: readonly Row[], unwanted?: (row: Row, index: number) => boolean): Row[] {
  const keep = (row: Row, index: number): boolean => row.text !== '' && !unwanted?.(row, index);
  return rows.slice(Math.max(rows.findIndex(keep), 0), rows.findLastIndex(keep) + 1);
}

/**
 * Drops comments, and the prose above and below a grid: rows mostly of letters that the grid itself does not use,
 * unless `isCells` knows better.
 */
export function dropProse(all: readonly Row[], isCells?: (row: Row) => boolean): Row[] {
  const rows = all.filter((row) => ![COMMENT, BRACKET, SETTING].some((kind) => kind.test(row.text.slice(0, SAMPLE))));
  const plain = rows.filter((row) => row.text !== '' && wordsIn(row.text).length === 0);
  if (plain.length < 2) return trimRows(rows);
  const alphabet = alphabetOf(plain);
  const isProse = ({ text }: Row): boolean => {
    const foreign = (word: string): boolean => new Set([...word].filter((letter) => !alphabet.has(letter))).size >= 2;
    const marks = [...text.slice(0, SAMPLE).replace(/[\s,;]/g, '')];
    const letters = marks.filter((mark) => /\p{L}/u.test(mark)).length;
    const fitsGrid = !/\s/.test(text) && text.length === plain[0].text.length && !/\p{Ll}{3}/u.test(text);
    const cells = marks.filter((mark) => alphabet.has(mark)).length;
    return !fitsGrid && wordsIn(text).some(foreign) && (letters >= cells || /\p{L}{3}:|\p{L}{2} \p{L}{3}/u.test(text));
  };
  // A rule under or over a title is made of a character that the grid does not have.
  const isLine = ({ text }: Row): boolean => /^([=~*_-])\1\1+$/.test(text.slice(0, SAMPLE));
  const inGrid = alphabetOf(plain.filter((row) => !isLine(row)));
  const isRule = (row: Row, index: number): boolean =>
    isLine(row) && !inGrid.has(row.text[0]) && [rows[index - 1], rows[index + 1]].some((next) => next && isProse(next));
  const grid = trimRows(rows, (row, index) => (isProse(row) && !isCells?.(row)) || isRule(row, index));
  return alphabet.has('#') ? grid : grid.filter((row) => !row.text.startsWith('#') || !isProse(row));
}

/** Drops labels too short to be prose, such as `E1M1` or `P 3 4`, from around a grid that is otherwise a rectangle. */
export function dropLabels(rows: readonly Row[]): readonly Row[] {
  const width = rows[rows.length >> 1]?.text.length;
  const grid = trimRows(rows, ({ text }) => text.length < width && /^[\p{L}#].*\S/u.test(text));
  if (grid.length < 3 || grid.length === rows.length || grid.some(({ text }) => text.length !== width)) return rows;
  const alphabet = alphabetOf(grid);
  return trimRows(rows, ({ line, text }) => !alphabet.has(text[0]) && !grid.some((row) => row.line === line));
}

/** Drops the short lines of numbers above and below a grid: its size, where to start, and the like. */
export function dropSize(rows: readonly Row[], widthOf: (row: Row) => number): readonly Row[] {
  return dropLeadingNumbers(dropLeadingNumbers(rows, widthOf).toReversed(), widthOf).toReversed();
}

function dropLeadingNumbers(rows: readonly Row[], widthOf: (row: Row) => number): readonly Row[] {
  const isShort = ({ text }: Row): boolean => text === '' || NUMBERS.test(text.slice(0, SAMPLE));
  const firstLong = rows.slice(0, MAX_NUMBER_LINES + 1).findIndex((row) => !isShort(row));
  for (let count = firstLong < 0 ? Math.min(MAX_NUMBER_LINES, rows.length - 2) : firstLong; count > 0; count--) {
    const head = rows.slice(0, count).filter((row) => row.text !== '');
    const rest = trimRows(rows.slice(count));
    const grid = rest.filter((row) => firstLong < 0 || !isShort(row));
    if (firstLong > 0 && grid.every(({ text }) => !/\d/.test(text))) return rest;

    // Above a grid of digits these lines could be rows of it, unless they give its size or spoil a rectangle.
    const widths = grid.slice(0, SAMPLE).map(widthOf);
    const width = Math.max(...widths);
    const numbers = head.flatMap(({ text }) => (text.match(/\d+/g) ?? []).map(Number));
    const [hasWidth, hasHeight] = [width, rest.length].map((side) => side > 1 && numbers.includes(side));
    const narrow = head.every((row) => widthOf(row) < width);
    const unlikeRows = head.every(({ text }) => /[2-9]/.test(text));
    const spoils =
      unlikeRows && widths.every((other) => other === width) && head.every(({ text }) => /\d\D+\d/.test(text));
    if (narrow ? hasWidth || hasHeight || spoils : unlikeRows && hasWidth && hasHeight) return rest;
  }
  return rows;
}
