import { existsSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { TestRunner } from 'vitest';

/** The path of a program. If it is not installed, the running test is skipped, and ./skips.ts says why. */
export function need(program: string) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  const path = folders.map((folder) => resolve(folder, program)).find(existsSync);
  return path ?? TestRunner.getCurrentTest().context.skip(`${program} is not installed`);
}
