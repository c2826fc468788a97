// Where maps get their bytes from: a disk, the files that travel with a map, or the package.

import { basename, dirname, isAbsolute, join, normalize } from 'pathe';
import type { Content } from '../sim/content.ts';

export interface Files {
  /** Returns undefined if there is no such file. Throws an Error that says why, if there is one that cannot be read. */
  read(path: string): Uint8Array | undefined;
  has(path: string): boolean;
  /** The names in a folder, in order; none if it cannot be listed. */
  list(folder: string): string[];
}

/** Files held in memory, by path. */
export function memoryFiles(contents: Readonly<Record<string, Uint8Array | string>> = {}): Files {
  const files = new Map(Object.entries(contents).map(([path, content]) => [normalize(path), content]));
  return {
    read(path) {
      const content = files.get(normalize(path));
      return typeof content === 'string' ? new TextEncoder().encode(content) : content;
    },
    has: (path) => files.has(normalize(path)),
    list: (folder) =>
      [...files.keys()].flatMap((path) => (dirname(path) === join(folder, '.') ? [basename(path)] : [])).sort(),
  };
}

/** The package's maps/ is compiled into the program, and goes by this name in paths and messages. */
const PACKAGED_FOLDER = '<packaged>';

export const packagedFile = (file: string): string => `${PACKAGED_FOLDER}/${file}`;

export const isPackaged = (path: string): boolean => path.startsWith(PACKAGED_FOLDER);

/** The packaged maps that each result of `withPackaged` has. */
const packagedIn = new WeakMap<Files, Content['maps']>();

/** These files, and the packaged maps as well. A save or a recording may hold its own copy of one, which comes first. */
export function withPackaged({ maps }: Content, files: Files = memoryFiles()): Files {
  // Each level is loaded from the files of the last. Every wrapper round them would double the cost of a lookup.
  if (packagedIn.get(files) === maps) return files;
  const has = (path: string): boolean => {
    const file = basename(path);
    return normalize(path) === `${PACKAGED_FOLDER}/${file}` && maps.find(file.replace(/\.\w+$/, '')) === file;
  };
  const packaged: Files = {
    has,
    read: (path) => (has(path) ? new TextEncoder().encode(maps.read(basename(path))) : undefined),
    list: () => maps.names.map((name) => `${name}.txt`),
  };
  const holder = (path: string): Files => (isPackaged(path) && !files.has(path) ? packaged : files);
  const both: Files = {
    read: (path) => holder(path).read(path),
    has: (path) => holder(path).has(path),
    list: (folder) => holder(folder).list(folder),
  };
  packagedIn.set(both, maps);
  return both;
}

/** Resolves a path, with either kind of slash, from the folder of `file`. */
export const beside = (file: string, path: string): string =>
  isAbsolute(path) || isPackaged(path) ? path : join(dirname(file), path);

export const filesIn = (files: Files, folder: string): string[] => files.list(folder).map((name) => join(folder, name));

/** A file's folder and the five above it, nearest first: where the rest of its project may be. */
export function foldersAbove(file: string): string[] {
  return Array.from({ length: 6 }, (_, steps) => join(dirname(file), '../'.repeat(steps), '.'));
}

export function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}
