// A gamepad, by the standard layout of the Gamepad API. Its buttons have the names of an Xbox controller's.

import type { Session } from '../../app/session/session.ts';
import type { ButtonNames, Control } from '../../engine/input/bindings.ts';
import type { DialogView } from './dialog.ts';
import { type AnyControl, HeldControls, tapControl, tapKey } from './keyboard.ts';

/** In the order of `Gamepad.buttons`. */
const BUTTONS = 'A B X Y LB RB LT RT View Start LS RS ↑ ↓ ← →'.split(' ');
const PLAY: Readonly<Record<string, Control>> = {
  A: 'use',
  B: 'jump',
  RT: 'attack',
  X: 'break',
  LT: 'place',
  RB: 'switch',
  View: 'map',
  Start: 'menu',
};
/** The buttons of the rules' actions, in order. */
const ACTIONS = ['Y', '↑', '→', '↓', '←', 'RS'];
const RUN = ['LB', 'LS'];
/** The keys that buttons press in menus, in questions and on the map. */
const ARROWS: Readonly<Record<string, string>> = { '↑': 'up', '↓': 'down', '←': 'left', '→': 'right' };
const MENU_KEYS: Readonly<Record<string, string>> = {
  ...ARROWS,
  A: 'enter',
  B: 'escape',
  X: 'delete',
  LB: '-',
  RB: '+',
};

export const GAMEPAD_NAMES: ButtonNames = {
  device: 'gamepad',
  controls: Object.fromEntries([
    ...Object.entries(PLAY).map(([button, control]) => [control, button]),
    ...['forward', 'back', 'strafe-left', 'strafe-right'].map((control) => [control, 'the stick']),
  ]),
  actions: ACTIONS,
};

/** A stick at rest is seldom exactly in the middle. */
const DEAD_ZONE = 0.2;
/** How far a stick must lean to count as an arrow in a menu. */
const LEAN = 0.6;
/** The pixels a frame by which the right stick scrolls a dialog. */
const SCROLL_SPEED = 12;
/** Milliseconds before a held arrow repeats, and between repeats. */
const [REPEAT_DELAY, REPEAT_INTERVAL] = [400, 110];

const pastDeadZone = (axis = 0): number =>
  (Math.sign(axis) * Math.max(Math.abs(axis) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);

function connectedGamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // An iframe may not be allowed gamepads, and some browsers have none without HTTPS.
    return [];
  }
}

const isTouched = ({ buttons, axes, mapping }: Gamepad): boolean =>
  buttons.some(({ pressed }) => pressed) || axes.slice(0, mapping === 'standard' ? 4 : 2).some(pastDeadZone);

export class GamepadInput {
  private readonly dialog: DialogView;
  private readonly held = new HeldControls();
  /** The buttons that are down, with the time at which each next repeats. */
  private readonly down = new Map<string, number>();
  private wasUsed = false;

  constructor(dialog: DialogView) {
    this.dialog = dialog;
  }

  /** Call once a frame. `isPlaying` is whether the game has the input. Returns whether a gamepad is in use. */
  poll(session: Session, isPlaying: boolean, now: number): boolean {
    const pad = connectedGamepads().find(isTouched);
    if (!pad && !this.wasUsed) return false;
    this.wasUsed = pad !== undefined;
    const [x = 0, y = 0, turn, look] = pad?.axes.slice(0, pad.mapping === 'standard' ? 4 : 2) ?? [];
    const leans: Record<string, number> = isPlaying ? {} : { '↑': -y, '↓': y, '←': -x, '→': x };
    for (const [index, button] of BUTTONS.entries()) {
      const isDown = Boolean(pad?.buttons[index]?.pressed) || leans[button] > LEAN;
      const repeatAt = this.down.get(button);
      const control = controlOf(session, button);
      if (!isDown) {
        this.down.delete(button);
        if (control && repeatAt !== undefined) this.held.set(session, control, false);
      } else if (repeatAt === undefined) {
        this.down.set(button, now + REPEAT_DELAY);
        if (!isPlaying) this.pressInMenu(session, button);
        else if (control) this.held.set(session, control, true);
      } else if (!isPlaying && button in ARROWS && now >= repeatAt) {
        this.down.set(button, now + REPEAT_INTERVAL);
        this.pressInMenu(session, button);
      }
    }
    // Squared, so that a small lean aims finely.
    const aim = (axis?: number): number => pastDeadZone(axis) * Math.abs(pastDeadZone(axis));
    const run = RUN.some((button) => this.down.has(button));
    const motion = { walk: -pastDeadZone(y), strafe: pastDeadZone(x), turn: aim(turn), look: -aim(look) };
    if (isPlaying) session.input({ type: 'stick', ...motion, run });
    else this.dialog.scrollBy(SCROLL_SPEED * pastDeadZone(look));
    return this.wasUsed;
  }

  private pressInMenu(session: Session, button: string): void {
    const { shown } = this.dialog;
    if (shown?.kind === 'field') {
      if (button === 'A') this.dialog.submit();
      else if (button === 'B') tapKey(session, 'escape');
    } else if (button in MENU_KEYS) tapKey(session, MENU_KEYS[button]);
    else if (button === 'Start' || button === 'View') tapControl(session, PLAY[button]);
  }
}

const controlOf = (session: Session, button: string): AnyControl | undefined =>
  PLAY[button] ?? session.keymap.actions[ACTIONS.indexOf(button)]?.control;
