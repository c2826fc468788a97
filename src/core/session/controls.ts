import { BREAK, type Intent, JUMP, PLACE, TURN_RATE } from '../sim/intent.ts';
import { clamp } from '../world/math.ts';
import { bindingOf, type Command, type Motion } from './bindings.ts';
import { HeldKeys } from './held.ts';
import type { KeyEvent, MouseEvent } from './input.ts';
import { Mouse } from './mouse.ts';
import { Taps } from './taps.ts';

/** Hundredths of a degree a tick: 60° a second. */
const LOOK_RATE = 100;
/** The buttons that act again on each repeat of their key. */
const REPEATING = JUMP | BREAK | PLACE;

/** `|| 0` turns −0 into 0. */
const scale = (share: number, full: number): number => Math.round(clamp(share, -1, 1) * full) || 0;

/** One player's keys and mouse, as an Intent for each tick. It has no clock: times, in milliseconds, are given. */
export class Controls {
  private readonly mouseLook: boolean;
  private readonly taps = new Taps();
  private readonly held = new HeldKeys();
  private mouse = new Mouse();
  /** Buttons pressed since the last tick. */
  private pressed = 0;

  constructor(mouseLook: boolean) {
    this.mouseLook = mouseLook;
  }

  /** Takes a key, and returns its command if it has one. `releases` says whether the terminal reports them. */
  key(event: KeyEvent, releases: boolean, now: number): Command | undefined {
    if (event.phase === 'release') {
      this.held.release(event.base);
      return undefined;
    }
    const binding = bindingOf(event, this.mouseLook);
    if (!binding) return undefined;
    let repeat = event.phase === 'repeat';
    if ('command' in binding) return repeat ? undefined : binding.command;
    if (releases && event.phase !== 'typed') this.held.press(event.base, binding);
    else repeat = this.taps.press(binding, now);
    if ('button' in binding) this.pressed |= repeat ? binding.button & REPEATING : binding.button;
    return undefined;
  }

  point(event: MouseEvent, columns: number, rows: number): void {
    if (this.mouseLook) this.mouse.handle(event, columns, rows);
  }

  /** Lets go of everything, as when the window loses focus and releases would go unseen. */
  stop(): void {
    this.taps.stop();
    this.held.stop();
    this.mouse = new Mouse();
    this.pressed = 0;
  }

  /** Call once a tick. */
  intent(now: number): Intent {
    const motion: Motion = { walk: 0, strafe: 0, turn: 0, look: 0 };
    const buttons = this.pressed | this.taps.tick(motion, now) | this.held.tick(motion);
    this.pressed = 0;
    const intent = {
      walk: scale(motion.walk, 100),
      strafe: scale(motion.strafe, 100),
      turn: scale(motion.turn, TURN_RATE),
      look: scale(motion.look, LOOK_RATE),
      buttons,
    };
    this.mouse.tick(intent);
    return intent;
  }
}
