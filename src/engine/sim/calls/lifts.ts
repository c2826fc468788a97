import { length } from '../../world/math.ts';
import { fits, isBy, overlaps, RADIUS } from '../body.ts';
import type { EntityState, Simulation } from '../game.ts';
import { TICKS_PER_SECOND } from '../intent.ts';
import type { Mover } from '../movers.ts';
import type { PlayerState } from '../player.ts';
import { setMoverAwake, setSlide, stepMover } from './blocks.ts';
import { makeSound } from './messages.ts';
import { raise, settle, shove } from './motion.ts';

/** Cells a tick. */
const RIDING = 1 / 32;
const EMPTY = 1 / 8;
/** Ticks. Long enough to walk to the middle of a lift before it leaves. */
const WAITS = TICKS_PER_SECOND / 2;
/** An empty lift is called from this far, so that it is there before whoever walks toward its shaft. Further off, it sleeps. */
const CALLED_FROM = 4;

/** One tick of the lifts. One takes whoever steps on to its other end. When empty, it hurries to the end where someone is near. */
export function runLifts(game: Simulation): void {
  for (const player of game.players) wakeLifts(game, player);
  for (const id of game.awakeMovers.toSorted((a, b) => a - b)) {
    const lift = game.movers[id];
    if (lift.plan.type !== 'lift') continue;
    if (lift.slide.offset === lift.slide.target) decideTrip(game, lift, lift.plan.rise);
    if (lift.slide.offset !== lift.slide.target) travel(game, lift);
  }
}

function wakeLifts(game: Simulation, player: PlayerState): void {
  game.moversByRegion.around(player.x, player.y, CALLED_FROM + 1, (movers) => {
    for (const lift of movers) {
      if (lift.plan.type !== 'lift' || !isBy(lift.plan, player, CALLED_FROM) || game.awakeMovers.includes(lift.id))
        continue;
      setMoverAwake(game, lift, true);
      // As if it had been waiting, empty, up to the tick before.
      setSlide(game, lift, { dueAt: game.ticks - 1 + WAITS });
    }
  });
}

function decideTrip(game: Simulation, lift: Mover, rise: number): void {
  const { offset } = lift.slide;
  const otherEnd = rise - offset;
  const isAt = (end: number, reach: number): boolean =>
    game.players.some(
      (player) =>
        isBy(lift.plan, player, reach) && Math.abs(player.z - (lift.plan.z + 1 + end)) < Math.min(1.2, rise / 2),
    );
  const ridden = isAt(offset, 0.5);
  // With players at both ends, whoever is right beside the shaft goes first.
  const called = !ridden && isAt(otherEnd, isAt(offset, CALLED_FROM) ? 1.5 : CALLED_FROM) && !isAt(offset, 1.5);
  const delivered = lift.slide.delivered && ridden;
  if (!ridden || delivered) setSlide(game, lift, { delivered, dueAt: game.ticks + WAITS });
  if (called || game.ticks >= lift.slide.dueAt) {
    setSlide(game, lift, { target: otherEnd, speed: called ? EMPTY : RIDING, delivered: true });
    makeSound(game, 'lift', lift.plan);
  } else if (!game.players.some((player) => isBy(lift.plan, player, CALLED_FROM))) setMoverAwake(game, lift, false);
}

/** Moves one tick's distance, unless someone is in the way and cannot be carried. */
function travel(game: Simulation, lift: Mover): void {
  const { plan, bounds } = lift;
  const oldTop = bounds.z1;
  const { met, stuck } = stepMover(game, lift, ({ x, y }) => !fits(game.world, { x, y, z: bounds.z1 }));
  for (const body of stuck) makeRoom(game, lift, body);
  if (stuck.length > 0) return;
  // Things feel gravity only while they walk, so whatever lies or stands on a lift is kept on it from here.
  for (const thing of game.things.near(plan.x + 0.5, plan.y + 0.5, 0.5 + RADIUS)) {
    if (thing.z !== oldTop) continue;
    if (overlaps(bounds, thing)) raise(game, thing, bounds.z1);
    settle(game, thing);
  }
  for (const body of met) raise(game, body, bounds.z1);
}

/** A rider who leans out under a ledge is drawn toward the middle. If that is no help, the lift goes back down. */
function makeRoom(game: Simulation, lift: Mover, body: EntityState): void {
  const { x, y } = body;
  const toX = lift.plan.x + 0.5 - x;
  const toY = lift.plan.y + 0.5 - y;
  if (length(toX, toY) > 0.1) shove(game, body, toX / 8, toY / 8);
  if (body.x === x && body.y === y) setSlide(game, lift, { target: 0 });
}
