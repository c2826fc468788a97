import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import type { Files } from '../../engine/maps/files.ts';
import * as maps from '../../engine/maps/load.ts';
import { MapError } from '../../engine/maps/problems.ts';
import type { MapOptions } from '../../engine/maps/schema/description.ts';
import { MAX_FILE_BYTES } from '../../engine/maps/schema/limits.ts';
import { goTargets } from '../../engine/maps/targets.ts';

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
export const loadMap = (nameOrPath: string, options?: MapOptions): maps.LoadedMap =>
  maps.loadMap(nameOrPath, options, disk);

/** The files that a map's exit, its `go` steps and its campaign name, each with how it is to be read. */
function waysOn(map: maps.LoadedMap): { file?: string; options: MapOptions }[] {
  const own = map.campaign?.map ?? map;
  const names = [own.next, ...goTargets(own.description).map(({ name }) => name)];
  return [
    ...names.map((next) => ({ file: maps.findNext({ ...own, next }), options: {} })),
    ...(map.campaign?.levels ?? []).map(({ map: { name }, level, walls }) => ({
      file: maps.findNext({ ...map, next: name }),
      options: { level, walls },
    })),
  ];
}

/** What no output made from a map may replace: its files, and those of every map that it lists or can lead to. */
export function inputsOf(first: maps.LoadedMap): string[] {
  const found = [first];
  const broken: MapError[] = [];
  const seen = new Set<string>();
  for (const map of found) {
    for (const { file, options } of waysOn(map)) {
      // Packaged maps are not on the disk, and the descent has no end.
      if (file === undefined || !disk.has(file)) continue;
      const key = `${realpathSync(file)} ${options.level}`;
      if (seen.has(key)) continue;
      seen.add(key);
      try {
        found.push(loadMap(file, options));
      } catch (error) {
        if (!(error instanceof MapError)) throw error;
        broken.push(error);
      }
    }
  }
  return [...found, ...broken].flatMap(({ files }) => files);
}
