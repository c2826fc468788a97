// Every command, and the library's main calls, on a small and a large input. It finds work that grows faster than its input.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import pty from '@lydell/node-pty';
import { createGame, type Game, type GameMap, loadMap, renderFrame, replay } from 'raycast-term';
import { writeInputs } from './inputs.ts';
import { Stopwatch } from './remote.ts';
import { percentile, table, writeYardstick } from './report.ts';

/** Each is a command, with `*` for its input, and then its small and its large input. */
const COMMANDS = [
  ['check *', 'dungeon.txt', 'castle.txt'],
  ['check *', 'small.tmx', 'hall.txt'],
  ['check *', 'levels/0.txt', 'campaign.toml'],
  ['render *', 'dungeon.txt', 'hall.txt'],
  ['render --game *', 'dungeon.ts', 'castle.ts'],
  ['render dungeon.txt --out out.png --size *', '80x24', '1000x500'],
  ['replay * --json', 'short.rec', 'hour.rec'],
  ['replay hour.rec --out out.cast --to *', '2', '30'],
  ['replay hour.rec --out out.gif --to *', '2', '30'],
  ['export * --out out.html', 'dungeon.txt', 'sound.txt'],
  ['export * --out out.html', 'levels/0.txt', 'campaign.toml'],
  ['export --game * --out out.html', 'dungeon.ts', 'castle.ts'],
  ['generate cave --size *', '51x31', '512x512'],
  ['new *', 'new.txt', 'new --project'],
  ['list *', 'textures', 'maps'],
];
/** These run in a terminal, and are told to quit at their first frame. */
const PLAYED = [
  ['*', 'dungeon.txt', 'castle.txt'],
  ['--game *', 'dungeon.ts', 'castle.ts'],
  ['*', 'explore', 'hall.txt'],
];
/** Each server is joined once, and then stopped. */
const SERVED = [
  ['serve *', 'dungeon.txt', 'sound.txt'],
  ['serve explore --state *', 'empty', 'built'],
];

/** Each makes the call to be timed from a map, and a game that has been played in it for a second. */
const CALLS: Record<string, (game: Game, map: GameMap, file: string) => () => unknown> = {
  'loadMap()': (_game, _map, file) => () => loadMap(file),
  'createGame()': (_, map) => () => createGame(map),
  'renderFrame()': (game) => () => renderFrame(game, { columns: 160, rows: 48 }),
  'clone() and step() for 2 s': (game) => () => game.clone().step({ turn: 1 }, 120),
  'setBlock() 100 times': (game) => () => {
    for (let n = 0; n < 100; n++) game.setBlock(n % 10, Math.floor(n / 10), 9, 'stone');
  },
  things: (game) => () => game.things,
  'clone()': (game) => () => game.clone(),
  'hash()': (game) => () => game.hash(),
  'snapshot()': (game) => () => game.snapshot(),
  'createGame() from a snapshot': (game, map) => {
    const from = game.snapshot();
    return () => createGame(map, { from });
  },
  'replay() of 2 s': (_, map) => {
    const text = createGame(map, { recorded: true }).step({ turn: 1 }, 120).recording();
    return () => replay(text);
  },
};
const MAPS = ['dungeon.txt', 'castle.txt', 'hall.txt', 'large.tmx'];

/** Makes a process write its CPU time as it exits: the milliseconds of all its threads. */
const PROBE = `process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  require('fs').writeFileSync(__dirname + '/cpu-' + process.pid, String((user + system) / 1000));
});`;

const folder = mkdtempSync(join(tmpdir(), 'raycast-bench-'));
const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, LANG: 'C.UTF-8', COLORTERM: 'truecolor' } };
const argumentsOf = (command: string): string[] => [
  ...['-r', join(folder, 'probe.cjs'), resolve('bin/raycast-term.js')],
  ...command.split(' '),
];
const cpuOf = ({ pid }: { pid?: number }): number => Number(readFileSync(join(folder, `cpu-${pid}`), 'utf8'));

function start(command: string) {
  const child = spawn(process.execPath, argumentsOf(command), { ...options, stdio: ['ignore', 'pipe', 'inherit'] });
  child.stdout.resume();
  const cpu = once(child, 'close').then(([status]) => {
    if (status !== 0) throw new Error(`${command} failed`);
    return cpuOf(child);
  });
  return { child, cpu };
}

