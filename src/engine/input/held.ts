import { ATTACK } from '../sim/intent.ts';
import type { Effect, Motion } from './bindings.ts';

/** Ticks over which a turn gathers speed, so that a short press is a fine adjustment. */
const TURN_RAMP = 8;

interface HeldKey {
  readonly effect: Effect;
  ticks: number;
  released: boolean;
}

/** Movement from a terminal that reports releases: a key acts for as long as it is down, and at least one tick. */
export class HeldKeys {
  /** By the key's position on the keyboard, which Shift and the layout do not change. */
  private readonly keys = new Map<string, HeldKey>();

  press(position: string, effect: Effect): void {
    this.keys.set(position, { effect, ticks: this.keys.get(position)?.ticks ?? 0, released: false });
  }

  release(position: string): void {
    const key = this.keys.get(position);
    if (key?.ticks === 0) key.released = true;
    else this.keys.delete(position);
  }

  /** Adds this tick's movement to `motion`, and returns the buttons that are held. */
  tick(motion: Motion): number {
    let buttons = 0;
    for (const [position, key] of this.keys) {
      const { effect } = key;
      key.ticks++;
      if ('button' in effect) buttons |= effect.button & ATTACK;
      else if (effect.axis === 'walk' || effect.axis === 'strafe') motion[effect.axis] += effect.sign;
      else motion[effect.axis] += effect.sign * Math.min(0.3 + (0.7 * key.ticks) / TURN_RAMP, 1);
      if (key.released) this.keys.delete(position);
    }
    return buttons;
  }

  stop(): void {
    this.keys.clear();
  }
}
