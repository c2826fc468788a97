// A grid as it stands in a program or in JSON: `{1, 1, 1},` rows, one flat list, or a list of strings.

import { MAX_SIDE } from '../../world/world.ts';
import type { Row } from '../grid.ts';
import type { Source } from '../source.ts';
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
const NUMBERS = /^\s*-?\d+\s*,\s*-?\d+\s*,[-\d\s,]*/;
const COMMENTS = /(?:\/\/|#|--).*|\/\*.*?\*\//g;

/** The longest run of matches with only commas and the like between them, as rows. */
function longestRun(text: string, pattern: RegExp, isRow: (inside: string) => boolean): Row[] {
  let best: Row[] = [];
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
    if (run.push({ line, offset: match.index + 1 - lineStart, text: inside }) > best.length) best = run;
    if (run.length > MAX_SIDE) break;
    end = match.index + match[0].length;
  }
  return best;
}

/** The first flat array that is laid out as a grid: lines of numbers under an opening bracket or an XML tag. */
function flatRows({ lines }: Source): Row[] {
  let run: Row[] = [];
  for (const [line, whole] of lines.entries()) {
    const [text] = NUMBERS.exec(whole) ?? [];
    const opens = (): boolean => /[[{(>]\s*$/.test(lines[line - 1]?.slice(0, SAMPLE).replace(COMMENTS, '') ?? '');
    const isWhole = text !== undefined && /^(?:$|[/#])/.test(whole.slice(text.length));
    if (isWhole && (run.length > 0 || opens())) run.push({ line, offset: 0, text });
    else if (run.length >= 3 && /^\s*[\]})<]/.test(whole)) return run;
    else if (whole.trim() !== '') run = [];
  }
  return [];
}

/** The rows of the file's largest array, if it has one. They are `lists` of items, or strings of characters. */
export function findArray(source: Source): { rows: Row[]; lists: boolean } | undefined {
  if (!source.lines.some((line) => /["'[{(]/.test(line))) return undefined;
  const { text } = source;
  const lists = longestRun(text, LIST, (inside) =>
    /^\s*(?:-?[\w.]+|"[^"]{0,3}"|'[^']{0,3}')\s*[, ]\s*\S/.test(inside.slice(0, SAMPLE)),
  );
  const strings = longestRun(text, STRING, (inside) => inside.length >= 3 && !NAME.test(inside.slice(0, SAMPLE)));
  const flat = flatRows(source);
  if (flat.length > lists.length) return { rows: flat, lists: true };
  if (lists.length >= 2 && lists.length >= strings.length) return { rows: lists, lists: true };
  if (strings.length < 3) return undefined;
  return { rows: strings.map((row) => ({ ...row, text: row.text.replace(/\\n$/, '').trimEnd() })), lists: false };
}
