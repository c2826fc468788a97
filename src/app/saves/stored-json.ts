// What all stored JSON has in common: a version, a schema, and one way to say that it cannot be used.

import { check, SchemaError } from '../../engine/schema/check.ts';
import { inside, isTable, mustBe, number, string, type Type } from '../../engine/schema/types.ts';

export const count = number(0, Number.MAX_SAFE_INTEGER, 1);
export const anyNumber = number(-Number.MAX_VALUE, Number.MAX_VALUE);
/** A name, an id or a path. */
export const label = string(10_000);

/** A table that another reader checks, such as a snapshot's state or a packed map. */
export const opaque =
  <T>(): Type<T> =>
  (value, field) =>
    isTable(value) ? (value as T) : mustBe(field, 'a table');

/** A table with any number of keys. */
export const tableOf =
  <T>(type: Type<T>): Type<Record<string, T>> =>
  (value, field) =>
    isTable(value)
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, type(item, inside(field, key)) as T]))
      : mustBe(field, 'a table');

/** Trimming also drops a byte order mark. */
export const parseJson = (text: string): unknown => JSON.parse(text.trim());

/** Throws if a stored value is newer than `version`, or does not fit its schema. */
export function checkStored<T>(type: Type<T>, value: unknown, name: string, version: number): T {
  if (isTable(value) && Number(value.version) > version)
    throw new Error('it was made by a later version; upgrade raycast-term');
  return check(type, value, name);
}

/** Why a stored file cannot be used, as the end of a sentence. */
export function describeFault(error: unknown): string {
  if (error instanceof SchemaError) return `it is damaged: ${error.message}`;
  if (error instanceof SyntaxError || error instanceof TypeError) return 'it is damaged';
  return (error as Error).message.split('\n')[0];
}
