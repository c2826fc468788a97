// A player with no tactics, whom the campaign has to beat.

import { ATTACK, IDLE, TURN_RATE } from '../../src/engine/sim/intent.ts';
import type { ThingState } from '../../src/engine/sim/things.ts';
import { bearing, clamp, turnTo } from '../../src/engine/world/math.ts';
import { playThrough } from './bot.ts';
import type { Moves, Pilot } from './pilot.ts';
import { distance, isOpenWay } from './routes.ts';

/** Cells. */
const CHARGES_FROM = 9;

/** Finds its way as the careful bot does, but walks straight at the nearest monster with the attack key held. */
export function* walkIn(pilot: Pilot): Moves {
  const { game, player } = pilot;
  const isEnemy = (thing: ThingState): boolean =>
    thing.awake && thing.health > 0 && Boolean(thing.traits.speed) && isOpenWay(game, player, thing);
  const nearestEnemy = (): ThingState | undefined =>
    game.things
      .near(player.x, player.y, CHARGES_FROM)
      .sort((a, b) => distance(player, a) - distance(player, b))
      .find(isEnemy);
  for (const intent of playThrough(pilot)) {
    yield intent;
    for (let enemy = nearestEnemy(); enemy; enemy = nearestEnemy()) {
      const off = turnTo(player.angle, bearing(enemy.x - player.x, enemy.y - player.y));
      const turn = Math.round(clamp(100 * off, -TURN_RATE, TURN_RATE));
      yield { ...IDLE, walk: Math.abs(off) < 45 ? 100 : 0, turn, buttons: ATTACK };
    }
  }
}
