import type { Store } from '../../app/saves/store.ts';

/** A browser that forbids storage throws at the very mention of it: there is then nothing to read, and a write fails. */
function reading<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** A site has about 5 MB in all, and a save is written before the one that it follows is removed. */
const MAP_ROOM = 200_000;

/** One game's part of local storage, which every page of a site shares. */
export function localStore(game: string): Store {
  const prefix = `raycast-term ${JSON.stringify(game)} `;
  return {
    read: (name) => reading(() => localStorage.getItem(prefix + name)) ?? undefined,
    mapRoom: MAP_ROOM,
    async write(name, text) {
      try {
        localStorage.setItem(prefix + name, text);
      } catch (error) {
        const isFull = (error as Error).name === 'QuotaExceededError';
        throw new Error(`The browser's storage is ${isFull ? 'full' : 'closed to this page'}.`);
      }
    },
    remove: (name) => reading(() => localStorage.removeItem(prefix + name)),
    list: () =>
      (reading(() => Object.keys(localStorage)) ?? []).flatMap((key) =>
        key.startsWith(prefix) ? key.slice(prefix.length) : [],
      ),
  };
}
