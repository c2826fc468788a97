import type { LoadedMap } from '../../engine/maps/load.ts';
import type { People, Person } from './people.ts';
import { type Grounds, type Listing, Venue } from './venue.ts';

/** No vowels, so that no code is a word, and no two that look alike. Six of them give 300 million codes. */
const CODE_LETTERS = 'BCDFGHJKMNPQRSTVWXZ2346789';
const CODE_LENGTH = 6;
const ROOMS_PER_PERSON = 3;
/** Files of rooms that have made way, so that guests cannot fill the disk with them. */
const MOST_SET_ASIDE = 1000;
const NO_ROOM = 'There is no room for more.';

export interface VenueOptions {
  /** The most private rooms; and again the most worlds of their own that are kept for guests. */
  readonly mostRooms: number;
  /** A whole number below `bound`, which nobody could predict. */
  randomBelow(bound: number): number;
}

/** All the rooms of a server: a public one for each map, private ones, and players' own. */
export class Venues {
  readonly public: readonly Venue[];
  private readonly grounds: Grounds;
  private readonly people: People;
  private readonly options: VenueOptions;
  /** The longest unused first. */
  private readonly others = new Map<string, Venue>();
  /** Rooms of maps that are not being served now, which are kept for when they are again. */
  private readonly dormant: Listing[] = [];

  constructor(
    grounds: Grounds,
    maps: readonly LoadedMap[],
    saved: readonly Listing[],
    people: People,
    options: VenueOptions,
  ) {
    this.grounds = grounds;
    this.people = people;
    this.options = options;
    const ids = new Set<string>();
    this.public = maps.map((map) => {
      const stem = stemOf(map, grounds);
      let id = stem;
      for (let n = 2; ids.has(id); n++) id = `${stem}-${n}`;
      ids.add(id);
      return new Venue(grounds, { id, like: id }, map);
    });
    for (const listing of saved) {
      const like = this.find(listing.like);
      if (like) this.others.set(listing.id, new Venue(grounds, listing, like.map));
      else this.dormant.push(listing);
    }
  }

  get all(): Venue[] {
    return [...this.public, ...this.others.values()];
  }

  get listings(): Listing[] {
    return [...this.dormant, ...[...this.others.values()].map(({ listing }) => listing)];
  }

  find(id?: string): Venue | undefined {
    return this.public.find(({ listing }) => listing.id === id) ?? this.others.get(id ?? '');
  }

  /** As people type it: in either case, with spaces or dashes. */
  byCode(typed: string): Venue | undefined {
    const code = typed.toUpperCase().replace(/[\s-]/g, '');
    return this.all.find(({ listing }) => listing.code === code);
  }

  openedBy({ id }: Person): Venue[] {
    return this.all.filter(({ listing }) => listing.code && listing.owner === id);
  }

  /** Marks a room as just used. */
  touch(venue: Venue): void {
    if (this.others.delete(venue.listing.id)) this.others.set(venue.listing.id, venue);
  }

  /** A new private room, or why there can be none. */
  openPrivate(like: Venue, person: Person): Venue | string {
    if (this.openedBy(person).length >= ROOMS_PER_PERSON)
      return `You have ${ROOMS_PER_PERSON} private rooms already. Select one and press Del to close it.`;
    const all = this.all.filter(({ listing }) => listing.code);
    const spare = all.find((venue) => this.isSpare(venue) && !venue.listing.built);
    if (all.length >= this.options.mostRooms && !(spare && this.evict(spare))) return NO_ROOM;
    return this.add(like, person, this.newCode());
  }

  /** A person's own world of a map, or why there can be none. */
  ownedBy(like: Venue, person: Person): Venue | string {
    const own = this.all.filter(({ listing }) => listing.owner && !listing.code);
    const found = own.find(({ listing }) => listing.owner === person.id && listing.like === like.listing.id);
    if (found || person.key) return found ?? this.add(like, person);
    const spares = own.filter((venue) => this.isSpare(venue));
    const spare = spares.find(({ listing }) => !listing.built) ?? spares.at(0);
    if (spare && spares.length >= this.options.mostRooms && !this.evict(spare)) return NO_ROOM;
    return this.add(like, person);
  }

  /** Gives a room up, with whatever was built in it. Its file goes too, unless it is to be kept. */
  remove(venue: Venue, keepFile = false): void {
    this.others.delete(venue.listing.id);
    if (keepFile) venue.save().catch(({ message }) => this.grounds.log(`warning: could not save: ${message}`));
    else venue.discard();
  }

  /** Whether a room may have to make way for another: it is empty, and a guest's. */
  private isSpare({ size, listing }: Venue): boolean {
    return size === 0 && !this.people.ownsName(listing.owner as string);
  }

  /** Its owner did not ask for this, so a lasting store keeps its file. Returns false if that store is too full. */
  private evict(venue: Venue): boolean {
    const { store, lasting, log } = this.grounds;
    if (lasting && store.list().length >= this.all.length + MOST_SET_ASIDE) {
      log(`warning: no more rooms can be opened while ${MOST_SET_ASIDE} files that no room uses are kept`);
      return false;
    }
    venue.rescue();
    this.remove(venue, lasting);
    const kept = lasting ? `; its file is kept as ${store.where?.(venue.file) ?? venue.file}` : '';
    log(`closed a guest's room of ${venue.map.name} to make way for another${kept}`);
    return true;
  }

  private add(like: Venue, { id: owner }: Person, code?: string): Venue {
    // Not the code itself, which would then show in the log and in the folder's listing.
    const id = `${like.listing.id}-${this.newCode().toLowerCase()}`;
    const venue = new Venue(this.grounds, { id, like: like.listing.id, code, owner }, like.map);
    this.others.set(id, venue);
    return venue;
  }

  private newCode(): string {
    const letter = (): string => CODE_LETTERS[this.options.randomBelow(CODE_LETTERS.length)];
    const code = Array.from({ length: CODE_LENGTH }, letter).join('');
    return this.byCode(code) || this.all.some(({ listing }) => listing.id.endsWith(code.toLowerCase()))
      ? this.newCode()
      : code;
  }
}

/** A name for a map's room and its file. A saved game keeps its settings, so other settings make another room. */
function stemOf({ file }: LoadedMap, { rules }: Grounds): string {
  const name = /([^/\\]*?)(\.\w+)?$/
    .exec(file)?.[1]
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 40);
  return [name || 'map', rules.peaceful && 'peaceful', rules.mode, rules.difficulty !== 'normal' && rules.difficulty]
    .filter(Boolean)
    .join('-');
}
