// xterm.js does not report key releases. This gives it as much of the kitty keyboard protocol as the game asks for.

import type { Terminal } from '@xterm/xterm';

/** The number and the final character of each key that has a name. */
const NAMED: Readonly<Record<string, readonly [number, string]>> = {
  ArrowUp: [1, 'A'],
  ArrowDown: [1, 'B'],
  ArrowRight: [1, 'C'],
  ArrowLeft: [1, 'D'],
  Home: [1, 'H'],
  End: [1, 'F'],
  Delete: [3, '~'],
  PageUp: [5, '~'],
  PageDown: [6, '~'],
  Tab: [9, 'u'],
  Enter: [13, 'u'],
  Escape: [27, 'u'],
  Backspace: [127, 'u'],
};
const [PRESS, REPEAT, RELEASE] = [1, 2, 3];
const [SHIFT, CTRL] = [1, 4];
/** The browser keeps all other keys with Ctrl, such as those that zoom, reload and paste. */
const OURS_WITH_CTRL = ['KeyC', 'KeyL'];

/** `CSI key:shifted:place ; modifiers:phase ; text u`, or nothing for a key that types no single character. */
function encode(key: string, code: string, modifiers: number, phase: number): string | undefined {
  const state = `${modifiers + 1}:${phase}`;
  if (Object.hasOwn(NAMED, key)) return `\x1b[${NAMED[key][0]};${state}${NAMED[key][1]}`;
  if ([...key].length !== 1) return undefined;
  const place = /^Key(.)$/.exec(code)?.[1].toLowerCase().codePointAt(0) ?? '';
  return `\x1b[${key.toLowerCase().codePointAt(0)}::${place};${state};${key.codePointAt(0)}u`;
}

export function addKeyReleases(terminal: Terminal): void {
  let flags = 0;
  /** What each key that is down typed, so that its release names the same key though Shift has since come up. */
  const down = new Map<string, string>();
  const on = (prefix: string, act: (value: number) => void): void => {
    terminal.parser.registerCsiHandler({ prefix, final: 'u' }, ([value]) => {
      act(value as number);
      return true;
    });
  };
  on('?', () => terminal.input(`\x1b[?${flags}u`, false));
  on('>', (wanted) => {
    flags = wanted;
  });
  on('<', () => {
    flags = 0;
  });

  // Returning true leaves an event to xterm.js, which knows dead keys and input methods.
  terminal.attachCustomKeyEventHandler((event) => {
    const { type, code, shiftKey, metaKey } = event;
    const ctrl = event.ctrlKey && !event.getModifierState('AltGraph');
    const released = type === 'keyup';
    if (!released && (metaKey || /^F\d+$/.test(code) || (ctrl && !OURS_WITH_CTRL.includes(code)))) return false;
    if (flags === 0 || type === 'keypress' || event.isComposing) return true;
    const key = (released && down.get(code)) || event.key;
    const modifiers = (shiftKey ? SHIFT : 0) | (ctrl ? CTRL : 0);
    const sequence = encode(key, code, modifiers, released ? RELEASE : event.repeat ? REPEAT : PRESS);
    if (!sequence) return true;
    if (released) down.delete(code);
    else down.set(code, key);
    event.preventDefault();
    terminal.input(sequence);
    return false;
  });
}
