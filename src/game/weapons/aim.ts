// What a player is pointing at.

import { type Entity, type Game, math, type Player, type Thing } from 'raycast-term/core';
import type { Sighting } from '../versus/rewind.ts';

type Target = Omit<Sighting, 'target'> & { readonly target: Entity };

export const targetsNear = (game: Game, player: Player, reach: number, wanted: (thing: Thing) => boolean): Target[] =>
  game
    .thingsNear(player, reach)
    .filter(wanted)
    .map((thing) => ({ target: thing, at: thing, from: player }));

/** The nearest and most central of the `wanted` things and the `rivals`, within `reach` cells and `spread` degrees. */
export function aim(
  game: Game,
  player: Player,
  wanted: (thing: Thing) => boolean,
  { reach, spread }: { readonly reach: number; readonly spread: number },
  rivals: readonly Sighting[] = [],
): Entity | undefined {
  let best: Entity | undefined;
  let lowestCost = Infinity;
  for (const { target, at, from } of [...targetsNear(game, player, reach, wanted), ...rivals]) {
    const cost = math.aimCost(from, at, reach, spread);
    if (cost >= lowestCost || !game.sees(from, at)) continue;
    best = target;
    lowestCost = cost;
  }
  return best;
}
