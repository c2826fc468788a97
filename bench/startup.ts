import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import Module from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import pty, { type IPty } from '@lydell/node-pty';
import { percentile, table, target } from './report.ts';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
/** For the installed copy, and whatever it keeps. */
const HOME = mkdtempSync(join(tmpdir(), 'raycast-term-startup-'));
const RUNS = 21;
const PLAY_SECONDS = 30;

const spawn = (...args: string[]): IPty =>
  pty.spawn(process.execPath, args, {
    cols: 160,
    rows: 48,
    name: 'xterm-256color',
    env: { COLORTERM: 'truecolor', HOME, TMPDIR: HOME },
  });

const exit = (child: IPty): Promise<unknown> => new Promise((resolve) => child.onExit(resolve));

/** Milliseconds from starting Node to its exit. */
async function timeNode(): Promise<number> {
  const start = performance.now();
  await exit(spawn('-e', '0'));
  return performance.now() - start;
}

/** Milliseconds from starting the game to the last row of its first frame, which names the key to quit. */
async function timeFirstFrame(bin: string): Promise<number> {
  const start = performance.now();
  const child = spawn(bin);
  let output = '';
  await new Promise<void>((resolve) =>
    child.onData((data) => {
      output = output.slice(-10) + data;
      if (output.includes('quit')) resolve();
    }),
  );
  const time = performance.now() - start;
  // Node writes its compile cache as it exits.
  child.kill('SIGTERM');
  await exit(child);
  return time;
}

/** The most megabytes resident while a player walks and turns without rest, on a terminal that keeps up. */
async function peakMemory(bin: string): Promise<number> {
  const child = spawn(bin, 'dungeon');
  child.onData((data) => child.write('\x1b[0n'.repeat(data.split('\x1b[5n').length - 1)));
  let peak = 0;
  for (let key = 0; key < PLAY_SECONDS * 30; key++) {
    await sleep(33);
    child.write(key % 60 < 20 ? 'w' : 'd');
    if (key % 30 === 0) peak = Math.max(peak, Number(execFileSync('ps', ['-o', 'rss=', '-p', `${child.pid}`])) * 1024);
  }
  child.kill('SIGKILL');
  return peak / 1e6;
}

/** Packs the package and installs it in `folder`, as a user would have it. Returns the path of its command. */
function install(folder: string): string {
  const npm = (...args: string[]): string => execFileSync('npm', args, { cwd: folder, encoding: 'utf8' });
  const [{ filename }] = JSON.parse(npm('pack', '--json', '--ignore-scripts', ROOT));
  writeFileSync(join(folder, 'package.json'), '{}');
  npm('install', '--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund', `./${filename}`);
  return join(folder, 'node_modules/.bin/raycast-term');
}

/** The installed program in a pty at 160×48, with an empty environment. */
export async function benchStartup(): Promise<void> {
  const bin = install(HOME);
  // With no settings file, the first frame would be the screen of a first start, and not the title.
  mkdirSync(join(HOME, '.config/raycast-term'), { recursive: true });
  writeFileSync(join(HOME, '.config/raycast-term/settings.toml'), 'version = 1\n');
  const bare: number[] = [];
  const ours: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    bare.push(await timeNode());
    ours.push(await timeFirstFrame(bin));
  }
  const [node, first] = [percentile(bare, 0.5), percentile(ours, 0.5)];
  table(
    `Starting up: medians of ${RUNS}`,
    ['', 'ms'],
    [
      ['node -e 0', node.toFixed(0)],
      ['first frame', first.toFixed(0)],
    ],
  );
  target('first frame over node -e 0', first / node, 'at most', 'enableCompileCache' in Module ? 5 : 6, '×');
  target(`resident memory in ${PLAY_SECONDS} s of play`, await peakMemory(bin), 'at most', 100, ' MB');
  rmSync(HOME, { recursive: true });
}
