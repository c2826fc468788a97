/**
 * Where a host keeps text by name: a folder on the disk, a browser's local storage, or memory. A name may have folders in
 * it, separated by `/`.
 */
export interface Store {
  /** Undefined if there is no such entry. Throws if there is one that cannot be read. */
  read(name: string): string | undefined;
  /** Writes the entry whole or not at all, without blocking the game. Refuses what `read` would refuse. */
  write(name: string, text: string): Promise<void>;
  /** Removes an entry, or a folder with all that is in it. */
  remove(name: string): void;
  /** Renames an entry or a folder. */
  move(from: string, to: string): void;
  /** The names of the entries and folders directly inside a folder, by default the top one. */
  list(folder?: string): string[];
  /** The entry's path, for messages. */
  where?(name: string): string;
  /** When an entry was last written, in milliseconds since 1970. Undefined if there is none. */
  modifiedAt?(name: string): number | undefined;
  /** A new name in the folder of `name`, for work in progress. It is not listed, and is removed after a kill. */
  temporaryName?(name: string): string;
}

/** What `memoryStore` needs of a `Map`. Local storage can provide it too. */
interface Texts {
  get(name: string): string | undefined;
  set(name: string, text: string): unknown;
  delete(name: string): unknown;
  keys(): Iterable<string>;
}

/** A store over a flat table, in which a folder is a prefix of names. */
export function memoryStore(texts: Texts = new Map()): Store {
  const within = (name: string): string[] => [...texts.keys()].filter((key) => `${key}/`.startsWith(`${name}/`));
  return {
    read: (name) => texts.get(name),
    write: async (name, text) => void texts.set(name, text),
    remove(name) {
      for (const key of within(name)) texts.delete(key);
    },
    move(from, to) {
      for (const key of within(from)) {
        texts.set(to + key.slice(from.length), texts.get(key) as string);
        texts.delete(key);
      }
    },
    list(folder) {
      const names = folder ? within(folder).map((key) => key.slice(folder.length + 1)) : [...texts.keys()];
      return [...new Set(names.map((name) => name.split('/')[0]))];
    },
  };
}

/** For single files such as records and settings: writes to the first store that works, and reads the newest copy. */
export function withFallbacks(stores: readonly Store[]): Store {
  /** What is on its way to one of the stores. */
  const pending = new Map<string, string>();
  const holderOf = (name: string): Store => {
    const timeIn = (store: Store): number => store.modifiedAt?.(name) ?? -1;
    return stores.reduce((newest, each) => (timeIn(each) > timeIn(newest) ? each : newest));
  };
  return {
    read: (name) => pending.get(name) ?? holderOf(name).read(name),
    async write(name, text) {
      pending.set(name, text);
      try {
        await writeToFirst(stores, (store) => store.write(name, text));
      } finally {
        if (pending.get(name) === text) pending.delete(name);
      }
    },
    remove(name) {
      for (const store of stores) store.remove(name);
    },
    move: (from, to) => holderOf(from).move(from, to),
    list: (folder) => [...new Set(stores.flatMap((store) => store.list(folder)))],
    where: (name) => holderOf(name).where?.(name) ?? name,
  };
}

/** Tries `write` on each store in turn, and resolves to the first in which it works. Rejects with the first error. */
export async function writeToFirst(stores: readonly Store[], write: (store: Store) => Promise<void>): Promise<Store> {
  const errors: unknown[] = [];
  for (const store of stores) {
    try {
      await write(store);
      return store;
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}

/** Returns a function that starts each piece of work once the earlier ones with the same key have succeeded or failed. */
export function inOrder(): <T>(key: string, work: () => Promise<T>) => Promise<T> {
  const last = new Map<string, Promise<unknown>>();
  return (key, work) => {
    const done = last.get(key)?.then(work, work) ?? work();
    const forget = (): unknown => last.get(key) === done && last.delete(key);
    last.set(key, done);
    done.then(forget, forget);
    return done;
  };
}
