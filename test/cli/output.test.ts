import { spawnSync } from 'node:child_process';
import { existsSync, linkSync, lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { starterMap } from '../../src/cli/tiled-starter.ts';
import { folderWith, png, withToml } from '../support/maps.ts';
import { BIN } from '../support/pty.ts';

const RECORDING = readFileSync(new URL('../record/v1.rec', import.meta.url), 'utf8');
const MAP = withToml('[legend]\nW = { wall = "wall.png" }', 'W@.W');

/** A folder, and a shell in it where `run` is the built program. */
function shellIn(files) {
  const path = folderWith(files);
  const env = { PATH: process.env.PATH, HOME: folderWith({})('.'), NODE: process.execPath, BIN };
  const sh = (line) =>
    spawnSync('sh', ['-c', `run() { "$NODE" "$BIN" "$@"; }; ${line}`], {
      cwd: path('.'),
      env,
      encoding: 'utf8',
      timeout: 30_000,
    });
  const contents = () =>
    Object.fromEntries(readdirSync(path('.')).map((name) => [name, readFileSync(path(name), 'utf8')]));
  return { path, sh, contents };
}

test.each([
  'render m.txt --out m.txt',
  'render m.txt --out wall.png',
  'render m.txt --out hard.txt',
  'render game.toml --out last.txt',
  'render first.txt --out last.txt',
  'render game.toml --level last --out wall.png',
  'export game.toml --level last --out wall.png',
  'render gate.txt --out first.txt',
  'render gate.txt --out last.txt',
  'render gate.txt --out wall.png',
  'render gate.txt --out broken.txt',
  'render gate.txt --out spare.png',
  'export game.toml --level last --out m.txt',
  'render a.tmx --out wall.png',
  'export a.tmx --out wall.png',
  'replay a.rec --out soft.cast',
])('%s is refused, since it names an input', (command) => {
  const { path, sh, contents } = shellIn({
    'm.txt': MAP,
    'wall.png': png(2, 2, () => 0x123456),
    'a.rec': RECORDING,
    'game.toml': 'version = 1\nlevels = ["m.txt", "last"]',
    'first.txt': withToml('next = "last.txt"', '#@>#'),
    'last.txt': '#@>#',
    'gate.txt': withToml(
      '[legend]\nA = { on-enter = [{ go = "broken" }, { go = "gate" }, { go = "first" }, { go = "m" }] }',
      '#@A#',
    ),
    'broken.txt': withToml('[legend]\nW = { wall = "spare.png" }\nX = { wall = "missing.png" }', 'W@.X'),
    'spare.png': png(2, 2, () => 0x654321),
    // Its tiles all name built-in textures, so the image is never opened.
    'a.tmx': starterMap('wall.png'),
  });
  linkSync(path('m.txt'), path('hard.txt'));
  symlinkSync('a.rec', path('soft.cast'));
  const before = contents();
  expect(sh(`run ${command}`)).toMatchObject({ status: 1, stderr: expect.stringContaining('its own input') });
  expect(contents()).toEqual(before);
});

test.each([
  ['render town', 'old.cast'],
  ['generate cave', 'old.cast'],
  ['generate cave', 'new.txt'],
  ['replay a.rec --size 40x12 --fps 5', 'old.cast'],
])('%s --out %s leaves all as it was when there is no room', (command, out) => {
  const { sh, contents } = shellIn({ 'old.cast': 'mine', 'a.rec': RECORDING });
  const before = contents();
  expect(sh(`ulimit -f 1; run ${command} --out ${out}`)).toMatchObject({
    status: 1,
    stderr: `${out}: file too large\n`,
  });
  expect(contents()).toEqual(before);
});

test.each(['a.txt', 'a.tmx'])('new %s leaves nothing behind when there is no room', (name) => {
  const { sh, contents } = shellIn({});
  expect(sh(`ulimit -f 1; run new ${name}`).stderr).toContain('file too large');
  expect(contents()).toEqual({});
});

test.each(['generate cave', 'render town', '--help'])('%s fails aloud when standard output is cut short', (command) => {
  const { sh } = shellIn({});
  const failure = (why) => ({ status: 1, stderr: `raycast-term: cannot write to standard output: ${why}\n` });
  expect(sh(`ulimit -f 1; run ${command} > out`)).toMatchObject(failure('file too large'));
  if (existsSync('/dev/full'))
    expect(sh(`run ${command} > /dev/full`)).toMatchObject(failure('no space left on device'));
});

test('generate --out writes what it would print, and keeps a map that has been edited', () => {
  const { sh, contents } = shellIn({ 'cave.txt': 'mine' });
  expect(sh('run generate cave --out cave.txt').stderr).toBe('What cave.txt held is now in cave-backup-1.txt\n');
  expect(sh('run generate cave --out cave.txt')).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(contents()).toEqual({ 'cave.txt': sh('run generate cave').stdout, 'cave-backup-1.txt': 'mine' });
});

test('a pipe is written to, and a link is followed to a file that is not there yet', () => {
  const { path, sh } = shellIn({});
  symlinkSync('later.txt', path('link'));
  const { stdout } = sh('mkfifo pipe; cat pipe & run generate maze --out pipe; wait; run generate maze --out link');
  expect(stdout).toContain('@');
  expect(readFileSync(path('later.txt'), 'utf8')).toBe(stdout);
  expect([lstatSync(path('pipe')).isFIFO(), lstatSync(path('link')).isSymbolicLink()]).toEqual([true, true]);
});

test('JSON escapes the codes that a terminal would obey, and still means the same', () => {
  const name = 'a\u009b2J\u202e\u007f\u{e0041}';
  const { sh } = shellIn({ [name]: '#@#', 'b.txt': '#@#', 'a.rec': RECORDING.replace('hall.txt', `${name}.txt`) });
  const [replayed, checked] = [sh('run replay a.rec --json'), sh(`run check --json '${name}' b.txt`)];
  expect(replayed.stdout + checked.stdout).toMatch(/^[ -~\n]+$/);
  expect(JSON.parse(checked.stdout.split('\n')[0]).file).toBe(name);
  expect(JSON.parse(replayed.stdout).map).toContain('2J');
});
