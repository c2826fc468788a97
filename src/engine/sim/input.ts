// Converts between the `Input` of programs and the `Intent` that the engine plays and records.

import { check, checkKeys } from '../schema/check.ts';
import { array, number, satisfying } from '../schema/types.ts';
import { answerRange } from './calls/questions.ts';
import type { Buttons, Input } from './entities.ts';
import type { Simulation } from './game.ts';
import {
  ATTACK,
  BREAK,
  type Intent,
  JUMP,
  MAX_ACTIONS,
  NUMBERED_TOOLS,
  PLACE,
  RUN,
  SWITCH,
  TURN_RATE,
  USE,
} from './intent.ts';
import type { PlayerState } from './player.ts';

const BITS = { use: USE, attack: ATTACK, jump: JUMP, break: BREAK, place: PLACE, switch: SWITCH, run: RUN };
const BUTTONS = Object.keys(BITS) as (keyof Buttons)[];
const INPUTS = ['walk', 'strafe', 'turn', 'look', 'tool', 'actions', 'answer', ...BUTTONS];
const AXIS = number(-1, 1);
export const TOOL_INDEX = number(0, NUMBERED_TOOLS - 1, 1);

/** `source` names where the input came from, for errors. */
export function toIntent(input: Input, source: string, game: Simulation, player: PlayerState): Intent {
  checkKeys(source, input, INPUTS);
  const axis = (name: 'walk' | 'strafe' | 'turn' | 'look', full: number): number =>
    input[name] === undefined ? 0 : Math.round(check(AXIS, input[name] ?? 0, name) * full);
  const intent: Intent = {
    walk: axis('walk', 100),
    strafe: axis('strafe', 100),
    turn: axis('turn', TURN_RATE),
    look: axis('look', TURN_RATE),
    buttons: BUTTONS.reduce((bits, name) => (input[name] ? bits | BITS[name] : bits), 0),
  };
  if (input.tool !== undefined) intent.tool = check(TOOL_INDEX, input.tool, 'tool');
  if (input.actions !== undefined) {
    const known = Object.keys(game.content.actions);
    const action = satisfying<string>(`an action in a rule's keys (${known.join(', ') || 'there are none'})`, (name) =>
      known.includes(name as string),
    );
    const actions = check(array(action, MAX_ACTIONS), input.actions, 'actions');
    if (actions.length > 0) intent.actions = actions;
  }
  if (input.answer !== undefined && player.question)
    intent.answer = check(number(...answerRange(player.question), 1), input.answer, 'answer');
  return intent;
}

/** Cached by button bits, so that a tick allocates nothing. */
const known: Buttons[] = [];

export function buttonsOf(bits: number): Buttons {
  known[bits] ??= Object.freeze(
    Object.fromEntries(BUTTONS.map((name) => [name, (bits & BITS[name]) !== 0])) as Buttons,
  );
  return known[bits];
}
