import { parse, type TomlError } from 'smol-toml';
import { MAX_ROW, MAX_TEXT } from '../limits.ts';
import type { Report } from '../problems.ts';
import { at, type Source } from '../source.ts';
import type { Field, Path } from './fields.ts';

/** Parses lines `from` up to `to` as TOML. The field can find any value in the file again. */
export function readToml(source: Source, from: number, to: number, report: Report): [unknown, Field] {
  const lines = source.lines.slice(from, to);
  let spots: Spots | undefined;
  const locate: Field['locate'] = (path, part) => () => {
    spots ??= findSpots(lines);
    const [line, offset] = spots[part].get(path.join('\n')) ?? spots.key.get(path.join('\n')) ?? [0, 0];
    return at(source, from + line, offset)();
  };
  try {
    return [parse(lines.join('\n'), { maxDepth: 16 }), { path: [], report, locate }];
  } catch (error) {
    const { line = 1, column = 1, message } = error as TomlError;
    const reason = message.split('\n')[0].replace('Invalid TOML document: ', '');
    return report.stop(
      at(source, from + line - 1, column - 1),
      `bad TOML: ${reason}${hint(lines[line - 1]?.slice(0, MAX_TEXT) ?? '')}`,
    );
  }
}

/** Advice for the two slips that a legend invites. */
function hint(line: string): string {
  if (/^\s*[^\w\s"'[-]\s*=/u.test(line)) return '; a key that is not a letter or a digit needs quotes, as in "~" = ...';
  return /=\s*(?!true|false)[#a-z]/i.test(line) ? '; text and colours need quotes, as in wall = "brick"' : '';
}

/** A comment, a string, a bare word or one mark. */
const TOKEN = /#.*|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|[\w+:-]+|\S/g;
/** No setting lies deeper than this. */
const MAX_DEPTH = 6;

/** The line and offset of each key and each value, by its path with line breaks between the steps. */
type Spots = Record<'key' | 'value', Map<string, [line: number, offset: number]>>;

/** Walks TOML that is known to be valid, since the parser keeps no positions. */
function findSpots(lines: readonly string[]): Spots {
  const spots: Spots = { key: new Map(), value: new Map() };
  /** The open tables and lists, outermost first. A list counts its items. */
  const open: { path: Path; item?: number }[] = [{ path: [] }];
  let key: Path = [];
  let state: 'key' | 'header' | 'value' | 'after' = 'key';
  for (const [line, text] of lines.entries()) {
    if (open.length === 1) [state, key] = ['key', []];
    for (const { 0: token, index } of text.slice(0, MAX_ROW).matchAll(TOKEN)) {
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
        const path = [...top.path, ...(top.item === undefined ? key : [top.item])].slice(0, MAX_DEPTH);
        spots.value.set(path.join('\n'), [line, index]);
        if (token === '[' || token === '{') open.push({ path, item: token === '[' ? 0 : undefined });
        [state, key] = [token === '[' ? 'value' : token === '{' ? 'key' : 'after', []];
      } else if (state === 'key' && (token === '=' || token === '[')) {
        state = token === '=' ? 'value' : 'header';
      } else if (state !== 'after' && key.length < MAX_DEPTH) {
        key = [...key, token.replace(/^(["'])(.*)\1$/, '$2').replace(/\\(["\\])/g, '$1')];
        const path = (state === 'header' ? key : [...top.path, ...key]).join('\n');
        if (!spots.key.has(path)) spots.key.set(path, [line, index]);
      }
    }
  }
  return spots;
}
