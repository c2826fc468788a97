import { getSystemErrorMap } from 'node:util';
import { Loop } from '../../app/session/loop.ts';
import { systemClock } from '../clock.ts';

/** An error's message, with a system error put in words after the file that it concerns. */
export function describeError(error: unknown): string {
  const { errno = 0, path, message = String(error) } = error as NodeJS.ErrnoException;
  return path ? `${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}` : message;
}

/** `work`, with whatever it throws given to `fail`. */
export const guarded =
  <Args extends unknown[]>(work: (...args: Args) => void, fail: (error: unknown) => void) =>
  (...args: Args): void => {
    try {
      work(...args);
    } catch (error) {
      fail(error);
    }
  };

/** A loop in real time, in which whatever a tick or a frame throws is given to `fail`. */
export const guardedLoop = (fail: (error: unknown) => void): Loop =>
  new Loop({ ...systemClock, after: (delay, wake) => systemClock.after(delay, guarded(wake, fail)) });
