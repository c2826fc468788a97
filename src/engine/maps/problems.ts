import { widthOf } from '../cells/glyphs.ts';
import type { Content } from '../sim/content.ts';
import { printable } from '../world/text.ts';
import { type Files, memoryFiles } from './files.ts';

/** A position in a file. Lines and columns count from 1. */
interface FilePosition {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The whole line. */
  readonly text: string;
}

/** A position that is computed only if there is a problem to report there. */
export type Where = () => FilePosition;

/** A path in an included file: the map's own `include` that leads there, and the path from that file's folder. */
export interface IncludedPath {
  readonly include: string;
  readonly path: string;
}

export interface Problem extends FilePosition {
  readonly severity: 'error' | 'warning';
  readonly message: string;
}

/** The most errors, and the most warnings, that one load reports. */
const MAX_PROBLEMS = 50;
/** How often a map is read again to leave out further invalid properties. */
const MAX_RETRIES = 10;
/** Characters shown on each side of the caret. */
const CONTEXT = 50;

/** `file:line:column: what is wrong, and how to fix it`. */
export function headline({ file, line, column, severity, message }: Problem): string {
  return printable(`${file}:${line}:${column}: ${severity === 'warning' ? 'warning: ' : ''}${message}`);
}

/** The headline, then the line with a caret under the spot. */
export function showProblem(problem: Problem): string {
  const { text, column } = problem;
  if (text.trim() === '') return headline(problem);
  const from = Math.max(column - 1 - CONTEXT, 0);
  const clean = (part: string): string => printable(part.replaceAll('\t', ' '));
  const before = (from > 0 ? '...' : '') + clean(text.slice(from, column - 1));
  const after = clean(text.slice(column - 1, column + CONTEXT)) + (text.length > column + CONTEXT ? '...' : '');
  return `${headline(problem)}\n  ${before}${after}\n  ${' '.repeat(widthOf(before))}^`;
}

/** A map that cannot be played. Its message shows every problem. */
export class MapError extends Error {
  override readonly name = 'MapError';
  readonly problems: readonly Problem[];
  /** The files that were read or looked for: a change to any of them may fix the map. */
  readonly files: readonly string[];

  constructor(problems: readonly Problem[], files: readonly string[]) {
    super(problems.map(showProblem).join('\n'));
    this.problems = problems;
    this.files = files;
  }
}

/** Raised by any change that makes the same file give another map. app/migrations/ keeps what each earlier one lacked. */
export const READER_VERSION = 2;

/** What one load has found wrong so far, and which files it has touched. */
export class Report {
  readonly origin: Files;
  /** The kinds, art and default legend that the map is read with. */
  readonly content: Content;
  /** The files that were asked for, found or not. */
  readonly files = new Set<string>();
  /** Those of them that were not there. */
  readonly missing = new Set<string>();
  readonly contents = new Map<string, Uint8Array>();
  /** What the map's id is a hash of. */
  readonly texts: string[] = [];
  /** The files that included files name. */
  readonly includedPaths: IncludedPath[] = [];
  /** Conventions of a later version than this are not applied. */
  readerVersion = READER_VERSION;
  /** The latest version whose conventions have been applied. */
  versionUsed = 1;
  /** Whether `readerVersion` has kept a convention from being applied. */
  hasSkipped = false;
  /** The name and value of each editor property, by its position. An error at one of these need not refuse the map. */
  readonly properties = new Map<Where, string>();
  /** The error that each invalid property caused, by its name and value. */
  readonly invalidProperties = new Map<string, string>();
  private retries = 0;
  private canRetry = false;
  private readonly found = { error: new Map<string, Problem>(), warning: new Map<string, Problem>() };

  /** Only a report on reading a map needs `content`. */
  constructor(origin = memoryFiles(), content?: Content) {
    this.origin = origin;
    this.content = content as Content;
  }

  /** Counts a file among the map's files, and returns whether it is there. */
  lookFor(path: string): boolean {
    this.files.add(path);
    const found = this.contents.has(path) || this.origin.has(path);
    if (!found) this.missing.add(path);
    return found;
  }

  /** Throws an Error that says why a file cannot be read. */
  read(path: string): Uint8Array {
    this.lookFor(path);
    const bytes = this.contents.get(path) ?? this.origin.read(path);
    if (!bytes) throw new Error('there is no such file');
    this.contents.set(path, bytes);
    return bytes;
  }

  /** Whether further errors would be dropped, so that their messages need not be built. */
  get isFull(): boolean {
    return this.found.error.size >= MAX_PROBLEMS;
  }

  error(where: Where, message: string): undefined {
    this.add('error', where, message);
    const property = this.properties.get(where);
    if (property === undefined || this.invalidProperties.has(property)) return;
    this.invalidProperties.set(property, message);
    this.canRetry = true;
  }

  /** If an editor's properties caused errors, forgets all problems so that the map can be read again without them. */
  resetForRetry(): boolean {
    if (!this.canRetry || this.retries++ === MAX_RETRIES) return false;
    this.canRetry = false;
    this.texts.length = this.includedPaths.length = 0;
    for (const each of [this.properties, this.found.error, this.found.warning]) each.clear();
    return true;
  }

  /**
   * A reader calls this just before it applies a convention that a stored game may have been made without, and skips the
   * convention if the answer is false. A map that one changes gets another id, so that no game mixes two readings.
   */
  applies(convention: string): boolean {
    const version = this.content.migrations.readerVersionOf(convention);
    if (version > this.readerVersion) this.hasSkipped = true;
    else this.versionUsed = Math.max(this.versionUsed, version);
    return version <= this.readerVersion;
  }

  warn(where: Where, message: string): undefined {
    this.add('warning', where, message);
  }

  /** Reports an error that makes reading on pointless, and throws. */
  stop(where: Where, message: string): never {
    this.error(where, message);
    throw new MapError(this.problems(), [...this.files]);
  }

  throwIfFailed(): void {
    if (this.found.error.size > 0) throw new MapError(this.problems(), [...this.files]);
  }

  /** In the order of the text. */
  problems(): Problem[] {
    const files = [...this.files];
    return [...this.found.error.values(), ...this.found.warning.values()].sort(
      (a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line || a.column - b.column,
    );
  }

  private add(severity: Problem['severity'], where: Where, message: string): void {
    const found = this.found[severity];
    if (found.size >= MAX_PROBLEMS) return;
    const problem = { ...where(), severity, message };
    found.set(headline(problem), problem);
  }
}

/** A user's word, cut short, for a message. */
export const quote = (text: string): string => `"${text.length > 60 ? `${text.slice(0, 60)}...` : text}"`;

/** `; did you mean "x"?` for the nearest of `known`, or else `otherwise`. */
export function didYouMean(word: string, known: Iterable<string>, otherwise = ''): string {
  let best: string | undefined;
  let least = word.length > 40 ? 0 : Math.max(Math.floor(word.length / 3), 1) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - word.length) >= least) continue;
    const distance = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (distance < least) [best, least] = [candidate, distance];
  }
  return best === undefined ? otherwise : `; did you mean ${quote(best)}?`;
}

/** Levenshtein distance, with a swap of two neighbours as one edit. */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}
