// A grid as it stands in a program or in JSON: `{1, 1, 1},` rows, one flat list, or a list of strings.

import { MAX_SIDE } from '../../../world/world.ts';
import type { Row } from '../../grid.ts';
import type { Source } from '../../source.ts';
import { SAMPLE } from './captions.ts';

/** One item of a list: a string, a number or a name. */
export const ITEM = /"[^"\n]*"|'[^'\n]*'|[^\s,"']+/g;

const LIST = /[[{(]([^[\]{}()]+)[\]})]/g;
/** A quoted cell of a spreadsheet, or a key: not a row of characters. */
const NAME = /^(?=.*[aeiou])(?=.*[^aeiou])(?!(.)\1\1)[a-z][\w-]*$/i;
const STRING = /"([^"\n]*)"|'([^'\n]*)'/g;
/** What may stand between two rows: commas, line breaks, ways of joining strings, and comments. */
const BETWEEN = /^[\s,\\+]*$/;
/** Or what adds the next row to a variable, as `map += L` and `map.push_back(` do, or to a YAML list. */
const ADDS = /^\)?;?\s+(?:-|[\w.]+(?: *\+=|\[\d+\] *=|\.(?:push(?:_back)?|append|add)\()) *L?$/i;
/** A line of numbers, perhaps after the bracket that opens their list. */
const NUMBERS = /^([^[{(]*(?:\[[^\]]*\][^[{(]*)?[=:] *(?:new \w+\[\] *)?[[{(])?(\s*-?\d+\s*,\s*-?\d+\s*,[-\d\s,]*)/;
const COMMENTS = /(?:\/\/|#|--).*|\/\*.*?\*\//g;
/** Beside a larger array, one with a shorter side than this is ignored without a warning. */
const LEAST_SIDE = 4;
const MAX_ARRAYS = 1000;

/** Each run of two or more matches with only commas and the like between them, as rows. */
function runsOf(text: string, pattern: RegExp, isRow: (inside: string) => boolean): Row[][] {
  const runs: Row[][] = [];
  let run: Row[] = [];
  let [line, lineStart, end] = [0, 0, 0];
  let lineEnd = text.indexOf('\n');
  for (const match of text.matchAll(pattern)) {
    const inside = match[1] ?? match[2];
    if (!isRow(inside)) continue;
    const gap = text.slice(end, match.index);
    const joint = gap.slice(0, SAMPLE).replace(COMMENTS, '');
    if (gap.length > SAMPLE || !/[,\n]/.test(gap) || !(BETWEEN.test(joint) || ADDS.test(joint))) run = [];
    for (; lineEnd >= 0 && lineEnd < match.index; lineEnd = text.indexOf('\n', lineStart))
      [line, lineStart] = [line + 1, lineEnd + 1];
    if (run.push({ line, offset: match.index + 1 - lineStart, text: inside }) === 2) runs.push(run);
    if (run.length > MAX_SIDE) break;
    end = match.index + match[0].length;
  }
  return runs;
}

/** The flat arrays that are laid out as grids: lines of numbers between brackets or XML tags. */
function flatRuns({ lines }: Source): Row[][] {
  const runs: Row[][] = [];
  let run: Row[] = [];
  for (const [line, whole] of lines.entries()) {
    const [all = '', opening = '', text] = NUMBERS.exec(whole) ?? [];
    const opens = (): boolean => /[[{(>]\s*$/.test(lines[line - 1]?.slice(0, SAMPLE).replace(COMMENTS, '') ?? '');
    const rest = whole.slice(all.length).trimStart();
    const isRow = text !== undefined && /^(?:$|[/#\]})])/.test(rest) && (run.length > 0 || opening !== '' || opens());
    if (opening !== '') run = [];
    if (isRow) run.push({ line, offset: opening.length, text });
    if (run.length >= 3 && /^[\]})<]/.test(rest)) runs.push(run);
    if (isRow ? /^[\]})]/.test(rest) : whole.trim() !== '') run = [];
  }
  return runs;
}

/** Rows that are lists of items, or else strings of characters. */
export interface TextArray {
  readonly rows: readonly Row[];
  readonly lists: boolean;
  /** Of its first row. */
  readonly width: number;
}

/** Items only: statements between braces are not a row. */
const isList = (inside: string): boolean =>
  /^\s*(?:-?[\w.]+|"[^"]{0,3}"|'[^']{0,3}')\s*[, ]\s*\S/.test(inside) &&
  !/[;=<>]/.test(inside.replace(STRING, '').replace(COMMENTS, ''));

/** The arrays that could be the map, the likeliest first: a palette or a list of points is long, but narrow. */
export function findArrays(source: Source, onlyFlat = false): TextArray[] {
  const { text } = source;
  if (!/["'[{(]/.test(text)) return [];
  const lists = onlyFlat ? [] : runsOf(text, LIST, (inside) => isList(inside.slice(0, SAMPLE)));
  const strings = onlyFlat
    ? []
    : runsOf(text, STRING, (inside) => inside.length >= 3 && !NAME.test(inside.slice(0, SAMPLE)));
  const unescaped = (row: Row): Row => ({ ...row, text: row.text.replace(/\\n$/, '').trimEnd() });
  const all = [
    ...[...lists, ...flatRuns(source)].map((rows) => ({
      rows,
      lists: true,
      width: rows[0].text.match(ITEM)?.length ?? 0,
    })),
    ...strings
      .filter((rows) => rows.length >= 3)
      .map((rows) => ({ rows: rows.map(unescaped), lists: false, width: rows[0].text.length })),
  ];
  const side = ({ rows, width }: TextArray): number => Math.min(rows.length, width);
  const [best, ...others] = all.sort((a, b) => side(b) - side(a) || b.rows.length - a.rows.length).slice(0, MAX_ARRAYS);
  // One array may be found in two ways, as lists and as the strings in them.
  const isApart = ({ rows }: TextArray): boolean =>
    comesBefore(rows.at(-1), best.rows[0]) || comesBefore(best.rows.at(-1), rows[0]);
  return best ? [best, ...others.filter((other) => side(other) >= LEAST_SIDE && isApart(other))] : [];
}

const comesBefore = (a?: Row, b?: Row): boolean =>
  a !== undefined && b !== undefined && (a.line < b.line || (a.line === b.line && a.offset + a.text.length < b.offset));
