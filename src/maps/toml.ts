import type { TomlError } from 'smol-toml';
import type { Field, Path } from './fields.ts';
import type { Report } from './problems.ts';
import { at, require, type Source } from './source.ts';

/** Parses lines `from` up to `to` as TOML. The field can find any value in the file again. */
export function readToml(source: Source, from: number, to: number, report: Report): [unknown, Field] {
  const { parse }: typeof import('smol-toml') = require('smol-toml');
  const lines = source.lines.slice(from, to);
  const locate: Field['locate'] = (path, part) => () => {
    const [line, offset] = find(lines, path, part);
    return at(source, from + line, offset)();
  };
  try {
    return [parse(lines.join('\n'), { maxDepth: 16 }), { path: [], report, locate }];
  } catch (error) {
    const { line = 1, column = 1, message } = error as TomlError;
    const reason = message.split('\n')[0].replace('Invalid TOML document: ', '');
    return report.stop(at(source, from + line - 1, column - 1), `bad TOML: ${reason}${hint(lines[line - 1] ?? '')}`);
  }
}

/** Advice for the two slips that a legend invites. */
function hint(line: string): string {
  if (/^\s*[^\w\s"'[-]\s*=/u.test(line)) return '; a key that is not a letter or a digit needs quotes, as in "~" = ...';
  return /=\s*(?!true|false)[#a-z]/i.test(line) ? '; text and colours need quotes, as in wall = "brick"' : '';
}

/** A comment, a string, a bare word or one mark. */
const TOKEN = /#.*|"(?:[^"\\]|\\.)*"|'[^']*'|[\w+:-]+|\S/g;

/** The line and offset of a key or its value in valid TOML, since the parser keeps no positions. */
function find(lines: readonly string[], path: Path, part: 'key' | 'value'): [number, number] {
  /** The open tables and lists, outermost first. A list counts its items. */
  const open: { path: Path; item?: number }[] = [{ path: [] }];
  let key: Path = [];
  let state: 'key' | 'header' | 'value' | 'after' = 'key';
  let fallback: [number, number] = [0, 0];
  const wanted = (parts: Path): boolean => parts.length === path.length && parts.every((step, i) => step === path[i]);
  for (const [line, text] of lines.entries()) {
    if (open.length === 1) [state, key] = ['key', []];
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
      const top = open[open.length - 1];
      if (token[0] === '#' || token === '.') continue;
      if (state === 'header' && token === ']') {
        open[0] = { path: key };
      } else if (token === ']' || token === '}') {
        if (open.length > 1) open.pop();
        state = 'after';
      } else if (token === ',') {
        if (top.item !== undefined) top.item++;
        [state, key] = [top.item === undefined ? 'key' : 'value', []];
      } else if (state === 'value') {
        const here = [...top.path, ...(top.item === undefined ? key : [top.item])];
        if (wanted(here)) return [line, index];
        if (token === '[' || token === '{') open.push({ path: here, item: token === '[' ? 0 : undefined });
        [state, key] = [token === '[' ? 'value' : token === '{' ? 'key' : 'after', []];
      } else if (state === 'key' && (token === '=' || token === '[')) {
        state = token === '=' ? 'value' : 'header';
      } else if (state !== 'after' && key.length <= path.length) {
        key = [...key, token.replace(/^(["'])(.*)\1$/, '$2').replace(/\\(["\\])/g, '$1')];
        if (!wanted(state === 'header' ? key : [...top.path, ...key])) continue;
        if (part === 'key') return [line, index];
        fallback = [line, index];
      }
    }
  }
  return fallback;
}
