import type { LoadedMap } from '../../engine/maps/load.ts';
import { oldRooms } from '../migrations/server-state.ts';
import type { RoomInfo } from '../saves/saved-game.ts';
import { type ListedGame, whereIs } from '../saves/saved-games.ts';
import { withFallbacks } from '../saves/store.ts';
import { type Account, oldestOfBusiestAddress, progressId } from './accounts.ts';
import { type RoomContext, ServerRoom } from './server-room.ts';

/** No vowels, so that no code is a word, and no two that look alike. Six of them give 300 million codes. */
const CODE_LETTERS = 'BCDFGHJKMNPQRSTVWXZ2346789';
const CODE_LENGTH = 6;
export const ROOMS_PER_ACCOUNT = 3;
/** So that guests cannot fill the disk: the most backups of closed rooms, and the most solo worlds of guests. */
const MAX_BACKUPS = 1000;
const MAX_GUEST_WORLDS = 1000;
const NO_ROOM = 'There is no room for more.';

export interface RoomListOptions {
  /** The most private rooms. It is also the most empty solo worlds with nothing built that are kept for guests. */
  readonly maxRooms: number;
  /** The most private rooms that were opened from one address. */
  readonly maxRoomsPerAddress: number;
  /** A whole number below `bound`, which nobody could predict. */
  randomBelow(bound: number): number;
  /** Resolves once the frames that are due have been made. */
  pause(): Promise<void>;
}

/** All the rooms of a server: a public one for each map, private ones, and players' solo worlds. */
export class RoomList {
  readonly public: readonly ServerRoom[];
  private readonly context: RoomContext;
  private readonly options: RoomListOptions;
  /** Least recently used first. */
  private readonly others = new Map<string, ServerRoom>();
  /** Rooms that have been closed but are still in the store, and whether each is to become a backup. */
  private readonly closed = new Map<ServerRoom, boolean>();

  /** Rooms of maps that are not served stay in the store. */
  constructor(context: RoomContext, maps: readonly LoadedMap[], options: RoomListOptions) {
    this.context = context;
    this.options = options;
    const ids = new Set<string>();
    // A backup has another id than its room.
    const stored = context.saves.list().filter(({ id, summary }) => summary?.room && id === `room-${summary.room.id}`);
    this.public = maps.map((map) => {
      const stem = stemOf(map, context);
      // Without --state there may be no admin to restart a room, so a map that has been edited gets a new one.
      // A room that an admin did restart in the edited map still has the id that it began with.
      const isThis = ({ summary }: ListedGame): boolean =>
        summary?.firstMap === map.id && !summary.room?.owner && summary.room?.id.slice(0, -9) === stem;
      const base = context.persistent
        ? stem
        : (stored.find(isThis)?.summary?.room?.id ?? `${stem}-${map.id.slice(0, 8)}`);
      let id = base;
      for (let n = 2; ids.has(id); n++) id = `${base}-${n}`;
      ids.add(id);
      return new ServerRoom(context, { id, like: id }, map);
    });
    const add = ({ id, like, code, owner, network }: RoomInfo, built: boolean): void => {
      const map = this.find(like)?.map;
      if (map && owner)
        this.others.set(id, new ServerRoom(context, { id, like, code, owner, network }, map, { built }));
    };
    for (const info of context.persistent ? oldRooms(withFallbacks(context.saves.stores)) : [])
      add(info, info.built === true);
    for (const saved of stored.toReversed()) {
      const { room, built = false, title } = saved.summary ?? {};
      if (!room) continue;
      add(room, built);
      if (!context.persistent && !this.find(room.like) && maps.some(({ name }) => name === title))
        context.log(`what was built in another version of ${title} is kept in ${whereIs(saved)}`);
    }
  }

  get all(): ServerRoom[] {
    return [...this.public, ...this.others.values()];
  }

  find(id?: string): ServerRoom | undefined {
    return this.public.find(({ info }) => info.id === id) ?? this.others.get(id ?? '');
  }

  /** Takes the code as people type it: in either case, with spaces or dashes. */
  byCode(typed: string): ServerRoom | undefined {
    const code = typed.toUpperCase().replace(/[\s-]/g, '');
    return this.all.find(({ info }) => info.code === code);
  }

  get private(): ServerRoom[] {
    return this.all.filter(({ info }) => info.code);
  }

  /** Marks a room as just used. */
  touch(room: ServerRoom): void {
    if (this.others.delete(room.info.id)) this.others.set(room.info.id, room);
  }

