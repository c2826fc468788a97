import type { Raster } from '../../engine/cells/raster.ts';
import { number } from '../../engine/schema/types.ts';
import { compare, type Difference, type FrameSnapshot } from './compare.ts';
import { highlight, sideBySide } from './diff-image.ts';

export interface FrameSnapshotOptions {
  /** How far each of red, green and blue may be off, from 0 to 255. */
  readonly tolerance?: number;
  /** How many pixels may be further off than that. */
  readonly pixels?: number;
  /** The same as a share of the frame's pixels, from 0 to 1. With both, the larger allowance holds. */
  readonly share?: number;
}

/** The types of those options. */
export const TOLERANCES = {
  tolerance: number(0, 255),
  pixels: number(0, Number.MAX_SAFE_INTEGER, 1),
  share: number(0, 1),
};

export interface Mismatch {
  readonly reasons: readonly string[];
  readonly textDiffers: boolean;
  /** Expected, actual and, if they are of one size, their difference. */
  diffImage(): Raster;
}

const sizeOf = ({ picture, scale }: FrameSnapshot): string =>
  `${picture.width / scale}x${picture.height / (2 * scale)}`;

function describe({ pixels, worst }: Difference, { picture: { width, height }, scale }: FrameSnapshot): string {
  const columns = width / scale;
  const left = pixels.reduce((least, i) => Math.min(least, i % columns), columns);
  const right = pixels.reduce((most, i) => Math.max(most, i % columns), 0);
  const [top, bottom] = [pixels[0], pixels[pixels.length - 1]].map((i) => Math.floor(i / columns));
  const count = `${pixels.length} of ${(columns * height) / scale} pixels ${pixels.length === 1 ? 'differs' : 'differ'}`;
  return `${count}, by up to ${worst} in a channel, within x ${left} to ${right} and y ${top} to ${bottom}.`;
}

/** Why a frame does not match its snapshot, if it does not. */
export function findMismatch(
  expected: FrameSnapshot,
  actual: FrameSnapshot,
  { tolerance = 0, pixels = 0, share = 0 }: FrameSnapshotOptions,
): Mismatch | undefined {
  const pictures = [expected.picture, actual.picture];
  if (sizeOf(expected) !== sizeOf(actual)) {
    const reasons = [`The frame is ${sizeOf(actual)} cells, and the snapshot is ${sizeOf(expected)}.`];
    return { reasons, textDiffers: false, diffImage: () => sideBySide(pictures) };
  }
  const difference = compare(expected, actual, tolerance);
  const { text } = difference;
  const [count, total] = [difference.pixels.length, actual.picture.rgba.length / (4 * actual.scale ** 2)];
  if (!text && (count <= pixels || count / total <= share)) return undefined;
  const reasons = [];
  if (count > 0) reasons.push(describe(difference, actual));
  if (text) reasons.push(`The text differs, first at column ${text.column} of row ${text.row}.`);
  const diffImage = (): Raster => sideBySide([...pictures, highlight(actual, difference.pixels)]);
  return { reasons, textDiffers: text !== undefined, diffImage };
}
