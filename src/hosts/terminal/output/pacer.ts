// A delay-based congestion controller for frames. It models a connection by two numbers: its round trip when idle,
// and its throughput. Both are measured from when acknowledgements arrive, so they include everything on the
// path: the network, compression that we cannot see, the terminal's own speed. Times are in ms, rates in bytes per ms.

import { clamp } from '../../../engine/world/math.ts';
import { DEFAULT_TOLERANCE } from './encoder.ts';

/** SentFrame after a frame. The terminal answers `CSI 0 n` once it has taken the frame in. */
export const ASK_STATUS = '\x1b[5n';

/** The rates assumed until the terminal answers, and for good if it never does. */
export const LOCAL_RATE = 5000;
export const REMOTE_RATE = 64;
/**
 * The most that goes to a terminal that has stopped answering: its connection may be down, and hold it all for later.
 */
const STALLED_RATE = 8;

/** Lateness up to this is taken as jitter. It is also about the longest queue that can stand on the connection. */
const JITTER = 15;
/** Shorter times than this cannot be told from noise. */
const RESOLUTION = 2;
/** The rate is a mean over about this much of the connection's busy time. */
const RATE_WINDOW = 100;
/** How long the base round trip is trusted without an answer that comes near it. */
const ROUND_TRIP_LIFETIME = 2000;
/** After this long an answer is taken as lost. */
const ACK_TIMEOUT = 3000;
/** When answers come again, a gap this long shows that the backlog has gone. */
const BACKLOG_GAP = 400;

/** Up to this tolerance the full frame rate is kept. Beyond it, quality and frame rate fall together. */
export const COARSE = 2 * DEFAULT_TOLERANCE;
export const MAX_TOLERANCE = 5 * DEFAULT_TOLERANCE;

interface SentFrame {
  readonly at: number;
  /** Its size on the wire. 0 for a probe: a status query with no frame before it. */
  readonly bytes: number;
}

/** Says when a frame may be sent so that it waits behind no other, and how coarse it should be. It has no clock. */
export class Pacer {
  /** The round trip of the empty connection. Undefined until the terminal has answered. */
  roundTrip?: number;
  /** The encoder's tolerance at which a moving picture fits the connection. */
  tolerance = DEFAULT_TOLERANCE;
  /** How many bytes the connection carries in a millisecond. */
  rate: number;
  /** Whether frames could be painted from top to bottom, at up to twice their size, and still keep their pace. */
  hasSpareBandwidth: boolean;
  readonly local: boolean;
  /** The share of the connection's time that moving frames take at their full rate. A rest leaves it as it was. */
  load = 1;
  /** How many times smaller than its own size a frame is on the connection, as far as we can see. */
  private compression = 1;
  /** What has not been acknowledged, oldest first. */
  private inFlight: SentFrame[] = [];
  /** When the connection is expected to have room for the first byte of another frame. */
  private freeAt = -Infinity;
  private answeredAt = -Infinity;
  private confirmedAt = -Infinity;
  private lastProbe = Infinity;
  /** Whether answers are no longer waited for. */
  private silent = false;

  /** With no network on the way, a terminal that lags is only busy: it gets fewer frames, never coarser ones. */
  constructor(rate: number, location: 'local' | 'remote' = 'remote') {
    this.rate = rate;
    this.local = this.hasSpareBandwidth = location === 'local';
  }

  /** How many of the encoder's bytes the connection carries in a millisecond. */
  get capacity(): number {
    return this.rate * this.compression;
  }

  /**
   * What may be sent now. `early` is how far ahead of the connection's being free a frame may go: half the caller's
   * tick.
   */
  next(now: number, early: number): 'frame' | 'probe' | 'nothing' {
    if (this.inFlight.length > 0 && now > this.dueAt() + ACK_TIMEOUT) this.giveUp();
    if (this.silent && this.answeredAt > -Infinity) {
      // There is no telling which frames these answers are for, so start again from an empty connection.
      if (now < this.answeredAt + BACKLOG_GAP) return 'nothing';
      this.silent = false;
    }
    if (this.roundTrip !== undefined && !this.silent) {
      // This is the window: what went in one round trip, and the slack, is all that can be in flight.
      if (this.inFlight.length > 0 && now > this.dueAt() + 2 * JITTER) return 'nothing';
      // A busy connection hides its base round trip. Let it drain, and measure that afresh.
      if (this.answeredAt > this.confirmedAt + ROUND_TRIP_LIFETIME && this.inFlight.every(({ bytes }) => bytes > 0)) {
        const drained = this.confirmedAt === -Infinity ? this.inFlight.length === 0 : now >= this.freeAt + JITTER;
        return drained ? 'probe' : 'nothing';
      }
    }
    return now + early >= this.freeAt ? 'frame' : 'nothing';
  }

