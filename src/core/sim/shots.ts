import { length } from '../world/math.ts';
import { type Point, trace } from '../world/ray.ts';
import { EYE } from './body.ts';
import { woundMonster, woundPlayer } from './combat.ts';
import type { Game } from './game.ts';
import { TICKS_PER_SECOND } from './intent.ts';
import { KINDS, type Kind } from './kinds.ts';
import { Player } from './player.ts';
import type { Thing } from './things.ts';

/** A shot in flight, or the burst where one ended. */
export interface Shot {
  readonly thing: Thing;
  readonly owner: Player | Thing;
  readonly damage: number;
  /** Cells a tick; all 0 for a burst. */
  readonly dx: number;
  readonly dy: number;
  readonly dz: number;
  readonly until: number;
}

/** The side of a shot's billboard, whose middle is the shot. */
const SIZE = 0.4;
/** Shots fly a little below the eye, where they do not hide what they are aimed at. */
const HAND = EYE - 0.12;
const FLIGHT_TICKS = 5 * TICKS_PER_SECOND;
/** Ticks of flight made at once, so that a shot does not begin in the shooter's face. */
const HEAD_START = 5;
const BURST_TICKS = 12;
/** Players' shots hit from further off than monsters' do. */
const HITS_MONSTER = 0.45;
const HITS_PLAYER = 0.3;

export function shootAt(game: Game, owner: Player | Thing, kind: string, damage: number, target: Point): void {
  shoot(game, owner, kind, damage, target.x - owner.x, target.y - owner.y, target.z - owner.z);
}

/** Fires a shot of a built-in kind along (dx, dy, dz). */
export function shoot(
  game: Game,
  owner: Player | Thing,
  name: string,
  damage: number,
  dx: number,
  dy: number,
  dz: number,
): void {
  const kind: Kind = { name, ...KINDS.get(name), size: SIZE, solid: false };
  const pace = (kind.speed ?? 4) / TICKS_PER_SECOND / (length(length(dx, dy), dz) || 1);
  const thing = game.things.add({ kind, x: owner.x, y: owner.y, z: owner.z + HAND - SIZE / 2, angle: owner.angle });
  const until = game.ticks + FLIGHT_TICKS;
  const shot = { thing, owner, damage, dx: dx * pace, dy: dy * pace, dz: dz * pace, until };
  game.shots.add(shot);
  for (let i = 0; i < HEAD_START && game.shots.has(shot); i++) fly(game, shot);
}

/** One tick of a shot. */
export function fly(game: Game, shot: Shot): void {
  const { thing, dx, dy, dz } = shot;
  const { x, y, z } = thing;
  game.revision++;
  if (game.ticks >= shot.until || !game.world.contains(x + dx, y + dy)) {
    game.shots.delete(shot);
    game.things.remove(thing);
  } else if (thing.action === 'stand') {
    // Looking two ticks ahead keeps the burst in front of the wall.
    if (strike(game, shot) || trace(game.world, { x, y, z: z + SIZE / 2 }, dx, dy, dz, 2)) {
      burst(game, shot);
      return;
    }
    thing.x += dx;
    thing.y += dy;
    thing.z += dz;
    game.things.moved(thing, x, y);
  }
}

/** Wounds whoever the shot has reached: a player's shots hit monsters, and a monster's hit players. */
function strike(game: Game, { thing, owner, damage }: Shot): boolean {
  const isHit = (body: Player | Thing, within: number): boolean =>
    body.health > 0 &&
    length(body.x - thing.x, body.y - thing.y) < within &&
    Math.abs(body.z + HAND - thing.z - SIZE / 2) < EYE;
  if (owner instanceof Player) {
    const monster = game.things.near(thing.x, thing.y, HITS_MONSTER).find((other) => isHit(other, HITS_MONSTER));
    if (monster) woundMonster(game, monster, damage, owner);
    return monster !== undefined;
  }
  const player = game.players.find((other) => isHit(other, HITS_PLAYER));
  if (player) woundPlayer(game, player, damage, thing.home);
  return player !== undefined;
}

function burst(game: Game, shot: Shot): void {
  const { kind, x, y, z } = shot.thing;
  game.shots.delete(shot);
  game.things.remove(shot.thing);
  const thing = game.things.add({ kind: { ...kind, sprite: 'spark' }, x, y, z, angle: 0 });
  thing.begin('die', game.ticks);
  game.shots.add({ ...shot, thing, dx: 0, dy: 0, dz: 0, until: game.ticks + BURST_TICKS });
}
