import { check, checkKeys, UsageError } from '../engine/schema/check.ts';
import { number } from '../engine/schema/types.ts';
import { fits } from '../engine/sim/body.ts';
import { createWorld, type GameMap, type Pose } from '../engine/sim/map.ts';
import { LEVELS, LOWEST } from '../engine/world/chunk.ts';
import type { World } from '../engine/world/world.ts';

/** In degrees, up or down. */
const MAX_PITCH = 80;

/** Where to stand, in cells and degrees. With no `z`, on the lowest floor there with room to stand. */
export interface Place {
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly z?: number;
  readonly pitch?: number;
}

/** The pose for a place, or the map's start if there is none. */
export function poseAt(map: GameMap, place?: Place, world: World = createWorld(map)): Pose {
  if (!place) return map.start;
  // A player, a thing or an event may stand for its own place.
  const isFromGame = ['id', 'health', 'type'].some((key) => key in Object(place));
  if (!isFromGame) checkKeys('a place', place, ['x', 'y', 'z', 'angle', 'pitch']);
  const { x, y, angle, z, pitch = 0 } = place;
  if (!world.contains(x, y))
    throw new UsageError(`${x},${y} is outside the map, which is ${map.width}×${map.height} cells`);
  check(number(-1e6, 1e6), angle, 'the angle');
  check(number(-MAX_PITCH, MAX_PITCH), pitch, 'the pitch');
  const feet = z === undefined ? floorAt(world, map, x, y) : check(number(LOWEST, LOWEST + LEVELS + 100), z, 'z');
  if (feet === undefined || isInside(world, x, y, feet + 0.5)) {
    throw new UsageError(
      `${x},${y} is inside a wall; the middle of a cell is at .5, and this map starts at ${map.start.x},${map.start.y}`,
    );
  }
  return { x, y, z: feet, angle, pitch };
}

function isInside(world: World, x: number, y: number, z: number): boolean {
  const material = world.materialAt(Math.floor(x), Math.floor(y), Math.floor(z));
  return material?.solid === true && material.opaque;
}

/** Indoors, the top of the roof does not count as a floor. */
function floorAt(world: World, map: GameMap, x: number, y: number): number | undefined {
  const { top } = world.stacks.get(x, y);
  const middle = { x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5, z: 0 };
  if (!isInside(world, x, y, 0.5) && world.materialAt(Math.floor(x), Math.floor(y), 0)?.shape[0].z1 === 1) return 0;
  for (; middle.z < top + (map.sky ? 0.25 : -1); middle.z += 0.25) if (fits(world, middle)) return middle.z;
  return undefined;
}
