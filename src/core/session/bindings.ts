import { ATTACK, BREAK, JUMP, PLACE, SWITCH, USE } from '../sim/intent.ts';
import type { KeyEvent } from './input.ts';

export const AXES = ['walk', 'strafe', 'turn', 'look'] as const;
export type Axis = (typeof AXES)[number];

/** A share of full speed on each axis, −1 to 1. */
export type Motion = Record<Axis, number>;

export type Command = 'quit' | 'help' | 'minimap' | 'statistics' | 'redraw' | 'pause' | 'save' | 'suspend';

export interface Move {
  readonly axis: Axis;
  readonly sign: 1 | -1;
}

/** What a key does in the game: it moves the player, or is one of `Intent.buttons`. */
export type Action = Move | { readonly button: number };
export type Binding = Action | { readonly command: Command };

const FORWARD: Move = { axis: 'walk', sign: 1 };
const BACK: Move = { axis: 'walk', sign: -1 };
const TURN_LEFT: Move = { axis: 'turn', sign: -1 };
const TURN_RIGHT: Move = { axis: 'turn', sign: 1 };
const STEP_LEFT: Move = { axis: 'strafe', sign: -1 };
const STEP_RIGHT: Move = { axis: 'strafe', sign: 1 };

type Keymap = Readonly<Record<string, Binding | undefined>>;

/** These go by their place on the keyboard, so that they lie under one hand in every layout. */
const CLUSTER: Keymap = { w: FORWARD, s: BACK, a: TURN_LEFT, d: TURN_RIGHT, q: STEP_LEFT, e: STEP_RIGHT };
const MOUSE_CLUSTER: Keymap = { ...CLUSTER, a: STEP_LEFT, d: STEP_RIGHT };

const KEYS: Keymap = {
  up: FORWARD,
  down: BACK,
  left: TURN_LEFT,
  right: TURN_RIGHT,
  pageup: { axis: 'look', sign: 1 },
  pagedown: { axis: 'look', sign: -1 },
  ' ': { button: USE },
  f: { button: ATTACK },
  j: { button: JUMP },
  b: { button: BREAK },
  n: { button: PLACE },
  tab: { button: SWITCH },
  m: { command: 'minimap' },
  '?': { command: 'help' },
  p: { command: 'pause' },
  i: { command: 'statistics' },
  escape: { command: 'quit' },
};

const CTRL_KEYS: Keymap = {
  c: { command: 'quit' },
  l: { command: 'redraw' },
  s: { command: 'save' },
  z: { command: 'suspend' },
};

export function bindingOf({ key, base, ctrl }: KeyEvent, mouse: boolean): Binding | undefined {
  if (ctrl) return CTRL_KEYS[key] ?? CTRL_KEYS[base];
  const cluster = mouse ? MOUSE_CLUSTER : CLUSTER;
  return cluster[base] ?? KEYS[key] ?? cluster[key] ?? KEYS[base];
}
