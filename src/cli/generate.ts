import { Argument, type Command } from 'commander';
import { defaultsOf, type OptionsOf } from '../app/options/options.ts';
import { printable } from '../engine/world/text.ts';
import { generateMap, MAP_KINDS, type MapKind } from '../game/generate/generate.ts';
import { describeBackup, holdsOnly, writeOutput } from '../hosts/node/output.ts';
import { addFlags } from './flags.ts';
import { print } from './outcome.ts';

export function register(program: Command): void {
  addFlags(program.command('generate'), 'generate')
    .description('print a new map, the same for the same seed')
    .addArgument(new Argument('<kind>', 'what to make').choices(MAP_KINDS))
    .addHelpText('after', '\nExample:\n  raycast-term generate cave --seed 7 --out cave.txt && raycast-term cave.txt')
    .action(generate);
}

function generate(kind: MapKind, flags: OptionsOf<'generate'>): void {
  const { seed, size, out } = { ...defaultsOf('generate'), ...flags };
  const text = generateMap(kind, seed, ...size);
  if (out === undefined) return void print(text);
  // The user may have edited the file since, so running the same command again must keep a backup.
  const backup = writeOutput(out, text, { needsBackup: (file) => !holdsOnly(file, text) });
  if (backup) console.error(printable(describeBackup(out, backup)));
}