async function play(command: string): Promise<number> {
  const window = pty.spawn(process.execPath, argumentsOf(command), { ...options, cols: 160, rows: 48, encoding: null });
  const watch = new Stopwatch((text) => window.write(text));
  // The status line tells the title screen, where a new game is chosen, from play.
  const replies = new Map(Object.entries({ select: '\r', walk: '\x03' }));
  let output = '';
  window.onData((chunk) => {
    watch.take(chunk as unknown as Buffer);
    output += chunk;
    for (const [word, key] of replies) if (output.includes(word) && replies.delete(word)) window.write(key);
  });
  const timeout = setTimeout(() => window.kill(), 60_000);
  await new Promise((exited) => window.onExit(exited));
  clearTimeout(timeout);
  if (replies.has('walk')) throw new Error(`${command} drew no frame of play`);
  return cpuOf(window);
}

/** The CPU time of the server, and of `join`. */
async function serveAndJoin(command: string): Promise<number[]> {
  const { child, cpu } = start(`${command} --port 0 --web 0 --host-key key`);
  let client: number;
  try {
    const [welcome] = await Promise.race([once(child.stdout, 'data'), cpu.then(() => [''])]);
    client = await play(`join ${/http:\S+/.exec(welcome)?.[0]} --name bench`);
  } finally {
    child.kill();
  }
  return [await cpu, client];
}

/** In milliseconds: the fastest of at least three calls, and of as many as fit in a fifth of a second. */
function fastest(call: () => unknown): number {
  let least = Infinity;
  for (let count = 0, until = performance.now() + 200; count < 3 || performance.now() < until; count++) {
    const before = performance.now();
    call();
    least = Math.min(least, performance.now() - before);
  }
  return least;
}

const ratio = (time: number, unit: number): string =>
  time < unit / 100 ? '<0.01×' : `${Number((time / unit).toPrecision(2))}×`;

async function timeCommands(): Promise<void> {
  const yardstick = basename(writeYardstick(folder));
  const units: number[] = [];
  const measured: [command: string, inputs: string[], times: number[]][] = [];
  const run = (command: string): Promise<number> => start(command).cpu;
  for (const [rows, measure] of [
    [COMMANDS, run],
    [PLAYED, play],
    [SERVED, serveAndJoin],
  ] as const) {
    for (const [command, ...inputs] of rows) {
      units.push(await run(`check ${yardstick}`));
      const times: number[][] = [];
      for (const input of inputs) times.push([await measure(command.replace('*', input))].flat());
      for (const [i, name] of [`\`${command.replace(/^\*$/, 'raycast-term *')}\``, 'and its `join`']
        .slice(0, times[0].length)
        .entries())
        measured.push([name, inputs, times.map((each) => each[i])]);
    }
  }
  const unit = percentile(units, 0.5);
  table(
    `Commands: CPU time over that of check dungeon, ${unit.toFixed(0)} ms`,
    ['Command', 'Small input', 'Time', 'Large input', 'Time'],
    measured.map(([name, inputs, times]) => [name, ...inputs.flatMap((input, i) => [input, ratio(times[i], unit)])]),
  );
}

function timeCalls(): void {
  // The first map is timed twice, since its first round compiles the code and paints the textures.
  const [, ...columns] = [MAPS[0], ...MAPS].map((name) => {
    const file = join(folder, name);
    const map = loadMap(file);
    return Object.values(CALLS).map((prepare) => fastest(prepare(createGame(map).step({}, 60), map, file)));
  });
  const unit = columns[0][Object.keys(CALLS).indexOf('renderFrame()')];
  table(
    `Calls: time over that of a frame of the dungeon at 160×48, ${unit.toFixed(2)} ms`,
    ['Call', ...MAPS],
    Object.keys(CALLS).map((name, i) => [name, ...columns.map((times) => ratio(times[i], unit))]),
  );
}

export async function benchCommands(): Promise<void> {
  try {
    writeFileSync(join(folder, 'probe.cjs'), PROBE);
    await writeInputs(folder);
    await timeCommands();
    timeCalls();
  } finally {
    rmSync(folder, { recursive: true });
  }
}
