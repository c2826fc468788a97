import { ATTACK } from '../sim/intent.ts';
import type { Effect, Motion } from './bindings.ts';
import { MAX_REPEAT_INTERVAL } from './taps.ts';

/**
 * Walking and attacking that stay on until stopped, for terminals that cannot tell when a key is let go. Walking
 * stops at the key for the opposite direction, and attacking at its own key.
 */
export class StickyKeys {
  private walk = 0;
  private attacking = false;
  private last?: { readonly effect: Effect; readonly at: number };

  /** Takes one character, and returns whether it was a sticky key. Attacking sticks only if `armed`. */
  press(effect: Effect, armed: boolean, now: number): boolean {
    const repeat = this.last?.effect === effect && now - this.last.at < MAX_REPEAT_INTERVAL;
    this.last = { effect, at: now };
    if ('axis' in effect) {
      if (effect.axis !== 'walk') return false;
      this.walk = this.walk === -effect.sign ? 0 : effect.sign;
    } else {
      if (effect.button !== ATTACK || !armed) return false;
      // A key that is held, out of habit, must not flicker on and off.
      this.attacking = repeat || !this.attacking;
    }
    return true;
  }

  /** Adds this tick's movement to `motion`, and returns the buttons that are on. */
  tick(motion: Motion, armed: boolean): number {
    motion.walk += this.walk;
    this.attacking &&= armed;
    return this.attacking ? ATTACK : 0;
  }
}
