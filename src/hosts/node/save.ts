import { existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { savedText } from '../../engine/maps/save-text.ts';
import type { Edit } from '../../engine/world/world.ts';
import { inputsOf } from './disk.ts';
import { stateFolder } from './folders.ts';
import { checkOutput, createOutput, holdsOnly, isSameFile, writeOutput } from './output.ts';

export interface Save {
  readonly path: string;
  readonly text: string;
  /** Where the file's earlier content was moved to, if that was not what we last read or wrote. */
  readonly backup?: string;
}

/** A level of a campaign is saved as a map by itself. */
const alone = (map: LoadedMap): LoadedMap => map.campaign?.map ?? map;

/** Of a map's inputs, its save may replace only the map itself. */
const othersThan = (map: LoadedMap, inputs: readonly string[]): string[] =>
  inputs.filter((file) => !isSameFile(file, alone(map).file));

/** Writes what players build to map files. */
export class Saver {
  private readonly named?: string;
  /** The map that the named file holds. Another level must not be written over it. */
  private namedFor?: LoadedMap;
  private last?: Save;

  /** `named` is the file that the player asked for on opening `map`. Throws at once if it could not be written. */
  constructor(named?: string, map?: LoadedMap) {
    this.named = named;
    if (named === undefined) return;
    checkOutput(named, map && othersThan(map, inputsOf(map)));
    if (map && isSameFile(named, alone(map).file)) this.namedFor = alone(map);
  }

  /** Play goes on without the blocks of the last save, which the next must therefore not replace. */
  forget(): void {
    this.last = undefined;
  }

  /** Takes the blocks that a resumed run begins with. Returns whether they belong in the named file, and are not there. */
  resume(played: LoadedMap, changes: readonly Edit[]): boolean {
    const map = alone(played);
    const { named, namedFor } = this;
    if (named === undefined) return false;
    const textOf = (each: LoadedMap, edits: readonly Edit[] = []): string => savedText(each, edits, dirname(named));
    // The run has its own copy of the map that it began with, which is the named file but for the list of changes.
    if (namedFor?.palette.length && isSameFile(named, namedFor.file) && textOf(namedFor) === textOf(map))
      this.namedFor = map;
    const path = this.namedFile(map);
    if (path === undefined) return false;
    const text = textOf(map, changes);
    if (!existsSync(path) || !holdsOnly(path, text)) return true;
    this.last = { path, text };
    return false;
  }

  /** The named file, if it is this map's. */
  namedFile(played: LoadedMap): string | undefined {
    const map = alone(played);
    this.namedFor ??= map;
    return this.namedFor.file === map.file || isSameFile(this.namedFor.file, map.file) ? this.named : undefined;
  }

  /** Saves to the first place that works. If none does, throws the first one's error. */
  save(played: LoadedMap, changes: readonly Edit[]): Save {
    const map = alone(played);
    const { last } = this;
    const known = [this.namedFile(map), last?.path];
    const attempts = [
      ...known.flatMap((path) => (path === undefined ? [] : [() => replace(path, map, changes, last)])),
      ...['.', stateFolder()].map((folder) => () => create(folder, map, changes)),
    ];
    const errors: unknown[] = [];
    for (const attempt of attempts) {
      try {
        this.last = attempt();
        return this.last;
      } catch (error) {
        errors.push(error);
      }
    }
    throw errors[0];
  }
}

function replace(path: string, map: LoadedMap, changes: readonly Edit[], last?: Save): Save {
  const text = savedText(map, changes, dirname(path));
  const ours = last?.path === path ? last.text : isSameFile(path, map.file) ? map.source : undefined;
  const inputs = othersThan(map, map.files);
  const backup = writeOutput(path, text, { inputs, needsBackup: (file) => !holdsOnly(file, ours) });
  return { path, text, backup };
}

/** Writes `stem.txt`, or `stem-2.txt` if that is taken, and so on. */
function create(folder: string, map: LoadedMap, changes: readonly Edit[]): Save {
  const [stem, text] = [stemOf(map), savedText(map, changes, folder)];
  mkdirSync(folder, { recursive: true });
  return { path: createOutput((n) => join(folder, n === 1 ? `${stem}.txt` : `${stem}-${n}.txt`), text), text };
}

function stemOf({ file, description: { seed } }: LoadedMap): string {
  return seed === undefined
    ? `${basename(file, extname(file)).replace(/-built(-\d+)?$/, '')}-built`
    : `explore-${seed}`;
}
