// `--out` replaces only what the same command made. A mark in the file would change what programs compare, and would
// survive an edit, so the hash of each file that is written is noted in the state folder.

import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { printable } from '../engine/world/text.ts';
import { stateFolder } from '../hosts/node/folders.ts';
import { describeBackup, writeOutput } from '../hosts/node/output.ts';

/** In bytes. At this size, some 15,000 hashes, the older half of the list is dropped. */
const MAX_LIST = 1 << 20;
/** In bytes. A larger file is not read, and counts as the user's. */
const MAX_HASHED = 1 << 30;

const listFile = (): string => join(stateFolder(), 'outputs-1.txt');

/** Writes a command's output. Whatever else the file held is moved to a backup, which is told on standard error. */
export function writeOutFile(
  command: string,
  path: string,
  data: string | Uint8Array,
  inputs: readonly string[],
): void {
  const lineFor = (content: string | Uint8Array): string =>
    `${createHash('sha256').update(`${command}\n`).update(content).digest('hex')}\n`;
  const [list, line] = [readList(), lineFor(data)];
  const needsBackup = (file: string): boolean => {
    const { size } = statSync(file);
    return size > 0 && (size > MAX_HASHED || !(list + line).includes(lineFor(readFileSync(file))));
  };
  const backup = writeOutput(path, data, { inputs, needsBackup });
  if (backup) console.error(printable(describeBackup(path, backup)));
  if (!list.includes(line)) addToList(list, line);
}

function readList(): string {
  try {
    return readFileSync(listFile(), 'utf8');
  } catch {
    return '';
  }
}

function addToList(list: string, line: string): void {
  try {
    mkdirSync(dirname(listFile()), { recursive: true, mode: 0o700 });
    // Appending lets several commands run at once.
    if (list.length < MAX_LIST) appendFileSync(listFile(), line);
    else writeOutput(listFile(), list.slice(-MAX_LIST / 2) + line);
  } catch {
    // Without the list, the only cost is a backup that was not needed.
  }
}
