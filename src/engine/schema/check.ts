// Checks a value that has no text to point into, such as an option, an argument or a stored file's JSON.

import type { Where } from '../maps/problems.ts';
import type { Path, Type } from './types.ts';

/** A value is not of its type. On the command line this is bad usage, and in a stored file it is damage. */
export class SchemaError extends RangeError {}

/** Returns the value as its type, or throws a SchemaError for the first thing wrong. Messages call the value `name`. */
export function check<T>(type: Type<T>, value: unknown, name: string): T {
  const locate =
    (path: Path): Where =>
    () => ({ file: name, line: 1, column: 1, text: path.join('.') });
  const fail = (where: Where, message: string): never => {
    const { text: path } = where();
    throw new SchemaError(path.split('.').length > 2 ? `${message} (at ${path})` : message);
  };
  return type(value, { path: [name], locate, report: { error: fail, warn: fail } }) as T;
}
