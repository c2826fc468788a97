import { execFileSync } from 'node:child_process';
import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import * as library from '../../src/api/index.ts';
import { starterMap } from '../../src/cli/tiled-starter.ts';
import { findWarnings } from '../../src/engine/maps/check/inspect.ts';
import { spriteOf } from '../../src/engine/sim/map.ts';
import { frameAt, frameStart, mipStart } from '../../src/engine/world/texture.ts';
import { World } from '../../src/engine/world/world.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { errorsOf, folderWith, located, png, slice } from '../support/maps.ts';
import { need } from '../support/programs.ts';

const [RED, GREEN, BLUE, PINK, GOLD] = [0xc00000, 0x00c000, 0x0000c0, 0xff00ff, 0xc0a000];
const FLIPPED = 0x80000000;

const ENCODINGS = {
  csv: (tiles) => `<data encoding="csv">${tiles}</data>`,
  xml: (tiles) => `<data>${tiles.map((gid) => `<tile gid="${gid}"/>`).join('')}</data>`,
  base64: (tiles) => base64(tiles, '', (bytes) => bytes),
  zlib: (tiles) => base64(tiles, 'compression="zlib"', deflateSync),
  gzip: (tiles) => base64(tiles, 'compression="gzip"', gzipSync),
};
const base64 = (tiles, attribute, pack) =>
  `<data encoding="base64" ${attribute}>${pack(Buffer.from(Uint32Array.from(tiles).buffer)).toString('base64')}</data>`;

const layer = (name, tiles, encoding = 'csv') =>
  `<layer name="${name}" width="5" height="3">${ENCODINGS[encoding](tiles)}</layer>`;
const properties = (...list) =>
  `<properties>${list.map(([name, value, type = 'string']) => `<property name="${name}" type="${type}" value="${value}"/>`).join('')}</properties>`;
const tmx = (body, attributes = '') => `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="5" height="3" tilewidth="4" tileheight="4" ${attributes}>
<tileset firstgid="1" source="art/atlas.tsx"/><tileset firstgid="5" source="art/loose.tsx"/>
${body}
</map>`;

/** Tiles 1 to 4 are an atlas with a margin and gaps, whose pink is clear. Tile 5 has an image of its own. */
const ART = {
  'art/atlas.tsx': `<tileset name="atlas" tilewidth="4" tileheight="4" margin="1" spacing="2" tilecount="4" columns="2">
<image source="atlas.png" trans="ff00ff" width="12" height="12"/><tile id="3" type="door"/></tileset>`,
  'art/atlas.png': png(12, 12, (x, y) =>
    [x, y].some((n) => n % 6 === 0 || n % 6 === 5)
      ? 0
      : x + y === 2
        ? PINK
        : [RED, GREEN, BLUE, GOLD][(x > 5) + 2 * (y > 5)],
  ),
  'art/loose.tsx': `<tileset name="loose" tilewidth="4" tileheight="4" tilecount="1" columns="0">
<tile id="0"><image source="gold.png" width="4" height="4"/>${properties(['height', 2, 'int'])}</tile></tileset>`,
  'art/gold.png': png(4, 4, () => GOLD),
  'art/lamp.tx': `<template><object type="torch">${properties(['light', '#ff0000c0', 'color'])}</object></template>`,
};
const WALLS = [1, 1, 5, 1 + FLIPPED, 1, 1, 0, 0, 4, 0, 1, 1, 1, 1, 1];
const full = (gid) => Array(15).fill(gid);

const everything = (encoding, attributes) =>
  tmx(
    `${properties(['name', 'Keep &amp; cellar'])}
<group name="Walls">${layer('inner', WALLS, encoding)}</group>${layer('Floor', full(2), encoding)}${layer('ceiling', full(3), encoding)}
<objectgroup name="things" offsetx="4">
<object id="1" name="Player Start" x="2" y="6">${properties(['angle', 180, 'float'])}<point/></object>
<object id="2" template="art/lamp.tx" x="13" y="5"/>
<object id="3" gid="3" x="4" y="8" width="4" height="4">${properties(['score', 7, 'int'], ['on-take', '[{ open = &quot;door&quot; }]'])}</object>
</objectgroup>`,
    attributes,
  );

