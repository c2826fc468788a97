import { chmodSync, lstatSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exploreMap } from '../../src/app/content.ts';
import { createGame } from '../../src/engine/game.ts';
import { loadNext } from '../../src/engine/maps/load.ts';
import { savedText } from '../../src/engine/maps/save-text.ts';
import { setBlock } from '../../src/engine/sim/calls/blocks.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { builtBlocks } from '../../src/engine/sim/edits.ts';
import { createWorld } from '../../src/engine/sim/map.ts';
import { AIR } from '../../src/engine/world/world.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { Saver } from '../../src/hosts/node/save.ts';
import { folderWith, parseMap, png, slice, withToml } from '../support/maps.ts';

vi.setConfig({ testTimeout: 30_000 });

const YARD = withToml('build = true\nsky = true', ...Array(36).fill('.#..'.repeat(9)));

/** Makes a folder the current one for this test, with the state folder inside it. */
function enter(files) {
  const path = folderWith({ 'here/.keep': '', ...files });
  const before = process.cwd();
  process.chdir(path('here'));
  vi.stubEnv('XDG_STATE_HOME', path('state'));
  onTestFinished(() => {
    process.chdir(before);
    vi.unstubAllEnvs();
  });
  return path;
}

function build(game, x, y, z, id = game.map.palette[0]) {
  setBlock(game, { x, y, z }, id, game.players[0] ?? addPlayer(game, 'builder'));
  return game;
}

const save = (saver, map, game) => saver.save(map, builtBlocks(game)).path;
const read = (file) => readFileSync(file, 'utf8');

test.each([
  ['a map', () => parseMap(YARD), 0],
  ['an open world', () => exploreMap(42), 784],
])('%s loads back block for block, also when built on and saved again', (_, original, corner) => {
  const path = folderWith({});
  const near = fc.oneof(fc.integer({ min: 14, max: 17 }), fc.nat(35)).map((n) => corner + n);
  const edits = fc.array(fc.tuple(near, near, fc.nat(17), fc.nat(8)), { maxLength: 60, size: 'max' });
  const blocks = (world) =>
    Array.from({ length: 36 * 36 * 20 }, (_, i) =>
      world.materialAt(corner + (i % 36), corner + (Math.floor(i / 36) % 36), Math.floor(i / 1296) - 1),
    )
      .map((material) => material?.name)
      .join();
  const property = fc.property(fc.array(edits, { minLength: 2, maxLength: 3 }), (sittings) => {
    let map = original();
    const expected = createWorld(map);
    for (const sitting of sittings) {
      const game = createGame(map);
      for (const [x, y, z, choice] of sitting) {
        const id = map.palette[choice - 2] ?? AIR;
        build(game, x, y, z, id);
        expected.set(x, y, z, id);
      }
      map = loadMap(save(new Saver(path('save.txt')), map, game));
      expect(blocks(createWorld(map))).toBe(blocks(expected));
    }
  });
  fc.assert(property, { seed: 3, numRuns: 12 });
});

test('an open world is saved as its seed and the changes that still differ from it', () => {
  const changes = [
    { x: 5, y: 6, z: 158, id: exploreMap(42).palette[1] },
    { x: 5, y: 6, z: 157, id: AIR },
    { x: 5, y: 6, z: 0, id: AIR },
  ];
  expect(savedText(exploreMap(42), changes, '.')).toBe(
    '+++\nchanges = [\n  [5, 6, 158, "brick"],\n  [5, 6, 0, "air"],\n]\n[terrain]\nseed = 42\n+++\n',
  );
});

