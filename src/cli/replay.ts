import { extname } from 'node:path';
import type { Command } from 'commander';
import { playBack } from '../app/content.ts';
import type { OptionsOf } from '../app/options/options.ts';
import { defaultsOf } from '../app/options/options.ts';
import { ReplayScene } from '../app/scenes/replay.ts';
import { Soundtrack } from '../app/session/soundtrack.ts';
import { secondsText } from '../engine/recording/format.ts';
import type { Playback, Summary } from '../engine/recording/playback.ts';
import type { Recording } from '../engine/recording/reader.ts';
import { UsageError } from '../engine/schema/check.ts';
import { TICKS_PER_SECOND } from '../engine/sim/intent.ts';
import { printable, printableJson } from '../engine/world/text.ts';
import { playLocally } from '../hosts/node/local.ts';
import { checkOutput } from '../hosts/node/output.ts';
import { readRecording } from '../hosts/node/recorder.ts';
import { Speaker } from '../hosts/node/speaker.ts';
import { toCast } from '../hosts/node/video/cast.ts';
import { toGif } from '../hosts/node/video/gif.ts';
import { HOLD_SECONDS } from '../hosts/node/video/video.ts';
import { withProgress } from '../hosts/terminal/kit.ts';
import { addFlags } from './flags.ts';
import { loadGame } from './game.ts';
import { writeOutFile } from './out-file.ts';
import { printLine } from './outcome.ts';

type ReplayFlags = OptionsOf<'replay'>;

const MAX_GIF_PIXELS = 16_000_000;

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
  const [from, to] = tickRange(recording, flags);
  for (const warning of recording.warnings) console.error(warning);
  const game = await loadGame(flags.game);
  const playback = playBack(recording, game?.definition.rules);
  const { missingRule } = playback;

  const isShown = !out && !json && process.stdin.isTTY && process.stdout.isTTY;
  if (out) writeVideo(out, playback, [from, to], [file, ...(recording.mapFiles ?? []), ...(game?.inputs ?? [])], flags);
  if (isShown) await showOnScreen(seekWithProgress(playback, from), to, flags);
  // At the very end, this also starts any last levels that have no ticks.
  else if (!missingRule) seekWithProgress(playback, to === recording.ticks ? Infinity : to);

  if (!missingRule) printLine(json ? printableJson(playback.summary) : describe(playback.summary));
  for (const failure of [missingRule ?? playback.divergence?.message, recording.cutShort]) {
    if (failure === undefined) continue;
    console.error(failure);
    process.exitCode ||= 1;
  }
}

/** The first and last tick to show. */
function tickRange({ ticks }: Recording, { from = 0, to = Infinity }: ReplayFlags): [number, number] {
  const [first, last] = [from, to].map((seconds) => Math.round(seconds * TICKS_PER_SECOND));
  if (first > last) throw new UsageError('--from must not be after --to');
  if (first > ticks) throw new UsageError(`--from is past the end of the recording, which lasts ${secondsText(ticks)}`);
  return [first, Math.min(last, ticks)];
}

function describe({ map, outcome, ticks, kills, secrets, score, levels }: Summary): string {
  const games = levels.length > 1 ? ` and ${levels.length} games` : '';
  const counts = `kills ${kills}, secrets ${secrets}, score ${score}`;
  return `${printable(map)}: ${outcome} after ${secondsText(ticks)}${games}; ${counts}`;
}

/** Passes on a share of the work done at most ten times a second, and when it is all done. */
function throttled(progress?: (share: number) => void): (share: number) => void {
  let due = 0;
  return (share) => {
    if (!progress || (share < 1 && performance.now() < due)) return;
    due = performance.now() + 100;
    progress(share);
  };
}

/** Plays up to a tick without drawing. A progress bar appears if that takes over half a second. */
function seekWithProgress(playback: Playback, tick: number): Playback {
  const last = Math.min(tick, playback.recording.ticks);
  const quietUntil = performance.now() + 500;
  while (playback.ticks < last && performance.now() < quietUntil) playback.step();
  if (playback.ticks < last) {
    withProgress((progress) => {
      const report = throttled(progress);
      playback.seek(last, () => report(playback.ticks / last));
    });
  }
  return playback.seek(tick);
}

/** Writes a part of a recording as a GIF or a cast, by the file's extension. It never replaces one of `inputs`. */
function writeVideo(
  out: string,
  playback: Playback,
  [from, to]: [number, number],
  inputs: readonly string[],
  flags: ReplayFlags,
): void {
  const isGif = extname(out).toLowerCase() === '.gif';
  const { size, fps = isGif ? 12 : 30, scale, fov, flat, detail } = { ...defaultsOf('replay'), ...flags };
  const [columns, rows] = size;
  if (isGif && 2 * columns * rows * scale * scale > MAX_GIF_PIXELS) {
    throw new UsageError(`a GIF can have at most ${MAX_GIF_PIXELS / 1e6} million pixels; use a smaller --scale`);
  }
  if (isGif && fps > 50) throw new UsageError('a GIF can show at most 50 frames a second');
  const style = { colors: flags.colors ?? 'truecolor', blocks: 'both' } as const;
  checkOutput(out, inputs);
  seekWithProgress(playback, from);
  withProgress((progress) => {
    const video = { playback, to, columns, rows, fps, fov, flat, detail, style, progress: throttled(progress) };
    const pieces = isGif ? toGif(video, scale) : toCast(video);
    writeOutFile(
      'replay',
      out,
      Buffer.concat(Array.from(pieces, (piece: string | Uint8Array) => Buffer.from(piece))),
      inputs,
    );
  });
}

/** Shows a playback in this terminal, up to the tick `to`. */
async function showOnScreen(playback: Playback, to: number, flags: ReplayFlags): Promise<void> {
  let soundtrack: Soundtrack | undefined;
  let hasNotified = false;
  try {
    process.exitCode = await playLocally(flags, (session) => {
      soundtrack = new Soundtrack(session, () => new Speaker((text) => session.notify(text)));
      if (playback.missingRule)
        session.notify('This game had rules in code, so this may not be what was played: use --game.');
      return new ReplayScene(session, playback, {
        to,
        hold: HOLD_SECONDS * TICKS_PER_SECOND,
        ticked(game, events) {
          soundtrack?.ticked(game, [], events);
          if (hasNotified || !playback.divergence) return;
          hasNotified = true;
          session.notify(`The replay diverged at second ${playback.divergence.second}: it is not what was played.`);
        },
      });
    });
  } finally {
    soundtrack?.close();
  }
}
