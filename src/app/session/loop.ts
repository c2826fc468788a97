import { TICKS_PER_SECOND } from '../../engine/sim/intent.ts';

/** The length of a tick, in milliseconds. */
export const TICK = 1000 / TICKS_PER_SECOND;
/** The most ticks that are run in a row after a stall. Any more time is dropped, so that the game does not jump ahead. */
const MAX_CATCH_UP = TICKS_PER_SECOND / 2;

/** A host's time, in milliseconds. */
export interface Clock {
  now(): number;
  /** Calls back once after the delay. Returns a function that cancels the call. */
  after(delay: number, callback: () => void): () => void;
}

/** A room, a session or anything else that the loop updates. */
interface LoopMember {
  /** Called 60 times a second, and several times in a row after a stall. */
  tick?(now: number): void;
  /** Called when everything has had its ticks. */
  frame?(now: number): void;
}

/** The one loop of a host: every room and session ticks, then every session draws. It stops while it has no members. */
export class Loop {
  readonly clock: Clock;
  private readonly members = new Set<LoopMember>();
  /** Times are counted from the start, so that late timers do not cause drift. */
  private start = 0;
  private ticksDone = 0;
  private cancel?: () => void;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  add(member: LoopMember): void {
    this.members.add(member);
    if (this.cancel) return;
    this.start = this.clock.now();
    this.ticksDone = 0;
    this.cancel = this.clock.after(Math.ceil(TICK), this.wake);
  }

  remove(member: LoopMember): void {
    this.members.delete(member);
    if (this.members.size > 0) return;
    this.cancel?.();
    this.cancel = undefined;
  }

  private readonly wake = (): void => {
    const now = this.clock.now();
    // Timers count whole milliseconds, and may fire up to one early.
    const due = Math.floor((now - this.start + 1) / TICK);
    const ticks = Math.min(due - this.ticksDone, MAX_CATCH_UP);
    this.ticksDone = due;
    this.cancel = this.clock.after(Math.ceil(this.start + (due + 1) * TICK - now), this.wake);
    for (let i = 0; i < ticks; i++) for (const member of this.members) member.tick?.(now);
    if (ticks > 0) for (const member of this.members) member.frame?.(now);
  };
}
