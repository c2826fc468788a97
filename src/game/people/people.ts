import { type Game, math, PLAYER_COLORS, type Rule, type Thing } from 'raycast-term/core';
import { adventurer, baker, child, elder, farmer } from './art.ts';

const { bearing, length } = math;

/** Cells. People stop strolling when every player is further off than this. */
const SLEEP_DISTANCE = 32;
const HOME_RANGE = 3;
const PERSONAL_SPACE = 1.2;

const strolls = ({ traits }: Thing): boolean => traits.health === undefined && (traits.speed ?? 0) > 0;

/** Anything with `speed` and no `health` strolls near where it began. The figures of the players are here too. */
export const people: Rule = {
  id: 'builtin:people',
  kinds: {
    farmer: { speed: 0.6, says: 'Fine weather today.' },
    baker: { speed: 0.6, says: 'The bread is still warm.' },
    elder: { speed: 0.4, says: 'Mind how you go.' },
    child: { speed: 1, says: 'Race you!' },
  },
  sprites: {
    farmer,
    baker,
    elder,
    child,
    ...Object.fromEntries(PLAYER_COLORS.map((color, i) => [`player-${i}`, () => adventurer(color)])),
  },
  near(game, thing) {
    if (!thing.awake && thing.solid && strolls(thing)) game.update(thing.id, { awake: true });
  },
  eachThing(game, thing) {
    if (strolls(thing)) stroll(game, thing);
  },
};

/** Walks a little, stands a little, and keeps near home. */
function stroll(game: Game, person: Thing): void {
  const { id, x, y, home } = person;
  const hasPlayerWithin = (reach: number): boolean =>
    game.playersNear(person).some((player) => length(player.x - x, player.y - y) < reach);
  if (person.action === 'walk') {
    // Someone who meets a player stops soon, but not at once, or they could block a doorway for good.
    if (hasPlayerWithin(PERSONAL_SPACE)) game.update(id, { readyAt: Math.min(person.readyAt, game.ticks + 20) });
    if (game.ticks < person.readyAt && game.walk(id, person.angle)) return;
    game.update(id, { action: 'stand', readyAt: game.ticks + game.random(90, 300) });
  } else if (!hasPlayerWithin(SLEEP_DISTANCE)) {
    game.update(id, { awake: false });
  } else if (game.ticks >= person.readyAt) {
    const isFar = length(home.x - x, home.y - y) > HOME_RANGE;
    const angle = isFar ? bearing(home.x - x, home.y - y) : 45 * game.random(0, 7);
    game.update(id, { angle, action: 'walk', readyAt: game.ticks + game.random(60, 180) });
  }
}
