import type { Material } from '../../world/material.ts';
import { cos, length, sin } from '../../world/math.ts';
import { trace } from '../../world/ray.ts';
import { ABYSS, type Body, fall, footing, HEIGHT, RADIUS, slide } from '../body.ts';
import { isPlayer } from '../entities.ts';
import type { EntityState, Simulation } from '../game.ts';
import { moverAt } from '../movers.ts';
import type { ThingState } from '../things.ts';
import { emit, markChanged, writable } from './change.ts';
import { begin, refile } from './things.ts';

/** Puts a player or a thing somewhere in the world, whatever is there. */
export function moveTo(game: Simulation, entity: EntityState, toX: number, toY: number, toZ: number): void {
  const { x, y, z } = entity;
  const body: Body = writable(entity);
  body.x = toX;
  body.y = toY;
  body.z = toZ;
  moved(game, entity, x, y, z);
}

export function turn(game: Simulation, entity: EntityState, angle: number): void {
  if (entity.angle !== angle) markChanged(game);
  writable(entity).angle = angle;
}

/** Sets only the height, and leaves a thing's light for its next move. */
export function raise(game: Simulation, entity: EntityState, z: number): void {
  if (entity.z !== z) markChanged(game);
  writable(entity).z = z;
}

/** Pushes a body along walls, and through any things. */
export function shove(game: Simulation, entity: EntityState, dx: number, dy: number): void {
  const { x, y, z } = entity;
  slide(game.world, entity, dx, dy, !game.quirks.landsOnBlockingFloors);
  moved(game, entity, x, y, z);
}

/** Knocks a body along an angle, as far as walls and solid things allow. A thing stops at a ledge or a harmful floor. */
export function push(game: Simulation, entity: EntityState, angle: number, cells: number): void {
  const { x, y, z } = entity;
  const [dx, dy] = [cos(angle) * cells, sin(angle) * cells];
  if (isPlayer(entity) || mayStep(game, entity, dx, dy)) walk(game, entity, dx, dy);
  moved(game, entity, x, y, z);
  if (isPlayer(entity)) announceCell(game, entity, x, y, z);
}

/** Gives an `enter` event if a player who was at (x, y, z) is now in another cell or on another level. */
export function announceCell(game: Simulation, player: EntityState, x: number, y: number, z: number): void {
  const [cellX, cellY, level] = [Math.floor(player.x), Math.floor(player.y), Math.floor(player.z)];
  if (cellX === Math.floor(x) && cellY === Math.floor(y) && level === Math.floor(z)) return;
  emit(game, { type: 'enter', player: player.id, x: cellX, y: cellY, z: level });
}

/** Drops a thing at once onto whatever is now under it. */
export function settle(game: Simulation, thing: ThingState): void {
  const { x, y, z } = thing;
  do fall(game.world, thing);
  while (!thing.ground && thing.z > ABYSS);
  moved(game, thing, x, y, z);
}

/** Walks a thing `speed` cells, for one tick, but not off a ledge or into harm. Returns whether it got anywhere. */
export function advance(game: Simulation, thing: ThingState, heading: number, speed: number): boolean {
  const { x, y, z } = thing;
  const dx = cos(heading) * speed;
  const dy = sin(heading) * speed;
  if (speed > 0 && mayStep(game, thing, dx, dy)) walk(game, thing, dx, dy);
  if (thing.z > ABYSS) fall(game.world, thing);
  moved(game, thing, x, y, z);
  const gotOn = length(thing.x - x, thing.y - y) > speed / 4;
  begin(game, thing, gotOn ? 'walk' : 'stand');
  return gotOn;
}

/** Whether a step keeps a thing in its cell, or leads to a doorway or to safe ground within a step's height. */
function mayStep({ world }: Simulation, thing: ThingState, dx: number, dy: number): boolean {
  const x = Math.floor(thing.x + dx);
  const y = Math.floor(thing.y + dy);
  if (x === Math.floor(thing.x) && y === Math.floor(thing.y)) return true;
  if (!Number.isNaN(footing(world, x, y, thing.z))) return true;
  if (moverAt(world, x, y, Math.round(thing.z))?.plan.type === 'door') return true;
  // A thing held up by the edge of a higher step measures from the floor of its own cell, as its path does.
  const below = trace(world, thing, 0, 0, -1, 1);
  return below !== undefined && !Number.isNaN(footing(world, x, y, thing.z - below.distance));
}

/** For this folder: moves a body round solid things and along walls. Returns the wall it walked into, if any. */
export function walk(game: Simulation, body: Body, dx: number, dy: number): Material | undefined {
  const { x, y, z } = body;
  const others = game.things.near(x, y, 1).filter((other) => isInTheWay(other, body));
  let toX = x + dx;
  let toY = y + dy;
  for (const other of others) {
    const distance = length(toX - other.x, toY - other.y);
    if (distance >= 2 * RADIUS || distance === 0) continue;
    const push = Math.min(2 * RADIUS - distance, length(dx, dy)) / distance;
    toX += (toX - other.x) * push;
    toY += (toY - other.y) * push;
  }
  const bumped = slide(game.world, body, toX - x, toY - y, !game.quirks.landsOnBlockingFloors);
  // A wall or a second thing may have pushed it back into the first.
  const intrudes = (other: ThingState): boolean =>
    length(body.x - other.x, body.y - other.y) < Math.min(2 * RADIUS, length(x - other.x, y - other.y)) - 1e-9;
  if (others.some(intrudes)) {
    body.x = x;
    body.y = y;
    body.z = z;
  }
  return bumped;
}

const isInTheWay = (other: ThingState, body: Body): boolean =>
  other.solid && other !== body && Math.abs(other.z - body.z) < HEIGHT;

function moved(game: Simulation, entity: EntityState, x: number, y: number, z: number): void {
  if (entity.x !== x || entity.y !== y || entity.z !== z) markChanged(game);
  if (!isPlayer(entity)) refile(game, entity, x, y);
}
