// Where a server saves, and how often.

import { accessSync, constants, mkdirSync, realpathSync, statSync } from 'node:fs';
import type { Lobby } from '../../app/lobby/lobby.ts';
import { tagOfPath } from '../../app/saves/parts.ts';
import type { Store } from '../../app/saves/store.ts';
import { describeError } from '../node/errors.ts';
import { FolderStore, stateStores } from '../node/folder-store.ts';
import { FolderInUseError, lockFolder } from './lock.ts';

/** Milliseconds from the end of one round of saving to the start of the next. */
const SAVE_INTERVAL = 4000;

export interface ServerStores {
  /** The usual store, and then those to try if it fails. */
  readonly stores: readonly Store[];
  unlock(): void;
}

/** Opens and locks the folder of `--state`, or without one, the first default folder that no other server is using. */
export async function openStores(state?: string): Promise<ServerStores> {
  if (state !== undefined) {
    if (state === '') throw new Error('the name of the folder for --state is empty');
    if (statSync(state, { throwIfNoEntry: false })?.isDirectory() === false)
      throw new Error(`${state} is a file, and --state needs a folder`);
    mkdirSync(state, { recursive: true, mode: 0o700 });
    accessSync(state, constants.W_OK);
    const stores = [new FolderStore(state), ...stateStores(`state-${tagOfPath(realpathSync(state))}`)];
    return { stores, unlock: await lockFolder(state) };
  }
  for (let n = 1; ; n++) {
    const stores = stateStores(n === 1 ? 'server' : `server-${n}`);
    const usable = stores.find((store) => store.create());
    try {
      return { stores, unlock: usable ? await lockFolder(usable.where('')) : () => {} };
    } catch (error) {
      if (!(error instanceof FolderInUseError)) throw error;
    }
  }
}

/** Saves every few seconds. The function that it returns saves a last time, and rejects if that fails. */
export function keepSaving(lobby: Lobby): () => Promise<void> {
  let round = Promise.resolve();
  const timer = setTimeout(() => {
    round = lobby
      .save()
      .then(
        () => lobby.reportSaving(),
        (error) => lobby.reportSaving(describeError(error)),
      )
      .then(() => void timer.refresh());
  }, SAVE_INTERVAL);
  return async () => {
    await round;
    clearTimeout(timer);
    await lobby.save();
  };
}
