import { extname } from 'node:path';
import { UsageError } from '../api/checks.ts';
import { toCast } from '../hosts/node/film/cast.ts';
import type { Film } from '../hosts/node/film/film.ts';
import { toGif } from '../hosts/node/film/gif.ts';
import { checkOutput, writeOutput } from '../hosts/node/output.ts';
import { withProgress } from '../hosts/terminal/kit.ts';
import type { ReplayFlags } from './replay-flags.ts';

const MAX_GIF_PIXELS = 16_000_000;

/** Writes a stretch of a recording as a GIF or a cast, by the file's extension. */
export function replayToFile(
  out: string,
  part: Pick<Film, 'recording' | 'from' | 'to'>,
  inputs: readonly string[],
  flags: ReplayFlags,
): void {
  const isGif = extname(out).toLowerCase() === '.gif';
  const { size: [columns, rows] = [120, 36], fps = isGif ? 12 : 30, scale = 4, fov, flat, detail } = flags;
  if (isGif && 2 * columns * rows * scale * scale > MAX_GIF_PIXELS) {
    throw new UsageError(`a GIF can have at most ${MAX_GIF_PIXELS / 1e6} million pixels; use a smaller --scale`);
  }
  if (isGif && fps > 50) throw new UsageError('a GIF can show at most 50 frames a second');
  const style = { colors: flags.colors ?? 'truecolor', blocks: 'both' } as const;
  checkOutput(out, inputs);
  withProgress((progress) => {
    const film = { ...part, columns, rows, fps, fov, flat, detail, style, progress };
    const pieces = isGif ? toGif(film, scale) : toCast(film);
    writeOutput(out, Buffer.concat(Array.from(pieces, (piece: string | Uint8Array) => Buffer.from(piece))), { inputs });
  });
}
