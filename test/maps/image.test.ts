import { expect, test } from 'vitest';
import { unpackMap } from '../../src/app/content.ts';
import { packMap } from '../../src/engine/maps/pack.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { blocksAt, errorsOf, folderWith, located, png, slice } from '../support/maps.ts';

const COLORS = { '#': 0x000000, '.': 0xffffff, r: 0xff0000, g: 0x00ff00, y: 0xffff00 };
const image = (rows, scale = 1) =>
  png(
    rows[0].length * scale,
    rows.length * scale,
    (x, y) => COLORS[rows[Math.floor(y / scale)][Math.floor(x / scale)]],
  );
const ROOM = image(['######', '#.rr.#', '#..y.#', '######']);
const load = (bytes, options, more) => loadMap(folderWith({ 'a.dat': bytes, ...more })('a.dat'), options);

test('the border is wall, the commonest other colour floor, a lone one the start, and the rest coloured walls', () => {
  const map = load(ROOM);
  expect([slice(map), blocksAt(map, 2, 1)[1], map.problems]).toEqual([
    ['######', '#.##.#', '#....#', '######'],
    '#ff0000',
    [],
  ]);
  expect(map.start).toMatchObject({ x: 3.5, y: 2.5 });
  expect(unpackMap(packMap(map)).id).toBe(map.id);
  expect(load(image(['###', '#.#', '###'])).id).not.toBe(map.id);
});

test.each(['#f00', 'FF0000', 'red'])('--walls takes the colour %s', (walls) => {
  expect(slice(load(ROOM, { walls }))).toEqual(['......', '..##..', '......', '......']);
});

test('a legend beside the image makes colours anything, triggers too', () => {
  const toml =
    'name = "Vault"\n[legend]\n"#F00" = { door = true }\nyellow = { thing = "gem", on-take = [{ open = "#ff0000" }] }';
  expect(load(ROOM, {}, { 'a.toml': toml })).toMatchObject({
    name: 'Vault',
    walls: 16,
    movers: [{}, {}],
    things: [{ x: 3.5 }],
    warnings: [],
  });
});

test('what is doubtful is said', () => {
  expect(located(load(image(['#####', '#g.y#', '#...#', '#####'])).problems)).toEqual([
    expect.stringContaining('each occur once'),
  ]);
  expect(located(load(image(['###', '#.#', '###'], 8)).problems)).toEqual([
    expect.stringContaining('squares of 8 pixels'),
  ]);
  expect(errorsOf(() => load(png(20, 20, (x, y) => x * 256 + y)))).toEqual([
    expect.stringContaining('over 240 colours'),
  ]);
});
