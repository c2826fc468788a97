import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type CompiledMap, compile } from './compile/compile.ts';
import type { MapDescription, MapOptions } from './description.ts';
import { beside, type Files, packagedFile, packagedMaps, withPackaged } from './files.ts';
import { didYouMean, type Problem, Report } from './problems.ts';
import { READERS, type Reader } from './readers.ts';
import { atFile, readText, toSource } from './source.ts';
import { findTargets } from './targets.ts';

export type { MapOptions } from './description.ts';
export { packagedFile, packagedMaps } from './files.ts';
export { MapError, type Problem } from './problems.ts';

export interface LoadedMap extends CompiledMap {
  readonly file: string;
  readonly options: MapOptions;
  /** Where it came from, and where its next map is looked for. */
  readonly origin: Files;
  /** Every file that was read or looked for. */
  readonly files: readonly string[];
  /** The bytes that it was made from, by path, its own among them. */
  readonly contents: ReadonlyMap<string, Uint8Array>;
  /** A hash of the map's text, whatever its line endings. */
  readonly id: string;
  readonly warnings: readonly Problem[];
  /** The text of a map in our own format. */
  readonly source?: string;
  /** What the reader made of the file. */
  readonly description: MapDescription;
}

/** The packaged map that `dungeon`, `dungeon.txt` or `maps/dungeon.txt` stands for. */
function findPackaged(name: string): string | undefined {
  const stem = /^(?:\.[/\\])?(?:maps[/\\])?([\w-]+)(?:\.txt)?$/.exec(name)?.[1].toLowerCase() ?? '';
  return packagedMaps().includes(stem) ? packagedFile(stem) : undefined;
}

/** Reads one of `files` in any format, or the packaged map of that name. Throws a `MapError`. */
export function loadMap(nameOrPath: string, options: MapOptions = {}, files?: Files): LoadedMap {
  const report = new Report(withPackaged(files));
  const file = report.origin.has(nameOrPath) ? nameOrPath : (findPackaged(nameOrPath) ?? nameOrPath);
  const names = packagedMaps();
  const hint = (): string =>
    didYouMean(file.replace(/^maps\/|\.txt$/g, ''), names, `; the packaged maps are ${names.join(', ')}`);
  if (isMissing(file, report.origin)) {
    report.files.add(file);
    report.stop(atFile(file), `there is no such file${hint()}`);
  }
  return build(readText(file, report), file, options, report);
}

/** A folder, or a file that cannot be read, is not missing, and gets a message of its own. */
function isMissing(file: string, files: Files): boolean {
  try {
    return !files.has(file) && !files.read(file);
  } catch {
    return false;
  }
}

/** Reads a map from text. `file` names it in messages, and is where its images are looked for. Throws a `MapError`. */
export function parseMap(text: string, options: MapOptions & { file?: string } = {}, files?: Files): LoadedMap {
  const { file = 'map' } = options;
  const report = new Report(withPackaged(files));
  report.contents.set(file, new TextEncoder().encode(text));
  return build(text, file, options, report);
}

/** The file that a map's exit leads to: beside the map, or else packaged. */
export function findNext({ file, next, origin }: Pick<LoadedMap, 'file' | 'next' | 'origin'>): string | undefined {
  if (next === undefined) return undefined;
  return [beside(file, next), beside(file, `${next}.txt`)].find(origin.has) ?? findPackaged(next);
}

/** The map that the exit leads to, or that a game names in its place. Throws a `MapError` if that is missing or broken. */
export function loadNext(map: LoadedMap, next = map.next): LoadedMap | undefined {
  const { file, origin } = map;
  return next === undefined ? undefined : loadMap(findNext({ file, next, origin }) ?? beside(file, next), {}, origin);
}

function build(text: string, file: string, { walls, floors, manifest }: MapOptions, report: Report): LoadedMap {
  const options = { walls, floors, manifest };
  const source = toSource(text, file, report);
  if (!/\S/.test(text))
    report.stop(atFile(file), 'the file is empty; `raycast-term new FILE` writes a map to start from');
  const reader = READERS.find(({ accepts }) => accepts(source)) as Reader;
  const description = findTargets(reader.read(source, options, report), report);
  const map = compile(description, file, report);
  report.throwIfFailed();
  let id: string | undefined;
  return {
    ...map,
    file,
    options,
    origin: report.origin,
    files: [...report.files],
    contents: report.contents,
    warnings: report.problems(),
    source: reader.id === 'native' ? text : undefined,
    description,
    get id(): string {
      id ??= hash([walls ?? '', ...report.texts.map((each) => each.trimEnd())].join('\n'));
      return id;
    },
  };
}

const hash = (text: string): string => bytesToHex(sha256(new TextEncoder().encode(text))).slice(0, 16);
