import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { beside, isPackaged } from '../../core/maps/files.ts';
import { type LoadedMap, type MapOptions, packagedFile } from '../../core/maps/load.ts';
import type { MapReference } from '../../core/recording/format.ts';
import { loadMap, parseMap } from './disk.ts';

/** Where a file really is: `..` leads elsewhere from a folder than from a link to it. */
const real = (file: string): string => join(realpathSync(dirname(file)), basename(file));

/** How the recording at `recording` names a map that was loaded with `options`. */
export function refer(map: LoadedMap, options: MapOptions, recording: string): MapReference {
  const path = (file?: string): string | undefined =>
    file && relative(dirname(real(recording)), real(file)).replaceAll(sep, '/');
  const hasFile = map.files.includes(map.file);
  const packaged = isPackaged(map.file) ? basename(map.file, '.txt') : undefined;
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
  const path = packaged ? packagedFile(packaged) : beside(real(recording), file);
  const options = {
    walls,
    floors: paths.floors && beside(real(recording), paths.floors),
    manifest: paths.manifest && beside(real(recording), paths.manifest),
  };
  return text === undefined ? loadMap(path, options) : parseMap(text, { ...options, file: path });
}
