import { BINDINGS, type Keymap } from '../../engine/input/bindings.ts';
import { isPress, type KeyEvent, type UserEvent } from '../../engine/input/events.ts';
import { HeldKeyFilter } from './held-keys.ts';
import type { Loop } from './loop.ts';
import type { Presenter } from './presenter.ts';
import type { Scene } from './scene.ts';

/** Milliseconds after an Esc has closed something, in which another does not quit. */
const ESCAPE_GUARD = 1000;

/** The part of a `Session` that input reaches. */
interface InputTarget {
  readonly loop: Loop;
  readonly presenter: Presenter;
  readonly options: { readonly suspend?: () => void };
  readonly keymap: Keymap;
  readonly scenes: readonly Scene[];
  activeAt: number;
  quit(): void;
  invalidate(): void;
}

/** Passes a player's input to the scene that it is for, and handles Ctrl-C, Ctrl-L and Ctrl-Z itself. */
export class InputRouter {
  private readonly session: InputTarget;
  private readonly heldKeys = new HeldKeyFilter((event) => this.dispatch(event));
  /** When Esc, or the player's own key to quit, last closed a scene. */
  private escapedAt = -Infinity;

  constructor(session: InputTarget) {
    this.session = session;
  }

  /** Whether Esc has just closed something, so that one more was probably not meant to quit. */
  get hasJustEscaped(): boolean {
    return this.session.loop.clock.now() < this.escapedAt + ESCAPE_GUARD;
  }

  /** Makes the keys that are down do nothing until they are let go, except for moving and acting in a game. */
  ignoreHeldKeys(): void {
    this.heldKeys.ignoreHeld();
  }

  input(event: UserEvent): void {
    if (event.type !== 'key' || event.ctrl) this.dispatch(event);
    else this.heldKeys.key(event, this.session.loop.clock.now(), this.movesPlayer(event));
  }

  tick(now: number): void {
    this.heldKeys.tick(now);
  }

  /** Whether a key goes to a game, and moves or acts there. A walk that is held when a menu closes should go on. */
  private movesPlayer(event: KeyEvent): boolean {
    const top = this.session.scenes.at(-1);
    const control = top?.view && !top.pointer && this.session.keymap.find(event);
    return Boolean(control && BINDINGS[control].effect);
  }

  private dispatch(event: UserEvent): void {
    const { session } = this;
    const now = session.loop.clock.now();
    if (event.type !== 'focus') session.activeAt = now;
    const chord = event.type === 'key' && event.ctrl && isPress(event) ? [event.key, event.base] : undefined;
    // Ctrl keys, such as Ctrl-S, go to the game's scene even when a menu covers it.
    const scene = chord ? session.scenes.findLast(({ view }) => view) : session.scenes.at(-1);
    if (chord?.includes('c')) session.quit();
    else if (chord?.includes('l')) session.presenter.forget();
    else if (chord?.includes('z')) session.options.suspend?.();
    else scene?.input(event, now);
    if (!scene?.view) session.invalidate();
    const isEscape = event.type === 'key' && (event.key === 'escape' || session.keymap.find(event) === 'quit');
    if (isEscape && scene && !session.scenes.includes(scene)) this.escapedAt = now;
  }
}
