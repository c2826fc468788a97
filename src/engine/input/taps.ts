// Guesses which keys are held, in a terminal that never reports a release. A held key sends one character, nothing for
// the repeat delay, and then a character at every repeat interval. Pressing another key stops those repeats for good,
// even if the first key stays down. Times are in milliseconds.

import { ATTACK, JUMP, TICKS_PER_SECOND, TURN_RATE, WALK_SPEED } from '../sim/intent.ts';
import { clamp } from '../world/math.ts';
import { AXES, type Axis, type Effect, type Motion } from './bindings.ts';

const TICK = 1000 / TICKS_PER_SECOND;
/** What one tap does, as time at full speed: a step of 0.57 cell, or a turn of 10°. */
const STEP_TIME = (0.57 / WALK_SPEED) * 1000;
const TURN_TIME = (1000 / TURN_RATE) * TICK;
/** Characters closer together than this are auto-repeats: fingers are slower. */
export const MAX_REPEAT_INTERVAL = 110;
/** The longest that motion goes on after the last repeat. With the tick that it ends in, this is under 150. */
const MAX_LINGER = 130;
/** How much later than the known repeat delay the first repeat may come. */
const DELAY_MARGIN = 60;
/** Two keys that go down this close together are probably both held. */
const CHORD_WINDOW = 200;

/**
 * How long a walk keeps its full speed after the first tap of a button, or after any jump, which lasts about as long.
 */
const FIRST_CARRY = 600;
/** After later taps it does so for a little longer than the gap between them, within these limits. */
const MIN_CARRY = 350;
const MAX_CARRY = 1000;
/** It then coasts, at this share of full speed, until this long after the tap. Another tap brings the speed back. */
const COAST_SPEED = 0.2;
const COAST_TIME = 1300;
/** The most steps that taps of a button add to a walk key that had no time to repeat. */
const MAX_EXTRA_STEPS = 4;

/** The speed of a single step. It starts at 1 and eases to a crawl, which lasts until the first repeat is due. */
function stepSpeed(age: number, duration: number): number {
  if (age >= duration) return 0;
  const crawl = (0.7 * STEP_TIME) / duration;
  // The power that makes the area under the curve one step.
  const power = ((1 - crawl) * duration) / (0.3 * STEP_TIME) - 1;
  return crawl + (1 - crawl) * (1 - age / duration) ** power;
}

/** The speed of a single turn, which is over quickly so that the player can aim. */
const turnSpeed = (age: number): number => Math.max(1 - age / (2 * TURN_TIME), 0);

/** The latest character of a movement key, on one axis. */
interface Keystroke {
  readonly sign: number;
  readonly at: number;
  /** How long its first repeat may take to come. */
  readonly repeatWait: number;
  /** Whether its key is known, or assumed, to be held. */
  held: boolean;
  /** Whether another key has stopped its repeats, and now keeps it going. */
  carried: boolean;
  /** If it is held: when its full speed ends, and when its coasting does. */
  until: number;
  coastUntil: number;
  /** When a button was last tapped during it. */
  buttonAt?: number;
  /** If it is not held: the ticks since its step began, and how many more steps buttons may add. */
  ticks: number;
  extraSteps: number;
}

function speedOf(keystroke: Keystroke, axis: Axis, now: number): number {
  if (keystroke.held) return now < keystroke.until ? 1 : now < keystroke.coastUntil ? COAST_SPEED : 0;
  // A tap is timed in ticks, not by the clock, so that it covers the same distance however late the ticks are.
  const age = (keystroke.ticks++ + 0.5) * TICK;
  return axis === 'walk' || axis === 'strafe' ? stepSpeed(age, keystroke.repeatWait) : turnSpeed(age);
}

/**
 * Keeps a walk or sidestep going through a tap of a button. Nothing says whether its key is still down, so each tap
 * buys only a short distance: that is also how far a player who has let go will overshoot.
 */
function carryThroughTap(keystroke: Keystroke, isJump: boolean, now: number): void {
  const { held, buttonAt } = keystroke;
  const coasts = now < keystroke.coastUntil;
  if (now >= keystroke.until && !coasts) return;
  if (held || (isJump && now < keystroke.until)) {
    const time = buttonAt === undefined ? FIRST_CARRY : clamp(1.25 * (now - buttonAt), MIN_CARRY, MAX_CARRY);
    keystroke.held = keystroke.carried = true;
    keystroke.until = now + Math.max(time, isJump ? FIRST_CARRY : 0);
  } else if (coasts && keystroke.extraSteps > 0) {
    // The key may have been held or only tapped. One step and one blow stay that; further blows each add a step.
    keystroke.extraSteps--;
    keystroke.ticks = 0;
  }
  keystroke.buttonAt = now;
  keystroke.coastUntil = now + COAST_TIME;
}

