// A map with everything it was made from, as one value that survives JSON: for recordings, saved runs and pages.

import { basename, dirname, relative, resolve } from 'pathe';
import type { MapOptions } from './description.ts';
import { beside, type Files, fromBase64, memoryFiles } from './files.ts';
import { type LoadedMap, loadMap } from './load.ts';

export interface MapPack extends MapOptions {
  /** The map's own name in `files`. */
  readonly file: string;
  /** By their paths from the map's folder, so that they say nothing of where that was. */
  readonly files: Readonly<Record<string, string | { readonly base64: string }>>;
}

export function packMap(map: LoadedMap): MapPack {
  const fromMap = (path?: string): string | undefined => path && relative(dirname(map.file), path);
  const { floors, manifest } = map.options;
  const options = { ...map.options, floors: fromMap(floors), manifest: fromMap(manifest) };
  const file = basename(map.file);
  // Loading it again from its own folder shows by which path each file will be asked for.
  const contents =
    map.contents.size === 1
      ? [...map.contents.values()].map((bytes) => [file, bytes] as const)
      : [...loadMap(file, options, seenFromFolder(map)).contents];
  return { file, ...options, files: Object.fromEntries(contents.map(([path, bytes]) => [path, encodeFile(bytes)])) };
}

/** The same map again, with the same id. Its exit can lead only to a packaged map. Throws a `MapError`. */
export const unpackMap = ({ file, files, ...options }: MapPack): LoadedMap => loadMap(file, options, filesOf(files));

export function filesOf(files: MapPack['files']): Files {
  const decoded = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : fromBase64(content.base64),
  ]);
  return memoryFiles(Object.fromEntries(decoded));
}

function seenFromFolder({ file, contents }: LoadedMap): Files {
  const files = memoryFiles(Object.fromEntries([...contents].map(([path, bytes]) => [resolve(path), bytes])));
  const full = (path: string): string => resolve(beside(file, path));
  return {
    read: (path) => files.read(full(path)),
    has: (path) => files.has(full(path)),
    list: (folder) => files.list(full(folder)),
  };
}

export function encodeFile(bytes: Uint8Array): MapPack['files'][string] {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  if (!/[\0\ufffd]/.test(text)) return text;
  return { base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')) };
}
