import type { Clock } from '../app/session/loop.ts';

/** Real time, as Node and browsers both keep it. */
export const systemClock: Clock = {
  now: () => performance.now(),
  after(delay, callback) {
    const timer = setTimeout(callback, delay);
    return () => clearTimeout(timer);
  },
};
