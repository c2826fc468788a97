// The bot's head: it does the nearest thing that is worth doing, and leaves when nothing is.

import { stepsOf, triggerState } from '../../src/engine/rules/triggers/memory.ts';
import type { Question } from '../../src/engine/sim/entities.ts';
import type { Simulation } from '../../src/engine/sim/game.ts';
import { IDLE, type Intent, TICKS_PER_SECOND, USE } from '../../src/engine/sim/intent.ts';
import { isKillable, MAX_ARMOR } from '../../src/engine/sim/kinds.ts';
import { moverAt } from '../../src/engine/sim/movers.ts';
import { FULL_HEALTH, type PlayerState } from '../../src/engine/sim/player.ts';
import { stepAlone } from '../../src/engine/sim/step.ts';
import type { ThingState } from '../../src/engine/sim/things.ts';
import type { Step } from '../../src/engine/sim/triggers.ts';
import type { Point } from '../../src/engine/world/ray.ts';
import type { Moves, Pilot } from './pilot.ts';
import { distance, findRoute, keyOf, middleOf, stepsAt } from './routes.ts';

const MAX_MINUTES = 20;
/** Cells that it will go out of its way to heal, unless it is badly hurt. */
const DETOUR = 8;

/** The things that stand in a cell. */
export const thingsAt = (game: Simulation, place: Point): ThingState[] =>
  game.things.near(place.x, place.y, 0.5).filter(({ z }) => z === place.z);

/** Takes all it can, works every lever and secret wall, and goes to the exit. If it cannot, it tries plates and teleporters. */
export function* playThrough(pilot: Pilot): Moves {
  const { game, player } = pilot;
  const isWorthTaking = (thing: ThingState): boolean => {
    const { key, tool, score, item, ammo, armor = Infinity, heals = Infinity } = thing.traits;
    const isHandy = distance(player, thing) < DETOUR && Math.abs(thing.z - player.z) < 1;
    const isNeeded = player.health + heals <= FULL_HEALTH && (isHandy || player.health < FULL_HEALTH / 2);
    return (
      !isKillable(thing.traits) &&
      Boolean(key || tool || score || item || ammo || isNeeded || player.armor + armor <= MAX_ARMOR)
    );
  };
  /** Of things that are taken for their actions, such as the descent's rewards, it would rather have these. */
  const isReward = ({ traits: kind }: ThingState): boolean =>
    Boolean(kind.item && (player.health < FULL_HEALTH / 2 ? kind.heals : kind.tool && !game.tools.includes(kind.tool)));
  const isBoss = ({ traits: kind, health }: ThingState): boolean =>
    health > 0 && Boolean(game.map.triggers?.roles.get(kind.symbol ?? '')?.on.death);
  const spots = game.map.triggers?.spots.map(middleOf) ?? [];
  const secrets = game.map.movers.filter(({ type }) => type === 'secret').map(middleOf);
  /** Secret walls and levers that have yet to be used. */
  const walls = new Set([...secrets, ...spots.filter((spot) => stepsAt(game, spot, 'use').length > 0)]);
  /** Things and walls that ask a question, with how many more times to use each: once for each choice. */
  const uses = new Map<Point, number>();
  const addAsker = (place: Point, steps: readonly Step[] = []): void => {
    const times = steps.reduce(
      (sum, step) => sum + (step.type === 'ask' ? step.choices.length : Number(step.type === 'keypad')),
      0,
    );
    if (times > 0) walls.add(place);
    uses.set(place, times);
  };
  for (const wall of walls) addAsker(wall, stepsAt(game, wall, 'use'));
  for (const thing of game.entities)
    addAsker(middleOf(thing), game.map.triggers?.roles.get(thing.traits.symbol ?? '')?.on.use);
  const wallBy = (place: Point): Point | undefined =>
    [...walls].find((wall) => wall.z === place.z && distance(wall, place) === 1);
  const isBySecret = (place: Point): boolean => secrets.some((wall) => wall === wallBy(place));
  const tried = new Set<string>();
  const isPad = (place: Point): boolean =>
    distance(player, place) > 1 && stepsAt(game, place, 'enter').some(({ type }) => type !== 'hurt');

  const toThing = (isWanted: (thing: ThingState) => boolean, within = game, orSecret = false): Point[] | undefined => {
    const places = new Set(game.entities.filter(isWanted).map((thing) => keyOf(middleOf(thing))));
    const isGoal = (place: Point): boolean => places.has(keyOf(place)) || (orSecret && isBySecret(place));
    return places.size > 0 ? findRoute(within, player, isGoal) : undefined;
  };
  const toPad = (): Point[] | undefined => {
    const route = findRoute(game, player, (place) => isPad(place) && !tried.has(keyOf(place)));
    if (route) tried.add(keyOf(route[route.length - 1]));
    else tried.clear();
    return route;
  };
  const plan = (): Point[] | undefined => {
    // A new key is tried only when nothing is left to do without it.
    for (let keys = 0; keys <= game.keys.length; keys++) {
      const locked = { ...game, keys: game.keys.slice(0, keys) };
      const route =
        toThing(isReward, locked) ??
        toThing(isWorthTaking, locked, true) ??
        (walls.size > 0 ? findRoute(locked, player, (place) => wallBy(place) !== undefined) : undefined);
      if (route) return route;
    }
    return toThing(({ traits: kind }) => Boolean(kind.exit)) ?? toThing(isBoss) ?? toPad();
  };

  while (game.outcome === 'playing') {
    yield* pilot.travel(plan);
    const wall = wallBy(middleOf(player));
    if (wall) {
      uses.set(wall, (uses.get(wall) ?? 0) - 1);
      if (Number(uses.get(wall)) <= 0) walls.delete(wall);
      yield* useWall(pilot, wall);
    }
  }
}

