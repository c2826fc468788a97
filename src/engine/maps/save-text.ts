// Writes a map's text again with the blocks that a builder has changed.

import { dirname, join, relative } from 'pathe';
import { parse } from 'smol-toml';
import { AIR, type Edit, World } from '../world/world.ts';
import { beside, isPackaged } from './files.ts';
import { replaceStrings, setKey, setsKey, statements } from './formats/native/toml-editor.ts';
import { findNext, type LoadedMap } from './load.ts';

/** The text up to the end of the first `+++` line, and the settings that follow it. */
const HEADER = /^([\s\S]*?^[^\S\n]*\+\+\+[^\S\n]*\n)([\s\S]*?)(?=^[^\S\n]*\+\+\+[^\S\n]*$)/m;

/** A map's own text with its `changes` replaced, to be kept in `folder`. */
export function savedText(map: LoadedMap, edits: readonly Edit[], folder: string): string {
  const source = (map.source ?? '').replace(/^\ufeff/, '');
  const text = source.replace(/\r\n?/g, '\n');
  const [header, opening, toml] = HEADER.exec(text) ?? [];
  if (header === undefined) throw new Error(`${map.file} has no settings, so it cannot hold changes`);

  // Walls named on the command line are written down, so that the save means the same without them.
  const { walls } = map.description;
  const moved = new Map<string, string>();
  let settings = statements(setKey(toml, '', 'changes', undefined))
    .map((line) => movePaths(line, map, folder, moved))
    .join('');
  // An included image is named by its path from the map, which changes with the path of the file that names it.
  for (const { include, path } of map.includedPaths) {
    const [from, to] = [include, moved.get(include.toLowerCase()) ?? include].map((file) =>
      join(dirname(file), path).toLowerCase(),
    );
    if (!moved.has(from)) moved.set(from, to);
  }
  if (map.options.walls !== undefined) settings = setKey(settings, '', 'walls', JSON.stringify(walls));
  const saved = opening + setKey(settings, '', 'changes', listChanges(map, edits, moved)) + text.slice(header.length);
  return source.includes('\r\n') ? saved.replaceAll('\n', '\r\n') : saved;
}

function valueIn(line: string): string {
  return String(Object.values(parse(line))[0]);
}

/** Rewrites the paths of images, included files and the next map to lead from `folder`, and notes each in `moved`. */
function movePaths(line: string, map: LoadedMap, folder: string, moved: Map<string, string>): string {
  const isNext = setsKey(line, 'next');
  return replaceStrings(line, (token) => {
    const written = valueIn(`value = ${token}`).trim();
    const find = (from: string): string | undefined =>
      isNext
        ? findNext({ file: from, next: written, origin: map.origin, content: map.content })
        : beside(from, written);
    const file = find(map.file);
    if (file === undefined || !(isNext || (file !== map.file && map.files.includes(file)))) return token;
    const fromSave = find(join(folder, 'save'));
    if (fromSave !== undefined && relative(fromSave, file) === '') return token;
    const path = isPackaged(file) ? file : relative(folder, file);
    moved.set(written.toLowerCase(), path.toLowerCase());
    return JSON.stringify(path);
  });
}

function listChanges(map: LoadedMap, edits: readonly Edit[], moved: ReadonlyMap<string, string>): string | undefined {
  // A material is named for its textures, so its name follows an image's path.
  const rename = (face: string): string => {
    const [from = '', to = ''] = [...moved].find(([path]) => face === path || face.startsWith(`${path} `)) ?? [];
    return to + face.slice(from.length);
  };
  const names = map.materials.map(({ name }) => JSON.stringify(name.split('|').map(rename).join('|')));
  const untouched = new World(map);
  const rows = edits
    .filter(({ x, y, z, id }) => id !== untouched.get(x, y, z))
    .map(({ x, y, z, id }) => `  [${x}, ${y}, ${z}, ${id === AIR ? '"air"' : names[id - 1]}],\n`);
  return rows.length === 0 ? undefined : `[\n${rows.join('')}]`;
}
