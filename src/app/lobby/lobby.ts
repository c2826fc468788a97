import type { LoadedMap } from '../../engine/maps/load.ts';
import type { Store } from '../saves/store.ts';
import type { Scene } from '../session/scene.ts';
import type { Session, SessionOptions } from '../session/session.ts';
import type { Settings } from '../session/settings.ts';
import { SETTINGS_FILE } from '../session/settings-file.ts';
import { foldName, People, type PeopleData, type Person } from './people.ts';
import { entryText, parseEntry } from './stored.ts';
import type { Grounds, Listing, Venue } from './venue.ts';
import { type VenueOptions, Venues } from './venues.ts';
import { type Caller, Visitor } from './visitor.ts';

export interface LobbyOptions extends Grounds, VenueOptions {
  readonly maps: readonly LoadedMap[];
  readonly mostPlayers: number;
  readonly mostPerAddress: number;
  /** Gives each player worlds of their own. */
  readonly solo: boolean;
  /** For players who have chosen no settings. */
  readonly detail?: Settings['detail'];
  /** Reads a map's file again, for a restart. Throws if it can no longer be used. */
  readonly reload?: (map: LoadedMap) => LoadedMap;
  isAdmin(key?: string): boolean;
  /** Whether the operator has listed a key. */
  isTrusted(key?: string): boolean;
  /** What a visitor sees in a room, or with none in the lobby itself. */
  sceneFor(lobby: Lobby, visitor: Visitor, venue?: Venue): Scene;
}

interface SavedServer extends PeopleData {
  readonly rooms: readonly Listing[];
}

const SERVER_FILE = 'server.json';

/** Takes in remote players: knows who each is, moves them between rooms, and keeps all that in a store. */
export class Lobby {
  readonly options: LobbyOptions;
  readonly people: People;
  readonly venues: Venues;
  readonly visitors = new Set<Visitor>();
  readonly log: (line: string) => void;
  private savedText?: string;

  /** Throws if the store's names and bans cannot be read, rather than lose them. */
  constructor(options: LobbyOptions) {
    const { store, lasting, maps, solo } = options;
    this.options = options;
    this.log = options.log;
    const text = store.read(SERVER_FILE);
    try {
      const saved = text === undefined ? undefined : parseEntry<SavedServer>(text, 'server');
      this.people = new People(lasting, saved);
      this.venues = new Venues(options, maps, saved?.rooms ?? [], this.people, options);
    } catch (error) {
      const why = error instanceof TypeError ? 'it is damaged' : (error as Error).message;
      throw new Error(`${store.where?.(SERVER_FILE) ?? SERVER_FILE} cannot be used: ${why}`);
    }
    if (!solo) for (const venue of this.venues.public) venue.open();
  }

  /** Starts a session that `open` makes for a caller, or says why not. */
  admit<S extends Session>(
    caller: Caller,
    open: (options: Pick<SessionOptions, 'name' | 'config' | 'without'>) => S,
  ): S | string {
    const { people, venues, options } = this;
    if (this.isBanned(caller)) return 'banned from this server';
    const playing = (id: string): Visitor | undefined => [...this.visitors].find(({ person }) => person.id === id);
    // Their last connection gives way if it is surely theirs, or is down.
    const stays = (last?: Visitor): boolean =>
      Boolean(last && !last.person.key && !last.caller.device && !last.caller.silent);
    const id = people.identify(caller, (each) => stays(playing(each)));
    playing(id)?.caller.end('joined again from elsewhere');
    const neighbours = [...this.visitors].filter((other) => other.caller.network === caller.network);
    if (neighbours.length >= options.mostPerAddress) return 'too many connections from this address';
    if (this.visitors.size >= options.mostPlayers && !options.isAdmin(caller.key))
      return 'the server is full; try again later';

    const isTaken = (name: string): boolean => this.find(name) !== undefined;
    const person = people.see(id, caller, isTaken);
    const guest = this.find(person.name);
    if (guest) {
      guest.person.name = people.freeName(guest.caller, isTaken);
      guest.rename(people.label(guest.person));
      this.log(`renamed the guest ${person.name} to ${guest.name}`);
      guest.hear(`The name ${person.name} now belongs to a key. You are ${guest.name}.`);
    }
    const session = open({
      name: people.label(person),
      config: settingsOf(person, `detail = "${options.detail ?? 'half'}"\n`),
      without: ['sound', 'difficulty'],
    });
    const visitor = new Visitor(person, caller, session);
    const back = venues.find(person.room);
    this.visitors.add(visitor);
    // After a fault there may be no scene left to depart.
    session.ended.then(() => this.visitors.delete(visitor));
    session.start(this.sceneIn(visitor, back ?? (venues.public.length === 1 ? venues.public[0] : undefined)));
    const owner = people.ownerOf(caller.name);
    if (owner && owner !== person)
      visitor.hear(`The name ${owner.name} belongs to another key. You are ${session.name}.`);
    return session;
  }

  /** Moves a visitor to a room, or with none to the lobby. */
  enter(visitor: Visitor, venue?: Venue): void {
    if (venue !== visitor.venue) visitor.session.replace(this.sceneIn(visitor, venue));
  }

