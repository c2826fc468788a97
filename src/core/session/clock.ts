import { TICKS_PER_SECOND } from '../sim/intent.ts';

/** Milliseconds a tick. */
export const TICK = 1000 / TICKS_PER_SECOND;
/** After a longer stall than this, the lost time is dropped: the game should not race ahead unseen. */
const MAX_CATCH_UP = TICKS_PER_SECOND / 2;

/**
 * Calls `beat` at each tick's time with how many ticks are due, which is more than one after a stall. Times are
 * counted from the start, so that late timers do not add up. Returns a function that stops it.
 */
export function startClock(beat: (ticks: number, now: number) => void): () => void {
  const start = performance.now();
  let done = 0;
  const wake = (): void => {
    const now = performance.now();
    // Timers count whole milliseconds, and may fire up to one early.
    const due = Math.floor((now - start + 1) / TICK);
    const ticks = Math.min(due - done, MAX_CATCH_UP);
    done = due;
    timer = setTimeout(wake, Math.ceil(start + (due + 1) * TICK - now));
    if (ticks > 0) beat(ticks, now);
  };
  let timer = setTimeout(wake, Math.ceil(TICK));
  return () => clearTimeout(timer);
}
