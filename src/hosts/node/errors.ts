import { getSystemErrorMap } from 'node:util';

/** An error's message, with a system error put in words after the file that it concerns. */
export function describeError(error: unknown): string {
  const { errno = 0, path, message = String(error) } = error as NodeJS.ErrnoException;
  return path ? `${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}` : message;
}
