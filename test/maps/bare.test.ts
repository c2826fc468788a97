import { describe, expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { World } from '../../src/engine/world/world.ts';
import { errorsOf, located, slice } from '../support/maps.ts';

const ROOM = ['######', '#....#', '#.##.#', '#....#', '######'];
const drawn = (wall, floor, between = '') =>
  ROOM.map((row) => [...row].map((mark) => (mark === '#' ? wall : floor)).join(between));
const text = (...parts) => parts.flat().join('\n');
const wrapped = (rows, before, after) => rows.map((row) => before + row + after);

describe('one room, however it is written', () => {
  test.each(
    Object.entries({
      dots: text(ROOM),
      spaces: text(drawn('#', ' ')),
      digits: text(drawn('1', '0')),
      'digits and spaces': text(drawn('4', ' ')),
      'numbers with spaces': text(drawn('1', '0', ' ')),
      'numbers of two digits, aligned': text(drawn('12', ' 0', ' ')),
      'numbers with leading zeros': text(drawn('07', '00', ' ')),
      commas: text(drawn('1', '0', ',')),
      'trailing commas': text(wrapped(drawn('10', '0', ', '), '', ',')),
      'digits with a trailing comma': text(wrapped(drawn('1', '0'), '', ',')),
      tabs: text(drawn('1', '0', '\t')),
      semicolons: text(drawn('#', '.', ';')),
      'empty cells': text(drawn('1', '', ',')),
      'a tile editor, where 0 is a tile': text(drawn('0', '-1', ',')),
      'characters with spaces between': text(drawn('#', '.', ' ')),
      'double width, with spaces for floor': text(drawn('#', ' ', ' ')),
      'capital X': text(drawn('X', ' ')),
      'lower-case x': text(drawn('x', '.')),
      underscores: text(drawn('#', '_')),
      dashes: text(drawn('#', '-')),
      blocks: text(drawn('█', ' ')),
      'box drawing': text('┌────┐', '│    │', '│ ── │', '│    │', '└────┘'),
      'plus and minus': text('+----+', '|    |', '| ++ |', '|    |', '+----+'),
      emoji: text(drawn('🧱', '⬜\ufe0f')),
      'no-break spaces': text(drawn('#', '\u00a0')),
      'a BOM, CRLF and blank lines around': `\ufeff\r\n\r\n${ROOM.join('  \r\n')}\r\n\r\n`,
      'a blank line after each row': drawn('#', ' ').join('\n\n'),
      'a stray blank line': text(ROOM.slice(0, 2), '', ROOM.slice(2)),
      'indented with tabs': text(wrapped(ROOM, '\t', '')),
      'a size': text('6 5', ROOM),
      'a size above digits': text('6x5', drawn('1', '0')),
      'a size on two lines': text('5', '6', '', drawn('1', '0')),
      'a size and a start above numbers': text('6 5', '1.5 1.5', drawn('1', '0', ' ')),
      'a start above numbers': text('2 3', drawn('1', '0', ' ')),
      'a size above and a start below': text('6 5', drawn('1', '0'), '', '2 3'),
      'a size above commas': text('6,5', drawn('1', '0', ',')),
      'a title': text('Level 1', drawn('1', '0')),
      'a title in capitals, underlined': text('THE CRYPT', '=========', '', ROOM),
      'a title above commas': text('My level', drawn('1', '0', ',')),
      'named sizes': text('width: 6', 'height: 5', 'map', drawn('1', '0', ' ')),
      comments: text('# made by hand', '// 0 is floor', drawn('1', '0'), '; 2 players'),
      'notes below': text(ROOM, '', 'Legend:', '# = wall', '. = floor'),
      'a C array': text(
        '#define W 6',
        'int map[5][6] =',
        '{',
        wrapped(drawn('1', '0', ','), '  {', '}, // a row'),
        '};',
      ),
      'Python lists': text('_ = False', 'level = [', wrapped(drawn('1', '_', ', '), '    [', '],'), ']'),
      'lists of characters': text(wrapped(drawn("'#'", "' '", ', '), '[', '],')),
      'JSON on one line': JSON.stringify({ start: [1, 1], map: drawn('1', '0').map((row) => [...row].map(Number)) }),
      'JSON, one number a line': JSON.stringify(
        drawn('1', '0').map((row) => [...row].map(Number)),
        null,
        2,
      ),
      'C strings': text('const char map[] =', wrapped(drawn('4', ' '), '  "', '"\\'), ';'),
      'JSON strings': JSON.stringify({ name: 'room', rows: ROOM }),
      'quoted names': text(drawn('"brick"', '', ',')),
      'decimal points': `[${wrapped(drawn('1.0', '0.0', ','), '[', ']').join()}]`,
      'one flat array': text('int map[] =', '{', wrapped(drawn('1', '0', ','), ' ', ','), '};'),
      'a flat array among code': text(
        '#include <stdio.h>',
        'int map[] = { // the level',
        wrapped(drawn('1', '0', ','), ' ', ','),
        '};',
        'void draw() { color(1, 1, 1); }',
      ),
      'a Tiled layer': text('<layer name="a">', '<data encoding="csv">', drawn('1', '0', ',').join(',\n'), '</data>'),
      'rows added to a string': text('wstring map;', wrapped(ROOM, 'map += L"', '";')),
      'rows pushed on a list': text(wrapped(ROOM, 'map.push_back("', '");')),
      'a YAML list': text('rows:', wrapped(ROOM, '  - "', '"')),
      'a Python string': text('MAP = """', ROOM, '"""'),
      'a template string': text('const map = `', ROOM, '`;'),
      'INI settings': text('[map]', drawn('1', '0'), '', '[player]', 'x=1', 'y = 1.5'),
      'floats with spaces': text(drawn('1.0', '0.0', ' ')),
      'numpy.savetxt': text(drawn('1.000000000000000000e+00', '0.000000000000000000e+00', ' ')),
      'a printed numpy array': `[${wrapped(drawn('1.', '0.', ' '), '[', ']').join('\n ')}]`,
      hexadecimal: text(drawn('0x1F', '0x00', ',')),
      'at signs for walls': text('type octile', 'height 5', 'width 6', 'map', drawn('@', '.')),
      'two capitals': text(drawn('W', 'F')),
      'two small letters': text(drawn('w', 'c', ' ')),
      'two shades': text(drawn('█', '░')),
      'two words': text(drawn('wall', 'floor', ',')),
      'true and false': text(drawn('TRUE', 'FALSE', ';')),
      'a short label': text('E1M1', ROOM),
      'short settings': text('w 6', 'h 5', drawn('1', '0'), 'P 1 1'),
      'a title in another script, as wide as the grid': text('Пещера', ROOM),
      'rows that end in semicolons': text('map = [', wrapped(drawn('1', '0', ' '), '', ';'), '];'),
      'a flat array that opens on its first row': `int map[] = { ${drawn('1', '0', ', ').join(',\n  ')} };`,
      'an array beside a longer palette': text(
        'pal = [',
        Array(40).fill('[1, 2, 3],'),
        ']',
        'map = [',
        wrapped(drawn('1', '0', ','), '[', '],'),
        ']',
      ),
      'one list in JSON, with its size': JSON.stringify({
        w: 6,
        h: 5,
        cells: [...drawn('1', '0').join('')].map(Number),
      }),
      'a flat list of words': text('level = [', wrapped(drawn('1', '0', ', '), '  ', ','), ']'),
    }),
  )('%s', (_, written) => {
    const map = parseMap(written);
    expect(slice(map)).toEqual(ROOM);
    expect([map.walls, map.things.length, map.problems]).toEqual([20, 0, []]);
  });
});

describe('what only looks like a caption or a dialect stays in the grid', () => {
  test.each([
    [
      ['RGBGB', 'R   R', 'RRRRR'],
      ['#####', '#...#', '#####'],
    ],
    [
      ['S', '.###', '...#', '####', '##'],
      ['....', '.###', '...#', '####', '##..'],
    ],
    [
      ['##', '####', '#..#', '####'],
      ['##..', '####', '#..#', '####'],
    ],
    [
      ['111', '101', '111'],
      ['###', '#.#', '###'],
    ],
    [
      ['1 1 1', '1 0 1', '1 1 1'],
      ['###', '#.#', '###'],
    ],
    [
      ['11', '1011', '1111'],
      ['##..', '#.##', '####'],
    ],
    [
      ['111 111', '101 101', '111 111'],
      ['###.###', '#.#.#.#', '###.###'],
    ],
    [
      ['0000', ' 010', ' 000'],
      ['....', '..#.', '....'],
    ],
    [
      ['#####', '#kmt#', '#@..#'],
      ['#####', '#...#', '#...#'],
    ],
  ])('%j', (rows, expected) => {
    expect(slice(parseMap(text(rows)))).toEqual(expected);
  });

  test('a blank line among rows of spaces is a row, with a warning', () => {
    const map = parseMap(text('#  #', '#  #', '', '#  #'));
    expect([map.height, located(map.problems)]).toEqual([4, [expect.stringMatching(/^3:1: this empty line/)]]);
  });
});

describe('a doubtful reading has a warning', () => {
  test.each([
    [text(drawn('0', '1')), /^1:1: the border is 0.*--walls=0/],
    [text(drawn('-1', '0', ',')), /^1:1: the border is -1/],
    [text('0,1,2,3,4,5', drawn('1', '0', ',')), /^1:1: this row counts the columns/],
    [text('A,B,C,D,E,F', drawn('brick', '', ',')), /^1:1: this row counts the columns/],
    [text(ROOM, '', ROOM), /^7:1: another grid seems to begin here/],
    [text('Dear Sam, the map is', 'not quite ready for you.', 'Back on Monday.'), /looks like text/],
    [text('[legend]', 'T = { wall = "brick" }', ROOM), /^1:1: this legend is not read/],
    [text('+++', '+++', drawn('1', '0', ' ')), /^3:2: .*remove the separators/],
  ])('%j', (written, warning) => {
    expect(located(parseMap(written).problems)).toEqual([expect.stringMatching(warning)]);
  });

  test.each([
    [text(drawn('0', ' ')), /^1:1: 0 is read as a wall.*--walls=''/],
    [text('002222', '1    0', '1 33 0', '4    0', '222222'), /^1:1: 0 is read as a wall.*--walls='2134'/],
    [text(drawn('$', ' ')), /^1:1: \$ is read as a wall/],
  ])('and so does a wall that is floor elsewhere: %j', (written, warning) => {
    const map = parseMap(written);
    expect([slice(map), located(map.problems)]).toEqual([ROOM, [expect.stringMatching(warning)]]);
  });

  test.each([
    [text(drawn('##', '  ')), /--cell-width 2/, { cellWidth: 2 }],
    [text(drawn('[]', '..')), /--cell-width 2/, { cellWidth: 2 }],
    [text(wrapped(drawn(' ', '.'), '', ';')), /blank cells are read as floor.*--walls=' '/, { walls: ' ' }],
    [
      text('a = [', wrapped(drawn('1', '0', ','), '[', '],'), ']', 'b = [', Array(7).fill('[1,0,0,0,0,0,1],'), ']'),
      /2 arrays, and number 2 is read.*--level: 1 \(6x5 at line 2\)/,
      { level: '1' },
    ],
  ])('and its flag gives the other reading: %j', (written, warning, options) => {
    expect(located(parseMap(written).problems)).toEqual([expect.stringMatching(warning)]);
    const map = parseMap(written, options);
    expect([slice(map), map.problems]).toEqual([ROOM, []]);
  });

  test('but not an open field, nor once the walls are named', () => {
    expect(parseMap(text('000000', '001000', '000000', '000100', '000000')).problems).toEqual([]);
    const map = parseMap(text(drawn('0', '1')), { walls: '0' });
    expect([slice(map), map.problems]).toEqual([ROOM, []]);
  });
});

test('a room full of treasure is not taken for floor', () => {
  expect(parseMap(text('######', '#@$$$#', '#$$$$#', '######')).things).toHaveLength(7);
});

describe('the default legend', () => {
  test('colours, digits, things and doors', () => {
    const map = parseMap(text('RGBYO123456789', 'RGBYO@D>$kmtQz'));
    const world = new World(map);
    const means = Array.from({ length: 14 }, (_, x) => world.materialAt(x, 0, 0).faces[0].mean);
    expect(means.slice(0, 5)).toEqual([0xb40000, 0x328000, 0x004080, 0xffb800, 0xff5000]);
    expect(new Set(means).size).toBe(14);
    expect(map.things.map(({ kind }) => kind.name)).toEqual([
      'exit',
      'treasure',
      'gold key',
      'skeleton',
      'torch',
      'flag',
      'flowers',
    ]);
    expect([map.movers.length, map.walls]).toEqual([1, 19]);
  });

  test.each([
    ['#P.@#', 3],
    ['#S.P#', 3],
    ['#x.A#', 3],
    ['PP.x#', 3],
  ])('the start of %s', (row, x) => {
    expect(parseMap(row).start.x).toBe(x + 0.5);
  });

  test('a compass letter among digits gives the facing too', () => {
    expect(parseMap(text('11111', '1N001', '11111')).start).toMatchObject({ x: 1.5, y: 1.5, angle: 270 });
  });

  test('with no start, the largest area is chosen, not the padding, facing its longest view', () => {
    const { start } = parseMap(text('####################', '#.#.#', '###.#', '###.#', '#####'));
    expect(start).toMatchObject({ x: 3.5, y: 1.5, angle: 90 });
  });

  test('walls names exactly the walls', () => {
    expect(slice(parseMap(text('-----', '|@#x|', '--0--'), { walls: '-|x0' }))).toEqual(['#####', '#..##', '#####']);
    expect(slice(parseMap(text('10 1 0 10', '10 0 2 10'), { walls: '10,2' }))).toEqual(['#..#', '#.##']);
  });
});

test('a bad cell is located past titles and inside arrays', () => {
  expect(errorsOf(() => parseMap(text('My title', '####', '#.\t#', '####')))).toEqual([
    expect.stringMatching(/^3:3: a tab/),
  ]);
  expect(errorsOf(() => parseMap('[[1, 1],\n [0,\n  \ufffd]]'))).toEqual([expect.stringMatching(/^3:3: .*UTF-8/)]);
});

test.each([
  { start: [4, 3] },
  { player: { x: 4.5, y: 3.5 } },
  { player: { position: { col: 4, row: 3 } } },
  { startX: 4, startY: '3' },
  {
    entities: [
      { type: 'chest', x: 1, y: 1 },
      { type: 'player_start', x: 4, y: 3 },
    ],
  },
  { start: '4,3' },
  { spawn: '(4, 3)' },
])('a start that JSON states is used: %j', (stated) => {
  expect(parseMap(JSON.stringify({ ...stated, rows: ROOM })).start).toMatchObject({ x: 4.5, y: 3.5 });
});

test('a stated start that is no place to stand is warned of', () => {
  const { start, problems: warnings } = parseMap(JSON.stringify({ rows: ROOM, spawn: { x: 96, y: 96 } }));
  expect([start.x, located(warnings)]).toEqual([1.5, [expect.stringContaining('96,96 is outside the map')]]);
});

test.each([
  ['<?xml version="1.0"?>\n<level>\n<row>###</row>\n<row>#.#</row>\n</level>', 'this is XML'],
  ['<svg xmlns="x">\n<rect/>\n</svg>', 'an SVG image'],
  ['{\n"name": "a",\n"size": 3\n}', 'no rows in this JSON'],
  ['{\n"name": "a",\n"size": \n}', 'bad JSON'],
  ['// Level 1\n/* old */\n{\n"name": "a",\n"size": 3\n}', 'no rows in this JSON'],
  ['```json\n{\n"name": "a",\n"size": 3\n}\n```', 'no rows in this JSON'],
  ['raycast-term recording 2\n9 0 0 0 0 0\n9 0 0 0 0 0\n9 0 0 0 0 0', 'raycast-term replay'],
  ['{"format":"raycast-term snapshot","things":[[1,1,1],[1,0,1],[1,1,1]]}', 'a saved game'],
  ['8BPS\0\x01', 'Photoshop'],
  ['GIF89a 123', 'a GIF image'],
  ['/* XPM */\nstatic char *a[] = {\n"3 3 1 1",\n"# c red",\n"###",\n"###",\n"###"};', 'an XPM image'],
])('%j is never played as characters', (written, words) => {
  expect(errorsOf(() => parseMap(written))).toEqual([expect.stringContaining(words)]);
});

test('a Sokoban collection gives the level asked for, but a map of our own with the same marks is not one', () => {
  const levels = '; 1\n#####\n#@$.#\n#####\n\n; 2\n######\n#+$ *#\n######';
  expect(located(parseMap(levels).problems)).toEqual([expect.stringContaining('2 levels')]);
  expect(parseMap(levels, { level: '2' })).toMatchObject({ walls: 14, start: { x: 1.5 }, warnings: [] });
  expect(parseMap(text('#######', '#@..*.#', '#..$..#', '#######')).walls).toBe(19);
});

test('comments and a last comma do not hide the start in JSON', () => {
  const written = `// level one\n{ "start": [4, 3], /* x, y */ "url": "a://b", "rows": ${JSON.stringify(ROOM)},\n}`;
  expect(parseMap(written, { file: 'a.json' })).toMatchObject({ start: { x: 4.5, y: 3.5 }, warnings: [] });
});

test("donjon's cells are known whatever a spreadsheet has done to them", () => {
  expect(slice(parseMap('My dungeon\n;;;;\n;"f";dr; F ;\n;;;;\n', { file: 'a.csv' }))).toEqual([
    '#####',
    '#...#',
    '#####',
  ]);
});
