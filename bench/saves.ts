import { exploreMap, parseMap } from '../dist/app/content.js';
import { saveRoom } from '../dist/app/saves/saved-game.js';
import { SavedGames } from '../dist/app/saves/saved-games.js';
import { memoryStore } from '../dist/app/saves/store.js';
import { Loop, TICK } from '../dist/app/session/loop.js';
import { Room } from '../dist/app/session/room.js';
import type { LoadedMap } from '../dist/engine/maps/load.js';
import { setBlock } from '../dist/engine/sim/calls/blocks.js';
import { addPlayer } from '../dist/engine/sim/calls/players.js';
import { step } from '../dist/engine/sim/step.js';
import { systemClock } from '../dist/hosts/clock.js';
import { fixedText } from '../test/support/fixed-maps.ts';
import { percentile, table, target } from './report.ts';

/** The most milliseconds for which a save holds the game up, and the bytes that it writes, after one more block. The disk is not waited for. */
async function measure(map: LoadedMap, blocks: number): Promise<[number, number]> {
  const room = new Room(new Loop(systemClock), map);
  const player = addPlayer(room.game, '');
  const build = (n: number): boolean =>
    setBlock(room.game, { x: 100 + (n % 500), y: 100 + Math.floor(n / 500), z: 150 }, map.palette[0], player);
  for (let n = 0; n < blocks; n++) build(n);
  let bytes = 0;
  const store = memoryStore();
  const write = (name: string, text: string): Promise<void> => {
    // Writing to a file encodes the text, which is part of the cost.
    bytes += Buffer.from(text).length;
    return store.write(name, text);
  };
  const saves = new SavedGames([{ ...store, write }]);
  const rest = { title: '', firstMap: '', tags: [], players: [], checkpoints: [], timed: true, places: new Map() };
  await saves.write('bench', { ...rest, ...saveRoom(room) });
  const times: number[] = [];
  while (times.length < 9) {
    if (blocks > 0) build(blocks + times.length);
    step(room.game, new Map());
    bytes = 0;
    const start = performance.now();
    await saves.write('bench', { ...rest, ...saveRoom(room) });
    times.push(performance.now() - start);
  }
  return [percentile(times, 0.5), bytes];
}

export async function benchSaves(): Promise<void> {
  const results = {
    'the dungeon': await measure(parseMap(fixedText('dungeon')), 0),
    'an open world, 10,000 blocks built': await measure(exploreMap(0), 10_000),
    'an open world, 200,000 blocks built': await measure(exploreMap(0), 200_000),
  };
  const rows = Object.entries(results).map(([name, [time, size]]) => [name, time.toFixed(1), (size / 1000).toFixed(0)]);
  table('Saving a run: the median of 9', ['', 'ms', 'kB'], rows);
  for (const [name, [time]] of Object.entries(results)) target(`${name}, over a tick`, time / TICK, 'at most', 1, '×');
}
