// When a map's lists of steps run. An event only queues its list, and the end of the tick works through the queue.

import { reachFor, reachForThing } from '../../sim/aim.ts';
import { announce, makeSound, setHud, tell } from '../../sim/calls/messages.ts';
import { remove } from '../../sim/calls/things.ts';
import type { GameEvents } from '../../sim/events.ts';
import { findPlayer, type Simulation, simulationOf } from '../../sim/game.ts';
import { hashValue } from '../../sim/hash.ts';
import { clockText, TICKS_PER_SECOND } from '../../sim/intent.ts';
import { isKillable } from '../../sim/kinds.ts';
import { moverAt } from '../../sim/movers.ts';
import type { PlayerState } from '../../sim/player.ts';
import type { Rule, Usable } from '../../sim/rule.ts';
import type { ThingState } from '../../sim/things.ts';
import type { Hook, Role, Step } from '../../sim/triggers.ts';
import { distance } from '../../world/math.ts';
import type { Point } from '../../world/ray.ts';
import { turnToAnswer } from '../speech.ts';
import { askStep, endDialogue, takeAnswer } from './dialogue.ts';
import { type ActiveList, fillIn, hasActions, recall, spend, stepsOf, triggersOf } from './memory.ts';
import {
  isCrowded,
  MOST_SPAWNED,
  middleOf,
  spawnSymbol,
  spotAt,
  spotUnder,
  switchSpot,
  switchThing,
  symbolOf,
} from './spots.ts';
import { GLOWS, isSpent, perform, test, toTicks } from './steps.ts';

/** In one tick: lists that each set off the next, and steps with the cells and things that they touch. */
const LONGEST_CHAIN = 32;
const MOST_WORK = 50_000;
/** Lists that may be waiting at once. */
const MOST_RUNS = 2000;
/** Cells from which a peaceful game counts a missing enemy as killed. */
const MEETS = 3;

export const triggers: Rule = {
  id: 'builtin:triggers',
  start(api) {
    const game = simulationOf(api);
    if (!game.map.triggers) return;
    const { timers, goal = '' } = game.map.triggers;
    Object.assign(recall(game), { goal, timers: timers.map(({ after, stopped }) => (stopped ? 0 : toTicks(after))) });
    for (const { kind, ...at } of game.peaceful ? game.map.things : []) {
      if (isKillable(kind) && kind.symbol) spawnSymbol(game, kind.symbol, at);
    }
    showHud(game);
  },
  near(api, thing: ThingState, player) {
    const game = simulationOf(api);
    if (!game.peaceful || !roleOf(game, thing)?.on.death || isKillable(thing.traits) || distance(thing, player) > MEETS)
      return;
    queueThing(game, 'death', thing, player.id);
    remove(game, thing);
  },
  usable(api, player: PlayerState) {
    const game = simulationOf(api);
    return game.map.triggers && findTrigger(game, player);
  },
  on(event, api) {
    const game = simulationOf(api);
    if (!hasActions(game)) return;
    const gone = findPlayer(
      game,
      event.type === 'leave' ? event.player : event.type === 'death' ? event.target : undefined,
    );
    if (gone) endDialogue(game, gone);
    else if (event.type === 'answer') takeAnswer(game, event);
    if (!game.map.triggers) return;
    if (event.type === 'use') use(game, event);
    else if (event.type === 'take') queueThing(game, 'take', game.things.get(event.thing), event.player);
    else if (event.type === 'death')
      queueThing(game, 'death', game.things.get(event.target), findPlayer(game, event.by)?.id);
    // By now the counters from the last level have arrived.
    else if (event.type === 'join') showHud(game);
    else if (event.type === 'leave') {
      delete recall(game).standing[event.player];
      delete recall(game).usedAt[event.player];
    }
  },
  tick(api) {
    const game = simulationOf(api);
    if (!hasActions(game)) return;
    ringTimers(game);
    work(game);
    releaseSpots(game);
    showHud(game);
  },
};

const roleOf = (game: Simulation, { traits }: ThingState): Role | undefined =>
  game.map.triggers?.roles.get(traits.symbol ?? '');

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
  const state = recall(game);
  advance(game, run, MOST_WORK);
  if (run.dueAt > game.ticks && state.runs.length < MOST_RUNS) state.runs.push(run);
  else if (run.dueAt > game.ticks) report(game, run, `more than ${MOST_RUNS} lists of actions are waiting`);
  showHud(game);
}

/** The spot at a place, if it is used itself, and not through a thing that stands in it. */
function usableSpot(game: Simulation, at: Point): number | undefined {
  const spot = spotAt(game, at);
  const role = spot === undefined ? undefined : triggersOf(game).roles.get(symbolOf(game, spot));
  return role?.on.use && !role.thing?.sprite ? spot : undefined;
}

/** What will never work again offers nothing, unless it is also a door or a lift. */
function verbOf(game: Simulation, owner: string, used: Pick<ActiveList, 'spot' | 'thing'>, block?: Point): string {
  const moves = block && moverAt(game.world, block.x, block.y, block.z);
  return !moves && isSpent(game, { hook: 'use', owner, ...used })
    ? ''
    : (triggersOf(game).roles.get(owner)?.verb ?? '');
}

