import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, spawnInPty } from './support/pty.ts';

test('a new project installs, passes its tests, and packs into a game that a friend can run', async () => {
  const root = mkdtempSync(join(tmpdir(), 'raycast-term-project-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [project, friend] = [join(root, 'My Game'), join(root, 'friend')];
  const env = { ...process.env, CI: 'true', NO_COLOR: '1' };
  const run = (cwd, file, ...args) => execFileSync(file, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  const quietly = ['--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'];

  run(root, process.execPath, BIN, 'new', '--project', project);
  expect(() => run(root, process.execPath, BIN, 'new', '--project', project)).toThrow(/is not empty/);
  run(project, 'npm', 'install', ...quietly);
  expect(run(project, 'npm', 'test')).toContain('3 passed');
  expect(run(project, 'npx', 'raycast-term', 'check', 'maps/campaign.toml')).not.toContain('warning');
  run(project, 'npm', 'pack', '--pack-destination', root);
  rmSync(project, { recursive: true });

  mkdirSync(friend);
  const args = [
    '--yes',
    '--cache',
    join(friend, 'cache'),
    ...quietly,
    '--package',
    join(root, 'my-game-0.1.0.tgz'),
    'my-game',
  ];
  const { emulator, type, exited } = spawnInPty('npx', args, { cwd: friend });
  await expect.poll(() => emulator.text, { timeout: 120_000 }).toMatch(/village bell|Find the way in/);
  type('\x03');
  expect(await exited).toBe(0);
  expect(emulator.text).toContain('The cellar: left with 0 points.');
}, 300_000);
