import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { runInPty } from '../support/pty.ts';
import { until } from '../support/terminal.ts';

vi.setConfig({ testTimeout: 40_000 });

const GRID = '######\n#..R.#\n#@.R.#\n#....#\n######\n';
const map = (header: string) => `+++\n${header}\n+++\n${GRID}`;
const YARD = map('name = "Yard"\nbuild = true');

async function start(text: string, args: string[], env = {}, others: Record<string, string> = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'raycast-solo-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const path = (file: string) => join(cwd, file);
  for (const [name, content] of Object.entries({ 'map.txt': text, ...others })) writeFileSync(path(name), content);
  const run = runInPty(args, { cwd, env });
  const shows = (pattern: string | RegExp) => until(() => expect(run.emulator.text).toMatch(pattern));
  await shows('? help');
  /** Breaks the red block ahead, and waits to see the grey wall behind it. */
  const dig = async () => {
    const green = () => (run.emulator.pixels(36, 14)[0] >> 8) & 255;
    await until(() => expect(green()).toBe(0));
    run.type('b');
    await until(() => expect(green()).toBeGreaterThan(20));
  };
  return { ...run, path, shows, dig, files: () => readdirSync(cwd).sort() };
}

const DIGGING = ['map.txt', '--flat', '--colors', 'truecolor'];
const HOLE = [{ x: 3, y: 2, z: 0, id: 0 }];

test('--watch shows a broken save over the last good map, and then the mended one', async () => {
  const run = await start(map('name = "First"'), ['map.txt', '--watch']);
  writeFileSync(run.path('map.txt'), map('name = "Second'));
  await run.shows(/map\.txt:2:\d+/);
  expect(run.emulator.text.split('\n').at(-1)).toContain('First');
  writeFileSync(run.path('map.txt'), map('name = "Third"'));
  await run.shows('Third');
  expect(run.emulator.text).not.toContain('map.txt:');
});

test('Ctrl-S saves to the named file, and quitting then writes nothing more', async () => {
  const run = await start(YARD, [...DIGGING, '--save', 'home.txt']);
  await run.dig();
  run.type('\x13');
  await run.shows('home.txt');
  expect(loadMap(run.path('home.txt')).changes).toEqual(HOLE);
  run.type('\x03');
  expect([await run.exited, run.files()]).toEqual([0, ['home.txt', 'map.txt']]);
});

test('the command that is printed on quitting goes on saving to the named file', async () => {
  const run = await start(YARD, [...DIGGING, '--save', 'my home.txt']);
  await run.dig();
  run.type('\x03');
  await run.exited;
  await run.shows('To carry on: raycast-term --save "my home.txt" --continue');
});

test('unsaved work is kept when a signal ends the game, beside the map', async () => {
  const run = await start(YARD, DIGGING);
  await run.dig();
  process.kill(run.pid, 'SIGTERM');
  await run.exited;
  expect(run.emulator.text).toContain('map-built.txt');
  expect(loadMap(run.path('map-built.txt')).changes).toEqual(HOLE);
  expect(readFileSync(run.path('map.txt'), 'utf8')).toBe(YARD);
});

test('closing the window keeps unsaved work, and is no crash', async () => {
  const run = await start(YARD, DIGGING);
  await run.dig();
  run.hangUp();
  expect(await run.exited).toBeOneOf([0, 129, -1]);
  expect(loadMap(run.path('map-built.txt')).changes).toEqual(HOLE);
});

test('a reload keeps unsaved work, and never over the edit that caused it', async () => {
  const run = await start(YARD, [...DIGGING, '--watch', '--save', 'map.txt']);
  await run.dig();
  const edited = YARD.replace('Yard', 'Garden');
  writeFileSync(run.path('map.txt'), edited);
  await run.shows('map-built.txt');
  expect(loadMap(run.path('map-built.txt')).changes).toEqual(HOLE);
  expect(readFileSync(run.path('map.txt'), 'utf8')).toBe(edited);
});

test('a restart begins from what was built', async () => {
  const text = '+++\nbuild = true\nangle = 0\n+++\n########\n#......#\n#>@R.R.#\n#......#\n########\n';
  const run = await start(text, [...DIGGING, '--save', 'map.txt']);
  const saved = () => loadMap(run.path('map.txt')).changes.map(({ x }) => x);
  run.type('b');
  await until(() => {
    run.type('\x13');
    expect(saved()).toEqual([3]);
  });
  await until(() => {
    run.type('s');
    expect(run.emulator.text).toContain('finished');
  });
  // Presses that come close together are taken for one key held down.
  const goOn = () => {
    run.type(' ');
    expect(run.emulator.text).not.toContain('finished');
  };
  await vi.waitFor(goOn, { interval: 1000, timeout: 20_000 });
  await run.dig();
  run.type('\x03');
  expect([await run.exited, saved(), run.files()]).toEqual([0, [3, 5], ['map.txt']]);
});

test('a save over this run’s recording moves it aside, where it goes on', async () => {
  const run = await start(YARD, [...DIGGING, '--save', 'both.txt', '--record', 'both.txt']);
  await run.dig();
  run.type('\x13');
  await run.shows('both-backup-1.txt');
  run.type('\x03');
  await run.exited;
  expect(run.emulator.text).toContain('What both.txt held is now in both-backup-1.txt');
  expect(loadMap(run.path('both.txt')).changes).toEqual(HOLE);
  expect(readFileSync(run.path('both-backup-1.txt'), 'utf8')).toMatch(/^raycast-term recording/);
});

test('an older recording is moved to a backup, which is told at once and on quitting', async () => {
  const older = readFileSync(new URL('../record/v1.rec', import.meta.url), 'utf8');
  const run = await start(YARD, ['map.txt', '--record', 'a.rec'], {}, { 'a.rec': older });
  await run.shows('a-backup-1.rec');
  run.type('\x03');
  expect([await run.exited, run.files()]).toEqual([0, ['a-backup-1.rec', 'a.rec', 'map.txt']]);
  expect(run.emulator.text).toContain('What a.rec held is now in a-backup-1.rec');
  expect(readFileSync(run.path('a-backup-1.rec'), 'utf8')).toBe(older);
});

test('warnings are mentioned in play and printed after it', async () => {
  const run = await start('#######\n#@...@#\n#######\n', ['map.txt']);
  await run.shows('a warning');
  run.type('\x03');
  await run.exited;
  expect(run.emulator.text).toMatch(/^map\.txt:2:6: warning/);
});

test('explore plays, records, and goes on without a sound player', async () => {
  const run = await start('', ['explore', '--seed', '3', '--record', 'walk.rec', '--sound'], { PATH: '/nowhere' });
  await run.shows('No sound');
  run.type('\x03');
  expect([await run.exited, existsSync(run.path('walk.rec'))]).toEqual([0, true]);
  expect(readFileSync(run.path('walk.rec'), 'utf8')).toContain('seed = 3');
});
