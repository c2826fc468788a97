// What sets off a map's lists of actions: use, footsteps, items, deaths and timers. Each only queues its list, and the
// queue is run at the end of the tick.

import { reachFor, reachForThing } from '../../sim/aim.ts';
import { makeSound, showMessage } from '../../sim/calls/messages.ts';
import { remove } from '../../sim/calls/things.ts';
import type { GameEvents } from '../../sim/events.ts';
import { findPlayer, type Simulation, simulationOf } from '../../sim/game.ts';
import { isKillable } from '../../sim/kinds.ts';
import { moverAt } from '../../sim/movers.ts';
import type { PlayerState } from '../../sim/player.ts';
import type { Rule, Usable } from '../../sim/rule.ts';
import type { ThingState } from '../../sim/things.ts';
import type { Hook } from '../../sim/triggers.ts';
import { distance } from '../../world/math.ts';
import type { Point } from '../../world/ray.ts';
import { turnToAnswer } from '../speech.ts';
import { endDialogue, takeAnswer } from './dialogue.ts';
import { placeOf, queue, roleOf, runDueLists, showHud } from './lists.ts';
import { type ActiveList, hasActions, triggerState, triggersOf } from './memory.ts';
import { middleOf, spawnSymbol, spotAt, spotUnder, switchSpot, symbolOf } from './spots.ts';
import { isSpent, toTicks } from './steps.ts';

/** Cells from which a peaceful game counts a missing enemy as killed. */
const MEETS = 3;

export const triggers: Rule = {
  id: 'builtin:triggers',
  start(api) {
    const game = simulationOf(api);
    if (!game.map.triggers) return;
    const { timers, goal = '' } = game.map.triggers;
    Object.assign(triggerState(game), {
      goal,
      timers: timers.map(({ after, stopped }) => (stopped ? 0 : toTicks(after))),
    });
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
      delete triggerState(game).standing[event.player];
      delete triggerState(game).usedAt[event.player];
    }
  },
  tick(api) {
    const game = simulationOf(api);
    if (!hasActions(game)) return;
    ringTimers(game);
    runDueLists(game, watchFeet);
    releaseSpots(game);
    showHud(game);
  },
};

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
  const { usedAt } = triggerState(game);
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
    showMessage(game, player, 'Locked. It does not open from here.');
    makeSound(game, 'locked', plan);
  }
}

function queueThing(game: Simulation, hook: Hook, thing: ThingState | undefined, player: number | undefined): void {
  if (!thing?.traits.symbol) return;
  // What is handed over must not land inside whoever hands it over.
  const at = placeOf((hook === 'use' && findPlayer(game, player)) || thing);
  queue(game, { hook, owner: thing.traits.symbol, at, thing: thing.id, player });
}

function ringTimers(game: Simulation): void {
  const due = triggerState(game).timers;
  triggersOf(game).timers.forEach(({ every }, index) => {
    if (due[index] === 0 || due[index] > game.ticks) return;
    due[index] = every ? game.ticks + toTicks(every) : 0;
    queue(game, { hook: 'timer', owner: String(index), at: placeOf(game.map.start) });
  });
}

/** Sets off the cell under each player who has come to it, or under whom it has changed. */
function watchFeet(game: Simulation): void {
  const { standing } = triggerState(game);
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

/** A plate rises when everyone has left it. */
function releaseSpots(game: Simulation): void {
  const { on, standing } = triggerState(game);
  for (const spot of Object.keys(on).map(Number)) {
    if (on[spot] === 0 || on[spot] > game.ticks) continue;
    if (!Object.values(standing).some((feet) => feet.spot === spot)) switchSpot(game, spot);
  }
}
