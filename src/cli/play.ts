import type { Command } from 'commander';
import type { OptionsOf } from '../app/options/options.ts';
import { poseAt } from '../engine/api/arguments.ts';
import type { LoadedMap } from '../engine/maps/load.ts';
import { loadMap } from '../hosts/node/disk.ts';
import { type LocalGameOptions, playLocalGame } from '../hosts/node/local-game.ts';
import { addFlags } from './flags.ts';
import { checkSubject, loadGame } from './game.ts';

type PlayFlags = OptionsOf<'play'>;

export async function playMap(
  map: LoadedMap,
  flags: Omit<PlayFlags, 'game'> & Pick<LocalGameOptions, 'ownGame' | 'gameFile'>,
): Promise<void> {
  process.exitCode = await playLocalGame(map, { ...flags, at: flags.at && poseAt(map, flags.at) });
}

/** With no map and no flag it opens the title menu, and with only `--continue` the last run. */
async function run(name: string | undefined, { game: gameFile, ...flags }: PlayFlags): Promise<void> {
  checkSubject(name !== undefined, gameFile, false);
  const ownGame = (await loadGame(gameFile))?.open(flags);
  if (ownGame) await playMap(ownGame.map, { ...flags, ownGame, gameFile });
  else if (name !== undefined || (!flags.continue && Object.keys(flags).length > 0))
    await playMap(loadMap(name ?? 'dungeon', flags), flags);
  else process.exitCode = await playLocalGame(undefined, { ...flags, at: undefined });
}

export function register(program: Command): void {
  addFlags(program, 'play')
    .argument('[map]', 'a map file to play, or the name of a packaged map (default: dungeon)')
    .addHelpText(
      'after',
      '\nWith no argument at all, a menu comes first.\n\nExample:\n  raycast-term my-map.txt --watch',
    )
    .action(run);
}
