import { memoryStore, type Store } from '../../app/saves/store.ts';

/** A browser that blocks storage throws on any use of it. There is then nothing to read, and a write fails. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** One game's part of local storage, which every page of a site shares. */
export function localStore(game: string): Store {
  const prefix = `raycast-term ${JSON.stringify(game)} `;
  return memoryStore({
    get: (name) => orNothing(() => localStorage.getItem(prefix + name)) ?? undefined,
    set(name, text) {
      try {
        localStorage.setItem(prefix + name, text);
      } catch (error) {
        const isFull = (error as Error).name === 'QuotaExceededError';
        throw new Error(`The browser's storage is ${isFull ? 'full' : 'closed to this page'}.`);
      }
    },
    delete: (name) => orNothing(() => localStorage.removeItem(prefix + name)),
    keys: () =>
      (orNothing(() => Object.keys(localStorage)) ?? []).flatMap((key) =>
        key.startsWith(prefix) ? key.slice(prefix.length) : [],
      ),
  });
}
