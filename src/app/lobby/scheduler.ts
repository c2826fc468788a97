import { TICK } from '../session/loop.ts';

/** Milliseconds over which a player's past CPU cost decays. */
const MEMORY = 1000;
/**
 * Frames of up to this many milliseconds are charged alike, so that small windows get equal turns whatever they look at.
 * They are also made in one batch, while the code and the map are in the processor's cache.
 */
const CHEAP = 1.25;
/** Milliseconds of drawing, beyond that batch, after which the scheduler yields to ticks and input. */
const SLICE = TICK / 8;
/**
 * A frame longer than a tick makes other players miss one. This is the largest share of time that they may lose that
 * way.
 */
const MOST_OVERRUN = 0.08;

/** The recent CPU cost of one player's frames, as sums that decay over time. */
interface Share {
  /** In milliseconds. */
  time: number;
  /** The part of that by which frames were longer than a tick. */
  overrun: number;
  /** How many frames were made, and how many of them were that long. */
  frames: number;
  longFrames: number;
  /** The frame that waits to be made. A newer one takes its place. */
  frame?: (now: number) => void;
}

/** Whether a player's frames are usually long, as opposed to a stall of the machine now and then. */
const isSlow = ({ frames, longFrames }: Share): boolean => longFrames > frames / 4;

/**
 * Shares one thread between players' frames by what they cost. Whoever has lately cost least goes first, so a player
 * who needs less than an equal share gets every frame, and the others split what is left.
 */
export class Scheduler {
  private readonly shares = new Map<object, Share>();
  private readonly now: () => number;
  private readonly defer: (work: () => void) => void;
  private fadedAt = 0;
  private running = false;

  /** `defer` runs work after pending timers and input have been handled. */
  constructor(now: () => number, defer: (work: () => void) => void) {
    this.now = now;
    this.defer = defer;
  }

  /** Queues a player's frame, to be drawn when it is their turn. */
  ask(player: object, frame: (now: number) => void): void {
    const share = this.shares.get(player) ?? { time: 0, overrun: 0, frames: 0, longFrames: 0 };
    this.shares.set(player, share);
    share.frame = frame;
    if (!this.running) this.defer(() => this.run());
    this.running = true;
  }

  forget(player: object): void {
    this.shares.delete(player);
  }

  private run(): void {
    const start = this.now();
    const fade = Math.exp((this.fadedAt - start) / MEMORY);
    this.fadedAt = start;
    const shares = [...this.shares.values()];
    let overrun = 0;
    for (const share of shares) {
      share.time *= fade;
      share.overrun *= fade;
      share.frames *= fade;
      share.longFrames *= fade;
      overrun += share.overrun;
    }
    const holdBack = overrun > MOST_OVERRUN * MEMORY && !shares.every(isSlow);
    const waiting = shares.filter((share) => share.frame && !(holdBack && isSlow(share)));
    waiting.sort((a, b) => b.time - a.time);

    for (let now = start, spent = 0; waiting.length > 0 && spent < SLICE; ) {
      const share = waiting.pop() as Share;
      const { frame } = share;
      share.frame = undefined;
      frame?.(now);
      const cost = this.now() - now;
      share.time += Math.max(cost, CHEAP);
      spent += Math.max(cost - CHEAP, 0);
      share.overrun += Math.max(cost - TICK, 0);
      share.frames++;
      if (cost > TICK) share.longFrames++;
      now += cost;
    }
    this.running = waiting.length > 0;
    if (this.running) this.defer(() => this.run());
  }
}
