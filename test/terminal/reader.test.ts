import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { InputReader } from '../../src/hosts/terminal/input/reader.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Plays bytes and silences (in milliseconds), and names the events. */
function hear(replyDue: boolean, ...script: (string | number)[]) {
  const heard: string[] = [];
  const reader = new InputReader(
    (event) => heard.push(event.type === 'key' ? event.key : event.type),
    () => replyDue,
  );
  for (const step of script) {
    if (typeof step === 'number') vi.advanceTimersByTime(step);
    else reader.read(Buffer.from(step));
  }
  return heard;
}

test('a lone ESC is the key after 100 ms of silence', () => {
  expect(hear(false, '\x1b', 99)).toEqual([]);
  expect(hear(false, '\x1b', 105)).toEqual(['escape']);
  expect(hear(false, '\x1b', 99, '[A', 2000)).toEqual(['up']);
});

test('while a reply is due the wait is a second', () => {
  expect(hear(true, '\x1b', 990, '[0n', 2000)).toEqual(['status']);
  expect(hear(true, '\x1b', 1005)).toEqual(['escape']);
});

test('the reply itself ends that wait', () => {
  expect(hear(true, '\x1b', 20, '\x1b[0n')).toEqual(['escape', 'status']);
});

test('the rest of a sequence is waited for, but not forever', () => {
  expect(hear(false, '\x1b[', 900, '0', 900, 'n')).toEqual(['status']);
  expect(hear(false, '\x1bP', 1005, 'w')).toEqual(['w']);
});
