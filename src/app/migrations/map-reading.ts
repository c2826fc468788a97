// Release 0.2 misread some maps from other editors and games. A game stored then goes on in the map as it was read then.

import type { Files } from '../../engine/maps/files.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { MapError } from '../../engine/maps/problems.ts';
import { loadMap } from '../content.ts';

/** Returns the map as release 0.2 read it, if that reading has the stored id. Otherwise returns the map unchanged. */
export function mapAsStored(map: LoadedMap, storedId: string | undefined): LoadedMap {
  if (map.readerVersion === undefined || map.id === storedId) return map;
  const { file, options, contents, origin } = map;
  // A map that was parsed from text is only in `contents`.
  const files: Files = {
    read: (path) => contents.get(path) ?? origin.read(path),
    has: (path) => contents.has(path) || origin.has(path),
    list: (folder) => origin.list(folder),
  };
  try {
    const old = loadMap(file, { ...options, readerVersion: 1 }, files, map.content);
    return old.id === storedId ? old : map;
  } catch (error) {
    if (error instanceof MapError) return map;
    throw error;
  }
}
