import type { Traffic } from './presenter.ts';

/** Rates are averaged over this many milliseconds. */
const PERIOD = 1000;

/** The line of network statistics: frame rate, bandwidth and round trip. It is updated once a second. */
export class Statistics {
  private line = 'measuring the network';
  private since: Traffic & { readonly at: number };

  constructor({ frames, bytes }: Traffic, now: number) {
    this.since = { frames, bytes, at: now };
  }

  read({ frames, bytes, roundTrip }: Traffic, now: number): string {
    const elapsed = now - this.since.at;
    if (elapsed < PERIOD) return this.line;
    const rate = Math.round(((frames - this.since.frames) * 1000) / elapsed);
    const kilobytes = Math.round((bytes - this.since.bytes) / elapsed);
    this.since = { frames, bytes, at: now };
    this.line = `${rate} frames/s  ${kilobytes} kB/s  round trip ${roundTrip === undefined ? '?' : Math.round(roundTrip)} ms`;
    return this.line;
  }
}
