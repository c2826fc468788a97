import type { Command } from 'commander';
import { addPlayOptions, type PlayFlags, playMap } from './play.ts';

export function register(program: Command): void {
  addPlayOptions(program.command('explore'))
    .description('roam and build in a generated open world')
    .addHelpText('after', '\nExample:\n  raycast-term explore --seed 7 --mouse --save home.txt')
    .action(async (flags: PlayFlags) => {
      const { exploreMap } = await import('../maps/generate/explore.ts');
      await playMap(exploreMap(flags.seed ?? 0), flags);
    });
}
