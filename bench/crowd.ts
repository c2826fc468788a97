import { setTimeout as sleep } from 'node:timers/promises';
import { joinPlain, ON_SERVER_CORE, PINNED } from './clients.ts';
import { startHost } from './remote.ts';
import { percentile, table, target } from './report.ts';

const CROWDS = [48, 64, 96];
/** Milliseconds for the first crowd, while the server's one core compiles code and paints figures, and for the others. */
const FIRST_WARM_UP = 6000;
const WARM_UP = 1500;
const TIME = 4000;

type Client = Awaited<ReturnType<typeof joinPlain>>;
const joinAll = (count: number, port: number): Promise<Client[]> =>
  Promise.all(Array.from({ length: count }, () => joinPlain(port)));

/** Clients at 80×24, all walking in one dungeon on one core. */
export async function benchCrowd(): Promise<void> {
  const host = await startHost({ compression: true }, ON_SERVER_CORE);
  const clients: Client[] = [];
  const results = [];
  try {
    for (const players of CROWDS) {
      clients.push(...(await joinAll(players - clients.length, host.port)));
      await sleep(players === CROWDS[0] ? FIRST_WARM_UP : WARM_UP);
      const [from, before] = [performance.now(), await host.ask('report')];
      await sleep(TIME);
      const [to, after] = [performance.now(), await host.ask('report')];
      const rates = clients.map(({ watch }) => watch.rate(from, to));
      const time = after.at - before.at;
      const [slowest, median, fastest] = [0, 0.5, 1].map((share) => percentile(rates, share));
      const clock = (1000 * (after.ticks - before.ticks)) / time;
      const cpu = (100 * (after.cpu - before.cpu)) / time;
      results.push({
        players,
        slowest,
        median,
        fastest,
        clock,
        cpu,
        link: (after.sent - before.sent) / 125 / time / players,
      });
    }
  } finally {
    for (const client of clients) client.stop();
    host.stop();
  }

  table(
    `Moving players at 80×24 in one dungeon, compressed, ${PINNED ? 'on one core' : 'on one thread'}`,
    ['Players', 'slowest frames/s', 'median', 'fastest', 'ticks/s', '% of a core', 'Mbit/s each'],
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
