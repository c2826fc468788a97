// `import 'raycast-term/vitest'` adds `expect(frame).toMatchFrameSnapshot()`.

import { relative } from 'node:path';
import { beforeEach, expect, type MatcherState, type RunnerTestCase } from 'vitest';
import { checkObject } from '../engine/schema/check.ts';
import type { Frame } from './frame.ts';
import { capture } from './matcher/compare.ts';
import { type FrameSnapshotOptions, findMismatch, TOLERANCES } from './matcher/mismatch.ts';
import { folderOf, usedSnapshots } from './matcher/obsolete.ts';
import { SnapshotFiles } from './matcher/store.ts';
import { isAsserting, nextCall } from './matcher/tasks.ts';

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

interface MatcherResult {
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
): MatcherResult {
  const { task, snapshotState: state, isNot, poll } = this as MatcherState & { task?: RunnerTestCase };
  if (isNot) throw new Error('toMatchFrameSnapshot cannot be used with "not"');
  if (poll) throw new Error('toMatchFrameSnapshot cannot be used with "poll"');
  if (!task || !isAsserting(task)) {
    throw new Error(
      "toMatchFrameSnapshot cannot tell which test this is. It works inside a test, with vitest 4.1 to 5, and a concurrent test must use its own expect: test.concurrent('name', ({ expect }) => ...)",
    );
  }
  if (typeof frame?.pixels !== 'function') throw new TypeError('toMatchFrameSnapshot expects a frame from renderFrame');
  const options = checkObject('toMatchFrameSnapshot', (typeof first === 'object' ? first : second) ?? {}, TOLERANCES);
  const name = typeof first === 'string' ? `${task.fullTestName} > ${first}` : task.fullTestName;

  const call = nextCall(task, name);
  const files = new SnapshotFiles(folderOf(state), name, call.count);
  usedSnapshots(state, task.file).add(files.baseName);
  const actual = capture(frame);
  const update = state.snapshotUpdateState;
  const title = `Frame snapshot \`${name} ${call.count}\``;
  const shown = (path: string): string => relative(process.cwd(), path);

  const pass = (counter: 'added' | 'updated' | 'matched'): MatcherResult => {
    if (counter !== 'matched') files.write(actual);
    files.removeDiff();
    state[counter].increment(task.id);
    return { pass: true, message: () => '' };
  };
  const fail = (...lines: string[]): MatcherResult => {
    if (!task.fails) state.unmatched.increment(task.id);
    return { pass: false, message: () => lines.join('\n') };
  };

  if (!files.exists || call.added) {
    if (update === 'none') return fail(`${title} is missing: run vitest -u, and commit ${shown(files.picture)}`);
    call.added = true;
    return pass('added');
  }
  const expected = files.read();
  const mismatch = expected && findMismatch(expected, actual, options);
  if (expected && !mismatch) return pass('matched');
  // A test that is marked as failing draws the wrong frame, so `-u` keeps its snapshot.
  if (update === 'all' && !task.fails) return pass('updated');
  if (!mismatch) return fail(`${title} is not a readable PNG: restore ${shown(files.picture)}, or run vitest -u`);
  files.writeDiff(mismatch.diffImage());
  return {
    ...fail(`${title} mismatched`, ...mismatch.reasons, `Expected, actual and difference: ${shown(files.diff)}`),
    ...(mismatch.textDiffers && { expected: expected.text, actual: actual.text }),
  };
}

expect.extend({ toMatchFrameSnapshot });

try {
  // So that a file whose last frame test was deleted has its snapshots reported too.
  beforeEach(({ task }) => void usedSnapshots(expect.getState().snapshotState, task.file));
} catch {
  // Hooks can be added only while vitest collects tests.
}
