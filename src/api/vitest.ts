// `import 'raycast-term/vitest'` adds `expect(frame).toMatchFrameSnapshot()`.

import { relative } from 'node:path';
import { expect, type MatcherState, type RunnerTestCase } from 'vitest';
import type { Frame } from './frame.ts';
import { capture } from './matcher/compare.ts';
import { findMismatch } from './matcher/mismatch.ts';
import { takeSlot } from './matcher/slots.ts';
import { SnapshotFiles } from './matcher/store.ts';
import { checkRange } from './view.ts';

export interface FrameSnapshotOptions {
  /** How far each of red, green and blue may be off, from 0 to 255. */
  readonly tolerance?: number;
  /** How many pixels may be further off than that. The text must always be the same. */
  readonly pixels?: number;
}

declare module 'vitest' {
  interface Matchers<T> {
    /** Compares a frame's pixels and text with a stored PNG. `hint` is added to the snapshot's name. */
    toMatchFrameSnapshot(hint?: string, options?: FrameSnapshotOptions): void;
    toMatchFrameSnapshot(options: FrameSnapshotOptions): void;
  }
}

interface Verdict {
  readonly pass: boolean;
  readonly message: () => string;
  /** Vitest shows these as a diff. */
  readonly expected?: string;
  readonly actual?: string;
}

function checkOptions(options: FrameSnapshotOptions): FrameSnapshotOptions {
  const { tolerance = 0, pixels = 0, ...others } = options;
  const [unknown] = Object.keys(others);
  if (unknown) throw new TypeError(`toMatchFrameSnapshot has no option "${unknown}"; it has tolerance and pixels`);
  return {
    tolerance: checkRange('tolerance', tolerance, 0, 255),
    pixels: checkRange('pixels', pixels, 0, Number.MAX_SAFE_INTEGER, true),
  };
}

function toMatchFrameSnapshot(
  this: MatcherState,
  frame: Frame,
  first?: string | FrameSnapshotOptions,
  second?: FrameSnapshotOptions,
): Verdict {
  const { task, snapshotState: state, isNot, poll } = this as MatcherState & { task?: RunnerTestCase };
  if (isNot) throw new Error('toMatchFrameSnapshot cannot be used with "not"');
  if (poll) throw new Error('toMatchFrameSnapshot cannot be used with "poll"');
  if (!task) throw new Error('toMatchFrameSnapshot can only be used inside a test, with vitest 4.1 or later');
  if (typeof frame?.pixels !== 'function') throw new TypeError('toMatchFrameSnapshot expects a frame from renderFrame');
  const options = checkOptions((typeof first === 'object' ? first : second) ?? {});
  const name = typeof first === 'string' ? `${task.fullTestName} > ${first}` : task.fullTestName;

  const slot = takeSlot(task, name);
  const files = new SnapshotFiles(`${state.snapshotPath.replace(/\.snap$/, '')}.frames`, name, slot.count);
  const actual = capture(frame);
  const update = state.snapshotUpdateState;
  const title = `Frame snapshot \`${name} ${slot.count}\``;
  const shown = (path: string): string => relative(process.cwd(), path);

  const pass = (tally: 'added' | 'updated' | 'matched'): Verdict => {
    if (tally !== 'matched') files.write(actual);
    files.removeDiff();
    state[tally].increment(task.id);
    return { pass: true, message: () => '' };
  };
  const fail = (...lines: string[]): Verdict => {
    state.unmatched.increment(task.id);
    return { pass: false, message: () => lines.join('\n') };
  };

  if (!files.exists || slot.added) {
    if (update === 'none') return fail(`${title} is missing: run vitest -u, and commit ${shown(files.picture)}`);
    slot.added = true;
    return pass('added');
  }
  const expected = files.read();
  const mismatch = expected && findMismatch(expected, actual, options);
  if (expected && !mismatch) return pass('matched');
  if (update === 'all') return pass('updated');
  if (!mismatch) return fail(`${title} is not a readable PNG: restore ${shown(files.picture)}, or run vitest -u`);
  files.writeDiff(mismatch.sheet());
  return {
    ...fail(`${title} mismatched`, ...mismatch.reasons, `Expected, actual and difference: ${shown(files.diff)}`),
    ...(mismatch.textDiffers && { expected: expected.text, actual: actual.text }),
  };
}

expect.extend({ toMatchFrameSnapshot });
