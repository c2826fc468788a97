import { Argument, type Command } from 'commander';
import { printable } from '../engine/world/text.ts';
import { generateMap, MAP_KINDS, type MapKind } from '../game/generate/generate.ts';
import { describeBackup, holdsOnly, writeOutput } from '../hosts/node/output.ts';
import { parseSeed, sizeIn } from './options.ts';
import { print } from './outcome.ts';

interface Flags {
  readonly seed?: number;
  readonly size?: [number, number];
  readonly out?: string;
}

export function register(program: Command): void {
  program
    .command('generate')
    .description('print a new map, the same for the same seed')
    .addArgument(new Argument('<kind>', 'what to make').choices(MAP_KINDS))
    .option('--seed <n>', 'which map (default: 0)', parseSeed)
    .option('--size <WxH>', 'size in cells, from 9x9 to 512x512 (default: 51x31)', sizeIn(9, 512, 512))
    .option('--out <file>', 'write here, and not to standard output')
    .addHelpText('after', '\nExample:\n  raycast-term generate cave --seed 7 --out cave.txt && raycast-term cave.txt')
    .action(generate);
}

function generate(kind: MapKind, { seed = 0, size = [51, 31], out }: Flags): void {
  const text = generateMap(kind, seed, ...size);
  if (out === undefined) return void print(text);
  // A generated map is there to be edited, and the same command typed again must not undo that.
  const backup = writeOutput(out, text, { needsBackup: (file) => !holdsOnly(file, text) });
  if (backup) console.error(printable(describeBackup(out, backup)));
}
