import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { UsageError } from '../engine/schema/check.ts';
import { removeLeftovers } from '../hosts/node/temporary.ts';
import * as check from './check.ts';
import * as explore from './explore.ts';
import * as exportPage from './export.ts';
import { failInGame } from './game.ts';
import * as generate from './generate.ts';
import * as join from './join.ts';
import * as list from './list.ts';
import * as newMap from './new.ts';
import { print, printableLines } from './outcome.ts';
import * as play from './play.ts';
import * as render from './render.ts';
import * as replay from './replay.ts';
import * as serve from './serve.ts';

/** Flags before a command's name are parsed as flags for playing, so the command would silently ignore them. */
function refuseEarlyFlags(root: Command, command: Command): void {
  const [[name, value] = []] = Object.entries(root.opts());
  const flag = root.options.find((each) => each.attributeName() === name && each.negate === (value === false))?.long;
  if (flag) throw new UsageError(`put ${flag} after the command, as in: raycast-term ${command.name()} ... ${flag}`);
}

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const program = new Command('raycast-term')
  .description('A first-person raycaster for the terminal.')
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .showHelpAfterError('(--help lists the commands and their flags)')
  .hook('preSubcommand', refuseEarlyFlags)
  .exitOverride()
  .configureOutput({ writeOut: print, outputError: (text, write) => write(printableLines(text)) });
for (const command of [play, explore, serve, join, render, exportPage, check, generate, newMap, list, replay]) {
  command.register(program);
}
removeLeftovers('.');
program.parseAsync().catch(failInGame);
