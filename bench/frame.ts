import { Writable } from 'node:stream';
import termkit from 'terminal-kit';
import { createGame } from '../dist/core/game.js';
import { loadMap } from '../dist/core/maps/load.js';
import { addPlayer } from '../dist/core/sim/calls/players.js';
import { type Intent, TICKS_PER_SECOND } from '../dist/core/sim/intent.js';
import type { GameMap } from '../dist/core/sim/map.js';
import { stepAlone } from '../dist/core/sim/step.js';
import { type CellGrid, PIXELS } from '../dist/core/ui/cells.js';
import { Screen } from '../dist/core/ui/screen.js';
import { blue, green, red } from '../dist/core/world/color.js';
import { DEFAULT_TOLERANCE, Encoder } from '../dist/hosts/terminal/encoder.js';
import { meanSquareError, psnr } from './psnr.ts';
import { table, target } from './report.ts';
import { fixedWalk } from './walk.ts';

const FRAMES = 15 * TICKS_PER_SECOND;
/** Frames that each side draws before the other has its turn: both then run with warm caches, under the same load. */
const TURN = 30;

/** Means for one frame. Times are in milliseconds. */
interface Result {
  cells: number;
  tick: number;
  draw: number;
  encode: number;
  bytes: number;
  error: number;
  kitTime: number;
  kitBytes: number;
}

/** Makes the game's next frame at each call, and adds the time taken to `result`. */
function walker(
  map: GameMap,
  columns: number,
  rows: number,
  result = { tick: 0, draw: 0 },
): (intent: Intent) => CellGrid {
  const game = createGame(map);
  const player = addPlayer(game, 'walker');
  const screen = new Screen(columns, rows);
  return (intent) => {
    const start = performance.now();
    stepAlone(game, intent);
    const ticked = performance.now();
    const grid = screen.draw(game, player, { minimap: 'pane' }, game.ticks);
    result.tick += (ticked - start) / FRAMES;
    result.draw += (performance.now() - ticked) / FRAMES;
    return grid;
  };
}

/** Draws grids with terminal-kit's ScreenBufferHD, sending only changed cells. Returns the bytes sent. */
function kitDrawer(width: number, height: number): (grid: CellGrid) => number {
  let bytes = 0;
  const stdout = new Writable({
    write(chunk: Buffer, _encoding, done) {
      bytes += chunk.length;
      done();
    },
  });
  Object.assign(stdout, { columns: width, rows: height, isTTY: true });
  const dst = termkit.createTerminal({ stdout, generic: 'xterm-truecolor', appId: 'xterm-truecolor' } as never);
  const buffer = new termkit.ScreenBufferHD({ dst, width, height });
  // One options object is reused, so that terminal-kit is not charged for our garbage.
  const color = { r: 0, g: 0, b: 0 };
  const bgColor = { r: 0, g: 0, b: 0 };
  const options = { x: 0, y: 0, attr: { color, bgColor } };
  return ({ glyph, fg, bg }) => {
    for (let cell = 0; cell < glyph.length; cell++) {
      options.x = cell % width;
      options.y = Math.floor(cell / width);
      color.r = red(fg[cell]);
      color.g = green(fg[cell]);
      color.b = blue(fg[cell]);
      bgColor.r = red(bg[cell]);
      bgColor.g = green(bg[cell]);
      bgColor.b = blue(bg[cell]);
      buffer.put(options as never, glyph[cell] === PIXELS ? '▀' : String.fromCodePoint(glyph[cell]));
    }
    bytes = 0;
    buffer.draw({ delta: true });
    return bytes;
  };
}

function measure(map: GameMap, walk: readonly Intent[], columns: number, rows: number): Result {
  const result = { cells: columns * rows, tick: 0, draw: 0, encode: 0, bytes: 0, error: 0, kitTime: 0, kitBytes: 0 };
  const ourFrame = walker(map, columns, rows, result);
  const encoder = new Encoder(columns, rows, { colors: 'truecolor', blocks: 'both' });
  // The game is deterministic, so a second one gives terminal-kit the same frames.
  const kitFrame = walker(map, columns, rows);
  const kitDraw = kitDrawer(columns, rows);
  for (let first = 0; first < walk.length; first += TURN) {
    const intents = walk.slice(first, first + TURN);
    for (const intent of intents) {
      const grid = ourFrame(intent);
      const start = performance.now();
      result.bytes += encoder.encode(grid, DEFAULT_TOLERANCE).length / FRAMES;
      result.encode += (performance.now() - start) / FRAMES;
      result.error += meanSquareError(grid, encoder.shown) / FRAMES;
    }
    for (const intent of intents) {
      const grid = kitFrame(intent);
      const start = performance.now();
      result.kitBytes += kitDraw(grid) / FRAMES;
      result.kitTime += (performance.now() - start) / FRAMES;
    }
  }
  return result;
}

const total = (result: Result): number => result.tick + result.draw + result.encode;

/** The cost of a frame on the fixed walk through the dungeon, beside terminal-kit drawing the same frames. */
export async function benchFrame(): Promise<void> {
  const map = loadMap('dungeon');
  const walk = fixedWalk(map, FRAMES);
  // An unreported run lets the compiler settle, for both sides.
  measure(map, walk.slice(0, FRAMES / 3), 80, 24);
  const results = [measure(map, walk, 80, 24), measure(map, walk, 160, 48), measure(map, walk, 320, 90)];
  const row = (name: string, digits: number, of: (result: Result) => number): string[] => [
    name,
    ...results.map((result) => of(result).toFixed(digits)),
  ];
  table(
    `A frame of the dungeon, in motion: means of ${FRAMES}`,
    ['', '80×24', '160×48', '320×90'],
    [
      row('tick, ms', 3, (r) => r.tick),
      row('render and panes, ms', 3, (r) => r.draw),
      row('encode, ms', 3, (r) => r.encode),
      row('whole frame, ms', 3, total),
      row('terminal-kit put and draw, ms', 3, (r) => r.kitTime),
      row('KB', 1, (r) => r.bytes / 1000),
      row('terminal-kit, KB', 1, (r) => r.kitBytes / 1000),
      row('bytes a cell', 2, (r) => r.bytes / r.cells),
      row('PSNR, dB', 1, (r) => psnr(r.error)),
    ],
  );
  const [, middle, large] = results;
  target("terminal-kit's time over ours, 160×48", middle.kitTime / total(middle), 'at least', 12, '×');
  target("terminal-kit's bytes over ours, 160×48", middle.kitBytes / middle.bytes, 'at least', 5, '×');
  target('bytes a cell, 160×48', middle.bytes / middle.cells, 'at most', 3);
  target('PSNR, 160×48', psnr(middle.error), 'at least', 40, ' dB');
  target('time from 160×48 to 320×90', total(large) / total(middle), 'at most', large.cells / middle.cells, '×');
}
