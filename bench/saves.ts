import { Saves } from '../dist/app/saves/saves.js';
import { memoryStore } from '../dist/app/saves/store.js';
import { TICK } from '../dist/app/session/loop.js';
import { createGame } from '../dist/engine/game.js';
import { type LoadedMap, loadMap } from '../dist/engine/maps/load.js';
import { setBlock } from '../dist/engine/sim/calls/blocks.js';
import { addPlayer } from '../dist/engine/sim/calls/players.js';
import { takeSnapshot } from '../dist/engine/sim/snapshot.js';
import { exploreMap } from '../dist/game/generate/explore.js';
import { percentile, table, target } from './report.ts';

/** The most milliseconds for which a save holds the game up, and its size. The disk is not waited for. */
async function measure(map: LoadedMap, blocks: number): Promise<[number, number]> {
  const game = createGame(map);
  const player = addPlayer(game, '');
  const checkpoints = [{ snapshot: takeSnapshot(game) }];
  for (let n = 0; n < blocks; n++)
    setBlock(game, { x: 100 + (n % 500), y: 100 + Math.floor(n / 500), z: 150 }, map.palette[0], player);
  const texts = new Map<string, string>();
  // Writing to a file encodes the text, which is part of the cost.
  const store = memoryStore(texts);
  const saves = new Saves({ ...store, write: (name, text) => store.write(name, `${Buffer.from(text)}`) });
  const times: number[] = [];
  while (times.length < 9) {
    const marks = [performance.now()];
    const pause = async (): Promise<void> => void marks.push(performance.now());
    await saves.write(
      { origin: 'bench', map, snapshot: takeSnapshot(game), player: player.id, checkpoints, timed: true },
      pause,
    );
    await pause();
    times.push(Math.max(...marks.slice(1).map((at, i) => at - marks[i])));
  }
  return [percentile(times, 0.5), [...texts.values()][0].length];
}

export async function benchSaves(): Promise<void> {
  const results = {
    'the dungeon': await measure(loadMap('dungeon'), 0),
    'an open world, 10,000 blocks built': await measure(exploreMap(0), 10_000),
    'an open world, 200,000 blocks built': await measure(exploreMap(0), 200_000),
  };
  const rows = Object.entries(results).map(([name, [time, size]]) => [name, time.toFixed(1), (size / 1000).toFixed(0)]);
  table('Saving a run: the median of 9', ['', 'ms', 'kB'], rows);
  for (const [name, [time]] of Object.entries(results)) target(`${name}, over a tick`, time / TICK, 'at most', 1, '×');
}
