import type { Raster } from '../../engine/cells/raster.ts';
import type { Frame } from '../frame.ts';

/** A stored picture is this many times the size of the frame. A letter of the font fills a cell exactly at this size. */
export const SCALE = 6;

/** What is stored of a frame. */
export interface FrameSnapshot {
  readonly picture: Raster;
  readonly scale: number;
  /** The characters of each row, with a space for each block of the picture, and nothing blank at the end. */
  readonly text: string;
}

export interface Difference {
  /** The frame's pixels that are out of tolerance, as `y × columns + x`, in order. */
  readonly pixels: readonly number[];
  /** The most that any channel of those is off by. */
  readonly worst: number;
  /** The first cell whose text differs. */
  readonly text?: { readonly column: number; readonly row: number };
}

/** These draw the picture, and are compared as pixels. */
const BLOCKS = /[▀░]/g;

export function capture(frame: Frame): FrameSnapshot {
  const all = frame
    .cells()
    .map((row) => row.map(({ char }) => char).join(''))
    .join('\n');
  return { picture: frame.pixels(SCALE), scale: SCALE, text: normalizeText(all.replace(BLOCKS, ' ')) };
}

/** Editors and git change line endings and blanks at the end, so these do not count. */
export function normalizeText(text: string): string {
  return text
    .split('\n')
    .map((line) => line.trimEnd())
    .join('\n')
    .trimEnd();
}

/** The largest difference of any channel within the square that shows one of the frame's pixels. */
function distance(a: Raster, b: Raster, x: number, y: number, scale: number): number {
  let most = 0;
  for (let line = y * scale; line < (y + 1) * scale; line++) {
    const start = 4 * (line * a.width + x * scale);
    for (let i = start; i < start + 4 * scale; i++) most = Math.max(most, Math.abs(a.rgba[i] - b.rgba[i]));
  }
  return most;
}

/** The lines of a snapshot's picture that show one row of the frame's pixels. */
const bytesOfRow = ({ picture: { rgba, width }, scale }: FrameSnapshot, y: number): Uint8Array =>
  rgba.subarray(4 * width * scale * y, 4 * width * scale * (y + 1));

/** Compares snapshots of one size. */
export function compare(expected: FrameSnapshot, actual: FrameSnapshot, tolerance: number): Difference {
  const { scale } = actual;
  const columns = actual.picture.width / scale;
  const [before, after] = [expected, actual].map(({ text }) => text.split('\n').map((line) => [...line]));
  const pixels: number[] = [];
  let worst = 0;
  let text: Difference['text'];
  for (let y = 0; y < actual.picture.height / scale; y++) {
    const isSame = Buffer.compare(bytesOfRow(expected, y), bytesOfRow(actual, y)) === 0;
    for (let x = 0, row = y >> 1; x < columns; x++) {
      if ((before[row]?.[x] ?? ' ') !== (after[row]?.[x] ?? ' ')) text ??= { column: x, row };
      const off = isSame ? 0 : distance(expected.picture, actual.picture, x, y, scale);
      if (off <= tolerance) continue;
      pixels.push(y * columns + x);
      worst = Math.max(worst, off);
    }
  }
  return { pixels, worst, text };
}
