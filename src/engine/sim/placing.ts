import { LEVELS, LOWEST } from '../world/chunk.ts';
import { box } from '../world/material.ts';
import type { Point } from '../world/ray.ts';
import { AIR, MOVING } from '../world/world.ts';
import { aimedBlock } from './aim.ts';
import { overlaps } from './body.ts';
import type { Simulation } from './game.ts';
import { PLACE } from './intent.ts';
import type { PlayerState } from './player.ts';

/** The pause after breaking or placing a block. */
export const TICKS_PER_BLOCK = 12;

/** The step out of each face of a block, in the order of the face constants. */
const NORMALS = [
  [-1, 0, 0],
  [0, 1, 0],
  [1, 0, 0],
  [0, -1, 0],
  [0, 0, 1],
  [0, 0, -1],
];

/** Where a player's next block would go, or else the reason that it cannot, as a sentence. */
export function placement(game: Simulation, player: PlayerState): Point | string {
  const { world, map } = game;
  if (map.palette.length === 0) return 'This map does not allow building.';
  const hit = aimedBlock(game, player);
  if (!hit) return 'Nothing is in reach. Look down, or go closer.';
  const [dx, dy, dz] = NORMALS[hit.face];
  const [x, y, z] = [hit.x + dx, hit.y + dy, hit.z + dz];
  if (!world.contains(x, y) || z < LOWEST || z >= LOWEST + LEVELS) return 'The world ends there.';
  const there = world.get(x, y, z);
  if (there === MOVING) return 'A door or a lift needs that space.';
  // A step or a sheet of water is built over, but nothing else is lost by building.
  if (there !== AIR && world.material(there).shape[0].z1 === 1) return 'There is a block there already.';

  const space = box(x, y, z, x + 1, y + 1, z + 1);
  const other = game.players.find((body) => overlaps(space, body));
  if (other) return other === player ? 'You are standing there.' : `${other.name} is standing there.`;
  const thing = game.things.near(x + 0.5, y + 0.5, 1).find((body) => overlaps(space, body));
  if (thing) return `The ${thing.traits.name} is in the way.`;
  // Players spawn and respawn here.
  return overlaps(space, map.start) ? 'The start is kept clear.' : { x, y, z };
}

/** If a player is trying to place a block and cannot, the reason. */
export function whyNotPlaced(game: Simulation, player: PlayerState): string | undefined {
  if (!(player.held & PLACE) || game.ticks <= player.builtAt + TICKS_PER_BLOCK) return undefined;
  const place = placement(game, player);
  return typeof place === 'string' ? place : undefined;
}
