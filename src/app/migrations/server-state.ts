// Version 1 of server.json, from release 0.2, also held every account and listed the private and solo rooms.

import { array, flag, isTable, record, type Table } from '../../engine/schema/types.ts';
import { accountFileText, accountsType, fileOf, SERVER_FILE, SERVER_VERSION } from '../lobby/server-file.ts';
import type { RoomInfo } from '../saves/saved-game.ts';
import type { Store } from '../saves/store.ts';
import { checkStored, count, label, parseJson } from '../saves/stored-json.ts';
import { upgradeAccounts } from './accounts.ts';

const roomType = record({ id: label, like: label }, { code: label, owner: label, network: label, built: flag });
const OLD_KEYS = { version: count, people: accountsType, rooms: array(roomType, 1_000_000) };

/** The old keys of server.json, checked, and the file's text without them. */
function splitFile(store: Store): Table<typeof OLD_KEYS> & { readonly text?: string } {
  const text = store.read(SERVER_FILE);
  const value = text === undefined ? undefined : parseJson(text);
  if (!isTable(value)) return { text };
  const { people, rooms, ...current } = value;
  const old = checkStored(record({}, OLD_KEYS), { version: value.version, people, rooms }, 'server', SERVER_VERSION);
  return { ...old, text: JSON.stringify(current) };
}

/** The listed rooms that still have their old file. One that has been saved since says for itself whose it is. */
export function oldRooms(store: Store): (RoomInfo & { readonly built?: boolean })[] {
  const { rooms = [] } = splitFile(store);
  const names = new Set(rooms.length > 0 ? store.list() : []);
  return rooms.filter(({ id }) => names.has(`room-${id}.json`));
}

/** A plain store, as if its server.json and accounts were in the current format. server.json must be read first. */
export function withOldServerFile(store: Store): Store {
  /** The text of each account file that so far exists only inside server.json. */
  const unwritten = new Map<string, string>();
  let hasRooms = false;
  return {
    ...store,
    read(name) {
      if (name !== SERVER_FILE) return store.read(name) ?? unwritten.get(name);
      const { text, people = [], rooms = [] } = splitFile(store);
      hasRooms = rooms.length > 0;
      const accounts = upgradeAccounts(people);
      const files = accounts.map(fileOf);
      for (const file of new Set(files))
        unwritten.set(file, accountFileText(accounts.filter((_, i) => files[i] === file)));
      return text;
    },
    async write(name, text) {
      if (name !== SERVER_FILE) return store.write(name, text);
      for (const [file, accounts] of unwritten) if (store.read(file) === undefined) await store.write(file, accounts);
      unwritten.clear();
      await store.write(name, hasRooms ? JSON.stringify({ ...JSON.parse(text), rooms: oldRooms(store) }) : text);
    },
  };
}
