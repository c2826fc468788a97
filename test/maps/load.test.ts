import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as library from '../../src/api/index.ts';
import { CONTENT } from '../../src/app/content.ts';
import { findDoubt } from '../../src/app/solver/solver.ts';
import { findWarnings } from '../../src/engine/maps/check/inspect.ts';
import { loadMap as loadContentMap, loadNext } from '../../src/engine/maps/load.ts';
import { MapError } from '../../src/engine/maps/problems.ts';
import { descentName } from '../../src/game/descent/names.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { watchMap } from '../../src/hosts/node/watch.ts';
import { errorsOf, folderWith, located, png, withToml } from '../support/maps.ts';

test('packaged maps are found by name, and have nothing wrong with them', () => {
  expect(CONTENT.maps.names).toContain('dungeon');
  expect(loadMap('dungeon').id).toBe(loadMap('maps/dungeon.txt').id);
  for (const name of CONTENT.maps.names) expect(located(findWarnings(loadMap(name)))).toEqual([]);
  expect(errorsOf(() => loadMap('dungoen'))).toEqual(['1:1: there is no such file; did you mean "dungeon"?']);
});

test('the next map is beside this one, or else packaged', () => {
  const leadsTo = (next) => withToml(`next = "${next}"`, '@>');
  const path = folderWith({
    'a.txt': leadsTo('b'),
    'b.txt': leadsTo('dungeon'),
    'c.txt': leadsTo('gone'),
    'd.txt': '@>',
  });
  expect(loadNext(loadMap(path('a.txt'))).file).toBe(path('b.txt'));
  expect(loadNext(loadMap(path('b.txt'))).id).toBe(loadMap('dungeon').id);
  expect(loadNext(loadMap(path('d.txt')))).toBeUndefined();
  expect(() => loadNext(loadMap(path('c.txt')))).toThrow(MapError);
  expect(located(findWarnings(loadMap(path('c.txt'))))).toEqual([expect.stringMatching(/^2:8: the next map "gone"/)]);
});

test('every map in the docs loads with no warning, and can be won', () => {
  const docs = ['first-map', 'maps', 'formats', 'worlds', 'triggers'].map((page) =>
    readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8'),
  );
  const examples = [...docs.join('\n').matchAll(/```(map|csv|cub)\n(.*?)```/gs)];
  const picture = png(64, 64, () => 0x808080);
  const images = Object.fromEntries(
    ['atlas', 'slime', 'apple', 'north', 'south', 'west', 'east'].map((name) => [`${name}.png`, picture]),
  );
  expect(examples.length).toBeGreaterThan(5);
  for (const [, extension, text] of examples) {
    const path = folderWith({ ...images, [`example.${extension}`]: text });
    const map = loadMap(path(`example.${extension}`));
    expect([located(findWarnings(map)), findDoubt(map)], text).toEqual([[], undefined]);
  }
});

test('the manual’s own monster and item are drawn from their PNGs, and the monster bites', () => {
  const manual = readFileSync(new URL('../../docs/maps.md', import.meta.url), 'utf8');
  const path = folderWith({
    'a.txt': [...manual.matchAll(/```map\n(.*?)```/gs)].find(([, text]) => text.includes('slime'))[1],
    'atlas.png': png(32, 32, () => undefined),
    'slime.png': png(8, 32, () => 0x00ff00),
    'apple.png': png(8, 8, () => 0xff0000),
  });
  const game = library.createGame(library.loadMap(path('a.txt')));
  const cells = library.renderFrame(game, { viewOnly: true }).cells().flat();
  for (const mask of [0xff0000, 0x00ff00]) expect(cells.some(({ fg }) => fg > 0 && (fg & mask) === fg)).toBe(true);
  for (let i = 0; i < 1200 && game.player.health === 100; i++) game.step();
  expect(game.player.health).toBe(95);
});

test('a watched map follows saves by renaming, broken saves, and its images', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const path = folderWith({ 'a.txt': '@#' });
  const results = [];
  const stop = watchMap(loadMap(path('a.txt')), { walls: '#$' }, (result) => results.push(result));
  const after = (change) => {
    change();
    vi.advanceTimersByTime(1000);
    return results.splice(0).map((result) => (result instanceof MapError ? 'error' : result.walls));
  };
  expect(after(() => {})).toEqual([]);
  const saveByRenaming = () => {
    writeFileSync(path('new'), '@#$');
    rmSync(path('a.txt'));
    vi.advanceTimersByTime(100);
    renameSync(path('new'), path('a.txt'));
  };
  expect(after(saveByRenaming)).toEqual([2]);
  expect(after(() => writeFileSync(path('a.txt'), withToml('floor = "later.png"', '@###')))).toEqual(['error']);
  expect(
    after(() =>
      writeFileSync(
        path('later.png'),
        png(1, 1, () => 0),
      ),
    ),
  ).toEqual([3]);
  stop();
  expect(after(() => writeFileSync(path('a.txt'), '@'))).toEqual([]);
});

test('the tenth floor of a descent looks for its file no more often than the second', () => {
  const files = { read: () => undefined, has: vi.fn(() => false), list: () => [] };
  let map = loadContentMap(CONTENT, descentName({ seed: 1, floor: 1 }), {}, files);
  const counts = Array.from({ length: 9 }, () => {
    files.has.mockClear();
    map = loadNext(map);
    return files.has.mock.calls.length;
  });
  expect(counts[0]).toBeGreaterThan(0);
  expect(counts[8]).toBe(counts[0]);
});