test.each(['\n', '\r\n'])('only the list of changes is rewritten, with lines that end in %j', (end) => {
  const text = (old, saved) =>
    `# My yard
+++
# changes = [ is a comment, and isn't a list
build = true
${old}name = """
changes = [
[legend]"""
${saved}
# The walls
[legend]
"[" = { wall = 'brick' } # ]
+++
[@.[
`.replaceAll('\n', end);
  const map = parseMap(`\ufeff${text(`'Changes' = [ # ]\n[2, 0, 0, "wood"] ]\n`, '')}`);
  const saved = savedText(map, [{ x: 0, y: 0, z: 0, id: AIR }], '.');
  expect(saved).toBe(text('', 'changes = [\n  [0, 0, 0, "air"],\n]\n'));
});

test('images and the next map are still found from another folder', () => {
  const toml = `build = true
next = 'cellar'
[textures]
own = { file = ["art/My Wall.png"] }
[legend]
A = { wall = "art/My Wall.png" }
B = { wall = { sides = "art/My Wall.png", top = "own" }, surface = "slow" }
a = { sprite = 'art\\My Wall.png' }`;
  const path = enter({
    'maps/yard.txt': withToml(toml, 'AB@a...'),
    'maps/cellar.txt': '#@>#',
    'maps/art/My Wall.png': png(2, 2, () => 0x123456),
  });
  const map = loadMap('../maps/yard.txt');
  const game = createGame(map);
  for (const x of [0, 1]) build(game, 5 + x, 0, 0, game.world.get(x, 0, 0));
  const saved = loadMap(path(`here/${save(new Saver(), map, game)}`));
  const world = createWorld(saved);
  expect([5, 6].map((x) => world.materialAt(x, 0, 0))).toEqual([0, 1].map((x) => world.materialAt(x, 0, 0)));
  expect(world.materialAt(5, 0, 0).faces[0].mean).toBe(0x123456);
  expect(loadNext(saved).file).toBe(path('maps/cellar.txt'));
});

test.each(['', 'walls = "#"'])('a save made under --walls means the same without it (%j)', (setting) => {
  const map = parseMap(withToml(`build = true\n${setting}`, '#@o"#'), { walls: 'o"' });
  expect(slice(parseMap(savedText(map, [], '.')))).toEqual(['..##.']);
});

test.each([
  ['', '....'],
  [' ', '..#.'],
])('a save made under --walls %j loads again', (walls, row) => {
  const map = parseMap(withToml('build = true', '#@ #'), { walls });
  expect(slice(parseMap(savedText(map, [], '.')))).toEqual([row]);
});

test('a packaged next map keeps its name, unless a file beside the save would hide it', () => {
  const path = folderWith({ 'dungeon.txt': '#@#' });
  const map = parseMap(withToml('build = true\nnext = "dungeon"', '@.'), { file: path('maps/yard.txt') });
  expect(savedText(map, [], path('saves'))).toBe(map.source);
  expect(loadNext(parseMap(savedText(map, [], path('.')), { file: path('save.txt') })).file).toBe(loadNext(map).file);
});

test('with no name given, a save takes a free one and keeps to it', () => {
  enter({ 'here/yard.txt': YARD, 'here/yard-built.txt': 'mine' });
  const map = loadMap('yard.txt');
  const [saver, game] = [new Saver(), createGame(map)];
  for (const x of [2, 3]) expect(save(saver, map, build(game, x, 0, 0))).toBe('yard-built-2.txt');
  // Neither a reload nor a save that was opened again is written over earlier work.
  saver.forget();
  expect(save(saver, map, createGame(map))).toBe('yard-built-3.txt');
  const opened = loadMap('yard-built-2.txt');
  expect(save(new Saver(), opened, createGame(opened))).toBe('yard-built-4.txt');
  expect(save(new Saver(), exploreMap(42), createGame(exploreMap(42)))).toBe('explore-42.txt');
  expect([read('yard.txt'), read('yard-built.txt'), opened.changes.length]).toEqual([YARD, 'mine', 2]);
  expect(readdirSync('.').filter((name) => !name.endsWith('.txt'))).toEqual(['.keep']);
});

test('a named file is written each time, through a link and with its permissions, but not by another map', () => {
  enter({ 'here/yard.txt': YARD, 'here/other.txt': YARD });
  chmodSync('yard.txt', 0o600);
  symlinkSync('yard.txt', 'link.txt');
  const [saver, map, other] = [new Saver('link.txt'), loadMap('yard.txt'), loadMap('other.txt')];
  for (const x of [2, 3]) expect(save(saver, map, build(createGame(map), x, 0, 0))).toBe('link.txt');
  saver.forget();
  expect(save(saver, other, createGame(other))).toBe('other-built.txt');
  expect(loadMap('yard.txt').changes).toMatchObject([{ x: 3 }]);
  expect([lstatSync('link.txt').isSymbolicLink(), statSync('yard.txt').mode & 0o777]).toEqual([true, 0o600]);
});

test('whatever is not what was last read or written goes to a numbered backup', () => {
  enter({ 'here/yard.txt': `\ufeff${YARD}`, 'here/home.txt': 'notes', 'here/home-backup-1.txt': 'older' });
  const map = loadMap('yard.txt');
  const hole = (x) => [{ x, y: 0, z: 0, id: AIR }];
  const saver = new Saver('home.txt', map);
  const backups = [saver.save(map, hole(1)), saver.save(map, hole(5))];
  writeFileSync('home.txt', 'an edit');
  backups.push(saver.save(map, hole(9)));
  saver.forget();
  backups.push(saver.save(map, hole(13)));
  backups.push(new Saver('./yard.txt', map).save(map, hole(1)));
  expect(backups.map(({ backup }) => backup && read(backup))).toEqual([
    'notes',
    undefined,
    'an edit',
    backups[2].text,
    undefined,
  ]);
  expect([backups[0].backup, read('home-backup-1.txt')]).toEqual(['home-backup-2.txt', 'older']);
});

test('a save replaces neither an image of its map nor the level before', () => {
  enter({
    'here/a.txt': withToml('[legend]\nW = { wall = "w.png" }', 'W@'),
    'here/w.png': png(1, 1, () => 0),
    'here/b.txt': YARD,
  });
  const first = loadMap('a.txt');
  expect(() => new Saver('w.png', first)).toThrow('its own input');
  expect(new Saver('a.txt', first).save(loadMap('b.txt'), []).path).toBe('b-built.txt');
});

test('a save replaces no map that its own leads to, though it may replace its own', () => {
  enter({ 'here/a.txt': withToml('next = "b"', '#@>#'), 'here/b.txt': withToml('next = "a"', '#@>#') });
  const first = loadMap('./a.txt');
  expect(() => new Saver('b.txt', first)).toThrow('its own input');
  expect(new Saver('a.txt', first).save(first, []).path).toBe('a.txt');
});

test('a name that cannot be saved to is refused before anything is built', () => {
  enter({});
  for (const name of ['.', '', 'new/']) expect(() => new Saver(name)).toThrow('it is not a file');
  expect(() => new Saver('missing/save.txt')).toThrow('ENOENT');
});

test('when a folder goes missing, the work is kept in the next one', () => {
  const path = enter({ 'saves/.keep': '' });
  const [saver, map] = [new Saver(path('saves/yard.txt')), parseMap(YARD, { file: 'yard.txt' })];
  const game = build(createGame(map), 2, 0, 0);
  rmSync(path('saves'), { recursive: true });
  expect(save(saver, map, game)).toBe('yard-built.txt');
  rmSync(path('here'), { recursive: true });
  expect(save(saver, map, game)).toBe(path('state/raycast-term/yard-built.txt'));
  expect(loadMap(path('state/raycast-term/yard-built.txt')).changes).toHaveLength(1);
});
