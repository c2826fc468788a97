// A server's accounts: who owns each name, what is remembered of each player, and who is banned.

import { oldBrowserAccount } from '../migrations/accounts.ts';
import { cleanName, cut, foldName, GUEST_MARK, NAME_LENGTH } from './names.ts';

/** What identifies the client behind a connection. */
export interface Identity {
  /** The name that the client asked for. */
  readonly name: string;
  /** The fingerprint of the SSH key that logged in. */
  readonly key?: string;
  /** The random token of a browser, or of `join`. */
  readonly device?: string;
  /** The guest code that an SSH client gave after its user name, as in `ann+CODE`. */
  readonly guestCode?: string;
  /** The IPv4 address, or the IPv6 /64 network. */
  readonly network: string;
}

export interface Account {
  /** Made from a name and its key, from a browser's token alone, or from a name and an address. */
  readonly id: string;
  /** A guest's name gets a number while someone else has that name. */
  name: string;
  /** Set if the name belongs to this key. */
  key?: string;
  /** For a guest with no key or token: the code of the places and solo worlds that its last connection used. */
  guestCode?: string;
  /** The last connection's identity, which a ban applies to. */
  last: Identity;
  /** Their settings file. */
  settings?: string;
  /** The ids of those whose chat is not shown. */
  muted: string[];
  kills: number;
  deaths: number;
  /** The id of the room to rejoin after a lost connection. */
  room?: string;
  /** Accounts that joined more recently have higher numbers. */
  visit?: number;
  /** Whether it is playing. In a stored account, whether it was when the server stopped. */
  online?: boolean;
}

/** A ban keeps out whoever matches any one of its `account`, `key`, `device` and `network`. */
export interface Ban extends Partial<Identity> {
  readonly name: string;
  readonly account?: string;
  readonly by: string;
}

export interface AccountData {
  /** Ordered by last join, oldest first. */
  readonly people: readonly Account[];
  readonly bans: readonly Ban[];
}

/** Past these limits, a key plays as a guest. */
const MOST_NAMES = 5000;
const NAMES_PER_KEY = 8;
/** Past this, the guest who joined least recently is forgotten. */
const MOST_GUESTS = 500;

/** The first of `name`, `name-2`, `name-3`… that is acceptable. */
function numbered(name: string, willDo: (name: string) => boolean): string {
  for (let n = 1; ; n++) {
    const each = n === 1 ? name : `${cut(name, NAME_LENGTH - `-${n}`.length)}-${n}`;
    if (willDo(each)) return each;
  }
}

/** The name that a connection asks for, sanitized for display. */
const askedName = ({ name }: Identity): string => cleanName(foldName(cleanName(name)) && name);

/** Whether a connection has a key or a token. Without one, anyone at its address could be using the same account. */
export const isVerified = ({ key, device }: Identity): boolean => Boolean(key ?? device);

/**
 * The id under which an account's places and solo worlds are stored. Two guests at one address can give the same name, and
 * so share an account, but not a guest code.
 */
export const progressId = ({ id, guestCode }: Pick<Account, 'id' | 'guestCode'>): string =>
  guestCode ? `code ${guestCode}` : id;

/**
 * Chooses which of the guests' places or worlds to drop at a limit: the oldest one of the address that has the most. So a
 * guest who keeps connecting loses only their own. `items` starts with the oldest.
 */
export function oldestOfBusiestAddress<T>(items: readonly T[], addressOf: (item: T) => string | undefined): T {
  const counts = new Map<string | undefined, number>();
  for (const address of items.map(addressOf)) counts.set(address, address ? (counts.get(address) ?? 0) + 1 : 1);
  const most = Math.max(...counts.values());
  return items.find((item) => counts.get(addressOf(item)) === most) as T;
}

const shareCredential = (a: Partial<Identity>, b: Identity): boolean =>
  Boolean((a.key && a.key === b.key) || (a.device && a.device === b.device));

export class Accounts {
  bans: Ban[];
  /** The accounts that may have been changed or forgotten since they were last saved. */
  readonly unsaved = new Set<Account>();
  private lastVisit: number;
  /** Whether keys can own names. They can on a server that stores its accounts. */
  private readonly persistent: boolean;
  private readonly byId: Map<string, Account>;
  private readonly owners = new Map<string, Account>();

