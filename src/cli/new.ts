import { rmSync } from 'node:fs';
import { basename, extname } from 'node:path';
import type { Command } from 'commander';
import type { OptionsOf } from '../app/options/options.ts';
import { printable } from '../engine/world/text.ts';
import { createOutput, writeOutput } from '../hosts/node/output.ts';
import { addFlags } from './flags.ts';
import { writeProject } from './new-project.ts';
import { printLine } from './outcome.ts';
import { starterMap, starterTileset } from './tiled-starter.ts';

const STARTER = `+++
# Settings and the legend go between the +++ lines, and the grid below them.
name = "My first map"
floor = "flagstone"
# sky = "day"

# Without an entry:  . floor   @ start   D door   > exit   $ treasure   k key   m monster   t torch
# Run "raycast-term list" to see every texture and thing.
[legend]
"#" = { wall = "stone", height = 2 }         # a built-in texture, "#rrggbb", or a PNG beside this file
B = { wall = "banner", above = "stone" }
n = { wall = "brick", levels = [1] }         # an arch: open at level 0
"=" = { wall = "bars", thin = true }
"~" = { floor = "water" }
L = { door = true, key = "gold" }
+++
###B#####B######
#..t..n....#..$#
#@....n.~~.L..>B
#..t..n.~~.#...#
##D###B....#####
#...t.=..t.#
#.k...=....#
############
`;

export function register(program: Command): void {
  addFlags(program.command('new'), 'new')
    .description('write a small, commented map to start from')
    .argument('<file>', 'the file to write, which must not exist yet; FILE.tmx is for the Tiled editor')
    .addHelpText('after', '\nExample:\n  raycast-term new castle.txt && raycast-term castle.txt --watch')
    .action((path: string, { project }: OptionsOf<'new'>) => (project ? startProject(path) : write(path)));
}

function create(file: string, data: string | Uint8Array): void {
  createOutput((attempt) => {
    if (attempt > 1) throw new Error(`${file} already exists, and was left as it is; choose another name`);
    return file;
  }, data);
}

function startProject(folder: string): void {
  writeProject(folder);
  printLine(printable(`Wrote ${folder}. In it, run: npm install && npm test && npm start`));
}

function write(file: string): void {
  if (/\.(?:tmj|json|ldtkl?|png|csv|cub)$/i.test(file)) {
    throw new Error(`there is no starter for ${extname(file)} files; end the name in .txt, or in .tmx for Tiled`);
  }
  const isTiled = /\.tmx$/i.test(file);
  if (isTiled) writeForTiled(file);
  else create(file, STARTER);
  const editor = isTiled ? ' in Tiled' : '';
  printLine(printable(`Wrote ${file}. Play it while you edit it${editor}: raycast-term ${file} --watch`));
}

/** The tileset takes the first free name, so the map is claimed first and filled in afterwards. */
function writeForTiled(file: string): void {
  create(file, '');
  const stem = file.slice(0, -'.tmx'.length);
  const made = [file];
  try {
    made.push(createOutput((n) => `${stem}-tiles${n > 1 ? `-${n}` : ''}.png`, starterTileset()));
    writeOutput(file, starterMap(basename(made[1])));
  } catch (error) {
    for (const path of made) rmSync(path, { force: true });
    throw error;
  }
}
