import type { Store } from '../../../core/session/store.ts';

/** A browser that forbids storage throws at the very mention of it: there is then nothing to read, and a write fails. */
function reading<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** One game's part of local storage, which every page of a site shares. */
export function localStore(game: string): Store {
  const prefix = `raycast-term ${JSON.stringify(game)} `;
  return {
    read: (name) => reading(() => localStorage.getItem(prefix + name)) ?? undefined,
    write: async (name, text) => localStorage.setItem(prefix + name, text),
    remove: (name) => reading(() => localStorage.removeItem(prefix + name)),
    list: () =>
      (reading(() => Object.keys(localStorage)) ?? []).flatMap((key) =>
        key.startsWith(prefix) ? key.slice(prefix.length) : [],
      ),
  };
}
