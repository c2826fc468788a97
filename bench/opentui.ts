// Our frames beside OpenTUI, which is given the same cells. It is native code behind Bun, so it runs in a process of its
// own, and neither is a dependency: they are installed on the first run.

import { execSync, spawn } from 'node:child_process';
import { closeSync, copyFileSync, existsSync, mkdirSync, openSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { parseMap } from '../dist/app/content.js';
import { CellGrid, PIXELS } from '../dist/engine/cells/cells.js';
import { pack } from '../dist/engine/cells/pack.js';
import { UPPER_HALF } from '../dist/engine/cells/pen.js';
import { cellGeometry } from '../dist/engine/cells/picture.js';
import type { Intent } from '../dist/engine/sim/intent.js';
import type { MapData } from '../dist/engine/sim/map.js';
import { DEFAULT_TOLERANCE, Encoder } from '../dist/hosts/terminal/output/encoder.js';
import { fixedText } from '../test/support/fixed-maps.ts';
import { meanOfFastest, table, target } from './report.ts';
import { fixedWalk } from './walk.ts';
import { TRAITS, Walker } from './walker.ts';

const PACKAGES = { '@opentui/core': '0.9.18', bun: '1.5.0' };
const FOLDER = resolve(`node_modules/.cache/opentui-${Object.values(PACKAGES).join('-')}`);
const [COLUMNS, ROWS] = [160, 48];
const FRAMES = 900;
const TURN = 30;
/** The walk is run this many times, and each frame counts at its fastest. That leaves out compiling, and other programs. */
const RUNS = 3;

/** Installs the packages if they are not there yet, and returns the path of Bun. */
function install(): string {
  if (!existsSync(join(FOLDER, 'package-lock.json'))) {
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(join(FOLDER, 'package.json'), JSON.stringify({ dependencies: PACKAGES }));
    execSync('npm install --ignore-scripts --no-audit --no-fund --loglevel error', { cwd: FOLDER, stdio: 'inherit' });
  }
  copyFileSync('bench/opentui-child.ts', join(FOLDER, 'child.ts'));
  // Without its install script, Bun stays in the package for this platform.
  const platforms = join(FOLDER, 'node_modules/@oven');
  return join(platforms, readdirSync(platforms)[0], 'bin/bun');
}

/** One frame's milliseconds for the tick and the drawing, for turning it into bytes and for writing those; and its bytes. */
type Cost = Readonly<Record<'draw' | 'encode' | 'write' | 'bytes', number>>;

/** Makes a game's frames for a turn, and returns what each cost. */
type Side = (intents: readonly Intent[]) => Cost[] | Promise<Cost[]>;

function ours(map: MapData, tolerance: number, pipe: number): Side {
  const walker = new Walker(map, cellGeometry(COLUMNS, ROWS));
  const grid = new CellGrid(COLUMNS, ROWS);
  const encoder = new Encoder(COLUMNS, ROWS, { colors: 'truecolor', blocks: 'both' }, TRAITS);
  return (intents) =>
    intents.map((intent) => {
      const start = performance.now();
      const picture = walker.draw(intent);
      const drawn = performance.now();
      const bytes = encoder.encode(pack(picture, grid), tolerance);
      const encoded = performance.now();
      writeFileSync(pipe, bytes);
      return { draw: drawn - start, encode: encoded - drawn, write: performance.now() - encoded, bytes: bytes.length };
    });
}

/** `send` hands finished frames to OpenTUI. The game is deterministic, so they are the same as ours. */
function theirs(map: MapData, send: (frames: Buffer) => Promise<Cost[]>): Side {
  const walker = new Walker(map, cellGeometry(COLUMNS, ROWS));
  const finished = (intent: Intent): Uint8Array => {
    const { glyph, planes } = pack(walker.draw(intent));
    for (let cell = 0; cell < glyph.length; cell++) if (glyph[cell] === PIXELS) glyph[cell] = UPPER_HALF;
    return new Uint8Array(planes.buffer);
  };
  return (intents) => send(Buffer.concat(intents.map(finished)));
}

/** The mean cost of a frame for each side. */
async function measure(walk: readonly Intent[], makeSides: () => Side[]): Promise<Cost[]> {
  const runs: Cost[][][] = [];
  for (let run = 0; run < RUNS; run++) {
    const sides = makeSides();
    const costs = sides.map((): Cost[] => []);
    for (let first = 0; first < walk.length; first += TURN) {
      for (const [i, side] of sides.entries()) costs[i].push(...(await side(walk.slice(first, first + TURN))));
    }
    runs.push(costs);
  }
  const mean = (side: number, key: keyof Cost): number =>
    meanOfFastest(runs.map((run) => run[side].map((cost) => cost[key])));
  return runs[0].map((_, side) => ({
    draw: mean(side, 'draw'),
    encode: mean(side, 'encode'),
    write: mean(side, 'write'),
    bytes: mean(side, 'bytes'),
  }));
}

export async function benchOpentui(): Promise<void> {
  const bun = install();
  // Both sides write to this pipe, and `cat` stands in for the terminal. Bun makes its own end non-blocking.
  const fifo = join(FOLDER, 'terminal');
  execSync('rm -f terminal && mkfifo terminal', { cwd: FOLDER });
  spawn('cat', [fifo], { stdio: 'ignore' });
  const [ourEnd, theirEnd] = [openSync(fifo, 'w'), openSync(fifo, 'w')];
  const child = spawn(bun, ['child.ts', `${COLUMNS}`, `${ROWS}`], {
    cwd: FOLDER,
    stdio: ['pipe', theirEnd, 'inherit', 'pipe'],
  });
  const answers = createInterface({ input: child.stdio[3] as Readable })[Symbol.asyncIterator]();
  const file = join(FOLDER, 'frames.bin');
  const send = async (frames: Buffer): Promise<Cost[]> => {
    writeFileSync(file, frames);
    child.stdin.write(`${file}\n`);
    const { done, value } = await answers.next();
    if (done) throw new Error('OpenTUI stopped before the walk was over');
    return JSON.parse(value);
  };
  const map = parseMap(fixedText('dungeon'));
  const [lossy, exact, peer] = await measure(fixedWalk(map, FRAMES), () => [
    ours(map, DEFAULT_TOLERANCE, ourEnd),
    ours(map, 0, ourEnd),
    theirs(map, send),
  ]).finally(() => {
    child.stdin.end();
    for (const end of [ourEnd, theirEnd]) closeSync(end);
    rmSync(file, { force: true });
  });

  const sending = ({ encode, write }: Cost): number => encode + write;
  const whole = (cost: Cost): number => cost.draw + sending(cost);
  const row = (name: string, cost: Cost): string[] => [
    name,
    ...[cost.draw, cost.encode, cost.write].map((ms) => (ms ? ms.toFixed(3) : '')),
    ...[sending(cost), whole(cost)].map((ms) => `${(ms / sending(peer)).toFixed(2)}×`),
    (cost.bytes / 1000).toFixed(1),
  ];
  table(
    `Sending the walk at ${COLUMNS}×${ROWS}: means of ${FRAMES} frames, each the fastest of ${RUNS} runs`,
    ['', 'Tick and draw, ms', 'Encode, ms', 'Write, ms', 'Sending', 'Whole frame', 'kB'],
    [row('Ours', lossy), row('Ours, exact', exact), row(`OpenTUI ${PACKAGES['@opentui/core']}, exact`, peer)],
  );
  target("our sending over OpenTUI's", sending(lossy) / sending(peer), 'at most', 0.25, '×');
  target("our whole frame over OpenTUI's sending", whole(lossy) / sending(peer), 'at most', 0.7, '×');
  target('our bytes a frame', Math.round(lossy.bytes / 100) / 10, 'at most', 12.8, ' kB');
}