function* useWall(pilot: Pilot, wall: Point): Moves {
  const mover = moverAt(pilot.game.world, Math.floor(wall.x), Math.floor(wall.y), wall.z);
  yield* pilot.face(wall);
  yield* pilot.press(USE);
  yield* pilot.waitUntil(() => mover?.slide.offset === mover?.slide.target);
}

/** Answers each question before the next move: a keypad with its code, and others with each of their choices in turn. */
function* withAnswers(game: Simulation, player: PlayerState, moves: Moves): Moves {
  const timesChosen = new Map<string, number>();
  const choose = ({ id, choices, digits }: Question): number => {
    if (digits !== undefined) {
      const run = triggerState(game).asked?.[id]?.run;
      const step = run && stepsOf(game, run)[run.next - 1];
      return step?.type === 'keypad' ? Number(step.code) : -1;
    }
    const times = choices.map((choice) => timesChosen.get(choice) ?? 0);
    const index = times.indexOf(Math.min(...times));
    timesChosen.set(choices[index], times[index] + 1);
    return index;
  };
  for (const intent of moves) {
    yield intent;
    while (player.question) yield { ...IDLE, answer: choose(player.question) };
  }
}

/** Plays moves until they or the game end. Throws, saying where, if they fail or go on for too long. */
export function perform({ game, player }: Pilot, moves: Moves, onTick?: (intents: Intent[]) => void): void {
  try {
    for (const intent of withAnswers(game, player, moves)) {
      stepAlone(game, intent);
      onTick?.([intent]);
      if (game.outcome === 'won') return;
      if (game.outcome === 'lost') throw new Error('it died');
      if (game.ticks > MAX_MINUTES * 60 * TICKS_PER_SECOND) throw new Error(`it took over ${MAX_MINUTES} minutes`);
    }
  } catch (cause) {
    const at = [player.x, player.y, player.angle, player.z].map((value) => value.toFixed(2));
    throw new Error(`${game.map.name}: the bot failed at ${at}, tick ${game.ticks}: ${(cause as Error).message}`);
  }
}
