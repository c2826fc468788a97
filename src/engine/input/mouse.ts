import { ATTACK, BREAK, type Intent, PLACE, TICKS_PER_SECOND, TURN_RATE, USE } from '../sim/intent.ts';
import type { MouseEvent } from './events.ts';

/** Hundredths of a degree for crossing the whole window. */
const TURN_ACROSS = 24000;
const LOOK_ACROSS = 6000;
/** The share of the width, at each side, in which the view keeps turning. */
const MARGIN = 0.06;
/** A pointer that has left the window is last seen in a margin, so the turn there stops after about half a circle. */
const MARGIN_TICKS = 1.3 * TICKS_PER_SECOND;
/** The pointer moves in whole cells. Applying only this share of its movement each tick hides the steps. */
const SMOOTHING = 0.4;

/** Mouse look. A terminal cannot capture the pointer, so the view also keeps turning while it is at a side edge. */
export class MouseLook {
  /** Where the pointer was, as fractions of the window's size. */
  private last?: { readonly x: number; readonly y: number };
  private turn = 0;
  private look = 0;
  private side = 0;
  private sideTicks = 0;
  private attacking = false;
  private clicks = 0;

  /** Left attacks and right uses; while `building`, left breaks and right places. */
  handle({ column, row, button, phase, moved }: MouseEvent, columns: number, rows: number, building: boolean): void {
    if (moved) {
      this.turn += moved.x * TURN_ACROSS;
      this.look -= moved.y * LOOK_ACROSS;
    } else this.point((column + 0.5) / columns, (row + 0.5) / rows);
    // Every report names the button that is down, so a release outside the window is noticed too.
    this.attacking = button === 0 && phase !== 'release' && !building;
    const [left, right] = building ? [BREAK, PLACE] : [ATTACK, USE];
    if (phase === 'press') this.clicks |= button === 0 ? left : button === 2 ? right : 0;
  }

  private point(x: number, y: number): void {
    const dx = x - (this.last?.x ?? x);
    const dy = y - (this.last?.y ?? y);
    this.last = { x, y };
    const side = x < MARGIN ? -1 : x > 1 - MARGIN ? 1 : 0;
    const leavingSide = side * dx < 0;
    // A large jump is the pointer coming back into the window somewhere else.
    if (Math.abs(dx) < 0.5 && Math.abs(dy) < 0.5) {
      if (!leavingSide) this.turn += dx * TURN_ACROSS;
      this.look -= dy * LOOK_ACROSS;
    }
    if (dx !== 0) {
      this.side = leavingSide ? 0 : side;
      this.sideTicks = MARGIN_TICKS;
    }
  }

  /** Adds this tick's turning and buttons to `intent`. `speed` is the sensitivity, normally 1. */
  tick(intent: Intent, speed: number): void {
    const turn = Math.round(this.turn * SMOOTHING);
    const look = Math.round(this.look * SMOOTHING);
    this.turn -= turn;
    this.look -= look;
    intent.turn += Math.round(turn * speed) + (this.sideTicks-- > 0 ? this.side * TURN_RATE : 0);
    intent.look += Math.round(look * speed);
    intent.buttons |= this.clicks | (this.attacking ? ATTACK : 0);
    this.clicks = 0;
  }
}
