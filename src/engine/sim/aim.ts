import { aimCost, cos, sin, tan } from '../world/math.ts';
import { type Hit, type Point, trace } from '../world/ray.ts';
import { EYE } from './body.ts';
import type { Simulation } from './game.ts';
import type { PlayerState } from './player.ts';
import type { Usable } from './rule.ts';
import type { ThingState } from './things.ts';

/** The reach, in cells, for using things and for building. */
export const USE_REACH = 2;
const BUILD_REACH = 5;
/** Degrees to either side within which a thing can be used. */
const USE_SPREAD = 30;
/** Degrees to either side that are tried in turn, since a terminal's keys make for rough aim. */
const SWEEP = [0, -20, 20, -40, 40];

const eyeOf = ({ x, y, z }: Point): Point => ({ x, y, z: z + EYE });

/** Whether nothing solid lies between the eyes of two bodies. */
export function isInReach(game: Simulation, from: Point, to: Point): boolean {
  return !trace(game.world, eyeOf(from), to.x - from.x, to.y - from.y, to.z - from.z, 1);
}

/** The wanted thing within reach that is nearest, and closest to the middle of the player's view. */
export function reachForThing(
  game: Simulation,
  player: PlayerState,
  isWanted: (thing: ThingState) => boolean,
): ThingState | undefined {
  let best: ThingState | undefined;
  let lowestCost = Infinity;
  for (const thing of game.things.near(player.x, player.y, USE_REACH).filter(isWanted)) {
    const cost = aimCost(player, thing, USE_REACH, USE_SPREAD);
    if (cost >= lowestCost || !isInReach(game, player, thing)) continue;
    best = thing;
    lowestCost = cost;
  }
  return best;
}

/** Calls `offer` with the blocks in reach at the player's eye level, and returns its first result. */
export function reachFor(
  game: Simulation,
  player: PlayerState,
  offer: (block: Point) => Usable | undefined,
): Usable | undefined {
  for (const turn of SWEEP) {
    const angle = player.angle + turn;
    const hit = trace(game.world, eyeOf(player), cos(angle), sin(angle), 0, USE_REACH);
    const usable = hit && offer({ x: hit.x, y: hit.y, z: hit.z });
    if (usable) return usable;
  }
  return undefined;
}

/** What the use key would act on. */
export function findUsable(game: Simulation, player: PlayerState): Usable | undefined {
  for (const rule of game.rulesWith.usable) {
    const usable = rule.usable?.(game.api, player);
    if (usable) return usable;
  }
  return undefined;
}

/** The block under the crosshair, where building is allowed. */
export function aimedBlock(game: Simulation, player: PlayerState): Hit | undefined {
  if (game.map.palette.length === 0) return undefined;
  return trace(game.world, eyeOf(player), cos(player.angle), sin(player.angle), tan(player.pitch), BUILD_REACH);
}
