// What each cell of the world is on the map, before any light.

import { STEP } from '../../sim/body.ts';
import type { OpenWorld } from '../../sim/content.ts';
import type { Simulation } from '../../sim/game.ts';
import { type Mover, moverAt } from '../../sim/movers.ts';
import { COLUMNS, columnIndex, LOWEST } from '../../world/chunk.ts';
import { type Color, luma, mix, scale } from '../../world/color.ts';
import { type Material, TOP } from '../../world/material.ts';
import { clamp } from '../../world/math.ts';
import { AIR, MOVING, type World } from '../../world/world.ts';
import {
  BARRIER,
  DANGER,
  DOOR,
  FLOOR,
  LAKE,
  LAND,
  LIFT,
  LOWER_FLOOR,
  lockSymbol,
  type MapSymbol,
  OBSTACLE,
  STAIRS,
  WALL,
  WATER,
} from './legend.ts';

export interface Tile {
  readonly symbol: MapSymbol;
  /** Its background in the `plan` style, and in the `lit` style, where a floor has a hint of its own texture. */
  readonly plain: Color;
  readonly textured: Color;
  /** The level of the block that it shows. */
  readonly level: number;
}

/** How far down the ground is looked for, and how far up a flight of stairs is followed, in levels. */
const DEEPEST = 24;
const HIGHEST = 2;
/** Ground this many levels under the eye, or more, belongs to another storey. */
const FAR_BELOW = 3;
/** How much of a floor's colour comes from its texture, in the `lit` style. */
const TEXTURE_SHARE = 0.55;
/** A cache is emptied when it has this many tiles, which is several screens of them. */
const CACHE_SIZE = 100_000;
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** The tiles of one game. Each is worked out once for all of its players. Where there is no ground, it is null. */
export class Tiles {
  private readonly game: Simulation;
  /** By level and region, and then by column. */
  private readonly regions = new Map<number, (Tile | null | undefined)[]>();
  private lastKey = -1;
  private lastRegion: (Tile | null | undefined)[] = [];
  /** By level and cell, since a map that is zoomed out shows only a few cells of each region. */
  private readonly overview = new Map<number, Tile | null>();
  private revision = -1;

  constructor(game: Simulation) {
    this.game = game;
  }

  /** A cell as it is for an eye on `level`. */
  at(x: number, y: number, level: number): Tile | null {
    const { world, map } = this.game;
    if (this.revision !== world.revision) this.forgetBlocks();
    const key = (map.landscape ? 0 : (level - LOWEST) << 16) | ((y >> 4) << 8) | (x >> 4);
    if (key !== this.lastKey) this.openRegion(key);
    const known = this.lastRegion[columnIndex(x, y)];
    if (known !== undefined) return known;
    const tile = map.landscape ? aerialTile(world, x, y) : storeyTile(world, x, y, level);
    if (isFixed(world, x, y, tile)) this.lastRegion[columnIndex(x, y)] = tile;
    return tile;
  }

  /** The same for a map that is zoomed out. An open world is asked for its land, as making its blocks would take too long. */
  overviewAt(x: number, y: number, level: number): Tile | null {
    const { overview } = this;
    const { world, map } = this.game;
    if (this.revision !== world.revision) this.forgetBlocks();
    const key = (map.landAt ? 0 : (level - LOWEST) << 24) | (y << 12) | x;
    const known = overview.get(key);
    if (known !== undefined) return known;
    if (overview.size > CACHE_SIZE) overview.clear();
    const tile = map.landAt ? contourTile(world, map.landAt(x, y)) : this.at(x, y, level);
    if (isFixed(world, x, y, tile)) overview.set(key, tile);
    return tile;
  }

  private openRegion(key: number): void {
    const { regions } = this;
    if (regions.size * COLUMNS > CACHE_SIZE) regions.clear();
    this.lastKey = key;
    const known = regions.get(key);
    this.lastRegion = known ?? Array(COLUMNS).fill(undefined);
    if (!known) regions.set(key, this.lastRegion);
  }

  /** Drops the tiles that were worked out from blocks. */
  private forgetBlocks(): void {
    this.revision = this.game.world.revision;
    this.lastKey = -1;
    this.regions.clear();
    if (!this.game.map.landAt) this.overview.clear();
  }
}

/** Whether a tile may be cached. A secret wall slides without changing the world's revision. */
const isFixed = (world: World, x: number, y: number, tile: Tile | null): boolean =>
  !tile || moverAt(world, x, y, tile.level)?.plan.type !== 'secret';

const tilesByWorld = new WeakMap<World, Tiles>();

export function tilesOf(game: Simulation): Tiles {
  const tiles = tilesByWorld.get(game.world) ?? new Tiles(game);
  tilesByWorld.set(game.world, tiles);
  return tiles;
}

/** The level of the first block at or under `from`. If there is none near, it is a level of air. */
function groundLevel(world: World, x: number, y: number, from: number): number {
  let z = from;
  while (world.get(x, y, z) === AIR && z > Math.max(from - DEEPEST, LOWEST)) z--;
  return z;
}

const heightOf = ({ shape }: Material): number => shape[0].z1;
const isThin = ({ shape: [{ x0, x1, y0, y1 }] }: Material): boolean => x0 === x1 || y0 === y1;

