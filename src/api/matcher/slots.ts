import type { RunnerTestCase } from 'vitest';

/** One call of the matcher in one test, over all of that test's attempts. */
export interface Slot {
  /** From 1, among the file's snapshots of the same name. */
  readonly count: number;
  readonly testId: string;
  attempt: number;
  /** Whether this run made the snapshot, so that a retry has nothing older to be compared with. */
  added?: boolean;
}

const slotsOfFile = new WeakMap<object, Map<string, Slot[]>>();

/** Numbers snapshots as vitest does: by name within a file, with a retry or repeat using its first attempt's again. */
export function takeSlot({ file, id, result }: RunnerTestCase, name: string): Slot {
  const byName = slotsOfFile.get(file) ?? new Map<string, Slot[]>();
  const slots = byName.get(name) ?? [];
  slotsOfFile.set(file, byName.set(name, slots));
  const attempt = (result?.retryCount ?? 0) + (result?.repeatCount ?? 0);
  let slot = slots.find((each) => each.testId === id && each.attempt !== attempt);
  if (!slot) {
    slot = { count: slots.length + 1, testId: id, attempt };
    slots.push(slot);
  }
  slot.attempt = attempt;
  return slot;
}