  /**
   * Opens a private room, or returns why it cannot. At a limit, the guest room that has been empty longest is closed.
   */
  openPrivate(like: ServerRoom, account: Account): ServerRoom | string {
    const { maxRooms, maxRoomsPerAddress } = this.options;
    const all = this.private;
    const fromAddress = all.filter(({ info }) => info.network === account.last.network);
    // However low the server's limit is, one address leaves a room for the others.
    const hasItsShare = fromAddress.length >= Math.min(maxRoomsPerAddress, Math.max(maxRooms - 1, 1));
    if (hasItsShare || all.length >= maxRooms) {
      const spare = (hasItsShare ? fromAddress : all).find((room) => this.isSpare(room));
      if (!spare) return all.length >= maxRooms ? NO_ROOM : 'Your address has all the private rooms that it may have.';
      this.evict(spare);
    }
    return this.add(like, account, this.newCode());
  }

  /** Finds or opens an account's solo world of a map, or returns why it cannot. */
  soloWorld(like: ServerRoom, account: Account): ServerRoom | string {
    const worlds = this.all.filter(({ info }) => info.owner && !info.code);
    const found = worlds.find(({ info }) => info.owner === progressId(account) && info.like === like.info.id);
    if (found || account.key) return found ?? this.add(like, account);
    const spares = worlds.filter((room) => this.isSpare(room));
    const isFull = worlds.filter((room) => this.isGuests(room)).length >= MAX_GUEST_WORLDS;
    if (spares.length > 0 && (isFull || spares.length >= this.options.maxRooms))
      this.evict(oldestOfBusiestAddress(spares, ({ info }) => info.network));
    else if (isFull) return NO_ROOM;
    return this.add(like, account);
  }

  /** Closes a room for good. By default, it becomes a backup if something was built in it. */
  close(room: ServerRoom, backUp = room.built): void {
    this.others.delete(room.info.id);
    this.closed.set(room, backUp);
  }

  /**
   * Saves every room that has changed, and unloads those that are empty and not public. Frames are made in between.
   * Throws the first failure, once all have been tried. Do not call it again until it has finished.
   */
  async save(): Promise<void> {
    const failures: unknown[] = [];
    const writes: Promise<unknown>[] = [];
    const save = async (room: ServerRoom): Promise<void> => {
      await room.save();
      if (room.info.owner) room.unload();
    };
    for (const room of [...this.all.filter(({ live }) => live), ...this.closed.keys()]) {
      const work = this.closed.has(room) ? this.removeFromStore(room) : save(room);
      writes.push(work.catch((error) => failures.push(error)));
      await this.options.pause();
    }
    await Promise.all(writes);
    if (failures.length > 0) throw failures[0];
  }

  private async removeFromStore(room: ServerRoom): Promise<void> {
    const { saves, log } = this.context;
    if (this.closed.get(room)) {
      await room.save();
      const backup = saves.moveToBackup(room.saveId);
      if (backup) log(`a closed room of ${room.map.name} is kept as ${backup}`);
    } else saves.remove(room.saveId);
    this.closed.delete(room);
  }

  get canBackUp(): boolean {
    return this.context.saves.backupCount + this.closed.size < MAX_BACKUPS;
  }

  private isGuests({ info }: ServerRoom): boolean {
    return !this.context.ownsName(info.owner as string);
  }

  /** Whether a room may be closed to make space for another: it is a guest's, empty, and has nothing built. */
  private isSpare(room: ServerRoom): boolean {
    return room.size === 0 && this.isGuests(room) && !room.built;
  }

  /**
   * Evicts a room. Its owner did not ask for that, so a persistent server keeps a backup while it has space for one.
   */
  private evict(room: ServerRoom): void {
    this.close(room, this.context.persistent && this.canBackUp);
    this.context.log(`closed a guest's room of ${room.map.name} to make space for another`);
  }

  private add(like: ServerRoom, account: Account, code?: string): ServerRoom {
    const [owner, { network }] = [code ? account.id : progressId(account), account.last];
    // Not the code itself, which would then show in the log and in the folder's name.
    const id = `${like.info.id}-${this.newCode().toLowerCase()}`;
    const room = new ServerRoom(this.context, { id, like: like.info.id, code, owner, network }, like.map);
    this.others.set(id, room);
    return room;
  }

  /** Letters and digits that nobody could guess. */
  randomCode(length: number): string {
    return Array.from({ length }, () => CODE_LETTERS[this.options.randomBelow(CODE_LETTERS.length)]).join('');
  }

  private newCode(): string {
    const code = this.randomCode(CODE_LENGTH);
    const isTaken = this.all.some(({ info }) => info.code === code || info.id.endsWith(code.toLowerCase()));
    return isTaken ? this.newCode() : code;
  }
}

/** A name for a map's room. A saved game keeps its settings, so other settings make another room. */
function stemOf({ file }: LoadedMap, { rules }: RoomContext): string {
  const name = /([^/\\]*?)(\.\w+)?$/
    .exec(file)?.[1]
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 40);
  return [name || 'map', rules.peaceful && 'peaceful', rules.mode, rules.difficulty !== 'normal' && rules.difficulty]
    .filter(Boolean)
    .join('-');
}
