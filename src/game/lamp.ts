import { LOWEST } from '../world/chunk.ts';
import type { Color } from '../world/color.ts';
import { computeFov } from '../world/fov.ts';
import { hash } from '../world/random.ts';
import type { World } from '../world/world.ts';

export interface Lamp {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly color: Color;
  readonly radius: number;
  readonly flickers: boolean;
  /** Kept until a block within its radius changes. */
  glow: Glow | undefined;
}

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
  const base = level - CLIMB;
  const sums = new Float32Array(side * side * (2 * CLIMB + 2));
  const exposure = expose(world, lamp, reach);
  let lowest = level;
  let highest = level;

  for (let row = 0; row < side - 1; row++) {
    for (let column = 0; column < side - 1; column++) {
      const x = left + column;
      const y = top + row;
      const light = exposure(x, y);
      if (light === 0) continue;
      let from = level;
      let to = level;
      while (from > Math.max(base, LOWEST) && world.clearance(x, y, from - 1) > 0) from--;
      while (to < level + CLIMB && world.clearance(x, y, to + 1) > 0) to++;
      lowest = Math.min(lowest, from);
      highest = Math.max(highest, to);
      for (let z = from; z <= to; z++) {
        for (let corner = 0; corner < 8; corner++) {
          sums[((z - base + (corner >> 2)) * side + row + ((corner >> 1) & 1)) * side + column + (corner & 1)] += light;
        }
      }
    }
  }

  const layers = highest - lowest + 2;
  const strength = sums.slice((lowest - base) * side * side, (lowest - base + layers) * side * side);
  for (let i = 0; i < strength.length; i++) {
    if (strength[i] === 0) continue;
    const x = left + (i % side);
    const y = top + (Math.floor(i / side) % side);
    const z = lowest + Math.floor(i / (side * side));
    const fade = falloff(lamp, x - lamp.x, y - lamp.y, z - lamp.z);
    strength[i] = fade > 0 ? (strength[i] * fade) / Math.max(openBlocksAt(world, x, y, z), 1) : 0;
  }
  return { left, top, bottom: lowest, side, layers, strength };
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

function openBlocksAt(world: World, x: number, y: number, z: number): number {
  let open = 0;
  for (let block = 0; block < 8; block++) {
    if (world.clearance(x - (block & 1), y - ((block >> 1) & 1), z - (block >> 2)) > 0) open++;
  }
  return open;
}
