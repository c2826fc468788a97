import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { here } from './cases.ts';

const node = (...args) =>
  execFileSync(process.execPath, args, { cwd: here('../..'), encoding: 'utf8', timeout: 50_000 });
const folder = mkdtempSync(join(tmpdir(), 'raycast-term-released-'));
const hostKey = join(folder, 'host_key');
writeFileSync(hostKey, readFileSync(here('host_key')), { mode: 0o600 });
afterAll(() => rmSync(folder, { recursive: true }));

test('a program that uses every export and option compiles', () => {
  expect(node(here('../../node_modules/typescript/bin/tsc'), '-p', here('tsconfig.json'))).toBe('');
});

test('and prints the same', () => {
  expect(node('--import', 'tsx', here('program.ts'), here('.'), hostKey)).toBe(
    readFileSync(here('program.txt'), 'utf8'),
  );
});

test('a stored host key opens, with the fingerprint that OpenSSH gave it', async () => {
  const server = spawn(process.execPath, [
    here('../../bin/raycast-term.js'),
    'serve',
    '--port',
    '0',
    '--host-key',
    hostKey,
  ]);
  onTestFinished(() => server.kill() && once(server, 'exit'));
  let printed = '';
  server.stdout.on('data', (text) => {
    printed += text;
  });
  const fingerprint = readFileSync(here('host_key.txt'), 'utf8').trim();
  await expect.poll(() => printed, { timeout: 30_000 }).toContain(fingerprint);
});
