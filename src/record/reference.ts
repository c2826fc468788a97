import { dirname, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type LoadedMap, loadMap, type MapOptions, packagedMaps, parseMap } from '../maps/load.ts';
import { beside } from '../maps/source.ts';
import type { MapReference } from './format.ts';

const packagedFile = (name: string): string => fileURLToPath(new URL(`../../maps/${name}.txt`, import.meta.url));

/** How the recording at `recording` names a map that was loaded with `options`. */
export function refer(map: LoadedMap, options: MapOptions, recording: string): MapReference {
  const path = (file?: string): string | undefined => file && relative(dirname(recording), file).replaceAll(sep, '/');
  const hasFile = map.files.includes(map.file);
  const packaged = hasFile ? packagedMaps().find((name) => packagedFile(name) === resolve(map.file)) : undefined;
  const mayBeSavedOver = !packaged && map.palette.length > 0;
  return {
    ...(packaged ? { packaged } : { file: path(map.file) }),
    id: map.id,
    walls: options.walls,
    floors: path(options.floors),
    manifest: path(options.manifest),
    text: !hasFile || mayBeSavedOver ? map.source : undefined,
  };
}

/** Loads the map that the recording at `recording` names. Throws a `MapError`. */
export function follow({ packaged, file = '', text, walls, ...paths }: MapReference, recording: string): LoadedMap {
  const path = packaged ? packagedFile(packaged) : beside(recording, file);
  const options = {
    walls,
    floors: paths.floors && beside(recording, paths.floors),
    manifest: paths.manifest && beside(recording, paths.manifest),
  };
  return text === undefined ? loadMap(path, options) : parseMap(text, { ...options, file: path });
}
