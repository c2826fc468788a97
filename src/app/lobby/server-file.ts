// A server's bans are in server.json. Its accounts are spread over the files accounts/N.json, so that a save rewrites only
// the few that share a file with one that has changed. Its rooms are saved games.

import { array, flag, oneOf, record, string, type Type } from '../../engine/schema/types.ts';
import { type Store, writeToFirst } from '../saves/store.ts';
import { checkStored, count, describeFault, label, parseJson } from '../saves/stored-json.ts';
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
    last: record({ name: label }, { network: label, ...secrets }),
    muted: array(label, MAX_ITEMS),
    kills: count,
    deaths: count,
  },
  { key: label, guestCode: label, settings: string(MAX_ITEMS), room: label, visit: count, online: flag },
);
export const accountsType = array(accountType, MAX_ITEMS);
const fileType = record(
  {
    format: oneOf([FORMAT]),
    version: count,
    bans: array(record({ name: label, by: label }, { account: label, network: label, ...secrets }), MAX_ITEMS),
  },
  { savedAt: count },
);
const accountFileType = record({ version: count, savedAt: count, people: accountsType });

/** The file that holds an account. Stored accounts are found by this, so it must not change. */
export function fileOf({ id }: Pick<Account, 'id'>): string {
  let sum = 0;
  for (let i = 0; i < id.length; i++) sum += id.charCodeAt(i);
  return `accounts/${sum % ACCOUNT_FILES}.json`;
}

export type ServerStore = Pick<Store, 'read' | 'write' | 'where'>;

export class ServerFile {
  readonly accounts: AccountData;
  private readonly stores: readonly ServerStore[];
  private savedText?: string;
  /** Each account's JSON when a save last looked at it, and the account files that are out of date. */
  private readonly lastTexts = new WeakMap<Account, string>();
  private readonly staleFiles = new Set<string>();

  /** Throws if a file cannot be used, rather than lose its names and bans. */
  constructor(stores: readonly ServerStore[]) {
    this.stores = stores;
    const { bans = [] } = this.readNewest(SERVER_FILE, fileType) ?? {};
    const all = Array.from({ length: ACCOUNT_FILES }, (_, n) => `accounts/${n}.json`)
      .flatMap((file) => this.readNewest(file, accountFileType)?.people ?? [])
      .map((each) => ({ ...each, last: { network: '', ...each.last } }));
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
      await this.write(file, { people: people.filter((_, i) => files[i] === file) });
      this.staleFiles.delete(file);
    }
    const content = { format: FORMAT, bans };
    const text = JSON.stringify(content);
    if (text !== this.savedText) await this.write(SERVER_FILE, content);
    this.savedText = text;
  }

  private write(file: string, content: object): Promise<unknown> {
    const text = JSON.stringify({ version: SERVER_VERSION, savedAt: Date.now(), ...content });
    return writeToFirst(this.stores, (store) => store.write(file, text));
  }

  private readNewest<T extends { readonly savedAt?: number }>(file: string, type: Type<T>): T | undefined {
    const copies = this.stores.flatMap((store) => {
      try {
        const text = store.read(file);
        return text === undefined ? [] : [checkStored(type, parseJson(text), 'server', SERVER_VERSION)];
      } catch (error) {
        throw new Error(`${store.where?.(file) ?? file} cannot be used: ${describeFault(error)}`);
      }
    });
    return copies.sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0))[0];
  }
}
