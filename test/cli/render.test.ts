import { spawnSync } from 'node:child_process';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { loadMap, renderFrame } from '../../src/api/index.ts';
import { folderWith } from '../support/maps.ts';
import { BIN } from '../support/pty.ts';

function run(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], { env: { NO_COLOR: '1', LANG: 'C' } });
  return { status, bytes: stdout, out: String(stdout), error: String(stderr) };
}

test('render gives the library’s 80×24 truecolor frame, whatever the environment', () => {
  expect(run('render', 'maps/dungeon.txt').out).toBe(renderFrame(loadMap('dungeon')).ansi());
});

test('the built command reads a JSON map, with comments', () => {
  const text = '{ "map": [[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]] /* a cell */, "start": [2, 1] }';
  const file = folderWith({ 'map.json': text })('map.json');
  expect(run('render', file).out).toBe(renderFrame(loadMap(file)).ansi());
});

test('a PNG is COLS × 2·ROWS pixels times the scale, and text has no escapes', () => {
  const { width, height } = PNG.sync.read(
    run('render', 'town', '--size', '50x12', '--format', 'png', '--scale', '2').bytes,
  );
  expect([width, height]).toEqual([100, 48]);
  expect(run('render', 'town', '--format', 'text').out).toMatch(/^([ -~]{80}\n){24}$/);
});

test.each([
  [['render'], 2, /missing required argument/],
  [['render', 'town', '--size', '0x5'], 2, /--size/],
  [['render', 'town', '--at', '1,2'], 2, /X,Y,DEG/],
  [['render', 'town', '--at', '999,2,0'], 2, /outside the map/],
  [['--seed', '3', 'generate', 'maze'], 2, /put --seed after the command/],
  [['--cell-width', '2', 'check', 'town'], 2, /put --cell-width after the command/],
  [['--no-mouse', 'explore'], 2, /put --no-mouse after the command/],
  [['--mouse', 'explore'], 2, /put --mouse after the command/],
  [['render', 'town', '--fov', ''], 2, /--fov/],
  [['render', 'town', '--\x1b[2J'], 2, /unknown option '--\?\[2J'/],
  [['render', 'no\x1b[2Jwhere'], 1, /^no\?\[2Jwhere:.*no such file/],
  [['render', 'town', '--out', '/no/such/folder/x'], 1, /^\/no\/such\/folder\/x: no such file or directory\n$/],
])('%j exits %i with a message and no stack', (args, status, message) => {
  const result = run(...args);
  expect([result.status, result.out]).toEqual([status, '']);
  expect(result.error).toMatch(message);
  expect(result.error).not.toMatch(/^\s+at /m);
});

test('one word is a command if there is one of that name, and otherwise a map', () => {
  for (const command of ['check', 'export', 'generate', 'new', 'render', 'replay'])
    expect(run(command).error).toMatch(/required (argument|option)/);
  expect(run('help').out).toBe(run('--help').out);
  expect(run('list').status).toBe(0);
  for (const word of ['explore', 'town']) expect(run(word).error).toMatch(/needs a terminal/);
  expect(run('constructor')).toMatchObject({ status: 1, error: expect.stringMatching(/^constructor:.*no such file/) });
});

test('every command has help with an example', () => {
  const { out } = run('--help');
  const commands = [
    ...out
      .split('Commands:')[1]
      .split('Example:')[0]
      .matchAll(/^ {2}([a-z]+)/gm),
  ]
    .map(([, name]) => name)
    .filter((name) => name !== 'help');
  expect(run('help', 'render').out).toBe(run('render', '--help').out);
  expect(commands.toSorted()).toEqual([
    'check',
    'explore',
    'export',
    'generate',
    'join',
    'list',
    'new',
    'render',
    'replay',
    'serve',
  ]);
  for (const command of commands)
    expect(run(command, '--help').out).toMatch(new RegExp(`Examples?:\\n +raycast-term ${command}`));
});

test('list names the maps, textures and things', () => {
  const { out } = run('list');
  for (const name of ['dungeon', 'tower', 'town', 'stained-glass', 'skeleton']) expect(out).toContain(name);
});
