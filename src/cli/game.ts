// `--game FILE`, for each command that takes it.

import * as core from '../api/core.ts';
import * as fromDisk from '../api/disk.ts';
import { UsageError } from '../engine/schema/check.ts';
import { GameFile } from '../hosts/node/game-file.ts';
import { fail } from './outcome.ts';

function refuseHost(): never {
  throw new Error("a game's file only defines the game: the command plays or serves it");
}

let loaded: GameFile | undefined;

/** Like `fail`, but an error that passed through the game's code is shown at its place there. */
export const failInGame = (error: unknown): void => fail(loaded?.bundle.locate(error) ?? error);

/** Loads the game, if the flag was given. For a page, it gets only the library that a page has. */
export async function loadGame(file: string | undefined, forPage = false): Promise<GameFile | undefined> {
  if (file === undefined) return undefined;
  const library = { ...core, ...(!forPage && fromDisk), play: refuseHost, serve: refuseHost };
  loaded = await GameFile.load(file, library, forPage);
  // A server that a rule has crashed closes, and then leaves the error unhandled.
  process.on('unhandledRejection', failInGame);
  return loaded;
}

/** Throws if a command is given both a map and a game, or neither where it needs one. */
export function checkSubject(hasMap: boolean, game: string | undefined, isRequired = true): void {
  if (hasMap && game !== undefined) throw new UsageError('give a map or --game, not both: a game names its own map');
  if (!hasMap && game === undefined && isRequired)
    throw new UsageError('missing required argument: a map, or --game FILE');
}