function storeyTile(world: World, x: number, y: number, eye: number): Tile | null {
  const level = groundLevel(world, x, y, eye);
  const material = world.materialAt(x, y, level);
  if (!material) return null;
  const mover = moverAt(world, x, y, level);
  const symbol = mover ? moverSymbol(world, mover, x, y, level) : blockSymbol(world, material, x, y, level, eye);
  const isFarBelow = eye - level >= FAR_BELOW;
  if (symbol !== FLOOR || mover) return plainTile(symbol, level, isFarBelow && !mover ? 0.6 : 1);
  // Every floor of a storey is equally dark, so that none can be taken for a wall.
  const floor = isFarBelow ? LOWER_FLOOR : FLOOR;
  const { mean } = material.faces[TOP];
  const own = scale(mean, luma(floor.background) / (luma(mean) + 8));
  return { symbol: floor, plain: floor.background, textured: mix(floor.background, own, TEXTURE_SHARE), level };
}

function plainTile(symbol: MapSymbol, level: number, brightness = 1): Tile {
  const color = scale(symbol.background, brightness);
  return { symbol, plain: color, textured: color, level };
}

function moverSymbol(world: World, { plan }: Mover, x: number, y: number, z: number): MapSymbol {
  // A secret wall looks like any other wall.
  if (plan.type === 'secret') return world.clearance(x, y, z) < 1 ? WALL : FLOOR;
  if (plan.type === 'lift') return LIFT;
  return plan.key === undefined ? DOOR : lockSymbol(plan.key);
}

function blockSymbol(world: World, material: Material, x: number, y: number, z: number, eye: number): MapSymbol {
  const blocksEye = z === eye && heightOf(material) === 1;
  if (!blocksEye && material.surface === 'hurt') return DANGER;
  if (!blocksEye && material.water) return WATER;
  const height = walkingHeight(world, x, y, eye);
  // How far the ground on each side is above this. A comparison with NaN is false.
  const rises = SIDES.map(([dx, dy]) => walkingHeight(world, x + dx, y + dy, eye) - height);
  const stepsUp = rises.some((rise) => rise > 0 && rise <= STEP);
  const stepsDown = rises.some((rise) => rise < 0 && rise >= -STEP);
  const isSlab = height % 1 !== 0;
  if (isSlab ? stepsUp || stepsDown : stepsUp && stepsDown) return STAIRS;
  if (blocksEye) return material.opaque ? WALL : BARRIER;
  const drops = rises.map((rise) => rise < -STEP);
  // A low wall has a drop on both sides. So has a bridge, but that is level with the player's feet.
  const isRidge = z !== eye - 1 && ((drops[0] && drops[2]) || (drops[1] && drops[3]));
  return Number.isNaN(height) || isRidge || (isSlab && drops.includes(true)) ? BARRIER : FLOOR;
}

/** The height at which one would stand in a cell, near the level `eye`, or NaN if one cannot. */
function walkingHeight(world: World, x: number, y: number, eye: number): number {
  let z = groundLevel(world, x, y, eye);
  const isCovered = (): boolean => {
    const material = world.materialAt(x, y, z);
    return material !== undefined && heightOf(material) === 1 && world.get(x, y, z + 1) !== AIR;
  };
  while (z >= eye && z < eye + HIGHEST && isCovered()) z++;
  const id = world.get(x, y, z);
  if (id === AIR || id === MOVING) return Number.NaN;
  const material = world.material(id);
  return isCovered() || isThin(material) || material.surface === 'block' ? Number.NaN : z + heightOf(material);
}

/** A cell of an open world, as seen from the air. */
function aerialTile(world: World, x: number, y: number): Tile | null {
  const peakLevel = (atX: number, atY: number): number => groundLevel(world, atX, atY, world.stacks.get(atX, atY).top);
  const heightAt = (atX: number, atY: number): number => {
    const z = peakLevel(atX, atY);
    const material = world.materialAt(atX, atY, z);
    return z + (material ? heightOf(material) : 0);
  };
  const level = peakLevel(x, y);
  const material = world.materialAt(x, y, level);
  if (!material) return null;
  const rise = level + heightOf(material) - heightAt(Math.max(x - 1, 0), Math.max(y - 1, 0));
  // There is air under the crown of a tree.
  const isObstacle = rise > 2 || [1, 2, 3].some((depth) => world.get(x, y, level - depth) === AIR);
  // The sun is in the north-west.
  return landTile(material, level, 1 + 0.12 * clamp(rise, -2, 2), isObstacle);
}

/** Higher ground is lighter, and a band of shade every few levels shows the hills as contour lines would. */
const contourTile = (world: World, { id, z }: ReturnType<OpenWorld['landAt']>): Tile =>
  landTile(world.material(id), z, 0.9 + z / 200 + 0.04 * (z % 4));

function landTile(material: Material, level: number, brightness: number, isObstacle = false): Tile {
  const color = scale(material.faces[TOP].mean, brightness);
  return { symbol: material.water ? LAKE : isObstacle ? OBSTACLE : LAND, plain: color, textured: color, level };
}
