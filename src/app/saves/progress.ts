import type { Simulation } from '../../engine/sim/game.ts';
import { timeOf } from '../../engine/ui/panels.ts';
import type { Floor } from '../../game/descent/names.ts';
import type { Session } from '../session/session.ts';
import { changeRecords, type Records, readRecords } from './records.ts';
import type { SavedGame } from './saved-game.ts';
import { type ListedGame, SavedGames } from './saved-games.ts';
import { type Store, withFallbacks } from './store.ts';

/** One run's place among the saved games. */
export interface Slot {
  readonly id: string;
  /** The save that the run was resumed from. It is removed once the run has been saved under its new id. */
  resumedFrom?: ListedGame;
}

export function newSlot(title: string, resumedFrom?: ListedGame): Slot {
  const name =
    title
      .toLowerCase()
      .match(/[a-z\d]+/g)
      ?.join('-')
      .slice(0, 30) ?? 'game';
  const random = Math.random().toString(36).slice(2, 12);
  return { id: `run-${name}-${random}`, resumedFrom };
}

/** One player's saved runs and records. When they cannot be written, the player is told and play goes on. */
export class Progress {
  readonly saves: SavedGames;
  /** Why the last attempt to save failed in every store, until one succeeds. */
  failure?: string;
  /** The runs that have been saved in this session, and have not ended since. */
  readonly saved = new Set<Slot>();
  private readonly session: Session;
  /** The usual store. */
  private readonly store: Store;
  private readonly recordStore: Store;
  private readonly recordsFile?: string;
  /** The latest state of each run that no store has yet. */
  private readonly unsaved = new Map<Slot, SavedGame>();
  private readonly writing = new Set<Promise<unknown>>();

  /** `recordsFile` is given for a game that has records of its own. */
  constructor(session: Session, stores: readonly Store[], recordsFile?: string) {
    this.recordsFile = recordsFile;
    this.session = session;
    this.store = stores[0];
    this.recordStore = withFallbacks(stores);
    this.saves = new SavedGames(stores);
  }

  /** Resolves when every write so far has succeeded or failed. */
  get idle(): Promise<unknown> {
    return Promise.all(this.writing);
  }

  get hasUnsaved(): boolean {
    return this.unsaved.size > 0;
  }

  save(slot: Slot, game: SavedGame): void {
    this.unsaved.set(slot, game);
    const succeed = (store: Store): void => {
      if (this.unsaved.get(slot) === game) this.unsaved.delete(slot);
      if (store !== this.store)
        this.session.notifyProblem(
          `${this.store.where?.('')} cannot be written, so your run is saved in ${store.where?.('')}`,
        );
      else if (this.failure) this.session.notify('Your run is being saved again.');
      this.failure = undefined;
      this.saved.add(slot);
      // The old save is in a safer place than a fallback store is.
      if (slot.resumedFrom && (store === this.store || store === slot.resumedFrom.store)) {
        this.saves.removeIfUnchanged(slot.resumedFrom);
        slot.resumedFrom = undefined;
      }
    };
    const fail = ({ message }: Error): void => {
      if (!this.failure) this.session.notify(`Your run is not being saved. ${message}`);
      this.failure = message;
    };
    this.track(this.saves.write(slot.id, game).then(succeed, fail));
  }

  /** Tries again the saves that failed, unless a write is under way. */
  retry(): void {
    if (this.writing.size === 0) for (const [slot, game] of this.unsaved) this.save(slot, game);
  }

  /** Removes a run that is over. */
  remove(slot: Slot): void {
    this.unsaved.delete(slot);
    const remove = (): void => {
      this.saved.delete(slot);
      if (slot.resumedFrom) this.saves.removeIfUnchanged(slot.resumedFrom);
      slot.resumedFrom = undefined;
      this.saves.remove(slot.id);
    };
    this.track(this.idle.then(remove).catch(({ message }: Error) => this.session.notifyProblem(message)));
  }

  /** Undefined if they cannot be read. */
  get records(): Records | undefined {
    try {
      return readRecords(this.recordStore, this.recordsFile);
    } catch (error) {
      this.session.notifyProblem((error as Error).message);
      return undefined;
    }
  }

  /** Takes a game that has just been won. */
  noteTime({ map: { id, name }, difficulty, endedAt: ticks }: Simulation): void {
    this.record(({ times }) => {
      const best = times[`${id} ${difficulty}`]?.ticks ?? Infinity;
      if (ticks < best) times[`${id} ${difficulty}`] = { name, difficulty, ticks };
      if (best < Infinity)
        this.session.notify(`${ticks < best ? 'A new best time! It was' : 'Your best time is'} ${timeOf(best)}.`);
    });
  }

  /** `tableIn` picks the table of depths in which it counts. */
  noteFloor({ seed, floor }: Floor, tableIn = (records: Records): Record<string, number> => records.depths): void {
    this.record((records) => {
      const floors = tableIn(records);
      const deepest = Math.max(0, ...Object.values(floors));
      if (floor > deepest && deepest > 1) this.session.notify('You have never been this deep.');
      floors[seed] = Math.max(floors[seed] ?? 0, floor);
    });
  }

  tally(list: string, name: string): void {
    this.record(({ tallies }) => {
      const counts = { ...tallies[list] };
      tallies[list] = { ...counts, [name]: (Object.hasOwn(counts, name) ? counts[name] : 0) + 1 };
    });
  }

  /** Shows a notice, unless the player has had it before, in any run. */
  notifyOnce(name: string, text: string): void {
    this.record(({ tips }) => {
      if (tips.includes(name)) return;
      tips.push(name);
      this.session.notify(text);
    });
  }

  private record(change: (records: Records) => void): void {
    if (!this.records) return;
    const fail = ({ message }: Error): void => this.session.notifyProblem(`Records are not being saved. ${message}`);
    this.track(changeRecords(this.recordStore, change, this.recordsFile).catch(fail));
  }

  private track(work: Promise<unknown>): void {
    const tracked: Promise<unknown> = work.then(() => this.writing.delete(tracked));
    this.writing.add(tracked);
  }
}
