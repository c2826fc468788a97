// Real `ssh` clients, and the cores that they and a server are kept to.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Stopwatch, sshArguments } from './remote.ts';

const OTHERS = `1-${availableParallelism() - 1}`;
/** The server gets one core, and the clients keep off it, where `taskset` can see to that. */
export const PINNED = ['0', OTHERS].every((cores) => spawnSync('taskset', ['-c', cores, 'true']).status === 0);
export const ON_SERVER_CORE = PINNED ? ['taskset', '-c', '0'] : [];
export const ON_OTHER_CORES = PINNED ? ['taskset', '-c', OTHERS] : [];

/** A client with no pty of its own, which gets 80×24. Resolves at its first bytes. */
export async function joinPlain(port: number) {
  const [file, ...args] = [...ON_OTHER_CORES, 'ssh', ...sshArguments(port)];
  const client = spawn(file, args);
  const type = (text: string): void => void client.stdin.write(text);
  const watch = new Stopwatch(type);
  client.stdin.on('error', () => client.kill());
  client.stdout.on('data', (chunk) => watch.take(chunk));
  await once(client.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
  return { watch, type, stop: () => client.kill() };
}
