import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PACKAGE } from '../../hosts/package.ts';
import { type CompiledMap, compile } from './compile/compile.ts';
import type { MapDescription, MapOptions } from './description.ts';
import { readBare } from './foreign/bare.ts';
import { isCub, readCub } from './foreign/cub.ts';
import { isNative, readNative } from './native/native.ts';
import { didYouMean, type Problem, Report } from './problems.ts';
import { atFile, beside, filesIn, isFile, readText, require, toSource } from './source.ts';

export type { MapOptions } from './description.ts';
export { MapError, type Problem } from './problems.ts';

export interface LoadedMap extends CompiledMap {
  readonly file: string;
  /** Every file that was read or looked for. */
  readonly files: readonly string[];
  /** A hash of the map's text, whatever its line endings. */
  readonly id: string;
  readonly warnings: readonly Problem[];
  /** The text of a map in our own format. */
  readonly source?: string;
  /** What the reader made of the file. */
  readonly description: MapDescription;
}

const packagedFolder = (): string => fileURLToPath(new URL('maps/', PACKAGE));

/** The names of the maps that come with the package. */
export function packagedMaps(): string[] {
  return filesIn(packagedFolder()).flatMap((file) => (file.endsWith('.txt') ? [basename(file, '.txt')] : []));
}

export const packagedFile = (name: string): string => join(packagedFolder(), `${name}.txt`);

/** The packaged map that `dungeon`, `dungeon.txt` or `maps/dungeon.txt` stands for. */
function findPackaged(name: string): string | undefined {
  const [, stem] = /^(?:\.[/\\])?(?:maps[/\\])?([\w-]+)(?:\.txt)?$/.exec(name) ?? [];
  return stem ? [packagedFile(stem.toLowerCase())].find(isFile) : undefined;
}

/** Reads a map file in any format, or the packaged map of that name. Throws a `MapError`. */
export function loadMap(nameOrPath: string, options: MapOptions = {}): LoadedMap {
  const report = new Report();
  const file = isFile(nameOrPath) ? nameOrPath : (findPackaged(nameOrPath) ?? nameOrPath);
  if (!existsSync(file)) {
    report.files.add(file);
    const names = packagedMaps();
    const hint = didYouMean(file.replace(/^maps\/|\.txt$/g, ''), names, `; the packaged maps are ${names.join(', ')}`);
    report.stop(atFile(file), `there is no such file${hint}`);
  }
  return build(readText(file, report), file, options, report);
}

/** Reads a map from text. `file` names it in messages, and is where its images are looked for. Throws a `MapError`. */
export function parseMap(text: string, options: MapOptions & { file?: string } = {}): LoadedMap {
  return build(text, options.file ?? 'map', options, new Report());
}

/** The file that a map's exit leads to: beside the map, or else packaged. */
export function findNext({ file, next }: LoadedMap): string | undefined {
  if (next === undefined) return undefined;
  return [beside(file, next), beside(file, `${next}.txt`)].find(isFile) ?? findPackaged(next);
}

/** The map that the exit leads to, if the map names one. Throws a `MapError` if that is missing or broken. */
export function loadNext(map: LoadedMap): LoadedMap | undefined {
  return map.next === undefined ? undefined : loadMap(findNext(map) ?? beside(map.file, map.next));
}

function build(text: string, file: string, options: MapOptions, report: Report): LoadedMap {
  const source = toSource(text, file, report);
  if (text.trim() === '')
    report.stop(atFile(file), 'the file is empty; `raycast-term new FILE` writes a map to start from');
  const read = isNative(source) ? readNative : isCub(source) ? readCub : readBare;
  const description = read(source, options, report);
  const map = compile(description, file, report);
  report.throwIfFailed();
  return {
    ...map,
    file,
    files: [...report.files],
    warnings: report.problems(),
    source: read === readNative ? text : undefined,
    description,
    get id(): string {
      const { createHash }: typeof import('node:crypto') = require('node:crypto');
      const content = [options.walls ?? '', ...report.sources.map(({ lines }) => lines.join('\n').trimEnd())].join(
        '\n',
      );
      return createHash('sha256').update(content).digest('hex').slice(0, 16);
    },
  };
}
