/** Where a host keeps one player's things, as text by name: a folder, a browser's local storage, or memory. */
export interface Store {
  /** Undefined if there is nothing of that name. Throws if there is, and it cannot be read. */
  read(name: string): string | undefined;
  /** Writes whole or not at all, and without holding up the game. `read` and `list` know of it at once. */
  write(name: string, text: string): Promise<void>;
  remove(name: string): void;
  list(): string[];
  /** How to name an entry to the player, if its name is not enough. */
  where?(name: string): string;
  /** For a store with little room: the most bytes of its map's files that a save may copy. */
  readonly mapRoom?: number;
}

/** A store that lasts as long as the map does. */
export function memoryStore(texts = new Map<string, string>()): Store {
  return {
    read: (name) => texts.get(name),
    write: async (name, text) => void texts.set(name, text),
    remove: (name) => void texts.delete(name),
    list: () => [...texts.keys()],
  };
}
