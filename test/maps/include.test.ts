import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { unpackMap } from '../../src/app/content.ts';
import { createGame } from '../../src/engine/game.ts';
import { findFaults } from '../../src/engine/maps/check/faults.ts';
import { loadNext } from '../../src/engine/maps/load.ts';
import { packMap } from '../../src/engine/maps/pack.ts';
import { savedText } from '../../src/engine/maps/save-text.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { spriteOf } from '../../src/engine/sim/map.ts';
import { World } from '../../src/engine/world/world.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { folderWith, png, withToml } from '../support/maps.ts';

const plain = (color) => png(2, 2, () => color);
const colorAt = (map, x, y) => new World(map).materialAt(x, y, 0).faces[0].mean;
const places = (problems) => problems.map(({ file, line, column }) => `${basename(file)}:${line}:${column}`);

function failureOf(files, name = 'a.txt') {
  try {
    loadMap(folderWith(files)(name));
  } catch (error) {
    return error;
  }
  throw new Error('The map loaded.');
}

test('own keys come first, then later files, and tables merge by key', () => {
  const map = loadMap(
    folderWith({
      'a.txt': withToml(
        'include = ["one.toml", "two.toml"]\nsky = false\nlight.minimum = 0.1\n[legend]\nA = { wall = "#000001" }',
        '@ABC',
      ),
      'base.toml': 'name = "base"\nsight = 10\nhealth = 50\nsky = "day"\nlight = { minimum = 0.9, radius = 5 }',
      'one.toml':
        'include = "base.toml"\nsight = 20\nname = "one"\n[legend]\nA = { wall = "#000002", height = 3 }\nB = { wall = "#000003" }\nC = { wall = "#000004" }',
      'two.toml': 'include = "base.toml"\nname = "two"\n[legend]\nB = { wall = "#000005" }',
    })('a.txt'),
  );
  expect([map.name, map.sight, map.kit.health, map.sky, map.levels]).toEqual(['two', 20, 50, undefined, 1]);
  expect(map.light).toEqual({ minimum: 0.1, radius: 5 });
  expect([1, 2, 3].map((x) => colorAt(map, x, 0))).toEqual([1, 5, 4]);
});

const PROJECT = {
  'levels/a.txt': withToml(
    'include = "../shared/common.toml"\nbuild = true\n[legend]\nO = { wall = "w.png" }',
    '@OWTDs',
  ),
  'levels/w.png': plain(0x110000),
  'shared/common.toml': `include = "deep/more.toml"\nnext = "end"\n[textures]\n"wall.dark" = "t.png"\n[legend]
W = { wall = "w.png" }\nT = { wall = "wall.dark" }\ns = { sprite = "w.png", on-take = { go = "end.txt" } }`,
  'shared/w.png': plain(0x220000),
  'shared/t.png': plain(0x330000),
  'shared/end.txt': withToml('name = "The end"', '@.'),
  'shared/deep/more.toml': '[legend]\nD = { wall = "w.png" }',
  'shared/deep/w.png': plain(0x440000),
};
const COLORS = [0x110000, 0x220000, 0x330000, 0x440000];
const colorsOf = (map) => [1, 2, 3, 4].map((x) => colorAt(map, x, 0));

test('paths lead from the file that has them', () => {
  const map = loadMap(folderWith(PROJECT)('levels/a.txt'));
  expect(colorsOf(map)).toEqual(COLORS);
  expect(spriteOf(createGame(map), map.things[0].kind.sprite).texture('stand', 0).mean).toBe(0x220000);
  expect(loadNext(map).name).toBe('The end');
  expect(map.triggers.roles.get('s').on.take[0].map).toBe('../shared/end.txt');
});

test('a pack holds what is included, and the id and the watched files follow it', () => {
  const path = folderWith(PROJECT);
  const map = loadMap(path('levels/a.txt'));
  const unpacked = unpackMap(JSON.parse(JSON.stringify(packMap(map))));
  expect([unpacked.id, colorsOf(unpacked)]).toEqual([map.id, COLORS]);
  expect(map.files).toContain(path('shared/deep/more.toml'));
  writeFileSync(path('shared/deep/more.toml'), `\ufeff${PROJECT['shared/deep/more.toml'].replace('\n', '\r\n')}`);
  expect(loadMap(path('levels/a.txt')).id).toBe(map.id);
  writeFileSync(path('shared/deep/more.toml'), '[legend]\nD = { wall = "brick" }');
  expect(loadMap(path('levels/a.txt')).id).not.toBe(map.id);
});

test.each(['.', 'levels', 'shared', 'shared/deep'])(
  'map text saved in %s keeps blocks of included images',
  (folder) => {
    const path = folderWith(PROJECT);
    const map = loadMap(path('levels/a.txt'));
    const world = new World(map);
    const edits = [1, 2, 3, 4].map((x) => ({ x, y: 0, z: 0, id: world.get(5 - x, 0, 0) }));
    writeFileSync(path(`${folder}/saved.txt`), savedText(map, edits, path(folder)));
    const saved = loadMap(path(`${folder}/saved.txt`));
    expect(saved.changes.map(({ id }) => saved.materials[id - 1].faces[0].mean)).toEqual(COLORS.toReversed());
  },
);

