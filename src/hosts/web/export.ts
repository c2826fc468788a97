import { readFileSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve } from 'pathe';
import { isPackaged } from '../../core/maps/files.ts';
import { type LoadedMap, loadMap, loadNext } from '../../core/maps/load.ts';
import { encodeFile, filesOf, type MapPack } from '../../core/maps/pack.ts';
import { goTargets } from '../../core/maps/targets.ts';
import { PACKAGE } from '../package.ts';

const MOST_MAPS = 1000;
const MOST_BYTES = 50 << 20;

const keyOf = ({ file, options }: LoadedMap): string => `${resolve(file)} ${options.level}`;

/** A map, and every map of the author's own that play can lead to from it. */
function mapsFrom(first: LoadedMap): LoadedMap[] {
  const found = new Map([[keyOf(first), first]]);
  for (const map of found.values()) {
    for (const go of [undefined, ...goTargets(map.description)]) {
      const next = loadNext(map, go?.name);
      // What is packaged or generated is in the page's script already.
      const isOwn = next?.files.some((file) => next.contents.has(file) && !isPackaged(file));
      if (next && isOwn) found.set(keyOf(next), next);
    }
    if (found.size > MOST_MAPS) throw new Error(`a page holds at most ${MOST_MAPS} maps`);
  }
  return [...found.values()];
}

/** The files of a game, by their paths from `root`. Throws at any that is not truly under it. */
function gather(first: LoadedMap, root: string): Map<string, Uint8Array> {
  const isOutside = (from: string, path: string): boolean =>
    /^\.\.(\/|$)/.test(relative(from, path)) || isAbsolute(relative(from, path));
  const files = new Map<string, Uint8Array>();
  for (const [path, bytes] of mapsFrom(first).flatMap(({ contents }) => [...contents])) {
    if (isPackaged(path)) continue;
    if (isOutside(root, path) || isOutside(realpathSync(root), realpathSync(path))) {
      throw new Error(
        `${path} lies outside ${root}, and a page may be published: to embed it, name a folder that holds both with --root`,
      );
    }
    files.set(relative(root, path), bytes);
  }
  if ([...files.values()].reduce((sum, { length }) => sum + length, 0) > MOST_BYTES) {
    throw new Error(`a page holds at most ${MOST_BYTES >> 20} MB of files`);
  }
  return files;
}

/** One HTML file that plays a map, and the files that went into it, by their paths from `root`. */
export function exportPage(map: LoadedMap, root: string): { html: string; embedded: string[] } {
  const contents = gather(map, root);
  const fromRoot = (path?: string): string | undefined =>
    path && contents.has(relative(root, path)) ? relative(root, path) : path;
  const { floors, manifest } = map.options;
  const reading = { ...map.options, floors: fromRoot(floors), manifest: fromRoot(manifest) };
  const files = Object.fromEntries([...contents].map(([path, bytes]) => [path, encodeFile(bytes)]));
  const pack: MapPack = { ...reading, file: fromRoot(map.file) as string, files };
  // A file named by an absolute path would be missing in the page: that is found here, and not by a player.
  mapsFrom(loadMap(pack.file, reading, filesOf(files)));
  const page = readFileSync(new URL('dist/export.html', PACKAGE), 'utf8');
  // With no `<` in it, no map's text can close the script.
  const data = JSON.stringify(pack).replaceAll('<', '\\u003c');
  return { html: page.replace('type="application/json">', (tag) => tag + data), embedded: [...contents.keys()] };
}
