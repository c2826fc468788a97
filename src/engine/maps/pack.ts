// A map with everything it was made from, as one value that survives JSON: for recordings, saved runs and pages.

import { basename, dirname, relative, resolve } from 'pathe';
import type { Content } from '../sim/content.ts';
import { type Files, fromBase64, isPackaged, memoryFiles } from './files.ts';
import { type LoadedMap, loadMap } from './load.ts';
import type { ReadOptions } from './schema/description.ts';

export interface MapPack extends ReadOptions {
  /** The map's own name in `files`. */
  readonly file: string;
  /** By their paths from the map's folder, so that they say nothing of where that was. */
  readonly files: Readonly<Record<string, string | { readonly base64: string }>>;
}

const packs = new WeakMap<LoadedMap, MapPack>();

/** A map is packed once, however many saves, recordings and clients need it. */
export function packMap(map: LoadedMap): MapPack {
  const pack = packs.get(map) ?? makePack(map);
  packs.set(map, pack);
  return pack;
}

/** Whether packing a map may take longer than a tick, and so should be done before play begins. */
export function isSlowToPack({ contents, width, height }: LoadedMap): boolean {
  const bytes = [...contents.values()].reduce((sum, { length }) => sum + length, 0);
  return bytes > 50_000 || (contents.size > 1 && width * height > 50_000);
}

function makePack(map: LoadedMap): MapPack {
  const fromMap = (path?: string): string | undefined => path && relative(dirname(map.file), path);
  const { floors, manifest } = map.options;
  const options = { ...map.options, floors: fromMap(floors), manifest: fromMap(manifest) };
  const file = basename(map.file);
  let { contents } = map;
  if (contents.size === 1) contents = new Map([...contents.values()].map((bytes) => [file, bytes]));
  else if (file !== map.file || floors !== options.floors || manifest !== options.manifest) {
    // Loading it again from its own folder shows by which path each file will be asked for.
    ({ contents } = loadMap(map.content, file, options, seenFrom(dirname(map.file), contents)));
  }
  const files = Object.fromEntries([...contents].map(([path, bytes]) => [path, encodeFile(bytes)]));
  return { file, ...options, readerVersion: map.readerVersion, files };
}

/** The same map again, with the same id. Its exit can lead only to a packaged map. Throws a `MapError`. */
export const unpackMap = (content: Content, { file, files, readerVersion = 1, ...options }: MapPack): LoadedMap =>
  loadMap(content, file, { ...options, readerVersion }, filesOf(files));

export function filesOf(files: MapPack['files']): Files {
  const decoded = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? content : fromBase64(content.base64),
  ]);
  return memoryFiles(Object.fromEntries(decoded));
}

/** Files that were read, by their paths from a folder. */
export function seenFrom(folder: string, contents: LoadedMap['contents']): Files {
  const files = memoryFiles(Object.fromEntries([...contents].map(([path, bytes]) => [resolve(path), bytes])));
  const full = (path: string): string => (isPackaged(path) ? resolve(path) : resolve(folder, path));
  return {
    read: (path) => files.read(full(path)),
    has: (path) => files.has(full(path)),
    list: (folder) => files.list(full(folder)),
  };
}

export function encodeFile(bytes: Uint8Array): MapPack['files'][string] {
  const text = bytes.includes(0) ? undefined : new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  if (text !== undefined && !text.includes('\ufffd')) return text;
  // In pieces, since a call takes only so many arguments. A sound file has megabytes, and a save must not hold up play.
  let binary = '';
  for (let i = 0; i < bytes.length; i += 8192)
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(i, i + 8192));
  return { base64: btoa(binary) };
}
