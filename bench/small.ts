// Small files that ask for a lot. Work should follow what is in a file and what is in view.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseMap } from '../dist/app/content.js';
import { createGame } from '../dist/engine/game.js';
import { IDLE } from '../dist/engine/sim/intent.js';
import { fixedText } from '../test/support/fixed-maps.ts';
import { frames, mean, race } from './race.ts';
import { percentile, table, target, writeYardstick } from './report.ts';

const RUNS = 5;
const COMMAND = 'bin/raycast-term.js';

const square = (symbol: string, side: number): string => `${symbol.repeat(side)}\n`.repeat(side);
const change = (n: number): string => `  [${n % 1000}, ${Math.floor(n / 1000)}, 0, "air"],\n`;

const FILES = {
  'ragged.txt': () => `@${'.'.repeat(4095)}\n${'.\n'.repeat(4095)}`,
  'lifts.txt': () => `+++\n[legend]\nl = { lift = 150 }\n+++\n@\n${square('l', 300)}`,
  'changes.txt': () =>
    `+++\nchanges = [\n${Array.from({ length: 1_000_001 }, (_, n) => change(n)).join('')}]\n+++\n@\n`,
};
const LAMPS = `+++\n[legend]\nl = { light = "#ffffff", light-radius = 12, flicker = true }\n+++\n${square('l', 100).replace(/(?<=^.{5100})l/s, '@')}`;

/** Runs a built command, which says as it exits what it cost. */
function cost(folder: string, command: string, status: number, ...args: string[]): { ms: number; megabytes: number } {
  const probe = join(folder, 'probe.cjs');
  writeFileSync(probe, "process.on('exit', () => require('fs').writeSync(3, `` + process.resourceUsage().maxRSS));");
  const start = performance.now();
  const result = spawnSync(process.execPath, ['-r', probe, command, ...args], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  });
  if (result.status !== status) throw new Error(`${args.join(' ')}: ${result.stderr}`);
  return { ms: performance.now() - start, megabytes: Number(result.output[3]) / 1024 };
}

export async function benchSmall(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'raycast-bench-'));
  try {
    for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text());
    const commands = [
      ['check dungeon', 0, 'check', writeYardstick(folder)],
      ['check a ragged 4096x4096 grid of 12 kB', 0, 'check', join(folder, 'ragged.txt')],
      ['render 90,000 lifts of height 150', 0, 'render', join(folder, 'lifts.txt')],
      ['refuse 1,000,001 changes', 1, 'check', join(folder, 'changes.txt')],
    ] as const;
    const runs = Array.from({ length: RUNS }, () =>
      commands.map(([, status, ...args]) => cost(folder, COMMAND, status, ...args)),
    );
    const costs = commands.map(([name], i) => ({
      name,
      ms: percentile(
        runs.map((run) => run[i].ms),
        0.5,
      ),
      megabytes: Math.max(...runs.map((run) => run[i].megabytes)),
    }));
    const rows = costs.map(({ name, ms, megabytes }) => [name, ms.toFixed(0), megabytes.toFixed(0)]);
    table(`Small files that ask for a lot: medians of ${RUNS}`, ['', 'ms', 'peak MB'], rows);
    const [dungeon, ragged, lifts] = costs;
    target('the ragged grid over check dungeon', ragged.ms / dungeon.ms, 'at most', 8, '×');
    target('the lifts over check dungeon', lifts.ms / dungeon.ms, 'at most', 8, '×');
  } finally {
    rmSync(folder, { recursive: true });
  }
  const maps = [parseMap(fixedText('dungeon')), parseMap(LAMPS)];
  const turning = { ...IDLE, turn: 100 };
  const [dungeon, lamps] = race(() => maps.map((map) => frames(createGame(map), () => turning))).map(mean);
  target("a frame among 10,000 lamps over the dungeon's", lamps / dungeon, 'at most', 10, '×');
}
