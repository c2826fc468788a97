import { realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'pathe';
import { isExploreMap, loadMap } from '../../app/content.ts';
import { DESCENT, floorOf } from '../../app/saves/parts.ts';
import { isPackaged } from '../../engine/maps/files.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { encodeFile, type MapPack, packMap, seenFrom } from '../../engine/maps/pack.ts';
import { readPage } from '../package.ts';
import { linkedMaps } from './disk.ts';

const MOST_MAPS = 1000;
const MOST_BYTES = 50 << 20;

/** A map, and every map of the author's own that play can lead to from it. Packaged maps are in the page's script. */
function mapsFrom(first: LoadedMap): LoadedMap[] {
  const found: LoadedMap[] = [];
  for (const map of linkedMaps(first)) {
    if (map instanceof Error) throw map;
    if (found.push(map) > MOST_MAPS) throw new Error(`a page holds at most ${MOST_MAPS} maps`);
  }
  return found;
}

const isOutside = (folder: string, path: string): boolean =>
  /^\.\.(\/|$)/.test(relative(folder, path)) || isAbsolute(relative(folder, path));

const ownFiles = (first: LoadedMap): [string, Uint8Array][] =>
  mapsFrom(first).flatMap(({ contents }) => [...contents].filter(([path]) => !isPackaged(path)));

/** The files of a game, each once. Throws at any that is not truly under `root`. */
function gather(first: LoadedMap, root: string): Map<string, Uint8Array> {
  const files = new Map(new Map(ownFiles(first).map((file) => [resolve(file[0]), file])).values());
  for (const path of files.keys()) {
    if (isOutside(realpathSync(root), realpathSync(path))) {
      throw new Error(
        `${path} lies outside ${root}, and a page may be published: to embed it, name a folder that holds both with --root`,
      );
    }
  }
  if ([...files.values()].reduce((sum, { length }) => sum + length, 0) > MOST_BYTES) {
    throw new Error(`a page holds at most ${MOST_BYTES >> 20} MB of files`);
  }
  return files;
}

/** How to read a map from another folder. */
function readingFrom(folder: string, { file, options }: LoadedMap): Omit<MapPack, 'files'> {
  const from = (path?: string): string | undefined => (path && !isPackaged(path) ? relative(folder, path) : path);
  return { ...options, floors: from(options.floors), manifest: from(options.manifest), file: from(file) as string };
}

/** The folder from which a page names its files: `root`, or one as far above it as the maps' own paths climb. */
function topFolder(map: LoadedMap, root: string, contents: LoadedMap['contents']): string {
  const start = isOutside(root, map.file) ? dirname(map.file) : root;
  const { file, ...options } = readingFrom(start, map);
  let top = start;
  for (const [path] of ownFiles(loadMap(file, options, seenFrom(start, contents), map.content))) {
    if (isAbsolute(path)) {
      throw new Error(
        `${path} is named by an absolute path, which a page cannot follow: name it from the map's folder`,
      );
    }
    const above = join(start, /^(\.\.\/)*/.exec(path)?.[0] ?? '');
    if (isOutside(top, above)) top = above;
  }
  return top;
}

function packGame(map: LoadedMap, root: string): { pack: MapPack; embedded: string[] } {
  // The open world has no file on the disk.
  if (isExploreMap(map)) return { pack: packMap(map), embedded: [] };
  const contents = gather(map, root);
  const top = topFolder(map, root, contents);
  const files = Object.fromEntries([...contents].map(([path, bytes]) => [relative(top, path), encodeFile(bytes)]));
  return { pack: { ...readingFrom(top, map), files }, embedded: [...contents.keys()] };
}

/** A game's title, its bundled code, and the bytes of its image. */
interface PageGame {
  readonly title: string;
  readonly code: string;
  readonly image?: Uint8Array;
}

/** One HTML file that plays a map, and the map's files that went into it. `name` is the map as the user named it. */
export function exportPage(
  map: LoadedMap,
  name: string,
  root: string,
  game?: PageGame,
): { html: string; embedded: string[] } {
  const { pack, embedded } = packGame(map, root);
  const page = readPage(game ? 'export-game' : 'export', game?.title);
  const packedGame = game && { code: game.code, image: game.image && Buffer.from(game.image).toString('base64') };
  // A descent that was named with no seed is that of the day on which the page is opened.
  const file = floorOf(map) && !/\d/.test(name) ? DESCENT : pack.file;
  // With no `<` in it, no map's text or game's code can close the script.
  const data = JSON.stringify({ ...pack, file, game: packedGame }).replaceAll('<', '\\u003c');
  return { html: page.replace('type="application/json">', (tag) => tag + data), embedded };
}
