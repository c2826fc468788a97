import { expect, test } from 'vitest';
import { spriteOf } from '../../src/engine/sim/map.ts';
import { World } from '../../src/engine/world/world.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { errorsOf, folderWith, located, parseMap, png, slice } from '../support/maps.ts';

const HEADER = 'NO ./art/n.xpm\nSO art/s.png\nWE art/s.png\nEA art/e.xpm\nF 10, 20, 30\nC 1,2,3\n';
const scene = (rows, header = HEADER) => `${header}\n${rows.join('\n')}\n`;
const parse = (text) => parseMap(text, { file: 'no-such-folder/a.cub' });
const ROOM = [' 1111', '11001', '10W01', '11111'];

const xpm = (...strings) =>
  `/* XPM */\nstatic char *a[] = {\n/* a "comment" */\n${strings.map((s) => `"${s}"`).join(',\n')}\n};`;

test('textures are found from a folder above, and each is on the face that looks its way', () => {
  const path = folderWith({
    'maps/good/a.cub': scene(ROOM),
    'art/n.xpm': xpm('2 1 2 2', '  \tc #FF0000', ' . c #0000ffff0000 m white', '   .'),
    'art/e.xpm': xpm('2 1 2 1 ', 'c c None', '# c Light Grey', 'c#'),
    'art/s.png': png(1, 1, () => 0x0000ff),
  });
  const map = loadMap(path('maps/good/a.cub'));
  const world = new World(map);
  expect(map).toMatchObject({ walls: 14, warnings: [], start: { x: 2.5, y: 2.5, angle: 180 } });
  expect(slice(map)).toEqual(['.####', '##..#', '#...#', '#####']);
  expect(
    world
      .materialAt(1, 0, 0)
      .faces.slice(0, 4)
      .map(({ mean }) => mean),
  ).toEqual([0x0000ff, 0x0000ff, 0xd3d3d3, 0x808000]);
  expect([-1, 1].map((z) => world.materialAt(2, 2, z).faces[0].mean)).toEqual([0x0a141e, 0x010203]);
});

test('a missing texture is a warning, and the extension is not needed', () => {
  const { problems: warnings, walls } = parseMap(scene(ROOM), { file: 'no-such-folder/a.txt' });
  expect([walls, located(warnings).map((line) => line.replace(/cannot.*;/, ''))]).toEqual([
    14,
    [
      '1:4:  the built-in "stone" stands in',
      '2:4:  the built-in "brick" stands in',
      '4:4:  the built-in "wood" stands in',
    ].with(1, expect.stringMatching(/^[23]:4/)),
  ]);
});

test('dialects: a window size, sprites, doors and a floor texture', () => {
  const map = parse(scene(['11111', '12DN1', '11111'], `R 640 480\nS a.xpm\nDO d.xpm\nFT f.xpm\n${HEADER}`));
  expect(map).toMatchObject({ walls: 12, things: [{ x: 1.5 }], movers: [{ type: 'door', axis: 'y' }] });
  expect(spriteOf({ map, content: map.content }, map.things[0].kind.sprite).size).toBeGreaterThan(0);
});

test.each(['#', '?'])('a row that starts with %s is still a row of the grid', (slip) => {
  const errors = errorsOf(() => parse(scene(['1111', '1N01', `${slip}001`, '1111'])));
  expect(errors).toContainEqual(expect.stringContaining(`10:1: unknown character "${slip}"`));
});

test.each([
  ['on one line', xpm('1 1 1 1', '. c #b22222', '.').replaceAll('\n', ' ')],
  ['with comments after its strings', xpm('1 1 1 1', '. c #b22222', '.').replaceAll('",', '", /* "a" */')],
  ['with an X11 colour name', xpm('1 1 1 1', '. c FireBrick', '.')],
  ['for MLX42', '!XPM42\r\n1 1 1 1 c\r\n. #B22222FF\r\n.\r\n'],
])('an XPM %s', (_, image) => {
  const map = loadMap(folderWith({ 'a.cub': scene(ROOM), 'art/n.xpm': image })('a.cub'));
  expect(new World(map).materialAt(1, 0, 0).faces[3].mean).toBe(0xb22222);
});

test('a space after every cell is the same grid', () => {
  expect(slice(parse(scene(ROOM.map((row) => [...row].join(' ')))))).toEqual(slice(parse(scene(ROOM))));
});

test('spaces beside the floor are a warning, unless they lead outside', () => {
  expect(located(parse(scene(['11111', '1N  1', '11111'])).problems)).toContainEqual(
    expect.stringMatching(/^9:2: .*space inside/),
  );
  expect(errorsOf(() => parse(scene(['111 1', '1N  1', '11111'])))).toEqual([
    expect.stringMatching(/^9:2: .*not closed at cell 1,1/),
  ]);
});

test.each([
  [scene(['1111', '1N00', '1111']), /^9:4: the map is not closed/],
  [scene(['1111', '0N01', '1111']), /^9:1: the map is not closed/],
  [scene(['111', '1N01', '1111']).replace('1N01', '1N001'), /^9:4: the map is not closed/],
  [scene(['111', '101', '111']), /^8:1: .*no player start/],
  [scene(['1111', '1NS1', '1111']), /^9:3: .*2 player starts/],
  [scene(['1111', '1N?1', '1111']), /^9:3: unknown character "\?"/],
  [scene([...ROOM, 'the end']), /^12:1: unknown element "the"/],
  [scene(['\t111', '\t1N1', '\t111']), /^8:1: a tab/],
  [scene(['111', '1N1', '', '111']), /^10:1: an empty line/],
  [scene([]), /there is no map/],
  [`111\n1N1\n111\n${HEADER}`, /^1:1: the map must come last/],
  [scene(ROOM, HEADER.replace('1,2,3', '1,2,256')), /^6:3: the colour/],
  [scene(ROOM, HEADER.replace('1,2,3', '1,2')), /^6:3: the colour/],
  [scene(ROOM, HEADER.replace(' art/e.xpm', '')), /^4:3: EA needs the path/],
  [scene(ROOM, HEADER.replace(/WE.*\n/, '')), /missing WE/],
  [scene(ROOM, `${HEADER}F 0,0,0`), /^7:1: F is given twice/],
  [scene(ROOM, `${HEADER}NOO`), /^7:1: unknown element "NOO"; did you mean "NO"/],
])('broken scene %#', (text, expected) => {
  expect(errorsOf(() => parse(text))).toEqual([expect.stringMatching(expected)]);
});

test('a sprite letter or an element of a bonus project is a warning, but a stray word is an error', () => {
  const map = parse(
    scene(['111111', '1X2N01', '1X0001', '111111'], `${HEADER}DC d.xpm\nX x.xpm\n`).replace('X2', '2X'),
  );
  expect([map.walls, map.things.length]).toEqual([16, 3]);
  expect(located(map.problems).filter((line) => !line.includes('stands in'))).toEqual([
    '7:1: unknown element "DC" is left out',
    expect.stringMatching(/^11:2: unknown character "2" is read as a sprite/),
    expect.stringMatching(/^11:3: unknown character "X"/),
  ]);
  expect(errorsOf(() => parse(scene(['11111', '1HIN1', '11111'])))).toHaveLength(2);
  expect(errorsOf(() => parse(scene(['1111', '1N0X', '1111'])))).toEqual([expect.stringContaining('not closed')]);
});
