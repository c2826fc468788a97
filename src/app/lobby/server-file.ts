// server.json holds a server's accounts and bans. Its rooms are saved games.

import { array, oneOf, record, string } from '../../engine/schema/types.ts';
import { oldRoomsType, unconvertedRooms } from '../migrations/saved-games.ts';
import type { RoomInfo } from '../saves/saved-game.ts';
import { type Store, writeToFirst } from '../saves/store.ts';
import { checkStored, count, describeFault, label, parseJson } from '../saves/stored-json.ts';
import type { AccountData } from './accounts.ts';

const FILE = 'server.json';
const FORMAT = 'raycast-term server';
const VERSION = 2;
/** Far more than the accounts that a server remembers, or the bans that admins can type. */
const MAX_ITEMS = 1_000_000;

const secrets = { key: label, device: label };
const accountType = record(
  {
    id: label,
    name: label,
    last: record({ name: label }, { network: label, ...secrets }),
    muted: array(label, MAX_ITEMS),
    kills: count,
    deaths: count,
  },
  { key: label, settings: string(MAX_ITEMS), room: label },
);
const fileType = record(
  {
    format: oneOf([FORMAT]),
    version: count,
    people: array(accountType, MAX_ITEMS),
    bans: array(record({ name: label, network: label, by: label }, secrets), MAX_ITEMS),
  },
  { rooms: oldRoomsType, savedAt: count },
);

export class ServerFile {
  readonly accounts: AccountData;
  /** The private and solo rooms of version 0.2 that have not been saved since. */
  oldRooms: readonly RoomInfo[];
  private readonly stores: readonly Store[];
  private savedText?: string;

  /** Reads the newest copy in any of the stores. Throws if one cannot be used, rather than lose its names and bans. */
  constructor(stores: readonly Store[]) {
    const copies = stores.flatMap((store) => {
      try {
        const text = store.read(FILE);
        return text === undefined ? [] : checkStored(fileType, parseJson(text), 'server', VERSION);
      } catch (error) {
        throw new Error(`${store.where?.(FILE) ?? FILE} cannot be used: ${describeFault(error)}`);
      }
    });
    const { people = [], bans = [], rooms = [] } = copies.sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0))[0] ?? {};
    this.stores = stores;
    this.accounts = { people: people.map((each) => ({ ...each, last: { network: '', ...each.last } })), bans };
    this.oldRooms = unconvertedRooms(stores[0], rooms);
  }

  /** Writes any change to the first store that can take it. Rejects with the first store's error. */
  async save(accounts: AccountData): Promise<void> {
    this.oldRooms = unconvertedRooms(this.stores[0], this.oldRooms);
    const text = JSON.stringify({ ...accounts, rooms: this.oldRooms });
    if (text === this.savedText) return;
    const stamped = `{"format":"${FORMAT}","version":${VERSION},"savedAt":${Date.now()},${text.slice(1)}`;
    await writeToFirst(this.stores, (store) => store.write(FILE, stamped));
    this.savedText = text;
  }
}
