import type { LoadedMap } from '../../engine/maps/load.ts';
import { withOldServerFile } from '../migrations/server-state.ts';
import { SavedGames } from '../saves/saved-games.ts';
import { memoryStore, type Store, withFallbacks } from '../saves/store.ts';
import type { Scene } from '../session/scene.ts';
import type { Session, SessionOptions } from '../session/session.ts';
import type { Settings } from '../session/settings.ts';
import { type Account, Accounts, isVerified, progressId } from './accounts.ts';
import { foldName, GUEST_CODE_LENGTH } from './names.ts';
import { type Connection, OnlinePlayer } from './online-player.ts';
import { RoomList, type RoomListOptions } from './room-list.ts';
import { ServerFile } from './server-file.ts';
import type { RoomContext, ServerRoom } from './server-room.ts';

export interface LobbyOptions extends Pick<RoomContext, 'loop' | 'persistent' | 'rules' | 'log'>, RoomListOptions {
  /** The usual store, and then those to try if it fails. */
  readonly stores: readonly Store[];
  readonly maps: readonly LoadedMap[];
  readonly maxPlayers: number;
  readonly maxPerAddress: number;
  /** Gives each player worlds of their own. */
  readonly solo: boolean;
  /** For players who have chosen no settings. */
  readonly detail?: Settings['detail'];
  /** Reads a map's file again, for a restart. Throws if it can no longer be used. */
  readonly reload?: (map: LoadedMap) => LoadedMap;
  isAdmin(key?: string): boolean;
  /** Whether the operator has listed a key. */
  isTrusted(key?: string): boolean;
  /** What a player sees in a room, or in the lobby if no room is given. */
  sceneFor(lobby: Lobby, player: OnlinePlayer, room?: ServerRoom): Scene;
}

const CODE_UNUSED = 'Your SSH key was used, not the guest code. To use the code, add -o PubkeyAuthentication=no.';
const NOT_SAVING = 'The server cannot save at the moment. It keeps trying.';
/**
 * Milliseconds after a restart or a dropped connection in which a player is expected back. A browser keeps its name for
 * that long, and a guest with no key needs no guest code.
 */
const REJOIN_TIME = 120_000;

/** Admits remote players, identifies them, moves them between rooms, and saves the accounts and rooms. */
export class Lobby {
  readonly options: LobbyOptions;
  readonly accounts: Accounts;
  readonly rooms: RoomList;
  readonly players = new Set<OnlinePlayer>();
  readonly log: (line: string) => void;
  /** Set once the server is stopping, so that players who are disconnected are still stored as online. */
  stopping = false;
  /** The browsers that were playing when the server last stopped, and have not come back yet. */
  private readonly expected = new Set<Account>();
  private readonly startedAt: number;
  /** When each account last lost its connection without quitting. */
  private readonly droppedAt = new WeakMap<Account, number>();
  /** A server that is not persistent keeps no accounts or bans. */
  private readonly file?: ServerFile;
  /** Why the last round of saving failed, if it did. */
  private failure?: string;
  private readonly usedFallbacks = new Set<Store>();

  /** Throws if the stored accounts and bans cannot be read, rather than lose them. */
  constructor(options: LobbyOptions) {
    const { loop, rules, log, stores, persistent, maps, solo } = options;
    this.options = options;
    this.log = log;
    this.file = persistent ? new ServerFile(withOldServerFile(withFallbacks(stores))) : undefined;
    this.accounts = new Accounts(persistent, this.file?.accounts);
    this.startedAt = loop.clock.now();
    for (const account of this.accounts.data.people.filter(({ online }) => online)) {
      if (account.last.device) this.expected.add(account);
      this.droppedAt.set(account, this.startedAt);
      account.online = undefined;
      this.accounts.unsaved.add(account);
    }
    const context: RoomContext = {
      ...{ loop, rules, log, persistent, saves: new SavedGames(stores) },
      ownsName: (id) => this.accounts.ownsName(id),
      savedElsewhere: (store) => {
        if (!this.usedFallbacks.has(store))
          log(`warning: ${stores[0].where?.('')} cannot be written, so rooms are saved in ${store.where?.('')}`);
        this.usedFallbacks.add(store);
      },
    };
    this.rooms = new RoomList(context, maps, options);
    if (!solo) for (const room of this.rooms.public) room.open();
  }

