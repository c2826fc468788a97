// `import 'raycast-term/vitest'` adds `expect(frame).toMatchFrameSnapshot()`.

import { relative } from 'node:path';
import { beforeEach, expect, type MatcherState, type RunnerTestCase } from 'vitest';
import type { Frame } from './frame.ts';
import { capture } from './matcher/compare.ts';
import { findMismatch } from './matcher/mismatch.ts';
import { folderOf, usedStems } from './matcher/obsolete.ts';
import { checkOptions, type FrameSnapshotOptions } from './matcher/options.ts';
import { takeSlot } from './matcher/slots.ts';
import { SnapshotFiles } from './matcher/store.ts';
import { isAsserting } from './matcher/tasks.ts';

export type { FrameSnapshotOptions };

// Vitest's own interfaces have other type parameters in each major version, but all of them extend this one.
declare global {
  namespace Chai {
    interface Assertion {
      /** Compares a frame's pixels and text with a stored PNG. `hint` is added to the snapshot's name. */
      toMatchFrameSnapshot(hint?: string, options?: FrameSnapshotOptions): void;
      toMatchFrameSnapshot(options: FrameSnapshotOptions): void;
    }
  }
}

interface Verdict {
  readonly pass: boolean;
  readonly message: () => string;
  /** Vitest shows these as a diff. */
  readonly expected?: string;
  readonly actual?: string;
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
  if (!task || !isAsserting(task)) {
    throw new Error(
      "toMatchFrameSnapshot cannot tell which test this is. It works inside a test, with vitest 4.1 or later, and a concurrent test must use its own expect: test.concurrent('name', ({ expect }) => ...)",
    );
  }
  if (typeof frame?.pixels !== 'function') throw new TypeError('toMatchFrameSnapshot expects a frame from renderFrame');
  const options = checkOptions('toMatchFrameSnapshot', (typeof first === 'object' ? first : second) ?? {});
  const name = typeof first === 'string' ? `${task.fullTestName} > ${first}` : task.fullTestName;

  const slot = takeSlot(task, name);
  const files = new SnapshotFiles(folderOf(state), name, slot.count);
  usedStems(state, task.file).add(files.stem);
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
    if (!task.fails) state.unmatched.increment(task.id);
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
  // The frame of a test that is known to fail is the wrong one.
  if (update === 'all' && !task.fails) return pass('updated');
  if (!mismatch) return fail(`${title} is not a readable PNG: restore ${shown(files.picture)}, or run vitest -u`);
  files.writeDiff(mismatch.sheet());
  return {
    ...fail(`${title} mismatched`, ...mismatch.reasons, `Expected, actual and difference: ${shown(files.diff)}`),
    ...(mismatch.textDiffers && { expected: expected.text, actual: actual.text }),
  };
}

expect.extend({ toMatchFrameSnapshot });

try {
  // So that a file whose last frame test was deleted has its snapshots reported too.
  beforeEach(({ task }) => void usedStems(expect.getState().snapshotState, task.file));
} catch {
  // Hooks can be added only while vitest collects tests.
}
