import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { folderWith } from '../support/maps.ts';
import { BIN } from '../support/pty.ts';

test('the tutorial’s files pass check at each step, pass its own tests, and export', () => {
  const path = folderWith({ 'package.json': '{ "type": "module" }' });
  cpSync('examples/station/art', path('art'), { recursive: true });
  mkdirSync(path('node_modules'));
  symlinkSync(process.cwd(), path('node_modules/raycast-term'));
  const succeeds = (...args) => {
    const result = spawnSync(process.execPath, args, { cwd: path('.'), encoding: 'utf8' });
    expect(result, result.stdout).toMatchObject({ status: 0, stderr: '' });
    return result.stdout;
  };

  // A code block names its file after its language.
  for (const [, name, text] of readFileSync('docs/tutorial.md', 'utf8').matchAll(/^```\w+ (\S+)\n(.*?)^```/gms)) {
    writeFileSync(path(name), text);
    if (name === 'room.txt') succeeds(BIN, 'check', name);
  }
  expect(succeeds('--test')).toMatch(/pass 3/);
  succeeds(BIN, 'export', '--game', 'game.js', '--out', 'still-life.html');
});