test('an included entry gives warnings only in a level that uses it, and code can still spawn it', () => {
  const common = `[legend]
L = { wall = "brick", on-use = [{ open = "X" }, { spawn = "v" }, { needs = "pass" }, { go = "nowhere" }] }
v = { thing = "barrel", locked = true }
g = { thing = "gem", on-take = { count = "gems" } }
pistol = { thing = "wand" }`;
  const level = (row) => withToml('include = "common.toml"', row);
  const path = folderWith({ 'common.toml': common, 'a.txt': level('@.>'), 'b.txt': level('@L') });
  const map = loadMap(path('a.txt'));
  expect([...map.problems, ...findFaults(map, [])]).toEqual([]);
  expect(places(loadMap(path('b.txt')).problems)).toEqual(['common.toml:2:33', 'common.toml:3:25']);
  const game = createGame(map);
  game.api.spawn('g', addPlayer(game, ''));
  expect(game.api.step({}, 20).counters).toEqual({ gems: 1 });
});

test('errors point into the file that has them', () => {
  const map = withToml('include = "b.toml"', '@');
  const failure = (toml, more) => failureOf({ 'a.txt': map, 'b.toml': toml, ...more });
  expect(places(failure('\nsight = 1').problems)).toEqual(['b.toml:2:9']);
  expect(places(failure('[legend]\nW = { wall = "brik" }').problems)).toEqual(['b.toml:2:14']);
  expect(failure('sky = day').message).toMatch(/b\.toml:1:7: bad TOML/);
  expect(failure('changes = []').message).toMatch(/b\.toml:1:1: "changes" belong to one map/);

  const missing = failure('\ninclude = "c.toml"');
  expect(missing.message).toMatch(/b\.toml:2:11: cannot include .*c\.toml: there is no such file/);
  expect(missing.files.map((file) => basename(file))).toContain('c.toml');
  expect(failure('include = "c.toml"', { 'c.toml': 'include = "./b.toml"' }).message).toMatch(
    /c\.toml:1:11: .* loop: "b.toml" includes "c.toml" includes "b.toml"/,
  );
  const chain = Array.from({ length: 70 }, (_, n) => [`${n}.toml`, `include = "${n + 1}.toml"`]);
  expect(failure('include = "0.toml"', Object.fromEntries(chain)).message).toMatch(/62\.toml:1:11: .*at most 64 files/);
  expect(failure(`#${'x'.repeat(4 << 20)}`).message).toMatch(/a\.txt:2:11: .*limit of 4 MB/);
});

const tiled = (include) => `<map orientation="orthogonal" width="4" height="1" tilewidth="8" tileheight="8">
<properties><property name="include" type="file" value="${include}"/><property name="sight" type="int" value="30"/></properties>
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><tile id="0" type="W"/></tileset>
<layer name="walls" width="4" height="1"><data encoding="csv">0,0,0,1</data></layer>
<objectgroup name="things"><object name="start" x="4" y="4"/>
<object type="Medkit" x="12" y="4"><properties><property name="heals" type="int" value="7"/></properties></object>
</objectgroup></map>`;

const entity = (name, x, fieldInstances = []) => ({
  __identifier: name,
  px: [x, 4],
  __pivot: [0.5, 0.5],
  width: 8,
  height: 8,
  fieldInstances,
});
const layer = (name, type, more) => ({
  __identifier: name,
  __type: type,
  __cWid: 4,
  __cHei: 1,
  __gridSize: 8,
  ...more,
});
const ldtk = (include) =>
  JSON.stringify({
    defs: { layers: [{ identifier: 'Walls', intGridValues: [{ value: 1, identifier: 'W' }] }] },
    levels: [
      {
        identifier: 'Deck',
        fieldInstances: [
          { __identifier: 'include', __value: [include] },
          { __identifier: 'sight', __value: 30 },
        ],
        layerInstances: [
          layer('Things', 'Entities', {
            entityInstances: [entity('Player', 4), entity('Medkit', 12, [{ __identifier: 'heals', __value: 7 }])],
          }),
          layer('Walls', 'IntGrid', { intGridCsv: [0, 0, 0, 1] }),
        ],
      },
    ],
  });

test.each([
  ['a.tmx', tiled],
  ['a.ldtk', ldtk],
])('%s takes included settings, and entries by the names of its tiles and objects', (name, make) => {
  const files = {
    [name]: make('art/common.toml'),
    'art/common.toml':
      'sight = 9\nhealth = 40\n[legend]\nW = { wall = "w.png" }\nmedkit = { sprite = "w.png", heals = 25, score = 3 }',
    'art/w.png': plain(0x220000),
  };
  const map = loadMap(folderWith(files)(name));
  expect(map.warnings).toEqual([]);
  expect([map.sight, map.kit.health, colorAt(map, 3, 0)]).toEqual([30, 40, 0x220000]);
  expect(map.things).toMatchObject([{ x: 1.5, kind: { sprite: 'art/w.png', heals: 7, score: 3 } }]);
  expect(unpackMap(packMap(map)).id).toBe(map.id);
  expect(failureOf({ [name]: make('gone.toml') }, name).message).toMatch(/cannot include .*gone\.toml/);
  // A game that release 0.2 stored ignored the property.
  expect(unpackMap({ file: name, files: { [name]: make('gone.toml') } }).sight).toBe(30);
});

test.each(['', '\r\n', '# Later.\n'])('an included file that holds only %j is a warning', (text) => {
  const { warnings } = loadMap(
    folderWith({ 'a.txt': withToml('include = "b.toml"', '#@.#'), 'b.toml': text })('a.txt'),
  );
  expect(warnings).toEqual([
    expect.stringMatching(/a\.txt:2:\d+: warning: the included file "b.toml" has no settings/),
  ]);
});
