// Saved runs. Each is three lines of JSON: a short header for menus, the run, and its map whole, so that it outlives
// any change to the map's file. In a store with little room, it only names the map's large files.
//
// A save is never written over. It goes to a new name, and only then is the one that it follows removed; so two games at
// once, even two that carried on from the same save, cannot harm each other's.

import { basename, resolve } from 'pathe';
import { type Floor, parseDescent } from '../../engine/maps/descent-names.ts';
import { beside, type Files, isPackaged, withPackaged } from '../../engine/maps/files.ts';
import { type LoadedMap, loadMap } from '../../engine/maps/load.ts';
import { type PartPack, packMap, unpackMap } from '../../engine/maps/pack.ts';
import { hashValue } from '../../engine/sim/hash.ts';
import type { PlayerId } from '../../engine/sim/player.ts';
import { readSnapshot, type Snapshot } from '../../engine/sim/snapshot.ts';
import { jsonInSlices, type Pause } from '../../engine/world/json.ts';
import type { Store } from './store.ts';

const FORMAT = 'raycast-term run';
const VERSION = 1;
/** The time, in base 36 so that names sort by it; where the run began and where it is; and chance. */
const NAME = /^run-([\da-z]{9})-(\w+)-(\w+)-\w+\.jsonl$/;

/** A moment of a level that its player can go back to. */
export interface Checkpoint {
  /** The key that was taken. The start of the level has none. */
  readonly key?: string;
  readonly snapshot: Snapshot;
}

/** One player's way through a map and those that follow it. */
export interface Run {
  /** The `placeOf` its first map. */
  readonly origin: string;
  readonly map: LoadedMap;
  readonly snapshot: Snapshot;
  /** Which of its players is ours: the others are bots. */
  readonly player: PlayerId;
  /** The start of the level, and the last key taken in it. */
  readonly checkpoints: readonly Checkpoint[];
  /** Whether the level has been played from its start at one difficulty, so that its time counts. */
  readonly timed: boolean;
}

interface Header {
  readonly format: typeof FORMAT;
  readonly version: number;
  readonly title: string;
  readonly ticks: number;
}

interface SaveBody extends Omit<Run, 'map'> {
  readonly file: string;
}

/** What a menu tells of a save. One that cannot be read has only a name and a time. */
export interface SaveSummary extends Partial<Pick<Header, 'title' | 'ticks'>> {
  readonly name: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
}

/** A generated map has a name but no file. */
const pathOf = ({ file, files }: LoadedMap): string =>
  files.includes(file) && !isPackaged(file) ? resolve(file) : file;

/** Which floor of which descent a map is, if any. */
export const floorOf = ({ file }: LoadedMap): Floor | undefined =>
  isPackaged(file) ? parseDescent(basename(file, '.txt')) : undefined;

/** Where every descent that is played from the top begins, whatever the day. */
export const DESCENT = 'descent';

/** A word that stands for a map's file, whatever is in it. */
export const placeOf = (map: LoadedMap): string =>
  floorOf(map)?.floor === 1 ? DESCENT : hashValue(pathOf(map)).slice(0, 8);

export class Saves {
  private readonly store: Store;
  private readonly files?: Files;
  private readonly packs = new WeakMap<LoadedMap, string>();
  private readonly summaries = new Map<string, SaveSummary>();
  private savedAt = 0;

  /** `files` is where maps that are not packaged lie. */
  constructor(store: Store, files?: Files) {
    this.store = store;
    this.files = files;
  }

  /** Newest first. With a place, only runs that began or are now there. */
  list(place?: string): string[] {
    const isWanted = (name: string): boolean => {
      const [isSave, , began, now] = NAME.exec(name) ?? [];
      return isSave !== undefined && (place === undefined || place === began || place === now);
    };
    return this.store.list().filter(isWanted).sort().reverse();
  }

  summary(name: string): SaveSummary {
    const summary = this.summaries.get(name) ?? this.readHeader(name);
    this.summaries.set(name, summary);
    return summary;
  }

  private readHeader(name: string): SaveSummary {
    const savedAt = Number.parseInt(NAME.exec(name)?.[1] ?? '', 36);
    try {
      const { title, ticks }: Header = JSON.parse(this.store.read(name)?.split('\n', 1)[0] ?? '');
      return { name, savedAt, title: title.trim(), ticks: Number(ticks) };
    } catch {
      return { name, savedAt };
    }
  }

  /** Throws an error that names the save, and leaves it as it is. */
  read(name: string): Run {
    const where = this.store.where?.(name) ?? name;
    const text = this.store.read(name);
    if (text === undefined) throw new Error(`Another game has carried on from the saved run ${where}`);
    try {
      const [first, second, third] = text.replace(/^\ufeff/, '').split('\n');
      const header: Header = JSON.parse(first);
      if (header.version > VERSION) throw new Error('it was made by a later version; upgrade raycast-term');
      const { file, ...run }: SaveBody = JSON.parse(second);
      if (header.format !== FORMAT || !/^\w+$/.test(run.origin)) throw new TypeError();
      const map = this.mapOf(third, file, run.snapshot.map.id);
      for (const { snapshot } of [run, ...run.checkpoints]) readSnapshot(snapshot, map);
      if (!run.snapshot.state.players.some(({ id }) => id === run.player) || run.checkpoints.length === 0)
        throw new TypeError();
      return { ...run, map };
    } catch (error) {
      const why =
        error instanceof SyntaxError || error instanceof TypeError ? 'it is damaged' : (error as Error).message;
      throw new Error(`The saved run ${where} cannot be opened, and has been kept: ${why.split('\n')[0]}`);
    }
  }

  /** Returns the new save's name. With no `pause`, the store has it at once, as a page that is closing needs. */
  async write({ map, ...run }: Run, pause?: Pause): Promise<string> {
    this.savedAt = Math.max(Date.now(), this.savedAt + 1);
    const chance = Math.random().toString(36).slice(2, 8).padEnd(6, '0');
    const name = `run-${this.savedAt.toString(36).padStart(9, '0')}-${run.origin}-${placeOf(map)}-${chance}.jsonl`;
    const pack = this.packs.get(map) ?? JSON.stringify(packMap(map, this.store.mapRoom));
    this.packs.set(map, pack);
    const header: Header = { format: FORMAT, version: VERSION, title: map.name, ticks: run.snapshot.state.ticks };
    const body: SaveBody = { ...run, file: pathOf(map) };
    const text = pause ? await jsonInSlices(body, pause) : JSON.stringify(body);
    await this.store.write(name, `${JSON.stringify(header)}\n${text}\n${pack}\n`);
    return name;
  }

  remove(name: string): void {
    this.store.remove(name);
  }

  /** The file itself while it is unchanged, since saving and watching need its real paths; otherwise the copy. */
  private mapOf(text: string, file: string, id: string): LoadedMap {
    const pack: PartPack = JSON.parse(text);
    try {
      const map = loadMap(file, { walls: pack.walls, level: pack.level }, this.files);
      if (map.id === id) return map;
    } catch {
      // It has been moved or broken since.
    }
    const origin = withPackaged(this.files);
    const rest = (pack.omitted ?? []).map((path) => {
      const bytes = origin.read(beside(file, path));
      if (!bytes) throw new Error(`it needs ${path}, which the game no longer has`);
      return [path, bytes];
    });
    const map = { ...unpackMap(pack, Object.fromEntries(rest)), file, origin };
    // The next save needs the same copy, whose files may be nowhere else.
    this.packs.set(map, text);
    return map;
  }
}
