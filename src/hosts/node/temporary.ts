// A file or folder is made under a temporary name and then renamed. The name says which process is making it, so that
// what a killed process left can be told from work in progress.

import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const TEMPORARY = /^\.raycast-term-(\w*)-(\d+)-\w+\.tmp$/;
const DAY = 24 * 60 * 60 * 1000;

const thisHost = (): string => hostname().replace(/\W/g, '_').slice(0, 64);

/** A new name in the folder of `path`. That folder's leftovers are removed first. */
export function temporaryBeside(path: string): string {
  removeLeftovers(dirname(path));
  return join(dirname(path), `.raycast-term-${thisHost()}-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
}

const cleaned = new Set<string>();

/** Removes the temporary files that ended processes left in a folder. It looks once in a run, and never throws. */
export function removeLeftovers(folder: string): void {
  try {
    if (cleaned.has(resolve(folder))) return;
    cleaned.add(resolve(folder));
    for (const name of readdirSync(folder)) {
      const [, host, pid] = TEMPORARY.exec(name) ?? [];
      const path = join(folder, name);
      if (pid && isAbandoned(path, host, Number(pid))) rmSync(path, { recursive: true, force: true });
    }
  } catch {
    // A folder that is missing or read-only is no reason to stop.
  }
}

function isAbandoned(path: string, host: string, pid: number): boolean {
  const age = Date.now() - (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  // The processes of another machine or container that shares the folder cannot be seen from here.
  if (host !== thisHost()) return age > DAY;
  // In a container, every start may get the same process id.
  if (pid === process.pid) return age > process.uptime() * 1000;
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
