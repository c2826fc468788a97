import type { Command } from 'commander';

/** Adds the flags that say how to read a map. The command's options can then go to `loadMap` as they are. */
export function addMapOptions(command: Command): Command {
  return command
    .option('--walls <chars>', 'make exactly these characters walls')
    .option('--floors <file>', "a spreadsheet level's floor CSV")
    .option('--manifest <file>', "a spreadsheet level's texture manifest");
}
