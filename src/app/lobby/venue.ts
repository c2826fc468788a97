import { type LoadedMap, loadNext } from '../../engine/maps/load.ts';
import { unpackMap } from '../../engine/maps/pack.ts';
import { removePlayer } from '../../engine/sim/calls/players.ts';
import { isBuilt } from '../../engine/sim/edits.ts';
import type { GameEvent } from '../../engine/sim/events.ts';
import type { Game } from '../../engine/sim/game.ts';
import type { Player } from '../../engine/sim/player.ts';
import { type Snapshot, takeSnapshot } from '../../engine/sim/snapshot.ts';
import type { Store } from '../saves/store.ts';
import type { Loop } from '../session/loop.ts';
import { Room, type RoomListener, type RoomOptions } from '../session/room.ts';
import type { Person } from './people.ts';
import { type KeptPlace, notePlace } from './places.ts';
import { backupName, levelOf, parseRoom, roomText, type SavedRoom } from './stored.ts';

/** What all of a server's rooms share. */
export interface Grounds {
  readonly loop: Loop;
  readonly store: Store;
  /** Whether the store outlives the server. */
  readonly lasting: boolean;
  readonly rules: RoomOptions;
  log(line: string): void;
  /** Resolves once whatever frames are due have been made. */
  readonly pause: () => Promise<void>;
  /** Takes a game in which something was built, and which is about to be lost. Returns whether that was saved. */
  rescue(map: LoadedMap, game: Game): boolean;
}

/** What is known of a room without opening it. */
export interface Listing {
  readonly id: string;
  /** The id of the public room of the same map. */
  readonly like: string;
  /** Set for a private room. */
  readonly code?: string;
  /** The id of the person who opened it. A room with an owner and no code is theirs alone. */
  readonly owner?: string;
  built?: boolean;
}

/** Of those who have left a game, the last this many have their places kept. */
const MOST_PLACES = 100;
const hasBuilding = ({ edits }: Game): boolean => edits.some(isBuilt);

/** A room of a server, with the places of those who have been in it. While empty it can be put away in the store. */
export class Venue implements RoomListener {
  readonly listing: Listing;
  /** The map that it begins with. */
  map: LoadedMap;
  room?: Room;
  private readonly grounds: Grounds;
  /** The id of the map that its game began with, if that is an older version of `map`. */
  private oldFirst?: string;
  /** By person, the longest gone first. */
  private places = new Map<string, KeptPlace>();
  /** Those in it, and how to find the player of each, who is a new one in each game. Some have none for now. */
  private readonly seats = new Map<Person, (() => Player) | undefined>();
  private current?: { readonly game: Game; readonly map: LoadedMap };
  private saved?: { readonly game: Game; readonly revision: number };
  /** What the room's file held that could not be used, until it is safe under another name. */
  private damaged?: { readonly name: string; readonly text: string };
  private writing = Promise.resolve();

  constructor(grounds: Grounds, listing: Listing, map: LoadedMap) {
    this.grounds = grounds;
    this.listing = listing;
    this.map = map;
  }

  get title(): string {
    return `${(this.room?.map ?? this.map).name}${this.listing.code ? ' (private)' : ''}`;
  }

  get file(): string {
    return `room-${this.listing.id}.json`;
  }

  get size(): number {
    return this.seats.size;
  }

  /** The room, as it was left. Throws if its file cannot even be read, since that could not be kept either. */
  open(): Room {
    const { store, log } = this.grounds;
    if (this.room) return this.room;
    const text = store.read(this.file);
    try {
      this.room = text === undefined ? this.createRoom(this.map) : this.resume(parseRoom(text));
      this.saved = { game: this.room.game, revision: this.room.game.revision };
    } catch (error) {
      if (text === undefined) throw error;
      const name = backupName(store, this.file);
      const why = (error as Error).message;
      log(`warning: ${this.map.name} begins afresh, and its file is kept as ${store.where?.(name) ?? name}: ${why}`);
      this.damaged = { name, text };
      this.room = this.createRoom(this.map);
    }
    this.current = { game: this.room.game, map: this.room.map };
    return this.room;
  }

  placeOf({ id }: Person): KeptPlace | undefined {
    return this.places.get(id);
  }

  seat(person: Person, player: () => Player): void {
    this.places.delete(person.id);
    this.seats.set(person, player);
  }

  /** Called while the person's player is still in the game. */
  unseat(person: Person, keepPlace: boolean): void {
    if (keepPlace) this.hold(person);
    else this.places.delete(person.id);
    this.seats.delete(person);
  }