const load = (text, options) => loadMap(folderWith({ ...ART, 'a.tmx': text })('a.tmx'), options);

function expectEverything(map) {
  const world = new World(map);
  const colorAt = (x, y, z) => world.materialAt(x, y, z).faces[0].mean;
  expect(located(findWarnings(map))).toEqual([]);
  expect(slice(map)).toEqual(['#####', '#....', '#####']);
  expect([colorAt(0, 0, 0), colorAt(3, 0, 0), colorAt(2, 0, 1), colorAt(1, 1, -1), colorAt(1, 1, 2)]).toEqual([
    RED,
    RED,
    GOLD,
    GREEN,
    BLUE,
  ]);
  expect(world.materialAt(0, 0, 0).opaque).toBe(false);
  expect(map).toMatchObject({
    name: 'Keep & cellar',
    start: { x: 1.5, y: 1.5, angle: 180 },
    movers: [{ type: 'door', x: 3, y: 1 }],
    things: [
      { x: 2.5, kind: { score: 7 } },
      { x: 4.5, kind: { name: 'torch', light: BLUE } },
    ],
  });
  expect(spriteOf({ map, content: map.content }, map.things[0].kind.sprite).texture('stand', 0).mean).toBe(BLUE);
}

test.each(Object.keys(ENCODINGS))('layers in %s, with groups, tilesets, objects and a template', (encoding) => {
  expectEverything(load(everything(encoding)));
});

describe('as Tiled exports it', () => {
  test.each([
    ['tmx', 'zlib', 'infinite="1"', []],
    ['tmx', 'csv', 'infinite="1"', ['--embed-tilesets']],
    ['json', 'csv', '', []],
    ['json', 'gzip', 'infinite="1"', ['--embed-tilesets', '--detach-templates']],
    ['json', 'base64', '', ['--minimize']],
    ['js', 'zlib', '', []],
    ['lua', 'csv', 'infinite="1"', ['--embed-tilesets']],
    ['lua', 'zlib', '', []],
  ])('%s, %s %s %j', (format, encoding, attributes, flags) => {
    const path = folderWith({ ...ART, 'a.tmx': everything(encoding, attributes) });
    const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen', HOME: path('.'), XDG_CONFIG_HOME: path('.') };
    execFileSync(need('tiled'), [...flags, '--export-map', format, path('a.tmx'), path(`b.${format}`)], {
      env,
      stdio: 'pipe',
    });
    expectEverything(loadMap(path(`b.${format}`)));
  });
});

test('with no layer named for walls, they are the first that leaves room, or the one asked for', () => {
  const text = tmx(layer('a', full(2)) + layer('b', WALLS) + layer('c', full(0).with(6, 3)));
  expect(load(text).description.format).toBe('a Tiled map, floors from "a", walls from "b", leaving out "c"');
  // A tile that has a height is a wall on any layer.
  expect(slice(load(text, { walls: 'c' }))).toEqual(['..#..', '.#...', '.....']);
  const one = tmx(layer('a', full(1).with(6, 2).with(7, 2)));
  expect([load(one).walls, located(load(one).problems)]).toEqual([
    13,
    [expect.stringMatching(/tile 2 is read as its floor.*--walls=1/)],
  ]);
  expect(load(one, { walls: '2' })).toMatchObject({ walls: 2, warnings: [] });
});

test('properties are checked as legend keys, each at its own place', () => {
  const object = (...list) =>
    tmx(
      `${layer('walls', WALLS)}\n<objectgroup><object x="5" y="5" type="ogre">\n${properties(...list)}</object></objectgroup>`,
    );
  expect(located(load(object(['speed', 99])).problems)).toEqual([
    '6:13: the property "speed" is left out: "speed" must be a number from 0 to 10',
  ]);
  expect(located(load(object(['helth', 5])).problems)).toEqual(['6:13: unknown field "helth"; did you mean "health"?']);
});

