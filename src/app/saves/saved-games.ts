// Saved games in a store. Each is a folder, games/ID, which holds game.json and a file for each part.
//
// A save writes the new parts, then replaces game.json, and then removes the parts that are no longer named. So a kill at
// any moment leaves either the old game or the new one. An id has one writer: a server locks its store, and a local game
// takes a new id whenever it is resumed.

import { record } from '../../engine/schema/types.ts';
import { hashValue } from '../../engine/sim/hash.ts';
import { backupName } from '../backup.ts';
import { oldSaveEntry, oldSaves, readOldSave, summarizeOldSave } from '../migrations/saved-games.ts';
import type { Part } from './parts.ts';
import { type GameSummary, partsOf, readManifest, type SavedGame, writeManifest } from './saved-game.ts';
import { inOrder, type Store, writeToFirst } from './store.ts';
import { checkStored, opaque, parseJson } from './stored-json.ts';

const GAMES = 'games';
const MANIFEST = 'game.json';

/** A saved game in a list. One that is damaged has no summary. */
export interface ListedGame {
  readonly id: string;
  /** In milliseconds since 1970. */
  readonly savedAt: number;
  readonly summary?: GameSummary;
  readonly store: Store;
  /** Its folder or file in that store. */
  readonly entry: string;
}

const folderOf = (id: string): string => `${GAMES}/${id}`;

/** The value, if it is what was stored under this hash. */
function verified(hash: string, value: unknown): unknown {
  if (hashValue(value) !== hash) throw new Error(`it is damaged: ${hash}.json is missing or has been changed`);
  return value;
}

const readPart = (store: Store, id: string, hash: string): unknown =>
  verified(hash, parseJson(store.read(`${folderOf(id)}/${hash}.json`) ?? 'null'));

/** Reads all but the places into memory, since another program may remove the files. */
function loadGame(value: unknown, read: (hash: string) => unknown): SavedGame {
  const manifest = readManifest(value, read);
  const values = new Map<string, unknown>();
  for (const part of partsOf(manifest)) {
    const loaded = values.get(part.hash) ?? part.get();
    values.set(part.hash, loaded);
    part.get = () => loaded;
  }
  return { ...manifest, places: manifest.places() };
}

/** A local game as one text, for downloading. */
export function toFile(game: SavedGame): string {
  const { text, parts } = writeManifest(game, Date.now());
  return `{"game":${text},"parts":${JSON.stringify(Object.fromEntries(parts.map((part) => [part.hash, part.get()])))}}\n`;
}

const fileType = record({ game: opaque<object>(), parts: opaque<Record<string, unknown>>() });

/** Throws if the text is not from `toFile`. */
export function fromFile(text: string): SavedGame {
  const { game, parts } = checkStored(fileType, parseJson(text), 'save', Infinity);
  return loadGame(game, (hash) => verified(hash, parts[hash]));
}

export class SavedGames {
  /** The first is the usual one. The others are tried in turn when it cannot be written. */
  readonly stores: readonly Store[];
  private readonly queue = inOrder();
  private savedAt = 0;

  constructor(stores: readonly Store[]) {
    this.stores = stores;
  }

  /** Newest first. */
  list(): ListedGame[] {
    const ids = this.stores.flatMap((store) => [...store.list(GAMES), ...oldSaves(store)]);
    return [...new Set(ids)].flatMap((id) => this.find(id) ?? []).sort((a, b) => b.savedAt - a.savedAt);
  }

  /** The newest copy in any store. */
  find(id: string): ListedGame | undefined {
    return this.stores.flatMap((store) => findIn(store, id) ?? []).sort((a, b) => b.savedAt - a.savedAt)[0];
  }

  /** Throws if it cannot be opened. `describeFault` says why. */
  read({ id, store, entry }: ListedGame): SavedGame {
    const isOld = entry !== folderOf(id);
    const readHead = (): string | undefined => store.read(isOld ? entry : `${entry}/${MANIFEST}`);
    for (;;) {
      const text = readHead();
      if (text === undefined) throw new Error('another game has carried on from it');
      if (isOld) return readOldSave(id, text);
      try {
        return loadGame(parseJson(text), (hash) => readPart(store, id, hash));
      } catch (error) {
        // Otherwise the program that is playing it has saved meanwhile, and removed a part.
        if (readHead() === text) throw error;
      }
    }
  }

