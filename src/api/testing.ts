// `raycast-term/testing`: frame snapshots for any test runner.

import { existsSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { MAX_SCALE } from '../app/options/table.ts';
import { checkObject } from '../engine/schema/check.ts';
import { flag } from '../engine/schema/types.ts';
import type { Frame } from './frame.ts';
import { type FrameSnapshot, SCALE } from './matcher/compare.ts';
import { type FrameSnapshotOptions, findMismatch, TOLERANCES } from './matcher/mismatch.ts';
import { readPicture, writePicture } from './matcher/store.ts';

export interface CompareOptions extends FrameSnapshotOptions {
  /** Writes the frame to the file if that is missing or does not match, as vitest's `-u` does. */
  readonly update?: boolean;
}

export interface Comparison {
  readonly pass: boolean;
  readonly message: string;
}

/**
 * Compares a frame with a PNG of it at any whole scale. A missing file is written, except in CI. A mismatch writes
 * expected, actual and difference to NAME.diff.png.
 */
export function compareFrame(frame: Frame, pngFile: string | URL, given: CompareOptions = {}): Comparison {
  if (typeof frame?.pixels !== 'function') throw new TypeError('compareFrame expects a frame from renderFrame');
  const { update, ...options } = checkObject('compareFrame', given, { ...TOLERANCES, update: flag });
  const file = typeof pngFile === 'string' ? pngFile : fileURLToPath(pngFile);
  const diff = `${file.replace(/\.png$/i, '')}.diff.png`;
  const pass = (message: string): Comparison => {
    rmSync(diff, { force: true });
    return { pass: true, message };
  };
  const write = (): Comparison => {
    writePicture(file, frame.pixels(SCALE));
    return pass(`Wrote ${file}`);
  };

  if (!existsSync(file)) {
    if (update || !process.env.CI || process.env.CI === 'false') return write();
    return { pass: false, message: `${file} is missing: run the test outside CI, and commit the file` };
  }
  const picture = readPicture(file);
  if (!picture) return { pass: false, message: `${file} is not a readable PNG: restore it, or remove it` };
  const times = picture.width / frame.columns;
  const scale =
    Number.isInteger(times) && times <= MAX_SCALE && picture.height === 2 * frame.rows * times ? times : SCALE;
  const actual: FrameSnapshot = { picture: frame.pixels(scale), scale, text: '' };
  const mismatch = findMismatch({ ...actual, picture }, actual, options);
  if (!mismatch) return pass(`The frame matches ${file}`);
  if (update) return write();
  writePicture(diff, mismatch.diffImage());
  const lines = [`The frame does not match ${file}`, ...mismatch.reasons, `Expected, actual and difference: ${diff}`];
  return { pass: false, message: lines.join('\n') };
}
