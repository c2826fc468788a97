import { EYE } from '../sim/body.ts';
import type { PlayerState } from '../sim/player.ts';
import { cos, sin, tan } from '../world/math.ts';
import type { Point } from '../world/ray.ts';

/** The default focal length, in view widths: a field of view of 67.4°. */
const FOCAL_LENGTH = 0.75;
/** Where the eye comes to rest after death. */
const FALLEN_EYE = 0.15;

/**
 * A pinhole camera. Distances are depths, measured along its direction and not along each ray,
 * which is what keeps walls straight. Looking up or down moves the horizon, so that upright edges stay upright.
 */
export class Camera {
  readonly width: number;
  readonly height: number;
  /** Pixels wide and high that one cell is at depth 1. They differ when pixels are not square. */
  readonly focalX: number;
  readonly focalY: number;
  /**
   * The eye. Here and throughout, a field that will hold fractions starts at 0.5, and the value means nothing. V8 lays
   * out a field by its first value: after a whole number, the first fraction would throw away the compiled code.
   * For V8's sake too, hot code ends a sum with `| 0`, which spares a check for overflow, and compares a field with
   * `=== true`, which spares the tests for all else that counts as false.
   */
  x = 0.5;
  y = 0.5;
  z = 0.5;
  /** The unit direction on the ground plan. To the right is (−dy, dx). */
  dx = 0.5;
  dy = 0.5;
  /** In pixels from the top. */
  horizon = 0.5;

  constructor({ width, height, aspect }: Readonly<Record<'width' | 'height' | 'aspect', number>>, fov?: number) {
    this.width = width;
    this.height = height;
    this.focalX = fov === undefined ? FOCAL_LENGTH * width : width / 2 / tan(fov / 2);
    this.focalY = this.focalX * aspect;
  }

  follow(player: PlayerState, ticks: number): void {
    const sunk = player.health > 0 ? 0 : Math.min((ticks - player.hurtAt) / 24, 1) * (EYE - FALLEN_EYE);
    this.x = player.x;
    this.y = player.y;
    this.z = player.z + EYE + player.eyeLag - sunk;
    this.dx = cos(player.angle);
    this.dy = sin(player.angle);
    this.horizon = this.height / 2 + this.focalY * tan(player.pitch);
  }

  /** How far to the right the ray through the middle of a pixel column goes, for each unit of depth. */
  sideways(column: number): number {
    return (column + 0.5 - this.width / 2) / this.focalX;
  }

  depthOf(x: number, y: number): number {
    return (x - this.x) * this.dx + (y - this.y) * this.dy;
  }

  /** The point that the middle of a pixel shows, given its depth. */
  pointAt(column: number, row: number, depth: number): Point {
    const sideways = this.sideways(column);
    return {
      x: this.x + (this.dx - this.dy * sideways) * depth,
      y: this.y + (this.dy + this.dx * sideways) * depth,
      z: this.z + ((this.horizon - row - 0.5) / this.focalY) * depth,
    };
  }

  screenX(x: number, y: number, depth: number): number {
    return this.width / 2 + (((y - this.y) * this.dx - (x - this.x) * this.dy) * this.focalX) / depth;
  }

  screenY(z: number, depth: number): number {
    return this.horizon - ((z - this.z) * this.focalY) / depth;
  }
}

/**
 * The first pixel whose middle is at or past an edge, kept between `low` and `high`. The extra millionth settles
 * exact ties one way, so that two surfaces that share an edge leave no crack.
 */
export function firstPixel(edge: number, low: number, high: number): number {
  if (edge <= low) return low;
  return edge >= high ? high : Math.ceil(edge - 0.500001) | 0;
}
