import { extname } from 'node:path';
import type { Command } from 'commander';
import { Playback, type Summary } from '../engine/recording/playback.ts';
import type { Recording } from '../engine/recording/reader.ts';
import { UsageError } from '../engine/schema/check.ts';
import { TICKS_PER_SECOND } from '../engine/sim/intent.ts';
import { printableJson } from '../engine/world/json.ts';
import { printable } from '../engine/world/text.ts';
import { readRecording } from '../hosts/node/recorder.ts';
import { addFlags } from './flags.ts';
import { printLine } from './outcome.ts';
import { replayToFile } from './replay-file.ts';
import type { ReplayFlags } from './replay-flags.ts';
import { replayOnScreen } from './replay-screen.ts';

export function register(program: Command): void {
  addFlags(program.command('replay'), 'replay')
    .description('play a recording back, or make a GIF or an asciinema cast of it')
    .argument('<file>', 'a recording made with --record')
    .addHelpText('after', '\nExample:\n  raycast-term replay run.rec --from 5 --to 15 --out run.gif')
    .action(replay);
}

async function replay(file: string, flags: ReplayFlags): Promise<void> {
  const { out, json } = flags;
  if (out !== undefined && !/^\.(gif|cast)$/i.test(extname(out)))
    throw new UsageError('--out must end in .gif or .cast');
  const recording = readRecording(file);
  const [from, to] = stretch(recording, flags);
  const playback = new Playback(recording);
  for (const warning of playback.warnings) console.error(warning);

  if (out)
    replayToFile(out, { recording, from, to }, [file, ...recording.levels.flatMap(({ map }) => map.files)], flags);
  if (!out && !json && process.stdin.isTTY && process.stdout.isTTY) {
    await replayOnScreen(playback.seek(from), to, flags);
  } else playback.seek(to === recording.ticks ? Infinity : to);
  printLine(json ? printableJson(playback.summary) : describe(playback.summary));
  if (!playback.divergence) return;
  console.error(playback.divergence.message);
  process.exitCode ||= 1;
}

/** The first and last tick to show. */
function stretch({ ticks }: Recording, { from = 0, to = Infinity }: ReplayFlags): [number, number] {
  const [first, last] = [from, to].map((seconds) => Math.round(seconds * TICKS_PER_SECOND));
  if (first > last) throw new UsageError('--from must not be after --to');
  if (first > ticks) throw new UsageError(`--from is past the end of the recording, which lasts ${duration(ticks)}`);
  return [first, Math.min(last, ticks)];
}

const duration = (ticks: number): string => `${(ticks / TICKS_PER_SECOND).toFixed(1)} s`;

function describe({ map, outcome, ticks, kills, secrets, score, levels }: Summary): string {
  const games = levels.length > 1 ? ` and ${levels.length} games` : '';
  const counts = `kills ${kills}, secrets ${secrets}, score ${score}`;
  return `${printable(map)}: ${outcome} after ${duration(ticks)}${games}; ${counts}`;
}
