import { BREAK, type Intent, JUMP, NUMBERED_TOOLS, PLACE, RUN, TURN_RATE } from '../sim/intent.ts';
import { clamp } from '../world/math.ts';
import { BINDINGS, type Control, Keymap, type Keys, type Motion, type Preset } from './bindings.ts';
import type { KeyEvent, MouseEvent, StickEvent } from './events.ts';
import { HeldKeys } from './held.ts';
import { MouseLook } from './mouse.ts';
import { StickyKeys } from './sticky.ts';
import { MAX_REPEAT_INTERVAL, TappedKeys } from './taps.ts';

/** Hundredths of a degree a tick: 60° a second. */
const LOOK_RATE = 100;
/** The buttons that act again on each repeat of their key. */
const REPEATING = JUMP | BREAK | PLACE;

/** `|| 0` turns −0 into 0. */
const scale = (share: number, full: number): number => Math.round(clamp(share, -1, 1) * full) || 0;

interface ControlSettings {
  readonly preset: Preset;
  readonly keys: Keys;
  /** Whether walking and attacking stay on, where keys have no releases. */
  readonly sticky: boolean;
  readonly mouse: boolean;
  readonly invertLook: boolean;
  /** In percent. */
  readonly turnSpeed: number;
  readonly mouseSpeed: number;
}

/** One player's keys and mouse, as an Intent for each tick. It has no clock: times, in milliseconds, are given. */
export class Controls {
  readonly settings: ControlSettings;
  /** A scene gives it the actions of its game. */
  keymap: Keymap;
  /** Whether the tool in hand attacks, so that an attack can stay on, and whether the mouse's buttons build. */
  armed = false;
  building = false;
  /** Whether there are tools to choose between. Digits then choose them, and are not the arrows of a numeric keypad. */
  choosesTools = false;
  stick?: StickEvent;
  private readonly taps = new TappedKeys();
  private readonly held = new HeldKeys();
  private sticky = new StickyKeys();
  private mouse = new MouseLook();
  /** Buttons pressed since the last tick. */
  private pressed = 0;
  /** Whether running has been switched on, and whether the last movement key was typed with Shift. */
  private alwaysRun = false;
  private shifted = false;
  private tool?: number;
  private actions: string[] = [];
  private lastAction?: { readonly name: string; readonly at: number };

  constructor(settings: ControlSettings) {
    this.settings = settings;
    this.keymap = new Keymap(settings.preset, settings.keys);
  }

  /** Takes a key, and returns its command if it has one. */
  key(given: KeyEvent, now: number): Control | undefined {
    const isDigit = this.choosesTools && given.phase === 'typed' && /^\d$/.test(given.key);
    const event = isDigit ? { ...given, base: given.key } : given;
    if (event.phase === 'release') {
      this.held.release(event.base);
      return undefined;
    }
    const action = this.keymap.findAction(event);
    if (action !== undefined) {
      const { lastAction: last } = this;
      // Where keys have no releases, a held key shows only by how fast it comes again.
      const isHeld = event.phase === 'typed' && last?.name === action && now - last.at < MAX_REPEAT_INTERVAL;
      this.lastAction = { name: action, at: now };
      if (event.phase !== 'repeat' && !isHeld) this.pressAction(action);
      return undefined;
    }
    const control = this.keymap.find(event, this.settings.mouse);
    const effect = control && BINDINGS[control].effect;
    let repeat = event.phase === 'repeat';
    if (!effect) return repeat ? undefined : this.command(control, event);
    // A terminal with no key releases tells of Shift only by a capital letter.
    if ('axis' in effect) this.shifted = event.phase === 'typed' && (event.text ?? event.key) !== event.key;
    if (event.phase !== 'typed') this.held.press(event.base, effect);
    else if (this.settings.sticky && this.sticky.press(effect, this.armed, now)) return undefined;
    else repeat = this.taps.press(effect, now);
    if ('button' in effect) this.pressed |= repeat ? effect.button & REPEATING : effect.button;
    return undefined;
  }

  /** Returns the command, having done its part in the next intents. A digit that is bound to nothing chooses a tool. */
  private command(control: Control | undefined, { base, ctrl }: KeyEvent): Control | undefined {
    if (control === 'run') this.alwaysRun = !this.alwaysRun;
    else if (!control && !ctrl && Number(base) >= 1 && Number(base) <= NUMBERED_TOOLS) this.tool = Number(base) - 1;
    return control;
  }

  get isAlwaysRunning(): boolean {
    return this.alwaysRun;
  }

  /** Presses one of the rules' actions, as its key or its touch button does. */
  pressAction(name: string): void {
    if (!this.actions.includes(name)) this.actions.push(name);
  }

  /** Touch and a captured mouse turn the view even if the mouse setting is off. */
  point(event: MouseEvent, columns: number, rows: number): void {
    if (this.settings.mouse || event.moved) this.mouse.handle(event, columns, rows, this.building);
  }

  /** Lets go of everything, as when the window loses focus and releases would go unseen. */
  stop(): void {
    this.taps.stop();
    this.held.stop();
    this.sticky = new StickyKeys();
    this.mouse = new MouseLook();
    this.stick = undefined;
    this.pressed = 0;
  }

  /** Call once a tick. */
  intent(now: number): Intent {
    const { turnSpeed, mouseSpeed } = this.settings;
    const { walk = 0, strafe = 0, turn = 0, look = 0 } = this.stick ?? {};
    const motion: Motion = { walk, strafe, turn, look };
    const buttons =
      this.pressed | this.taps.tick(motion, now) | this.held.tick(motion) | this.sticky.tick(motion, this.armed);
    this.pressed = 0;
    const intent: Intent = {
      walk: scale(motion.walk, 100),
      strafe: scale(motion.strafe, 100),
      turn: scale(motion.turn, (TURN_RATE * turnSpeed) / 100),
      look: scale(motion.look, LOOK_RATE),
      buttons,
    };
    this.mouse.tick(intent, mouseSpeed / 100);
    if (this.settings.invertLook) intent.look = -intent.look || 0;
    // Shift runs, or walks while running is switched on.
    const runs = this.alwaysRun !== (this.shifted || this.stick?.run === true);
    if (runs && (intent.walk !== 0 || intent.strafe !== 0)) intent.buttons |= RUN;
    if (this.tool !== undefined) intent.tool = this.tool;
    this.tool = undefined;
    if (this.actions.length > 0) intent.actions = this.actions.splice(0);
    return intent;
  }
}
