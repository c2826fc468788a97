import { ATTACK } from '../sim/intent.ts';
import type { Effect, Motion } from './bindings.ts';

/** Ticks over which a turn gathers speed, so that a short press is a fine adjustment. */
const TURN_RAMP = 8;

interface Hold {
  readonly effect: Effect;
  ticks: number;
  released: boolean;
}

/** Movement from a terminal that reports releases: a key acts for as long as it is down, and at least one tick. */
export class HeldKeys {
  /** By the key's place on the keyboard, which Shift and the layout do not change. */
  private readonly holds = new Map<string, Hold>();

  press(place: string, effect: Effect): void {
    this.holds.set(place, { effect, ticks: this.holds.get(place)?.ticks ?? 0, released: false });
  }

  release(place: string): void {
    const hold = this.holds.get(place);
    if (hold?.ticks === 0) hold.released = true;
    else this.holds.delete(place);
  }

  /** Adds this tick's movement to `motion`, and returns the buttons that are held. */
  tick(motion: Motion): number {
    let buttons = 0;
    for (const [place, hold] of this.holds) {
      const { effect } = hold;
      hold.ticks++;
      if ('button' in effect) buttons |= effect.button & ATTACK;
      else if (effect.axis === 'walk' || effect.axis === 'strafe') motion[effect.axis] += effect.sign;
      else motion[effect.axis] += effect.sign * Math.min(0.3 + (0.7 * hold.ticks) / TURN_RAMP, 1);
      if (hold.released) this.holds.delete(place);
    }
    return buttons;
  }

  stop(): void {
    this.holds.clear();
  }
}