  /** Records a frame of `size` bytes, or a probe of 0, which was `bytes` long after compression. */
  send(now: number, size: number, bytes = size): void {
    if (size > 0)
      this.compression += (size / bytes - this.compression) * Math.min(bytes / this.rate / RATE_WINDOW, 0.5);
    this.freeAt = Math.max(this.freeAt, now) + bytes / this.rate;
    if (!this.silent) this.inFlight.push({ at: now, bytes });
  }

  /**
   * Given the size of a moving frame, moves the tolerance a step toward where such frames can be sent `interval` apart.
   */
  fit(size: number, interval: number): void {
    if (this.local) return;
    const time = size / this.capacity;
    this.load += (time / interval - this.load) / 4;
    // The two limits lie far apart, since using the spare bandwidth adds to the load.
    // Compression takes the extra bytes out again: they are the same few colours, set over and over.
    this.hasSpareBandwidth = this.load < (this.hasSpareBandwidth ? 0.8 : 0.3) || this.compression > 2;
    const allowed = interval * Math.max(this.tolerance / COARSE, 1) ** 2;
    // Frames that are far apart take longer steps, so that a change takes about as long on any connection.
    const step = clamp(time / allowed, 0.5, 8) ** clamp(time / RATE_WINDOW, 0.15, 0.35);
    this.tolerance = clamp(this.tolerance * step, DEFAULT_TOLERANCE, MAX_TOLERANCE);
  }

  acknowledge(now: number): void {
    const sent = this.inFlight.shift();
    if (sent) this.measureRate(now, sent, this.measureBase(now, sent));
    this.answeredAt = now;
    this.freeAt = now - (this.roundTrip ?? 0);
    for (const { at, bytes } of this.inFlight) this.freeAt = Math.max(this.freeAt, at) + bytes / this.rate;
  }

  /** Whether an acknowledgement may be on its way. */
  replyDue(now: number): boolean {
    return this.inFlight.length > 0 && now < this.dueAt() + ACK_TIMEOUT;
  }

  /** Whether a terminal that used to acknowledge frames is more than `margin` late with one. */
  isOverdue(now: number, margin: number): boolean {
    if (this.roundTrip === undefined) return false;
    return this.silent || (this.inFlight.length > 0 && now > this.dueAt() + margin);
  }

  /** When the oldest frame in flight should be acknowledged. */
  private dueAt(): number {
    const { at, bytes } = this.inFlight[0];
    return Math.max(this.answeredAt, at + (this.roundTrip ?? 0)) + bytes / this.rate;
  }

  /** Any answer can lower the base round trip, but only two probes in a row can raise it. */
  private measureBase(now: number, { at, bytes }: SentFrame): number {
    const sample = now - at;
    const before = this.roundTrip ?? Infinity;
    this.roundTrip = Math.min(sample, bytes === 0 ? this.lastProbe : before);
    if (bytes === 0) this.lastProbe = sample;
    // A base that has just fallen was measured behind a queue, and a long frame's own time would hide one too high.
    const agrees = sample > before - JITTER / 2 && sample + bytes / this.rate <= this.roundTrip + JITTER;
    if (agrees) this.confirmedAt = now;
    return this.roundTrip;
  }

  /**
   * Updates the rate. A frame starts to transmit once it is sent and the one before is through; jitter blurs that time.
   */
  private measureRate(now: number, { at, bytes }: SentFrame, base: number): void {
    if (bytes === 0) return;
    const most = Math.max(now - Math.max(this.answeredAt, at + base), RESOLUTION);
    const least = now - Math.max(this.answeredAt, at + base + JITTER);
    // A time that agrees with the rate changes nothing, so small frames cannot make a slow connection look fast.
    const time = clamp(bytes / this.rate, least, most);
    // Congestion takes a round trip to show, so the longer the round trip, the more slowly the rate is raised.
    const memory = time < bytes / this.rate ? RATE_WINDOW + 2 * base : RATE_WINDOW;
    this.rate = (this.rate * memory + bytes) / (memory + time);
  }

  private giveUp(): void {
    if (this.roundTrip !== undefined) this.rate = Math.min(this.rate / 2, STALLED_RATE);
    this.silent = true;
    this.inFlight = [];
    this.answeredAt = this.confirmedAt = -Infinity;
  }
}
