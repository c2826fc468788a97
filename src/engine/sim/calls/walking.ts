import type { Material } from '../../world/material.ts';
import { clamp, cos, length, sin, wrap } from '../../world/math.ts';
import { ABYSS, fall, GRAVITY, isSupported, STEP } from '../body.ts';
import type { Simulation } from '../game.ts';
import { type Intent, JUMP, RUN, RUN_FACTOR, TICKS_PER_SECOND, WALK_SPEED } from '../intent.ts';
import type { PlayerState } from '../player.ts';
import { updateVision } from '../sight.ts';
import { markChanged, writable } from './change.ts';
import { hurt } from './health.ts';
import { makeSound, showMessage } from './messages.ts';
import { announceCell, walk } from './motion.ts';
import { freePose, placePlayer } from './players.ts';

/** Degrees. Past this, shearing the horizon no longer passes for looking up or down. */
const MAX_PITCH = 50;
/** Heights in cells. A hop and a step together stay under half a block, so a maze stays a maze. */
const JUMP_HEIGHT = 1.15;
const HOP_HEIGHT = 0.2;
/** The share of full speed on ground that slows. */
export const WADING = 0.5;
/** Ground that hurts takes this much health, this often. */
const BURN = 6;
const TICKS_PER_BURN = 24;

/** The upward speed at the start of a jump, in cells a tick. */
export const jumpSpeed = ({ canJump }: Simulation['map']): number =>
  Math.sqrt(2 * GRAVITY * (canJump ? JUMP_HEIGHT : HOP_HEIGHT));

/** One tick of a player's turning, walking, jumping, falling and seeing. */
export function movePlayer(game: Simulation, player: PlayerState, intent: Intent): void {
  const { x, y, z, angle, pitch, eyeLag } = player;
  const moving = writable(player);
  if (intent.turn !== 0) moving.angle = wrap(angle + intent.turn / 100);
  if (intent.look !== 0) moving.pitch = clamp(pitch + intent.look / 100, -MAX_PITCH, MAX_PITCH);
  stepOut(game, player, intent);

  if (intent.buttons & JUMP && canJump(game, player)) {
    moving.rise = jumpSpeed(game.map);
    makeSound(game, 'jump', player);
  }
  fall(game.world, player);
  const stepped = player.ground && Math.abs(player.z - z) > STEP / 2 && Math.abs(player.z - z) <= STEP;
  moving.eyeLag = clamp(stepped ? eyeLag + z - player.z : eyeLag, -STEP, STEP / 2) * 0.8;
  if (Math.abs(player.eyeLag) < 0.004) moving.eyeLag = 0;

  if (player.ground === 'hurt' && game.ticks >= player.hurtAt + TICKS_PER_BURN) hurt(game, player, BURN);
  if (player.z < ABYSS) {
    placePlayer(game, player, freePose(game, game.map.start));
    showMessage(game, player, 'You fall a long way, and wake where you began.');
  }
  const moved = player.x !== x || player.y !== y;
  const turned = player.angle !== angle || player.pitch !== pitch;
  const changesGait = player.action === (moved ? 'stand' : 'walk');
  if (changesGait) moving.action = moved ? 'walk' : 'stand';
  const looked = updateVision(game, player);
  if (moved || turned || changesGait || looked || player.z !== z || eyeLag !== 0) markChanged(game);

  announceCell(game, player, x, y, z);
}

/** A player who has just been placed does not have `ground` set yet. */
const canJump = (game: Simulation, player: PlayerState): boolean =>
  player.ground !== undefined ||
  (!game.quirks.noJumpWhenPlaced && player.rise === 0 && isSupported(game.world, player));

function stepOut(game: Simulation, player: PlayerState, { walk: forward, strafe, buttons }: Intent): void {
  let bumped: Material | undefined;
  if (forward !== 0 || strafe !== 0) {
    // Walking and strafing at once is no faster than either.
    const effort = (buttons & RUN ? RUN_FACTOR : 1) / Math.max(length(forward, strafe), 100);
    const speed = (effort * WALK_SPEED * (player.ground === 'slow' ? WADING : 1)) / TICKS_PER_SECOND;
    const aheadX = cos(player.angle) * speed;
    const aheadY = sin(player.angle) * speed;
    bumped = walk(game, player, aheadX * forward - aheadY * strafe, aheadY * forward + aheadX * strafe);
  }
  if (bumped?.note && bumped.name !== player.bumped) makeSound(game, 'note', player, bumped.note);
  writable(player).bumped = bumped?.name ?? '';
}
