import { bearing, length } from '../world/math.ts';
import type { Game } from './game.ts';
import { advance } from './monsters.ts';
import type { Player } from './player.ts';
import type { Thing } from './things.ts';

/** People stroll while a player is within this many cells. */
export const STROLLS_WITHIN = 16;
const LEASH = 3;
const PERSONAL_SPACE = 1.2;

/** One tick of a townsperson: stroll a little, stand a little, and keep near home. */
export function wander(game: Game, person: Thing): void {
  const { random } = game;
  const isWithin = (player: Player, reach: number): boolean => length(player.x - person.x, player.y - person.y) < reach;
  if (person.action === 'walk') {
    game.revision++;
    const met = game.players.some((player) => isWithin(player, PERSONAL_SPACE));
    // Someone who is met stops soon, but not at once, or they could block a doorway for good.
    if (met) person.readyAt = Math.min(person.readyAt, game.ticks + 20);
    if (game.ticks < person.readyAt && advance(game, person, person.angle)) return;
    person.begin('stand', game.ticks);
    person.readyAt = game.ticks + random.between(90, 300);
  } else if (!game.players.some((player) => isWithin(player, 2 * STROLLS_WITHIN))) {
    game.awake.delete(person);
  } else if (game.ticks >= person.readyAt) {
    const homeX = person.home.x - person.x;
    const homeY = person.home.y - person.y;
    person.angle = length(homeX, homeY) > LEASH ? bearing(homeX, homeY) : 45 * random.between(0, 7);
    person.begin('walk', game.ticks);
    person.readyAt = game.ticks + random.between(60, 180);
  }
}
