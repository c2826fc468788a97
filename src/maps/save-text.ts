import { join, relative, sep } from 'node:path';
import { AIR, type Edit, World } from '../world/world.ts';
import { findNext, type LoadedMap } from './load.ts';
import { beside, require } from './source.ts';

/** The text up to the end of the first `+++` line, and the settings that follow it. */
const HEADER = /^([\s\S]*?^[^\S\n]*\+\+\+[^\S\n]*\n)([\s\S]*?)(?=^[^\S\n]*\+\+\+[^\S\n]*$)/m;
/** A TOML comment, a string in any of its four forms, a bracket or the end of a line. */
const TOKEN = /#.*|"""(?:[^\\]|\\[\s\S])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'|[[\]{}\n]/g;

/** A map's own text with its `changes` replaced, to be kept in `folder`. */
export function savedText(map: LoadedMap, edits: readonly Edit[], folder: string): string {
  const source = (map.source ?? '').replace(/^\ufeff/, '');
  const text = source.replace(/\r\n?/g, '\n');
  const [header, opening, settings] = HEADER.exec(text) ?? [];
  if (header === undefined) throw new Error(`${map.file} has no settings, so it cannot hold changes`);

  const moved = new Map<string, string>();
  const lines = statements(settings)
    .filter((line) => !/^\s*["']?changes["']?\s*=/i.test(line))
    .map((line) => movePaths(line, map, folder, moved));
  // Settings must come before the first table, whose comments stay with it.
  let at = lines.findIndex((line) => /^\s*\[/.test(line));
  if (at < 0) at = lines.length;
  else while (at > 0 && /^\s*(#|$)/.test(lines[at - 1])) at--;
  lines.splice(at, 0, listChanges(map, edits, moved));

  const saved = opening + lines.join('') + text.slice(header.length);
  return source.includes('\r\n') ? saved.replaceAll('\n', '\r\n') : saved;
}

/** Splits TOML into lines, but keeps whole any value that runs over several. */
function statements(toml: string): string[] {
  const lines: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: token, index } of toml.matchAll(TOKEN)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    else if (token === '\n' && depth === 0) {
      lines.push(toml.slice(start, index + 1));
      start = index + 1;
    }
  }
  return lines;
}

/** Rewrites the paths of images and of the next map to lead from `folder`, and notes each in `moved`. */
function movePaths(line: string, map: LoadedMap, folder: string, moved: Map<string, string>): string {
  const isNext = /^\s*["']?next["']?\s*=/i.test(line);
  return line.replace(TOKEN, (token) => {
    if (!/^["']/.test(token)) return token;
    const { parse }: typeof import('smol-toml') = require('smol-toml');
    const written = String(parse(`value = ${token}`).value).trim();
    const find = (from: string): string | undefined =>
      isNext ? findNext({ ...map, file: from, next: written }) : beside(from, written);
    const file = find(map.file);
    if (file === undefined || !(isNext || (file !== map.file && map.files.includes(file)))) return token;
    const fromSave = find(join(folder, 'save'));
    if (fromSave !== undefined && relative(fromSave, file) === '') return token;
    const path = relative(folder, file).replaceAll(sep, '/');
    moved.set(written.toLowerCase(), path.toLowerCase());
    return JSON.stringify(path);
  });
}

function listChanges(map: LoadedMap, edits: readonly Edit[], moved: ReadonlyMap<string, string>): string {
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
  return rows.length === 0 ? '' : `changes = [\n${rows.join('')}]\n`;
}
