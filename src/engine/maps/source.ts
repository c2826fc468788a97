import { isAbsolute } from 'pathe';
import { beside } from './files.ts';
import { quote, type Report, type Where } from './problems.ts';
import { MAX_FILE_BYTES, MAX_LINES } from './schema/limits.ts';

/** A text file. */
export interface Source {
  readonly file: string;
  /** With no byte order mark, and `\n` at the ends of its lines. */
  readonly text: string;
  readonly lines: readonly string[];
}

/** The place of an offset in a line. Both count from 0. */
export function at(source: Pick<Source, 'file' | 'lines'>, line = 0, offset = 0): Where {
  return () => ({ file: source.file, line: line + 1, column: offset + 1, text: source.lines[line] ?? '' });
}

/** The place of an offset in the whole text. */
export function atOffset({ file, text }: Source, offset: number): Where {
  return () => {
    let [line, start] = [1, 0];
    for (let end = text.indexOf('\n'); end >= 0 && end < offset; end = text.indexOf('\n', start)) {
      [line, start] = [line + 1, end + 1];
    }
    const end = text.indexOf('\n', start);
    return { file, line, column: offset - start + 1, text: text.slice(start, end < 0 ? undefined : end) };
  };
}

/** For a problem with a file as a whole. */
export const atFile = (file: string): Where => at({ file, lines: [] });

export function readBytes(file: string, report: Report): Uint8Array {
  try {
    return report.read(file);
  } catch (error) {
    return report.stop(atFile(file), `cannot read this file: ${(error as Error).message}`);
  }
}

export const readText = (file: string, report: Report): string => new TextDecoder().decode(readBytes(file, report));

export const readSource = (file: string, report: Report): Source => toSource(readText(file, report), file, report);

export function toSource(raw: string, file: string, report: Report): Source {
  const whole = atFile(file);
  if (raw.length > MAX_FILE_BYTES) report.stop(whole, `the text is over the limit of ${MAX_FILE_BYTES >> 20} MB`);
  if (raw.startsWith('PK\x03\x04')) report.stop(whole, 'this is a workbook or a ZIP file; save a spreadsheet as CSV');
  if (raw.includes('\0')) report.stop(whole, 'this is a binary or UTF-16 file, not plain text; save it as UTF-8 text');
  const text = raw.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  let lines: string[] | undefined;
  report.texts.push(text);
  return {
    file,
    text,
    // A million lines cost more than their text, so a reader that can do without them never splits it.
    get lines() {
      lines ??= text.split('\n', MAX_LINES + 1);
      if (lines.length > MAX_LINES) report.stop(whole, `the file is over the limit of ${MAX_LINES} lines`);
      return lines;
    },
  };
}

/** Resolves a path that `file` contains. An absolute path gets a warning, since it would not work on another machine. */
export function referTo(file: string, path: string, where: Where, report: Pick<Report, 'error' | 'warn'>): string {
  if (isAbsolute(path)) {
    report.warn(
      where,
      `${quote(path)} is an absolute path, which may be any file on this machine; keep it beside the map`,
    );
  }
  return beside(file, path);
}
