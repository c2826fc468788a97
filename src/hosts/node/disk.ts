import { readdirSync, readFileSync, statSync } from 'node:fs';
import type { Files } from '../../core/maps/files.ts';
import { MAX_FILE_BYTES } from '../../core/maps/limits.ts';
import * as maps from '../../core/maps/load.ts';

export const disk: Files = {
  /** Only a regular file is read: a pipe or a device might never end. */
  read(path) {
    try {
      const stats = statSync(path);
      if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
      if (stats.size > MAX_FILE_BYTES) throw new Error(`it is over the limit of ${MAX_FILE_BYTES >> 20} MB`);
      return readFileSync(path);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
      throw new Error(code === 'EACCES' ? 'permission denied' : message);
    }
  },
  has(path) {
    try {
      return statSync(path).isFile();
    } catch {
      return false;
    }
  },
  list(folder) {
    try {
      return readdirSync(folder).sort();
    } catch {
      return [];
    }
  },
};

/** Reads a map file in any format, or the packaged map of that name. Throws a `MapError`. */
export const loadMap = (nameOrPath: string, options?: maps.MapOptions): maps.LoadedMap =>
  maps.loadMap(nameOrPath, options, disk);

/** Reads a map from text, and its images from the disk. Throws a `MapError`. */
export const parseMap = (text: string, options?: maps.MapOptions & { file?: string }): maps.LoadedMap =>
  maps.parseMap(text, options, disk);

/** What no output made from a map may replace: the files that it was read from, and the maps that it lists or leads to. */
export function inputsOf(map: maps.LoadedMap): string[] {
  const names = [map.next, ...(map.campaign?.levels.map((level) => level.map.name) ?? [])];
  return [...map.files, ...names.flatMap((next) => maps.findNext({ ...map, next }) ?? [])];
}
