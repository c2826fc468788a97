import { writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { watchMap } from '../../src/hosts/node/watch.ts';
import { folderWith, png, withToml } from '../support/maps.ts';

test.each([
  ['the map', 'a.txt', '#@..#', 5],
  ['its image', 'wall.png', png(1, 1, () => 0xffffff), 3],
])('a save of %s between its reading and the start of watching is seen, once', (_, name, content, width) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const path = folderWith({
    'a.txt': withToml('[legend]\nW = { wall = "wall.png" }', 'W@W'),
    'wall.png': png(1, 1, () => 0),
  });
  const map = loadMap(path('a.txt'));
  writeFileSync(path(name), content);
  const widths = [];
  onTestFinished(watchMap(map, {}, (result) => widths.push(result.width)));
  vi.advanceTimersByTime(2000);
  expect(widths).toEqual([width]);
});

test('a file that was absent at loading, and is made before watching starts, is seen once', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const path = folderWith({ 'a.png': png(3, 3, (x, y) => (x === 1 && y === 1 ? 0xffffff : 0)) });
  const map = loadMap(path('a.png'));
  writeFileSync(path('a.toml'), 'name = "Late"');
  const names = [];
  onTestFinished(watchMap(map, {}, (result) => names.push(result.name)));
  vi.advanceTimersByTime(2000);
  expect(names).toEqual(['Late']);
});