test('an object beside the map can be spawned, and one that means nothing is warned of', () => {
  const spawn = properties(['on-enter', "[{ spawn = 'guard' }]"]);
  const objects = `<object name="guard" type="bat" x="-20"/><object x="4" y="4" width="8" height="4">${spawn}</object><object name="zone" x="5" y="5"/>`;
  const map = load(tmx(`${layer('walls', WALLS)}<objectgroup>${objects}</objectgroup>`));
  expect(map.description.legend.get('guard').thing.name).toBe('bat');
  expect(located(map.problems)).toEqual([expect.stringContaining('"zone" is left out')]);
});

test.each([
  [tmx('').replace('orthogonal', 'isometric'), /^2:1: this Tiled map is "isometric"/],
  [tmx(layer('a', WALLS, 'zlib').replace('"zlib"', '"zstd"')), /^4:1: "zstd" compression is not read/],
  [tmx(layer('a', WALLS.slice(1))), /^4:1: the layer "a" has 14 tiles, but its size needs 15/],
  [tmx(layer('a', Array(1e5).fill(1), 'gzip')), /^4:1: the base64 data .* does not fit/],
  [tmx(''), /no tiles/],
  [tmx('<layer>'), /^5:1: bad XML/],
])('what cannot be played is refused by name: %#', (text, error) => {
  expect(errorsOf(() => load(text))).toEqual([expect.stringMatching(error)]);
});

test('the starter is sound, and its lever opens its gate', () => {
  const path = folderWith({ 'a.tmx': starterMap('a&b.png') })('a.tmx');
  expect(located(findWarnings(loadMap(path)))).toEqual([]);
  const walksThrough = (pulls) => {
    const game = library.createGame(library.loadMap(path), { at: { x: 3.5, y: 4.5, angle: 0 } });
    game.step({ walk: 1 }, 35).step({ turn: 1 }, 39).step({ use: pulls }).step({ strafe: 1 }, 35).step({}, 60);
    return game.step({ walk: 1 }, 60).player.y > 6;
  };
  expect([walksThrough(false), walksThrough(true)]).toEqual([false, true]);
});

// Each row is a picture's corners in reading order, as Tiled's flip and rotate buttons leave them.
test.each([
  ['as it is', 0, [RED, GREEN, BLUE, GOLD]],
  ['left to right', 0x8, [GREEN, RED, GOLD, BLUE]],
  ['top to bottom', 0x4, [BLUE, GOLD, RED, GREEN]],
  ['a half turn', 0xc, [GOLD, BLUE, GREEN, RED]],
  ['a quarter turn clockwise', 0xa, [BLUE, RED, GOLD, GREEN]],
  ['a quarter turn anticlockwise', 0x6, [GREEN, GOLD, RED, BLUE]],
  ['about the falling diagonal', 0x2, [RED, BLUE, GREEN, GOLD]],
  ['about the rising diagonal', 0xe, [GOLD, GREEN, BLUE, RED]],
])('a tile is drawn %s', (_, bits, corners) => {
  const gid = 5 + bits * 2 ** 28;
  const path = folderWith({
    ...ART,
    'art/loose.tsx': ART['art/loose.tsx'].replace(/<properties>.*<.properties>/, ''),
    'art/gold.png': png(8, 4, (x, y) => [RED, GREEN, BLUE, GOLD][(x > 3) + 2 * (y > 1)]),
    'a.tmx': tmx(
      `${layer('walls', full(0).with(0, 5).with(1, gid))}
<objectgroup><object id="1" gid="${gid}" x="8" y="8" width="4" height="4"/></objectgroup>`,
    ),
  });
  const map = loadMap(path('a.tmx'));
  // The mip level of side 2 begins at texel 1, and is stored by columns.
  const cornersOf = ({ texels }) => [1, 3, 2, 4].map((i) => texels[i] & 0xffffff);
  const [plain, flipped] = [0, 1].map((x) => cornersOf(new World(map).materialAt(x, 0, 0).faces[0]));
  expect([plain, flipped]).toEqual([[RED, GREEN, BLUE, GOLD], corners]);
  // A sprite stands on the bottom of a square, so its lowest row of texels has the bottom corners.
  const { texels } = spriteOf({ map, content: map.content }, map.things[0].kind.sprite).texture('stand', 0);
  expect([2, 5].map((u) => texels[mipStart(3) + 8 * u + 7] & 0xffffff)).toEqual(corners.slice(2));
});

