// kinds/ has a small file of each form that other people's maps come in. Its EXPECTED.tsv is model-labelled.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import * as library from '../../src/api/index.ts';
import { unpackMap } from '../../src/app/content.ts';
import { packMap } from '../../src/engine/maps/pack.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { errorsOf, folderWith, located, slice } from '../support/maps.ts';

const path = (name) => fileURLToPath(new URL(`kinds/${name}`, import.meta.url));
const rows = readFileSync(path('EXPECTED.tsv'), 'utf8')
  .trim()
  .split(/\r?\n/)
  .slice(1)
  .map((row) => row.split('\t'));

test.each(rows)('%s', (file, width, height, walls, start, note = '') => {
  if (note.startsWith('refuse')) {
    expect(errorsOf(() => loadMap(path(file)))).toEqual([
      expect.stringMatching(file.startsWith('uwmf') ? 'UWMF' : `${file.slice(-3).toUpperCase()} .*PNG`),
    ]);
    return;
  }
  const flag = /^with --walls '(.)'/.exec(note)?.[1];
  const map = loadMap(path(file), { walls: flag });
  expect([map.width, map.height, map.walls]).toEqual([width, height, walls].map(Number));
  if (start !== '-') expect([map.start.x, map.start.y].map(Math.floor).join()).toBe(start);
  if (note.startsWith('warn: ')) expect(located(map.problems).join('\n')).toContain(note.slice(6));
  else if (!file.endsWith('.cub')) expect(located(map.problems)).toEqual([]);
  if (flag) expect(located(loadMap(path(file)).problems)).toEqual([expect.stringContaining(`--walls='${flag}'`)]);
});

const load = (name) => loadMap(path(name));
const edited = (name, from, to) =>
  loadMap(
    folderWith({
      [name]: readFileSync(path(name), 'utf8').replace(from, to),
      'tiles.png': readFileSync(path('tiles.png')),
    })(name),
  );
const cellsOf = (
  {
    description: {
      storeys: [{ grid }],
    },
  },
  symbol,
) =>
  [...grid.cells].flatMap((index, i) =>
    grid.symbols[index] === symbol ? `${i % grid.width},${Math.floor(i / grid.width)}` : [],
  );

test('a polygon covers the cells whose centres are inside it', () => {
  expect(cellsOf(load('tiled-polygon.tmx'), 'pool')).toEqual(['3,2', '4,2', '5,2', '3,3', '4,3', '5,3']);
  const triangle = edited('tiled-polygon.tmx', /points=".*?"/, 'points="0,0 52,0 0,52"');
  expect(cellsOf(triangle, 'pool')).toEqual(['3,2', '4,2', '5,2', '3,3', '4,3', '3,4']);
});

test('a polyline covers the cells that it crosses, with no diagonal gap', () => {
  expect(slice(load('tiled-polyline.tmx'))[3]).toBe('#.######');
  const slanted = edited('tiled-polyline.tmx', '64,0', '32,-16');
  expect(cellsOf(slanted, 'fence')).toEqual(['3,2', '4,2', '2,3', '3,3']);
});

test.each([
  ['tiled-false-start.tmx', [{ name: 'torch' }]],
  ['tiled-foreign-speed.tmx', [{ name: 'skeleton' }]],
  ['tiled-list.tmx', [{ says: ['Hello', 'Bye'] }]],
  ['tiled-list.tmj', [{ says: ['Hello', 'Bye'] }]],
  ['csv-floor-word.csv', [{ exit: true }]],
])('the things in %s', (file, kinds) => {
  expect(load(file).things.map(({ kind }) => kind)).toMatchObject(kinds);
});

test.each([
  'name="tool" value="axe"',
  'name="sprite" value="hero_idle"',
  'name="floor" value="2"',
  'name="onDeath" value="explode()"',
  'name="door" value="true"/><property name="secret" value="true"',
])("another game's property is left out, and does not refuse the map: %s", (property) => {
  const map = edited('tiled-foreign-speed.tmx', 'name="speed" type="int" value="60"', property);
  expect(located(map.problems).join()).toContain('is left out');
  expect(map.walls).toBe(24);
});

test('an LDtk field is unset until it is edited, or its definition has a default', () => {
  const speedOf = (realEditorValues, defaultOverride) => {
    const project = JSON.parse(readFileSync(path('ldtk-own-field.ldtk'), 'utf8'));
    project.defs.entities = [{ fieldDefs: [{ uid: 7, defaultOverride }] }];
    Object.assign(project.levels[0].layerInstances[0].entityInstances[0], {
      __identifier: 'Ogre',
      fieldInstances: [{ __identifier: 'speed', __value: 0, defUid: 7, realEditorValues }],
    });
    return loadMap(folderWith({ 'a.ldtk': JSON.stringify(project) })('a.ldtk')).things[0].kind.speed;
  };
  const zero = { id: 'V_Int', params: [0] };
  expect(speedOf([], null)).toBeGreaterThan(0);
  expect([speedOf([zero], null), speedOf([], zero)]).toEqual([0, 0]);
});

test('FI and CI are the images of the floor and the ceiling', () => {
  const { floor, ceiling } = load('cub-floor-image.cub').description;
  expect([floor[0].name, ceiling[0].name]).toEqual(['tiles.png', 'tiles.png']);
});

test("Wolfenstein 3D's GAMEMAPS is refused by name", () => {
  const file = folderWith({ 'GAMEMAPS.WL1': 'TED5v1.0\x90\0\0' })('GAMEMAPS.WL1');
  expect(errorsOf(() => loadMap(file))).toEqual([expect.stringContaining('GAMEMAPS')]);
});

test.each(['tiled-class-defaults.tmx', 'tiled-collision-layer.tmx'])('a packed %s is read as it was packed', (file) => {
  const map = load(file);
  expect(unpackMap(JSON.parse(JSON.stringify(packMap(map))))).toMatchObject({ id: map.id, walls: map.walls });
});

test("the options of an unpacked map read an edited file with today's conventions", () => {
  const { options } = unpackMap(packMap(library.parseMap('###\n#@#\n###')));
  const file = 'tiled-collision-layer.tmx';
  expect(loadMap(path(file), options).id).toBe(load(file).id);
});

const stored = JSON.parse(readFileSync(new URL('../released/misread-maps.json', import.meta.url), 'utf8'));

test.each(Object.entries(stored))(
  'a game that release 0.2 stored in %s goes on as it did',
  (file, { snapshot, end }) => {
    // Saved runs and recordings hold a pack, which then had no reader version.
    const { readerVersion, ...pack } = packMap(load(file));
    expect([readerVersion, unpackMap(pack).id]).toEqual([2, snapshot.map.id]);
    const game = library.createGame(library.loadMap(path(file)), { from: snapshot });
    expect(game.step({ walk: 1, turn: 0.5 }, 60).player).toMatchObject(end);
  },
);
