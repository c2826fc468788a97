// Every file that the program makes is written here.

import {
  accessSync,
  constants,
  lstatSync,
  promises,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { require } from './require.ts';

export interface OutputOptions {
  /** The files that the output was made from. It is an error to name one of them, by any path or link. */
  readonly inputs?: readonly string[];
  /** Permissions. By default those of the file that is replaced. */
  readonly mode?: number;
  /** Whether to move what the file holds now to a numbered backup. It is asked once the new content is on the disk. */
  readonly needsBackup?: (file: string) => boolean;
}

/** The same for all paths and links to one file, and undefined where there is none. */
function identity(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}

export const isSameFile = (a: string, b: string): boolean => identity(a) !== undefined && identity(a) === identity(b);

/** Whether a file has nothing to lose but `text`: it is empty, or holds exactly that. */
export function holdsOnly(file: string, text = ''): boolean {
  const { size } = statSync(file);
  if (size === 0) return true;
  const forms = [text, `\ufeff${text}`].map((each) => Buffer.from(each));
  return forms.some((bytes) => bytes.length === size && bytes.equals(readFileSync(file)));
}

/** A device or a pipe is written to, and never replaced. */
const isStream = (path: string): boolean =>
  /^\/dev\/(std|fd\/)/.test(path) || statSync(path, { throwIfNoEntry: false })?.isFile() === false;

/** Where a path leads, also when it is a link to a file that does not exist yet. */
function destination(path: string): string {
  const real = join(realpathSync.native(dirname(path)), basename(path));
  const isLink = lstatSync(real, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destination(resolve(dirname(real), readlinkSync(real))) : real;
}

/** Makes a system error name the user's path, and not a temporary file or none at all. */
function concerning<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw 'errno' in (error as Error) ? Object.assign(error as Error, { path }) : error;
  }
}

/** Throws what `writeOutput` would refuse, so that long work need not be done first. */
export function checkOutput(path: string, inputs: readonly string[] = []): void {
  concerning(path, () => {
    if (/(^|[/\\])$/.test(path) || statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error(`cannot write to "${path}": it is not a file`);
    }
    const input = inputs.find((each) => isSameFile(path, each));
    if (input !== undefined)
      throw new Error(`writing ${path} would replace its own input, ${input}; choose another name`);
    if (identity(path)) accessSync(path, constants.W_OK);
    if (!isStream(path)) accessSync(dirname(destination(path)), constants.W_OK);
  });
}

/**
 * Writes a file whole or not at all, and returns the path of the backup if it made one. A link keeps pointing at the
 * file. It is synchronous, so that it can run on a signal or a crash.
 */
export function writeOutput(path: string, data: string | Uint8Array, options: OutputOptions = {}): string | undefined {
  checkOutput(path, options.inputs);
  let backup: string | undefined;
  concerning(path, () => {
    if (isStream(path)) return writeFileSync(path, data);
    const file = destination(path);
    const atomic: typeof import('write-file-atomic') = require('write-file-atomic');
    atomic.sync(file, '', {
      mode: options.mode,
      // The content goes in here because the library would take a short write, as on a full disk, for a whole one.
      tmpfileCreated(temporary) {
        writeFileSync(temporary, data);
        if (!identity(file) || !options.needsBackup?.(file)) return;
        const { dir, name, ext } = parse(lstatSync(path).isSymbolicLink() ? file : path);
        backup = claim((n) => join(dir, `${name}-backup-${n}${ext}`));
        renameSync(file, backup);
      },
    });
  });
  return backup;
}

export const describeBackup = (path: string, backup: string): string => `What ${path} held is now in ${backup}`;

/** `writeOutput` for the program's own files, without holding up play. Writes to one path happen in order. */
export async function writeOutputLater(path: string, data: string | Uint8Array, mode?: number): Promise<void> {
  const atomic: typeof import('write-file-atomic') = require('write-file-atomic');
  try {
    await atomic(path, '', { mode, tmpfileCreated: (temporary) => promises.writeFile(temporary, data) });
  } catch (error) {
    throw Object.assign(error as Error, { path });
  }
}

/** Takes the first free name. Creating the file exclusively holds it against another process doing the same. */
function claim(nameOf: (attempt: number) => string): string {
  for (let n = 1; ; n++) {
    const path = nameOf(n);
    try {
      writeFileSync(path, '', { flag: 'wx' });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}

/** Writes a new file under the first free one of `nameOf(1)`, `nameOf(2)` and so on, and returns its path. */
export function createOutput(nameOf: (attempt: number) => string, data: string | Uint8Array): string {
  const path = claim(nameOf);
  try {
    writeOutput(path, data);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
  return path;
}
