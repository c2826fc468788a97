import { isInReach } from '../../../engine/sim/aim.ts';
import { random } from '../../../engine/sim/calls/change.ts';
import { freePose, nearestPlace } from '../../../engine/sim/calls/players.ts';
import type { Game } from '../../../engine/sim/game.ts';
import type { Pose } from '../../../engine/sim/map.ts';
import type { Player } from '../../../engine/sim/player.ts';
import { length } from '../../../engine/world/math.ts';
import type { Point } from '../../../engine/world/ray.ts';

/** Cells. Being out of a rival's sight counts as this much more distance; and as far off as this is safe enough. */
const COVER = 8;
const SAFE = 16;
/** Nearer than this, cover counts for nothing. */
const LEAST = 2;

/** The flag that is safest from all rivals. With few flags, a place near the start that is safe, or else apart. */
export function safestPlace(game: Game, player: Player): Pose {
  const { start } = game.map;
  const rivals = game.players.filter((other) => other !== player && other.health > 0);
  const safety = (place: Point): number =>
    Math.min(
      SAFE,
      ...rivals.map((rival) => {
        const gap = length(rival.x - place.x, rival.y - place.y);
        return gap < LEAST || isInReach(game, rival, place) ? gap : gap + COVER;
      }),
    );
  const flags = game.map.things.filter(({ kind }) => kind.base === 'flag');
  if (flags.length < 2) {
    const near = (least: number): Point | undefined => nearestPlace(game, start, (place) => safety(place) >= least);
    return freePose(game, { ...start, ...(near(SAFE) ?? near(COVER) ?? near(LEAST)) }, player);
  }
  // Chance settles ties, so that nobody can wait at the one place.
  const [{ flag }] = flags
    .map((flag) => ({ flag, worth: safety(flag) + random(game) }))
    .sort((a, b) => b.worth - a.worth);
  return freePose(game, { x: flag.x, y: flag.y, z: flag.z, angle: flag.angle, pitch: 0 }, player);
}
