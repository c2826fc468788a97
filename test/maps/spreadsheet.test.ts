import { expect, test } from 'vitest';
import { World } from '../../src/engine/world/world.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { blocksAt, errorsOf, folderWith, located, parseMap, png, slice } from '../support/maps.ts';

const entry = (name, files, mode) => ({
  name,
  src_directory: 'art',
  frame_src_files: files,
  frame_duration: 0.5,
  is_animated: files.length > 1,
  collision_mode: mode,
});
const MANIFEST = JSON.stringify(
  {
    data: [
      entry('keep', ['red.png'], '0b010'),
      entry('arch', ['blue.png'], '0b000'),
      entry('pond', ['blue.png', 'red.png'], '0b001'),
    ],
  },
  null,
  2,
);
const WALLS = 'keep,keep,keep,keep\nkeep,,,arch\nkeep,keep,keep\n';
const project = (files) =>
  folderWith({
    'manifests/texture_manifest.json': MANIFEST,
    'art/red.png': png(2, 2, () => 0xff0000),
    'art/blue.png': png(2, 2, () => 0x0000ff),
    'levels/1/walls.csv': WALLS,
    ...files,
  });

test('the floors and the manifest are found, with collision and animation', () => {
  const path = project({ 'levels/1/Floors.csv': ',,,keep\n,keep,pond,keep\n,,,keep' });
  for (const file of ['levels/1/walls.csv', 'levels/1/Floors.csv']) {
    const map = loadMap(path(file));
    const world = new World(map);
    expect(map).toMatchObject({ width: 4, height: 3, walls: 9, warnings: [], start: { x: 1.5, y: 1.5 } });
    expect(world.materialAt(0, 0, 0)).toMatchObject({ solid: true, faces: { 0: { mean: 0xff0000 } } });
    expect(world.materialAt(3, 1, 0).solid).toBe(false);
    expect(world.materialAt(2, 1, -1)).toMatchObject({
      surface: 'block',
      faces: { 4: { frames: 2, ticksPerFrame: 30 } },
    });
  }
});

test.each(
  Object.entries({
    'semicolons and a BOM': `\ufeff${WALLS.replaceAll(',', ';')}`,
    tabs: WALLS.replaceAll(',', '\t'),
    'quotes and CRLF': WALLS.replace(/\w+/g, '"$&"').replaceAll('\n', '\r\n'),
    'empty cells and rows at the end': `${WALLS.replaceAll('\n', ',,\n')},,,,,\n,,,,,\n`,
    'capitals and padding': WALLS.toUpperCase().replaceAll(',', ' , '),
    'a sep line': `sep=|\n${WALLS.replaceAll(',', '|')}`,
    'a one-word title': `Castle,,,\n${WALLS}`,
    'a code fence': `\`\`\`csv\n${WALLS}\`\`\`\n`,
    'a title': `My first level,,,\n,,,\n${WALLS}`,
  }),
)('saved with %s', (_, text) => {
  const map = loadMap(project({ 'levels/1/walls.csv': text })('levels/1/walls.csv'));
  expect([slice(map), map.problems]).toEqual([['####', '#..#', '###.'], []]);
  expect(new World(map).materialAt(0, 0, 0).faces[0].mean).toBe(0xff0000);
});

test('flags name the other files', () => {
  const path = project({
    'ground.csv': ',,,pond\n,,pond\npond',
    'art/list.json': MANIFEST.replaceAll('"art"', '"."').replaceAll('red', 'blue'),
  });
  const world = new World(
    loadMap(path('levels/1/walls.csv'), { floors: path('ground.csv'), manifest: path('art/list.json') }),
  );
  expect([world.materialAt(0, 0, 0).faces[0].mean, world.materialAt(2, 1, -1).surface]).toEqual([0x0000ff, 'block']);
});

test('unknown names, a missing image and a floor of another size are warnings', () => {
  const path = project({ 'w.csv': 'keep,keep,keep\nkeep,,kepe', 'f.csv': 'keep,keep', 'art/red.png': 'no picture' });
  expect(located(loadMap(path('w.csv')).problems)).toEqual([
    '2:7: cell C2: the manifest has no texture "kepe"; did you mean "keep"?',
    expect.stringMatching(/^1:10: the floors are 2x1 cells but the walls are 3x2.*cell C1/),
    expect.stringMatching(/^3:5: cannot read the image .*red.png.*stands in/),
  ]);
});

test('without a manifest, names and letters are walls with built-in textures', () => {
  const path = folderWith({ 'named.csv': 'red-brick,ice,zzz\nice,,ice', 'letters.csv': 'A,A,A\nD,,E\nA,A,A' });
  const named = loadMap(path('named.csv'));
  expect([blocksAt(named, 0, 0)[1], blocksAt(named, 1, 0)[1], named.walls, named.problems]).toEqual([
    'brick',
    'ice',
    5,
    [],
  ]);
  expect(slice(loadMap(path('letters.csv')))).toEqual(['###', '#.#', '###']);
});

test('other short cells mean what they do in any grid', () => {
  expect(parseMap('#,#,#,#\n#,@,k,D\n#,#,#,#')).toMatchObject({
    walls: 9,
    start: { x: 1.5 },
    things: { length: 1 },
    movers: { length: 1 },
  });
});

test('broken JSON and an open quote are located', () => {
  const path = project({
    'manifests/texture_manifest.json': '{\n  "data": [\n    { "name": "a" "b" }',
    'open.csv': '1,1,1\n1,"0,1',
  });
  expect(errorsOf(() => loadMap(path('levels/1/walls.csv')))).toEqual([expect.stringMatching(/^3:19: bad JSON/)]);
  expect(errorsOf(() => loadMap(path('open.csv')))).toEqual([expect.stringMatching(/^2:1: a quoted cell/)]);
});

test('a cell that says "start" is the start', () => {
  expect(parseMap('ice,ice,ice,ice\nice,,Start,ice\nice,ice,ice,ice')).toMatchObject({ walls: 10, start: { x: 2.5 } });
});

test('a sheet of one quoted column is a grid of characters', () => {
  expect(slice(parseMap('"####"\n"#..#"\n"####"', { file: 'a.csv' }))).toEqual(['####', '#..#', '####']);
});

test('a workbook is told to be saved as CSV', () => {
  expect(() => parseMap('PK\x03\x04\x14\0', { file: 'a.xlsx' })).toThrow('save a spreadsheet as CSV');
});

test('a word in the first or last row of numbers does not make it a title', () => {
  expect(slice(parseMap('1,1,window,1\n1,0,0,1\n1,0,0,1\n1,banner,1,1'))).toEqual(['####', '#..#', '#..#', '####']);
});
