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
  expect(run(project, 'npm', 'test')).toContain('4 passed');
  expect(run(project, 'npm', 'run', 'check')).not.toContain('warning');
  expect(run(project, 'npm', 'run', 'export')).toContain('rules.ts');
  run(project, 'npm', 'pack', '--pack-destination', root);
  rmSync(project, { recursive: true });

  mkdirSync(friend);
  run(friend, 'npm', 'install', '--prefix', '.', ...quietly, join(root, 'my-game-0.1.0.tgz'));
  const { emulator, type, exited } = spawnInPty(join(friend, 'node_modules/.bin/my-game'), [], { cwd: friend });
  await expect.poll(() => emulator.text, { timeout: 120_000 }).toMatch(/before supper[\s\S]*New game/);
  type('\x03');
  expect(await exited).toBe(0);
}, 300_000);
