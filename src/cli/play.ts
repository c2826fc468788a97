import { type Command, Option } from 'commander';
import { poseAt } from '../api/place.ts';
import { SETTINGS } from '../app/session/settings.ts';
import type { LoadedMap } from '../engine/maps/load.ts';
import type { MapOptions } from '../engine/maps/schema/description.ts';
import { DIFFICULTIES } from '../engine/sim/state.ts';
import { loadMap } from '../hosts/node/disk.ts';
import { type LocalGameOptions, playLocalGame } from '../hosts/node/local-game.ts';
import { addMapOptions } from './map-options.ts';
import { addViewOptions, detailOption, numberIn, type ViewFlags } from './options.ts';

export type PlayFlags = ViewFlags & Omit<LocalGameOptions, 'at'>;

/** Adds the flags of every command that plays in this terminal. */
export function addPlayOptions(command: Command): Command {
  const quality = new Option('--quality <quality>', 'exact never trades colour for bytes (default: auto)');
  return addViewOptions(command)
    .addOption(detailOption(SETTINGS.detail.choices))
    .option('--fps <n>', 'the most frames a second (default: 60)', numberIn(1, 1000))
    .addOption(quality.choices(['auto', 'exact']))
    .option('--mouse', 'look with the mouse; A and D then strafe')
    .option('--no-mouse', 'do not, whatever the settings say')
    .addOption(new Option('--difficulty <level>', 'how much wounds hurt (default: normal)').choices(DIFFICULTIES))
    .addOption(new Option('--continue', 'carry on from the last saved run').conflicts(['at', 'peaceful']))
    .option('--peaceful', 'leave the monsters out')
    .option('--sound', 'play sound effects')
    .option('--no-sound', 'do not, whatever the settings say')
    .option('--record <file>', 'record the game, for replay')
    .option('--save <file>', 'where Ctrl-S saves a built world');
}

export async function playMap(map: LoadedMap, flags: PlayFlags): Promise<void> {
  process.exitCode = await playLocalGame(map, { ...flags, at: flags.at && poseAt(map, flags.at) });
}

export async function run(name: string | undefined, flags: PlayFlags & MapOptions): Promise<void> {
  if (name !== undefined || (!flags.continue && Object.keys(flags).length > 0))
    await playMap(loadMap(name ?? 'dungeon', flags), flags);
  else process.exitCode = await playLocalGame(undefined, { ...flags, at: undefined });
}

export function register(program: Command): void {
  addMapOptions(addPlayOptions(program))
    .argument('[map]', 'a map file to play, or the name of a packaged map (default: dungeon)')
    .option('--watch', 'load the map again whenever it is saved')
    .addHelpText(
      'after',
      '\nWith no argument at all, a menu comes first.\n\nExample:\n  raycast-term my-map.txt --watch',
    )
    .action(run);
}
