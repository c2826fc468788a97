import { closeSync, openSync, writeFileSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import type { Command } from 'commander';
import { TICKS_PER_SECOND } from '../game/intent.ts';
import { LIMITS, UsageError } from '../library/view.ts';
import type { Session } from '../play/session.ts';
import type { Film } from '../record/film.ts';
import type { Playback, Summary } from '../record/playback.ts';
import type { Recording } from '../record/reader.ts';
import { printable } from '../world/text.ts';
import { colorsOption, integerIn, numberIn, sizeIn, type ViewFlags } from './options.ts';

interface Flags extends Pick<ViewFlags, 'colors' | 'fov' | 'flat'> {
  readonly json?: boolean;
  readonly out?: string;
  readonly from?: number;
  readonly to?: number;
  readonly size?: [number, number];
  readonly fps?: number;
  readonly scale?: number;
  readonly sound?: boolean;
}

const MAX_GIF_PIXELS = 16_000_000;

export function register(program: Command): void {
  const seconds = numberIn(0, 1e6);
  program
    .command('replay')
    .description('play a recording back, or make a GIF or an asciinema cast of it')
    .argument('<file>', 'a recording made with --record')
    .option('--json', 'print how it ends, as JSON')
    .option('--out <file>', 'write FILE.gif or FILE.cast')
    .option('--from <seconds>', 'start at this time', seconds)
    .option('--to <seconds>', 'stop at this time', seconds)
    .option('--size <COLSxROWS>', 'size of --out, in cells (default: 120x36)', sizeIn(1, 500, 200))
    .option('--fps <n>', 'frames a second (default: 12 in a GIF, 30 in a cast)', numberIn(1, TICKS_PER_SECOND))
    .option('--scale <n>', 'GIF pixels for each pixel; text shows from 4 (default: 4)', integerIn(1, LIMITS.scale))
    .addOption(colorsOption())
    .option('--fov <deg>', 'field of view (default: 67.4)', numberIn(...LIMITS.fov))
    .option('--flat', 'plain colours, with no textures or lamps')
    .option('--sound', 'play sound effects')
    .addHelpText('after', '\nExample:\n  raycast-term replay run.rec --from 5 --to 15 --out run.gif')
    .action(replay);
}

async function replay(file: string, flags: Flags): Promise<void> {
  const { out, json } = flags;
  if (out !== undefined && !/^\.(gif|cast)$/i.test(extname(out)))
    throw new UsageError('--out must end in .gif or .cast');
  if (out && resolve(out) === resolve(file)) throw new UsageError('--out would overwrite the recording');
  const { readRecording } = await import('../record/reader.ts');
  const { Playback } = await import('../record/playback.ts');
  const recording = readRecording(file);
  const [from, to] = stretch(recording, flags);
  const playback = new Playback(recording);
  for (const warning of playback.warnings) console.error(warning);

  if (out) await save(out, { recording, from, to }, flags);
  if (!out && !json && process.stdin.isTTY && process.stdout.isTTY) await watch(playback.seek(from), to, flags);
  else playback.seek(to === recording.ticks ? Infinity : to);
  console.log(json ? JSON.stringify(playback.summary) : describe(playback.summary));
}

/** The first and last tick to show. */
function stretch({ ticks }: Recording, { from = 0, to = Infinity }: Flags): [number, number] {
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

async function save(out: string, part: Pick<Film, 'recording' | 'from' | 'to'>, flags: Flags): Promise<void> {
  const isGif = extname(out).toLowerCase() === '.gif';
  const { size: [columns, rows] = [120, 36], fps = isGif ? 12 : 30, scale = 4, fov, flat } = flags;
  if (isGif && 2 * columns * rows * scale * scale > MAX_GIF_PIXELS) {
    throw new UsageError(`a GIF can have at most ${MAX_GIF_PIXELS / 1e6} million pixels; use a smaller --scale`);
  }
  if (isGif && fps > 50) throw new UsageError('a GIF can show at most 50 frames a second');
  const [{ toGif }, { toCast }, { withProgress }] = await Promise.all([
    import('../record/gif.ts'),
    import('../record/cast.ts'),
    import('../record/progress.ts'),
  ]);
  const look = { colors: flags.colors ?? 'truecolor', blocks: 'both' } as const;
  const descriptor = openSync(out, 'w');
  withProgress((progress) => {
    const film = { ...part, columns, rows, fps, fov, flat, look, progress };
    for (const piece of isGif ? toGif(film, scale) : toCast(film)) writeFileSync(descriptor, piece);
  });
  closeSync(descriptor);
}

/** Shows a playback in this terminal. It takes the place of a room, so the session is the one that play uses. */
async function watch(playback: Playback, to: number, flags: Flags): Promise<void> {
  const [{ playLocally }, { startClock }, { HOLD_SECONDS }] = await Promise.all([
    import('../play/local.ts'),
    import('../play/clock.ts'),
    import('../record/film.ts'),
  ]);
  const speaker = flags.sound ? new (await import('../sound/speaker.ts')).Speaker() : undefined;
  let hold = HOLD_SECONDS * TICKS_PER_SECOND;
  let stopClock: (() => void) | undefined;
  const stage = {
    get game() {
      return playback.game;
    },
    playerOf: () => playback.game.players[0],
    join(session: Session): void {
      stopClock = startClock((ticks, now) => {
        for (let i = 0; i < ticks && !session.pausing; i++) {
          const events = playback.ticks < to ? playback.step() : undefined;
          if (events) speaker?.ticked(playback.game, [], events);
          else hold--;
        }
        if (hold > 0) session.present(now);
        else session.end();
      });
    },
    leave: () => stopClock?.(),
  };
  try {
    process.exitCode = await playLocally(stage, flags);
  } finally {
    speaker?.close();
  }
}
