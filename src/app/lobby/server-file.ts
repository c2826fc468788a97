// A server's bans are in server.json. Its accounts are spread over the files accounts/N.json, so that a save rewrites only
// the few that share a file with one that has changed. Its rooms are saved games.

import { array, flag, oneOf, record, string } from '../../engine/schema/types.ts';
import type { Store } from '../saves/store.ts';
import { count, label, readStored } from '../saves/stored-json.ts';
import type { Account, AccountData } from './accounts.ts';

export const SERVER_FILE = 'server.json';
const FORMAT = 'raycast-term server';
export const SERVER_VERSION = 2;
const ACCOUNT_FILES = 64;
/** Far more than the accounts that a server remembers, or the bans that admins can type. */
const MAX_ITEMS = 1_000_000;

const secrets = { key: label, device: label };
const accountType = record(
  {
    id: label,
    name: label,
    last: record({ name: label, network: label }, secrets),
    muted: array(label, MAX_ITEMS),
    kills: count,
    deaths: count,
  },
  { key: label, guestCode: label, settings: string(MAX_ITEMS), room: label, visit: count, online: flag },
);
export const accountsType = array(accountType, MAX_ITEMS);
const fileType = record({
  format: oneOf([FORMAT]),
  version: count,
  bans: array(record({ name: label, by: label }, { account: label, network: label, ...secrets }), MAX_ITEMS),
});
const accountFileType = record({ version: count, people: accountsType });

/** The file that holds an account. Stored accounts are found by this, so it must not change. */
export function fileOf({ id }: Pick<Account, 'id'>): string {
  let sum = 0;
  for (let i = 0; i < id.length; i++) sum += id.charCodeAt(i);
  return `accounts/${sum % ACCOUNT_FILES}.json`;
}

export const accountFileText = (people: readonly Account[]): string =>
  JSON.stringify({ version: SERVER_VERSION, people });

export class ServerFile {
  readonly accounts: AccountData;
  private readonly store: Store;
  private savedText?: string;
  /** Each account's JSON when a save last looked at it, and the account files that are out of date. */
  private readonly lastTexts = new WeakMap<Account, string>();
  private readonly staleFiles = new Set<string>();

  /** Throws if a file cannot be used, rather than lose its names and bans. */
  constructor(store: Store) {
    this.store = store;
    const { bans = [] } = readStored(store, SERVER_FILE, fileType, SERVER_VERSION) ?? {};
    const all = Array.from({ length: ACCOUNT_FILES }, (_, n) => `accounts/${n}.json`).flatMap(
      (file) => readStored(store, file, accountFileType, SERVER_VERSION)?.people ?? [],
    );
    this.accounts = { people: all.sort((a, b) => (a.visit ?? 0) - (b.visit ?? 0)), bans };
  }

  /** `touched` are the accounts that may have been changed or forgotten. What fails is tried again by the next call. */
  async save({ people, bans }: AccountData, touched: readonly Account[]): Promise<void> {
    const remembered = new Set(people);
    for (const account of touched) {
      const text = remembered.has(account) ? JSON.stringify(account) : '';
      if (text !== this.lastTexts.get(account)) this.staleFiles.add(fileOf(account));
      this.lastTexts.set(account, text);
    }
    const files = this.staleFiles.size > 0 ? people.map(fileOf) : [];
    for (const file of [...this.staleFiles]) {
      await this.store.write(file, accountFileText(people.filter((_, i) => files[i] === file)));
      this.staleFiles.delete(file);
    }
    const text = JSON.stringify({ format: FORMAT, version: SERVER_VERSION, bans });
    if (text !== this.savedText) await this.store.write(SERVER_FILE, text);
    this.savedText = text;
  }
}
