import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { MapError } from '../../engine/maps/problems.ts';
import type { ReadOptions } from '../../engine/maps/schema/description.ts';
import { disk, loadMap } from './disk.ts';

const POLL_MS = 100;

/** Differs whenever a file has been written, replaced, removed or made. */
function stamp(file: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(file);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return 'missing';
  }
}

/** Whether a file no longer holds what a map was made from. */
function isStale({ contents }: LoadedMap, file: string): boolean {
  const bytes = contents.get(file);
  return bytes !== undefined && disk.has(file) && !readFileSync(file).equals(bytes);
}

/** The stamp of a file as a map read it. One that was saved since then gets a stamp that no file has. */
function stampAsLoaded(result: LoadedMap | MapError, file: string): string {
  if (!(result instanceof MapError) && result.missing.has(file)) return 'missing';
  const current = stamp(file);
  try {
    return !(result instanceof MapError) && isStale(result, file) ? 'stale' : current;
  } catch {
    return 'unreadable';
  }
}

/**
 * Loads a map again whenever it or a file that it names is saved, and returns a function that stops watching.
 * It polls the paths: unlike a watch on a file or its folder, that survives saving by renaming, links, folders that
 * do not exist yet, and network drives.
 */
export function watchMap(
  map: LoadedMap,
  options: ReadOptions,
  onChange: (result: LoadedMap | MapError) => void,
): () => void {
  let loaded = new Map(map.files.map((file) => [file, stampAsLoaded(map, file)]));
  let previous = loaded;
  const timer = setInterval(() => {
    const now = new Map([...loaded.keys()].map((file) => [file, stamp(file)]));
    const differs = (then: ReadonlyMap<string, string>): boolean =>
      [...now].some(([file, value]) => then.get(file) !== value);
    // A save is over once the files have been still for one poll.
    const saved = differs(loaded) && !differs(previous);
    previous = now;
    if (!saved) return;
    const result = reload(map, options);
    loaded = new Map([map.file, ...result.files].map((file) => [file, now.get(file) ?? stampAsLoaded(result, file)]));
    onChange(result);
  }, POLL_MS).unref();
  return () => clearInterval(timer);
}

function reload({ file, content }: LoadedMap, options: ReadOptions): LoadedMap | MapError {
  try {
    // A full path, so that a packaged map of the same name cannot take the place of a file that is briefly gone.
    return loadMap(stamp(file) === 'missing' ? resolve(file) : file, options, content);
  } catch (error) {
    if (error instanceof MapError) return error;
    throw error;
  }
}
