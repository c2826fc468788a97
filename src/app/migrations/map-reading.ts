// A snapshot or a version 1 recording only names its map and gives its id. Since release 0.2 the packaged maps have
// changed, and some maps from other editors are read differently. The stored game goes on in the map as it was then.

import { gunzipSync, strFromU8, strToU8 } from 'fflate';
import { basename } from 'pathe';
import { type Files, fromBase64, isPackaged } from '../../engine/maps/files.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { MapError } from '../../engine/maps/problems.ts';
import { parseDescent } from '../../game/descent/names.ts';
import { loadMap } from '../content.ts';
import { oldFloor } from './descent-floors.ts';
import { MAPS_0_2 } from './packaged-maps-data.ts';

let oldTexts: Record<string, string | undefined> | undefined;

/** A packaged file as release 0.2 had it. */
function oldPackaged(path: string): Uint8Array | undefined {
  const floor = parseDescent(basename(path, '.txt'));
  if (floor) return strToU8(oldFloor(floor));
  oldTexts ??= JSON.parse(strFromU8(gunzipSync(fromBase64(MAPS_0_2))));
  const text = oldTexts?.[basename(path)];
  return text === undefined ? undefined : strToU8(text);
}

/** Returns the map as release 0.2 had it and read it, if that has the stored id. Otherwise returns the map unchanged. */
export function mapAsStored(map: LoadedMap, storedId: string | undefined): LoadedMap {
  if (map.id === storedId) return map;
  const { file, options, contents, origin } = map;
  // A map that was parsed from text is only in `contents`.
  const files: Files = {
    read: (path) => (isPackaged(path) ? oldPackaged(path) : undefined) ?? contents.get(path) ?? origin.read(path),
    has: (path) => contents.has(path) || origin.has(path),
    list: (folder) => origin.list(folder),
  };
  try {
    const old = loadMap(file, { ...options, readerVersion: 1 }, files, map.content);
    // Its exit leads to today's maps.
    return old.id === storedId ? { ...old, origin } : map;
  } catch (error) {
    if (error instanceof MapError) return map;
    throw error;
  }
}
