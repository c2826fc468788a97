// Edits TOML text in place, so that its comments and layout survive. It works on tokens and builds no syntax tree,
// since a map's `changes` can have a million rows.

import { plainKey } from '../../../schema/types.ts';

/** A comment, a string in any of its four forms, a bare word, or one other character. Spaces and tabs are skipped. */
const TOKEN =
  /#.*|"""[^\\]*?(?:\\[\s\S][^\\]*?)*?"{3,5}|'''[\s\S]*?'{3,5}|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*'|[\w+:-]+|[^ \t]/g;
/** The start of a statement that sets a key, up to its value. */
const ASSIGNMENT = /^\s*["']?([\w-]+)["']?\s*=\s*/;
const HEADING = /^\s*\[([^\]]*)\]/;

/** Splits TOML into lines, each with its line end. A value that runs over several lines stays in one piece. */
export function statements(toml: string): string[] {
  const found: string[] = [];
  let [from, depth] = [0, 0];
  for (const { 0: token, index } of toml.matchAll(TOKEN)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    else if (token === '\n' && depth === 0) {
      found.push(toml.slice(from, index + 1));
      from = index + 1;
    }
  }
  return from < toml.length ? [...found, toml.slice(from)] : found;
}

/** Whether a statement sets this key, in any spelling. */
export const setsKey = (statement: string, key: string): boolean =>
  plainKey(ASSIGNMENT.exec(statement)?.[1] ?? '') === plainKey(key);

/**
 * Sets a key of a table, or of the top level if `table` is ''. `value` is TOML text, and with none the key is removed.
 * A new key goes after the table's last one. `toml` must be empty or end with a line end, and its line ends must be `\n`.
 */
export function setKey(toml: string, table: string, key: string, value: string | undefined): string {
  const lines = statements(toml);
  const start = table ? lines.findIndex((line) => plainKey(HEADING.exec(line)?.[1].trim() ?? '') === table) + 1 : 0;
  if (table && start === 0) return value === undefined ? toml : `${toml}\n[${table}]\n${key} = ${value}\n`;
  const end = lines.findIndex((line, i) => i >= start && HEADING.test(line));
  const own = lines.slice(start, end < 0 ? undefined : end);
  const at = own.findIndex((line) => setsKey(line, key));
  if (at >= 0) lines[start + at] = value === undefined ? '' : replaceValue(own[at], value);
  else if (value !== undefined) {
    lines.splice(start + own.findLastIndex((line) => /^\s*[^#\s]/.test(line)) + 1, 0, `${key} = ${value}\n`);
  }
  return lines.join('');
}

/** Keeps the key as it is written, and any comment after the value. */
function replaceValue(statement: string, value: string): string {
  const last = [...statement.matchAll(TOKEN)].findLast(([token]) => !/^[#\n]/.test(token)) as RegExpExecArray;
  return ASSIGNMENT.exec(statement)?.[0] + value + statement.slice(last.index + last[0].length);
}

export const replaceStrings = (toml: string, replace: (token: string) => string): string =>
  toml.replace(TOKEN, (token) => (/^["']/.test(token) ? replace(token) : token));

/** The offsets of a map's `changes` list and its number of rows. It allocates nothing, so it suits any length. */
export function findChanges(toml: string): { start: number; end: number; rows: number } | undefined {
  const opening = /^[ \t]*["']?changes["']?[ \t]*=[ \t]*\[/im.exec(toml);
  if (!opening) return undefined;
  const token = new RegExp(TOKEN, 'y');
  const start = opening.index + opening[0].length - 1;
  let [end, rows] = [start + 1, 0];
  for (let depth = 1; depth > 0 && end < toml.length; end++) {
    const mark = toml[end];
    if (mark === '[' && ++depth === 2) rows++;
    else if (mark === ']') depth--;
    else if (mark === '"' || mark === "'" || mark === '#') {
      token.lastIndex = end;
      if (token.test(toml)) end = token.lastIndex - 1;
    }
  }
  return { start, end, rows };
}