export class TappedKeys {
  /** Learnt from the player's keys. It starts at the longest in common use, so that the first hold does not stall. */
  private repeatDelay = 660;
  /** The longest recent gap between repeats. */
  private repeatInterval = 40;
  private keystrokes: Partial<Record<Axis, Keystroke>> = {};
  /** The last character of any key. `gap` is the time since the one before, if that was the same key's first. */
  private last?: { readonly effect: Effect; readonly at: number; readonly repeat: boolean; readonly gap: number };
  /** A keystroke whose key may have been held when the next key went down. */
  private chord?: Keystroke;
  private attackUntil = 0;

  /** Takes one character, and returns whether it is a repeat. The first repeat cannot be told from a second tap. */
  press(effect: Effect, now: number): boolean {
    const repeat = this.detectRepeat(effect, now);
    const repeatWait = this.repeatDelay + DELAY_MARGIN;
    // If the key has sent nothing more by then, it has been let go.
    const until = now + (repeat ? Math.min(2 * this.repeatInterval + 10, MAX_LINGER) : repeatWait);
    this.carry(effect, now, repeat, until);
    if ('axis' in effect) {
      const { axis, sign } = effect;
      const before = this.keystrokes[axis];
      const cancels = before?.carried && before.sign !== sign && now < before.until;
      // A player who walks in taps is not holding the key.
      const extraSteps = before && !before.held && now < before.until ? 0 : MAX_EXTRA_STEPS;
      this.keystrokes[axis] = cancels
        ? undefined
        : { sign, at: now, repeatWait, held: repeat, carried: false, until, coastUntil: 0, ticks: 0, extraSteps };
    } else if (effect.button === ATTACK && repeat) {
      this.attackUntil = until;
    }
    return repeat;
  }

  /** Adds this tick's movement to `motion`, and returns the buttons that are held. */
  tick(motion: Motion, now: number): number {
    for (const axis of AXES) {
      const keystroke = this.keystrokes[axis];
      if (keystroke) motion[axis] += keystroke.sign * speedOf(keystroke, axis, now);
    }
    return now < this.attackUntil ? ATTACK : 0;
  }

  stop(): void {
    this.keystrokes = {};
    this.attackUntil = 0;
  }

  /** Tells repeats from taps, and learns the keyboard's timing from them. */
  private detectRepeat(effect: Effect, now: number): boolean {
    const last = this.last?.effect === effect ? this.last : undefined;
    const gap = last ? now - last.at : Infinity;
    const repeat = gap < MAX_REPEAT_INTERVAL;
    if (last && repeat) {
      this.repeatInterval = Math.max(gap, 0.9 * this.repeatInterval);
      if (last.gap > 150 && last.gap < 1000) this.repeatDelay = last.gap;
    }
    // A gap after a repeat comes from the network or from a new press. It is never the repeat delay.
    this.last = { effect, at: now, repeat, gap: last?.repeat ? Infinity : gap };
    return repeat;
  }

  /** Keeps a walk or sidestep going while the key that stopped its repeats sends characters, here up to `until`. */
  private carry(effect: Effect, now: number, repeat: boolean, until: number): void {
    const { walk, strafe } = this.keystrokes;
    const axis = 'axis' in effect ? effect.axis : undefined;
    if (axis === 'walk') {
      this.chord = undefined;
      if (strafe?.carried) this.keystrokes.strafe = undefined;
      return;
    }
    const isNewKey = this.last?.gap === Infinity && !repeat;
    if (isNewKey) this.chord = undefined;
    for (const keystroke of [walk, axis === 'strafe' ? undefined : strafe]) {
      if (!keystroke) continue;
      if (isNewKey && !keystroke.held && now - keystroke.at < CHORD_WINDOW) this.chord ??= keystroke;
      if ('button' in effect && !repeat) carryThroughTap(keystroke, effect.button === JUMP, now);
      else if ((keystroke.held && now < keystroke.until) || (repeat && keystroke === this.chord)) {
        Object.assign(keystroke, { held: true, carried: true, until, coastUntil: 0, buttonAt: undefined });
      }
    }
  }
}
