// The moves that a player is sure to be able to make, from the middle of one cell to the middle of another. Unlike the
// search in engine/maps/check/reach.ts, this underestimates: it leaves out diagonal jumps and the gaps beside thin walls.

import { stepsOf } from '../../engine/rules/triggers/memory.ts';
import { spotUnder, symbolOf } from '../../engine/rules/triggers/spots.ts';
import { fits, GRAVITY, RADIUS, STEP } from '../../engine/sim/body.ts';
import { jumpSpeed, WADING } from '../../engine/sim/calls/walking.ts';
import type { Simulation } from '../../engine/sim/game.ts';
import { RUN_FACTOR, TICKS_PER_SECOND, WALK_SPEED } from '../../engine/sim/intent.ts';
import { isUnlocked, type Mover, moverAt } from '../../engine/sim/movers.ts';
import type { Step } from '../../engine/sim/triggers.ts';
import { LOWEST } from '../../engine/world/chunk.ts';
import type { Point } from '../../engine/world/ray.ts';

export const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
/** The ticks in which a running player crosses a cell. */
const TICKS_PER_CELL = TICKS_PER_SECOND / (WALK_SPEED * RUN_FACTOR);
/** Added to a move's cost, so that a route goes through damage, or through a teleporter or an ending, only if it must. */
const [HURT_COST, DETOUR_COST] = [40, 400];

/** Where a move ends, how many ticks it lasts, and its cost for choosing a route: a whole number, about 1 a cell. */
export interface Move extends Point {
  readonly ticks: number;
  readonly cost: number;
}

function moverOf(game: Simulation, type: string, { x, y }: Point, z: number): Mover | undefined {
  const mover = moverAt(game.world, Math.floor(x), Math.floor(y), z);
  return mover?.plan.type === type ? mover : undefined;
}

export const doorAt = (game: Simulation, feet: Point): Mover | undefined =>
  moverOf(game, 'door', feet, Math.floor(feet.z));

export const liftAt = (game: Simulation, feet: Point): Mover | undefined =>
  moverOf(game, 'lift', feet, Math.ceil(feet.z) - 1);

/** The heights at which a lift stops. */
export const stopsOf = ({ plan }: Mover): number[] =>
  plan.type === 'lift' ? [plan.z + 1, plan.z + 1 + plan.rise] : [];

export const groundAt = ({ world }: Simulation, { x, y, z }: Point): string | undefined =>
  world.materialAt(Math.floor(x), Math.floor(y), Math.ceil(z) - 1)?.surface;

/** The actions that run when a player comes here. */
function stepsUnder(game: Simulation, feet: Point): readonly Step[] {
  const spot = game.map.triggers && spotUnder(game, feet);
  return spot === undefined ? [] : stepsOf(game, { hook: 'enter', owner: symbolOf(game, spot) });
}

/** Whether a body fits here, once any door that it can open is open. Whatever walks or can be destroyed is no obstacle. */
function isFree(game: Simulation, feet: Point): boolean {
  const door = doorAt(game, feet);
  if (door) return feet.z === door.plan.z && (isUnlocked(game, door) || door.slide.target === 1);
  return (
    fits(game.world, feet) &&
    !game.things
      .near(feet.x, feet.y, RADIUS)
      .some(({ solid, traits, z }) => solid && !traits.speed && !traits.health && Math.abs(z - feet.z) < 1)
  );
}

/** Where a body that is free at `place` comes to rest. It is undefined over a hole, or the shaft of a lift. */
function landing(game: Simulation, { x, y, z }: Point): Point | undefined {
  for (const feet = { x, y, z }; feet.z > LOWEST; feet.z -= STEP) {
    if (liftAt(game, feet)) return undefined;
    if (doorAt(game, feet) || !fits(game.world, { x, y, z: feet.z - STEP }))
      return isFree(game, feet) ? feet : undefined;
  }
  return undefined;
}

function moveTo(game: Simulation, to: Point, ticks: number): Move {
  const steps = stepsUnder(game, to);
  const hurts = groundAt(game, to) === 'hurt' || steps.some(({ type }) => type === 'hurt');
  const leadsAway = steps.some(({ type }) => type === 'teleport' || type === 'end');
  const cost = Math.round(ticks / TICKS_PER_CELL) + (hurts ? HURT_COST : 0) + (leadsAway ? DETOUR_COST : 0);
  return { x: to.x, y: to.y, z: to.z, ticks: Math.ceil(ticks), cost };
}

/** Steps, climbs or drops into the next cell. */
function stepTo(game: Simulation, from: Point, x: number, y: number): Move | undefined {
  const climb = game.map.canJump ? 1 + STEP : STEP;
  for (const to = { x, y, z: from.z }; to.z <= from.z + climb; to.z += STEP) {
    if (to.z > from.z + STEP && !fits(game.world, { ...from, z: to.z })) return undefined;
    const lift = liftAt(game, to);
    if (lift && stopsOf(lift).includes(to.z)) return moveTo(game, to, TICKS_PER_CELL);
    if (!isFree(game, to)) continue;
    const end = landing(game, to);
    if (!end || groundAt(game, end) === 'block') return undefined;
    const height = Math.abs(end.z - from.z);
    const ticks = TICKS_PER_CELL / (groundAt(game, end) === 'slow' ? WADING : 1);
    return moveTo(game, end, ticks + (height > STEP ? Math.sqrt((2 * height) / GRAVITY) : 0));
  }
  return undefined;
}

/** Runs straight off the edge of a cell, with this upward speed. A player can stop over any cell on the way, and drop. */
function addLeaps(game: Simulation, from: Point, dx: number, dy: number, rise: number, moves: Move[]): void {
  let before = from;
  for (let cells = 1; ; cells++) {
    // The body leaves the ground, and meets it again, with part of its width over the edge.
    const ticks = Math.max(cells - 1 - RADIUS, 0) * TICKS_PER_CELL;
    const height = from.z + ticks * (rise - (GRAVITY * ticks) / 2);
    const over = { x: from.x + dx * cells, y: from.y + dy * cells, z: height };
    // It needs room at both heights in the cell before, and can step up as it lands.
    if (height < LOWEST || !game.world.contains(over.x, over.y) || !fits(game.world, { ...before, z: height })) return;
    const feet = { ...over, z: Math.ceil(height / STEP) * STEP };
    const end = isFree(game, feet) ? landing(game, feet) : undefined;
    if (end && groundAt(game, end) === 'block') return;
    if (end && cells > 1) moves.push(moveTo(game, end, ticks + 2 * TICKS_PER_CELL));
    if (!fits(game.world, over) || !isFree(game, feet) || stepsUnder(game, over).length > 0) return;
    before = over;
  }
}

export function movesFrom(game: Simulation, from: Point): Move[] {
  const lift = liftAt(game, from);
  const stops = lift ? stopsOf(lift).filter((z) => z !== from.z) : [];
  const moves = stops.map((z) => moveTo(game, { ...from, z }, TICKS_PER_SECOND));
  for (const [dx, dy] of SIDES) {
    const [x, y] = [from.x + dx, from.y + dy];
    if (!game.world.contains(x, y)) continue;
    const step = stepTo(game, from, x, y);
    if (step) moves.push(step);
    const isGap = step ? step.z < from.z - STEP || step.cost > HURT_COST : fits(game.world, { x, y, z: from.z });
    // Under a low ceiling, a player can get further without jumping.
    if (isGap) for (const rise of [jumpSpeed(game.map), 0]) addLeaps(game, from, dx, dy, rise, moves);
  }
  return moves;
}
