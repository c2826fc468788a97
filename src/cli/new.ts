import type { Command } from 'commander';
import { printable } from '../core/world/text.ts';
import { createOutput } from '../hosts/node/output.ts';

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
  program
    .command('new')
    .description('write a small, commented map to start from')
    .argument('<file>', 'the file to write, which must not exist yet')
    .addHelpText('after', '\nExample:\n  raycast-term new castle.txt && raycast-term castle.txt --watch')
    .action(write);
}

function write(file: string): void {
  createOutput((attempt) => {
    if (attempt > 1) throw new Error(`${file} already exists, and was left as it is; choose another name`);
    return file;
  }, STARTER);
  console.log(printable(`Wrote ${file}. Play it while you edit it: raycast-term ${file} --watch`));
}
