// Where a careful player can go: from the middle of one cell to the next, by steps, jumps, doors and lifts.

import { doorAt, groundAt, liftAt, SIDES, stopsOf } from '../../src/app/solver/moves.ts';
import { stepsOf } from '../../src/engine/rules/triggers/memory.ts';
import { spotAt, symbolOf } from '../../src/engine/rules/triggers/spots.ts';
import { fits, RADIUS, STEP } from '../../src/engine/sim/body.ts';
import type { Simulation } from '../../src/engine/sim/game.ts';
import { isUnlocked } from '../../src/engine/sim/movers.ts';
import type { Hook, Step } from '../../src/engine/sim/triggers.ts';
import { length } from '../../src/engine/world/math.ts';
import type { Point } from '../../src/engine/world/ray.ts';

/** Levels: the most that the bot jumps up or drops down. */
const LEDGE = 1;
/** What a jump, a drop or a ride costs, in cells of walking. */
const EFFORT = 4;
/** Cells kept between the feet and lava. */
const WARY = 0.4;

export const distance = (a: Point, b: Point): number => length(a.x - b.x, a.y - b.y);

export const middleOf = ({ x, y, z }: Point): Point => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5, z });

export const isBurning = (game: Simulation, feet: Point): boolean => groundAt(game, feet) === 'hurt';

/** What a cell does when it is used or entered. */
export function stepsAt(game: Simulation, place: Point, hook: Hook): readonly Step[] {
  const spot = game.map.triggers && spotAt(game, place);
  return spot === undefined ? [] : stepsOf(game, { hook, owner: symbolOf(game, spot) });
}

export const isTrap = (game: Simulation, feet: Point): boolean =>
  stepsAt(game, feet, 'enter').some(({ type }) => type === 'hurt');

/** Whether going here would take the bot away: by a teleporter, or by the exit. */
const leadsAway = (game: Simulation, feet: Point): boolean =>
  stepsAt(game, feet, 'enter').some(({ type }) => type === 'teleport') ||
  game.things.near(feet.x, feet.y, 0.8).some(({ traits: kind, z }) => kind.exit && z === feet.z);

const isByProp = (game: Simulation, feet: Point): boolean =>
  game.things
    .near(feet.x, feet.y, 1)
    .some(
      (prop) =>
        prop.solid && !prop.traits.speed && Math.abs(prop.z - feet.z) < 1 && distance(prop, feet) < 2.5 * RADIUS,
    );

/** Whether there is room to stand here unharmed, once any door has opened or lift has come. */
function canStand(game: Simulation, feet: Point): boolean {
  const door = doorAt(game, feet);
  const lift = liftAt(game, feet);
  if (door) return feet.z === door.plan.z && (isUnlocked(game, door) || door.slide.target === 1);
  if (lift) return stopsOf(lift).includes(feet.z);
  const ground = groundAt(game, feet);
  return (
    (ground === 'plain' || ground === 'slow') &&
    SIDES.every(([dx, dy]) => groundAt(game, { ...feet, x: feet.x + dx * WARY, y: feet.y + dy * WARY }) !== 'hurt') &&
    fits(game.world, feet) &&
    !fits(game.world, { ...feet, z: feet.z - STEP / 2 }) &&
    !isByProp(game, feet)
  );
}

/** The places that are one move from the middle of a cell. */
function movesFrom(game: Simulation, from: Point): Point[] {
  const lift = liftAt(game, from);
  const moves = lift ? stopsOf(lift).flatMap((z) => (z === from.z ? [] : [{ ...from, z }])) : [];
  for (const [dx, dy] of SIDES) {
    const beside = { x: from.x + dx, y: from.y + dy, z: from.z };
    // Whoever is left in lava has to wade out.
    if (isBurning(game, from) && isBurning(game, beside) && fits(game.world, beside)) moves.push(beside);
    for (let rise = game.map.canJump ? LEDGE : STEP; rise >= -LEDGE; rise -= STEP) {
      const to = { x: from.x + dx, y: from.y + dy, z: from.z + rise };
      if (!game.world.contains(to.x, to.y) || !canStand(game, to)) continue;
      // The lower of the two cells needs head room at the height of the higher.
      if (rise === 0 || fits(game.world, rise > 0 ? { ...from, z: to.z } : { ...to, z: from.z })) moves.push(to);
    }
  }
  return moves;
}

export const keyOf = ({ x, y, z }: Point): string => `${x},${y},${z}`;

/** The middle of the cell that someone stands in. Beside bars, which divide a cell, it is the next one on their side. */
function cellUnder(game: Simulation, feet: Point): Point {
  const middle = middleOf({ x: feet.x, y: feet.y, z: Math.round(feet.z / STEP) * STEP });
  if (fits(game.world, middle) || doorAt(game, middle) || liftAt(game, middle)) return middle;
  const beside = SIDES.map(([dx, dy]) => ({ ...middle, x: middle.x + dx, y: middle.y + dy }));
  return (
    beside.filter((cell) => canStand(game, cell)).sort((a, b) => distance(feet, a) - distance(feet, b))[0] ?? middle
  );
}

/** The cheapest way from `feet` to a wanted place, both ends included, by Dijkstra's search. */
export function findRoute(game: Simulation, feet: Point, isWanted: (place: Point) => boolean): Point[] | undefined {
  const start = cellUnder(game, feet);
  // Costs are small whole numbers, so a list of routes for each cost serves as the priority queue.
  const byCost: Point[][][] = [[[start]]];
  const reached = new Set<string>();
  for (let cost = 0; cost < byCost.length; cost++) {
    for (const route of byCost[cost] ?? []) {
      const from = route[route.length - 1];
      if (reached.has(keyOf(from))) continue;
      reached.add(keyOf(from));
      if (isWanted(from)) return route;
      if (route.length > 1 && leadsAway(game, from)) continue;
      for (const to of movesFrom(game, from)) {
        if (reached.has(keyOf(to))) continue;
        const isHard = Math.abs(to.z - from.z) > STEP || liftAt(game, to) || isBurning(game, to);
        const total = cost + (isHard ? EFFORT : groundAt(game, to) === 'slow' ? 2 : 1);
        byCost[total] ??= [];
        byCost[total].push([...route, to]);
      }
    }
  }
  return undefined;
}

/** Whether one can walk straight between two places of the same height, with no door, lift or trap on the way. */
export function isOpenWay(game: Simulation, from: Point, to: Point): boolean {
  if (from.z !== to.z) return false;
  const strides = Math.ceil(distance(from, to) / RADIUS);
  for (let i = 1; i <= strides; i++) {
    const feet = { x: from.x + ((to.x - from.x) * i) / strides, y: from.y + ((to.y - from.y) * i) / strides, z: to.z };
    if (doorAt(game, feet) || liftAt(game, feet) || !canStand(game, feet)) return false;
    if (leadsAway(game, feet) || isTrap(game, feet)) return false;
    if (groundAt(game, feet) === 'slow' && groundAt(game, to) !== 'slow') return false;
  }
  return true;
}
