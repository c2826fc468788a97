import { columnIndex, LOWEST } from '../world/chunk.ts';
import { type Box, emptyBox, type Material } from '../world/material.ts';
import { clamp, length } from '../world/math.ts';
import type { Point } from '../world/ray.ts';
import { AIR, idIn, MOVING, type World } from '../world/world.ts';
import { TICKS_PER_SECOND } from './intent.ts';

/** Everyone who walks is an upright cylinder of this size, in cells. */
export const RADIUS = 0.25;
export const HEIGHT = 0.7;
export const EYE = 0.5;
/** The highest ledge that can be walked onto. */
export const STEP = 0.25;
/** Acceleration, in cells per tick squared. */
export const GRAVITY = 16 / (TICKS_PER_SECOND * TICKS_PER_SECOND);

/** Whoever falls this far has left the world. */
export const ABYSS = LOWEST - 8;

/** Less than the radius, so that no stride can carry a body's centre past a wall, however thin. */
const LONGEST_STRIDE = 0.2;
const FASTEST_FALL = 0.5;
/** Contact closer than this is touching, not overlap. */
const SKIN = 1e-6;

/** `z` is the height of the feet. */
export interface Body extends Point {
  /** Upward speed in cells a tick. */
  rise: number;
  /** What it stands on; nothing while in the air. */
  ground: Material['surface'] | undefined;
}

/** Whether a body is within `reach` cells of the middle of a cell on both axes, at any height. */
export const isBy = (cell: Point, body: Point, reach: number): boolean =>
  Math.max(Math.abs(body.x - cell.x - 0.5), Math.abs(body.y - cell.y - 0.5)) < reach;

interface Obstacle {
  readonly box: Box;
  material: Material;
}

/** The solid boxes round the body being moved. Reused: only the first `count` are current. */
const obstacles: Obstacle[] = [];
let count = 0;
const found = emptyBox();

/**
 * Collects every solid box that a body could touch within `reach` cells of where it is. With `looksDown`, it also
 * collects what the body would land on in each cell, however far below that is.
 */
function gather(world: World, body: Point, reach: number, looksDown = false): void {
  count = 0;
  const bottom = Math.max(Math.floor(body.z - 1), LOWEST);
  const top = Math.floor(body.z + HEIGHT + FASTEST_FALL);
  for (let y = Math.floor(body.y - RADIUS - reach); y <= body.y + RADIUS + reach; y++) {
    for (let x = Math.floor(body.x - RADIUS - reach); x <= body.x + RADIUS + reach; x++) {
      if (!world.contains(x, y)) continue;
      const stack = world.stacks.get(x, y);
      const lowest = looksDown ? Math.min(bottom, levelBelow(world, x, y, body.z)) : bottom;
      for (let z = lowest; z <= top && z < stack.top; z++) {
        const id = idIn(stack.chunks, columnIndex(x, y), z);
        if (id === AIR) continue;
        const material = id === MOVING ? world.materialAt(x, y, z) : world.material(id);
        if (!material?.solid) continue;
        for (let part = 0; world.boxAt(x, y, z, id, part, nextBox(material)); part++) count++;
      }
    }
  }
}

/** The level of the highest solid block of a cell that begins at or below the height `z`. */
function levelBelow(world: World, x: number, y: number, z: number): number {
  let level = Math.floor(z);
  while (level > LOWEST && (world.get(x, y, level) === AIR || !world.materialAt(x, y, level)?.solid)) level--;
  return level;
}

function nextBox(material: Material): Box {
  obstacles[count] ??= { box: emptyBox(), material };
  obstacles[count].material = material;
  return obstacles[count].box;
}

/** How far a point is from a box's footprint. */
const gap = (box: Box, x: number, y: number): number =>
  length(x - clamp(x, box.x0, box.x1), y - clamp(y, box.y0, box.y1));

const isOver = (box: Box, x: number, y: number): boolean => gap(box, x, y) < RADIUS - SKIN;

export function overlaps(box: Box, body: Point): boolean {
  return box.z1 > body.z + SKIN && box.z0 < body.z + HEIGHT - SKIN && isOver(box, body.x, body.y);
}

function isClear(body: Point): boolean {
  for (let i = 0; i < count; i++) if (overlaps(obstacles[i].box, body)) return false;
  return true;
}

/** Whether a body could be at this place without being inside anything. */
export function fits(world: World, place: Point): boolean {
  gather(world, place, 0);
  return isClear(place);
}

/** The gathered box with the highest top under a body, no higher than `limit`. Of equals, the one under its centre. */
function support(body: Point, limit: number): Obstacle | undefined {
  let best: Obstacle | undefined;
  for (let i = 0; i < count; i++) {
    const { box } = obstacles[i];
    if (box.z1 > limit + SKIN || (best && box.z1 < best.box.z1) || !isOver(box, body.x, body.y)) continue;
    if (!best || box.z1 > best.box.z1 || gap(box, body.x, body.y) === 0) best = obstacles[i];
  }
  return best;
}

