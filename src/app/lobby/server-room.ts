import type { LoadedMap } from '../../engine/maps/load.ts';
import { fits } from '../../engine/sim/body.ts';
import { keepBuilt } from '../../engine/sim/calls/blocks.ts';
import { markChanged } from '../../engine/sim/calls/change.ts';
import { freePose, placePlayer, removePlayer } from '../../engine/sim/calls/players.ts';
import { blockOf, packEdit, unpackEdit } from '../../engine/sim/edits.ts';
import type { GameEvent } from '../../engine/sim/events.ts';
import { findPlayer, type Simulation } from '../../engine/sim/game.ts';
import type { PlayerState } from '../../engine/sim/player.ts';
import { shownName } from '../../engine/ui/panels.ts';
import { openMap, type Part, type SavedMap, tagOf } from '../saves/parts.ts';
import { missingRule, openRoom, type RoomInfo, type SavedGame, saveRoom } from '../saves/saved-game.ts';
import { type ListedGame, type SavedGames, whereIs } from '../saves/saved-games.ts';
import type { Store } from '../saves/store.ts';
import { describeFault } from '../saves/stored-json.ts';
import type { Loop } from '../session/loop.ts';
import { Room, type RoomListener, type RoomOptions } from '../session/room.ts';
import { type Account, oldestOfBusiestAddress, progressId } from './accounts.ts';
import { BuildLog } from './build-log.ts';
import { savePlace } from './places.ts';

/** What all of a server's rooms share. */
export interface RoomContext {
  readonly loop: Loop;
  readonly saves: SavedGames;
  /** Whether every room is saved. Otherwise, only those that have progress are. */
  readonly persistent: boolean;
  readonly rules: RoomOptions;
  log(line: string): void;
  /** Whether an account owns its name. If not, it is a guest. */
  ownsName(account: string): boolean;
  /** Called when a game had to be saved in a fallback store. */
  savedElsewhere(store: Store): void;
}

/** A room keeps the places of this many guests, and of every owner of a name. */
const MAX_GUEST_PLACES = 100;

/** A room of a server, with the places of its absent players. While it is empty, it can be unloaded from memory. */
export class ServerRoom implements RoomListener {
  readonly info: RoomInfo;
  /** The map that it begins with. */
  map: LoadedMap;
  /** Its game, while that is loaded. */
  live?: Room;
  /** Who built what, while the game is loaded. */
  buildLog = new BuildLog();
  private readonly context: RoomContext;
  /** The id of the map that its game began with, if that is an older version of `map`. */
  private oldFirstMap?: string;
  /** By `progressId`, starting with the player who left longest ago. */
  private places = new Map<string, Part>();
  /** The address that each place was left from. It is not stored. */
  private readonly addresses = new WeakMap<Part, string>();
  /**
   * The accounts in the room, each with a getter for its player, since every new game has new player objects. The
   * getter is absent while the connection is silent.
   */
  private readonly seats = new Map<Account, (() => PlayerState) | undefined>();
  private game?: Simulation;
  /** The game as the store has it, or as it was loaded. */
  private saved?: { readonly game: Simulation; readonly revision: number };
  /** Whether the store has this room, and whether anything is built in what it has. */
  private stored?: { readonly built: boolean };
  /** Games as they were before a restart or an undo. Each is written as a backup before the room is saved again. */
  private readonly backups: SavedGame[] = [];

  constructor(context: RoomContext, info: RoomInfo, map: LoadedMap, stored?: { readonly built: boolean }) {
    this.context = context;
    this.info = info;
    this.map = map;
    this.stored = stored;
  }

  get title(): string {
    return `${shownName((this.live?.map ?? this.map).name)}${this.info.code ? ' (private)' : ''}`;
  }

  get saveId(): string {
    return `room-${this.info.id}`;
  }

  get size(): number {
    return this.seats.size;
  }

  get built(): boolean {
    return this.live?.built ?? this.stored?.built ?? false;
  }

