import { fstatSync, readFileSync, writeFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { UsageError } from '../api/checks.ts';
import { MapError } from '../core/maps/problems.ts';
import { printable } from '../core/world/text.ts';
import { describeError } from '../hosts/node/errors.ts';
import * as check from './check.ts';
import * as explore from './explore.ts';
import * as exportPage from './export.ts';
import * as generate from './generate.ts';
import * as list from './list.ts';
import * as newMap from './new.ts';
import * as play from './play.ts';
import * as render from './render.ts';
import * as replay from './replay.ts';
import * as serve from './serve.ts';

const FAILURE = 1;
const BAD_USAGE = 2;

const printableLines = (text: string): string => text.split('\n').map(printable).join('\n');

/** What went wrong, in words, with the file it concerns first. */
function explain(error: unknown): string {
  if (error instanceof MapError) return printableLines(error.message);
  return printable(`${(error as NodeJS.ErrnoException).path ? '' : 'raycast-term: '}${describeError(error)}`);
}

/** Flags before a command's name are those of play, and the command would never see them. */
function refuseEarlyFlags(root: Command, command: Command): void {
  const [[name, value] = []] = Object.entries(root.opts());
  const flag = root.options.find((each) => each.attributeName() === name && each.negate === (value === false))?.long;
  if (flag) throw new UsageError(`put ${flag} after the command, as in: raycast-term ${command.name()} ... ${flag}`);
}

/** By name. With none, the program plays. */
const COMMANDS = { explore, serve, render, export: exportPage, check, generate, new: newMap, list, replay };

function makeProgram(): Command {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  const program = new Command('raycast-term')
    .description('A first-person raycaster for the terminal.')
    .version(version)
    .enablePositionalOptions()
    .helpCommand(true)
    .showHelpAfterError('(--help lists the commands and their flags)')
    .hook('preSubcommand', refuseEarlyFlags)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printableLines(text)) });
  for (const command of [play, ...Object.values(COMMANDS)]) command.register(program);
  return program;
}

const isMapName = (word: string): boolean => !word.startsWith('-') && word !== 'help' && !Object.hasOwn(COMMANDS, word);

/** A map's name alone, or nothing, needs no parser, and the first frame then comes a twentieth sooner. */
function run(words: readonly string[]): Promise<unknown> {
  return words.length <= 1 && words.every(isMapName) ? play.run(words[0], {}) : makeProgram().parseAsync();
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

run(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode ||= error.exitCode === 0 ? 0 : BAD_USAGE;
  else {
    console.error(explain(error));
    process.exitCode = error instanceof UsageError ? BAD_USAGE : FAILURE;
  }
});
