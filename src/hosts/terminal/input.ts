// What a terminal can say, and how each whole sequence reads.

export interface KeyEvent {
  readonly type: 'key';
  /** A lower-case character, or `up`, `down`, `left`, `right`, `pageup`, `pagedown`, `escape`, `tab`, `enter`. */
  readonly key: string;
  /** What a US keyboard has in the same place, where the terminal tells; otherwise the same as `key`. */
  readonly base: string;
  readonly ctrl: boolean;
  /** `typed` is a plain character, which no release will follow. */
  readonly phase: 'typed' | 'press' | 'repeat' | 'release';
}

export interface MouseEvent {
  readonly type: 'mouse';
  /** The cell under the pointer, from 0. */
  readonly column: number;
  readonly row: number;
  /** 0 left, 1 middle, 2 right, 3 none. */
  readonly button: number;
  readonly phase: 'press' | 'release' | 'move';
}

export interface FocusEvent {
  readonly type: 'focus';
  readonly focused: boolean;
}

export type Reply =
  /** To `CSI 5 n`: all that came before it has been shown. */
  | { readonly type: 'status' }
  /** To `CSI c`. */
  | { readonly type: 'attributes' }
  /** To `CSI ? u`: the flags of the kitty keyboard protocol now in force. */
  | { readonly type: 'keyboard'; readonly flags: number }
  /** To `CSI ? mode $ p`. */
  | { readonly type: 'mode'; readonly mode: number; readonly supported: boolean }
  /** To `DCS $ q m ST`: the parameters of the current text style. */
  | { readonly type: 'style'; readonly parameters: string }
  /** To `CSI > q`: the terminal's name and version. */
  | { readonly type: 'version'; readonly name: string };

export type InputEvent = KeyEvent | MouseEvent | FocusEvent | Reply;

const ARROWS: Readonly<Record<string, string>> = { A: 'up', B: 'down', C: 'right', D: 'left' };
const PAGES: Readonly<Record<number, string>> = { 5: 'pageup', 6: 'pagedown' };
/** Keys by code point. The high ones are the kitty protocol's for the keypad. */
const NAMES: Readonly<Record<number, string>> = {
  9: 'tab',
  13: 'enter',
  27: 'escape',
  57417: 'left',
  57418: 'right',
  57419: 'up',
  57420: 'down',
  57421: 'pageup',
  57422: 'pagedown',
};
const PHASES = ['press', 'press', 'repeat', 'release'] as const;

const SHIFT = 1;
const CTRL = 4;
/** Alt, Super, Hyper and Meta. Caps Lock and Num Lock, 64 and 128, change nothing. */
const FOREIGN_MODIFIERS = 2 | 8 | 16 | 32;

/** Undefined for what is no key, and for the private-use codes that stand for Shift, Caps Lock and the like. */
function keyName(code: number): string | undefined {
  if (code in NAMES) return NAMES[code];
  return code >= 0x20 && code < 0xd800 ? String.fromCharCode(code).toLowerCase() : undefined;
}

/** The key that sends this one byte. Nothing is bound to text beyond ASCII. */
export function typed(byte: number): KeyEvent | undefined {
  const ctrl = byte < 0x20 && !(byte in NAMES);
  const key = byte < 0x80 ? keyName(ctrl ? byte + 0x40 : byte) : undefined;
  return key === undefined ? undefined : { type: 'key', key, base: key, ctrl, phase: 'typed' };
}

export function parseSs3(final: string): KeyEvent | undefined {
  const key = ARROWS[final];
  return key === undefined ? undefined : { type: 'key', key, base: key, ctrl: false, phase: 'typed' };
}

/** `CSI code:shifted:base ; modifiers:phase final`, of which older terminals send only a part. */
function parseKey(parameters: string, final: string): KeyEvent | undefined {
  const [[code, shifted, base], [field, phase] = []] = parameters.split(';').map((part) => part.split(':').map(Number));
  const modifiers = (field || 1) - 1;
  const character = modifiers & SHIFT && shifted ? shifted : code;
  const key = final === 'u' ? keyName(character) : final === '~' ? PAGES[code] : ARROWS[final];
  const when = PHASES[phase || 1];
  if (!key || !when || (modifiers & FOREIGN_MODIFIERS && when !== 'release')) return undefined;
  const place = final === 'u' ? keyName(base || code) : key;
  return { type: 'key', key, base: place ?? key, ctrl: (modifiers & CTRL) !== 0, phase: when };
}

/** `CSI < code ; column ; row M`, or `m` for a release. Bit 32 of the code is motion, and 64 and up are wheels. */
function parseMouse([code, column, row]: number[], final: string): MouseEvent | undefined {
  if (code >= 64) return undefined;
  const phase = code & 32 ? 'move' : final === 'M' ? 'press' : 'release';
  return { type: 'mouse', column: column - 1, row: row - 1, button: code & 3, phase };
}

export function parseCsi(parameters: string, final: string): InputEvent | undefined {
  const whole = parameters + final;
  if (whole === '0n') return { type: 'status' };
  if (whole === 'I' || whole === 'O') return { type: 'focus', focused: final === 'I' };
  if (/^[\d:;]*$/.test(parameters)) return parseKey(parameters, final);
  const numbers = parameters.match(/\d+/g)?.map(Number) ?? [];
  if (/^<\d{1,3};\d{1,5};\d{1,5}[Mm]$/.test(whole)) return parseMouse(numbers, final);
  if (/^\?[\d;]*c$/.test(whole)) return { type: 'attributes' };
  if (/^\?\d+u$/.test(whole)) return { type: 'keyboard', flags: numbers[0] };
  // The mode's state is 0 if the terminal does not know it, and 4 if it can never be set.
  if (/^\?\d+;[0-4]\$y$/.test(whole)) return { type: 'mode', mode: numbers[0], supported: numbers[1] % 4 !== 0 };
  return undefined;
}

/** `text` runs from the `P` that opens a device control string up to its terminator. */
export function parseDcs(text: string): Reply | undefined {
  if (text.startsWith('P>|')) return { type: 'version', name: text.slice(3) };
  const style = /^P[01]\$r([\d:;]*)m$/.exec(text);
  return style ? { type: 'style', parameters: style[1] } : undefined;
}
