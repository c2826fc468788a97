import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../support/maps.ts';
import { BIN } from '../support/pty.ts';
import { here, storedText } from './support.ts';

const node = (...args) =>
  execFileSync(process.execPath, args, { cwd: here('../..'), encoding: 'utf8', timeout: 50_000 });

/** A copy of the stored key that only its owner can read, which git does not keep. */
function hostKey() {
  const file = folderWith({})('host_key');
  writeFileSync(file, storedText('0.1.0/host_key'), { mode: 0o600 });
  return file;
}

test('a program that uses every export and option compiles', () => {
  expect(node(here('../../node_modules/typescript/bin/tsc'), '-p', here('tsconfig.json'))).toBe('');
});

test('and prints the same, but for the digests of its frames and the size of the packaged dungeon', () => {
  const withoutFrames = (text) =>
    text
      .replace(/("The dungeon").*/, '$1')
      .split('\n')
      .filter((line) => !/"[\da-f]{12}"/.test(line));
  const printed = node('--import', 'tsx', here('0.1.0/program.ts'), here('0.1.0'), hostKey());
  expect(withoutFrames(printed)).toEqual(withoutFrames(storedText('0.1.0/program.txt')));
});

test('a stored host key opens, with the fingerprint that OpenSSH gave it', async () => {
  const home = folderWith({})('.');
  const args = [BIN, 'serve', '--port', '0', '--host-key', hostKey()];
  const server = spawn(process.execPath, args, { cwd: home, env: { HOME: home } });
  onTestFinished(() => server.kill() && once(server, 'exit'));
  let printed = '';
  server.stdout.on('data', (text) => {
    printed += text;
  });
  await expect.poll(() => printed, { timeout: 30_000 }).toContain(storedText('0.1.0/host_key.txt').trim());
});
