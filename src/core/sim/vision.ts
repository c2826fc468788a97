import { COLUMNS, columnIndex, LOWEST } from '../world/chunk.ts';
import { computeFov, type Fov } from '../world/fov.ts';
import type { Point } from '../world/ray.ts';
import { Regions } from '../world/regions.ts';
import type { World } from '../world/world.ts';
import { EYE } from './body.ts';

/** How far the minimap shows, and monsters can notice, in cells. */
export const VISION_RADIUS = 14;
/** A door must be this far open to be seen through. */
const WIDE_ENOUGH = 0.3;

/** What one player sees from the cell they are in, and what they have seen before. */
export class Vision {
  /** The level of the eye. */
  level = 0;
  private x = -1;
  private y = -1;
  private fov: Fov = { has: () => false };
  private readonly world: World;
  /** For each cell, the levels it has been seen from. Level n is bit n mod 32: storeys that far apart are rare. */
  private readonly memory: Regions<Int32Array>;

  constructor(world: World) {
    this.world = world;
    this.memory = new Regions(world.width, world.height, () => new Int32Array(COLUMNS));
  }

  sees(x: number, y: number): boolean {
    return this.fov.has(Math.floor(x), Math.floor(y));
  }

  /** Whether a cell of the world has been seen from this level or the next: storeys are at least two levels apart. */
  remembers(x: number, y: number): boolean {
    const near = (1 << (this.level - 1)) | (1 << this.level) | (1 << (this.level + 1));
    return ((this.memory.peek(x, y)?.[columnIndex(x, y)] ?? 0) & near) !== 0;
  }

  cellChanged(x: number, y: number): void {
    if (this.fov.has(x, y)) this.x = -1;
  }

  /** Looks again if the feet are in another cell, or what could be seen has changed. */
  update(feet: Point): void {
    const { world } = this;
    const level = Math.max(Math.floor(feet.z + EYE), LOWEST);
    const { x, y } = this.viewpoint(feet, level);
    if (x === this.x && y === this.y && level === this.level) return;
    this.x = x;
    this.y = y;
    this.level = level;
    const isTransparent = (atX: number, atY: number): boolean => world.clearance(atX, atY, level) > WIDE_ENOUGH;
    this.fov = computeFov({ width: world.width, height: world.height, isTransparent }, { x, y, radius: VISION_RADIUS });
    for (let atY = y - VISION_RADIUS; atY <= y + VISION_RADIUS; atY++) {
      for (let atX = x - VISION_RADIUS; atX <= x + VISION_RADIUS; atX++) {
        if (this.fov.has(atX, atY)) this.memory.get(atX, atY)[columnIndex(atX, atY)] |= 1 << level;
      }
    }
  }

  /** The cell to look from. A shut door shares its cell with whoever stands at it, who sees only their own side. */
  private viewpoint(feet: Point, level: number): { x: number; y: number } {
    const { world } = this;
    const x = Math.floor(feet.x);
    const y = Math.floor(feet.y);
    const door = world.clearance(x, y, level) > WIDE_ENOUGH ? undefined : world.moverAt(x, y, level)?.bounds;
    if (!door) return { x, y };
    const side = (at: number, from: number, to: number): number => (to - from < 0.5 ? Math.sign(at - from) : 0);
    const behind = { x: x + side(feet.x, door.x0, door.x1), y: y + side(feet.y, door.y0, door.y1) };
    return world.contains(behind.x, behind.y) ? behind : { x, y };
  }
}
