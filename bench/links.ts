import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import type { HostOptions } from './host.ts';
import { type Link, startProxy } from './proxy.ts';
import { psnr } from './psnr.ts';
import { Stopwatch, sshArguments, startHost } from './remote.ts';
import { percentile, table, target } from './report.ts';

const COLUMNS = 160;
const ROWS = 48;
/** Milliseconds of play before measuring, and after it for the last keys to show. */
const WARM_UP = 1500;
const TAIL = 600;

/** `lag` is what a key may take beyond the round trip. */
const LINKS = [
  { name: '10 Mbit/s, 20 ms', bitsPerSecond: 10e6, roundTrip: 20, fps: 50, lag: 50 },
  { name: '1 Mbit/s, 100 ms', bitsPerSecond: 1e6, roundTrip: 100, fps: 25, lag: 120 },
  { name: '256 kbit/s, 200 ms', bitsPerSecond: 256e3, roundTrip: 200, fps: 10, lag: 300 },
];

const SERVERS = [
  { name: 'compressed', options: { compression: true }, time: 12_000 },
  { name: 'uncompressed', options: { compression: false }, time: 5000 },
  { name: 'every frame, exact', options: { compression: true, baseline: true }, time: 2500 },
];

/** The count of keys on the status line at the end of each frame. It is read afterwards, so as to delay nothing. */
async function keysShown(output: readonly Buffer[]): Promise<number[]> {
  const terminal = new xterm.Terminal({ cols: COLUMNS, rows: ROWS, allowProposedApi: true });
  const counts: number[] = [];
  terminal.parser.registerCsiHandler({ prefix: '?', final: 'l' }, ([mode]) => {
    const status = terminal.buffer.active.getLine(ROWS - 1)?.translateToString() ?? '';
    if (mode === 2026) counts.push(Number(/\$(\d+)/.exec(status)?.[1] ?? 0));
    return false;
  });
  await new Promise<void>((resolve) => terminal.write(Buffer.concat(output), resolve));
  return counts;
}

/** One player, by the real `ssh` in a pty, through a link. */
async function join(link: Link, options: HostOptions, basic = false) {
  const host = await startHost({ ...options, psnr: true });
  const proxy = await startProxy(host.port, link);
  const client = pty.spawn('ssh', sshArguments(proxy.port, basic ? 'no' : 'truecolor'), {
    name: 'xterm-256color',
    cols: COLUMNS,
    rows: ROWS,
    encoding: null,
  });
  const watch = new Stopwatch((text) => client.write(text), basic);
  const output: Buffer[] = [];
  const keyTimes: number[] = [];
  await new Promise<void>((resolve, reject) => {
    client.onExit(() => reject(new Error('ssh could not join')));
    client.onData((chunk) => {
      output.push(Buffer.from(chunk));
      watch.take(output[output.length - 1]);
      resolve();
    });
  });
  await sleep(WARM_UP);

  const mark = async () => ({
    now: performance.now(),
    wire: proxy.bytes,
    raw: output.reduce((sum, { length }) => sum + length, 0),
    totals: await host.ask('report'),
  });

  /** Plays for a time, pressing a key at uneven intervals if asked to, and returns what was measured meanwhile. */
  async function measure(time: number, typing = true) {
    const start = await mark();
    while (performance.now() < start.now + time) {
      if (typing) {
        keyTimes.push(performance.now());
        client.write('w');
      }
      await sleep(40 + ((keyTimes.length * 37) % 61));
    }
    const end = await mark();
    const error = (end.totals.error - start.totals.error) / (end.totals.frames - start.totals.frames);
    return {
      from: start.now,
      to: end.now,
      fps: watch.rate(start.now, end.now),
      psnr: psnr(error),
      kilobits: (8 * (end.wire - start.wire)) / (end.now - start.now),
      rawKilobytes: (end.raw - start.raw) / (end.now - start.now),
    };
  }

  /** Ends play, and returns how long each key took to show. One that never did counts as showing now. */
  async function leave() {
    await sleep(TAIL);
    const end = performance.now();
    client.kill();
    host.stop();
    proxy.close();
    const shown = await keysShown(output);
    return keyTimes.map((at, i) => {
      const frame = shown.findIndex((count) => count > i);
      return { at, lag: (watch.frameTimes[frame] ?? end) - at, seen: frame >= 0 };
    });
  }
  return { measure, leave, rest: () => host.ask('rest') };
}

