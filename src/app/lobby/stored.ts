// How a server's state lies in a store: each entry is JSON that names its format and version.

import type { LoadedMap } from '../../engine/maps/load.ts';
import { type MapPack, packMap } from '../../engine/maps/pack.ts';
import type { Snapshot } from '../../engine/sim/snapshot.ts';
import { jsonInSlices, type Pause } from '../../engine/world/json.ts';
import type { Store } from '../saves/store.ts';
import type { KeptPlace } from './places.ts';

const VERSION = 1;

const entry = (kind: string, content: object): object => ({
  format: `raycast-term ${kind}`,
  version: VERSION,
  ...content,
});

export const entryText = <T extends object>(kind: string, content: T): string => JSON.stringify(entry(kind, content));

/** Throws if it is damaged, or something else. */
export function parseEntry<T>(text: string, kind: string): T {
  let entry: { format?: string; version?: number } | null;
  try {
    entry = JSON.parse(text);
  } catch {
    throw new Error('it is damaged');
  }
  if (entry?.format !== `raycast-term ${kind}`) throw new Error(`it is not a saved ${kind}`);
  if (entry.version !== VERSION) throw new Error('it was made by a later version; upgrade raycast-term');
  return entry as T;
}

export interface SavedRoom {
  /** The id of the map that the room began with. */
  readonly first: string;
  readonly level: { readonly file: string; readonly pack: MapPack };
  readonly snapshot: Snapshot;
  /** The person behind each player in the snapshot, by the player's id. */
  readonly seats: readonly (readonly [number, string])[];
  readonly places: readonly [string, KeptPlace][];
}

const levels = new WeakMap<LoadedMap, SavedRoom['level']>();

export function levelOf(map: LoadedMap): SavedRoom['level'] {
  const level = levels.get(map) ?? { file: map.file, pack: packMap(map) };
  levels.set(map, level);
  return level;
}

export const roomText = (room: SavedRoom, pause: Pause): Promise<string> => jsonInSlices(entry('room', room), pause);

export function parseRoom(text: string): SavedRoom {
  const room = parseEntry<SavedRoom>(text, 'room');
  if (!room.snapshot?.map) throw new Error('it is damaged');
  return room;
}

/** The first free name for a copy of an entry that could not be used. */
export function backupName(store: Store, name: string): string {
  const taken = store.list();
  let n = 1;
  while (taken.includes(`${name}.backup-${n}`)) n++;
  return `${name}.backup-${n}`;
}
