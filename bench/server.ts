// What a server must stand: players who cost a lot, a large world to save, and many who come and go.

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import ssh2 from 'ssh2';
import WebSocket from 'ws';
import { PROTOCOL_VERSION } from '../src/app/net/protocol.ts';
import { joinPlain, ON_OTHER_CORES, ON_SERVER_CORE } from './clients.ts';
import { Stopwatch, sshArguments, startHost } from './remote.ts';
import { percentile, table, target } from './report.ts';

const TICK = 1000 / 60;
const WARM_UP = 3000;
const TIME = 4000;
const BUILT = 200_000;
const JOINS = 5000;
/** Joins before the first reading: enough to fill the list of guests that a server remembers. */
const EARLY_JOINS = 1000;
/** What live memory may grow by over `JOINS` more: about 180 bytes a join. */
const LEVEL = 1.02;
const AT_ONCE = 20;

type Window = ReturnType<typeof pty.spawn>;
const NEIGHBOURS: { name: string; count: number; act?: (window: Window, n: number) => void }[] = [
  { name: 'nobody', count: 0 },
  { name: '8 turning at 320×100', count: 8 },
  { name: '1 there, repeating Ctrl-L', count: 1, act: (window) => window.write('\x0c') },
  { name: '1 there, resizing without pause', count: 1, act: (window, n) => window.resize(320 - (n % 2), 100) },
  { name: '8 there, repeating Ctrl-L', count: 8, act: (window) => window.write('\x0c') },
];

function joinLarge(port: number) {
  const [file, ...args] = [...ON_OTHER_CORES, 'ssh', ...sshArguments(port)];
  const window = pty.spawn(file, args, { cols: 320, rows: 100, encoding: null });
  const watch = new Stopwatch((text) => window.write(text));
  window.onData((chunk) => watch.take(chunk as unknown as Buffer));
  return { window, watch };
}

async function sharing(): Promise<void> {
  const host = await startHost({ compression: true, turn: true }, ON_SERVER_CORE);
  const small = await joinPlain(host.port);
  const rates: number[][] = [];
  for (const { count, act } of NEIGHBOURS) {
    const large = Array.from({ length: count }, () => joinLarge(host.port));
    let n = 0;
    const acting = setInterval(() => {
      for (const { window } of large) act?.(window, n++);
    }, 15);
    await sleep(WARM_UP);
    const [from, before] = [performance.now(), await host.ask('report')];
    await sleep(TIME);
    const [to, after] = [performance.now(), await host.ask('report')];
    const theirs = large.reduce((sum, { watch }) => sum + watch.rate(from, to) / count, 0);
    rates.push([small.watch.rate(from, to), theirs, (100 * (after.cpu - before.cpu)) / (to - from)]);
    clearInterval(acting);
    for (const { window } of large) window.kill();
  }
  small.stop();
  host.stop();
  const rows = NEIGHBOURS.map(({ name }, i) => [name, ...rates[i].map((n) => n.toFixed(1))]);
  table('A player turning at 80×24, on one core with', ['', 'frames/s', "the others'", '% of a core'], rows);
  target("the small window's frames a second, at worst", Math.min(...rates.map(([rate]) => rate)), 'at least', 50);
}

async function saving(): Promise<void> {
  const host = await startHost({ compression: true, turn: true, built: BUILT });
  const { watch, stop } = await joinPlain(host.port);
  await sleep(2 * WARM_UP);
  const [from, before] = [performance.now(), await host.ask('report')];
  await sleep(4 * TIME);
  const saves = (await host.ask('report')).saves - before.saves;
  stop();
  host.stop();
  if (saves === 0) throw new Error('the world was not saved');
  const times = watch.frameTimes.filter((at) => at > from);
  const delays = times.slice(1).map((at, i) => Math.max(at - times[i] - TICK, 0));
  const figures = [0.5, 0.99, 1].map((share) => percentile(delays, share));
  const row = [`${times.length} frames, ${saves} saves`, ...figures.map((n) => n.toFixed(1))];
  table(`Frames late, in ms, in a world of ${BUILT} changes`, ['', 'median', 'p99', 'worst'], [row]);
  target('the worst delay', figures[2], 'at most', 50, ' ms');
}

/** Ctrl-C, and the answers that a server waits for before it lets go. */
const QUIT = Buffer.from(`\x03${'\x1b[?1c'.repeat(2)}`);

async function visitBySsh(port: number, username: string, quits: boolean): Promise<void> {
  const client = new ssh2.Client().on('error', () => {});
  await once(client.connect({ host: '127.0.0.1', port, username }), 'ready');
  client.setNoDelay();
  const channel = await new Promise<ssh2.ClientChannel>((resolve) => client.shell({}, (_, made) => resolve(made)));
  await once(channel, 'data');
  if (quits) await once(channel.resume().end(QUIT), 'close');
  await once(client.destroy(), 'close');
}

async function visitByWeb(port: number, name: string, quits: boolean): Promise<void> {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/play?version=${PROTOCOL_VERSION}&name=${name}`);
  await once(socket, 'message');
  if (quits) socket.send('{"type":"quit"}');
  else socket.terminate();
  await once(socket, 'close');
}

/** Each under a new name, half by each way in; and of those, half quit and half are cut off. */
async function churn(): Promise<void> {
  const host = await startHost({ compression: true, web: 0 });
  const { webPort = 0 } = await host.ask('report');
  let joins = 0;
  async function after(count: number) {
    const end = joins + count;
    const visitor = async (): Promise<void> => {
      while (joins < end) {
        const n = joins++;
        await (n % 2 ? visitBySsh(host.port, `p${n}`, n % 4 < 2) : visitByWeb(webPort, `p${n}`, n % 4 < 2));
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, visitor));
    await sleep(1000);
    await host.ask('collect');
    return { joins, ...(await host.ask('collect')) };
  }
  const readings = [await after(EARLY_JOINS), await after(JOINS - EARLY_JOINS), await after(JOINS)];
  host.stop();
  const rows = readings.map((each) => [
    `${each.joins}`,
    ...[each.live, each.resident].map((n) => (n / 1e6).toFixed(1)),
  ]);
  table('Memory, in MB', ['Joins', 'live', 'resident'], rows);
  const [, settled, last] = readings;
  target(`after ${JOINS} joins, live memory over as many more`, last.live / settled.live, 'at most', LEVEL, '×');
}

export async function benchServer(): Promise<void> {
  await sharing();
  await saving();
  await churn();
}
