// What a player sees, and what darkness hides. MRPAS says what is in the line of sight, and this says whether it is lit.

import { blue, type Color, green, red } from '../world/color.ts';
import { clamp, length } from '../world/math.ts';
import type { Point } from '../world/ray.ts';
import { ambientOf, fogOf } from './atmosphere.ts';
import { flashlightOn } from './flashlight.ts';
import type { Simulation } from './game.ts';
import { lightsOf } from './lights.ts';
import type { Pose } from './map.ts';
import { makePlayer, type PlayerState } from './player.ts';
import { remember, updateFov, VISION_RADIUS } from './vision.ts';

/** The least light by which anything can be made out, where 1 is daylight. */
const DIMMEST = 0.1;
/** No cell in the line of sight is further away than this. */
const FARTHEST = 1.5 * VISION_RADIUS;

const strengthOf = (color: Color): number => Math.max(red(color), green(color), blue(color)) / 255;

export interface LightTest {
  point(point: Point): boolean;
  /** A wall is tested on the face that is nearest to the player, and any other cell in its middle. */
  cell(x: number, y: number): boolean;
}

/** Tells whether a player has the light to see a place by. It is undefined on a map that has enough light everywhere. */
export function lightTestFor(game: Simulation, player: PlayerState): LightTest | undefined {
  const { map, world } = game;
  const { radius, minimum, color } = ambientOf(game, player);
  const sight = Math.min(map.sight, 1 / fogOf(game).density);
  const strength = strengthOf(color);
  const ambientAt = (distance: number): number => strength * Math.max(1 - distance / radius, minimum);
  if (ambientAt(FARTHEST) >= DIMMEST && sight >= FARTHEST) return undefined;

  const lights = lightsOf(game);
  const { level } = player.vision;
  const isLit = (cellX: number, cellY: number, point: Point): boolean => {
    const distance = length(point.x - player.x, point.y - player.y);
    if (distance > sight) return false;
    const ambient = ambientAt(distance);
    if (ambient >= DIMMEST) return true;
    const steady = ambient + lights.steadyStrength(cellX, cellY, point);
    return steady >= DIMMEST || steady + flashlightOn(game, player, point) >= DIMMEST;
  };
  return {
    point: ({ x, y, z }) => isLit(Math.floor(x), Math.floor(y), { x, y, z: z + 0.5 }),
    cell(x, y) {
      const z = level + 0.5;
      if (world.clearance(x, y, level) > 0) return isLit(x, y, { x: x + 0.5, y: y + 0.5, z });
      return isLit(x, y, { x: clamp(player.x, x, x + 1), y: clamp(player.y, y, y + 1), z });
    },
  };
}

/** The light at a point that does not depend on who looks: that of lamps, and the least ambient light. 1 is daylight. */
export function lightAt(game: Simulation, point: Point): number {
  const { minimum, color } = ambientOf(game);
  return minimum * strengthOf(color) + lightsOf(game).steadyStrength(Math.floor(point.x), Math.floor(point.y), point);
}

/** Brings a player's sight and memory up to date. Returns whether either changed. */
export function updateVision(game: Simulation, player: PlayerState): boolean {
  const fovChanged = updateFov(game.world, player.vision, player);
  const isLit = lightTestFor(game, player);
  // In the dark, a step inside one cell, or a lamp that moves, can show something new.
  const remembered = (fovChanged || isLit !== undefined) && remember(player.vision, isLit?.cell);
  return fovChanged || remembered;
}

/** No player or thing has this id. */
export const VIEWER_ID = 0;

/** A player who is not in the game, used as a camera. They have the first player's flashlight and ambient light. */
export function makeViewer(game: Simulation, pose: Readonly<Pose>): PlayerState {
  const flashlight = game.players.length > 0 ? game.players[0].flashlight : game.map.flashlight?.on;
  const viewer = { ...makePlayer(VIEWER_ID, '', 0, pose), flashlight, ownLight: game.players[0]?.ownLight };
  updateVision(game, viewer);
  return viewer;
}
