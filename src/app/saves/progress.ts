import type { Floor } from '../../engine/maps/descent-names.ts';
import type { Files } from '../../engine/maps/files.ts';
import type { Game } from '../../engine/sim/game.ts';
import { timeOf } from '../../engine/ui/panels.ts';
import type { Pause } from '../../engine/world/json.ts';
import type { Session } from '../session/session.ts';
import { changeRecords, type Records, readRecords } from './records.ts';
import { type Run, Saves } from './saves.ts';
import type { Store } from './store.ts';

/** All that one player has achieved. Whatever goes wrong in keeping it is told once, and play goes on. */
export class Progress {
  readonly saves: Saves;
  /** Whether any write has failed. */
  unwritable = false;
  private readonly session: Session;
  private readonly store: Store;
  private work: Promise<unknown> = Promise.resolve();

  constructor(session: Session, store: Store, files?: Files) {
    this.session = session;
    this.store = store;
    this.saves = new Saves(store, files);
  }

  /** Resolves when all that was to be written has been, or has failed. */
  get idle(): Promise<unknown> {
    return this.work;
  }

  /** Saves a run in place of its last save, if any. With no run, only removes that. Resolves to what now holds it. */
  save(run: Run | undefined, last: Promise<string | undefined>, pause?: Pause): Promise<string | undefined> {
    const saved = (async () => {
      const name = run && (await this.saves.write(run, pause));
      const old = await last;
      if (old) this.saves.remove(old);
      return name;
    })();
    this.follow(saved);
    return saved.catch(() => last);
  }

  /** Undefined if they cannot be read. */
  get records(): Records | undefined {
    try {
      return readRecords(this.store);
    } catch (error) {
      this.session.complain((error as Error).message);
      return undefined;
    }
  }

  /** Takes a game that has just been won. */
  noteTime({ map: { id, name }, difficulty, endedAt: ticks }: Game): void {
    this.record(({ times }) => {
      const best = times[`${id} ${difficulty}`]?.ticks ?? Infinity;
      if (ticks < best) times[`${id} ${difficulty}`] = { name, difficulty, ticks };
      if (best < Infinity)
        this.session.notify(`${ticks < best ? 'A new best time! It was' : 'Your best time is'} ${timeOf(best)}.`);
    });
  }

  noteFloor({ seed, floor }: Floor): void {
    this.record(({ floors }) => {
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

  private record(change: (records: Records) => void): void {
    if (this.records) this.follow(changeRecords(this.store, change));
  }

  /** Shows a notice, unless the player has ever had it. */
  tip(name: string, text: string): void {
    this.record(({ tips }) => {
      if (tips.includes(name)) return;
      tips.push(name);
      this.session.notify(text);
    });
  }

  private follow(writing: Promise<unknown>): void {
    const done = writing.catch(({ message }: Error) => {
      if (!this.unwritable) this.session.complain(`Progress is not being saved. ${message}`);
      this.unwritable = true;
    });
    this.work = Promise.all([this.work, done]).then(() => {});
  }
}
