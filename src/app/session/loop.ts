import { TICKS_PER_SECOND } from '../../engine/sim/intent.ts';

/** Milliseconds a tick. */
export const TICK = 1000 / TICKS_PER_SECOND;
/** After a longer stall than this, the lost time is dropped: the game should not race ahead unseen. */
const MAX_CATCH_UP = TICKS_PER_SECOND / 2;

/** A host's time, in milliseconds. */
export interface Clock {
  now(): number;
  /** Calls back once, unless the function that it returns is called first. */
  after(delay: number, callback: () => void): () => void;
}

/** What takes part in a loop. */
interface Beat {
  /** Called 60 times a second, and several times in a row after a stall. */
  tick?(now: number): void;
  /** Called when everything has had its ticks. */
  frame?(now: number): void;
}

/** The one loop of a host: every room and session ticks, then every session draws. It runs while it has any. */
export class Loop {
  readonly clock: Clock;
  private readonly beats = new Set<Beat>();
  /** Times are counted from the start, so that late timers do not add up. */
  private start = 0;
  private done = 0;
  private cancel?: () => void;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  add(beat: Beat): void {
    this.beats.add(beat);
    if (this.cancel) return;
    this.start = this.clock.now();
    this.done = 0;
    this.cancel = this.clock.after(Math.ceil(TICK), this.wake);
  }

  remove(beat: Beat): void {
    this.beats.delete(beat);
    if (this.beats.size > 0) return;
    this.cancel?.();
    this.cancel = undefined;
  }

  private readonly wake = (): void => {
    const now = this.clock.now();
    // Timers count whole milliseconds, and may fire up to one early.
    const due = Math.floor((now - this.start + 1) / TICK);
    const ticks = Math.min(due - this.done, MAX_CATCH_UP);
    this.done = due;
    this.cancel = this.clock.after(Math.ceil(this.start + (due + 1) * TICK - now), this.wake);
    for (let i = 0; i < ticks; i++) for (const beat of this.beats) beat.tick?.(now);
    if (ticks > 0) for (const beat of this.beats) beat.frame?.(now);
  };
}
