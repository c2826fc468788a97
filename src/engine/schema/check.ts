// Checks a value that has no text to point into, such as an option, an argument or a stored file's JSON.

import { quote } from '../maps/problems.ts';
import { printable } from '../world/text.ts';
import { objectWith, type Table, type Type } from './types.ts';

/** The caller asked for something impossible. The command exits with status 2 for it. */
export class UsageError extends RangeError {}

/** A value is not of its type. In a stored file this means damage, which its reader should say. */
export class SchemaError extends UsageError {}

function show(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (Array.isArray(value)) {
    const isShort = value.length <= 4 && !value.some(Array.isArray);
    return isShort ? `[${value.map(show).join(', ')}]` : `a list of ${value.length} items`;
  }
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function refuse(message: string): never {
  throw new SchemaError(printable(message));
}

/**
 * Returns the value as its type, or throws a SchemaError for the first thing that is wrong. Messages call the value
 * `name`, as in `save.players[0].x must be a number from 0 to 9, not "a"`.
 */
export function check<T>(type: Type<T>, value: unknown, name: string): T {
  const throwIt = (_where: unknown, message: string): never => refuse(message);
  return type(value, {
    path: [],
    report: { error: throwIt, warn: throwIt },
    locate: () => () => refuse(`${name} is not in a file`),
    inCode: {
      nameOf: (path) => name + path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`)).join(''),
      show: (path) => show(path.reduce((parent, key) => Object(parent)[key], value)),
    },
  }) as T;
}

/** Throws if the object given to `call` has a key that is not `known`, and suggests the key that was probably meant. */
export function checkKeys(call: string, object: unknown, known: readonly string[]): void {
  try {
    check(objectWith(known), object, 'options');
  } catch (error) {
    refuse(`${call}: ${(error as Error).message}`);
  }
}

/** Checks the keys and values of the object given to `call`. Returns a copy, without the keys that are undefined. */
export function checkObject<Keys extends Record<string, Type<unknown>>>(
  call: string,
  object: unknown,
  keys: Keys,
): Table<Keys> {
  checkKeys(call, object, Object.keys(keys));
  const checked: Record<string, unknown> = {};
  for (const [key, type] of Object.entries(keys)) {
    const value = (object as Record<string, unknown>)[key];
    if (value !== undefined) checked[key] = check(type, value, `${call}: ${key}`);
  }
  return checked as Table<Keys>;
}
