// What the matcher needs to know of vitest's tree of suites and tests.

import type { RunnerTask, RunnerTestCase } from 'vitest';

const flatten = (task: RunnerTask): RunnerTask[] => [
  task,
  ...(task.type === 'suite' ? task.tasks.flatMap(flatten) : []),
];

/** How many assertions each attempt of a test had made with its own `expect`, when it last took a snapshot. */
const assertionsSeen = new WeakMap<object, number>();

/**
 * Whether `test` is really the one that is asserting. The global `expect` names whichever test began last, so while
 * others run, a test must have just used the `expect` of its own context.
 */
export function isAsserting(test: RunnerTestCase): boolean {
  const overlaps = (task: RunnerTask): boolean => task !== test && task.type === 'test' && task.result?.state === 'run';
  if (!test.concurrent || !flatten(test.file).some(overlaps)) return true;
  const { expect } = test.context;
  const [before, now] = [assertionsSeen.get(expect) ?? 0, expect.getState().assertionCalls];
  assertionsSeen.set(expect, now);
  return now !== before;
}

/** Whether every test of a file ran to its end. One that was skipped, filtered out or failed may yet use a snapshot. */
export const ranWhole = (file: RunnerTask): boolean =>
  flatten(file).every(
    (task) => task.mode === 'todo' || (task.result?.state === 'pass' && !(task.type === 'test' && task.fails)),
  );