  /** Whether something has been built in it, or it has got past the first level of a campaign. */
  get hasProgress(): boolean {
    const { campaign } = this.map;
    return this.built || Boolean(campaign && this.live && this.live.map.campaign?.level !== campaign.level);
  }

  /** Loads the game as it was left. One that cannot be used is moved to a backup; this throws if that fails too. */
  open(): Room {
    if (this.live) return this.live;
    const found = this.context.saves.find(this.saveId);
    const room = (found && this.resume(found)) ?? this.createRoom(this.map);
    this.live = room;
    this.game = room.game;
    // A room in an old format is saved again in the current one.
    this.saved = found && !found.summary ? undefined : { game: room.game, revision: room.game.revision };
    return room;
  }

  placeOf(account: Pick<Account, 'id' | 'guestCode'>): Part | undefined {
    return this.places.get(progressId(account));
  }

  seat(account: Account, player: () => PlayerState): void {
    this.places.delete(progressId(account));
    this.seats.set(account, player);
  }

  /** Call this while the account's player is still in the game. */
  unseat(account: Account, keepPlace: boolean): void {
    if (keepPlace) this.hold(account);
    else this.places.delete(progressId(account));
    this.seats.delete(account);
  }

  /** Saves the place of an account whose player is about to leave the game, but keeps the account in the room. */
  hold(account: Account): void {
    const player = this.seats.get(account)?.();
    this.seats.set(account, undefined);
    if (!player) return;
    const place = savePlace(this.open().game, player);
    this.addresses.set(place, account.last.network);
    this.keepPlace(progressId(account), place);
  }

  /** Begins afresh at the first map, or at a new version of it. A game in which something was built gets a backup. */
  restart(map = this.map): void {
    const room = this.open();
    if (room.built) this.backups.push({ ...this.toSavedGame(room), places: new Map() });
    this.buildLog = new BuildLog();
    room.restart(map);
    this.map = map;
    this.oldFirstMap = undefined;
  }

  /** Undoes what an account placed and broke, in every level, after a backup. Returns how many blocks that changes. */
  undoBuilding(account: string): number {
    const room = this.open();
    const { game, buildings } = room;
    this.backups.push({ ...this.toSavedGame(room), places: new Map() });
    const edits = this.buildLog.undo(room.map.id, account).filter((edit) => {
      const { x, y, z } = unpackEdit(edit);
      return !game.world.moverAt(x, y, z);
    });
    keepBuilt(game, { ...game, edits });
    for (const player of game.players) {
      if (!fits(game.world, player)) placePlayer(game, player, freePose(game, player, player));
    }
    const undone = [edits];
    for (const [id, building] of buildings) {
      const restored = this.buildLog.undo(id, account);
      const byBlock = new Map([...building.edits, ...restored].map((edit) => [blockOf(edit), edit]));
      buildings.set(id, { ...building, edits: [...byBlock.values()] });
      undone.push(restored);
    }
    markChanged(game);
    return new Set(undone.flat().map(blockOf)).size;
  }

  /** Resolves when the store has the game as it is now. Do not call it again until then. */
  async save(): Promise<void> {
    const { saves, persistent, log } = this.context;
    for (; this.backups.length > 0; this.backups.shift()) {
      const id = saves.backupId(this.saveId);
      await saves.write(id, this.backups[0]);
      log(
        `what was built in ${this.map.name} before an admin changed it is kept as ${whereIs(saves.find(id) as ListedGame)}`,
      );
    }
    const { live } = this;
    if (!live || !this.hasChanged || this.backups.length > 0) return;
    const isKept = persistent || this.hasProgress;
    if (!isKept && !this.stored) return;
    const { game, built } = live;
    const { revision } = game;
    if (isKept) {
      const store = await saves.write(this.saveId, this.toSavedGame(live));
      if (store !== saves.stores[0]) this.context.savedElsewhere(store);
    } else saves.remove(this.saveId);
    this.stored = isKept ? { built } : undefined;
    this.saved = { game, revision };
  }

