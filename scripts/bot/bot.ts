// The bot's head: it does the nearest thing that is worth doing, and leaves when nothing is.

import type { Game } from '../../src/core/sim/game.ts';
import { type Intent, TICKS_PER_SECOND, USE } from '../../src/core/sim/intent.ts';
import { isMonster } from '../../src/core/sim/kinds.ts';
import { moverAt } from '../../src/core/sim/movers.ts';
import { FULL_HEALTH } from '../../src/core/sim/player.ts';
import { stepAlone } from '../../src/core/sim/step.ts';
import type { Thing } from '../../src/core/sim/things.ts';
import type { Point } from '../../src/core/world/ray.ts';
import type { Moves, Pilot } from './pilot.ts';
import { distance, findRoute, middleOf } from './routes.ts';

const MAX_MINUTES = 20;
/** Cells that it will go out of its way to heal, unless it is badly hurt. */
const DETOUR = 8;

/** The things that stand in a cell. */
export const thingsAt = (game: Game, place: Point): Thing[] =>
  game.things.near(place.x, place.y, 0.5).filter(({ z }) => z === place.z);

/** Takes every key, tool and treasure that it can reach, pushes every secret wall, heals, and goes to the exit. */
export function* playThrough(pilot: Pilot): Moves {
  const { game, player } = pilot;
  const isWorthTaking = (thing: Thing): boolean => {
    const { key, tool, score, heals = Infinity } = thing.kind;
    const isHandy = distance(player, thing) < DETOUR && Math.abs(thing.z - player.z) < 1;
    const isNeeded = player.health + heals <= FULL_HEALTH && (isHandy || player.health < FULL_HEALTH / 2);
    return !isMonster(thing.kind) && Boolean(key || tool || score || isNeeded);
  };
  const secrets = new Set(game.map.movers.filter(({ type }) => type === 'secret').map(middleOf));
  const secretBy = (place: Point): Point | undefined =>
    [...secrets].find((wall) => wall.z === place.z && distance(wall, place) === 1);

  const plan = (): Point[] | undefined => {
    // A new key is tried only when nothing is left to do without it.
    for (let keys = 0; keys <= game.keys.length; keys++) {
      const locked = { ...game, keys: game.keys.slice(0, keys) };
      const route =
        findRoute(locked, player, (place) => thingsAt(game, place).some(isWorthTaking)) ??
        findRoute(locked, player, (place) => secretBy(place) !== undefined);
      if (route) return route;
    }
    return findRoute(game, player, (place) => thingsAt(game, place).some(({ kind }) => kind.exit));
  };

  while (game.outcome === 'playing') {
    yield* pilot.travel(plan);
    const wall = secretBy(middleOf(player));
    if (wall) {
      secrets.delete(wall);
      yield* pushWall(pilot, wall);
    }
  }
}

function* pushWall(pilot: Pilot, wall: Point): Moves {
  const mover = moverAt(pilot.game.world, Math.floor(wall.x), Math.floor(wall.y), wall.z);
  yield* pilot.face(wall);
  yield* pilot.press(USE);
  yield* pilot.waitUntil(() => mover?.slide.offset === mover?.slide.target);
}

/** Plays moves until they or the game end. Throws, saying where, if they fail or go on for too long. */
export function perform({ game, player }: Pilot, moves: Moves, onTick?: (intents: Intent[]) => void): void {
  try {
    for (const intent of moves) {
      stepAlone(game, intent);
      onTick?.([intent]);
      if (game.outcome === 'won') return;
      if (game.outcome === 'lost') throw new Error('it died');
      if (game.ticks > MAX_MINUTES * 60 * TICKS_PER_SECOND) throw new Error(`it took over ${MAX_MINUTES} minutes`);
    }
  } catch (cause) {
    const at = [player.x, player.y, player.angle, player.z].map((value) => value.toFixed(2));
    throw new Error(`${game.map.name}: the bot failed at ${at}, tick ${game.ticks}: ${(cause as Error).message}`);
  }
}
