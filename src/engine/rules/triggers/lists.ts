// Runs lists of actions: the queue of those that are waiting, the limits on them, and the goal and timers on the screen.

import { makeSound, setHud, showMessageToAll } from '../../sim/calls/messages.ts';
import type { Simulation } from '../../sim/game.ts';
import { hashValue } from '../../sim/hash.ts';
import { clockText, TICKS_PER_SECOND } from '../../sim/intent.ts';
import type { PlayerState } from '../../sim/player.ts';
import type { ThingState } from '../../sim/things.ts';
import type { Role, Step } from '../../sim/triggers.ts';
import type { Point } from '../../world/ray.ts';
import { askStep } from './dialogue.ts';
import { type ActiveList, fillIn, spend, stepsOf, triggerState, triggersOf } from './memory.ts';
import { isCrowded, MOST_SPAWNED, switchSpot, switchThing, symbolOf } from './spots.ts';
import { GLOWS, isSpent, perform, test } from './steps.ts';

/** In one tick: lists that each set off the next, and steps with the cells and things that they touch. */
const LONGEST_CHAIN = 32;
const MOST_WORK = 50_000;
/** Lists that may be waiting at once. */
const MOST_RUNS = 2000;

export const roleOf = (game: Simulation, { traits }: ThingState): Role | undefined =>
  game.map.triggers?.roles.get(traits.symbol ?? '');

export const placeOf = ({ x, y, z }: Point): Point => ({ x, y, z });

/** Runs a list for code, at once as far as its first `wait`. */
export function runSteps(game: Simulation, steps: readonly Step[], player?: PlayerState): void {
  const at = placeOf(player ?? game.players[0] ?? game.map.start);
  const run: ActiveList = {
    hook: 'code',
    owner: hashValue(steps),
    steps,
    at,
    player: player?.id,
    next: 0,
    dueAt: game.ticks,
  };
  const state = triggerState(game);
  advance(game, run, MOST_WORK);
  if (run.dueAt > game.ticks && state.runs.length < MOST_RUNS) state.runs.push(run);
  else if (run.dueAt > game.ticks) report(game, run, `more than ${MOST_RUNS} lists of actions are waiting`);
  showHud(game);
}

/** A list that is still waiting does not start again: for anyone if it was used, or for the player who stepped in. */
export function queue(game: Simulation, cause: Omit<ActiveList, 'next' | 'dueAt'>): void {
  const steps = stepsOf(game, cause);
  // A keypad that has done its work asks for no code.
  if (steps.length === 0 || (steps.some(({ type }) => type === 'keypad') && isSpent(game, cause))) return;
  const { runs, asked = {} } = triggerState(game);
  const isSame = ({ hook, owner, spot, thing, player }: ActiveList): boolean =>
    hook === cause.hook &&
    owner === cause.owner &&
    spot === cause.spot &&
    thing === cause.thing &&
    (hook !== 'enter' || player === cause.player);
  // Each player has a conversation of their own.
  if (Object.values(asked).some(({ run }) => isSame(run) && run.player === cause.player)) return;
  // A thing is taken or dies only once, and a loop of those would search the whole queue thousands of times a tick.
  const repeats = cause.hook === 'use' || cause.hook === 'enter';
  if (runs.length >= MOST_RUNS) report(game, cause, `more than ${MOST_RUNS} lists of actions are waiting`);
  else if (!repeats || !runs.some(isSame)) runs.push({ ...cause, next: 0, dueAt: game.ticks });
}

/** Runs the lists that are due, then those that they set off, and so on up to the limits. `queueMore` is called before each round. */
export function runDueLists(game: Simulation, queueMore: (game: Simulation) => void): void {
  const state = triggerState(game);
  let spent = 0;
  for (let round = 0; ; round++) {
    queueMore(game);
    const due = state.runs.filter(({ dueAt }) => dueAt <= game.ticks);
    if (due.length === 0) return;
    for (const run of due) {
      if (round < LONGEST_CHAIN && spent < MOST_WORK) spent += advance(game, run, MOST_WORK - spent);
      else report(game, run, 'a loop of actions was stopped');
    }
    state.runs = state.runs.filter((run) => run.dueAt > game.ticks || !due.includes(run));
  }
}

/** Takes a list as far as its end, a wait, a question or a condition that fails. Returns the work done. */
function advance(game: Simulation, run: ActiveList, allowed: number): number {
  const steps = stepsOf(game, run);
  let spent = 0;
  while (run.next < steps.length && run.dueAt <= game.ticks) {
    if (spent >= allowed) {
      report(game, run, 'a loop of actions was stopped');
      return spent;
    }
    const step = steps[run.next++];
    const passes = test(game, run, step);
    if (passes === false) break;
    if (passes) continue;
    // A keypad is a condition too: nothing is switched on until it has the right code.
    if (!run.begun && step.type !== 'keypad') operate(game, run);
    if ((step.type === 'ask' || step.type === 'keypad') && askStep(game, run, step)) return spent + 1;
    spent += 1 + perform(game, run, step);
    if ((step.type === 'spawn' || step.type === 'become') && isCrowded(game))
      report(game, run, `no more than ${MOST_SPAWNED} things are spawned`);
  }
  // A lever that has run a clock springs back, unless it will never work again.
  const springs = steps.some(({ type }) => type === 'wait') && !steps.some(({ type }) => type === 'once');
  if (run.hook === 'use' && run.begun && springs && run.dueAt <= game.ticks) show(game, run, false);
  return spent + 1;
}

/** Switches on what was used or stepped on. A lever that toggles a door goes back and forth with it. */
function operate(game: Simulation, run: ActiveList): void {
  run.begun = true;
  if (run.hook === 'enter' && run.spot !== undefined) switchSpot(game, run.spot, game.ticks + GLOWS);
  if (run.hook !== 'use') return;
  const thing = game.things.get(run.thing);
  const isOn = thing
    ? thing.traits.sprite === roleOf(game, thing)?.spriteOn
    : (run.spot ?? -1) in triggerState(game).on;
  show(game, run, !(isOn && stepsOf(game, run).some(({ type }) => type === 'toggle')));
  if (!thing?.traits.says) makeSound(game, 'place', run.at);
}

function show(game: Simulation, { spot, thing, owner }: ActiveList, on: boolean): void {
  const used = game.things.get(thing);
  if (used) switchThing(game, used, on);
  else if (spot !== undefined && symbolOf(game, spot) === owner) switchSpot(game, spot, on ? 0 : undefined);
}

export function showHud(game: Simulation): void {
  const { goal, timers } = triggerState(game);
  if (goal || game.map.triggers) setHud(game, 'goal', fillIn(game, goal));
  triggersOf(game).timers.forEach(({ show }, index) => {
    if (show === undefined) return;
    const seconds = Math.ceil((timers[index] - game.ticks) / TICKS_PER_SECOND);
    setHud(game, `timer ${index}`, timers[index] === 0 ? '' : `${show} ${clockText(seconds)}`);
  });
}

/** Tells the players, once for each list, of a fault that only the map's author can fix. */
function report(game: Simulation, { hook, owner }: Pick<ActiveList, 'hook' | 'owner'>, fault: string): void {
  const place = hook === 'timer' ? `timer ${Number(owner) + 1}` : `on-${hook} of "${owner}"`;
  const text = hook === 'code' ? `A fault in game.run: ${fault}.` : `A fault in the map, at ${place}: ${fault}.`;
  if (spend(game, text)) showMessageToAll(game, text);
}
