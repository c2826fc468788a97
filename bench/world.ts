import { exploreMap, parseMap } from '../dist/app/content.js';
import { TICK } from '../dist/app/session/loop.js';
import { cellGeometry, Picture } from '../dist/engine/cells/picture.js';
import { createGame } from '../dist/engine/game.js';
import { addPlayer, placePlayer } from '../dist/engine/sim/calls/players.js';
import type { Simulation } from '../dist/engine/sim/game.js';
import { IDLE, type Intent, JUMP, TURN_RATE, WALK_SPEED } from '../dist/engine/sim/intent.js';
import type { MapData } from '../dist/engine/sim/map.js';
import { Screen } from '../dist/engine/ui/screen.js';
import { COLUMNS } from '../dist/engine/world/chunk.js';
import { World } from '../dist/engine/world/world.js';
import { fixedText } from '../test/support/fixed-maps.ts';
import { frames, horde, mean, ROUNDS, race } from './race.ts';
import { percentile, table, target } from './report.ts';
import { fixedWalk } from './walk.ts';

/** Megabytes of heap and array buffers in use. */
function memory(): number {
  gc?.();
  gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** The dungeon repeated ten times each way, monsters, lamps and doors included. */
function hundredDungeons(): MapData {
  const [, settings, grid] = fixedText('dungeon').split(/^\+\+\+\n/m);
  const rows = grid.trimEnd().split('\n');
  const width = Math.max(...rows.map((row) => row.length));
  const band = rows.map((row) => `${row.padEnd(width).repeat(10)}\n`).join('');
  let starts = 0;
  return parseMap(`+++\n${settings}+++\n${band.repeat(10).replace(/@/g, () => (starts++ ? '.' : '@'))}`);
}

/** Walks on, jumping what is in the way, and looks round every four seconds. */
const roam = (at: number): Intent => ({
  ...IDLE,
  walk: 100,
  turn: at % 240 < 40 ? TURN_RATE : 0,
  buttons: at % 40 ? 0 : JUMP,
});

function chunkMemory(): number {
  const before = memory();
  const fill = (_left: number, _top: number, blocks: Uint8Array): number => {
    for (let i = 0; i < 2 * COLUMNS; i++) blocks[i] = 1 + (i % 20);
    return 1;
  };
  const world = new World({ width: 1600, height: 1600, materials: [], fill });
  for (let region = 0; region < 10_000; region++) world.get((region % 100) * 16, Math.floor(region / 100) * 16, 0);
  return (memory() - before) * (10_000 / world.stacks.all().length);
}

/** Stands the player on top of whatever is at a point. */
function putDown(game: Simulation, x: number, y: number): void {
  let z = game.world.stacks.get(x, y).top;
  while (game.world.get(Math.floor(x), Math.floor(y), z - 1) === 0) z--;
  placePlayer(game, game.players[0], { x, y, z, angle: 0, pitch: 0 });
}

/** Milliseconds for the first frame of the full map at 160×48, after an hour's walk in a spiral that never crosses itself. */
function openMapAfterAnHour(seed: number): number {
  const game = createGame(exploreMap(seed));
  const player = addPlayer(game, '');
  const [screen, picture] = [new Screen(), new Picture(cellGeometry(160, 48))];
  const STRIDE = 4;
  for (let walked = 0, angle = 1; walked < 3600 * WALK_SPEED; walked += STRIDE) {
    const radius = 5 * angle;
    angle += STRIDE / radius;
    putDown(game, 800 + radius * Math.cos(angle), 800 + radius * Math.sin(angle));
    // As in play, the minimap is drawn, and the blocks that are left behind are forgotten.
    if (walked % (16 * STRIDE) !== 0) continue;
    game.world.stacks.keepNear(game.players, game.map.sight + 32);
    screen.draw(picture, game, player, { minimap: 'pane' }, 0);
  }
  for (let frame = 0; frame < 60; frame++) screen.draw(picture, game, player, { minimap: 'pane' }, frame);
  // Otherwise the garbage of the whole hour, which was made in a second, might be collected in the timed frame.
  gc?.();
  const start = performance.now();
  screen.draw(picture, game, player, { minimap: 'full' }, 0);
  return performance.now() - start;
}

/** Memory at each quarter of a crossing of the open world. The player is carried over cliffs, half a cell a frame. */
function longWalk(): number[] {
  const game = createGame(exploreMap(1));
  addPlayer(game, '');
  const frame = frames(game, () => IDLE);
  return [0, 1, 2, 3].map((quarter) => {
    for (let x = 100 + 350 * quarter; x < 450 + 350 * quarter; x += 0.5) {
      putDown(game, x, 800.5);
      frame();
    }
    return memory();
  });
}

/** What the size of a world, the open air and a crowd of monsters cost, beside a frame of the dungeon. */
export async function benchWorld(): Promise<void> {
  const chunks = chunkMemory();
  const dungeon = parseMap(fixedText('dungeon'));
  const walk = fixedWalk(dungeon, ROUNDS);
  const large = hundredDungeons();
  const entrants = (): (() => void)[] => [
    frames(createGame(dungeon), (at) => walk[at]),
    frames(createGame(large), (at) => walk[at]),
    frames(createGame(exploreMap(1)), roam),
    horde(),
  ];
  const times = race(entrants);
  const names = ['a frame of the dungeon', 'the same, in 100 dungeons', 'a frame of explore', 'a tick of 200 monsters'];
  table(
    `Worlds at 160×48: ${ROUNDS} of each`,
    ['', 'mean ms', '99th percentile'],
    names.map((name, i) => [name, mean(times[i]).toFixed(2), percentile(times[i], 0.99).toFixed(2)]),
  );
  const [base, hundred, outdoors, monsters] = times.map(mean);
  const quarters = longWalk();
  console.log(`  Memory at each quarter of a 1,400-cell walk: ${quarters.map((mb) => mb.toFixed(1)).join(', ')} MB\n`);
  const openings = [1, 2, 3].map(openMapAfterAnHour);
  console.log(
    `  Opening the map after an hour, in three worlds: ${openings.map((ms) => ms.toFixed(1)).join(', ')} ms\n`,
  );
  target('the slowest of them over a tick', Math.max(...openings) / TICK, 'at most', 1, '×');
  target('10,000 chunks of 512 blocks', chunks, 'at most', 20, ' MB');
  target('a world 100 times the size', hundred / base, 'at most', 1.2, '×');
  target('explore over the dungeon', outdoors / base, 'at most', 3, '×');
  target('200 monsters over a dungeon frame', monsters / base, 'at most', 1, '×');
  target('memory at the end of the walk over its first quarter', quarters[3] / quarters[0], 'at most', 1.1, '×');
}
