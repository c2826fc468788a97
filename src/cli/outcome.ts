// How a command's failure, or its output's, becomes a message and an exit status.

import { fstatSync, writeFileSync } from 'node:fs';
import { CommanderError } from 'commander';
import { UsageError } from '../api/checks.ts';
import { MapError } from '../engine/maps/problems.ts';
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

// Node takes a short write to a file, as on a full disk, for a whole one. `writeFileSync` goes on until it is told why.
if (fstatSync(1).isFile()) {
  process.stdout._write = (bytes: Uint8Array, _encoding, done) => {
    try {
      writeFileSync(1, bytes);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}
let outputFailed = false;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no failure, nor is a window that was closed.
  if (error.code === 'EPIPE' || process.stdout.isTTY || outputFailed) return;
  outputFailed = true;
  console.error(explain(Object.assign(error, { path: 'raycast-term: cannot write to standard output' })));
  process.exitCode = FAILURE;
});
// If standard error has gone too, there is nobody left to tell.
process.stderr.on('error', () => {});
// Node ignores this signal of `ulimit -f` only until something has listened for it, as the atomic writer does.
process.on('SIGXFSZ', () => {});

export function fail(error: unknown): void {
  if (error instanceof CommanderError) process.exitCode ||= error.exitCode === 0 ? 0 : BAD_USAGE;
  else {
    console.error(explain(error));
    process.exitCode = error instanceof UsageError ? BAD_USAGE : FAILURE;
  }
}
