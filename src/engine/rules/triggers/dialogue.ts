// The `ask` and `keypad` actions. A list that comes to one is set aside until a player answers.

import { nextSerial } from '../../sim/calls/change.ts';
import { isJustShown, makeSound, retract, showMessage } from '../../sim/calls/messages.ts';
import { ask, questionsOf, withdraw } from '../../sim/calls/questions.ts';
import type { GameEvents } from '../../sim/events.ts';
import { findPlayer, type Simulation } from '../../sim/game.ts';
import type { PlayerState } from '../../sim/player.ts';
import { BUILTIN } from '../../sim/rule.ts';
import type { Choice, QuestionStep } from '../../sim/triggers.ts';
import { type ActiveList, amountOf, fillIn, stepsOf, triggerState } from './memory.ts';
import { onceName, playersOf } from './steps.ts';

function isOffered(game: Simulation, { needs, unless, atLeast = 1 }: Choice): boolean {
  const has = (name: string): boolean => amountOf(game, name) >= atLeast;
  return (needs === undefined || has(needs)) && (unless === undefined || !has(unless));
}

/** Puts a question to whoever the list acts on. Returns false if it has no choice to offer, and the list goes on. */
export function askStep(game: Simulation, run: ActiveList, step: QuestionStep): boolean {
  const offered = step.type === 'ask' ? step.choices.filter((choice) => isOffered(game, choice)) : [];
  if (step.type === 'ask' && offered.length === 0) {
    run.next += step.length;
    return false;
  }
  const id = `${BUILTIN}question ${nextSerial(game)}`;
  const speaker = run.hook === 'use' ? game.things.get(run.thing)?.name : undefined;
  for (const player of playersOf(game, run)) {
    if (player.health === 0) continue;
    // The box would hide what has just been said, so that goes into the box, above the question.
    const said = player.messages.filter((message) => isJustShown(game, message));
    const isAsked = ask(game, player, {
      id,
      title: speaker ?? (step.type === 'keypad' ? 'Keypad' : undefined),
      text: [...said.map(({ text }) => text), fillIn(game, step.text ?? 'Enter the code.')].join('\n'),
      choices: offered.map(({ text }) => fillIn(game, text)),
      digits: step.type === 'keypad' ? step.code.length : undefined,
    });
    if (isAsked) retract(game, player, (message) => said.includes(message) || message.speaker !== undefined);
  }
  const state = triggerState(game);
  state.asked = { ...state.asked, [id]: { run: { ...run }, offsets: offered.map(({ offset }) => offset) } };
  dropIfUnheard(game, id);
  return true;
}

/** Takes up the list that asked. If it asked several players, the first answer decides. */
export function takeAnswer(game: Simulation, { id, choice, player: playerId }: GameEvents['answer']): void {
  const { asked = {}, runs } = triggerState(game);
  if (!Object.hasOwn(asked, id)) return;
  const { run, offsets } = asked[id];
  const step = stepsOf(game, run)[run.next - 1];
  const player = findPlayer(game, playerId);
  if (step.type === 'keypad' && choice !== Number(step.code)) {
    dropIfUnheard(game, id);
    if (choice < 0 || !player) return;
    showMessage(game, player, fillIn(game, step.else ?? 'Wrong code.'));
    makeSound(game, 'locked', player);
    return;
  }
  delete asked[id];
  for (const each of game.players) withdraw(game, each, id);
  runs.push({ ...run, next: run.next + (step.type === 'ask' ? offsets[choice] : 0), dueAt: game.ticks });
}

/** Takes back the map's questions from a player who dies or leaves. */
export function endDialogue(game: Simulation, player: PlayerState): void {
  for (const id of Object.keys(triggerState(game).asked ?? {})) {
    withdraw(game, player, id);
    dropIfUnheard(game, id);
  }
}

/** Ends a list whose question no player has. A `once` just before the question is given back, so it can be tried again. */
function dropIfUnheard(game: Simulation, id: string): void {
  if (game.players.some((player) => questionsOf(player).some((question) => question.id === id))) return;
  const { asked = {}, spent } = triggerState(game);
  const { run } = asked[id];
  const steps = stepsOf(game, run);
  delete asked[id];
  for (let index = run.next - 2; index >= 0; index--) {
    const step = steps[index];
    if (step.type === 'once') delete spent[onceName(run, index + 1, step.each)];
    else if (step.type !== 'needs' && step.type !== 'unless' && step.type !== 'say') return;
  }
}
