import { BOTTOM, type Box, EAST, emptyBox, NORTH, SOUTH, TOP, WEST } from './material.ts';
import { AIR, type World } from './world.ts';

/** Stands in for a zero component of a direction, so that dividing by it is safe. */
const TINY = 1e-12;

/**
 * A line on the ground plan, walked from grid line to grid line (the DDA of Amanatides and Woo).
 * Distances are in lengths of its direction: the point at distance t is (x + t·dx, y + t·dy).
 */
export class Ray {
  x = 0.5;
  y = 0.5;
  dx = 0.5;
  dy = 0.5;
  cellX = 0;
  cellY = 0;
  /** Where it enters and leaves the present cell, and the face it enters by. */
  near = 0.5;
  far = 0.5;
  face = WEST;
  /** The same for the box last given to `crosses`. */
  boxNear = 0.5;
  boxFar = 0.5;
  boxFace = WEST;
  private perX = 0.5;
  private perY = 0.5;
  private nextX = 0.5;
  private nextY = 0.5;

  start(x: number, y: number, dx: number, dy: number): void {
    this.x = x;
    this.y = y;
    this.dx = dx || TINY;
    this.dy = dy || TINY;
    this.perX = 1 / this.dx;
    this.perY = 1 / this.dy;
    this.cellX = Math.floor(x);
    this.cellY = Math.floor(y);
    this.nextX = (this.cellX + (this.dx > 0 ? 1 : 0) - x) * this.perX;
    this.nextY = (this.cellY + (this.dy > 0 ? 1 : 0) - y) * this.perY;
    this.near = 0;
    this.far = Math.min(this.nextX, this.nextY);
  }

  /** Moves on to the next cell. */
  step(): void {
    this.near = this.far;
    if (this.nextX < this.nextY) {
      this.cellX += this.dx > 0 ? 1 : -1;
      this.face = this.dx > 0 ? WEST : EAST;
      this.nextX += Math.abs(this.perX);
    } else {
      this.cellY += this.dy > 0 ? 1 : -1;
      this.face = this.dy > 0 ? NORTH : SOUTH;
      this.nextY += Math.abs(this.perY);
    }
    this.far = Math.min(this.nextX, this.nextY);
  }

  /** Whether it crosses the footprint of a box; if so, where. `boxNear` is 0 when it starts inside. */
  crosses(box: Box): boolean {
    const nearX = ((this.dx > 0 ? box.x0 : box.x1) - this.x) * this.perX;
    const nearY = ((this.dy > 0 ? box.y0 : box.y1) - this.y) * this.perY;
    const farX = ((this.dx > 0 ? box.x1 : box.x0) - this.x) * this.perX;
    const farY = ((this.dy > 0 ? box.y1 : box.y0) - this.y) * this.perY;
    if (nearX > nearY) this.boxFace = this.dx > 0 ? WEST : EAST;
    else this.boxFace = this.dy > 0 ? NORTH : SOUTH;
    this.boxNear = Math.max(nearX, nearY, 0);
    this.boxFar = Math.min(farX, farY);
    return this.boxNear <= this.boxFar;
  }
}

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** The block that a line meets, the face it meets, and how far along the line that is. */
export interface Hit extends Point {
  face: number;
  distance: number;
}

const ray = new Ray();
const box = emptyBox();

/**
 * The first block on the line from `from` along (dx, dy, dz), up to `reach` times that direction. A body is stopped by
 * what is solid, and light by what has no clear texels.
 */
export function trace(
  world: World,
  from: Point,
  dx: number,
  dy: number,
  dz: number,
  reach: number,
  of: 'body' | 'light' = 'body',
): Hit | undefined {
  const rise = dz || TINY;
  for (ray.start(from.x, from.y, dx, dy); ray.near <= reach; ray.step()) {
    const { cellX: x, cellY: y } = ray;
    const last = Math.floor(from.z + Math.min(ray.far, reach) * rise);
    for (let z = Math.floor(from.z + ray.near * rise); rise > 0 ? z <= last : z >= last; z += Math.sign(rise)) {
      const id = world.get(x, y, z);
      const material = id === AIR ? undefined : world.materialAt(x, y, z);
      if (!material || (of === 'body' ? !material.solid : material.faces[0].seeThrough)) continue;
      for (let part = 0; world.boxAt(x, y, z, id, part, box); part++) {
        if (!ray.crosses(box)) continue;
        const nearZ = ((rise > 0 ? box.z0 : box.z1) - from.z) / rise;
        const farZ = ((rise > 0 ? box.z1 : box.z0) - from.z) / rise;
        const distance = Math.max(ray.boxNear, nearZ);
        if (distance > Math.min(ray.boxFar, farZ, reach)) continue;
        return { x, y, z, distance, face: nearZ <= ray.boxNear ? ray.boxFace : rise > 0 ? BOTTOM : TOP };
      }
    }
  }
  return undefined;
}