  constructor(persistent: boolean, { people, bans }: AccountData = { people: [], bans: [] }) {
    this.persistent = persistent;
    this.bans = [...bans];
    this.lastVisit = people.at(-1)?.visit ?? 0;
    this.byId = new Map(people.map((account) => [account.id, account]));
    for (const account of people) if (account.key) this.owners.set(foldName(account.name), account);
  }

  get data(): AccountData {
    return { people: [...this.byId.values()], bans: this.bans };
  }

  /** The name that others see. */
  label({ name, key }: Account): string {
    return this.persistent && !key ? name + GUEST_MARK : name;
  }

  ownerOf(name: string): Account | undefined {
    return this.owners.get(foldName(name));
  }

  /** A ban on an address spares keys that own a name, and those that are `trusted`. */
  isBanned(id: string, connection: Identity, trusted: boolean): boolean {
    if (this.bans.some((ban) => ban.account === id || shareCredential(ban, connection))) return true;
    return (
      !trusted && this.bans.some((ban) => ban.network === connection.network) && this.namesOf(connection.key) === 0
    );
  }

  /** A mute covers all the names of one key. */
  hasMuted({ muted }: Account, speaker: Account): boolean {
    return muted.some((id) => this.isSamePerson(id, speaker));
  }

  isSamePerson(id: string, other: Account): boolean {
    return id === other.id || shareCredential(this.byId.get(id)?.last ?? {}, other.last);
  }

  get(id: string): Account | undefined {
    return this.byId.get(id);
  }

  /** Frees an owned name for the next key that asks for it. Its account goes on as a guest's. */
  release(owner: Account): void {
    this.owners.delete(foldName(owner.name));
    owner.key = undefined;
    this.unsaved.add(owner);
  }

  ownsName(id: string): boolean {
    return this.byId.get(id)?.key !== undefined;
  }

  lastSeen(name: string): Account | undefined {
    return this.data.people.findLast((account) => foldName(account.name) === foldName(name));
  }

  /**
   * The id of a connection's account. It is stable, unless that account `isPlaying`: then this is someone else, who
   * gets another.
   */
  identify(connection: Identity, isPlaying: (id: string) => boolean): string {
    const { key, device, network } = connection;
    if (device) return oldBrowserAccount(this.data.people, device, connection.name) ?? `browser ${device}`;
    const idOf = (name: string): string => {
      const owner = this.ownerOf(name);
      return owner && owner.key === key ? owner.id : `${foldName(name)} ${key ?? network}`;
    };
    const mayBe = (name: string): boolean => {
      const [known, owner] = [this.byId.get(idOf(name)), this.ownerOf(name)];
      return !isPlaying(idOf(name)) && (!owner || owner === known || (known !== undefined && !known.key));
    };
    return idOf(numbered(askedName(connection), mayBe));
  }

  /** The name asked for, with a number if it is owned or `isTaken`. */
  freeName(connection: Identity, isTaken: (name: string) => boolean): string {
    return numbered(askedName(connection), (name) => !this.ownerOf(name) && !isTaken(name));
  }

  /** Finds or makes the account of an id from `identify`, and names it. A key that may own one more name takes it from a guest. */
  see(id: string, connection: Identity, isTaken: (name: string) => boolean): Account {
    const { key, device, network } = connection;
    const known = this.byId.get(id);
    const claims =
      !known?.key && key && this.persistent && this.owners.size < MOST_NAMES && this.namesOf(key) < NAMES_PER_KEY;
    const name = known?.key ? known.name : this.freeName(connection, (each) => !claims && isTaken(each));
    const last = { name, key, device, network };
    const account: Account = Object.assign(known ?? { id, muted: [], kills: 0, deaths: 0 }, { name, last });
    account.visit = ++this.lastVisit;
    account.online = true;
    if (claims) {
      account.key = key;
      this.owners.set(foldName(name), account);
    }
    this.byId.delete(id);
    this.byId.set(id, account);
    const hasTooMany = this.byId.size - this.owners.size > MOST_GUESTS;
    const forgotten = hasTooMany && this.data.people.find((each) => !each.key && !each.online);
    if (forgotten) {
      this.byId.delete(forgotten.id);
      this.unsaved.add(forgotten);
    }
    return account;
  }

  private namesOf(key?: string): number {
    return [...this.owners.values()].filter((owner) => owner.key === key).length;
  }
}