  /** Keeps the seat and the place of a person whose player is about to leave the game. */
  hold(person: Person): void {
    const player = this.seats.get(person)?.();
    this.seats.set(person, undefined);
    if (player) this.keep(person.id, notePlace(this.open().game, player));
  }

  /** Takes everyone to the start of the first map, or of a new version of it. */
  restart(map = this.map): void {
    this.open().restart(map);
    this.map = map;
    this.oldFirst = undefined;
  }

  /** Resolves when the store has the game as it is now. */
  async save(): Promise<void> {
    if (this.damaged) await this.grounds.store.write(this.damaged.name, this.damaged.text);
    this.damaged = undefined;
    const { room, saved } = this;
    if (!room || (room.game === saved?.game && room.game.revision === saved.revision)) return;
    const { game, map } = room;
    const { revision } = game;
    const content = {
      first: this.oldFirst ?? this.map.id,
      level: levelOf(map),
      snapshot: takeSnapshot(game),
      seats: [...this.seats].flatMap(([person, player]) => (player ? [[player().id, person.id] as const] : [])),
      places: [...this.places],
    };
    const text = await roomText(content, this.grounds.pause);
    if (this.room !== room) return;
    this.writing = this.grounds.store.write(this.file, text);
    await this.writing;
    this.saved = { game, revision };
  }

  /** Frees the memory of an empty room, once it has been saved. */
  async putAway(): Promise<void> {
    await this.save();
    if (this.size > 0 || this.saved?.revision !== this.room?.game.revision) return;
    this.room = this.current = this.saved = undefined;
    this.places.clear();
  }

  discard(): void {
    this.room = undefined;
    // A save that is on its way would bring the file back.
    this.writing.finally(() => this.grounds.store.remove(this.file)).catch(() => {});
  }

  /** Hands on what was built, before the room is lost. Returns false if it is not safe elsewhere. */
  rescue(): boolean {
    try {
      if (this.listing.built) this.open();
    } catch (error) {
      this.grounds.log(`warning: could not save what was built in ${this.map.name}: ${(error as Error).message}`);
      return false;
    }
    const { room } = this;
    const handedOn = !room || !hasBuilding(room.game) || this.grounds.rescue(room.map, room.game);
    return handedOn && !this.damaged;
  }

  started(game: Game, map: LoadedMap): void {
    const { current } = this;
    if (current?.game === game) return;
    // A level that begins again after its end has all that was built in it still.
    if (current && hasBuilding(current.game) && !hasBuilding(game)) this.grounds.rescue(current.map, current.game);
    this.current = { game, map };
    this.listing.built = hasBuilding(game);
    this.places.clear();
  }

  ticked(game: Game, _intents: unknown, events: readonly GameEvent[]): void {
    for (const event of events) {
      if (event.type === 'block' && event.by !== undefined) this.listing.built = true;
      if (event.type !== 'death') continue;
      const slayer = game.things.get(event.by)?.owner ?? event.by;
      for (const [person, player] of this.seats) {
        if (player?.().id === event.target) person.deaths++;
        else if (player && player().id === slayer) person.kills++;
      }
    }
  }

  private createRoom(map: LoadedMap, from?: Snapshot): Room {
    const { loop, rules } = this.grounds;
    return new Room(loop, map, { ...rules, from, nextMap: loadNext, listeners: [this] });
  }

  /** The game goes on in the map that it was saved in, even if that map's file has since changed. */
  private resume({ first, level, snapshot, seats, places }: SavedRoom): Room {
    const { map } = this;
    const same = snapshot.map.id === map.id && level.pack.level === map.options.level;
    const room = this.createRoom(
      same ? map : { ...unpackMap(level.pack), file: level.file, origin: map.origin },
      snapshot,
    );
    this.places = new Map(places);
    for (const [id, person] of seats) {
      const player = room.game.players.find((each) => each.id === id) as Player;
      this.keep(person, notePlace(room.game, player));
      removePlayer(room.game, player);
    }
    this.oldFirst = first === map.id ? undefined : first;
    if (this.oldFirst) this.grounds.log(`warning: ${map.file} has changed; its room has the old map until restarted`);
    return room;
  }

  private keep(person: string, place: KeptPlace): void {
    this.places.set(person, place);
    if (this.places.size > MOST_PLACES) this.places.delete([...this.places.keys()][0]);
  }
}
