import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join } from 'node:path';
import { MAX_FILE_BYTES, MAX_LINES } from './limits.ts';
import type { Report, Where } from './problems.ts';

/** Loads a package at the moment it is needed, without making the caller asynchronous. */
export const require = createRequire(import.meta.url);

/** A text file, in lines. */
export interface Source {
  readonly file: string;
  readonly lines: readonly string[];
}

/** The place of an offset in a line. Both count from 0. */
export function at({ file, lines }: Source, line = 0, offset = 0): Where {
  return () => ({ file, line: line + 1, column: offset + 1, text: lines[line] ?? '' });
}

/** For a problem with a file as a whole. */
export const atFile = (file: string): Where => at({ file, lines: [] });

/** A path as `file` names it, with either kind of slash. */
export function beside(file: string, path: string): string {
  return isAbsolute(path) ? path : join(dirname(file), path.replaceAll('\\', '/'));
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The paths in a folder, in order; none if it cannot be listed. */
export function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** A file's folder and the five above it, nearest first: where the rest of its project may be. */
export function foldersAbove(file: string): string[] {
  return Array.from({ length: 6 }, (_, steps) => join(dirname(file), '../'.repeat(steps), '.'));
}

/** The bytes of a regular file: a pipe or a device might never end. Throws an Error that says why not. */
export function readBytes(path: string): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    if (stats.size > MAX_FILE_BYTES) throw new Error(`it is over the limit of ${MAX_FILE_BYTES >> 20} MB`);
    return readFileSync(path);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(code === 'ENOENT' ? 'there is no such file' : code === 'EACCES' ? 'permission denied' : message);
  }
}

export function readText(file: string, report: Report): string {
  report.files.add(file);
  try {
    return new TextDecoder().decode(readBytes(file));
  } catch (error) {
    return report.stop(atFile(file), `cannot read this file: ${(error as Error).message}`);
  }
}

export function toSource(text: string, file: string, report: Report): Source {
  const whole = atFile(file);
  if (text.length > MAX_FILE_BYTES) report.stop(whole, `the text is over the limit of ${MAX_FILE_BYTES >> 20} MB`);
  if (text.startsWith('PK\x03\x04')) report.stop(whole, 'this is a workbook or a ZIP file; save a spreadsheet as CSV');
  if (text.includes('\0')) report.stop(whole, 'this is a binary or UTF-16 file, not plain text; save it as UTF-8 text');
  const source = { file, lines: text.replace(/^\ufeff/, '').split(/\r\n?|\n/, MAX_LINES + 1) };
  if (source.lines.length > MAX_LINES) report.stop(whole, `the file is over the limit of ${MAX_LINES} lines`);
  report.sources.push(source);
  return source;
}
