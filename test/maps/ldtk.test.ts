import { expect, test } from 'vitest';
import { spriteOf } from '../../src/engine/sim/map.ts';
import { World } from '../../src/engine/world/world.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { errorsOf, folderWith, located, png, slice } from '../support/maps.ts';

const layer = (name, type, more) => ({
  __identifier: name,
  __type: type,
  __cWid: 4,
  __cHei: 2,
  __gridSize: 8,
  __tilesetRelPath: 'art.png',
  ...more,
});
const fields = (values) => Object.entries(values).map(([name, value]) => ({ __identifier: name, __value: value }));
const entity = (name, px, more) => ({ __identifier: name, px, __pivot: [0.5, 1], width: 8, height: 8, ...more });
const HALL = {
  identifier: 'Hall',
  fieldInstances: fields({ sky: 'Night', next: null }),
  layerInstances: [
    layer('Entities', 'Entities', {
      entityInstances: [
        entity('Player', [4, 16]),
        entity('Red_Key', [12, 16], { fieldInstances: fields({ on_take: '[{ open = "door" }]', says: [] }) }),
        entity('Idol', [28, 16], { __tile: { tilesetUid: 7, x: 8, y: 0, w: 8, h: 8 } }),
      ],
    }),
    layer('Collisions', 'IntGrid', {
      intGridCsv: [1, 1, 1, 1, 0, 0, 2, 0],
      autoLayerTiles: [{ px: [8, 0], src: [0, 0] }],
    }),
    layer('Floor', 'Tiles', { gridTiles: [{ px: [0, 8], src: [8, 0] }] }),
  ],
};
const project = (levels) =>
  JSON.stringify({
    defs: {
      layers: [
        {
          identifier: 'Collisions',
          intGridValues: [
            { value: 1, identifier: 'brick' },
            { value: 2, identifier: 'door' },
          ],
        },
      ],
      tilesets: [{ uid: 7, relPath: 'art.png' }],
    },
    levels,
  });
const CELL = {
  identifier: 'Cell',
  layerInstances: [layer('Walls', 'IntGrid', { intGridCsv: [1, 0, 0, 0, 0, 0, 0, 0] })],
};
const FILES = {
  'art.png': png(16, 8, (x) => (x < 8 ? 0xc00000 : 0x00c000)),
  'one.ldtk': project([HALL]),
  'game.ldtk': project([CELL, { identifier: 'Hall', layerInstances: null, externalRelPath: 'game/Hall.ldtkl' }]),
  'game/Hall.ldtkl': JSON.stringify(HALL),
};

test.each([['one.ldtk'], ['game.ldtk', { level: 'hall' }], ['game/Hall.ldtkl']])(
  'walls, tiles and entities from %s',
  (file, options) => {
    const map = loadMap(folderWith(FILES)(file), options);
    const world = new World(map);
    expect([slice(map), located(map.problems)]).toEqual([['####', '....'], []]);
    expect(world.materialAt(0, 0, 0).name).toBe('brick');
    expect([world.materialAt(1, 0, 0), world.materialAt(0, 1, -1)].map(({ faces }) => faces[0].mean)).toEqual([
      0xc00000, 0x00c000,
    ]);
    expect(map).toMatchObject({
      sky: { zenith: 0x040614 },
      start: { x: 0.5, y: 1.5 },
      movers: [{ type: 'door', x: 2 }],
      things: [{ x: 1.5, kind: { key: 'red' } }, { x: 3.5 }],
    });
    expect(spriteOf({ map, content: map.content }, map.things[1].kind.sprite).texture('stand', 0).mean).toBe(0x00c000);
  },
);

test('of several levels the first is read, and the others are named', () => {
  const path = folderWith(FILES)('game.ldtk');
  expect(loadMap(path).walls).toBe(1);
  expect(located(loadMap(path).problems)).toEqual([expect.stringContaining('--level: 1 (Cell), 2 (Hall)')]);
  expect(errorsOf(() => loadMap(path, { level: '3' }))).toEqual([expect.stringContaining('no map "3"')]);
  expect(loadMap(path, { level: '2' }).id).not.toBe(loadMap(path).id);
});

test('a tile that an auto-layer puts west of the level is in no cell', () => {
  const gridTiles = [0, -8].map((x) => ({ px: [x, 8], src: [0, 0] }));
  const level = { identifier: 'Edge', layerInstances: [layer('Walls', 'Tiles', { gridTiles })] };
  expect(slice(loadMap(folderWith({ ...FILES, 'a.ldtk': project([level]) })('a.ldtk')))).toEqual(['....', '#...']);
});

const levelOf = (layerInstances, files) =>
  loadMap(folderWith({ ...FILES, ...files, 'a.ldtk': project([{ identifier: 'A', layerInstances }]) })('a.ldtk'));

test('bit 0 of "f" flips a tile left to right, and bit 1 top to bottom', () => {
  const [a, b, c, d] = [0xc00000, 0x00c000, 0x0000c0, 0xc0c000];
  const gridTiles = [0, 1, 2, 3].map((f) => ({ px: [8 * f, 0], src: [0, 0], f }));
  const art = png(8, 8, (x, y) => [a, b, c, d][(x > 3) + 2 * (y > 3)]);
  const world = new World(levelOf([layer('Walls', 'Tiles', { gridTiles })], { 'art.png': art }));
  // Texel 1 is the top left of the mip level of side 2.
  expect([0, 1, 2, 3].map((x) => world.materialAt(x, 0, 0).faces[0].texels[1] & 0xffffff)).toEqual([a, b, c, d]);
});

test("a layer's offset moves its cells, its tiles and its entities", () => {
  const map = levelOf([
    layer('Entities', 'Entities', { entityInstances: [entity('Player', [4, 8])], __pxTotalOffsetY: 8 }),
    layer('Wall_art', 'Tiles', { gridTiles: [{ px: [0, 0], src: [8, 0] }], __pxTotalOffsetX: 16 }),
    layer('Collisions', 'IntGrid', { intGridCsv: [1, 1, 0, 0, 0, 0, 0, 0], __pxTotalOffsetX: 7 }),
  ]);
  expect([slice(map), map.start]).toMatchObject([['.##.', '....'], { x: 0.5, y: 1.5 }]);
  expect(new World(map).materialAt(2, 0, 0).faces[0].mean).toBe(0x00c000);
});
