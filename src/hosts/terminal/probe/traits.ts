import { type PenCodes, PLAIN_CODES } from '../../../engine/cells/pen.ts';

/** What a terminal is known to do that makes frames smoother or smaller. None of it changes the picture. */
export interface Traits extends PenCodes {
  /** It shows a frame all at once (mode 2026). */
  readonly synchronized: boolean;
  /** It can delete and insert cells, which moves the rest of their row. */
  readonly shifts: boolean;
}

/** What is assumed of a terminal until it answers. */
export const PLAIN: Traits = { ...PLAIN_CODES, synchronized: false, shifts: false };
