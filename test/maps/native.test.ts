import { describe, expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { summarize } from '../../src/engine/maps/check/inspect.ts';
import { BOTTOM, EAST, TOP, WEST } from '../../src/engine/world/material.ts';
import { World } from '../../src/engine/world/world.ts';
import { blocksAt, errorsOf, located, slice, withToml } from '../support/maps.ts';

const legend = (entries, ...rows) => parseMap(withToml(`[legend]\n${entries}`, ...rows));
const outdoors = (entries, ...rows) => parseMap(withToml(`sky = true\n[legend]\n${entries}`, ...rows));

describe('walls and the roof', () => {
  const entries = 'T = { wall = "stone", height = 3 }\nn = { wall = "brick", levels = [1, 2] }';

  test('the roof lies on the tallest wall, and plain walls reach it', () => {
    const map = legend(entries, '#########', '#@..n..T#', '#########');
    expect(map).toMatchObject({ width: 9, height: 3, levels: 3, walls: 22, start: { x: 1.5, y: 1.5, z: 0, angle: 0 } });
    expect(blocksAt(map, 0, 0)).toEqual(['flagstone', 'stone', 'stone', 'stone', 'ceiling']);
    expect(blocksAt(map, 1, 1)).toEqual(['flagstone', '-', '-', '-', 'ceiling']);
    expect(blocksAt(map, 4, 1)).toEqual(['flagstone', '-', 'brick', 'brick', 'ceiling']);
  });

  test('under a sky there is no roof, and plain walls are one level high', () => {
    const map = outdoors(entries, '#@T');
    expect([0, 1, 2].map((x) => blocksAt(map, x, 0).length)).toEqual([2, 1, 4]);
    expect([map.sight, legend('', '#@').sight]).toEqual([64, 128]);
  });

  test('an entry that no cell uses does not raise the roof', () => {
    expect(legend(entries, '#@#').levels).toBe(1);
  });

  test('a fraction of height is a slab, and things stand on it', () => {
    const map = outdoors('a = { height = 1.5, thing = "gem" }\nb = { height = 0.25, start = true }', 'ab');
    expect(blocksAt(map, 0, 0)).toEqual(['flagstone', 'stone', 'stone 2/4']);
    expect(new World(map).materialAt(0, 0, 1).shape[0].z1).toBe(0.5);
    expect([map.things[0].z, map.start.z]).toEqual([1.5, 0.25]);
  });

  test('headroom makes a low ceiling, and the last of above reaches the roof', () => {
    const map = legend(
      `${entries}\nl = { headroom = 1, ceiling = "#010203" }\nB = { wall = "banner", above = "moss" }`,
      '@lBT',
    );
    const world = new World(map);
    expect([0, 1, 2].map((z) => world.get(1, 0, z) > 0)).toEqual([false, true, true]);
    expect(world.materialAt(1, 0, 1).faces[BOTTOM].mean).toBe(0x010203);
    expect(blocksAt(map, 2, 0)).toEqual(['flagstone', 'banner', 'moss', 'moss', 'ceiling']);
  });

  test('a ceiling roofs one cell under a sky, and false opens the floor or the roof', () => {
    expect(blocksAt(outdoors('c = { ceiling = "beams" }', '@c'), 1, 0)).toEqual(['flagstone', '-', 'beams']);
    expect(blocksAt(legend('o = { floor = false, ceiling = false }', '@o'), 1, 0)).toEqual([]);
  });

  test('each side can have its own texture', () => {
    const { faces } = new World(
      legend('W = { wall = { sides = "#111", west = "#f00", top = "#0000ff" } }', '@W'),
    ).materialAt(1, 0, 0);
    expect([WEST, EAST, TOP].map((face) => faces[face].mean)).toEqual([0xff0000, 0x111111, 0x0000ff]);
  });

  test('thin walls join their neighbours', () => {
    const map = outdoors('"=" = { wall = "fence", thin = true }', '#==..=', '..=...', '@.=...', '##.###', '===...');
    const arms = (x, y) => blocksAt(map, x, y)[1].split('-')[1];
    expect([arms(1, 0), arms(2, 0), arms(2, 2), arms(5, 0), arms(1, 4)]).toEqual(['we', 'ws', 'sn', 'we', 'we']);
  });

  test('surfaces and notes', () => {
    const map = legend(
      'w = { floor = "Water" }\nl = { floor = "lava" }\nd = { floor = "water", surface = "block" }\nn = { wall = "note", note = "A4", solid = false }',
      '@wldn',
    );
    const world = new World(map);
    const floors = [1, 2, 3].map((x) => world.materialAt(x, 0, -1));
    expect(floors.map(({ surface, water }) => [surface, water])).toEqual([
      ['slow', true],
      ['hurt', false],
      ['block', true],
    ]);
    expect(world.materialAt(4, 0, 0)).toMatchObject({ note: 69, solid: false });
    expect(new Set(map.materials.map(({ name }) => name)).size).toBe(map.materials.length);
  });

  test('the key "fish" makes water, and stays in the names that saved worlds hold', () => {
    const world = new World(
      legend('p = { floor = "sand", fish = true }\nd = { floor = "water", fish = false }', '@pd'),
    );
    const floors = [1, 2].map((x) => world.materialAt(x, 0, -1));
    expect(floors.map((floor) => [floor.name, floor.water, floor.texture])).toEqual([
      ['sand fish', true, 'sand'],
      ['water no-fish', false, 'water'],
    ]);
  });
});

describe('moving parts', () => {
  test('a door lies between its walls, which carry on over it', () => {
    const map = legend(
      '"#" = { wall = "brick", height = 2 }\nL = { door = true, key = "Red" }',
      '#D#.#',
      '.@..L',
      '....#',
    );
    expect(map.movers).toMatchObject([
      { type: 'door', x: 1, y: 0, z: 0, axis: 'x', key: undefined },
      { type: 'door', x: 4, y: 1, axis: 'y', key: 'red', material: { name: 'door-red' } },
    ]);
    expect(blocksAt(map, 1, 0)).toEqual(['flagstone', '-', 'brick', 'ceiling']);
    expect([map.walls, map.things.length]).toEqual([4, 0]);
  });

  test('a secret wall looks like its neighbour, and a lift is its floor', () => {
    const map = outdoors('s = { secret = true }\n"^" = { lift = 2 }', '2s2', '@.^');
    expect(map.movers).toMatchObject([
      { type: 'secret', material: { name: 'brick' } },
      { type: 'lift', z: -1, rise: 2 },
    ]);
    expect(blocksAt(map, 2, 1)).toEqual([]);
  });
});

describe('things', () => {
  test('keys override a kind, or make a new one', () => {
    const map = legend(
      'a = { thing = "BAT", health = 99 }\nb = { sprite = "gem", key = "iron" }\nc = { light = "#ff0000", light-radius = 3, angle = 180 }',
      '@abc',
    );
    expect(map.things).toMatchObject([
      { x: 1.5, y: 0.5, z: 0, kind: { name: 'bat', health: 99, darts: true } },
      { kind: { name: 'iron key', key: 'iron', sprite: 'gem' } },
      { angle: 180, kind: { light: 0xff0000, lightRadius: 3 } },
    ]);
    expect(map.things[2].kind.sprite).toBeUndefined();
  });

  test('a thing takes the floor around it, unless that is not plain', () => {
    const map = legend('"," = { floor = "carpet" }\n"~" = { floor = "lava" }', ',$,#~$~', '#@#####');
    expect([blocksAt(map, 1, 0)[0], blocksAt(map, 5, 0)[0]]).toEqual(['carpet', 'flagstone']);
  });
});

test('an upper storey takes over from its floor up, and a space leaves what is below', () => {
  const map = legend('', '####', '#@.#', '+++ level 2', ' .', '  $2');
  expect([map.levels, map.things[0].z]).toEqual([3, 2]);
  expect(blocksAt(map, 0, 0)).toEqual(['flagstone', 'stone', 'stone', 'stone', 'ceiling']);
  expect(blocksAt(map, 1, 0)).toEqual(['flagstone', 'stone', 'flagstone', '-', 'ceiling']);
  expect(blocksAt(map, 2, 1)).toEqual(['flagstone', '-', 'flagstone', '-', 'ceiling']);
  expect(blocksAt(map, 3, 1)).toEqual(['flagstone', 'stone', 'stone', 'brick', 'ceiling']);
});

test('the walls setting names the walls, unless the option does', () => {
  const text = withToml('walls = "x"', '@x#');
  expect([slice(parseMap(text)), slice(parseMap(text, { walls: '#' }))]).toEqual([['.#.'], ['..#']]);
});

test('cells keep their place across chunk borders', () => {
  const rows = Array.from({ length: 35 }, (_, y) =>
    Array.from({ length: 37 }, (_, x) => ((x * 7 + y * y) % 5 ? '.' : '#')).join(''),
  );
  expect(slice(legend('', ...rows))).toEqual(rows);
});

describe('saved worlds', () => {
  test('changes name their materials', () => {
    const map = parseMap(withToml('build = true\nchanges = [[1, 0, 0, "marble"], [2, 0, 0, "air"]]', '@.9'));
    expect(map.changes.map(({ x, id }) => [x, map.materials[id - 1]?.name])).toEqual([
      [1, 'marble'],
      [2, undefined],
    ]);
    expect(map.palette.map((id) => map.materials[id - 1].name)).toEqual(expect.arrayContaining(['brick', 'ice']));
    expect(legend('', '@#').palette).toEqual([]);
  });

  test('a seed takes the place of the grid', () => {
    const map = parseMap(withToml('changes = [[900, 900, 100, "brick"]]\n[terrain]\nseed = 7'));
    expect([map.width, map.materials[map.changes[0].id - 1].name]).toEqual([1600, 'brick']);
  });
});

test('a BOM and CRLF change nothing, not even the id', () => {
  const text = withToml('name = "A"', '###', '#@#');
  const [clean, windows] = [parseMap(text), parseMap(`\ufeff${text.replaceAll('\n', '\r\n')}`)];
  expect([windows.name, slice(windows), windows.id]).toEqual(['A', ['###', '#.#'], clean.id]);
  expect(parseMap(text.replace('#@#', '#@.')).id).not.toBe(clean.id);
});

describe('problems', () => {
  test('all come at once, each at its key or value', () => {
    const toml = [
      'nmae = "x"',
      '[light]',
      'radius = -1',
      '[legend]',
      '"#" = { wall = "brik", hieght = 2 }',
      'u.thing = "skelton"',
      '[legend.v]',
      'levels = [',
      '  1, # one',
      '  1.5,',
      ']',
    ];
    expect(errorsOf(() => parseMap(withToml(toml.join('\n'), '#@')))).toEqual([
      '2:1: unknown field "nmae"; did you mean "name"?',
      '4:10: "radius" must be a number from 1 to 1000',
      '6:16: unknown texture "brik"; did you mean "brick"?',
      '6:24: unknown field "hieght"; did you mean "height"?',
      '7:11: unknown thing "skelton"; did you mean "skeleton"?',
      '11:3: this item of "levels" must be a whole number from 0 to 157',
    ]);
  });

  test('the message shows the line and a caret', () => {
    expect(() => parseMap(withToml('floor = "gras"', '@'), { file: 'a.txt' })).toThrow(
      'a.txt:2:9: unknown texture "gras"; did you mean "grass"?\n  floor = "gras"\n          ^',
    );
  });

  test('the caret and the table of symbols count columns, of which a wide character takes two', () => {
    expect(() => legend('"壁" = { wall = "gras" }', '@')).toThrow(`\n  ${' '.repeat(16)}^`);
    const rows = summarize(legend('"壁" = { wall = "ice" }', '壁壁@'), 0).split('\n');
    expect(rows.slice(3)).toEqual(['  壁       2  wall: ice', '  @        1  start']);
    expect(summarize(legend('"🧱" = { wall = "ice" }\n"𝐀" = { wall = "ice" }', '🧱𝐀@'), 0)).toContain('𝐀        1');
  });

  test.each([
    ['', /^1:1: the file is empty/],
    ['#\0#\0', /^1:1: .*UTF-16/],
    ['###\n###', /^1:1: every cell is a wall/],
    ['+++\nname = "a"\n#@#', /^1:1: the settings never end/],
    ['name = "a"\n+++\n#@#', /^1:1: settings go between/],
    [withToml('name = "a"'), /^3:1: there is no grid/],
    [withToml('floor = grass', '@'), /^2:9: bad TOML.*need quotes/],
    [withToml('[legend]\n~ = {}', '@'), /^3:1: bad TOML.*needs quotes/],
    [withToml('[legend]\nab = {}', '@'), /^3:1: .*must be one character/],
    [withToml('[legend]\na = { wall = "ice", start = true }', 'a'), /^5:1: this stands on a wall/],
    [withToml('changes = [[9, 0, 0, "air"]]', '@'), /^2:12: this change lies outside/],
    [withToml('', '#\t@'), /^4:2: a tab/],
    ['#@\n+++ level 2\n.\n+++ level 2\n.', /^4:1: .*from 3 to/],
    [`@${'.'.repeat(4096)}`, /^1:4097: .*4096 columns/],
    ['#.\n'.repeat(4097), /^4097:1: .*4096 rows/],
    [`${'$..'.repeat(400)}\n`.repeat(251), /^251:1: .*100000 things/],
  ])('bad map %#', (text, expected) => {
    expect(errorsOf(() => parseMap(text))).toEqual([expect.stringMatching(expected)]);
  });

  test('too many kinds of block', () => {
    const symbols = Array.from({ length: 255 }, (_, n) => String.fromCodePoint(0x4e00 + n));
    const entries = symbols.map((symbol, n) => `"${symbol}" = { wall = "#${100000 + n}" }`);
    expect(errorsOf(() => legend(entries.join('\n'), `@${symbols.join('')}`))).toEqual([
      expect.stringContaining('254 kinds'),
    ]);
  });

  test('an entry for # without quotes, and a second start, are warnings', () => {
    expect(located(legend('# = { wall = "ice" }', '#@@').problems)).toEqual([
      expect.stringMatching(/^3:1: this line is a comment/),
      expect.stringMatching(/^5:3: a second start/),
    ]);
  });

  test('control codes never reach the message', () => {
    const load = () => parseMap(withToml('floor = "\\u001b[2J"', '@\x1b]0;x\x07'), { file: '\x1b[31m' });
    expect(load).toThrow(/^[^\p{Cc}]*(\n[^\p{Cc}]*)+$/u);
  });
});

test('exactly 100,000 things are allowed, and exactly 1,000,000 changes are counted as that', () => {
  expect(parseMap(withToml('', '@', ...Array(250).fill('$.'.repeat(400)))).things).toHaveLength(100_000);
  const changes = (count) => withToml(`changes = [ # [\n${'["]"],'.repeat(count)}]\n!`, '@');
  expect(errorsOf(() => parseMap(changes(1_000_001)))).toEqual([expect.stringMatching(/^2:11: .*0 to 1000000 items/)]);
  expect(errorsOf(() => parseMap(changes(1_000_000).replace('changes', '!\nchanges')))).toEqual([
    expect.stringContaining('bad TOML'),
  ]);
});

test('an error keeps its place after a string of several lines', () => {
  const toml = '[legend.a]\nthing = "sign"\nsays = """one [\nsize = 2\n"""\nsize = 99';
  expect(errorsOf(() => parseMap(withToml(toml, '@a')))).toEqual([expect.stringMatching(/^7:8: "size"/)]);
});

test.each([
  ['name\u00a0= "Keep"', 'no-break space'],
  ['name = \u201cKeep\u201d', 'curly quotes'],
  ['sight = "20"', '"sight" must be a number from 4 to 256, without quotes'],
  ['legend.a = { on-ues = [] }', 'did you mean "on-use"?'],
])('a message names the cause: %s', (toml, cause) => {
  expect(errorsOf(() => parseMap(`+++\n${toml}\n+++\n#@#\n`))).toEqual([expect.stringContaining(cause)]);
});
