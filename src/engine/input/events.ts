// What a player does with keys and a pointer, as every host reports it.

export interface KeyEvent {
  readonly type: 'key';
  /**
   * A lower-case character, or `up`, `down`, `left`, `right`, `pageup`, `pagedown`, `home`, `end`, `escape`, `tab`,
   * `enter`, `backspace`, `delete`.
   */
  readonly key: string;
  /** What a US keyboard has in the same place, where the host can tell; otherwise the same as `key`. */
  readonly base: string;
  /** What the key types, with its case and accents, if it types anything. */
  readonly text?: string;
  readonly ctrl: boolean;
  /** `typed` is a key that no release will follow. */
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
  /** From a captured mouse or a finger, whose place means nothing: how far it has moved, as shares of the window. */
  readonly moved?: { readonly x: number; readonly y: number };
}

/** A turn of the mouse's wheel, or a pinch. */
export interface WheelEvent {
  readonly type: 'wheel';
  /** The cell under the pointer, or between the fingers. */
  readonly column: number;
  readonly row: number;
  /** Notches away from the player, which zoom in. Fingers that spread to twice their distance count as 1. */
  readonly steps: number;
}

/** The sticks of a touch screen or a gamepad, each from −1 to 1. They stay so until the next such event. */
export interface StickEvent {
  readonly type: 'stick';
  readonly walk: number;
  readonly strafe: number;
  readonly turn: number;
  readonly look: number;
  readonly run: boolean;
}

/** Something done to an item of a menu or a question that the host shows by its own means. */
export interface ItemEvent {
  readonly type: 'item';
  readonly index: number;
  readonly action: 'select' | 'choose' | 'previous' | 'next' | 'remove';
}

interface FocusEvent {
  readonly type: 'focus';
  readonly focused: boolean;
}

/** A part of some pasted text. It is no key, so only a line of typing takes it. */
interface PasteEvent {
  readonly type: 'paste';
  readonly text: string;
}

export type UserEvent = KeyEvent | MouseEvent | WheelEvent | StickEvent | ItemEvent | FocusEvent | PasteEvent;

/** Whether a key has just gone down: not a repeat or a release. */
export const isPress = ({ phase }: KeyEvent): boolean => phase === 'typed' || phase === 'press';
