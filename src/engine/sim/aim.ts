import { bearing, cos, distance, sin, tan, turnTo } from '../world/math.ts';
import { type Hit, type Point, trace } from '../world/ray.ts';
import { EYE } from './body.ts';
import type { Player, Sighting } from './entities.ts';
import type { Simulation } from './game.ts';
import type { PlayerState } from './player.ts';
import type { Usable } from './rule.ts';
import type { ThingState } from './things.ts';

/** The reach, in cells, for using things and for building. */
export const USE_REACH = 2;
const BUILD_REACH = 5;
/** Degrees to either side within which a thing can be used. */
export const USE_SPREAD = 30;
/** Degrees to either side that are tried in turn, since a terminal's keys make for rough aim. */
const SWEEP = [0, -20, 20, -40, 40];

const eyeOf = ({ x, y, z }: Point): Point => ({ x, y, z: z + EYE });

/** Whether nothing solid lies between the eyes of two bodies. */
export function isInReach(game: Simulation, from: Point, to: Point): boolean {
  return !trace(game.world, eyeOf(from), to.x - from.x, to.y - from.y, to.z - from.z, 1);
}

/**
 * The best within `reach` cells and `spread` degrees of where a player faces, which is near and near the middle: of the
 * wanted things, and of any `others`.
 */
export function aimAt<Other extends Player = never>(
  game: Simulation,
  player: PlayerState,
  reach: number,
  spread: number,
  isWanted: (thing: ThingState) => boolean,
  others: readonly (Sighting & { readonly target: Other })[] = [],
): ThingState | Other | undefined {
  const things = game.things.near(player.x, player.y, reach).filter(isWanted);
  let best: ThingState | Other | undefined;
  let lowestCost = Infinity;
  for (const { target, at, from } of [...things.map((at) => ({ target: at, at, from: player })), ...others]) {
    const range = distance(at, from);
    const off = Math.abs(turnTo(from.angle, bearing(at.x - from.x, at.y - from.y)));
    const cost = range * (1 + off / spread);
    // The nearer a thing is, the wider it looks.
    if (range > reach || off > spread + 15 / range || cost >= lowestCost) continue;
    if (!isInReach(game, from, at)) continue;
    best = target;
    lowestCost = cost;
  }
  return best;
}

/** The wanted thing within reach that is nearest, and closest to the middle of the player's view. */
export const reachForThing = (
  game: Simulation,
  player: PlayerState,
  isWanted: (thing: ThingState) => boolean,
): ThingState | undefined => aimAt<never>(game, player, USE_REACH, USE_SPREAD, isWanted);

export const rivalsOf = (game: Simulation, player: PlayerState): Sighting[] =>
  game.rulesWith.rivals.flatMap((rule) => rule.rivals?.(game.api, player) ?? []);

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
