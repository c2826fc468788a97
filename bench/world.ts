import { createGame } from '../dist/core/game.js';
import { exploreMap } from '../dist/core/maps/generate/explore.js';
import { loadMap, parseMap } from '../dist/core/maps/load.js';
import { wake } from '../dist/core/rules/monsters.js';
import { heal } from '../dist/core/sim/calls/health.js';
import { addPlayer, placePlayer } from '../dist/core/sim/calls/players.js';
import type { Game } from '../dist/core/sim/game.js';
import { IDLE, type Intent, JUMP, TURN_RATE } from '../dist/core/sim/intent.js';
import { KINDS, type Kind } from '../dist/core/sim/kinds.js';
import type { GameMap } from '../dist/core/sim/map.js';
import { stepAlone } from '../dist/core/sim/step.js';
import { Screen } from '../dist/core/ui/screen.js';
import { COLUMNS } from '../dist/core/world/chunk.js';
import { World } from '../dist/core/world/world.js';
import { DEFAULT_TOLERANCE, Encoder } from '../dist/hosts/terminal/encoder.js';
import { percentile, table, target } from './report.ts';
import { fixedWalk } from './walk.ts';

const FRAMES = 1200;
const TURN = 30;

/** Megabytes of heap and array buffers in use. */
function memory(): number {
  gc?.();
  gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

/** A function that makes a game's next whole frame at 160×48. */
function frames(game: Game, intentAt: (tick: number) => Intent): () => void {
  const player = game.players[0] ?? addPlayer(game, '');
  const screen = new Screen(160, 48);
  const encoder = new Encoder(160, 48, { colors: 'truecolor', blocks: 'both' });
  return () => {
    stepAlone(game, intentAt(game.ticks));
    encoder.encode(screen.draw(game, player, { minimap: 'pane' }, game.ticks), DEFAULT_TOLERANCE);
  };
}

/** The milliseconds of each call of each step. The steps take turns, so that all of them meet the same load. */
function race(steps: readonly (() => void)[]): number[][] {
  const times = steps.map((): number[] => []);
  for (let done = 0; done < FRAMES; done += TURN) {
    for (const [i, step] of steps.entries()) {
      for (let n = 0; n < TURN; n++) {
        const start = performance.now();
        step();
        times[i].push(performance.now() - start);
      }
    }
  }
  return times;
}

const mean = (times: readonly number[]): number => times.reduce((sum, time) => sum + time) / times.length;

/** The dungeon repeated ten times each way, monsters, lamps and doors included. */
function hundredDungeons(): GameMap {
  const [, settings, grid] = (loadMap('dungeon').source ?? '').split(/^\+\+\+\n/m);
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

/** A function that ticks 200 monsters of every kind, all hunting a player who runs in circles among pillars. */
function horde(): () => void {
  const row = (y: number): string =>
    Array.from({ length: 36 }, (_, x) => (x % 5 === 2 && y % 5 === 2 ? '#' : '.')).join('');
  const kinds = [...KINDS.values()].filter(({ health }: Kind) => health);
  const things = Array.from({ length: 200 }, (_, i) => {
    const [x, y] = [3.5 + (i % 20) * 1.5, 3.5 + 5 * Math.floor(i / 40) + (Math.floor(i / 20) % 2) * 2];
    return { kind: kinds[i % kinds.length], x, y, z: 0, angle: 0 };
  });
  const game = createGame({ ...parseMap(Array.from({ length: 36 }, (_, y) => row(y)).join('\n')), things });
  const player = addPlayer(game, '', { x: 19.5, y: 19.5, z: 0, angle: 0, pitch: 0 });
  for (const monster of game.things.near(18, 18, 18)) wake(game, monster);
  stepAlone(game, IDLE);
  return () => {
    heal(game, player, 100);
    stepAlone(game, { ...IDLE, walk: 100, turn: 100 });
    if (game.awake.length < 200) throw new Error(`only ${game.awake.length} monsters are awake`);
  };
}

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

/** Memory at each quarter of a crossing of the open world. The player is carried over cliffs, half a cell a frame. */
function longWalk(): number[] {
  const game = createGame(exploreMap(1));
  const player = addPlayer(game, '');
  const frame = frames(game, () => IDLE);
  return [0, 1, 2, 3].map((quarter) => {
    for (let x = 100 + 350 * quarter; x < 450 + 350 * quarter; x += 0.5) {
      let z = game.world.stacks.get(x, 800).top;
      while (game.world.get(Math.floor(x), 800, z - 1) === 0) z--;
      placePlayer(game, player, { x, y: 800.5, z, angle: 0, pitch: 0 });
      frame();
    }
    return memory();
  });
}

/** What the size of a world, the open air and a crowd of monsters cost, beside a frame of the dungeon. */
export async function benchWorld(): Promise<void> {
  const chunks = chunkMemory();
  const dungeon = loadMap('dungeon');
  const walk = fixedWalk(dungeon, FRAMES);
  const large = hundredDungeons();
  const entrants = (): (() => void)[] => [
    frames(createGame(dungeon), (at) => walk[at]),
    frames(createGame(large), (at) => walk[at]),
    frames(createGame(exploreMap(1)), roam),
    horde(),
  ];
  // An unreported race lets the compiler settle.
  race(entrants());
  const times = race(entrants());
  const names = ['a frame of the dungeon', 'the same, in 100 dungeons', 'a frame of explore', 'a tick of 200 monsters'];
  table(
    `Worlds at 160×48: ${FRAMES} of each`,
    ['', 'mean ms', '99th percentile'],
    names.map((name, i) => [name, mean(times[i]).toFixed(2), percentile(times[i], 0.99).toFixed(2)]),
  );
  const [base, hundred, outdoors, monsters] = times.map(mean);
  const quarters = longWalk();
  console.log(`  Memory at each quarter of a 1,400-cell walk: ${quarters.map((mb) => mb.toFixed(1)).join(', ')} MB\n`);
  target('10,000 chunks of 512 blocks', chunks, 'at most', 20, ' MB');
  target('a world 100 times the size', hundred / base, 'at most', 1.2, '×');
  target('explore over the dungeon', outdoors / base, 'at most', 3, '×');
  target('200 monsters over a dungeon frame', monsters / base, 'at most', 1, '×');
  target('memory at the end of the walk over its first quarter', quarters[3] / quarters[0], 'at most', 1.1, '×');
}
