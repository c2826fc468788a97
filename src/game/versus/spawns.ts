import { type Game, math, type Place, type Player, type Point } from 'raycast-term/core';

const { length } = math;

/** Cells. Being out of a rival's sight counts as this much more distance; and as far off as this is safe enough. */
const COVER = 8;
const SAFE = 16;
/** Nearer than this, cover counts for nothing. */
const LEAST = 2;

/** The flag that is safest from all rivals. With few flags, a place near the start that is safe, or else apart. */
export function safestPlace(game: Game, player: Player): Place {
  const { start } = game.map;
  const rivals = game.players.filter((other) => other.id !== player.id && other.health > 0);
  const safety = (place: Point): number =>
    Math.min(
      SAFE,
      ...rivals.map((rival) => {
        const gap = length(rival.x - place.x, rival.y - place.y);
        return gap < LEAST || game.isInReach(rival, place) ? gap : gap + COVER;
      }),
    );
  const flags = game.map.things.filter(({ kind }) => kind.base === 'flag');
  if (flags.length < 2) {
    const near = (least: number): Point | undefined => game.findPlace(start, (place) => safety(place) >= least);
    return { ...start, ...(near(SAFE) ?? near(COVER) ?? near(LEAST)) };
  }
  // A random number settles ties, so that nobody can wait at the one place.
  const [{ flag }] = flags
    .map((flag) => ({ flag, worth: safety(flag) + game.random() }))
    .sort((a, b) => b.worth - a.worth);
  return { x: flag.x, y: flag.y, z: flag.z, angle: flag.angle, pitch: 0 };
}
