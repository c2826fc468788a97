// The packaged maps change. What was stored on the old ones still opens.

import { createGame, loadMap } from 'raycast-term';
import { expect, test } from 'vitest';
import { CONTENT, loadMap as loadInternal, unpackMap } from '../../src/app/content.ts';
import { mapAsStored } from '../../src/app/migrations/map-reading.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { loadNext } from '../../src/engine/maps/load.ts';
import { packMap } from '../../src/engine/maps/pack.ts';
import { storedJson } from './support.ts';

/** The built-in game after every packaged file has changed. */
const changed = {
  ...CONTENT,
  maps: { ...CONTENT.maps, read: (file) => (file.endsWith('.txt') ? '#@.>#' : CONTENT.maps.read(file)) },
};
const own = memoryFiles({ 'game/own.toml': 'levels = ["tower", "town"]' });
// These ids are what release 0.2 gave.
const TOWER = '117286e102b8ec30';

test.each([
  ['dungeon', 'ba4d5abeb2644948'],
  ['campaign', 'ba4d5abeb2644948'],
  ['game/own.toml', TOWER],
  ['descent-42', 'c14f2890f1e8b4b1'],
  ['descent-20260101-3', '40113c4f1bda503d'],
])('%s is found as it was, can be saved again, and leads on to a map of today', (name, id) => {
  const today = loadInternal(name, {}, own, changed);
  const old = mapAsStored(today, id);
  expect([today.id === id, old.id]).toEqual([false, id]);
  expect(unpackMap(packMap(old), changed).id).toBe(id);
  expect(loadNext(old).id).toBe(today.id);
});

test('a snapshot of no version of the map is refused', () => {
  const from = storedJson('0.2.0/snapshots/dungeon.json');
  from.map.id = TOWER;
  expect(() => createGame(loadMap('dungeon'), { from })).toThrow('another version of');
});
