import { check, checkKeys } from '../engine/schema/check.ts';
import { number } from '../engine/schema/types.ts';
import { ATTACK, BREAK, type Intent, JUMP, PLACE, SWITCH, TURN_RATE, USE } from '../engine/sim/intent.ts';

/** What the player holds down. The four numbers go from −1 to 1, where 1 is forward, right or up at full speed. */
export interface Input {
  readonly walk?: number;
  readonly strafe?: number;
  readonly turn?: number;
  readonly look?: number;
  readonly use?: boolean;
  readonly attack?: boolean;
  readonly jump?: boolean;
  readonly break?: boolean;
  readonly place?: boolean;
  readonly switch?: boolean;
}

const BUTTONS = { use: USE, attack: ATTACK, jump: JUMP, break: BREAK, place: PLACE, switch: SWITCH };
const INPUTS = ['walk', 'strafe', 'turn', 'look', ...Object.keys(BUTTONS)];

/** @internal */
export function toIntent(input: Input): Intent {
  checkKeys('step', input, INPUTS);
  const axis = (name: 'walk' | 'strafe' | 'turn' | 'look', full: number): number =>
    Math.round(check(number(-1, 1), input[name] ?? 0, name) * full);
  const buttons = Object.entries(BUTTONS).reduce(
    (bits, [name, bit]) => (input[name as keyof Input] ? bits | bit : bits),
    0,
  );
  return {
    walk: axis('walk', 100),
    strafe: axis('strafe', 100),
    turn: axis('turn', TURN_RATE),
    look: axis('look', TURN_RATE),
    buttons,
  };
}
