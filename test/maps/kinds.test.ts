// kinds/ has a small file of each form that other people's maps come in. Its EXPECTED.tsv is model-labelled.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { errorsOf, located } from '../support/maps.ts';

const path = (name) => fileURLToPath(new URL(`kinds/${name}`, import.meta.url));
const rows = readFileSync(path('EXPECTED.tsv'), 'utf8')
  .trim()
  .split(/\r?\n/)
  .slice(1)
  .map((row) => row.split('\t'));

test.each(rows)('%s', (file, width, height, walls, start, note = '') => {
  if (note.startsWith('refuse')) {
    expect(errorsOf(() => loadMap(path(file)))).toEqual([
      expect.stringMatching(`${file.slice(-3).toUpperCase()} .*PNG`),
    ]);
    return;
  }
  const flag = /^with --walls '(.)'/.exec(note)?.[1];
  const map = loadMap(path(file), { walls: flag });
  expect([map.width, map.height, map.walls]).toEqual([width, height, walls].map(Number));
  if (start !== '-') expect([map.start.x, map.start.y].map(Math.floor).join()).toBe(start);
  if (!file.endsWith('.cub')) expect(located(map.warnings)).toEqual([]);
  if (flag) expect(located(loadMap(path(file)).warnings)).toEqual([expect.stringContaining(`--walls='${flag}'`)]);
});
