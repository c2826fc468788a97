// What all stored JSON has in common: a version, a schema, and one way to say that it cannot be used.

import { check, SchemaError } from '../../engine/schema/check.ts';
import { inside, isTable, mustBe, number, record, string, type Type } from '../../engine/schema/types.ts';
import { firstLineOf } from '../../engine/world/text.ts';
import type { Store } from './store.ts';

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

/** A store's JSON file, or undefined if there is none. Throws an Error that names the file, if it cannot be used. */
export function readStored<T>(store: Store, file: string, type: Type<T>, version: number): T | undefined {
  try {
    const text = store.read(file);
    return text === undefined ? undefined : checkStored(type, parseJson(text), file.split(/[./]/)[0], version);
  } catch (error) {
    throw new Error(`${store.where?.(file) ?? file} cannot be used: ${describeFault(error)}`);
  }
}

/** The secret in a store's file. If there is none, `fresh` is stored. Throws if the file cannot be read or written. */
export async function storedSecret(store: Store, file: string, fresh: string): Promise<string> {
  const stored = readStored(store, file, record({ version: count, secret: label }), 1)?.secret;
  if (!stored) await store.write(file, `${JSON.stringify({ version: 1, secret: fresh })}\n`);
  return stored || fresh;
}

/** Why a stored file cannot be used, as the end of a sentence. */
export function describeFault(error: unknown): string {
  if (error instanceof SchemaError) return `it is damaged: ${error.message}`;
  if (error instanceof SyntaxError || error instanceof TypeError) return 'it is damaged';
  return firstLineOf(error);
}
