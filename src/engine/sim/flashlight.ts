// The cone of light that a player carries. Drawing and the simulation share its shape, so they agree on what is lit.

import { cos, sin } from '../world/math.ts';
import { type Point, trace } from '../world/ray.ts';
import { EYE } from './body.ts';
import type { Simulation } from './game.ts';
import type { Flashlight } from './map.ts';
import type { PlayerState } from './player.ts';

export const DEFAULT_FLASHLIGHT: Flashlight = { color: 0xfff0d8, reach: 10, angle: 44, on: false };

/** The soft edge takes this share of the cone's area. */
const SOFT_EDGE = 0.6;

/** A cone from a player's eye, along their view. It knows nothing of walls. */
export class Beam {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly reach: number;
  /** The unit direction of its axis, and the cosine of the angle between that and its edge. */
  private readonly dx: number;
  private readonly dy: number;
  private readonly dz: number;
  private readonly edge: number;

  constructor({ x, y, z, angle, pitch, eyeLag }: PlayerState, light: Flashlight) {
    this.x = x;
    this.y = y;
    this.z = z + EYE + eyeLag;
    this.reach = light.reach;
    this.dx = cos(angle) * cos(pitch);
    this.dy = sin(angle) * cos(pitch);
    this.dz = sin(pitch);
    this.edge = cos(light.angle / 2);
  }

  /** From 1, on the axis at the eye, down to 0 at the cone's edge and at its reach. */
  strengthAt(pointX: number, pointY: number, pointZ: number): number {
    const x = pointX - this.x;
    const y = pointY - this.y;
    const z = pointZ - this.z;
    const distance = Math.sqrt(x * x + y * y + z * z);
    const along = x * this.dx + y * this.dy + z * this.dz;
    if (distance >= this.reach || along <= this.edge * distance) return 0;
    // 0 at the edge and 1 on the axis, in proportion to the area outside the point.
    const inward = (along / distance - this.edge) / (1 - this.edge);
    const rim = Math.min(inward / SOFT_EDGE, 1);
    const hotSpot = inward * inward * inward * inward;
    const near = 1 - distance / this.reach;
    return (0.7 * rim * rim * (3 - 2 * rim) + 0.3 * hotSpot) * near * (1.5 - 0.5 * near);
  }
}

/** Nothing while the player's light is off, or they are dead. */
export const beamOf = ({ map }: Simulation, player: PlayerState): Beam | undefined =>
  player.flashlight && player.health > 0 ? new Beam(player, map.flashlight ?? DEFAULT_FLASHLIGHT) : undefined;

/** Whether no block casts a shadow on a point. A point on a wall's face is not in that wall's shadow. */
function reaches({ world }: Simulation, beam: Beam, { x, y, z }: Point): boolean {
  return trace(world, beam, x - beam.x, y - beam.y, z - beam.z, 0.999, 'light') === undefined;
}

/** How strongly a player's flashlight shines on a point, from 0 to 1. */
export function flashlightOn(game: Simulation, player: PlayerState, point: Point): number {
  const beam = beamOf(game, player);
  const strength = beam?.strengthAt(point.x, point.y, point.z) ?? 0;
  return beam && strength > 0 && reaches(game, beam, point) ? strength : 0;
}
