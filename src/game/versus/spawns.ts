import { type Game, math, type Player, type Point } from 'raycast-term/core';

const { length } = math;

/** Cells. Being out of a rival's sight counts as this much more distance; and as far off as this is safe enough. */
const COVER = 8;
const SAFE = 16;
/** Nearer than this, cover counts for nothing. */
const LEAST = 2;

/** Moves a player to the flag that is safest from all rivals. With few flags, it is to a place near the start that is safe, or else apart. */
export function moveToSafety(game: Game, player: Player): void {
  const { start } = game.map;
  const rivals = game.players.filter((other) => other.id !== player.id && other.health > 0);
  const safety = (place: Point): number =>
    Math.min(
      SAFE,
      ...rivals.map((rival) => {
        const gap = length(rival.x - place.x, rival.y - place.y);
        return gap < LEAST || game.sees(rival, place) ? gap : gap + COVER;
      }),
    );
  const flags = game.map.things.filter(({ kind }) => kind.base === 'flag');
  if (flags.length < 2) {
    for (const least of [SAFE, COVER, LEAST, 0])
      if (game.move(player.id, start, (place) => safety(place) >= least)) break;
    return;
  }
  // A random number settles ties, so that nobody can wait at the one place.
  const [{ flag }] = flags
    .map((flag) => ({ flag, worth: safety(flag) + game.random() }))
    .sort((a, b) => b.worth - a.worth);
  game.move(player.id, { ...flag, pitch: 0 }, () => true);
}