  /** Starts a session that `open` makes for a connection, or says why not. `greeting` is a line to print before it. */
  admit<S extends Session>(
    connection: Connection,
    open: (options: Pick<SessionOptions, 'name' | 'config' | 'without'>, greeting?: string) => S,
  ): S | string {
    const { accounts, rooms, options } = this;
    const playing = (id: string): OnlinePlayer | undefined =>
      [...this.players].find(({ account }) => account.id === id);
    const guestCode = isVerified(connection) ? undefined : connection.guestCode;
    for (const { account, connection: old } of this.players)
      if (guestCode && account.guestCode === guestCode) old.end('joined again from elsewhere');
    // Replace the old connection if it has the same key or browser, or has timed out.
    const stays = (last?: OnlinePlayer): boolean =>
      Boolean(last && !last.account.key && !last.connection.device && !last.connection.silent);
    const id = accounts.identify(connection, (each) => stays(playing(each)));
    if (this.isBanned(id, connection)) return 'banned from this server';
    playing(id)?.connection.end('joined again from elsewhere');
    const neighbours = [...this.players].filter((other) => other.connection.network === connection.network);
    if (neighbours.length >= options.maxPerAddress) return 'too many connections from this address';
    if (this.players.size >= options.maxPlayers && !options.isAdmin(connection.key))
      return 'the server is full; try again later';

    const isTaken = (name: string): boolean => this.find(name) !== undefined || this.isReserved(name, id);
    const account = accounts.see(id, connection, isTaken);
    this.expected.delete(account);
    const greeting = isVerified(connection) ? undefined : this.setGuestCode(account, connection);
    const guest = this.find(account.name);
    if (guest) {
      guest.account.name = accounts.freeName(guest.connection, isTaken);
      guest.rename(accounts.label(guest.account));
      this.log(`renamed the guest ${account.name} to ${guest.name}`);
      guest.notify(`The name ${account.name} now belongs to an SSH key. You are ${guest.name}.`);
    }
    const session = open(
      {
        name: accounts.label(account),
        config: settingsOf(account, `detail = "${options.detail ?? 'half'}"\n`),
        without: ['sound', 'music', 'difficulty'],
      },
      greeting,
    );
    const player = new OnlinePlayer(account, connection, session);
    const last = rooms.find(account.room);
    // A guest who has only a name and an address may be somebody else, so a private room needs its code again.
    const back = last?.info.code && !isVerified(connection) ? undefined : last;
    this.players.add(player);
    if (greeting && this.keepsGames) player.notify(greeting);
    // After a fault there may be no scene left to depart.
    session.ended.then(() => this.players.delete(player));
    session.start(this.sceneIn(player, back ?? (rooms.public.length === 1 ? rooms.public[0] : undefined)));
    const owner = accounts.ownerOf(connection.name);
    if (owner && owner !== account)
      player.notify(`The name ${owner.name} belongs to another SSH key. You are ${session.name}.`);
    else if (foldName(connection.name) && foldName(account.name) !== foldName(connection.name))
      player.notify(`The name ${connection.name} is in use. You are ${session.name}.`);
    if (connection.guestCode && !guestCode) player.notify(CODE_UNUSED);
    if (this.failure) player.notify(NOT_SAVING);
    return session;
  }

  /** Moves a player to a room, or to the lobby if no room is given. */
  enter(player: OnlinePlayer, room?: ServerRoom): void {
    if (room !== player.room) player.session.replace(this.sceneIn(player, room));
  }

  /** Returns an error message if no room has the code. */
  enterByCode(player: OnlinePlayer, code: string): string | undefined {
    const room = this.rooms.byCode(code);
    if (!room) return 'No room has that code.';
    this.enter(player, room);
    return undefined;
  }

  /** A player's scene calls this as it opens. */
  arrive(player: OnlinePlayer, room?: ServerRoom): void {
    for (const other of room ? this.within(room) : []) {
      other.session.notify(`${player.name} joined.`);
      for (const each of [other, player]) each.tellOfChat();
    }
    player.room = room;
    if (room) player.visited.add(room.info.id);
    player.account.room = room?.info.id;
    this.changed();
  }

  /** The scene calls this as it closes, while their player is still in the game. */
  depart(player: OnlinePlayer): void {
    const { room, account, session, connection } = player;
    const quit = !session.running && connection.quitting;
    const { persistent, solo } = this.options;
    player.room = undefined;
    if (!session.running) this.players.delete(player);
    if (!session.running && !this.stopping) account.online = undefined;
    this.accounts.unsaved.add(account);
    if (quit) account.room = undefined;
    if (quit) this.droppedAt.delete(account);
    else if (!session.running) this.droppedAt.set(account, this.options.loop.clock.now());
    this.changed();
    if (!room) return;
    room.unseat(account, persistent || !quit);
    this.rooms.touch(room);
    for (const other of this.within(room)) other.session.notify(`${player.name} left.`);
    if (quit && solo && !persistent && !room.hasProgress) this.rooms.close(room);
  }

  /** The players in a room, or in the lobby if no room is given. */
  within(room?: ServerRoom): OnlinePlayer[] {
    return [...this.players].filter((player) => player.room === room);
  }

  find(name: string): OnlinePlayer | undefined {
    const folded = foldName(name);
    return [...this.players].find(({ account }) => foldName(account.name) === folded);
  }