  /** Returns why not, if the code is no room's. */
  enterByCode(visitor: Visitor, code: string): string | undefined {
    const venue = this.venues.byCode(code);
    if (!venue) return 'No room has that code.';
    this.enter(visitor, venue);
    return undefined;
  }

  /** A visitor's scene calls this as it opens. */
  arrive(visitor: Visitor, venue?: Venue): void {
    for (const other of venue ? this.within(venue) : []) {
      other.session.notify(`${visitor.name} joined.`);
      for (const each of [other, visitor]) each.tellOfChat();
    }
    visitor.venue = venue;
    visitor.person.room = venue?.listing.id;
    this.changed();
  }

  /** And this as it closes, while their player is still in the game. */
  depart(visitor: Visitor): void {
    const { venue, person, session, caller } = visitor;
    const quit = !session.running && caller.quitting;
    const { lasting, solo } = this.options;
    visitor.venue = undefined;
    if (!session.running) this.visitors.delete(visitor);
    if (quit) person.room = undefined;
    this.changed();
    if (!venue) return;
    venue.unseat(person, lasting || !quit);
    this.venues.touch(venue);
    for (const other of this.within(venue)) other.session.notify(`${visitor.name} left.`);
    if (quit && solo && !lasting && !venue.listing.built) this.venues.remove(venue);
  }

  /** Those in a room, or with none those in the lobby. */
  within(venue?: Venue): Visitor[] {
    return [...this.visitors].filter((visitor) => visitor.venue === venue);
  }

  find(name: string): Visitor | undefined {
    const folded = foldName(name);
    return [...this.visitors].find(({ person }) => foldName(person.name) === folded);
  }

  announce(text: string, by?: string): void {
    this.log(`announced${by ? ` by ${by}` : ''}: ${text}`);
    for (const visitor of this.visitors) visitor.hear(`*** ${text}`);
  }

  /** Returns what to tell the admin. */
  ban(name: string, admin: Visitor): string {
    const { people, options } = this;
    const person = this.find(name)?.person ?? people.lastSeen(name);
    if (!person) return `Nobody is called ${name}.`;
    if (options.isAdmin(person.last.key)) return 'An admin cannot be banned.';
    people.bans.push({ ...person.last, name: person.name, by: admin.name });
    this.log(`banned ${person.name} at ${person.last.network} by ${admin.name}`);
    for (const { caller } of this.visitors) if (this.isBanned(caller)) caller.end(`banned by ${admin.name}`);
    return `${person.name} is banned${options.lasting ? '' : ' until the server stops'}.`;
  }

  /**
   * Writes what has changed to a lasting store, and puts away the empty rooms that are not public. One room at a time,
   * so that frames are made in between. Throws the first failure, once all have been tried.
   */
  async save(): Promise<void> {
    const { lasting } = this.options;
    const failures: unknown[] = [];
    const fail = (error: unknown): void => void failures.push(error);
    if (lasting) await this.saveServer().catch(fail);
    for (const venue of this.venues.all) {
      if (venue.size === 0 && venue.listing.owner) await venue.putAway().catch(fail);
      else if (lasting) await venue.save().catch(fail);
    }
    if (failures.length > 0) throw failures[0];
  }

  private isBanned(caller: Caller): boolean {
    const { isAdmin, isTrusted } = this.options;
    return !isAdmin(caller.key) && this.people.isBanned(caller, isTrusted(caller.key));
  }

  private async saveServer(): Promise<void> {
    const text = entryText<SavedServer>('server', { ...this.people.data, rooms: this.venues.listings });
    if (text !== this.savedText) await this.options.store.write(SERVER_FILE, text);
    this.savedText = text;
  }

  private sceneIn(visitor: Visitor, asked?: Venue): Scene {
    const { venues, options } = this;
    const { person } = visitor;
    const refuse = (why: string): Scene => {
      visitor.hear(why);
      return options.sceneFor(this, visitor);
    };
    const own = asked && options.solo && !asked.listing.owner;
    try {
      const venue = own ? venues.ownedBy(asked, person) : asked;
      if (typeof venue === 'string') return refuse(venue);
      const room = venue?.open();
      // Otherwise the first party to finish a level would have finished it for everyone who ever comes after.
      const stale = venue?.size === 0 && !venue.listing.owner && !options.lasting && room?.map !== venue.map;
      if (stale && !venue.placeOf(person)) venue.restart();
      return options.sceneFor(this, visitor, venue);
    } catch (error) {
      this.log(`warning: ${(error as Error).message}`);
      return refuse('That room cannot be opened.');
    }
  }

  /** Those in the lobby see who is where. */
  private changed(): void {
    for (const { session } of this.within()) session.invalidate();
  }
}

/** A person's settings file, which until they change anything is `initial`. */
const settingsOf = (person: Person, initial: string): Store => ({
  read: () => person.settings ?? initial,
  async write(_name, text) {
    person.settings = text;
  },
  remove() {},
  list: () => [SETTINGS_FILE],
});
