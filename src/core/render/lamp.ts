import type { Lamp } from '../sim/things.ts';
import { LOWEST } from '../world/chunk.ts';
import { computeFov } from '../world/fov.ts';
import { hash } from '../world/random.ts';
import type { World } from '../world/world.ts';

/** How strongly a lamp lights each corner of the blocks round it. */
export interface Glow {
  /** The first corner. */
  readonly left: number;
  readonly top: number;
  readonly bottom: number;
  /** Corners along x and y, and along z. */
  readonly side: number;
  readonly layers: number;
  /** Layer by layer, row by row. */
  readonly strength: Float32Array;
}

/** Flames change ten times a second. */
export const TICKS_PER_FLICKER = 6;
/** Levels that light reaches above and below a lamp. */
const CLIMB = 4;
/** Of the two blocks under and over a corner. */
const BITS_SET = [0, 1, 1, 2];

/** A lamp's brightness at one step of its flicker. */
export function brightness(lamp: Lamp, step: number): number {
  return lamp.flickers ? 0.9 + 0.1 * hash(step, Math.floor(lamp.x), Math.floor(lamp.y)) : 1;
}

/**
 * MRPAS finds the cells that the lamp sees on its own level, and from each the light spreads up and down through open
 * blocks. A corner gets the mean of the open blocks that meet there, which softens the edges of shadows.
 */
export function castGlow(world: World, lamp: Lamp): Glow {
  const reach = Math.ceil(lamp.radius);
  const level = Math.floor(lamp.z);
  const left = Math.floor(lamp.x) - reach;
  const top = Math.floor(lamp.y) - reach;
  const side = 2 * reach + 2;
  // Columns round the corners, so one more a side. Bit n of each mask is the level `base + n`.
  const base = level - CLIMB - 1;
  const across = side + 1;
  const light = new Float32Array(across * across);
  const open = new Uint16Array(across * across);
  const lit = new Uint16Array(across * across);
  const exposure = expose(world, lamp, reach);
  let litLevels = 1 << (level - base);

  for (let i = 0; i < light.length; i++) {
    const x = left - 1 + (i % across);
    const y = top - 1 + Math.floor(i / across);
    light[i] = exposure(x, y);
    if (light[i] === 0) continue;
    open[i] = world.openLevels(x, y, base);
    let from = level;
    let to = level;
    while (from > Math.max(level - CLIMB, LOWEST) && (open[i] >> (from - 1 - base)) & 1) from--;
    while (to < level + CLIMB && (open[i] >> (to + 1 - base)) & 1) to++;
    lit[i] = (2 << (to - base)) - (1 << (from - base));
    litLevels |= lit[i];
  }

  const lowest = 31 - Math.clz32(litLevels & -litLevels);
  const layers = 33 - Math.clz32(litLevels) - lowest;
  const strength = new Float32Array(side * side * layers);
  for (let corner = 0; corner < side * side; corner++) {
    const column = corner % side;
    const row = (corner - column) / side;
    const first = row * across + column;
    if (light[first] + light[first + 1] + light[first + across] + light[first + across + 1] === 0) continue;
    for (let layer = 0; layer < layers; layer++) {
      const fade = falloff(lamp, left + column - lamp.x, top + row - lamp.y, base + lowest + layer - lamp.z);
      let sum = 0;
      let blocks = 0;
      for (let n = 0; n < 4 && fade > 0; n++) {
        const i = first + (n & 1) + (n >> 1) * across;
        open[i] ||= world.openLevels(left - 1 + column + (n & 1), top - 1 + row + (n >> 1), base);
        sum += light[i] * BITS_SET[(lit[i] >> (lowest + layer - 1)) & 3];
        blocks += BITS_SET[(open[i] >> (lowest + layer - 1)) & 3];
      }
      if (sum > 0) strength[layer * side * side + corner] = (sum * fade) / Math.max(blocks, 1);
    }
  }
  return { left, top, bottom: base + lowest, side, layers, strength };
}

/** How much of the lamp's light reaches each cell of its level. Behind a half-open door, that is half. */
function expose(world: World, lamp: Lamp, radius: number): (x: number, y: number) => number {
  const { width, height } = world;
  const level = Math.floor(lamp.z);
  const origin = { x: Math.floor(lamp.x), y: Math.floor(lamp.y), radius, lightWalls: false };
  let ajar = 0;
  const isOpen = (x: number, y: number): boolean => {
    const clearance = world.clearance(x, y, level);
    if (clearance < 1) ajar = Math.max(ajar, clearance);
    return clearance === 1;
  };
  const isAjar = (x: number, y: number): boolean => world.clearance(x, y, level) > 0;
  const direct = computeFov({ width, height, isTransparent: isOpen }, origin);
  const spilt = ajar > 0 ? computeFov({ width, height, isTransparent: isAjar }, origin) : direct;
  return (x, y) => (direct.has(x, y) ? 1 : spilt.has(x, y) ? ajar : 0);
}

function falloff(lamp: Lamp, dx: number, dy: number, dz: number): number {
  const left = Math.max(1 - Math.sqrt(dx * dx + dy * dy + dz * dz) / lamp.radius, 0);
  return left * (0.3 + left);
}
