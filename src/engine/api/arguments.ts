// Checks of what rules and programs pass to a game. Those that run for each thing in each tick allocate nothing.

import { check, checkKeys, UsageError } from '../schema/check.ts';
import { number, string } from '../schema/types.ts';
import { fits } from '../sim/body.ts';
import type { Place } from '../sim/entities.ts';
import { type EntityState, findEntity, findPlayer, type Simulation } from '../sim/game.ts';
import { createWorld, type MapData, type Pose } from '../sim/map.ts';
import type { PlayerState } from '../sim/player.ts';
import type { ThingState } from '../sim/things.ts';
import { LEVELS, LOWEST } from '../world/chunk.ts';
import type { Point } from '../world/ray.ts';
import type { World } from '../world/world.ts';

export const LARGEST = 1e9;
/** In degrees, up or down. */
const MAX_PITCH = 80;
const TEXT = string(1000);

export const checkNumber = (value: unknown, name: string, low = -LARGEST, high = LARGEST): number =>
  typeof value === 'number' && value >= low && value <= high ? value : check(number(low, high), value, name);

export const checkText = (value: unknown, name: string): string => check(TEXT, value, name);

export function checkPlace<T extends Place>(place: T): T {
  if (typeof place !== 'object' || place === null)
    throw new UsageError('a place is needed, such as { x: 2.5, y: 1.5 }');
  checkNumber(place.x, 'x');
  checkNumber(place.y, 'y');
  return place;
}

export function checkPoint<T extends Point>(point: T): T {
  checkNumber(checkPlace(point).z, 'z');
  return point;
}

export function checkInside({ width, height }: MapData, x: number, y: number): void {
  if (!(x >= 0 && y >= 0 && x < width && y < height))
    throw new UsageError(`${x},${y} is outside the map, which is ${width}×${height} cells`);
}

/**
 * Nothing, for an id that was once given out, and for 0, which a thing with no owner and the viewer of a frame with `at`
 * have. Any other id is a mistake, as is one of the wrong sort.
 */
function gone(game: Simulation, id: number, sort: string): undefined {
  if (Number.isInteger(id) && id >= 0 && id <= game.serial && !findEntity(game, id)) return undefined;
  throw new UsageError(
    `no ${sort} has the id ${typeof id === 'object' ? 'that was given: pass its id, not the object' : id}`,
  );
}

export const thingById = (game: Simulation, id: number): ThingState | undefined =>
  game.things.get(id) ?? gone(game, id, 'thing');

export const playerById = (game: Simulation, id: number): PlayerState | undefined =>
  findPlayer(game, id) ?? gone(game, id, 'player');

export const entityById = (game: Simulation, id: number): EntityState | undefined =>
  findEntity(game, id) ?? gone(game, id, 'thing or player');

/** That player, or else all of them. */
export function playersById(game: Simulation, id: number | undefined): readonly PlayerState[] {
  if (id === undefined) return game.players;
  const player = playerById(game, id);
  return player ? [player] : [];
}

/** The pose for a place, or the map's start if there is none. Throws for a place inside a wall, unless `mayBeInWall`. */
export function poseAt(map: MapData, place?: Place, world: World = createWorld(map), mayBeInWall = false): Pose {
  if (!place) return map.start;
  // A player, a thing or an event may stand for its own place, and so may a step of a path.
  const isFromGame = ['id', 'health', 'type', 'steps', 'kind'].some((key) => key in Object(place));
  if (!isFromGame) checkKeys('a place', place, ['x', 'y', 'z', 'angle', 'pitch']);
  const { x, y, angle = 0, z, pitch = 0 } = place;
  checkInside(map, x, y);
  checkNumber(angle, 'the angle', -1e6, 1e6);
  checkNumber(pitch, 'the pitch', -MAX_PITCH, MAX_PITCH);
  const feet = z === undefined ? lowestFloor(world, map, x, y) : checkNumber(z, 'z', LOWEST, LOWEST + LEVELS + 100);
  if (mayBeInWall) return { x, y, z: feet ?? 0, angle, pitch };
  // A block may belong to a door or a lift that is not in it at present.
  if (feet === undefined || (isOpaque(world, x, y, feet + 0.5) && !fits(world, { x, y, z: feet }))) {
    throw new UsageError(
      `${x},${y} is inside a wall; the middle of a cell is at .5, and this map starts at ${map.start.x},${map.start.y}`,
    );
  }
  return { x, y, z: feet, angle, pitch };
}

function isOpaque(world: World, x: number, y: number, z: number): boolean {
  const material = world.materialAt(Math.floor(x), Math.floor(y), Math.floor(z));
  return material?.solid === true && material.opaque;
}

/** Indoors, the top of the roof does not count as a floor. */
function lowestFloor(world: World, map: MapData, x: number, y: number): number | undefined {
  const { top } = world.stacks.get(x, y);
  const [cellX, cellY] = [Math.floor(x), Math.floor(y)];
  if (!isOpaque(world, x, y, 0.5) && world.materialAt(cellX, cellY, 0)?.shape[0].z1 === 1) return 0;
  for (let z = 0; z < top + (map.sky ? 0.25 : -1); z += 0.25) {
    if (fits(world, { x: cellX + 0.5, y: cellY + 0.5, z }) || fits(world, { x, y, z })) return z;
  }
  return undefined;
}
