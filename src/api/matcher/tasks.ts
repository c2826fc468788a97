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

/** Whether every test of a file passed. One that was skipped, filtered out or failed may not have reached its snapshots. */
export const allTestsPassed = (file: RunnerTask): boolean =>
  flatten(file).every(
    (task) => task.mode === 'todo' || (task.result?.state === 'pass' && !(task.type === 'test' && task.fails)),
  );

/** One call of the matcher in one test, over all of that test's attempts. */
export interface MatcherCall {
  /** From 1, among the file's snapshots of the same name. */
  readonly count: number;
  readonly testId: string;
  attempt: number;
  /** Whether this run made the snapshot, so that a retry has nothing older to be compared with. */
  added?: boolean;
}

const callsOfFile = new WeakMap<object, Map<string, MatcherCall[]>>();

/** Numbers snapshots as vitest does: by name within a file, with a retry or repeat using its first attempt's again. */
export function nextCall({ file, id, result }: RunnerTestCase, name: string): MatcherCall {
  const byName = callsOfFile.get(file) ?? new Map<string, MatcherCall[]>();
  const calls = byName.get(name) ?? [];
  callsOfFile.set(file, byName.set(name, calls));
  const attempt = (result?.retryCount ?? 0) + (result?.repeatCount ?? 0);
  let call = calls.find((each) => each.testId === id && each.attempt !== attempt);
  if (!call) {
    call = { count: calls.length + 1, testId: id, attempt };
    calls.push(call);
  }
  call.attempt = attempt;
  return call;
}
