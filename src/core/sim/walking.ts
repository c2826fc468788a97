import { LOWEST } from '../world/chunk.ts';
import type { Material } from '../world/material.ts';
import { clamp, cos, length, sin, wrap } from '../world/math.ts';
import { type Body, fall, GRAVITY, HEIGHT, RADIUS, STEP, slide } from './body.ts';
import { woundPlayer } from './combat.ts';
import type { Game } from './game.ts';
import { type Intent, JUMP, TICKS_PER_SECOND, WALK_SPEED } from './intent.ts';
import { makeSound, tell } from './messages.ts';
import type { Player } from './player.ts';
import type { Thing } from './things.ts';

/** Degrees. Past this, shearing the horizon no longer passes for looking up or down. */
const MAX_PITCH = 50;
/** Whoever falls this far has left the world. */
export const ABYSS = LOWEST - 8;

/** Heights in cells. A hop and a step together stay under half a block, so a maze stays a maze. */
const JUMP_HEIGHT = 1.15;
const HOP_HEIGHT = 0.2;
const WADING = 0.5;
const BURN = 6;
const TICKS_PER_BURN = 24;

/** Moves a body round solid things and along walls. Returns the wall it walked into, if any. */
export function walk(game: Game, body: Body, dx: number, dy: number): Material | undefined {
  const { x, y, z } = body;
  const others = game.things.near(x, y, 1).filter((other) => isInTheWay(other, body));
  let toX = x + dx;
  let toY = y + dy;
  for (const other of others) {
    const distance = length(toX - other.x, toY - other.y);
    if (distance >= 2 * RADIUS || distance === 0) continue;
    const push = Math.min(2 * RADIUS - distance, length(dx, dy)) / distance;
    toX += (toX - other.x) * push;
    toY += (toY - other.y) * push;
  }
  const bumped = slide(game.world, body, toX - x, toY - y);
  // A wall or a second thing may have pushed it back into the first.
  const intrudes = (other: Thing): boolean =>
    length(body.x - other.x, body.y - other.y) < Math.min(2 * RADIUS, length(x - other.x, y - other.y)) - 1e-9;
  if (others.some(intrudes)) {
    body.x = x;
    body.y = y;
    body.z = z;
  }
  return bumped;
}

const isInTheWay = (other: Thing, body: Body): boolean =>
  other.solid && other !== body && Math.abs(other.z - body.z) < HEIGHT;

/** Puts a thing down, at once, on whatever is now under it. */
export function settle(game: Game, thing: Thing): void {
  do fall(game.world, thing);
  while (!thing.ground && thing.z > ABYSS);
  game.things.moved(thing, thing.x, thing.y);
}

/** One tick of a player's turning, walking, jumping and falling. */
export function movePlayer(game: Game, player: Player, intent: Intent): void {
  const { x, y, z, angle, pitch, eyeLag } = player;
  if (intent.turn !== 0) player.angle = wrap(angle + intent.turn / 100);
  if (intent.look !== 0) player.pitch = clamp(pitch + intent.look / 100, -MAX_PITCH, MAX_PITCH);
  stepOut(game, player, intent);

  if (intent.buttons & JUMP && player.ground) {
    player.rise = Math.sqrt(2 * GRAVITY * (game.map.canJump ? JUMP_HEIGHT : HOP_HEIGHT));
    makeSound(game, 'jump', player);
  }
  fall(game.world, player);
  const stepped = player.ground && Math.abs(player.z - z) > STEP / 2 && Math.abs(player.z - z) <= STEP;
  player.eyeLag = clamp(stepped ? eyeLag + z - player.z : eyeLag, -STEP, STEP / 2) * 0.8;
  if (Math.abs(player.eyeLag) < 0.004) player.eyeLag = 0;

  if (player.ground?.surface === 'hurt' && game.ticks >= player.hurtAt + TICKS_PER_BURN)
    woundPlayer(game, player, BURN);
  if (player.z < ABYSS) {
    player.place(game.map.start);
    tell(game, player, 'You fall a long way, and wake where you began.');
  }
  const moved = player.x !== x || player.y !== y;
  if (player.action === (moved ? 'stand' : 'walk')) {
    player.action = moved ? 'walk' : 'stand';
    game.revision++;
  }
  if (moved || player.z !== z || player.angle !== angle || player.pitch !== pitch || eyeLag !== 0) game.revision++;
}

function stepOut(game: Game, player: Player, { walk: forward, strafe }: Intent): void {
  let bumped: Material | undefined;
  if (forward !== 0 || strafe !== 0) {
    // Walking and strafing at once is no faster than either.
    const effort = 1 / Math.max(length(forward, strafe), 100);
    const speed = (effort * WALK_SPEED * (player.ground?.surface === 'slow' ? WADING : 1)) / TICKS_PER_SECOND;
    const aheadX = cos(player.angle) * speed;
    const aheadY = sin(player.angle) * speed;
    bumped = walk(game, player, aheadX * forward - aheadY * strafe, aheadY * forward + aheadX * strafe);
  }
  if (bumped?.note && bumped !== player.bumped) makeSound(game, 'note', player, bumped.note);
  player.bumped = bumped;
}
