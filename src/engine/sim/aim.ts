import { bearing, cos, sin, tan, turnTo } from '../world/math.ts';
import { type Hit, type Point, trace } from '../world/ray.ts';
import { distance, EYE } from './body.ts';
import type { Game, Sighting, Usable } from './game.ts';
import type { Player } from './player.ts';
import type { Thing } from './things.ts';

/** Cells from which things can be used, and blocks built on. */
const USE_REACH = 2;
const BUILD_REACH = 5;
/** Degrees to either side within which a thing can be used. */
const USE_SPREAD = 30;
/** Degrees to either side that are tried in turn, since a terminal's keys make for rough aim. */
const SWEEP = [0, -20, 20, -40, 40];

export const eyeOf = ({ x, y, z }: Point): Point => ({ x, y, z: z + EYE });

/** Whether nothing solid lies between the eyes of two bodies. */
export function isInReach(game: Game, from: Point, to: Point): boolean {
  return !trace(game.world, eyeOf(from), to.x - from.x, to.y - from.y, to.z - from.z, 1);
}

/**
 * The best within `reach` cells and `spread` degrees of where a player faces, which is near and near the middle: of the
 * wanted things, and of any `others`.
 */
export function aimAt<Other extends Player = never>(
  game: Game,
  player: Player,
  reach: number,
  spread: number,
  isWanted: (thing: Thing) => boolean,
  others: readonly (Sighting & { readonly target: Other })[] = [],
): Thing | Other | undefined {
  const things = game.things.near(player.x, player.y, reach).filter(isWanted);
  let best: Thing | Other | undefined;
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

/** The best of the wanted things that a player could be reaching for. */
export const reachForThing = (game: Game, player: Player, isWanted: (thing: Thing) => boolean): Thing | undefined =>
  aimAt<never>(game, player, USE_REACH, USE_SPREAD, isWanted);

export const rivalsOf = (game: Game, player: Player): Sighting[] =>
  game.rules.flatMap((rule) => rule.rivals?.(game, player) ?? []);

/** What `offer` first makes of the blocks at eye level that a player could be reaching for. */
export function reachFor(game: Game, player: Player, offer: (block: Point) => Usable | undefined): Usable | undefined {
  for (const turn of SWEEP) {
    const angle = player.angle + turn;
    const hit = trace(game.world, eyeOf(player), cos(angle), sin(angle), 0, USE_REACH);
    const usable = hit && offer({ x: hit.x, y: hit.y, z: hit.z });
    if (usable) return usable;
  }
  return undefined;
}

/** What Space would act on. */
export function findUsable(game: Game, player: Player): Usable | undefined {
  for (const rule of game.rules) {
    const usable = rule.usable?.(game, player);
    if (usable) return usable;
  }
  return undefined;
}

/** The block under the crosshair, where building is allowed. */
export function aimedBlock(game: Game, player: Player): Hit | undefined {
  if (game.map.palette.length === 0) return undefined;
  return trace(game.world, eyeOf(player), cos(player.angle), sin(player.angle), tan(player.pitch), BUILD_REACH);
}
