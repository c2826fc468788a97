// How a server's state lies in a store: each entry is JSON that names its format and version.

import type { Store } from '../session/store.ts';

const VERSION = 1;

export const recordText = <T extends object>(kind: string, content: T): string =>
  JSON.stringify({ format: `raycast-term ${kind}`, version: VERSION, ...content });

/** Undefined if there is none. Throws if it is damaged, or something else. */
export function readRecord<T>(store: Store, name: string, kind: string): T | undefined {
  const text = store.read(name);
  if (text === undefined) return undefined;
  let record: { format?: string; version?: number } | null;
  try {
    record = JSON.parse(text);
  } catch {
    throw new Error('it is damaged');
  }
  if (record?.format !== `raycast-term ${kind}`) throw new Error(`it is not a saved ${kind}`);
  if (record.version !== VERSION) throw new Error('it was made by a later version; upgrade raycast-term');
  return record as T;
}

/** Copies an entry that could not be used to a name of its own, and returns words that say so. */
export function setAside(store: Store, name: string, error: unknown): string {
  const taken = store.list();
  let n = 1;
  while (taken.includes(`${name}.backup-${n}`)) n++;
  const backup = `${name}.backup-${n}`;
  // The entry itself stays until the room is next saved.
  store.write(backup, store.read(name) ?? '').catch(() => {});
  return `its file is kept as ${store.where?.(backup) ?? backup}: ${(error as Error).message}`;
}
