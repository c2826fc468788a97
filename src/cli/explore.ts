import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { UsageError } from '../api/checks.ts';
import { exploreMap } from '../game/generate/explore.ts';
import { addPlayOptions, type PlayFlags, playMap } from './play.ts';

export function register(program: Command): void {
  addPlayOptions(program.command('explore'))
    .description('roam and build in a generated open world')
    .addHelpText('after', '\nExample:\n  raycast-term explore --seed 7 --mouse --save home.txt')
    .action(async (flags: PlayFlags) => {
      // The same command typed twice would otherwise write a fresh world over the first one.
      if (flags.save !== undefined && existsSync(flags.save)) {
        throw new UsageError(`${flags.save} exists; to build on, run raycast-term ${flags.save} --save ${flags.save}`);
      }
      await playMap(exploreMap(flags.seed ?? 0), flags);
    });
}
