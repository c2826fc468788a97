import { bearing, cos, length, sin, turnTo } from '../world/math.ts';
import { type Point, trace } from '../world/ray.ts';
import { EYE } from './body.ts';
import type { Game } from './game.ts';
import { TICKS_PER_SECOND } from './intent.ts';
import { makeSound, tell } from './messages.ts';
import { Mover, moverAt, operate } from './movers.ts';
import type { Player } from './player.ts';
import { isWanderer, type Thing } from './things.ts';

const REACH = 2;
/** Degrees to either side that are tried in turn, since a terminal's keys make for rough aim. */
const SWEEP = [0, -20, 20, -40, 40];
/** Ticks for which someone spoken to stands still. */
const LISTENS = 5 * TICKS_PER_SECOND;

export const eyeOf = ({ x, y, z }: Point): Point => ({ x, y, z: z + EYE });

/** Whether nothing solid lies between the eyes of two bodies. */
export function isInReach(game: Game, from: Point, to: Point): boolean {
  return !trace(game.world, eyeOf(from), to.x - from.x, to.y - from.y, to.z - from.z, 1);
}

/** The best of the things within `reach` cells and `spread` degrees of where a player faces: near, and near the middle. */
export function aimAt(
  game: Game,
  player: Player,
  reach: number,
  spread: number,
  isWanted: (thing: Thing) => boolean,
): Thing | undefined {
  let best: Thing | undefined;
  let lowestCost = Infinity;
  for (const thing of game.things.near(player.x, player.y, reach)) {
    if (!isWanted(thing)) continue;
    const distance = length(length(thing.x - player.x, thing.y - player.y), thing.z - player.z);
    const off = Math.abs(turnTo(player.angle, bearing(thing.x - player.x, thing.y - player.y)));
    const cost = distance * (1 + off / spread);
    // The nearer a thing is, the wider it looks.
    if (distance > reach || off > spread + 15 / distance || cost >= lowestCost) continue;
    if (!isInReach(game, player, thing)) continue;
    best = thing;
    lowestCost = cost;
  }
  return best;
}

function findUsable(game: Game, player: Player): Thing | Mover | undefined {
  const speaker = aimAt(game, player, REACH, 30, ({ kind }) => (kind.says?.length ?? 0) > 0);
  if (speaker) return speaker;
  const underfoot = moverAt(game.world, Math.floor(player.x), Math.floor(player.y), Math.floor(player.z - 0.5));
  if (underfoot?.plan.type === 'lift') return underfoot;
  for (const turn of SWEEP) {
    const angle = player.angle + turn;
    const hit = trace(game.world, eyeOf(player), cos(angle), sin(angle), 0, REACH);
    const mover = hit && moverAt(game.world, hit.x, hit.y, hit.z);
    if (mover && mover.plan.type !== 'lift') return mover;
  }
  return undefined;
}

/** The verb for what Space would do. Secret walls keep their secret. */
export function promptFor(game: Game, player: Player): string {
  const usable = findUsable(game, player);
  if (usable instanceof Mover) {
    if (usable.plan.type === 'lift') return usable.delivered && usable.offset === usable.target ? 'ride' : '';
    return usable.plan.type === 'door' && usable.target === 0 ? 'open' : '';
  }
  return usable ? (isWanderer(usable.kind) ? 'talk' : 'read') : '';
}

export function use(game: Game, player: Player): void {
  const usable = findUsable(game, player);
  if (usable instanceof Mover) operate(game, player, usable);
  else if (usable?.kind.says) {
    const { name, says } = usable.kind;
    tell(game, player, says[usable.spoken++ % says.length], name);
    makeSound(game, 'talk', usable);
    usable.angle = bearing(player.x - usable.x, player.y - usable.y);
    usable.begin('stand', game.ticks);
    usable.readyAt = game.ticks + LISTENS;
  }
}
