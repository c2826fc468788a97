import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { exploreMap } from '../app/content.ts';
import type { OptionsOf } from '../app/options/options.ts';
import { UsageError } from '../engine/schema/check.ts';
import { addFlags } from './flags.ts';
import { playMap } from './play.ts';

export function register(program: Command): void {
  addFlags(program.command('explore'), 'explore')
    .description('roam and build in a generated open world')
    .addHelpText('after', '\nExample:\n  raycast-term explore --seed 7 --mouse --save home.txt')
    .action(async (flags: OptionsOf<'explore'>) => {
      // The same command typed twice would otherwise write a fresh world over the first one.
      if (flags.save !== undefined && existsSync(flags.save)) {
        throw new UsageError(
          `${flags.save} exists; to go on building in it, run raycast-term ${flags.save} --save ${flags.save}`,
        );
      }
      await playMap(exploreMap(flags.seed ?? 0), flags);
    });
}
