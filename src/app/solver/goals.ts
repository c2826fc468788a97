// What the solver can go and do in a game as it is now, and the cheapest route to the most promising of those.

import { stepsOf } from '../../engine/rules/triggers/memory.ts';
import { middleOf, symbolOf } from '../../engine/rules/triggers/spots.ts';
import { isInReach, USE_REACH } from '../../engine/sim/aim.ts';
import { EYE, HEIGHT } from '../../engine/sim/body.ts';
import type { Placement } from '../../engine/sim/entities.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import type { ThingState } from '../../engine/sim/things.ts';
import type { Step } from '../../engine/sim/triggers.ts';
import { type Point, trace } from '../../engine/world/ray.ts';
import { type Move, movesFrom, SIDES } from './moves.ts';

export interface Goal {
  /** The same from one search to the next. */
  readonly id: string;
  readonly at: Point;
  readonly action: 'enter' | 'use' | 'kill';
  readonly thing?: ThingState;
  /** A monster of the map that the peaceful game has left out. */
  readonly monster?: Placement;
  /** Whether a player can do it from this place, which is in a cell that it is listed under. */
  canDo(feet: Point): boolean;
}

/** Actions that cannot help to win. */
const NO_HELP = /^(say|goal|sound|music|flashlight|sky|light|fog|hurt|checkpoint|once|wait|needs|unless)$/;
const canHelp = (steps: readonly Step[] = []): boolean => steps.some(({ type }) => !NO_HELP.test(type));

const cellOf = ({ map }: Simulation, x: number, y: number): number => Math.floor(y) * map.width + Math.floor(x);

/** Lists each goal under every cell from which it might be done. Treasure is a goal only if `wantsScore`. */
export function findGoals(
  game: Simulation,
  wantsScore: boolean,
  monsters: ReadonlySet<Placement>,
): Map<number, Goal[]> {
  const goals = new Map<number, Goal[]>();
  const addAt = (x: number, y: number, goal: Goal): void => {
    if (game.world.contains(x, y)) goals.set(cellOf(game, x, y), [...(goals.get(cellOf(game, x, y)) ?? []), goal]);
  };
  const addAround = (goal: Goal): void => {
    for (const [dx, dy] of SIDES)
      for (let cells = 1; cells <= USE_REACH; cells++) addAt(goal.at.x + dx * cells, goal.at.y + dy * cells, goal);
  };
  const addOn = (id: string, at: Point, action: Goal['action']): void =>
    addAt(at.x, at.y, { id, at, action, canDo: ({ z }) => Math.abs(z - at.z) < HEIGHT });
  const faces = (wall: Point, top: number) => (feet: Point) => {
    const hit = trace(game.world, { ...feet, z: feet.z + EYE }, wall.x - feet.x, wall.y - feet.y, 0, 1);
    return hit?.x === Math.floor(wall.x) && hit.y === Math.floor(wall.y) && hit.z >= wall.z && hit.z < top;
  };

  const reaches = (at: Point) => (feet: Point) => Math.abs(feet.z - at.z) < 1 && isInReach(game, feet, at);

  for (const at of monsters)
    addAround({ id: `monster ${at.x} ${at.y} ${at.z}`, at, action: 'kill', monster: at, canDo: reaches(at) });
  for (const thing of game.entities) {
    const { exit, key, tool, score, symbol = '' } = thing.traits;
    const on = game.map.triggers?.roles.get(symbol)?.on ?? {};
    const canDo = reaches(thing);
    if (exit || key || tool || canHelp(on.take) || (wantsScore && score)) addOn(`take ${thing.id}`, thing, 'enter');
    if (canHelp(on.use)) addAround({ id: `use ${thing.id}`, at: thing, action: 'use', canDo });
    if (canHelp(on.death) && thing.action !== 'die')
      addAround({ id: `kill ${thing.id}`, at: thing, action: 'kill', thing, canDo });
  }
  for (const [index, spot] of game.map.triggers?.spots.entries() ?? []) {
    const [owner, at] = [symbolOf(game, index), middleOf(game, index)];
    if (canHelp(stepsOf(game, { hook: 'enter', owner }))) addOn(`enter ${index}`, at, 'enter');
    if (!canHelp(stepsOf(game, { hook: 'use', owner }))) continue;
    addOn(`spot ${index}`, at, 'use');
    addAround({ id: `spot ${index}`, at, action: 'use', canDo: faces({ ...at, z: spot.z }, spot.top) });
  }
  for (const { id, plan, slide } of game.movers) {
    if (plan.type !== 'secret' || slide.target > 0) continue;
    const at = { x: plan.x + 0.5, y: plan.y + 0.5, z: plan.z };
    // It slides away from the player, so each side is a goal of its own.
    for (const [dx, dy] of SIDES)
      addAt(at.x + dx, at.y + dy, { id: `secret ${id} ${dx} ${dy}`, at, action: 'use', canDo: faces(at, at.z + 1) });
  }
  return goals;
}

export interface Plan {
  readonly goal: Goal;
  readonly route: readonly Move[];
}

interface RouteNode {
  readonly move: Move;
  readonly before?: RouteNode;
}

/**
 * Dijkstra's search for the nearest of the goals that have the lowest rank. A rank of 0 ends the search at once.
 * `visit` is called for each place that is reached, and returns false to end the search too.
 */
export function findPlan(
  game: Simulation,
  goals: ReadonlyMap<number, readonly Goal[]>,
  rankOf: (goal: Goal) => number,
  visit: (place: Point) => boolean,
): Plan | undefined {
  const [{ x, y, z }] = game.players;
  const placeOf = (place: Point): number =>
    place.z * 4 * game.map.width * game.map.height + cellOf(game, place.x, place.y);
  // Costs are small whole numbers, so a list for each cost serves as the priority queue.
  const byCost: RouteNode[][] = [[{ move: { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5, z, ticks: 0, cost: 0 } }]];
  const reached = new Set<number>();
  let best: { goal: Goal; rank: number; node: RouteNode } | undefined;
  for (let cost = 0; cost < byCost.length && best?.rank !== 0; cost++) {
    for (const node of byCost[cost] ?? []) {
      const from = node.move;
      if (reached.has(placeOf(from))) continue;
      reached.add(placeOf(from));
      if (!visit(from)) return undefined;
      for (const goal of goals.get(cellOf(game, from.x, from.y)) ?? []) {
        const rank = rankOf(goal);
        if (rank < (best?.rank ?? Infinity) && goal.canDo(from)) best = { goal, rank, node };
      }
      for (const move of movesFrom(game, from)) {
        if (reached.has(placeOf(move))) continue;
        byCost[cost + move.cost] ??= [];
        byCost[cost + move.cost].push({ move, before: node });
      }
    }
  }
  const route: Move[] = [];
  for (let node = best?.node; node?.before; node = node.before) route.push(node.move);
  if (best?.goal.id.startsWith('enter') && route.length === 0) {
    // The player is on the cell already, and has to step off and on again.
    const { move: here } = best.node;
    const [off] = movesFrom(game, here).sort((a, b) => a.cost - b.cost);
    const on = off && movesFrom(game, off).find((move) => placeOf(move) === placeOf(here));
    if (on) route.push(on, off);
  }
  return best && { goal: best.goal, route: route.reverse() };
}