/** A thing, then a wall, then the floor underfoot. A door nearer the middle of the view is left to its own rule. */
function findTrigger(game: Simulation, player: PlayerState): Usable | undefined {
  const isUsable = (thing: ThingState): boolean => Boolean(thing.traits.sprite && roleOf(game, thing)?.on.use);
  const thing = reachForThing(game, player, (each) => isUsable(each) && each.action !== 'die');
  if (thing) return { verb: verbOf(game, thing.traits.symbol ?? '', { thing: thing.id }), thing: thing.id };
  const offer = (block: Point): Usable | undefined => {
    const spot = usableSpot(game, block);
    return spot === undefined ? undefined : { verb: verbOf(game, symbolOf(game, spot), { spot }, block), block };
  };
  const ahead = reachFor(
    game,
    player,
    (block) => offer(block) ?? (moverAt(game.world, block.x, block.y, block.z) && { verb: '' }),
  );
  if (ahead) return ahead.block && ahead;
  return offer({ x: Math.floor(player.x), y: Math.floor(player.y), z: Math.floor(player.z) });
}

function use(game: Simulation, { player: id, thing, block }: GameEvents['use']): void {
  const { usedAt } = recall(game);
  const isHeld = usedAt[id] === game.ticks - 1;
  usedAt[id] = game.ticks;
  const player = findPlayer(game, id);
  if (isHeld || !player) return;
  const used = game.things.get(thing);
  // One with lines of its own has already answered.
  if (used?.traits.says?.length === 0) turnToAnswer(game, used, player);
  queueThing(game, 'use', used, id);
  if (!block) return;
  const spot = usableSpot(game, block);
  const plan = moverAt(game.world, block.x, block.y, block.z)?.plan;
  if (spot !== undefined) {
    // What a lever spawns appears where its user stands, and not inside the wall.
    queue(game, { hook: 'use', owner: symbolOf(game, spot), at: placeOf(player), spot, player: id });
  } else if (plan?.type === 'door' && plan.locked) {
    tell(game, player, 'Locked. It does not open from here.');
    makeSound(game, 'locked', plan);
  }
}

const placeOf = ({ x, y, z }: Point): Point => ({ x, y, z });

function queueThing(game: Simulation, hook: Hook, thing: ThingState | undefined, player: number | undefined): void {
  if (!thing?.traits.symbol) return;
  // What is handed over must not land inside whoever hands it over.
  const at = placeOf((hook === 'use' && findPlayer(game, player)) || thing);
  queue(game, { hook, owner: thing.traits.symbol, at, thing: thing.id, player });
}

/** A list that is still waiting does not start again: for anyone if it was used, or for the player who stepped in. */
function queue(game: Simulation, cause: Omit<ActiveList, 'next' | 'dueAt'>): void {
  const steps = stepsOf(game, cause);
  // A keypad that has done its work asks for no code.
  if (steps.length === 0 || (steps.some(({ type }) => type === 'keypad') && isSpent(game, cause))) return;
  const { runs, asked = {} } = recall(game);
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

function ringTimers(game: Simulation): void {
  const due = recall(game).timers;
  triggersOf(game).timers.forEach(({ every }, index) => {
    if (due[index] === 0 || due[index] > game.ticks) return;
    due[index] = every ? game.ticks + toTicks(every) : 0;
    queue(game, { hook: 'timer', owner: String(index), at: placeOf(game.map.start) });
  });
}

/** Sets off the cell under each player who has come to it, or under whom it has changed. */
function watchFeet(game: Simulation): void {
  const { standing } = recall(game);
  for (const player of game.players) {
    const spot = player.health > 0 ? spotUnder(game, player) : undefined;
    if (spot === undefined) {
      delete standing[player.id];
      continue;
    }
    const symbol = symbolOf(game, spot);
    if (standing[player.id]?.spot === spot && standing[player.id].symbol === symbol) continue;
    standing[player.id] = { spot, symbol };
    queue(game, { hook: 'enter', owner: symbol, at: middleOf(game, spot), spot, player: player.id });
  }
}

/** Runs the lists that are due, then those that they set off, and so on up to the limits. */
function work(game: Simulation): void {
  const state = recall(game);
  let spent = 0;
  for (let round = 0; ; round++) {
    watchFeet(game);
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
  const isOn = thing ? thing.traits.sprite === roleOf(game, thing)?.spriteOn : (run.spot ?? -1) in recall(game).on;
  show(game, run, !(isOn && stepsOf(game, run).some(({ type }) => type === 'toggle')));
  if (!thing?.traits.says) makeSound(game, 'place', run.at);
}

function show(game: Simulation, { spot, thing, owner }: ActiveList, on: boolean): void {
  const used = game.things.get(thing);
  if (used) switchThing(game, used, on);
  else if (spot !== undefined && symbolOf(game, spot) === owner) switchSpot(game, spot, on ? 0 : undefined);
}

/** A plate rises when everyone has left it. */
function releaseSpots(game: Simulation): void {
  const { on, standing } = recall(game);
  for (const spot of Object.keys(on).map(Number)) {
    if (on[spot] === 0 || on[spot] > game.ticks) continue;
    if (!Object.values(standing).some((feet) => feet.spot === spot)) switchSpot(game, spot);
  }
}

function showHud(game: Simulation): void {
  const { goal, timers } = recall(game);
  if (goal || game.map.triggers) setHud(game, 'goal', fillIn(game, goal));
  triggersOf(game).timers.forEach(({ show }, index) => {
    if (show === undefined) return;
    const seconds = Math.ceil((timers[index] - game.ticks) / TICKS_PER_SECOND);
    setHud(game, `timer ${index}`, timers[index] === 0 ? '' : `${show} ${clockText(seconds)}`);
  });
}

/** Tells the players, once for each list, of a fault that only the map's author can mend. */
function report(game: Simulation, { hook, owner }: Pick<ActiveList, 'hook' | 'owner'>, fault: string): void {
  const place = hook === 'timer' ? `timer ${Number(owner) + 1}` : `on-${hook} of "${owner}"`;
  const text = hook === 'code' ? `A fault in game.run: ${fault}.` : `A fault in the map, at ${place}: ${fault}.`;
  if (spend(game, text)) announce(game, text);
}
