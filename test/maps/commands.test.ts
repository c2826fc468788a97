import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as check from '../../src/cli/check.ts';
import * as newMap from '../../src/cli/new.ts';
import * as output from '../../src/cli/outcome.ts';
import { soxFile } from '../sound/support.ts';
import { folderWith } from '../support/maps.ts';

async function run(...args) {
  const [out, err] = [[], []];
  vi.spyOn(output, 'printLine').mockImplementation((text) => out.push(text));
  vi.spyOn(console, 'error').mockImplementation((text) => err.push(text));
  onTestFinished(() => vi.restoreAllMocks());
  const program = new Command().exitOverride();
  for (const command of [check, newMap]) command.register(program);
  await program.parseAsync(args, { from: 'user' });
  const status = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { out: out.join('\n'), err: err.join('\n'), status };
}

test('check --json prints the size, walls, start and warnings', async () => {
  const path = folderWith({ 'a.txt': '#####\n#@.+>\n#####' });
  const { out, status } = await run('check', path('a.txt'), '--json');
  const warnings = [`${path('a.txt')}:2:5: warning: this exit cannot be reached from the start; open a way to it`];
  expect([JSON.parse(out), status]).toEqual([
    { width: 5, height: 3, levels: 1, walls: 12, start: { x: 1.5, y: 1.5, angle: 0 }, warnings },
    0,
  ]);
  expect(JSON.parse((await run('check', path('a.txt'), '--json', '--walls', '#')).out)).toMatchObject({
    walls: 11,
    warnings: [],
  });
});

test('check goes on past a bad file, and says how each character was read', async () => {
  const path = folderWith({ 'bad.txt': '##', 'good.txt': '22@D' });
  const { out, err, status } = await run('check', path('bad.txt'), path('good.txt'));
  expect([err, status]).toEqual([expect.stringContaining('bad.txt:1:1: every cell is a wall'), 1]);
  expect(out).toMatch(/good.txt: ok\n.*\n.*\n +2 +2 +wall: brick\n +@ +1 +start\n +D +1 +door$/);
});

test('new writes a sound map, and never overwrites', async () => {
  const path = folderWith({ 'mine.txt': 'mine' });
  await run('new', path('a.txt'));
  expect((await run('check', path('a.txt'))).out).toContain('a.txt: ok');
  await expect(run('new', path('mine.txt'))).rejects.toThrow('already exists');
  expect(readFileSync(path('mine.txt'), 'utf8')).toBe('mine');
});

test('check says when it could not win a map, and which sound cannot be decoded', async () => {
  const damaged = soxFile('-t ogg -r 22050 -c 1', '1 sine 440').fill(7, 200, 2000);
  const path = folderWith({
    'a.txt': '+++\nmusic = "a.ogg"\n[legend]\nT = { thing = "statue" }\n+++\n@T>',
    'a.ogg': damaged,
  });
  const { out, err, status } = await run('check', path('a.txt'));
  expect([out.split('\n', 2), status]).toEqual([
    [`${path('a.txt')}: 1 warning, not proven winnable`, expect.stringContaining('got stuck')],
    0,
  ]);
  expect(err).toContain('the sound "a.ogg" is left out: it cannot be decoded');
  expect(JSON.parse((await run('check', path('a.txt'), '--json')).out).unproven).toContain('got stuck');
});
