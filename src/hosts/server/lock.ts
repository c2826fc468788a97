import { once } from 'node:events';
import { rmSync, statSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export class FolderInUseError extends Error {}

/** Linux and Windows have names for sockets that vanish with their process. Elsewhere a socket is a file. */
function socketName(name: string): string {
  // Padded, because versions of Node differ in whether they pad it.
  if (process.platform === 'linux') return `\0${name}`.padEnd(108, '-');
  return process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : join(tmpdir(), name);
}

async function isAnswered(name: string): Promise<boolean> {
  const socket = connect(name);
  const answered = await once(socket, 'connect').then(Boolean, () => false);
  socket.destroy();
  return answered;
}

/**
 * Holds a folder against other servers on this machine, until the function that it gives is called. The lock is a
 * listening socket: the system frees that however a process ends, and no reused process id can be taken for its owner.
 */
export async function lockFolder(folder: string): Promise<() => void> {
  const { dev, ino } = statSync(folder, { bigint: true });
  const name = socketName(`raycast-term-${dev}-${ino}`);
  if (name.startsWith('/') && !(await isAnswered(name))) rmSync(name, { force: true });
  const lock = createServer((socket) => socket.destroy()).unref();
  await once(lock.listen(name), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new FolderInUseError(`${folder} is in use by another server`) : error;
  });
  return () => void lock.close();
}
