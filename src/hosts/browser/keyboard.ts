// The keyboard, and the keys that touch buttons and a gamepad press in its place.

import type { Session } from '../../app/session/session.ts';
import type { ActionControl, Control } from '../../engine/input/bindings.ts';
import type { KeyEvent } from '../../engine/input/events.ts';

const NAMED = /^(?:Arrow)?(Up|Down|Left|Right|PageUp|PageDown|Home|End|Escape|Tab|Enter|Backspace|Delete)$/;

export type AnyControl = Control | ActionControl;

/** Nothing for a key that is the browser's, such as F5 or one with Ctrl, or that is no key of ours. */
export function toKeyEvent(event: KeyboardEvent): KeyEvent | undefined {
  const released = event.type === 'keyup';
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  const text = [...event.key].length === 1 ? event.key : undefined;
  const key = (text ?? NAMED.exec(event.key)?.[1])?.toLowerCase();
  if (key === undefined || (isShortcut && !released)) return undefined;
  const base = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase() ?? key;
  return { type: 'key', key, base, text, ctrl: false, phase: released ? 'release' : event.repeat ? 'repeat' : 'press' };
}

/** `name` is spelt as in the table of bindings. */
function sendKey(session: Session, name: string | undefined, phase: KeyEvent['phase']): void {
  const key = name === 'space' ? ' ' : name;
  if (key) session.input({ type: 'key', key, base: key, ctrl: false, phase });
}

export function tapKey(session: Session, name: string | undefined): void {
  sendKey(session, name, 'press');
  sendKey(session, name, 'release');
}

export const tapControl = (session: Session, control: AnyControl): void =>
  tapKey(session, session.keymap.keysOf(control)[0]);

/** The controls that one device holds down. Each presses whichever key the player has for it. */
export class HeldControls {
  private readonly keys = new Map<AnyControl, string | undefined>();

  set(session: Session, control: AnyControl, down: boolean): void {
    const { keys } = this;
    if (keys.has(control) === down) return;
    const key = down ? session.keymap.keysOf(control)[0] : keys.get(control);
    if (down) keys.set(control, key);
    else keys.delete(control);
    sendKey(session, key, down ? 'press' : 'release');
  }

  releaseAll(session: Session): void {
    for (const control of this.keys.keys()) this.set(session, control, false);
  }
}