/** Whether a body's feet rest on something. */
export function isSupported(world: World, body: Point): boolean {
  gather(world, body, 0);
  return support(body, body.z)?.box.z1 === body.z;
}

/** The height at which a body could stand in the middle of a cell, within a step of `z`; NaN if there is none. */
export function footing(world: World, x: number, y: number, z: number): number {
  let floor = Number.NaN;
  for (let level = Math.floor(z - STEP - SKIN); level < z + STEP + HEIGHT; level++) {
    const id = world.get(x, y, level);
    const material = id === AIR ? undefined : world.materialAt(x, y, level);
    if (!material?.solid || !world.boxAt(x, y, level, id, 0, found)) continue;
    if (found.z1 > z + STEP + SKIN) return found.z0 >= floor + HEIGHT ? floor : Number.NaN;
    if (found.z1 < z - STEP - SKIN) continue;
    floor = material.surface === 'block' || material.surface === 'hurt' ? Number.NaN : found.z1;
  }
  return floor;
}

/**
 * Moves a body over the ground, sliding along walls and stepping up. Returns what it walked into, if anything.
 * Without `looksDown`, a floor that blocks does not stop a body that is more than a level above it.
 */
export function slide(world: World, body: Body, dx: number, dy: number, looksDown = true): Material | undefined {
  const strides = Math.ceil(length(dx, dy) / LONGEST_STRIDE);
  let bumped: Material | undefined;
  for (let i = 0; i < strides; i++) bumped = stride(world, body, dx / strides, dy / strides, looksDown) ?? bumped;
  return bumped;
}

const trial: Point = { x: 0.5, y: 0.5, z: 0.5 };

function stride(world: World, body: Body, dx: number, dy: number, looksDown: boolean): Material | undefined {
  // Being pushed out of one wall can move the body as far again as the stride.
  gather(world, body, 2 * length(dx, dy), looksDown);
  let bumped: Material | undefined;
  // First try to step up; where there is no head room for that, the step is a wall like any other.
  for (let step = STEP; step >= 0; step -= STEP) {
    trial.x = body.x + dx;
    trial.y = body.y + dy;
    bumped = pushOut(body, step);
    if (bumped) pushOut(body, step);
    trial.x = clamp(trial.x, Math.min(RADIUS, body.x), Math.max(world.width - RADIUS, body.x));
    trial.y = clamp(trial.y, Math.min(RADIUS, body.y), Math.max(world.height - RADIUS, body.y));
    trial.z = Math.max(body.z, support(trial, body.z + step)?.box.z1 ?? body.z);
    if (length(trial.x - body.x, trial.y - body.y) > 2 * length(dx, dy)) break;
    if (!isClear(trial)) continue;
    body.x = trial.x;
    body.y = trial.y;
    body.z = trial.z;
    break;
  }
  return bumped;
}

/** Pushes `trial` out of each wall it overlaps, by the shortest way: that is what makes it slide, and round corners. */
function pushOut(body: Body, step: number): Material | undefined {
  let bumped: Material | undefined;
  // Walls met face on go first, or the corners between their blocks would catch a body sliding along them.
  for (let corners = 0; corners < 2; corners++) {
    for (let i = 0; i < count; i++) {
      const { box, material } = obstacles[i];
      // A floor that blocks, such as deep water, is a wall of any height to whoever is not already on it.
      const isBarrier = material.surface === 'block' && body.ground !== 'block';
      if ((!isBarrier && box.z1 <= body.z + step + SKIN) || box.z0 >= body.z + HEIGHT - SKIN) continue;
      const awayX = trial.x - clamp(trial.x, box.x0, box.x1);
      const awayY = trial.y - clamp(trial.y, box.y0, box.y1);
      const away = length(awayX, awayY);
      if (away >= RADIUS - SKIN || away === 0 || (corners === 0 && awayX !== 0 && awayY !== 0)) continue;
      trial.x += (awayX * (RADIUS - away)) / away;
      trial.y += (awayY * (RADIUS - away)) / away;
      bumped ??= material;
    }
  }
  return bumped;
}

/** One tick of gravity. A body on the ground follows it down a step rather than dropping. */
export function fall(world: World, body: Body): void {
  gather(world, body, 0);
  const walking = body.ground !== undefined && body.rise <= 0;
  body.rise = Math.max(body.rise - GRAVITY, -FASTEST_FALL);
  const floor = support(body, body.z);
  if (floor && floor.box.z1 >= body.z + (walking ? -STEP - SKIN : body.rise)) {
    body.z = floor.box.z1;
    body.rise = 0;
    body.ground = floor.material.surface;
    return;
  }
  body.ground = undefined;
  for (let i = 0; i < count; i++) {
    const { box } = obstacles[i];
    const room = box.z0 - (body.z + HEIGHT);
    if (room > -SKIN && room < body.rise && isOver(box, body.x, body.y)) body.rise = Math.max(room, 0);
  }
  body.z += body.rise;
}
