// What one use of a weapon hits.

import { type Entity, type Game, isPlayer, math, type Player, type Point, type Thing } from 'raycast-term/core';
import { rivalsOf } from '../versus/versus.ts';
import { aim, targetsNear } from './aim.ts';
import { knockBack } from './knockback.ts';
import { shotOf, type Weapon } from './legend.ts';

const { bearing, cos, distance, sin, tan } = math;

/** Degrees. A prop is hit in preference to an enemy only if the player points at it this exactly. */
const EXACT_AIM = 3;
/** Cells. A pellet hits a body whose middle is this near to its line. */
const PELLET_RADIUS = 0.38;

const isAlive = (thing: Thing): boolean => thing.health > 0;

export function strike(game: Game, player: Player, weapon: Weapon): void {
  const { damage, shoots, pellets = 1, spread, knockback } = weapon;
  const { id, x, y, z, angle, pitch } = player;
  const target = findTarget(game, player, weapon);
  if (shoots) {
    const ahead = { x: cos(angle), y: sin(angle), z: tan(pitch) };
    const direction = target ? { x: target.x - x, y: target.y - y, z: target.z - z } : ahead;
    const kind = shotOf(game, shoots);
    const shot = knockback && kind ? { ...kind, knockback } : shoots;
    for (const turn of fan(pellets, spread))
      game.shoot(id, shot, turn === 0 ? direction : turned(direction, turn), damage);
  } else if (pellets > 1) scatter(game, player, weapon, target);
  else if (target) {
    game.hurt(target.id, damage, id);
    knockBack(game, target, player, knockback);
  }
}

function findTarget(game: Game, player: Player, weapon: Weapon): Entity | undefined {
  const rivals = rivalsOf(game, player);
  const best = aim(game, player, isAlive, weapon, rivals);
  if (!best || isPlayer(best) || !best.traits.breakable) return best;
  return (
    aim(game, player, isAlive, { ...weapon, spread: Math.min(weapon.spread, EXACT_AIM) }, rivals) ??
    aim(game, player, (thing) => isAlive(thing) && !thing.traits.breakable, weapon, rivals) ??
    best
  );
}

/** Evenly spaced angles from −`spread` to `spread`. */
const fan = (count: number, spread: number): number[] =>
  Array.from({ length: count }, (_, i) => (count === 1 ? 0 : spread * ((2 * i) / (count - 1) - 1)));

/** A direction, turned clockwise by some degrees. */
export const turned = ({ x, y, z }: Point, turn: number): Point => ({
  x: x * cos(turn) - y * sin(turn),
  y: x * sin(turn) + y * cos(turn),
  z,
});

/** Each pellet stops at the first body on its line. The fan is centred on the target, if there is one. */
function scatter(game: Game, player: Player, weapon: Weapon, target: Entity | undefined): void {
  const { damage, reach, spread, pellets = 1, knockback = 0 } = weapon;
  // A rival is judged by where they were on this player's screen.
  const bodies = [...targetsNear(game, player, reach, isAlive), ...rivalsOf(game, player)]
    .map(({ target, at, from }) => ({ target, at, from, range: distance(at, from), hits: 0 }))
    .filter(({ at, from, range }) => range <= reach && game.sees(from, at))
    .sort((a, b) => a.range - b.range);
  const aimed = bodies.find((body) => body.target.id === target?.id);
  const middle = aimed ? bearing(aimed.at.x - aimed.from.x, aimed.at.y - aimed.from.y) : player.angle;
  for (const turn of fan(pellets, spread)) {
    const [dx, dy] = [cos(middle + turn), sin(middle + turn)];
    const body = bodies.find(({ at, from }) => {
      const [x, y] = [at.x - from.x, at.y - from.y];
      return x * dx + y * dy > 0 && Math.abs(x * dy - y * dx) < PELLET_RADIUS;
    });
    if (body) body.hits++;
  }
  for (const { target: body, hits } of bodies) {
    if (hits === 0) continue;
    game.hurt(body.id, hits * damage, player.id);
    knockBack(game, body, player, (knockback * hits) / pellets);
  }
}
