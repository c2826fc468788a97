// Where a server saves, and how often.

import { accessSync, constants, mkdirSync, realpathSync, statSync } from 'node:fs';
import type { Lobby } from '../../app/lobby/lobby.ts';
import { type Store, withFallbacks } from '../../app/saves/store.ts';
import { storedSecret } from '../../app/saves/stored-json.ts';
import { describeError } from '../node/errors.ts';
import { namedStores, stateStores } from '../node/folder-store.ts';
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
    return { stores: namedStores(state, realpathSync(state)), unlock: await lockFolder(state) };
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

/** The secret of the link for browsers. With `stores`, it is kept there, and is the same at the next start. */
export async function linkSecret(stores?: readonly Store[]): Promise<string> {
  const fresh = Buffer.from(crypto.getRandomValues(new Uint8Array(18))).toString('base64url');
  return stores ? storedSecret(withFallbacks(stores), 'link.json', fresh) : fresh;
}

export interface Autosave {
  /** Saves now, and resolves to why that failed, if it did. */
  save(): Promise<string | undefined>;
  /** Saves a last time, and rejects if that fails. */
  stop(): Promise<void>;
}

/** Saves every few seconds, one round at a time. */
export function keepSaving(lobby: Lobby): Autosave {
  let round = Promise.resolve<string | undefined>(undefined);
  let stopped = false;
  const timer = setTimeout(save, SAVE_INTERVAL);
  function save(): Promise<string | undefined> {
    round = round.then(async () => {
      const failure = await lobby.save().then(() => undefined, describeError);
      lobby.reportSaving(failure);
      if (!stopped) timer.refresh();
      return failure;
    });
    return round;
  }
  async function stop(): Promise<void> {
    stopped = true;
    clearTimeout(timer);
    await round;
    await lobby.save();
  }
  return { save, stop };
}