test('a tile is one kind of cell however it is flipped', () => {
  const tiles = full(1)
    .with(0, 1 + FLIPPED)
    .with(6, 2)
    .with(7, 2 + FLIPPED);
  for (const walls of [undefined, '1']) {
    expect(slice(load(tmx(layer('a', tiles)), { walls }))).toEqual(['#####', '#..##', '#####']);
  }
});

test('images of one name in two folders stay two pictures', () => {
  const tileset = (first, folder) =>
    `<tileset firstgid="${first}" tilewidth="4" tileheight="4" columns="1"><image source="${folder}/tiles.png"/></tileset>`;
  const object = (gid, x) => `<object gid="${gid}" x="${x}" y="8" width="4" height="4"/>`;
  const path = folderWith({
    'a.tmx': tmx(`${tileset(6, 'red')}${tileset(7, 'blue')}${layer('walls', full(0).with(0, 6).with(1, 7))}
<objectgroup>${object(6, 4)}${object(7, 8)}</objectgroup>`),
    'red/tiles.png': png(4, 4, () => RED),
    'blue/tiles.png': png(4, 4, () => BLUE),
  });
  const map = loadMap(path('a.tmx'));
  expect([0, 1].map((x) => new World(map).materialAt(x, 0, 0).faces[0].mean)).toEqual([RED, BLUE]);
  expect(
    map.things.map(({ kind }) => spriteOf({ map, content: map.content }, kind.sprite).texture('stand', 0).mean),
  ).toEqual([RED, BLUE]);
});

test('a problem below a layer of XML tiles is shown at its own line', () => {
  const tiles = layer('walls', WALLS, 'xml').replaceAll('<tile ', '\n<tile ');
  const warned = load(tmx(`${tiles}\n<objectgroup><object name="zone" x="5" y="5"/></objectgroup>`));
  expect(located(warned.problems)).toEqual([expect.stringMatching(/^20:14: /)]);
  expect(errorsOf(() => load(tmx(`${tiles}\n<layer>`)))).toEqual([expect.stringMatching(/^21:1: bad XML/)]);
});

test.each(['tmx', 'json', 'lua'])('an animated tile plays its frames for their durations, in %s', (format) => {
  // Tile 1 is green for 0.1 s, blue for 0.3 s, and then shows tile 0, which is red, for 0.1 s.
  const frames = [1, 100, 2, 300, 0, 100]
    .map((n, i) => (i % 2 ? `duration="${n}"/>` : `<frame tileid="${n}" `))
    .join('');
  const tileset = ART['art/atlas.tsx'].replace(
    '<tile id',
    `<tile id="0"><animation>${frames}</animation></tile><tile id`,
  );
  const text = tmx(
    `${layer('walls', WALLS)}<objectgroup><object id="1" gid="1" x="8" y="8" width="4" height="4"/></objectgroup>`,
  );
  const path = folderWith({ ...ART, 'art/atlas.tsx': tileset, 'a.tmx': text });
  const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen', HOME: path('.') };
  if (format !== 'tmx')
    execFileSync(need('tiled'), ['--embed-tilesets', '--export-map', format, path('a.tmx'), path(`a.${format}`)], {
      env,
      stdio: 'ignore',
    });
  const map = loadMap(path(`a.${format}`));
  const sprite = spriteOf({ map, content: map.content }, map.things[0].kind.sprite).texture('stand', 0);
  for (const texture of [new World(map).materialAt(0, 0, 0).faces[0], sprite]) {
    const colorAt = (tick) => texture.texels[frameStart(texture, frameAt(texture, tick))] & 0xffffff;
    expect([0, 5, 6, 23, 24, 29, 30].map(colorAt)).toEqual([GREEN, GREEN, BLUE, BLUE, RED, RED, GREEN]);
  }
});
