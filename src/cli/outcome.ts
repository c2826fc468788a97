// How a command's failure, or its output's, becomes a message and an exit status.

import { fstatSync, writeFileSync } from 'node:fs';
import { CommanderError } from 'commander';
import { MapError } from '../engine/maps/problems.ts';
import { UsageError } from '../engine/schema/check.ts';
import { printable } from '../engine/world/text.ts';
import { describeError } from '../hosts/node/errors.ts';

const FAILURE = 1;
const BAD_USAGE = 2;

export const printableLines = (text: string): string => text.split('\n').map(printable).join('\n');

/** What went wrong, in words, with the file it concerns first. */
function explain(error: unknown): string {
  if (error instanceof MapError) return printableLines(error.message);
  return printable(`${(error as NodeJS.ErrnoException).path ? '' : 'raycast-term: '}${describeError(error)}`);
}

let outputFailed = false;
function reportOutputError(error: NodeJS.ErrnoException): void {
  // A reader that has seen enough, such as `head`, is no failure, nor is a window that was closed.
  if (error.code === 'EPIPE' || process.stdout.isTTY || outputFailed) return;
  outputFailed = true;
  console.error(explain(Object.assign(error, { path: 'raycast-term: cannot write to standard output' })));
  process.exitCode = FAILURE;
}

/**
 * Writes to standard output. If that is a file, `process.stdout` would treat a partial write, as on a full disk, as a
 * success, while `writeFileSync` writes the rest or throws.
 */
export function print(data: string | Uint8Array): void {
  try {
    if (fstatSync(1).isFile()) writeFileSync(1, data);
    else process.stdout.write(data);
  } catch (error) {
    reportOutputError(error as Error);
  }
}

export const printLine = (line: string): void => print(`${line}\n`);

process.stdout.on('error', reportOutputError);
// If standard error has gone too, there is nobody left to tell.
process.stderr.on('error', () => {});

export function fail(error: unknown): void {
  if (error instanceof CommanderError) process.exitCode ||= error.exitCode === 0 ? 0 : BAD_USAGE;
  else {
    console.error(explain(error));
    process.exitCode = error instanceof UsageError ? BAD_USAGE : FAILURE;
  }
}
