// The entry point when the only argument is a map file, or there is none. It leaves out the parser and the other
// commands, and so starts sooner: see bin/raycast-term.js.

import { loadMap } from '../hosts/node/disk.ts';
import { playLocalGame } from '../hosts/node/local-game.ts';
import { removeLeftovers } from '../hosts/node/temporary.ts';
import { fail } from './outcome.ts';

async function play(name?: string): Promise<void> {
  process.exitCode = await playLocalGame(name === undefined ? undefined : loadMap(name), {});
}

removeLeftovers('.');
play(process.argv[2]).catch(fail);
