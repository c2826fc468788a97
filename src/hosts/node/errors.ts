import { getSystemErrorMap } from 'node:util';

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
