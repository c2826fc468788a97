// Movement from a terminal that never reports a release. A held key sends one character, nothing for the repeat
// delay, then a character every interval; and pressing another key ends that for good. Times are in milliseconds.

import { ATTACK, JUMP, TICKS_PER_SECOND, TURN_RATE, WALK_SPEED } from '../sim/intent.ts';
import { AXES, type Axis, type Effect, type Motion } from './bindings.ts';

const TICK = 1000 / TICKS_PER_SECOND;
/** One tap, as time at full speed: 0.57 cell, or 10°. */
const STEP = (0.57 / WALK_SPEED) * 1000;
const SWING = (1000 / TURN_RATE) * TICK;
/** Characters closer together than this are repeats: fingers are slower. */
export const MAX_INTERVAL = 110;
/** The longest that motion outlasts a repeat. With the tick that it ends in, this is under 150. */
const MAX_LINGER = 130;
/** How late the first repeat may come. */
const SLACK = 60;
/** Two keys that go down this close together are probably both held. */
const CHORD = 200;
/** About as long as a jump lasts. */
const LEAP = 600;

/** A step starts at full speed and eases to a crawl, which lasts until the first repeat is due. */
function glide(age: number, span: number): number {
  if (age >= span) return 0;
  const crawl = (0.7 * STEP) / span;
  // The power that makes the area under the curve one STEP.
  const power = ((1 - crawl) * span) / (0.3 * STEP) - 1;
  return crawl + (1 - crawl) * (1 - age / span) ** power;
}

/** A turn is over quickly, so that the player can aim. */
const swing = (age: number): number => Math.max(1 - age / (2 * SWING), 0);

const travels = (axis: Axis): boolean => axis === 'walk' || axis === 'strafe';

/** The latest character on one axis. */
interface Stroke {
  readonly sign: number;
  readonly at: number;
  /** The repeat delay as known when it came. */
  readonly span: number;
  /** Whether its key is known, or taken, to be held. */
  held: boolean;
  /** Whether another key has since cut its repeats off, and keeps it going. */
  carried: boolean;
  /** When a held stroke ends. */
  until: number;
  ticks: number;
}

export class Taps {
  /** Learnt from the player's keys. It starts at the longest in common use, so that the first hold does not stall. */
  private delay = 660;
  /** The longest recent gap between repeats. */
  private interval = 40;
  private strokes: Partial<Record<Axis, Stroke>> = {};
  private last?: { readonly effect: Effect; readonly at: number; readonly repeat: boolean; readonly pause: number };
  /** A stroke that may have been held when the next key went down. */
  private chord?: Stroke;
  private attackUntil = 0;

  /** Takes one character, and returns whether it is a repeat. The first repeat cannot be told from a second tap. */
  press(effect: Effect, now: number): boolean {
    const repeat = this.listen(effect, now);
    const span = this.delay + SLACK;
    const silentAt = now + (repeat ? Math.min(2 * this.interval + 10, MAX_LINGER) : span);
    this.carry(effect, now, repeat, silentAt);
    if ('axis' in effect) {
      const { axis, sign } = effect;
      const before = this.strokes[axis];
      const cancels = before?.carried && before.sign !== sign && now < before.until;
      const stroke = { sign, at: now, span, held: repeat, carried: false, until: silentAt, ticks: 0 };
      this.strokes[axis] = cancels ? undefined : stroke;
    } else if (effect.button === ATTACK && repeat) {
      this.attackUntil = silentAt;
    }
    return repeat;
  }

  /** Adds this tick's movement to `motion`, and returns the buttons that are held. */
  tick(motion: Motion, now: number): number {
    for (const axis of AXES) {
      const stroke = this.strokes[axis];
      if (!stroke) continue;
      // A tap runs by ticks, not by the clock, so that it covers the same ground however late the ticks are.
      const age = (stroke.ticks++ + 0.5) * TICK;
      const tap = travels(axis) ? glide(age, stroke.span) : swing(age);
      motion[axis] += stroke.sign * (stroke.held ? Number(now < stroke.until) : tap);
    }
    return now < this.attackUntil ? ATTACK : 0;
  }

  stop(): void {
    this.strokes = {};
    this.attackUntil = 0;
  }

  /** Tells repeats from taps, and learns the keyboard's timing from them. */
  private listen(effect: Effect, now: number): boolean {
    const last = this.last?.effect === effect ? this.last : undefined;
    const gap = last ? now - last.at : Infinity;
    const repeat = gap < MAX_INTERVAL;
    if (last && repeat) {
      this.interval = Math.max(gap, 0.9 * this.interval);
      if (last.pause > 150 && last.pause < 1000) this.delay = last.pause;
    }
    // A gap after a repeat is the link's doing or a new press, never the repeat delay.
    this.last = { effect, at: now, repeat, pause: last?.repeat ? Infinity : gap };
    return repeat;
  }

  /** Keeps a walk or a sidestep going for as long as the key that cut off its repeats is heard from. */
  private carry(effect: Effect, now: number, repeat: boolean, silentAt: number): void {
    const axis = 'axis' in effect ? effect.axis : undefined;
    const jumps = 'button' in effect && effect.button === JUMP;
    if (axis === 'walk') {
      this.chord = undefined;
      if (this.strokes.strafe?.carried) this.strokes.strafe = undefined;
      return;
    }
    const fresh = this.last?.pause === Infinity && !repeat;
    if (fresh) this.chord = undefined;
    for (const stroke of [this.strokes.walk, axis === 'strafe' ? undefined : this.strokes.strafe]) {
      if (!stroke) continue;
      if (fresh && !stroke.held && now - stroke.at < CHORD) this.chord ??= stroke;
      if ((now < stroke.until && (stroke.held || jumps)) || (repeat && stroke === this.chord)) {
        stroke.held = stroke.carried = true;
        stroke.until = jumps && !repeat ? Math.max(silentAt, now + LEAP) : silentAt;
      }
    }
  }
}
