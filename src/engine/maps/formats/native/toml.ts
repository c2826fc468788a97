import { parse, type TomlError } from 'smol-toml';
import type { Field } from '../../../schema/types.ts';
import type { Report } from '../../problems.ts';
import { MAX_TEXT } from '../../schema/limits.ts';
import { at, atOffset, type Source } from '../../source.ts';
import { Outline } from './outline.ts';

/** Parses lines `from` up to `to` as TOML. The field can find any value in the file again. */
export function readToml(source: Source, from: number, to: number, report: Report): [unknown, Field] {
  const lines = source.lines.slice(from, to);
  const toml = lines.join('\n');
  const start = source.lines.slice(0, from).reduce((sum, line) => sum + line.length + 1, 0);
  const outline = new Outline(toml);
  const locate: Field['locate'] = (path, part) => () => atOffset(source, start + outline.find(path)[part])();
  try {
    return [parse(toml, { maxDepth: 16 }), { path: [], report, locate }];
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
