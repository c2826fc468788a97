import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pty from '@lydell/node-pty';
import { createGame, parseMap } from 'raycast-term';
import * as content from '../dist/app/content.js';
import { TICKS_PER_SECOND } from '../dist/engine/sim/intent.js';
import { fixedText } from '../test/support/fixed-maps.ts';
import { percentile, table, target, writeYardstick } from './report.ts';
import { fixedWalk, toInput } from './walk.ts';

const RUNS = 5;
const SECONDS = 10;

/** Runs the built command in a pty, where it shows its progress. */
async function runInTerminal(...args: string[]): Promise<{ ms: number; output: string }> {
  const start = performance.now();
  const child = pty.spawn(process.execPath, ['bin/raycast-term.js', ...args], { name: 'xterm-256color' });
  let output = '';
  child.onData((data) => {
    output += data;
  });
  const { exitCode } = await new Promise<{ exitCode: number }>((resolve) => child.onExit(resolve));
  if (exitCode !== 0) throw new Error(`${args.join(' ')}: ${output}`);
  return { ms: performance.now() - start, output };
}

/** A GIF of the walk with the default size, scale and rate, in turns with `check dungeon`. */
export async function benchGif(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'raycast-bench-'));
  try {
    const [recording, gif] = [join(folder, 'walk.rec'), join(folder, 'walk.gif')];
    const game = createGame(parseMap(fixedText('dungeon')), { recorded: true });
    for (const intent of fixedWalk(content.parseMap(fixedText('dungeon')), SECONDS * TICKS_PER_SECOND))
      game.step(toInput(intent));
    writeFileSync(recording, game.recording());
    const [checks, gifs]: number[][] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      checks.push((await runInTerminal('check', writeYardstick(folder))).ms);
      rmSync(gif, { force: true });
      const { ms, output } = await runInTerminal('replay', recording, '--out', gif);
      if (!output.includes('%')) throw new Error('the GIF was made without a progress bar');
      gifs.push(ms);
    }
    const [checkMs, gifMs] = [checks, gifs].map((times) => percentile(times, 0.5));
    table(
      `Commands in a terminal: medians of ${RUNS}`,
      ['', 'ms', 'kB'],
      [
        ['check dungeon', checkMs.toFixed(0)],
        [`A GIF of ${SECONDS} s of the walk`, gifMs.toFixed(0), (statSync(gif).size / 1000).toFixed(0)],
      ],
    );
    target('the GIF, with its progress bar, over check dungeon', gifMs / checkMs, 'at most', 6, '×');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
