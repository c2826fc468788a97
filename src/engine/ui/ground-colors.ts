import { moverAt } from '../sim/movers.ts';
import { LOWEST } from '../world/chunk.ts';
import { type Color, luma, mix, scale } from '../world/color.ts';
import { TOP } from '../world/material.ts';
import { AIR, MOVING, type World } from '../world/world.ts';
import { GOLD } from './draw.ts';
import { groundLevel, withLuma } from './map-pane.ts';

/** The brightness of a cell that is only remembered. */
const REMEMBERED = 0.38;
/** The side of the square of cells that is kept. Cells this far apart take each other's place. */
const SIDE = 64;

/** Where there is no ground. */
export const NO_GROUND = -1;

/** The colours of a world's cells from above, before any light. Each is worked out once for all who look. */
export class GroundColors {
  private readonly world: World;
  /** Three numbers a cell: which cell and level it is, its colour in sight, and its colour as remembered. */
  private readonly kept = new Int32Array(3 * SIDE * SIDE);
  private revision = -1;

  constructor(world: World) {
    this.world = world;
  }

  /** As it looks to an eye on `level`. */
  at(x: number, y: number, level: number, inSight: boolean): Color {
    const { kept, world } = this;
    if (this.revision !== world.revision) kept.fill(-1);
    this.revision = world.revision;
    const slot = 3 * ((y & (SIDE - 1)) * SIDE + (x & (SIDE - 1)));
    const key = ((level - LOWEST) << 12) | ((y >> 6) << 6) | (x >> 6);
    if (kept[slot] !== key) this.workOut(slot, key, x, y, level);
    return kept[inSight ? slot + 1 : slot + 2];
  }

  private workOut(slot: number, key: number, x: number, y: number, level: number): void {
    const { kept, world } = this;
    const z = groundLevel(world, x, y, level);
    const id = world.get(x, y, z);
    const color = id === AIR ? NO_GROUND : blockColor(world, x, y, z, level);
    // What moves is looked at afresh each time.
    kept[slot] = id === MOVING ? -1 : key;
    kept[slot + 1] = color;
    kept[slot + 2] = id === AIR ? NO_GROUND : scale(mix(color, luma(color) * 0x010101, 0.4), REMEMBERED);
  }
}

/** Walls are pale and floors dark, whatever their textures, so that the map reads in any colour mode. */
function blockColor(world: World, x: number, y: number, z: number, level: number): Color {
  const id = world.get(x, y, z);
  const mover = id === MOVING ? moverAt(world, x, y, z) : undefined;
  const { faces, shape, opaque } = mover?.material ?? world.material(id);
  const { mean } = faces[TOP];
  if (mover && mover.plan.type !== 'secret') return mix(mean, GOLD, 0.6);
  const standing = z === level && shape[0].z1 === 1 && (!mover || world.clearance(x, y, z) < 1);
  return withLuma(mean, standing ? (opaque ? 190 : 135) : Math.max(90 - 6 * (level - 1 - z), 50));
}

const byWorld = new WeakMap<World, GroundColors>();

export function groundColorsOf(world: World): GroundColors {
  const colors = byWorld.get(world) ?? new GroundColors(world);
  byWorld.set(world, colors);
  return colors;
}
