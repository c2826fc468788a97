import type { LoadedMap } from '../maps/load.ts';
import type { Person } from './people.ts';
import { type Grounds, type Listing, Venue } from './venue.ts';

/** No vowels, so that no code is a word, and no two that look alike. Six of them give 300 million codes. */
const CODE_LETTERS = 'BCDFGHJKMNPQRSTVWXZ2346789';
const CODE_LENGTH = 6;
const ROOMS_PER_PERSON = 3;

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
  private readonly options: VenueOptions;
  /** The longest unused first. */
  private readonly others = new Map<string, Venue>();
  /** Rooms of maps that are not being served now, which are kept for when they are again. */
  private readonly dormant: Listing[] = [];

  constructor(grounds: Grounds, maps: readonly LoadedMap[], saved: readonly Listing[], options: VenueOptions) {
    this.grounds = grounds;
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

  /** A new private room, or why there can be none. At a limit, it takes the place of an empty one with nothing built. */
  openPrivate(like: Venue, person: Person): Venue | string {
    const [own, all] = [this.openedBy(person), this.all.filter(({ listing }) => listing.code)];
    const full = own.length >= ROOMS_PER_PERSON ? own : all.length >= this.options.mostRooms ? all : undefined;
    const spare = full?.find(({ size, listing }) => size === 0 && !listing.built);
    if (spare) this.remove(spare);
    else if (full) return full === own ? `You have ${own.length} private rooms already.` : 'There is no room for more.';
    return this.add(like, person, this.newCode());
  }

  /** A person's own world of a map. */
  ownedBy(like: Venue, person: Person, isGuest: (id: string) => boolean): Venue {
    const own = this.all.filter(({ listing }) => listing.owner && !listing.code);
    const found = own.find(({ listing }) => listing.owner === person.id && listing.like === like.listing.id);
    const spare = own.filter(({ size, listing }) => size === 0 && isGuest(listing.owner as string));
    if (!found && spare.length >= this.options.mostRooms)
      this.remove(spare.find(({ listing }) => !listing.built) ?? spare[0]);
    return found ?? this.add(like, person);
  }

  remove(venue: Venue): void {
    this.others.delete(venue.listing.id);
    venue.discard();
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
