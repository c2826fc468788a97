import { check, checkKeys } from '../../engine/schema/check.ts';
import { number } from '../../engine/schema/types.ts';

export interface FrameSnapshotOptions {
  /** How far each of red, green and blue may be off, from 0 to 255. */
  readonly tolerance?: number;
  /** How many pixels may be further off than that. */
  readonly pixels?: number;
  /** The same as a share of the frame's pixels, from 0 to 1. With both, the larger allowance holds. */
  readonly share?: number;
}

export function checkOptions(
  caller: string,
  options: FrameSnapshotOptions,
  otherKeys: string[] = [],
): FrameSnapshotOptions {
  checkKeys(caller, options, ['tolerance', 'pixels', 'share', ...otherKeys]);
  const { tolerance = 0, pixels = 0, share = 0 } = options;
  return {
    tolerance: check(number(0, 255), tolerance, 'tolerance'),
    pixels: check(number(0, Number.MAX_SAFE_INTEGER, 1), pixels, 'pixels'),
    share: check(number(0, 1), share, 'share'),
  };
}
