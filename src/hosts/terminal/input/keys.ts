// Parses keys: plain characters, xterm's sequences, and the kitty keyboard protocol.

import type { KeyEvent, StickEvent } from '../../../engine/input/events.ts';
import { KEYPAD } from './layouts.ts';

/** By the letter that ends a sequence. */
const LETTERED: Readonly<Record<string, string>> = { A: 'up', B: 'down', C: 'right', D: 'left', H: 'home', F: 'end' };
/** By the number before a `~`. */
const NUMBERED = ['', 'home', '', 'delete', 'end', 'pageup', 'pagedown', 'home', 'end'];
const CONTROLS: Readonly<Record<number, string>> = {
  8: 'backspace',
  9: 'tab',
  13: 'enter',
  27: 'escape',
  127: 'backspace',
};
/** The kitty protocol numbers the keypad's keys from this private-use code point on. */
const FIRST_OF_KEYPAD = 57399;
const KITTY_KEYPAD = [...'0123456789./*-+', ...'enter = , left right up down pageup pagedown home end'.split(' ')];
const SHIFT_KEYS = [57441, 57447];
const PHASES = ['press', 'press', 'repeat', 'release'] as const;

const SHIFT = 1;
const CTRL = 4;
const CAPS_LOCK = 64;
/** Alt, Super, Hyper and Meta. */
const FOREIGN_MODIFIERS = 2 | 8 | 16 | 32;

/** Empty for what cannot be typed: controls, the private-use codes of Shift and the like, and undecodable bytes. */
export function textOf(code: number): string {
  const text = code <= 0x10ffff ? String.fromCodePoint(code) : '';
  return /[\p{Cc}\p{Cs}\p{Co}\ufffd]/u.test(text) ? '' : text;
}

const characterOf = (code: number): string => KITTY_KEYPAD[code - FIRST_OF_KEYPAD] ?? textOf(code);
const nameOf = (code: number): string => CONTROLS[code] ?? characterOf(code).toLowerCase();

/** The key that sends this one character. */
export function typed(code: number): KeyEvent | undefined {
  const ctrl = code < 0x20 && !(code in CONTROLS);
  const text = textOf(code);
  const key = ctrl ? nameOf(code + 0x40) : (CONTROLS[code] ?? text.toLowerCase());
  return key ? { type: 'key', key, base: key, ctrl, phase: 'typed', ...(text && { text }) } : undefined;
}

/** `SS3 final`: an arrow or, in its application mode, the keypad, which adds 64 to each of its characters. */
export function parseSs3(final: string): KeyEvent | undefined {
  if (/[Mj-y]/.test(final)) return typed(final.charCodeAt(0) - 64);
  const key = LETTERED[final];
  return key ? { type: 'key', key, base: key, ctrl: false, phase: 'typed' } : undefined;
}

/** `CSI code:shifted:base ; modifiers:phase ; text final`, of which older terminals send only a part. */
export function parseKey(parameters: string, final: string): KeyEvent | StickEvent | undefined {
  const fields = parameters.split(';').map((part) => part.split(':').map(Number));
  const [[code, shifted, place], [field, phaseNumber] = [], codePoints] = fields;
  const modifiers = (field || 1) - 1;
  const phase = PHASES[phaseNumber || 1];
  const ctrl = (modifiers & CTRL) !== 0;
  const told = final === 'u' ? codePoints?.map(textOf).join('') : undefined;
  if (!phase || (modifiers & FOREIGN_MODIFIERS && phase !== 'release' && !told)) return undefined;
  if (final !== 'u') {
    const key = final === '~' ? NUMBERED[code] : LETTERED[final];
    return key ? { type: 'key', key, base: key, ctrl, phase } : undefined;
  }
  // Shift is no key that a menu should see. It asks to run, as a stick's button does.
  if (SHIFT_KEYS.includes(code))
    return { type: 'stick', walk: 0, strafe: 0, turn: 0, look: 0, run: phase !== 'release' };
  // Text from an input method or a dead key belongs to no key, and no release follows it.
  if (code === 0) return told ? { type: 'key', key: '', base: '', ctrl, phase: 'typed', text: told } : undefined;

  const character = modifiers & SHIFT && shifted ? shifted : code;
  const key = nameOf(character);
  if (!key) return undefined;
  const base = (code >= FIRST_OF_KEYPAD && KEYPAD[key]) || nameOf(place || code) || key;
  const guess = key.length > 1 ? '' : !(modifiers & SHIFT) === !(modifiers & CAPS_LOCK) ? key : key.toUpperCase();
  const text = ctrl || phase === 'release' ? '' : (told ?? guess);
  return { type: 'key', key, base, ctrl, phase, ...(text && { text }) };
}
