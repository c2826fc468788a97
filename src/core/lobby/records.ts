// How a server's state lies in a store: each entry is JSON that names its format and version.

import type { Store } from '../session/store.ts';

const VERSION = 1;

export const recordText = <T extends object>(kind: string, content: T): string =>
  JSON.stringify({ format: `raycast-term ${kind}`, version: VERSION, ...content });

/** Throws if it is damaged, or something else. */
export function parseRecord<T>(text: string, kind: string): T {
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

/** The first free name for a copy of an entry that could not be used. */
export function backupName(store: Store, name: string): string {
  const taken = store.list();
  let n = 1;
  while (taken.includes(`${name}.backup-${n}`)) n++;
  return `${name}.backup-${n}`;
}
