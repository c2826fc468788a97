import { accessSync, constants, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, extname, join } from 'node:path';
import type { LoadedMap } from '../../core/maps/load.ts';
import { savedText } from '../../core/maps/save-text.ts';
import type { Game } from '../../core/sim/game.ts';
import { disk } from './disk.ts';

/** Writes what players build to map files. It is synchronous, so that it can run on a signal or a crash. */
export class Saver {
  private readonly named?: string;
  /** The map that the named file holds. Another level must not be written over it. */
  private namedFor?: string;
  private readonly saved = new WeakMap<Game, { path: string; edits: number }>();

  /** `named` is the file that the player asked for. Throws at once if it could not be written. */
  constructor(named?: string) {
    this.named = named;
    if (named === undefined) return;
    if (!basename(named) || /[/\\]$/.test(named) || statSync(named, { throwIfNoEntry: false })?.isFile() === false) {
      throw new Error(`cannot save to "${named}": it is not a file`);
    }
    accessSync(dirname(named), constants.W_OK);
    if (disk.has(named)) accessSync(named, constants.W_OK);
  }

  hasUnsaved(game: Game): boolean {
    return game.editCount !== (this.saved.get(game)?.edits ?? 0);
  }

  /** Saves to the first place that works, and returns its path. If none does, throws the first one's error. */
  save(map: LoadedMap, game: Game): string {
    this.namedFor ??= map.file;
    const textIn = (folder: string): string => savedText(map, game.world.changes(), folder);
    const known = [this.namedFor === map.file ? this.named : undefined, this.saved.get(game)?.path];
    const attempts = [
      ...known.flatMap((path) => (path === undefined ? [] : [() => replace(path, textIn(dirname(path)))])),
      ...['.', stateFolder()].map((folder) => () => create(folder, stemOf(map), textIn(folder))),
    ];
    const errors: unknown[] = [];
    for (const attempt of attempts) {
      try {
        const path = attempt();
        this.saved.set(game, { path, edits: game.editCount });
        return path;
      } catch (error) {
        errors.push(error);
      }
    }
    throw errors[0];
  }
}

const stateFolder = (): string =>
  join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'raycast-term');

function stemOf({ file, description: { seed } }: LoadedMap): string {
  return seed === undefined
    ? `${basename(file, extname(file)).replace(/-built(-\d+)?$/, '')}-built`
    : `explore-${seed}`;
}

/** Writes a file whole or not at all. A link keeps pointing at it, and it keeps its permissions. */
function replace(path: string, text: string): string {
  const [target, mode] = disk.has(path) ? [realpathSync(path), statSync(path).mode] : [path];
  writeThenMove(dirname(target), text, () => target, mode);
  return path;
}

/** Writes `stem.txt`, or `stem-2.txt` if that is taken, and so on. */
function create(folder: string, stem: string, text: string): string {
  mkdirSync(folder, { recursive: true });
  return writeThenMove(folder, text, () => {
    for (let n = 1; ; n++) {
      const path = join(folder, n === 1 ? `${stem}.txt` : `${stem}-${n}.txt`);
      try {
        // Creating it exclusively claims the name, even against another game that is saving at this moment.
        writeFileSync(path, '', { flag: 'wx' });
        return path;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      }
    }
  });
}

/** The text reaches the disk under a temporary name, and takes its real one in a single step. */
function writeThenMove(folder: string, text: string, choosePath: () => string, mode?: number): string {
  const temporary = join(folder, `.raycast-term-${crypto.randomUUID()}.tmp`);
  try {
    writeFileSync(temporary, text, { flag: 'wx', flush: true, mode });
    const path = choosePath();
    renameSync(temporary, path);
    return path;
  } finally {
    rmSync(temporary, { force: true });
  }
}
