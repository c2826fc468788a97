import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Stopwatch, sshArguments, startHost } from './remote.ts';
import { percentile, table, target } from './report.ts';

const CROWDS = [32, 64, 96];
/** Milliseconds for the first crowd, while the server's one core compiles code and paints figures, and for the others. */
const FIRST_WARM_UP = 6000;
const WARM_UP = 1500;
const TIME = 4000;

/** Real `ssh` clients, which without a pty of their own get 80×24, all walking in one dungeon on one core. */
export async function benchCrowd(): Promise<void> {
  // The server gets one core, and the clients keep off it, where `taskset` can see to that.
  const others = `1-${availableParallelism() - 1}`;
  const pinned = ['0', others].every((cores) => spawnSync('taskset', ['-c', cores, 'true']).status === 0);
  const on = (cores: string): string[] => (pinned ? ['taskset', '-c', cores] : []);
  const host = await startHost({ compression: true }, on('0'));
  const clients: ChildProcess[] = [];
  const watches: Stopwatch[] = [];
  async function join(): Promise<void> {
    const [file, ...args] = [...on(others), 'ssh', ...sshArguments(host.port)];
    const client = spawn(file, args);
    const watch = new Stopwatch((text) => client.stdin.write(text));
    clients.push(client);
    watches.push(watch);
    client.stdin.on('error', () => client.kill());
    client.stdout.on('data', (chunk) => watch.take(chunk));
    await once(client.stdout, 'data', { signal: AbortSignal.timeout(30_000) });
  }

  const results = [];
  try {
    for (const players of CROWDS) {
      await Promise.all(Array.from({ length: players - clients.length }, join));
      await sleep(players === CROWDS[0] ? FIRST_WARM_UP : WARM_UP);
      const [from, before] = [performance.now(), await host.ask('report')];
      await sleep(TIME);
      const [to, after] = [performance.now(), await host.ask('report')];
      const rates = watches.map((watch) => watch.rate(from, to));
      const time = after.at - before.at;
      const [slowest, median, fastest] = [0, 0.5, 1].map((share) => percentile(rates, share));
      const clock = (1000 * (after.ticks - before.ticks)) / time;
      results.push({ players, slowest, median, fastest, clock, cpu: (100 * (after.cpu - before.cpu)) / time });
    }
  } finally {
    for (const client of clients) client.kill();
    host.stop();
  }

  table(
    `Moving players at 80×24 in one dungeon, compressed, ${pinned ? 'on one core' : 'on one thread'}`,
    ['Players', 'slowest frames/s', 'median', 'fastest', 'ticks/s', '% of a core'],
    results.map(({ players, ...figures }) => [`${players}`, ...Object.values(figures).map((n) => n.toFixed(1))]),
  );
  const [usual, most] = [results[0], results[results.length - 1]];
  target(`${usual.players} players, the slowest one's frames a second`, usual.slowest, 'at least', 30);
  target(
    `${most.players} players, the slowest one's share of the fastest`,
    most.slowest / most.fastest,
    'at least',
    0.8,
  );
  target(`${most.players} players, ticks a second`, most.clock, 'at least', 59);
}
