import type { Raster } from '../../engine/cells/png.ts';
import { compare, type Difference, type Snapshot } from './compare.ts';
import type { FrameSnapshotOptions } from './options.ts';
import { highlight, sideBySide } from './sheet.ts';

export interface Mismatch {
  readonly reasons: readonly string[];
  readonly textDiffers: boolean;
  /** Expected, actual and, if they are of one size, their difference. */
  sheet(): Raster;
}

const sizeOf = ({ picture, scale }: Snapshot): string => `${picture.width / scale}x${picture.height / (2 * scale)}`;

function describe({ pixels, worst }: Difference, { picture: { width, height }, scale }: Snapshot): string {
  const columns = width / scale;
  const left = pixels.reduce((least, i) => Math.min(least, i % columns), columns);
  const right = pixels.reduce((most, i) => Math.max(most, i % columns), 0);
  const [top, bottom] = [pixels[0], pixels[pixels.length - 1]].map((i) => Math.floor(i / columns));
  const count = `${pixels.length} of ${(columns * height) / scale} pixels ${pixels.length === 1 ? 'differs' : 'differ'}`;
  return `${count}, by up to ${worst} in a channel, within x ${left} to ${right} and y ${top} to ${bottom}.`;
}

/** Why a frame does not match its snapshot, if it does not. */
export function findMismatch(
  expected: Snapshot,
  actual: Snapshot,
  { tolerance = 0, pixels = 0, share = 0 }: FrameSnapshotOptions,
): Mismatch | undefined {
  const pictures = [expected.picture, actual.picture];
  if (sizeOf(expected) !== sizeOf(actual)) {
    const reasons = [`The frame is ${sizeOf(actual)} cells, and the snapshot is ${sizeOf(expected)}.`];
    return { reasons, textDiffers: false, sheet: () => sideBySide(pictures) };
  }
  const difference = compare(expected, actual, tolerance);
  const { text } = difference;
  const [count, total] = [difference.pixels.length, actual.picture.rgba.length / (4 * actual.scale ** 2)];
  if (!text && (count <= pixels || count / total <= share)) return undefined;
  const reasons = [];
  if (count > 0) reasons.push(describe(difference, actual));
  if (text) reasons.push(`The text differs, first at column ${text.column} of row ${text.row}.`);
  const sheet = (): Raster => sideBySide([...pictures, highlight(actual, difference.pixels)]);
  return { reasons, textDiffers: text !== undefined, sheet };
}
