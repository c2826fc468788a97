// Windows Terminal's win32-input-mode, in which each press and release comes as `CSI Vk;Sc;Uc;Kd;Cs;Rc _`.

import type { KeyEvent } from '../../../engine/input/events.ts';
import { textOf } from './keys.ts';
import { KEYPAD } from './layouts.ts';

export const WIN32_INPUT = 9001;

/** By virtual key code. */
const NAMES: Readonly<Record<number, string>> = {
  8: 'backspace',
  9: 'tab',
  13: 'enter',
  27: 'escape',
  33: 'pageup',
  34: 'pagedown',
  35: 'end',
  36: 'home',
  37: 'left',
  38: 'up',
  39: 'right',
  40: 'down',
  46: 'delete',
};
const KEYPAD_ZERO = 0x60;
/** What a US keyboard has at each scan code. A `_` is a key with no character. */
const PLACES = "__1234567890-=__qwertyuiop[]__asdfghjkl;'`_\\zxcvbnm,./___ ";

/** Bits of the control key state, for the left and right key each. AltGr shows as both. */
const ALT = 1 | 2;
const CTRL = 4 | 8;

/** Reads key records. They do not mark repeats, and they split a character beyond the BMP in two. */
export class Win32Keys {
  /** The only key that can repeat is the last one pressed. */
  private last = '';
  private highSurrogate = 0;

  /** After a loss of focus, when a release may have gone elsewhere. */
  forget(): void {
    this.last = '';
  }

  /** The character that a record stands for if it is no key, as when the console relays a reply or a paste. */
  relayed([virtual, , unit, down]: readonly number[]): string {
    if (virtual || !unit || !down) return '';
    const high = this.highSurrogate;
    this.highSurrogate = unit >> 10 === 0xd800 >> 10 ? unit : 0;
    return this.highSurrogate ? '' : high ? String.fromCharCode(high, unit) : String.fromCharCode(unit);
  }

  key([virtual, scan, unit = 0, down, state = 0]: readonly number[]): KeyEvent | undefined {
    const character = textOf(unit);
    const altGr = Boolean(state & ALT && state & CTRL && character);
    const digit = virtual >= KEYPAD_ZERO && virtual <= KEYPAD_ZERO + 9 ? `${virtual - KEYPAD_ZERO}` : '';
    const place = (PLACES[scan] ?? '').replace('_', '');
    const base = NAMES[virtual] ?? KEYPAD[digit] ?? (digit || place || character.toLowerCase());
    if (!virtual || !base || (down && state & ALT && !altGr)) return undefined;
    // With Ctrl the character is a control code, but a letter's virtual key is still its capital.
    const letter = virtual >= 0x41 && virtual <= 0x5a ? String.fromCharCode(virtual) : base;
    const key = NAMES[virtual] ?? (character || letter).toLowerCase();
    const ctrl = Boolean(state & CTRL) && !altGr;
    const phase = !down ? 'release' : base === this.last ? 'repeat' : 'press';
    if (down || base === this.last) this.last = down ? base : '';
    return { type: 'key', key, base, ctrl, phase, ...(down && !ctrl && character ? { text: character } : {}) };
  }
}
