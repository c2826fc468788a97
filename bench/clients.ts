// Real `ssh` clients, and the cores that they and a server are kept to.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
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

const TELL_CPU = 'process.on("message", () => process.send(process.cpuUsage())).on("disconnect", process.exit)';

/** A command's `serve`, just as a user would start it. `cpu` gives the seconds that it has used. */
export async function startCommand(command: string, ...flags: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'raycast-bench-'));
  const [file, ...args] = [
    ...ON_SERVER_CORE,
    process.execPath,
    '--import',
    `data:text/javascript,${TELL_CPU}`,
    command,
  ];
  const serving = ['serve', '--port', '0', '--host-key', join(folder, 'key'), '--max-per-address', '100', ...flags];
  const child = spawn(file, [...args, ...serving], { stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
  const [welcome] = await once(child.stdout, 'data');
  rmSync(folder, { recursive: true });
  return {
    port: Number(/ssh -p (\d+)/.exec(`${welcome}`)?.[1]),
    async cpu(): Promise<number> {
      child.send('cpu');
      const [{ user, system }] = await once(child, 'message');
      return (user + system) / 1e6;
    },
    stop: () => child.kill('SIGKILL'),
  };
}
