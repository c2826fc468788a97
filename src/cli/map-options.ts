import type { Command } from 'commander';
import { MAX_CELL_WIDTH } from '../engine/maps/schema/limits.ts';
import { integerIn } from './options.ts';

/** Adds the flags that say how to read a map. The command's options can then go to `loadMap` as they are. */
export function addMapOptions(command: Command): Command {
  return command
    .option('--walls <chars>', "make exactly these characters walls; or these colours, or an editor's layers")
    .option('--level <name>', 'which map of a file that has several, by name or number')
    .option('--cell-width <n>', 'characters to a cell in a plain grid', integerIn(1, MAX_CELL_WIDTH))
    .option('--floors <file>', "a spreadsheet level's floor CSV")
    .option('--manifest <file>', "a spreadsheet level's texture manifest");
}
