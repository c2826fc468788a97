import { expect, test } from 'vitest';
import {
  computeFov,
  createGame,
  generateMap,
  loadMap,
  parseMap,
  play,
  renderFrame,
  replay,
  serve,
} from '../../src/api/index.ts';
import { compareFrame } from '../../src/api/testing.ts';

const map = parseMap('#####\n#@..#\n#####');
const grid = { width: 3, height: 3, isTransparent: () => true };

test.each([
  ['forward', 'walk', (keys) => createGame(map).step(keys)],
  ['fire', 'attack', (keys) => createGame(map).step(keys)],
  ['Walk', 'walk', (keys) => createGame(map).step(keys)],
  ['width', 'columns', (keys) => renderFrame(map, keys)],
  ['height', 'rows', (keys) => renderFrame(map, keys)],
  ['view_only', 'viewOnly', (keys) => renderFrame(map, keys)],
  ['yaw', 'angle', (keys) => renderFrame(map, { at: { x: 1.5, y: 1.5, ...keys } })],
  ['angel', 'angle', (keys) => createGame(map).spawn('bat', { x: 2.5, y: 1.5, ...keys })],
  ['sead', 'seed', (keys) => createGame(map, keys)],
  ['wall', 'walls', (keys) => loadMap('town', keys)],
  ['cell-width', 'cellWidth', (keys) => parseMap('#@#', keys)],
  ['columns', 'width', (keys) => generateMap('maze', keys)],
  ['range', 'radius', (keys) => computeFov(grid, { x: 1, y: 1, ...keys })],
  ['tick', 'ticks', (keys) => replay('', keys)],
  ['colours', 'colors', (keys) => play(map, keys)],
  ['prot', 'port', (keys) => serve(map, keys)],
  ['updat', 'update', (keys) => compareFrame(renderFrame(map), 'unused.png', keys)],
])('the unknown key %s throws, and suggests %s', async (key, meant, call) => {
  await expect(async () => call({ [key]: 1 })).rejects.toThrow(`unknown field "${key}"; did you mean "${meant}"?`);
});

test('a key that is like no other gets the list of keys, and the game does not move', () => {
  const game = createGame(map);
  expect(() => game.step({ walk: 1, banana: 1 })).toThrow(/^step: unknown field "banana"; the fields here are walk, /);
  expect(game.ticks).toBe(0);
});

test('anything but an object throws', () => {
  for (const input of [60, 'walk', null, ['walk']])
    expect(() => createGame(map).step(input)).toThrow('must be an object');
  expect(() => parseMap('#@#', '#')).toThrow('must be an object');
});

test("a rule's unknown hook throws, even beside a known one", () => {
  const rules = [{ id: 'mine', on() {}, update() {} }];
  expect(() => createGame(map, { rules })).toThrow('unknown field "update"; did you mean "tick"?');
});

test('a player or a thing can be given as a place', () => {
  const game = createGame(map);
  game.spawn('bat', game.player);
  game.spawn('bat', game.things[0]);
  expect(game.things.map(({ x }) => x)).toEqual([1.5, 1.5]);
});