const p95 = (keys: readonly { lag: number }[]): number =>
  percentile(
    keys.map(({ lag }) => lag),
    0.95,
  );

/** The link falls from the first row's bandwidth to the second's, and keeps its round trip. */
async function benchDrop(): Promise<void> {
  const link = { ...LINKS[0] };
  const bound = link.roundTrip + LINKS[1].lag;
  const player = await join(link, { compression: true });
  await player.measure(1500);
  link.bitsPerSecond = LINKS[1].bitsPerSecond;
  const fall = await player.measure(3000);
  const after = await player.measure(4000);
  const keys = await player.leave();
  const worst = Math.max(...keys.filter(({ at }) => at >= fall.from && at < fall.to).map(({ lag }) => lag));
  console.log(`\n  From 10 to 1 Mbit/s in mid-play: the slowest key of the first 3 s took ${worst.toFixed(0)} ms`);
  target('3 s after the drop, frames a second', after.fps, 'at least', LINKS[1].fps);
  target('3 s after the drop, key to screen', p95(keys.filter(({ at }) => at >= after.from)), 'at most', bound, ' ms');
}

/** A steady turn in the great hall, on the second link. */
export async function benchTurn(): Promise<void> {
  const rows: string[][] = [];
  let fps = 0;
  for (const colors of ['truecolor', '256'] as const) {
    const player = await join(LINKS[1], { compression: true, turn: true }, colors === '256');
    const result = await player.measure(6000, false);
    await player.leave();
    rows.push([colors, result.fps.toFixed(1), result.psnr.toFixed(1), result.kilobits.toFixed(0)]);
    fps = result.fps;
  }
  table(`The steady turn at ${LINKS[1].name}`, ['Colours', 'frames/s', 'PSNR dB', 'kbit/s'], rows);
  target('the steady turn in 256 colours, frames a second', fps, 'at least', 25);
}

export async function benchLinks(): Promise<void> {
  const rows: string[][] = [];
  const rests: string[][] = [];
  const results: { fps: number; lag: number }[] = [];
  for (const link of LINKS) {
    for (const { name, options, time } of SERVERS) {
      const player = await join(link, options);
      const { fps, psnr, kilobits } = await player.measure(time);
      if (name === 'compressed' && link !== LINKS[1]) {
        await player.rest();
        await sleep(2500);
        const rest = await player.measure(link === LINKS[0] ? 2000 : 5000, false);
        const share = `${((100_000 * rest.kilobits) / link.bitsPerSecond).toFixed(1)}%`;
        rests.push([link.name, rest.rawKilobytes.toFixed(1), (rest.kilobits / 8).toFixed(1), share]);
      }
      const keys = await player.leave();
      const lag = `${keys.every(({ seen }) => seen) ? '' : 'over '}${p95(keys).toFixed(0)}`;
      const quality = 'baseline' in options ? 'exact' : psnr.toFixed(1);
      rows.push([`${link.name}, ${name}`, fps.toFixed(1), lag, quality, kilobits.toFixed(0)]);
      if (name === 'compressed') results.push({ fps, lag: p95(keys) });
    }
  }
  const header = ['Link and server', 'frames/s', 'key to screen, p95 ms', 'PSNR dB', 'kbit/s'];
  table(`Over SSH at ${COLUMNS}×${ROWS}, walking and turning in the dungeon`, header, rows);
  for (const [i, { name, roundTrip, fps, lag }] of LINKS.entries()) {
    target(`${name}, frames a second`, results[i].fps, 'at least', fps);
    target(`${name}, key to screen`, results[i].lag, 'at most', roundTrip + lag, ' ms');
  }
  await benchTurn();
  await benchDrop();
  table('At rest among torches', ['Link', 'kB/s to the terminal', 'kB/s on the link', 'share of the link'], rests);
}
