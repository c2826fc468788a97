import { WIN32_INPUT } from './input/win32.ts';
import { type KitMode, modeSequence } from './kit.ts';

/** Kitty keyboard flags: 1 unambiguous escapes, 2 repeats and releases, 4 the base layout, 8 for every key, 16 text. */
const KEYBOARD_FLAGS = 31;
/** The flags that a terminal must grant for it to report every key's release. */
export const RELEASE_FLAGS = 1 | 2 | 8;

interface TerminalMode {
  readonly on: () => string;
  readonly off: (modes: Modes) => string;
}

const kitMode = (name: KitMode): TerminalMode => ({
  on: () => modeSequence(name, true),
  off: () => modeSequence(name, false),
});
const privateMode = (mode: number) => ({ on: () => `\x1b[?${mode}h`, off: () => `\x1b[?${mode}l` });

const MODES = {
  // Written by hand, so that the first frame need not wait for terminal-kit, which is slower to load than Node is to
  // start. It is erased before it is left, for GNU screen and mosh, which have no other screen to go back to.
  screen: { on: privateMode(1049).on, off: () => `\x1b[m\x1b[H\x1b[J${privateMode(1049).off()}` },
  noWrap: { on: privateMode(7).off, off: privateMode(7).on },
  hiddenCursor: kitMode('hideCursor'),
  focus: kitMode('focusEvent'),
  mouse: kitMode('mouseMotion'),
  wideMouse: kitMode('mouseSGR'),
  paste: privateMode(2004),
  images: { on: () => '', off: ({ imageRemoval }) => imageRemoval },
  win32Keys: privateMode(WIN32_INPUT),
  keyboard: { on: () => `\x1b[>${KEYBOARD_FLAGS}u`, off: () => '\x1b[<u' },
} satisfies Record<string, TerminalMode>;

type ModeName = keyof typeof MODES;

/** The modes that we have set on one terminal. Each method returns the bytes to send. */
export class Modes {
  /** The `removal` of the image protocol in use. */
  imageRemoval = '';
  private active: ModeName[] = [];

  has(name: ModeName): boolean {
    return this.active.includes(name);
  }

  /** Sets those that are not yet set. */
  set(...names: ModeName[]): string {
    const fresh = names.filter((name) => !this.has(name));
    this.active.push(...fresh);
    return fresh.map((name) => MODES[name].on()).join('');
  }

  /** Undoes those that are set. */
  clear(...names: ModeName[]): string {
    const set = names.filter((name) => this.has(name));
    this.active = this.active.filter((name) => !set.includes(name));
    return set.map((name) => MODES[name].off(this)).join('');
  }

  /** Undoes all of them, last first: the keyboard flags belong to the screen that they were set on. */
  restore(): string {
    return this.clear(...[...this.active].reverse());
  }
}
