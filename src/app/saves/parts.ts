// The large pieces of a saved game. Each is stored once, under the hash of its content, so a save writes only the pieces
// that have changed since the last one.

import { basename, resolve } from 'pathe';
import { beside, type Files, isPackaged, withPackaged } from '../../engine/maps/files.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';
import { type MapPack, packMap } from '../../engine/maps/pack.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { hashValue } from '../../engine/sim/hash.ts';
import { type StoredSnapshot, takeUnhashedSnapshot } from '../../engine/sim/snapshot.ts';
import type { Vision } from '../../engine/sim/vision.ts';
import { COLUMNS } from '../../engine/world/chunk.ts';
import { type Floor, parseDescent } from '../../game/descent/names.ts';
import { CONTENT, loadMap, unpackMap } from '../content.ts';
import { withOmittedFiles } from '../migrations/omitted-files.ts';

/** A plain value that never changes, and its hash. In JSON it is only the hash. */
export class Part<T = unknown> {
  readonly hash: string;
  /** Returns the value. Throws if it has to be read from a store, and is missing or damaged there. */
  get: () => T;

  constructor(hash: string, get: () => T) {
    this.hash = hash;
    this.get = get;
  }

  static of<T>(value: T): Part<T> {
    return new Part(hashValue(value), () => value);
  }

  toJSON(): string {
    return this.hash;
  }
}

/** A map with its files, so that a saved game still opens when they have changed or gone. */
export interface SavedMap {
  /** Its absolute path, and the path as it was given, which still leads to it if a whole project has been moved. */
  readonly file: string;
  readonly given?: string;
  readonly id: string;
  readonly pack: Part<MapPack>;
}

/** A generated map has a name but no file. */
const pathOf = ({ file, files }: LoadedMap): string =>
  files.includes(file) && !isPackaged(file) ? resolve(file) : file;

/** Which floor of which descent a map is, if any. */
export const floorOf = ({ file }: LoadedMap): Floor | undefined =>
  isPackaged(file) ? parseDescent(basename(file, '.txt')) : undefined;

/** The tag of the first floor of any day's descent. */
export const DESCENT = 'descent';

/** A short word that stands for a path. Saved games are found by these. */
export const tagOfPath = (path: string): string => hashValue(path).slice(0, 8);

/** The tag of a map's file, whatever is in the file. */
export const tagOf = (map: LoadedMap): string => (floorOf(map)?.floor === 1 ? DESCENT : tagOfPath(pathOf(map)));

const savedMaps = new WeakMap<LoadedMap, SavedMap>();

export function saveMap(map: LoadedMap): SavedMap {
  const saved = savedMaps.get(map) ?? {
    file: pathOf(map),
    given: map.file,
    id: map.id,
    pack: Part.of(packMap(map)),
  };
  savedMaps.set(map, saved);
  return saved;
}

/** Loads the map's own file if that is unchanged, since exporting and watching need real paths. Otherwise, the copy. */
export function openMap(saved: SavedMap, files?: Files, content = CONTENT): LoadedMap {
  const { id, given = saved.file } = saved;
  const origin = withPackaged(content, files);
  const file = !origin.has(saved.file) && origin.has(given) ? given : saved.file;
  const pack = saved.pack.get();
  try {
    const map = loadMap(file, { walls: pack.walls, level: pack.level }, files, content);
    if (map.id === id) return map;
  } catch {
    // The file has been moved or broken since.
  }
  const whole = withOmittedFiles(pack, (path) => origin.read(beside(file, path)));
  const map = { ...unpackMap(whole, content), file, origin };
  // The next save needs the same copy, whose files may exist nowhere else.
  savedMaps.set(map, whole === pack ? saved : { ...saved, pack: Part.of(whole) });
  return map;
}

/** About 60 kB of JSON. */
const EDITS_PER_PART = 4096;
const editParts = new WeakMap<readonly number[], Part<number[]>[]>();

/** Splits a list of changed blocks. A new change alters one or two of the parts. */
export function saveEdits(edits: readonly number[]): Part<number[]>[] {
  const before = editParts.get(edits) ?? [];
  const parts = Array.from({ length: Math.ceil(edits.length / EDITS_PER_PART) }, (_, n) => {
    const slice = edits.slice(n * EDITS_PER_PART, (n + 1) * EDITS_PER_PART);
    const old = before.at(n)?.get();
    return old?.length === slice.length && old.every((edit, i) => edit === slice[i]) ? before[n] : Part.of(slice);
  });
  editParts.set(edits, parts);
  return parts;
}

