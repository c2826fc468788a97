import { Argument, type Command } from 'commander';
import { generateMap, MAP_KINDS, type MapKind } from '../core/maps/generate/generate.ts';
import { parseSeed, sizeIn } from './options.ts';

interface Flags {
  readonly seed?: number;
  readonly size?: [number, number];
}

export function register(program: Command): void {
  program
    .command('generate')
    .description('print a new map, the same for the same seed')
    .addArgument(new Argument('<kind>', 'what to make').choices(MAP_KINDS))
    .option('--seed <n>', 'which map (default: 0)', parseSeed)
    .option('--size <WxH>', 'size in cells, from 9x9 to 512x512 (default: 51x31)', sizeIn(9, 512, 512))
    .addHelpText('after', '\nExample:\n  raycast-term generate cave --seed 7 > cave.txt && raycast-term cave.txt')
    .action(generate);
}

function generate(kind: MapKind, { seed = 0, size = [51, 31] }: Flags): void {
  process.stdout.write(generateMap(kind, seed, ...size));
}
