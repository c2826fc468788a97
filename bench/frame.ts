import { Writable } from 'node:stream';
import termkit from 'terminal-kit';
import { parseMap } from '../dist/app/content.js';
import { type CellGrid, PIXELS } from '../dist/engine/cells/cells.js';
import { cellGeometry } from '../dist/engine/cells/picture.js';
import { IDLE, type Intent, TICKS_PER_SECOND, TURN_RATE } from '../dist/engine/sim/intent.js';
import type { MapData } from '../dist/engine/sim/map.js';
import { blue, green, red } from '../dist/engine/world/color.js';
import { fixedText } from '../test/support/fixed-maps.ts';
import { psnr } from './psnr.ts';
import { table, target } from './report.ts';
import { fixedWalk } from './walk.ts';
import { inTurns, Walker } from './walker.ts';

const FRAMES = 15 * TICKS_PER_SECOND;
/** Two circles on the spot, in the great hall where the dungeon starts. */
const STEADY_TURN: readonly Intent[] = Array(Math.round(72_000 / TURN_RATE)).fill({ ...IDLE, turn: TURN_RATE });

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

/** Our frames, and terminal-kit's mean time and bytes for the same. */
function besideKit(map: MapData, walk: readonly Intent[], columns: number, rows: number) {
  const ours = new Walker(map, cellGeometry(columns, rows));
  // The game is deterministic, so a second one gives terminal-kit the same frames.
  const theirs = new Walker(map, cellGeometry(columns, rows));
  const kitDraw = kitDrawer(columns, rows);
  inTurns(
    walk,
    (intent) => ours.send(intent),
    (intent) => {
      const grid = theirs.cells(intent);
      theirs.sums.bytes += theirs.timed('encode', () => kitDraw(grid));
    },
  );
  return { ours, kitTime: theirs.mean('encode'), kitBytes: theirs.mean('bytes') };
}

const quality = (walker: Walker): number => psnr(walker.mean('error'));

function benchWalk(map: MapData, walk: readonly Intent[]): void {
  // An unreported run lets the compiler settle, for both sides.
  besideKit(map, walk.slice(0, FRAMES / 3), 80, 24);
  const results = [besideKit(map, walk, 80, 24), besideKit(map, walk, 160, 48), besideKit(map, walk, 320, 90)];
  const row = (name: string, digits: number, of: (result: (typeof results)[0]) => number): string[] => [
    name,
    ...results.map((result) => of(result).toFixed(digits)),
  ];
  table(
    `A frame of the dungeon, in motion: means of ${FRAMES}`,
    ['', '80×24', '160×48', '320×90'],
    [
      row('tick, ms', 3, ({ ours }) => ours.mean('tick')),
      row('render and panes, ms', 3, ({ ours }) => ours.mean('draw')),
      row('encode, ms', 3, ({ ours }) => ours.mean('encode')),
      row('whole frame, ms', 3, ({ ours }) => ours.time),
      row('terminal-kit put and draw, ms', 3, ({ kitTime }) => kitTime),
      row('KB', 1, ({ ours }) => ours.mean('bytes') / 1000),
      row('terminal-kit, KB', 1, ({ kitBytes }) => kitBytes / 1000),
      row('bytes a cell', 2, ({ ours }) => ours.bytesACell),
      row('PSNR, dB', 1, ({ ours }) => quality(ours)),
    ],
  );
  const [, { ours, kitTime, kitBytes }, large] = results;
  target("terminal-kit's time over ours, 160×48", kitTime / ours.time, 'at least', 14, '×');
  target("terminal-kit's bytes over ours, 160×48", kitBytes / ours.mean('bytes'), 'at least', 5, '×');
  target('bytes a cell, 160×48', ours.bytesACell, 'at most', 1.7);
  target('PSNR, 160×48', quality(ours), 'at least', 40, ' dB');
  target('time from 160×48 to 320×90', large.ours.time / ours.time, 'at most', (320 * 90) / (160 * 48), '×');
}

function benchKinds(map: MapData, walk: readonly Intent[]): void {
  const geometry = cellGeometry(160, 48);
  const walks = {
    'The walk': new Walker(map, geometry),
    'in 256 colours': new Walker(map, geometry, '256'),
    'in sextants': new Walker(map, cellGeometry(160, 48, 'sextant')),
    'in octants': new Walker(map, cellGeometry(160, 48, 'octant')),
  };
  const images = new Walker(map, { columns: 80, rows: 24, cellWidth: 6, cellHeight: 12, aspect: 1 });
  const turns = { 'The steady turn': new Walker(map, geometry), ' in 256 colours': new Walker(map, geometry, '256') };
  inTurns(walk, ...Object.values(walks).map((walker) => walker.send.bind(walker)), (intent) =>
    images.sendImage(intent),
  );
  inTurns(STEADY_TURN, ...Object.values(turns).map((walker) => walker.send.bind(walker)));
  table(
    'Other motions, colours and details at 160×48',
    ['', 'whole frame, ms', 'bytes a cell', 'PSNR, dB'],
    Object.entries({ ...walks, ...turns }).map(([name, walker]) => [
      name.replace(/^ ?in/, '  in'),
      walker.time.toFixed(2),
      walker.bytesACell.toFixed(2),
      quality(walker).toFixed(1),
    ]),
  );
  console.log(
    `  As images of 480×288: ${images.time.toFixed(2)} ms and ${(images.mean('bytes') / 1000).toFixed(1)} kB a frame\n`,
  );
  const { 'The walk': half, 'in sextants': sextant } = walks;
  target('the steady turn, bytes a cell', turns['The steady turn'].bytesACell, 'at most', 2.3);
  target('the steady turn, PSNR', quality(turns['The steady turn']), 'at least', 40, ' dB');
  target("a 480×288 image's time over a half-block frame's", images.time / half.time, 'at most', 5, '×');
  target("a sextant frame's time over a half-block frame's", sextant.time / half.time, 'at most', 4, '×');
  target(
    "a sextant frame's bytes over a half-block frame's",
    sextant.bytesACell / half.bytesACell,
    'at most',
    2.5,
    '×',
  );
}

/** The cost of a frame on the fixed walk through the dungeon, beside terminal-kit drawing the same frames. */
export async function benchFrame(): Promise<void> {
  const map = parseMap(fixedText('dungeon'));
  const walk = fixedWalk(map, FRAMES);
  benchWalk(map, walk);
  benchKinds(map, walk);
}