export const openEdits = (parts: readonly Part<number[]>[]): number[] =>
  ([] as number[]).concat(...parts.map((part) => part.get()));

type Explored = Vision['memory'];
/** Regions of an explored map, each run-length encoded as [region, value, count, value, count, ...]. */
export type ExploredRegions = number[][];

/** Regions whose keys agree in these bits lie in one square of 128 by 128 cells, and share a part. */
const SQUARE = 0xf8f8;
const exploredParts = new WeakMap<Explored, Map<number, { sum: number; part: Part<ExploredRegions> }>>();

function encodeRegion(region: number, columns: readonly number[]): number[] {
  const runs = [region];
  for (let i = 0; i < columns.length; i++) {
    if (i > 0 && columns[i] === columns[i - 1]) runs[runs.length - 1]++;
    else runs.push(columns[i], 1);
  }
  return runs;
}

export function saveExplored(explored: Explored): Part<ExploredRegions>[] {
  const squares = new Map<number, { sum: number; regions: number[] }>();
  for (const region of Object.keys(explored).map(Number)) {
    const square = squares.get(region & SQUARE) ?? { sum: 0, regions: [] };
    squares.set(region & SQUARE, square);
    // Exploring only ever sets bits, so a square has changed exactly if its sum has.
    const columns = explored[region];
    for (let i = 0; i < columns.length; i++) square.sum += columns[i] >>> 0;
    square.regions.push(region);
  }
  const cache = exploredParts.get(explored) ?? new Map<number, { sum: number; part: Part<ExploredRegions> }>();
  exploredParts.set(explored, cache);
  return [...squares].map(([key, { sum, regions }]) => {
    const cached = cache.get(key);
    if (cached?.sum === sum) return cached.part;
    const part = Part.of(regions.map((region) => encodeRegion(region, explored[region])));
    cache.set(key, { sum, part });
    return part;
  });
}

export function openExplored(regions: ExploredRegions): Explored {
  const explored: Explored = {};
  for (const [region, ...runs] of regions) {
    explored[region] = Array(COLUMNS).fill(0);
    for (let i = 0, at = 0; i < runs.length; at += runs[i + 1], i += 2)
      explored[region].fill(runs[i], at, at + runs[i + 1]);
  }
  return explored;
}

/** A snapshot in parts. `rest` lacks the changed blocks and the explored maps, which are large and change slowly. */
export interface SavedSnapshot {
  readonly rest: Part<Omit<StoredSnapshot, 'hash'>>;
  readonly edits: readonly Part<number[]>[];
  /** In the order of the players. */
  readonly explored: readonly (readonly Part<ExploredRegions>[])[];
}

type LargeFields = Pick<Simulation, 'edits' | 'players'>;

/** `snapshotOf` is given the fields to put in place of the state's own. */
export function splitSnapshot(
  { edits, players }: LargeFields,
  snapshotOf: (emptied: LargeFields) => Omit<StoredSnapshot, 'hash'>,
): SavedSnapshot {
  const unexplored = players.map((player) => ({ ...player, vision: { ...player.vision, memory: {} } }));
  return {
    rest: Part.of(snapshotOf({ edits: [], players: unexplored })),
    edits: saveEdits(edits),
    explored: players.map(({ vision }) => saveExplored(vision.memory)),
  };
}

export const saveSnapshot = (game: Simulation): SavedSnapshot =>
  splitSnapshot(game, (emptied) => takeUnhashedSnapshot({ ...game, ...emptied }));

export function openSnapshot({ rest, edits, explored }: SavedSnapshot): StoredSnapshot {
  const snapshot = rest.get();
  const players = snapshot.state.players.map((player, n) => ({
    ...player,
    vision: { ...player.vision, memory: openExplored(explored[n].flatMap((part) => part.get())) },
  }));
  const state = { ...snapshot.state, players, edits: openEdits(edits) };
  // Each part has been checked against its own hash.
  return { ...snapshot, state, hash: hashValue(state) };
}