  announce(text: string, by?: string): void {
    this.log(`announced${by ? ` by ${by}` : ''}: ${text}`);
    for (const player of this.players) player.notify(`*** ${text}`);
  }

  /** The private rooms that a player is shown and may close. A guest who is not verified must have come by the code. */
  roomsOf({ account, connection, visited }: OnlinePlayer): ServerRoom[] {
    return this.rooms.private.filter(
      ({ info }) =>
        this.accounts.isSamePerson(info.owner as string, account) && (isVerified(connection) || visited.has(info.id)),
    );
  }

  isBanned(id: string, connection: Connection): boolean {
    const { isAdmin, isTrusted } = this.options;
    return !isAdmin(connection.key) && this.accounts.isBanned(id, connection, isTrusted(connection.key));
  }

  /** Saves whatever has changed. Throws the first failure, once all has been tried. */
  async save(): Promise<void> {
    const changed = [...this.accounts.unsaved, ...[...this.players].map(({ account }) => account)];
    this.accounts.unsaved.clear();
    const results = await Promise.allSettled([this.file?.save(this.accounts.data, changed), this.rooms.save()]);
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }

  /** Records the result of a round of saving. The log and the players are told when saving starts or stops failing. */
  reportSaving(failure?: string): void {
    if (failure !== this.failure)
      this.log(failure ? `warning: could not save, and will keep trying: ${failure}` : 'saved again');
    if (!failure !== !this.failure)
      for (const player of this.players) player.notify(failure ? NOT_SAVING : 'The server is saving again.');
    this.failure = failure;
  }

  /** Whether a player who quits can come back to their game. */
  private get keepsGames(): boolean {
    return this.options.persistent || this.options.solo;
  }

  /**
   * Chooses the guest code of a connection that has no key or token: the one that it gave, or else a new one. Returns a
   * line that tells the guest a new code, or that theirs leads to nothing.
   */
  private setGuestCode(account: Account, { guestCode }: Connection): string | undefined {
    const { id, name, guestCode: last } = account;
    const hasJustDropped = this.options.loop.clock.now() < (this.droppedAt.get(account) ?? -Infinity) + REJOIN_TIME;
    if (!guestCode && hasJustDropped) return undefined;
    const hasProgress = this.rooms.all.some(
      (room) =>
        !room.info.code && (room.info.owner === progressId({ id, guestCode }) || room.placeOf({ id, guestCode })),
    );
    // Only version 0.2 stored a guest's progress with no code. Such a guest is still known by name and address.
    account.guestCode = guestCode ?? (hasProgress ? undefined : this.rooms.randomCode(GUEST_CODE_LENGTH).toLowerCase());
    if (account.guestCode !== last) account.room = undefined;
    if (hasProgress) return undefined;
    if (guestCode) return `No place is saved under the code ${guestCode}, so you begin at the start.`;
    const user = `connect with the user name ${name}+${account.guestCode}`;
    if (!this.keepsGames) return `If you are cut off and lose your place, ${user}`;
    return `${last ? 'An earlier game under this name needs its own code. ' : ''}To return to this game later, ${user}`;
  }

  /** Whether a name is being kept for an account other than `id`. */
  private isReserved(name: string, id: string): boolean {
    if (this.options.loop.clock.now() > this.startedAt + REJOIN_TIME) return false;
    return [...this.expected].some((each) => each.id !== id && foldName(each.name) === foldName(name));
  }

  private sceneIn(player: OnlinePlayer, asked?: ServerRoom): Scene {
    const { rooms, options } = this;
    const { account } = player;
    const refuse = (why: string): Scene => {
      player.notify(why);
      return options.sceneFor(this, player);
    };
    const own = asked && options.solo && !asked.info.owner;
    try {
      const room = own ? rooms.soloWorld(asked, account) : asked;
      if (typeof room === 'string') return refuse(room);
      const live = room?.open();
      // Otherwise the first party to finish a level would have finished it for everyone who ever comes after.
      // A campaign needs no such reset, since it begins again once it is won.
      const stale = room?.size === 0 && !room.info.owner && !options.persistent && live?.map !== room.map;
      if (stale && !room.map.campaign && !room.placeOf(account)) live?.goTo(room.map);
      return options.sceneFor(this, player, room);
    } catch (error) {
      this.log(`warning: ${(error as Error).message}`);
      return refuse('That room cannot be opened.');
    }
  }

  /** Redraws the lobby, which shows who is where. */
  private changed(): void {
    for (const { session } of this.within()) session.invalidate();
  }
}

/** A store for an account's settings file, which is `initial` until the player changes something. */
const settingsOf = (account: Account, initial: string): Store => ({
  ...memoryStore(),
  read: () => account.settings ?? initial,
  async write(_name, text) {
    account.settings = text;
  },
});
