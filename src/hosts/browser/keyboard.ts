import type { KeyEvent } from '../../engine/input/events.ts';

const NAMED = /^(?:Arrow)?(Up|Down|Left|Right|PageUp|PageDown|Home|End|Escape|Tab|Enter|Backspace|Delete)$/;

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
