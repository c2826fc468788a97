// The events that a terminal can send, and the parsers for complete escape sequences.

import type { UserEvent } from '../../../engine/input/events.ts';
import { parseKey } from './keys.ts';

export type TerminalReply =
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
  | { readonly type: 'version'; readonly name: string }
  /** To `CSI > c`: numbers for the terminal's model and version. */
  | { readonly type: 'model'; readonly parameters: string }
  /** To `CSI 6 n`: the cursor's column, from 0. */
  | { readonly type: 'cursor'; readonly column: number }
  /** To `OSC 11 ; ?`. */
  /** To `CSI 16 t`: a cell's size in pixels. */
  | { readonly type: 'cell'; readonly width: number; readonly height: number }
  /** To a query of the kitty graphics protocol. */
  | { readonly type: 'image'; readonly ok: boolean }
  /** Comes before each key record of win32-input-mode, which shows that the mode is in force. */
  | { readonly type: 'win32' };

export type TerminalEvent = Exclude<UserEvent, { type: 'item' }> | TerminalReply;

/** The bits of a mouse report for Shift, Alt and Ctrl. */
const MODIFIERS = 4 | 8 | 16;

/** `CSI < code ; column ; row M`, or `m` for a release. Bit 32 of the code is motion, 64 and 65 are the wheel's two ways, and higher ones are other buttons. */
function parseMouse([code, column, row]: number[], final: string): TerminalEvent | undefined {
  if ((code & ~MODIFIERS) >> 1 === 32)
    return { type: 'wheel', column: column - 1, row: row - 1, steps: code & 1 ? -1 : 1 };
  if (code >= 64) return undefined;
  const phase = code & 32 ? 'move' : final === 'M' ? 'press' : 'release';
  return { type: 'mouse', column: column - 1, row: row - 1, button: code & 3, phase };
}

export function parseCsi(parameters: string, final: string): TerminalEvent | undefined {
  const whole = parameters + final;
  if (whole === '0n') return { type: 'status' };
  if (whole === 'I' || whole === 'O') return { type: 'focus', focused: final === 'I' };
  if (/^\d+;\d+R$/.test(whole)) return { type: 'cursor', column: Number(parameters.split(';')[1]) - 1 };
  if (/^>[\d;]*c$/.test(whole)) return { type: 'model', parameters: parameters.slice(1) };
  if (/^[\d:;]*$/.test(parameters) && final !== 't') return parseKey(parameters, final);
  const numbers = parameters.match(/\d+/g)?.map(Number) ?? [];
  if (/^<\d{1,3};\d{1,5};\d{1,5}[Mm]$/.test(whole)) return parseMouse(numbers, final);
  if (/^6;[1-9]\d*;[1-9]\d*t$/.test(whole)) return { type: 'cell', width: numbers[2], height: numbers[1] };
  if (/^\?[\d;]*c$/.test(whole)) return { type: 'attributes' };
  if (/^\?\d+u$/.test(whole)) return { type: 'keyboard', flags: numbers[0] };
  // The mode's state is 0 if the terminal does not know it, and 4 if it can never be set.
  if (/^\?\d+;[0-4]\$y$/.test(whole)) return { type: 'mode', mode: numbers[0], supported: numbers[1] % 4 !== 0 };
  return undefined;
}

/** `text` runs from the character that opens a string, `P` for DCS, `]` for OSC or `_` for APC, up to its terminator. */
export function parseString(text: string): TerminalReply | undefined {
  if (text.startsWith('_G')) return { type: 'image', ok: text.endsWith(';OK') };
  if (text.startsWith('P>|')) return { type: 'version', name: text.slice(3) };
  const style = /^P[01]\$r([\d:;]*)m$/.exec(text);
  return style ? { type: 'style', parameters: style[1] } : undefined;
}
