import { createGame } from '../dist/engine/game.js';
import { footing } from '../dist/engine/sim/body.js';
import { addPlayer } from '../dist/engine/sim/calls/players.js';
import type { Simulation } from '../dist/engine/sim/game.js';
import { ATTACK, IDLE, type Intent, TICKS_PER_SECOND, TURN_RATE, USE, WALK_SPEED } from '../dist/engine/sim/intent.js';
import type { MapData } from '../dist/engine/sim/map.js';
import { missingKey, moverAt } from '../dist/engine/sim/movers.js';
import type { PlayerState } from '../dist/engine/sim/player.js';
import { stepAlone } from '../dist/engine/sim/step.js';
import { bearing, length, turnTo } from '../dist/engine/world/math.js';
import type { Point } from '../dist/engine/world/ray.js';

/** A cell this near to one already walked through is not worth going to. */
const SEEN = 3;
/** Degrees off course at which the walker stops to turn. */
const SHARP = 30;
const STRIDE = WALK_SPEED / TICKS_PER_SECOND;

const distance = (a: Point, b: Point): number => length(a.x - b.x, a.y - b.y);
const doorAt = (game: Simulation, { x, y, z }: Point) => {
  const mover = moverAt(game.world, Math.floor(x), Math.floor(y), Math.round(z));
  return mover?.plan.type === 'door' ? mover : undefined;
};

/** The middles of the cells on the shortest way to a wanted one, round props, locked doors and the exit. */
function findRoute(game: Simulation, from: Point, isWanted: (cell: Point) => boolean): Point[] | undefined {
  const routes = [[{ x: Math.floor(from.x) + 0.5, y: Math.floor(from.y) + 0.5, z: from.z }]];
  const reached = new Set<string>();
  for (const route of routes) {
    const last = route[route.length - 1];
    if (route.length > 1 && isWanted(last)) return route.slice(1);
    for (let side = 0; side < 4; side++) {
      const next = { x: last.x + [1, 0, -1, 0][side], y: last.y + [0, 1, 0, -1][side], z: last.z };
      const door = doorAt(game, next);
      if (!door || missingKey(game, door)) next.z = footing(game.world, next.x - 0.5, next.y - 0.5, last.z);
      const key = `${next.x},${next.y},${next.z}`;
      const isTaken = game.things
        .near(next.x, next.y, 1)
        .some((thing) => distance(thing, next) < 0.5 && (thing.traits.exit || (thing.solid && !thing.traits.speed)));
      if (Number.isNaN(next.z) || isTaken || reached.has(key)) continue;
      reached.add(key);
      routes.push([...route, next]);
    }
  }
  return undefined;
}

/** Steers a player through every room it can reach, again and again, with a held key's speeds. */
function* tour(game: Simulation, player: PlayerState): Generator<Intent> {
  let trail: Point[] = [];
  const move = (walk: number, side: number, buttons = 0): Intent => {
    const threatened = game.things.near(player.x, player.y, 2).some(({ health }) => health > 0);
    return { ...IDLE, walk, turn: side * TURN_RATE, buttons: buttons | (threatened ? ATTACK : 0) };
  };
  function* glance(buttons = 0): Generator<Intent> {
    for (let n = 0; n < 24; n++) yield move(0, n < 12 ? 1 : -1, n === 0 ? buttons : 0);
  }

  for (;;) {
    const route = findRoute(game, player, (cell) => trail.every((past) => distance(past, cell) > SEEN));
    if (!route && trail.length <= 1) throw new Error('the map has nowhere to walk to');
    if (!route) trail = trail.slice(-1);
    for (const cell of route ?? []) {
      while (distance(player, cell) > 0.45) {
        const off = turnTo(player.angle, bearing(cell.x - player.x, cell.y - player.y));
        const before = { x: player.x, y: player.y, z: player.z };
        if (Math.abs(off) > SHARP) yield move(0, Math.sign(off));
        else if ((doorAt(game, cell)?.slide.offset ?? 1) < 0.7) yield* glance(USE);
        else {
          yield move(100, Math.abs(off) > TURN_RATE / 100 ? Math.sign(off) : 0);
          // Held up by a monster: keep the view moving while it is fought.
          if (distance(player, before) < STRIDE / 2) yield* glance();
        }
      }
      trail.push(cell);
    }
  }
}

/**
 * The benchmarks' walk: one Intent a tick for the only player of `createGame(map)`, monsters included.
 * It is always walking or turning at full speed, and the same on every run. It fights badly, and throws if it dies.
 */
export function fixedWalk(map: MapData, ticks: number): Intent[] {
  const game = createGame(map);
  const intents: Intent[] = [];
  for (const intent of tour(game, addPlayer(game, 'walker'))) {
    if (intents.length === ticks) break;
    intents.push(intent);
    stepAlone(game, intent);
    if (game.outcome !== 'playing') throw new Error(`the walk was ${game.outcome} after ${game.ticks} ticks`);
  }
  return intents;
}

/** A tick of the walk, for the library's `step`. */
export const toInput = ({ walk, strafe, turn, buttons }: Intent) => ({
  walk: walk / 100,
  strafe: strafe / 100,
  turn: turn / TURN_RATE,
  use: Boolean(buttons & USE),
  attack: Boolean(buttons & ATTACK),
});
