import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'pathe';
import * as maps from '../../app/content.ts';
import { type Files, isPackaged } from '../../engine/maps/files.ts';
import { type LoadedMap, loadNext } from '../../engine/maps/load.ts';
import { MapError } from '../../engine/maps/problems.ts';
import type { ReadOptions } from '../../engine/maps/schema/description.ts';
import { MAX_FILE_BYTES } from '../../engine/maps/schema/limits.ts';
import { goTargets } from '../../engine/maps/targets.ts';
import type { Content } from '../../engine/sim/content.ts';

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
export const loadMap = (nameOrPath: string, options?: ReadOptions, content?: Content): LoadedMap =>
  maps.loadMap(nameOrPath, options, disk, content);

const hasOwnFiles = ({ contents }: LoadedMap): boolean => [...contents.keys()].some((file) => !isPackaged(file));

/**
 * Yields a map, and each of the author's maps that its exits and `go` actions lead to, or the error that loading one
 * gives. Packaged maps are not followed, since the descent has no end.
 *
 * `unreachable` adds the maps that are named but never played: all of a campaign's levels, and their own `next` maps.
 * It also counts a file once, by whatever symbolic links it is reached.
 */
export function* linkedMaps(first: LoadedMap, unreachable = false): Generator<LoadedMap | MapError> {
  const keyOf = ({ file, options }: LoadedMap): string =>
    `${unreachable && disk.has(file) ? realpathSync(file) : resolve(file)} ${options.level}`;
  const found = new Map([[keyOf(first), first]]);
  const listed = new Set<string>();
  for (const map of found.values()) {
    yield map;
    const { file, options, origin, campaign, description } = map;
    if (!hasOwnFiles(map)) continue;
    // With `unreachable`, a campaign's next level is loaded below with all the others, so the exit stands for the map's own.
    const loaders = [() => loadNext((unreachable && campaign?.map) || map)];
    loaders.push(...goTargets(description).map((go) => () => loadNext(map, go.name)));
    if (unreachable && campaign) {
      const levels = listed.has(file) ? [] : campaign.levels;
      loaders.push(
        ...levels.map((_, i) => () => maps.loadMap(file, { ...options, level: String(i + 1) }, origin, map.content)),
      );
      listed.add(file);
    }
    for (const load of loaders) {
      try {
        const next = load();
        if (next && hasOwnFiles(next) && !found.has(keyOf(next))) found.set(keyOf(next), next);
      } catch (error) {
        if (!(error instanceof MapError)) throw error;
        yield error;
      }
    }
  }
}

/** The files that no output made from a map may replace: its own, and those of every map that it links to. */
export const inputsOf = (first: LoadedMap): string[] =>
  [...linkedMaps(first, true)].flatMap((each) => (each instanceof MapError ? each.files.filter(disk.has) : each.files));
