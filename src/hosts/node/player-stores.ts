import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoryStore, type Store, withFallbacks } from '../../app/saves/store.ts';
import { FolderStore, stateStores } from './folder-store.ts';
import { configFolder } from './folders.ts';
import { require } from './require.ts';

export interface PlayerStores {
  /** For runs and records: the usual store, and then those to try if it fails. */
  readonly state: readonly Store[];
  readonly config: Store;
  /** Whether the player may be a stranger to this account, who must not write its files or use its speakers. */
  readonly visitor?: boolean;
  /** For a visitor with no SSH key: the variable that leads back to these stores, as `NAME=CODE`. */
  readonly guestVariable?: string;
  /** Whether the stores are only in memory. */
  readonly temporary?: boolean;
}

/** So that anonymous visitors cannot fill the disk. Past this, a new guest's runs are not saved. */
const MAX_GUESTS = 1000;

function readOr(path: string, otherwise = ''): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return otherwise;
  }
}

/**
 * Whether a shell with job control started us, as one that a person types into does. It gives each command a process
 * group of its own, while what sshd runs stays in the group of the session's leader. Only Linux tells.
 */
function isFromOwnShell(): boolean {
  const [, group, session] = /\) \S \d+ (\d+) (\d+)[^)]*$/.exec(readOr('/proc/self/stat')) ?? [];
  return group !== session;
}

/**
 * Where this process's player saves. A command that sshd starts may be a ForceCommand, whose account strangers share, and
 * nothing tells it from `ssh -t host raycast-term`. So each visitor has a folder, named by their SSH key if sshd reveals
 * that (ExposeAuthInfo), and otherwise, with `savesGuests`, by a random code.
 */
export function playerStores(savesGuests = true, env = process.env): PlayerStores {
  if (!env.SSH_CONNECTION || env.RAYCAST_TERM_OWNER || isFromOwnShell()) {
    return {
      state: stateStores('progress'),
      config: withFallbacks([new FolderStore(configFolder()), ...stateStores('config')]),
    };
  }
  const { createHash, randomBytes }: typeof import('node:crypto') = require('node:crypto');
  const inFolder = (...path: string[]): PlayerStores => {
    const state = stateStores(join(...path));
    return { state, config: withFallbacks(state), visitor: true };
  };
  const [, key] = /^publickey (\S+ \S+)/m.exec(readOr(env.SSH_USER_AUTH ?? '')) ?? [];
  if (key) return inFolder('visitors', createHash('sha256').update(key).digest('hex'));

  // Under a ForceCommand no shell runs the visitor's command, so the variable is looked for in its text.
  const command = `RAYCAST_TERM_GUEST=${env.RAYCAST_TERM_GUEST ?? ''} ${env.SSH_ORIGINAL_COMMAND}`;
  const code = /RAYCAST_TERM_GUEST=(\w{1,32})/.exec(command)?.[1].toLowerCase() ?? randomBytes(6).toString('hex');
  const guests = stateStores('guests').flatMap((store) => store.list());
  if (savesGuests && (guests.length < MAX_GUESTS || guests.includes(code)))
    return { ...inFolder('guests', code), guestVariable: `RAYCAST_TERM_GUEST=${code}` };
  return { state: [memoryStore()], config: memoryStore(), visitor: true, temporary: true };
}
