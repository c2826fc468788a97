// Client-side prediction, as in Quake III's cg_predict.c.
//
// The server alone decides where a player is, but its answer takes a round trip. So the client does not wait: it moves its
// own player at once, with the engine's own `movePlayer`, and keeps each intent until the server has acknowledged it. An
// update says exactly where the player was after the last intent that the server played. The client puts the player back
// there and plays the later intents again, which gives the best guess at where the server will have the player when it has
// played them too. Doors and lifts that are under way are run forward in the same way, since the player meets them at that
// later time. Usually the new guess is the same as the old one. When it is not, because a monster was in the way or a blow
// pushed the player, the difference is not shown as a jump: it is added to the view as an error that shrinks to nothing
// within a few ticks. Only a teleport is shown at once. The other players and the things cannot be guessed, so they are
// drawn a little in the past, between two positions that the server has sent: see replica.ts. Each intent tells the server
// which tick that was, and versus judges the aim by where everyone stood then.

import { fits, overlaps } from '../../engine/sim/body.ts';
import { cellChanged, setSlide, stepMover } from '../../engine/sim/calls/blocks.ts';
import { writable } from '../../engine/sim/calls/change.ts';
import { moveTo, raise } from '../../engine/sim/calls/motion.ts';
import { movePlayer } from '../../engine/sim/calls/walking.ts';
import type { Intent } from '../../engine/sim/intent.ts';
import { distance } from '../../engine/world/math.ts';
import type { Point } from '../../engine/world/ray.ts';
import { type Replica, TELEPORT } from './replica.ts';

/** The share of the error that is left after each tick, and the error in cells that is too small to see. */
const EASING = 0.8;
const NEGLIGIBLE = 0.002;
const NO_ERROR: Point = { x: 0, y: 0, z: 0 };

const pointOf = ({ x, y, z }: Point): Point => ({ x, y, z });

export class Prediction {
  private readonly replica: Replica;
  /** Where the player is predicted to be. They are drawn `error` away from that. */
  private position: Point;
  private error = NO_ERROR;
  /** Each mover's state in the last update, as JSON. It is forgotten when the mover is run forward. */
  private readonly slides = new Map<string, string>();

  constructor(replica: Replica) {
    this.replica = replica;
    this.position = pointOf(replica.player);
  }

  /** Plays a new intent. */
  advance(intent: Intent): void {
    const { player } = this.replica;
    Object.assign(player, this.position);
    this.play(intent);
    const { x, y, z } = this.error;
    this.show({ x: x * EASING, y: y * EASING, z: z * EASING });
  }

  /** Starts again from the last update, and plays the intents that it does not include. */
  correct(pending: readonly Intent[]): void {
    const { replica } = this;
    const { game, player } = replica;
    const drawn = pointOf(player);
    this.rewindMovers();
    replica.resetPlayer();
    for (const intent of pending) this.play(intent);
    writable(game).events = [];
    const error = { x: drawn.x - player.x, y: drawn.y - player.y, z: drawn.z - player.z };
    this.show(distance(drawn, player) > TELEPORT ? NO_ERROR : error);
  }

  private show(error: Point): void {
    const { game, player } = this.replica;
    this.position = pointOf(player);
    const eased = { x: player.x + error.x, y: player.y + error.y, z: player.z + error.z };
    // The eye must not be eased through a wall. Its height is left out of that test, since a lift may be under it.
    const isEased = distance(error, NO_ERROR) > NEGLIGIBLE && fits(game.world, { ...eased, z: player.z });
    if (isEased) moveTo(game, player, eased.x, eased.y, eased.z);
    this.error = isEased ? error : NO_ERROR;
  }

  /** The part of a tick that moves this player, in the order of the engine's own. */
  private play(intent: Intent): void {
    const { game, player } = this.replica;
    if (game.outcome !== 'playing') return;
    for (const id of game.awakeMovers) {
      const mover = game.movers[id];
      if (mover.slide.offset === mover.slide.target) continue;
      this.slides.delete(`${id}`);
      stepMover(game, mover);
      const carries = mover.plan.type === 'lift' && player.z + 0.01 >= mover.plan.z && overlaps(mover.bounds, player);
      if (carries) raise(game, player, mover.bounds.z1);
    }
    if (player.health > 0) movePlayer(game, player, intent);
  }

  private rewindMovers(): void {
    const { game, shared } = this.replica;
    for (const [id, slide] of Object.entries(shared.state.slides ?? {})) {
      const json = JSON.stringify(slide);
      if (this.slides.get(id) === json) continue;
      this.slides.set(id, json);
      const mover = game.movers[Number(id)];
      const { offset } = mover.slide;
      setSlide(game, mover, slide);
      for (let cell = 0; offset !== slide.offset && cell <= (mover.plan.type === 'secret' ? slide.target : 0); cell++)
        cellChanged(game, mover.plan.x + slide.dx * cell, mover.plan.y + slide.dy * cell);
    }
  }
}
