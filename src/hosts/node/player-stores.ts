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
  /** Whether they are only in memory. */
  readonly temporary?: boolean;
}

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
 * Where this process's player keeps things. A command that sshd runs may be a ForceCommand, whose one account strangers
 * share: each then has a folder by their key if sshd tells it (ExposeAuthInfo), and otherwise none.
 */
export function playerStores(env = process.env): PlayerStores {
  if (!env.SSH_CONNECTION || env.RAYCAST_TERM_OWNER || isFromOwnShell()) {
    return {
      state: stateStores('progress'),
      config: withFallbacks([new FolderStore(configFolder()), ...stateStores('config')]),
    };
  }
  const [, key] = /^publickey (\S+ \S+)/m.exec(readOr(env.SSH_USER_AUTH ?? '')) ?? [];
  if (!key) return { state: [memoryStore()], config: memoryStore(), temporary: true };
  const { createHash }: typeof import('node:crypto') = require('node:crypto');
  const state = stateStores(join('visitors', createHash('sha256').update(key).digest('hex')));
  return { state, config: withFallbacks(state) };
}