  /** Writes to the first store that can take it, and resolves to that one. Rejects with the first store's error. */
  write(id: string, game: SavedGame): Promise<Store> {
    this.savedAt = Math.max(Date.now(), this.savedAt + 1);
    const { savedAt } = this;
    return this.queue(id, async () => {
      const store = await writeToFirst(this.stores, (each) =>
        writeGame(each, id, game, savedAt).catch((error) => {
          // Parts without a manifest would only keep a full disk full.
          tidy(() => each.list(folderOf(id)).includes(MANIFEST) || each.remove(folderOf(id)));
          throw error;
        }),
      );
      // The places of absent players need not stay in memory.
      for (const place of game.places.values()) place.get = () => readPart(store, id, place.hash);
      tidy(() => removeOld(store, id));
      // A copy in an earlier store stays, as that is a safer place than this one.
      for (const later of this.stores.slice(this.stores.indexOf(store) + 1)) tidy(() => later.remove(folderOf(id)));
      return store;
    });
  }

  remove(id: string): void {
    for (const store of this.stores) {
      store.remove(folderOf(id));
      removeOld(store, id);
    }
  }

  /** Removes a game that has been resumed and saved under a new id, unless another program has saved it since. */
  removeIfUnchanged({ id, savedAt }: ListedGame): void {
    if (this.find(id)?.savedAt === savedAt) tidy(() => this.remove(id));
  }

  /** The id under which to keep a backup of a game. */
  backupId(id: string): string {
    return backupName(id, (name) => this.stores.some((store) => store.list(GAMES).includes(name)));
  }

  get backupCount(): number {
    return this.stores.flatMap((store) => store.list(GAMES)).filter((id) => /-backup-\d+$/.test(id)).length;
  }

  /** Renames a game to a backup, which frees its id. Returns the backup's path. */
  moveToBackup(id: string): string | undefined {
    let path: string | undefined;
    for (let found = this.find(id); found; found = this.find(id)) {
      const { store, entry } = found;
      const backup =
        entry === folderOf(id) ? folderOf(this.backupId(id)) : backupName(entry, (name) => store.list().includes(name));
      store.move(entry, backup);
      path ??= whereIs({ store, entry: backup });
    }
    return path;
  }
}

export const whereIs = ({ store, entry }: Pick<ListedGame, 'store' | 'entry'>): string => store.where?.(entry) ?? entry;

/** For clearing up, where a failure loses nothing. */
function tidy(work: () => unknown): void {
  try {
    work();
  } catch {
    // What is left over only takes space.
  }
}

function removeOld(store: Store, id: string): void {
  const entry = oldSaveEntry(id);
  if (entry) store.remove(entry);
}

function findIn(store: Store, id: string): ListedGame | undefined {
  const entry = folderOf(id);
  try {
    const text = store.read(`${entry}/${MANIFEST}`);
    if (text === undefined) return summarizeOldSave(store, id);
    const summary = readManifest(parseJson(text), () => undefined);
    return { id, savedAt: summary.savedAt, summary, store, entry };
  } catch {
    return store.list(entry).length > 0 ? { id, savedAt: 0, store, entry } : undefined;
  }
}

function isReadable(part: Part): boolean {
  try {
    return part.get() !== undefined;
  } catch {
    return false;
  }
}

async function writeGame(store: Store, id: string, game: SavedGame, savedAt: number): Promise<void> {
  const folder = folderOf(id);
  // A first save is made under a temporary name, since parts without a manifest would never be found and removed.
  const temporary = store.list(folder).length === 0 && store.temporaryName?.(folder);
  if (!temporary) return writeFolder(store, folder, game, savedAt);
  try {
    await writeFolder(store, temporary, game, savedAt);
    store.remove(folder);
    store.move(temporary, folder);
  } finally {
    tidy(() => store.remove(temporary));
  }
}

async function writeFolder(store: Store, folder: string, game: SavedGame, savedAt: number): Promise<void> {
  const { text, parts } = writeManifest(game, savedAt);
  const files = new Map(parts.map((part) => [`${part.hash}.json`, part]));
  // A place whose file is lost must not keep the rest of the game from being saved.
  const places = new Set(game.places.values());
  const missing = (): [string, Part][] => {
    const present = new Set(store.list(folder));
    return [...files].filter(([name, part]) => !present.has(name) && (!places.has(part) || isReadable(part)));
  };
  // A second round is needed only if another program resumed this game, and removed its folder during the first.
  for (let round = 0, due = missing(); round === 0 || due.length > 0; round++, due = missing()) {
    if (round > 2) throw new Error(`${whereIs({ store, entry: folder })} does not keep what is written to it`);
    for (const [name, part] of due) await store.write(`${folder}/${name}`, JSON.stringify(part.get()));
    await store.write(`${folder}/${MANIFEST}`, text);
  }
  for (const name of store.list(folder)) {
    if (/^[\da-f]{16}\.json$/.test(name) && !files.has(name)) tidy(() => store.remove(`${folder}/${name}`));
  }
}
