// A server's accounts: who owns each name, what is remembered of each player, and who is banned.

import { glyphsOf, textOf } from '../../engine/cells/glyphs.ts';
import { cleanName, cut, NAME_LENGTH } from './names.ts';

/** What a connection has shown of who is behind it. */
export interface Identity {
  /** As asked for. */
  readonly name: string;
  /** The fingerprint of the SSH key that logged in. */
  readonly key?: string;
  /** A browser's own random number. */
  readonly device?: string;
  /** The address, or the part of it that one home has. */
  readonly network: string;
}

export interface Account {
  /** A name with the key, or failing that the device or the network, that asked for it. */
  readonly id: string;
  /** A guest's name gets a number while someone else has that name. */
  name: string;
  /** Set if the name belongs to this key. */
  key?: string;
  /** The last connection's identity, which a ban applies to. */
  last: Identity;
  /** Their settings file. */
  settings?: string;
  /** The ids of those whose chat is not shown. */
  muted: string[];
  kills: number;
  deaths: number;
  /** The id of the room to go straight back to, after a cut link. */
  room?: string;
}

interface Ban extends Identity {
  readonly by: string;
}

export interface AccountData {
  /** The longest unseen first. */
  readonly people: readonly Account[];
  readonly bans: readonly Ban[];
}

/** Past these limits, a key plays as a guest. */
const MOST_NAMES = 5000;
const NAMES_PER_KEY = 8;
/** Past this, the guest longest unseen is forgotten. */
const MOST_GUESTS = 500;
const GUEST_MARK = ' (guest)';

/** What is drawn as a gap, and what takes no room: that includes the later parts of a Hangul syllable by themselves. */
const BLANK = /[\s\u115f\u2800\u3164\uffa0\u{1d159}]+/gu;
const UNSEEN = /[\p{Default_Ignorable_Code_Point}\u1160-\u11ff\ud7b0-\ud7ff]/gu;

/** The same for names that differ only in case, width, what cannot be seen, or the mark of a guest. */
export function foldName(name: string): string {
  const seen = textOf(glyphsOf(name)).replace(BLANK, ' ').normalize('NFKC').replace(UNSEEN, '');
  return seen.normalize().toLowerCase().replace(/ +/g, ' ').replaceAll(GUEST_MARK, '').trim();
}

/** The first of `name`, `name-2`, `name-3`… that will do. */
function numbered(name: string, willDo: (name: string) => boolean): string {
  for (let n = 1; ; n++) {
    const each = n === 1 ? name : `${cut(name, NAME_LENGTH - `-${n}`.length)}-${n}`;
    if (willDo(each)) return each;
  }
}

/** The name that a connection asks for, made fit to show. */
const askedName = ({ name }: Identity): string => cleanName(foldName(cleanName(name)) && name);

export class Accounts {
  bans: Ban[];
  /** Whether names are owned, as they are when they can be remembered. */
  private readonly persistent: boolean;
  private readonly byId: Map<string, Account>;
  private readonly owners = new Map<string, Account>();

  constructor(persistent: boolean, { people, bans }: AccountData = { people: [], bans: [] }) {
    this.persistent = persistent;
    this.bans = [...bans];
    this.byId = new Map(people.map((account) => [account.id, account]));
    for (const account of people) {
      const name = foldName(account.name);
      // Of stored names that fold alike, the plain one is the owner.
      if (account.key && (!this.owners.has(name) || account.id === `${name} ${account.key}`))
        this.owners.set(name, account);
    }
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

  /** A ban is on a key and on its address. Others at that address still get in with a key that already owns a name. */
  isBanned({ key, device, network }: Identity, trusted: boolean): boolean {
    if (this.bans.some((ban) => (key && ban.key === key) || (device && ban.device === device))) return true;
    return !trusted && this.bans.some((ban) => ban.network === network) && this.namesOf(key) === 0;
  }

  ownsName(id: string): boolean {
    return this.byId.get(id)?.key !== undefined;
  }

  lastSeen(name: string): Account | undefined {
    return this.data.people.findLast((account) => foldName(account.name) === foldName(name));
  }

  /** The id of a connection's account. It is the same each time, unless that account `isPlaying` and so is someone else's. */
  identify(connection: Identity, isPlaying: (id: string) => boolean): string {
    const idOf = (name: string): string => {
      const owner = this.ownerOf(name);
      const { key, device, network } = connection;
      return owner && owner.key === key ? owner.id : `${foldName(name)} ${key ?? device ?? network}`;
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
    if (claims) {
      account.key = key;
      this.owners.set(foldName(name), account);
    }
    this.byId.delete(id);
    this.byId.set(id, account);
    if (this.byId.size - this.owners.size > MOST_GUESTS) {
      this.byId.delete(this.data.people.find((each) => !each.key)?.id ?? '');
    }
    return account;
  }

  private namesOf(key?: string): number {
    return [...this.owners.values()].filter((owner) => owner.key === key).length;
  }
}
