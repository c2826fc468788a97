import { parse, type TomlError } from 'smol-toml';
import { dashed, type Field } from '../../../schema/types.ts';
import { firstLineOf } from '../../../world/text.ts';
import type { Report } from '../../problems.ts';
import { MAX_TEXT } from '../../schema/limits.ts';
import { at, atOffset, type Source } from '../../source.ts';
import { tomlLocator } from './toml-positions.ts';

/** What the parser found wrong, without its excerpt of the text. */
export const tomlFault = (error: unknown): string => firstLineOf(error).replace('Invalid TOML document: ', '');

/** Parses lines `from` up to `to` as TOML. The returned field gives the position of any value. */
export function readToml(source: Source, from: number, to: number, report: Report): [unknown, Field] {
  const lines = source.lines.slice(from, to);
  const toml = lines.join('\n');
  const start = source.lines.slice(0, from).reduce((sum, line) => sum + line.length + 1, 0);
  const find = tomlLocator(toml);
  const locate: Field['locate'] = (path, part) => () => atOffset(source, start + find(path)[part])();
  try {
    return [parse(toml, { maxDepth: 16 }), { path: [], report, locate, spell: dashed }];
  } catch (error) {
    const { line = 1, column = 1 } = error as TomlError;
    return report.stop(
      at(source, from + line - 1, column - 1),
      `bad TOML: ${tomlFault(error)}${hint(lines[line - 1]?.slice(0, MAX_TEXT) ?? '')}`,
    );
  }
}

/** The same, for TOML that may have a legend. */
export function readHeaderToml(source: Source, from: number, to: number, report: Report): [unknown, Field] {
  // To TOML this line is a comment, so the entry would be lost silently.
  const lost = source.lines.findIndex((line, index) => index >= from && index < to && /^\s*#\s*=\s*\{/.test(line));
  const read = readToml(source, from, to, report);
  if (lost >= 0) report.warn(at(source, lost), 'this line is a comment; write "#" in quotes to make it an entry');
  return read;
}

/** Names the usual causes of a syntax error on a line. Word processors and web pages bring in the first two. */
function hint(line: string): string {
  const unquoted = line.replace(/"(?:\\.|[^"\\])*"|'[^']*'|#.*/g, '');
  if (/[\xa0\u2007\u202f]/.test(unquoted))
    return '; this line has a no-break space, so type a plain space in its place';
  if (/[\u2018-\u201e]/.test(unquoted)) return '; this line has curly quotes, so type straight ones (") in their place';
  if (/^\s*[^\w\s"'[-]\s*=/u.test(line)) return '; a key that is not a letter or a digit needs quotes, as in "~" = ...';
  return /=\s*(?!true|false)[#a-z]/i.test(line) ? '; text and colours need quotes, as in wall = "brick"' : '';
}
