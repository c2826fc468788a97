// A saved game holds a copy of its map, which may have 50 MB of images and sounds. Local storage has only about 5 MB, so
// a large copy goes into IndexedDB, under its hash, and leaves a marker in its place. Everything else stays in local
// storage, because only that can be written while a page is closing.

import { saveMap } from '../../app/saves/parts.ts';
import type { Store } from '../../app/saves/store.ts';
import type { LoadedMap } from '../../engine/maps/load.ts';

const LARGE_BYTES = 50_000;
const MARKER = 'IndexedDB';
const TABLE = 'maps';

export interface PageStore extends Store {
  /** Stores a large map ahead of its first save, which then has nothing to wait for if the page is closing. */
  prepare(map: LoadedMap): void;
}

/** Of a saved game's parts, only a packed map begins with the name of a file. */
const isLargeMap = (text: string): boolean => text.length > LARGE_BYTES && text.startsWith('{"file":');

/** A part's file is named by its hash. */
const fileOf = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

/** Returns a function that runs one transaction on a game's database. It resolves to undefined if that fails. */
function openDatabase(game: string) {
  const database = new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open(`raycast-term ${game}`);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
  return <T>(work: (table: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> =>
    database
      .then(async (opened) => {
        const transaction = opened.transaction(TABLE, 'readwrite');
        const request = work(transaction.objectStore(TABLE));
        await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
        return request.result;
      })
      .catch(() => undefined);
}

/** Resolves once the maps of the saved games have been read, since a `Store` is read without waiting. */
export async function withLargeMaps(local: Store, game: string): Promise<PageStore> {
  const transact = openDatabase(game);
  /** By file name, the maps that this page has read from the database or written to it. */
  const texts = new Map<string, string>();
  const inUse = (): string[] =>
    local
      .list('games')
      .flatMap((id) => local.list(`games/${id}`).filter((file) => local.read(`games/${id}/${file}`) === MARKER));

  async function load(): Promise<void> {
    for (const file of inUse()) {
      const text = texts.get(file) ?? (await transact<string>((table) => table.get(file)));
      if (text) texts.set(file, text);
    }
  }

  async function put(file: string, text: string): Promise<void> {
    if (await transact((table) => table.put(text, file))) texts.set(file, text);
  }

  await load();
  // Another tab has saved.
  addEventListener('storage', load);
  transact((table) => {
    const request = table.getAllKeys();
    request.onsuccess = () => {
      for (const file of request.result) if (!inUse().includes(file as string)) table.delete(file);
    };
    return request;
  });

  return {
    ...local,
    read: (name) => (local.read(name) === MARKER ? texts.get(fileOf(name)) : local.read(name)),
    async write(name, text) {
      if (!isLargeMap(text)) return local.write(name, text);
      // It is written even if it has been before, as another tab may have found it unused and deleted it.
      const written = put(fileOf(name), text);
      if (!texts.has(fileOf(name))) await written;
      // If IndexedDB is blocked, the map may still fit in local storage.
      return local.write(name, texts.has(fileOf(name)) ? MARKER : text);
    },
    prepare(map) {
      const { pack } = saveMap(map);
      const text = texts.has(`${pack.hash}.json`) ? '' : JSON.stringify(pack.get());
      if (isLargeMap(text)) put(`${pack.hash}.json`, text);
    },
  };
}
