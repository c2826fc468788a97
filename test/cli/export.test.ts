import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { level, project, run } from '../page/support.ts';
import { BIN } from '../support/pty.ts';

test('a page holds the files that play can lead to, and lists them', () => {
  const path = project();
  const { stdout } = run(path('game/one.txt'), '--out', path('game.html'));
  expect(
    stdout
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.trim())
      .sort(),
  ).toEqual(['art/red.png', 'one.txt', 'two.txt'].map((file) => path(`game/${file}`)));
  expect(readFileSync(path('game.html'), 'utf8')).not.toContain(path(''));
  expect(run(path('game/one.txt'), '--out', path('game/two.txt')).status).not.toBe(0);
});

test('a file outside the folder is refused, by way of a link too, unless --root holds it', () => {
  for (const wall of ['../outside.png', 'link.png']) {
    const path = project(wall);
    symlinkSync(path('outside.png'), path('game/link.png'));
    const { status, stderr } = run(path('game/one.txt'), '--out', path('game.html'));
    expect([status, stderr, existsSync(path('game.html'))]).toEqual([1, expect.stringContaining('--root'), false]);
    expect(run(path('game/one.txt'), '--out', path('game.html'), '--root', path('')).status).toBe(0);
  }
});

test('a page written to standard output has nothing after it', () => {
  const command = '"$0" "$1" export dungeon --out /dev/stdout | tail -n 1';
  const { stdout, stderr } = spawnSync('sh', ['-c', command, process.execPath, BIN], { encoding: 'utf8' });
  expect([stdout.trim().slice(-7), stderr]).toEqual(['</html>', expect.stringContaining('Wrote')]);
});

test('a file named by an absolute path is refused for that reason', () => {
  const path = project();
  writeFileSync(path('game/one.txt'), level('', path('game/art/red.png')));
  const { status, stderr } = run(path('game/one.txt'), '--out', path('game.html'));
  expect([status, stderr]).toEqual([1, expect.stringContaining('which a page cannot follow')]);
});

test('the map or --root may be named by way of a link', () => {
  const path = project();
  symlinkSync(path('game'), path('link'));
  const pageOf = (folder, root) => {
    expect(run(path(`${folder}/one.txt`), '--root', path(root), '--out', path('game.html')).stderr).toBe('');
    return readFileSync(path('game.html'), 'utf8');
  };
  expect(new Set([pageOf('game', 'game'), pageOf('game', 'link'), pageOf('link', 'game')]).size).toBe(1);
});
