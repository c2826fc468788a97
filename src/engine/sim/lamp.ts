import { LOWEST } from '../world/chunk.ts';
import { computeFov } from '../world/fov.ts';
import { hash } from '../world/random.ts';
import type { World } from '../world/world.ts';
import type { Lamp } from './things.ts';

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
  /** The cells that were read to compute it, laid out as in `Cells`. A change to any other cell leaves it valid. */
  readonly read: Uint8Array;
}

/** Flames change ten times a second. */
export const TICKS_PER_FLICKER = 6;
/** Levels that light reaches above and below a lamp. */
const CLIMB = 4;
/** The number of bits set in a two-bit value, which stands for the blocks under and over a corner. */
const BITS_SET = [0, 1, 1, 2];

/** A lamp's brightness at one step of its flicker. */
export function brightness(lamp: Lamp, step: number): number {
  return lamp.flickers ? 0.9 + 0.1 * hash(step, Math.floor(lamp.x), Math.floor(lamp.y)) : 1;
}

/** Whether a change to the cell (x, y) could change a glow. */
export function dependsOn({ left, top, side, read }: Glow, x: number, y: number): boolean {
  const column = x - left + 1;
  const row = y - top + 1;
  return column >= 0 && column <= side && row >= 0 && row <= side && read[row * (side + 1) + column] === 1;
}

/** The square of cells round a lamp's corners, row by row. Bit n of a set of levels is the level `base + n`. */
interface Cells {
  readonly left: number;
  readonly top: number;
  readonly base: number;
  /** Cells along each side. */
  readonly across: number;
  /** The share of the lamp's light that reaches each cell. */
  readonly light: Float32Array;
  /** For each cell, the set of levels that let light through, and the set that the lamp lights. */
  readonly open: Uint16Array;
  readonly lit: Uint16Array;
  /** 1 for each cell whose blocks were read. */
  readonly read: Uint8Array;
}

/**
 * MRPAS finds the cells that the lamp sees on its own level, and from each the light spreads up and down through open
 * blocks. A corner gets the mean of the open blocks that meet there, which softens the edges of shadows.
 */
export function castGlow(world: World, lamp: Lamp): Glow {
  const cells = lightCells(world, lamp);
  const litLevels = cells.lit.reduce((all, levels) => all | levels, 1 << (Math.floor(lamp.z) - cells.base));
  const lowest = 31 - Math.clz32(litLevels & -litLevels);
  const layers = 33 - Math.clz32(litLevels) - lowest;
  const side = cells.across - 1;
  const strength = new Float32Array(side * side * layers);
  const { left, top, base, read } = cells;
  const glow = { left: left + 1, top: top + 1, bottom: base + lowest, side, layers, strength, read };
  for (let row = 0; row < side; row++) lightCorners(glow, row, cells, lamp);
  return glow;
}

function lightCells(world: World, lamp: Lamp): Cells {
  const reach = Math.ceil(lamp.radius);
  const level = Math.floor(lamp.z);
  const left = Math.floor(lamp.x) - reach - 1;
  const top = Math.floor(lamp.y) - reach - 1;
  const base = level - CLIMB - 1;
  const across = 2 * reach + 3;
  const light = new Float32Array(across * across);
  const open = new Uint16Array(across * across);
  const lit = new Uint16Array(across * across);
  // Only the cells that share a corner with a lit one matter, and behind walls those are few.
  const matters = new Uint8Array(across * across);
  const read = new Uint8Array(across * across);
  const exposure = exposureTo(lamp, world, (x, y) => {
    read[(y - top) * across + x - left] = 1;
    return world.clearance(x, y, level);
  });
  // The outermost cells are left dark: the light has faded out before their corners.
  for (let y = 1; y < across - 1; y++) {
    for (let x = 1, i = y * across + 1; x < across - 1; x++, i++) {
      light[i] = exposure(left + x, top + y);
      if (light[i] === 0) continue;
      for (let n = i - across; n <= i + across; n += across) matters[n - 1] = matters[n] = matters[n + 1] = 1;
    }
  }
  for (let y = 1; y < across - 1; y++) {
    for (let x = 1, i = y * across + 1; x < across - 1; x++, i++) {
      if (matters[i] === 0) continue;
      read[i] = 1;
      open[i] = world.openLevels(left + x, top + y, base);
      if (light[i] > 0) lit[i] = spread(open[i], level - base, Math.max(level - CLIMB, LOWEST) - base);
    }
  }
  return { left, top, base, across, light, open, lit, read };
}

/** The set of levels that light reaches from `level` through `open` ones: down to `lowest`, and up by `CLIMB`. */
function spread(open: number, level: number, lowest: number): number {
  let from = level;
  let to = level;
  while (from > lowest && (open >> (from - 1)) & 1) from--;
  while (to < level + CLIMB && (open >> (to + 1)) & 1) to++;
  return (2 << to) - (1 << from);
}

/** Fills in one row of a glow's corners, in every layer. */
function lightCorners(glow: Glow, row: number, { base, across, light, open, lit }: Cells, lamp: Lamp): void {
  const { left, top, bottom, side, layers, strength } = glow;
  for (let column = 0, first = row * across; column < side; column++, first++) {
    if (light[first] + light[first + 1] + light[first + across] + light[first + across + 1] === 0) continue;
    if (falloff(lamp, left + column - lamp.x, top + row - lamp.y, 0) === 0) continue;
    for (let layer = 0; layer < layers; layer++) {
      const fade = falloff(lamp, left + column - lamp.x, top + row - lamp.y, bottom + layer - lamp.z);
      const under = bottom + layer - 1 - base;
      let sum = 0;
      let blocks = 0;
      for (let n = 0; n < 4 && fade > 0; n++) {
        const i = first + (n & 1) + (n >> 1) * across;
        sum += light[i] * BITS_SET[(lit[i] >> under) & 3];
        blocks += BITS_SET[(open[i] >> under) & 3];
      }
      if (sum > 0) strength[(layer * side + row) * side + column] = (sum * fade) / Math.max(blocks, 1);
    }
  }
}

/** A share of light, 0 to 1, for each cell. */
type ShareAt = (x: number, y: number) => number;

/** How much of the lamp's light reaches each cell of its level. Behind a half-open door, that is half. */
function exposureTo(lamp: Lamp, { width, height }: World, clearanceAt: ShareAt): ShareAt {
  const radius = Math.ceil(lamp.radius);
  const origin = { x: Math.floor(lamp.x), y: Math.floor(lamp.y), radius, lightWalls: false };
  let ajar = 0;
  const isOpen = (x: number, y: number): boolean => {
    const clearance = clearanceAt(x, y);
    if (clearance < 1) ajar = Math.max(ajar, clearance);
    return clearance === 1;
  };
  const isAjar = (x: number, y: number): boolean => clearanceAt(x, y) > 0;
  const direct = computeFov({ width, height, isTransparent: isOpen }, origin);
  const spilled = ajar > 0 ? computeFov({ width, height, isTransparent: isAjar }, origin) : direct;
  return (x, y) => (direct.has(x, y) ? 1 : spilled.has(x, y) ? ajar : 0);
}

function falloff(lamp: Lamp, dx: number, dy: number, dz: number): number {
  const nearness = Math.max(1 - Math.sqrt(dx * dx + dy * dy + dz * dz) / lamp.radius, 0);
  return nearness * (0.3 + nearness);
}
