import { DEFAULT_TOLERANCE, Encoder } from '../../terminal/output/encoder.ts';
import { drawFrames, HOLD_SECONDS, type Video } from './video.ts';

const event = (seconds: number, output: string): string => `${JSON.stringify([+seconds.toFixed(3), 'o', output])}\n`;

/** A video as the lines of an asciicast, version 2: a header, then what a terminal is sent and when. */
export function* toCast(video: Video): Generator<string> {
  const { columns, rows, style } = video;
  const encoder = new Encoder(columns, rows, style);
  const decoder = new TextDecoder();
  yield `${JSON.stringify({ version: 2, width: columns, height: rows, env: { TERM: 'xterm-256color' } })}\n`;
  yield event(0, '\x1b[?25l\x1b[H\x1b[2J');
  for (const { grid, seconds, last } of drawFrames(video)) {
    let bytes = encoder.encode(grid, last ? 0 : DEFAULT_TOLERANCE);
    // As in play, a picture at rest is made exact.
    if (bytes.length === 0) bytes = encoder.encode(grid, 0);
    if (bytes.length > 0) yield event(seconds, decoder.decode(bytes));
    if (last) yield event(seconds + HOLD_SECONDS, `\x1b[m\x1b[${rows}H\x1b[?25h`);
  }
}
