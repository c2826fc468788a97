// Every file that the program makes is written here.

import {
  accessSync,
  chmodSync,
  chownSync,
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
import { basename, dirname, join, resolve } from 'node:path';
import { backupName } from '../../app/backup.ts';
import { inOrder } from '../../app/saves/store.ts';
import { temporaryBeside } from './temporary.ts';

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
  return concerning(path, () => {
    if (isStream(path)) return void writeFileSync(path, data);
    const file = destination(path);
    const temporary = temporaryBeside(file);
    try {
      writeFileSync(temporary, data, writeOptions(file, options.mode));
      copyPermissions(file, temporary, options.mode);
      let backup: string | undefined;
      if (identity(file) && options.needsBackup?.(file)) {
        backup = backupName(lstatSync(path).isSymbolicLink() ? file : path, (name) => !reserve(name));
        renameSync(file, backup);
      }
      renameSync(temporary, file);
      return backup;
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}

export const describeBackup = (path: string, backup: string): string => `What ${path} held is now in ${backup}`;

const queue = inOrder();

/** `writeOutput` for the program's own files, without holding up play. Writes to one path happen in order. */
export async function writeOutputLater(path: string, data: string | Uint8Array, mode?: number): Promise<void> {
  const write = async (): Promise<void> => {
    const file = destination(path);
    const temporary = temporaryBeside(file);
    try {
      await promises.writeFile(temporary, data, writeOptions(file, mode));
      copyPermissions(file, temporary, mode);
      await promises.rename(temporary, file);
    } finally {
      rmSync(temporary, { force: true });
    }
  };
  await queue(path, write).catch((error: Error) => Promise.reject(Object.assign(error, { path })));
}

/** The content reaches the disk before the rename, and is at no moment readable by more people than `file` is. */
function writeOptions(file: string, mode?: number): { flag: string; flush: boolean; mode?: number } {
  return { flag: 'wx', flush: true, mode: mode ?? statSync(file, { throwIfNoEntry: false })?.mode };
}

/** Gives a replacement the permissions of the file that it replaces, whatever the umask, and its owner too. */
function copyPermissions(file: string, replacement: string, mode?: number): void {
  const old = statSync(file, { throwIfNoEntry: false });
  if (!old) return;
  try {
    chmodSync(replacement, mode ?? old.mode);
    chownSync(replacement, old.uid, old.gid);
  } catch {
    // Only root may give a file away, and some file systems have no permissions.
  }
}

/** Creates an empty file, which holds the name against another process. Returns false if the name is taken. */
function reserve(path: string): boolean {
  try {
    writeFileSync(path, '', { flag: 'wx' });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    return false;
  }
}

/** Writes a new file under the first free one of `nameOf(1)`, `nameOf(2)` and so on, and returns its path. */
export function createOutput(nameOf: (attempt: number) => string, data: string | Uint8Array): string {
  let attempt = 1;
  while (!reserve(nameOf(attempt))) attempt++;
  const path = nameOf(attempt);
  try {
    writeOutput(path, data);
  } catch (error) {
    rmSync(path, { force: true });
    throw error;
  }
  return path;
}
