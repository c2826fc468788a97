import { COLUMNS, columnIndex, LOWEST } from '../world/chunk.ts';
import { computeFov } from '../world/fov.ts';
import type { Point } from '../world/ray.ts';
import { MAX_SIDE, type World } from '../world/world.ts';
import { EYE } from './body.ts';

/** How far a player's field of view reaches, in cells. A row of the field then fits in 31 bits. */
export const VISION_RADIUS = 14;
const SIDE = 2 * VISION_RADIUS + 1;
/** A door must be this far open to be seen through. */
const WIDE_ENOUGH = 0.3;

/** What one player sees from the cell they are in, and what they have seen before. */
export interface Vision {
  /** The cell looked from, and the level of the eye. */
  x: number;
  y: number;
  level: number;
  /** Whether something in sight has changed since. */
  stale: boolean;
  /** The square round that cell, with a number for each row and a bit for each cell in sight. */
  readonly field: number[];
  /**
   * By `regionKey` and then by column, the levels that a cell has been seen from, by enough light. Level n is bit n mod 32: storeys that
   * far apart are rare.
   */
  readonly memory: Record<number, number[]>;
}

/** The high byte is the row of a 16×16 region, and the low byte its column. */
const regionKey = (x: number, y: number): number => ((y >> 4) << 8) | (x >> 4);

export const blindVision = (): Vision => ({
  x: 0,
  y: 0,
  level: 0,
  stale: true,
  field: Array(SIDE).fill(0),
  memory: {},
});

export function sees(vision: Vision, x: number, y: number): boolean {
  const column = Math.floor(x) - vision.x + VISION_RADIUS;
  const row = Math.floor(y) - vision.y + VISION_RADIUS;
  return column >= 0 && row >= 0 && column < SIDE && row < SIDE && ((vision.field[row] >> column) & 1) === 1;
}

/** A bit mask, as in `memory`, of this level and those next to it. Storeys are at least two levels apart. */
export const nearLevels = ({ level }: Vision): number => (1 << (level - 1)) | (1 << level) | (1 << (level + 1));
export const ANY_LEVEL = -1;

/** The memory of the region that holds a cell, by `columnIndex`, if any of it has been seen. */
export const regionMemory = (vision: Vision, x: number, y: number): readonly number[] | undefined =>
  x < MAX_SIDE && y < MAX_SIDE ? vision.memory[regionKey(x, y)] : undefined;

/** Whether a cell of the world has been seen from one of some levels. */
export function remembers(vision: Vision, x: number, y: number, levels = nearLevels(vision)): boolean {
  return ((regionMemory(vision, x, y)?.[columnIndex(x, y)] ?? 0) & levels) !== 0;
}

/** The least rectangle round all such cells and the one looked from. Its right and bottom are just outside. */
export function exploredArea(vision: Vision, levels: number): Record<'left' | 'top' | 'right' | 'bottom', number> {
  const area = { left: vision.x, top: vision.y, right: vision.x + 1, bottom: vision.y + 1 };
  const keys = Object.keys(vision.memory).map(Number);
  // The outermost regions go first, so that most of the rest can be skipped. The keys are in order, row by row.
  const west = keys.reduce((least, key) => Math.min(least, key & 255), 255);
  const east = keys.reduce((most, key) => Math.max(most, key & 255), 0);
  const [north, south] = [keys[0] >> 8, keys[keys.length - 1] >> 8];
  const outermost = keys.filter(
    (key) => (key & 255) === west || (key & 255) === east || key >> 8 === north || key >> 8 === south,
  );
  for (const key of outermost.concat(keys)) {
    const left = (key & 255) << 4;
    const top = (key >> 8) << 4;
    if (left >= area.left && top >= area.top && left + 16 <= area.right && top + 16 <= area.bottom) continue;
    const columns = vision.memory[key];
    for (let i = 0; i < COLUMNS; i++) {
      if ((columns[i] & levels) === 0) continue;
      area.left = Math.min(area.left, left + (i & 15));
      area.top = Math.min(area.top, top + (i >> 4));
      area.right = Math.max(area.right, left + (i & 15) + 1);
      area.bottom = Math.max(area.bottom, top + (i >> 4) + 1);
    }
  }
  return area;
}

/**
 * Recomputes the field of view if the feet are in another cell, or something in view has changed. Returns whether it
 * did.
 */
export function updateFov(world: World, vision: Vision, feet: Point): boolean {
  const level = Math.max(Math.floor(feet.z + EYE), LOWEST);
  const { x, y } = viewpoint(world, feet, level);
  if (!vision.stale && x === vision.x && y === vision.y && level === vision.level) return false;
  Object.assign(vision, { x, y, level, stale: false });
  const isTransparent = (atX: number, atY: number): boolean => world.clearance(atX, atY, level) > WIDE_ENOUGH;
  const fov = computeFov({ width: world.width, height: world.height, isTransparent }, { x, y, radius: VISION_RADIUS });
  const { field } = vision;
  for (let row = 0, atY = y - VISION_RADIUS; row < SIDE; row++, atY++) {
    field[row] = 0;
    for (let column = 0, atX = x - VISION_RADIUS; column < SIDE; column++, atX++) {
      if (fov.has(atX, atY)) field[row] |= 1 << column;
    }
  }
  return true;
}

/** Adds the cells in sight to the memory, but for those that are not lit. Returns whether any was new. */
export function remember(vision: Vision, isLit?: (x: number, y: number) => boolean): boolean {
  const { field, memory } = vision;
  const bit = 1 << vision.level;
  let isNew = false;
  for (let row = 0, y = vision.y - VISION_RADIUS; row < SIDE; row++, y++) {
    for (let rest = field[row], x = vision.x - VISION_RADIUS; rest !== 0; rest >>= 1, x++) {
      if ((rest & 1) === 0 || remembers(vision, x, y, bit) || (isLit && !isLit(x, y))) continue;
      const key = regionKey(x, y);
      memory[key] ??= Array(COLUMNS).fill(0);
      memory[key][columnIndex(x, y)] |= bit;
      isNew = true;
    }
  }
  return isNew;
}

/** The cell to look from. A shut door shares its cell with whoever stands at it, who sees only their own side. */
function viewpoint(world: World, feet: Point, level: number): { x: number; y: number } {
  const x = Math.floor(feet.x);
  const y = Math.floor(feet.y);
  const door = world.clearance(x, y, level) > WIDE_ENOUGH ? undefined : world.moverAt(x, y, level)?.bounds;
  if (!door) return { x, y };
  const side = (at: number, from: number, to: number): number => (to - from < 0.5 ? Math.sign(at - from) : 0);
  const behind = { x: x + side(feet.x, door.x0, door.x1), y: y + side(feet.y, door.y0, door.y1) };
  return world.contains(behind.x, behind.y) ? behind : { x, y };
}
