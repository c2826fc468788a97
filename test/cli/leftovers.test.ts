import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { backupName } from '../../src/app/backup.ts';
import { writeOutput, writeOutputLater } from '../../src/hosts/node/output.ts';
import { temporaryBeside } from '../../src/hosts/node/temporary.ts';
import { folderWith } from '../support/maps.ts';
import { BIN } from '../support/pty.ts';

const run = (cwd, args, env = {}) => spawnSync(process.execPath, [BIN, ...args], { cwd, env, encoding: 'utf8' });

test.each([
  ['home.txt', 'home-backup-2.txt'],
  ['a.b/save', 'a.b/save-backup-2'],
  ['a/.profile', 'a/.profile-backup-2'],
  ['room.1.json', 'room.1-backup-2.json'],
])('the second backup of %s is %s', (name, backup) => {
  expect(backupName(name, (candidate) => candidate.includes('backup-1'))).toBe(backup);
});

test('writes to one file happen in order, and keep its permissions', async () => {
  const path = folderWith({ file: '' });
  chmodSync(path('file'), 0o660);
  writeOutput(path('file'), 'first');
  await Promise.all(['long'.repeat(1e6), 'last'].map((text) => writeOutputLater(path('file'), text)));
  expect([readFileSync(path('file'), 'utf8'), statSync(path('file')).mode & 0o777]).toEqual(['last', 0o660]);
  expect(readdirSync(path('.'))).toEqual(['file']);
});

test('what a killed command left is removed at the next start, and work in progress is not', () => {
  const path = folderWith({ '.mine.tmp': '' });
  // It is killed just as its file is to be renamed.
  const kill = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    fs.renameSync = () => process.kill(process.pid, 'SIGKILL'); syncBuiltinESMExports();`;
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(kill)}`;
  expect(run(path('.'), ['generate', 'maze', '--out', 'maze.txt'], { NODE_OPTIONS }).signal).toBe('SIGKILL');
  expect(readdirSync(path('.'))).toHaveLength(2);

  const ours = temporaryBeside(folderWith({})('file')).split('/').at(-1);
  const [fresh, old] = ['a', 'b'].map((name) => `.raycast-term-elsewhere-4194305-${name}.tmp`);
  for (const name of [ours, fresh, old]) writeFileSync(path(name), '');
  for (const name of [ours, old]) utimesSync(path(name), 0, 0);
  run(path('.'), ['--version']);
  expect(readdirSync(path('.')).sort()).toEqual(['.mine.tmp', ours, fresh].sort());
});

test.each(['game', 'games/new/game', 'empty'])('new --project %s leaves nothing if it fails', (folder) => {
  const path = folderWith({});
  mkdirSync(path('empty'));
  // With this npm the engine is packed, and the project's own files are written after that, on a disk that is full.
  const tools = folderWith({ npm: '#!/bin/sh\necho LICENSE\n' });
  chmodSync(tools('npm'), 0o755);
  const fail = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    const { renameSync } = fs;
    fs.renameSync = (from, to) => {
      if (to.endsWith('.tgz')) throw Object.assign(new Error('full'), { code: 'ENOSPC', errno: -28 });
      renameSync(from, to);
    };
    syncBuiltinESMExports();`;
  const env = { PATH: tools('.'), NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(fail)}` };
  const { status, stderr } = run(path('.'), ['new', '--project', folder], env);
  expect([status, stderr]).toEqual([1, `${folder}: no space left on device\n`]);
  expect(readdirSync(path('.'), { recursive: true })).toEqual(['empty']);

  expect(run(path('.'), ['new', '--project', folder], { PATH: tools('.') }).status).toBe(0);
  const hidden = readdirSync(path(folder)).filter((name) => /^\.|package/.test(name));
  expect(hidden.sort()).toEqual(['.gitignore', 'package.json']);
});