  /** Unloads an empty room, if it has been saved. */
  unload(): void {
    if (this.size > 0 || !this.stored || this.hasChanged) return;
    this.live = this.game = this.saved = undefined;
    this.buildLog = new BuildLog();
    this.places.clear();
  }

  started(game: Simulation, map: LoadedMap): void {
    if (this.game !== game) this.places.clear();
    this.game = game;
    game.watchers.push({
      cellChanged() {},
      lampChanged() {},
      blockSet: (block, was, by) => {
        const [account] = (by && [...this.seats].find(([, player]) => player?.() === by)) ?? [];
        const builder = account && { id: account.id, name: account.name };
        this.buildLog.record(map.id, packEdit({ ...block, id: was }, true), packEdit(block, true), builder);
      },
    });
  }

  ticked(game: Simulation, _intents: unknown, events: readonly GameEvent[]): void {
    for (const event of events) {
      if (event.type !== 'death') continue;
      const slayer = game.things.get(event.by)?.owner ?? event.by;
      for (const [account, player] of this.seats) {
        if (player?.().id === event.target) account.deaths++;
        else if (player && player().id === slayer) account.kills++;
      }
    }
  }

  private get hasChanged(): boolean {
    const { live, saved } = this;
    return live?.game !== saved?.game || live?.game.revision !== saved?.revision;
  }

  private toSavedGame(room: Room): SavedGame {
    return {
      ...saveRoom(room),
      title: this.map.campaign?.title ?? this.map.name,
      tags: [tagOf(this.map), tagOf(room.map)],
      room: this.info,
      firstMap: this.oldFirstMap ?? this.map.id,
      players: [...this.seats].flatMap(([account, player]) =>
        player ? { id: player().id, account: progressId(account) } : [],
      ),
      checkpoints: [],
      timed: false,
      places: new Map(this.places),
      buildLog: this.buildLog.parts,
    };
  }

  private createRoom(map: LoadedMap, options?: RoomOptions): Room {
    const { loop, rules } = this.context;
    return new Room(loop, map, { ...rules, ...options, firstMap: () => this.firstMap(), listeners: [this] });
  }

  /** After the last level, the room begins again with the map as it is served now. */
  private firstMap(): LoadedMap {
    this.oldFirstMap = undefined;
    return this.map;
  }

  /** The game goes on in the map that it was saved in, even if that map's file has changed since. */
  private resume(found: ListedGame): Room | undefined {
    const { saves, log } = this.context;
    const { map: first } = this;
    const open = (map: SavedMap): LoadedMap =>
      map.id === first.id && map.pack.get().level === first.options.level
        ? first
        : openMap(map, first.origin, first.content);
    try {
      const saved = saves.read(found);
      const { map, ...options } = openRoom(saved, open);
      const room = this.createRoom(map, options);
      this.places = new Map(saved.places);
      for (const { id, account } of saved.players) {
        const player = findPlayer(room.game, id) as PlayerState;
        if (account) this.keepPlace(account, savePlace(room.game, player));
        removePlayer(room.game, player);
      }
      const rule = missingRule(saved, first.content.ownRules);
      if (rule !== undefined) log(`warning: ${first.name} was saved with the rule "${rule}", and goes on without it`);
      this.buildLog = new BuildLog(saved.buildLog);
      this.stored = { built: room.built };
      this.oldFirstMap = saved.firstMap === first.id ? undefined : saved.firstMap;
      if (this.oldFirstMap) log(`warning: ${first.file} has changed; its room has the old map until restarted`);
      return room;
    } catch (error) {
      const backup = saves.moveToBackup(this.saveId);
      log(`warning: ${first.name} begins afresh, and its saved game is kept as ${backup}: ${describeFault(error)}`);
      this.stored = undefined;
      this.places.clear();
      return undefined;
    }
  }

  private keepPlace(account: string, place: Part): void {
    this.places.set(account, place);
    const guests = [...this.places].filter(([id]) => !this.context.ownsName(id));
    if (guests.length > MAX_GUEST_PLACES)
      this.places.delete(oldestOfBusiestAddress(guests, ([, each]) => this.addresses.get(each))[0]);
  }
}
