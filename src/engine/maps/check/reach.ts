// Finds the places that a player can reach. The search overestimates, so a warning that a place is unreachable is never false.

import type { Form, Spot } from '../../sim/triggers.ts';
import { LOWEST } from '../../world/chunk.ts';
import type { Box, Surface } from '../../world/material.ts';
import { distance } from '../../world/math.ts';
import type { Point } from '../../world/ray.ts';
import { AIR, World } from '../../world/world.ts';
import type { LoadedMap } from '../load.ts';

// Heights are in quarters of a block: a player is under three tall, steps up one, and with a jump gains five.
const PLAYER_HEIGHT = 3;
const STEP = 1;
const JUMP = 5;
/** A floor that blocks is a wall this high. */
const BARRIER = 8;

// Thin walls cut a cell into quadrants, and a player is in some of them: a mask of these bits.
const [NW, NE, SW, SE] = [1, 2, 4, 8];
const ALL = NW | NE | SW | SE;
/** A flag beside the quadrant bits: search on from this place even if it has been reached before. */
const REVISIT = 16;
const NO_PANES: readonly Box[] = [];

/** The four steps out of a cell. `enters` maps the quadrants that are left to those entered in the next cell. */
const MOVES = [
  { dx: 1, dy: 0, enters: (mask: number): number => (mask & (NE | SE)) >> 1 },
  { dx: -1, dy: 0, enters: (mask: number): number => (mask & (NW | SW)) << 1 },
  { dx: 0, dy: 1, enters: (mask: number): number => (mask & (SW | SE)) >> 2 },
  { dx: 0, dy: -1, enters: (mask: number): number => (mask & (NW | NE)) << 2 },
];

/** A flood fill over places. A place is a cell, the height of the player's feet, and a mask of quadrants. */
export class ReachSearch {
  /** The number of places reached so far. */
  size = 0;
  private readonly world: World;
  private readonly rise: number;
  /** Each door that is still shut, with the places to visit once it opens. */
  private readonly shutDoors = new Map<number, number[]>();
  /** The doors that each key opens. */
  private readonly locks = new Map<string, Point[]>();
  /** The search does not go on from these places, since a teleport moves the player away. */
  private readonly teleportCells = new Set<number>();
  /** Every height at which a lift can have its top. */
  private readonly lifts = new Set<number>();
  /** For each height, the quadrants reached in each cell. */
  private readonly reached = new Map<number, Uint8Array>();
  /** x, y, z and quadrants, four numbers a place. */
  private pending: number[] = [];
  /** For each row, the column from which it is only padding. The search skips padding, except along the map's edge. */
  private readonly paddingFrom: readonly number[];

  /** `teleports` cannot be walked across, unless another teleport puts the player there. */
  constructor(map: LoadedMap, teleports: readonly Point[]) {
    const drawn = (y: number): number[] => map.description.storeys.map(({ grid }) => grid.lengths[y] ?? 0);
    const isBare = map.changes.length === 0 && Object.keys(map.description.legend.get(' ') ?? {}).length === 0;
    this.paddingFrom = Array.from({ length: map.height }, (_, y) =>
      isBare && y > 0 && y < map.height - 1 ? Math.max(...[y - 1, y, y + 1].flatMap(drawn)) + 2 : map.width,
    );
    this.world = new World(map);
    for (const { x, y, z, id } of map.changes) this.world.set(x, y, z, id);
    this.rise = map.canJump ? JUMP : STEP;
    for (const mover of map.movers) {
      const { x, y, z } = mover;
      if (mover.type === 'door' && (mover.key || mover.locked)) this.shutDoors.set(this.index(x, y, z), []);
      if (mover.type === 'door' && mover.key && !mover.locked) {
        if (!this.locks.has(mover.key)) this.locks.set(mover.key, []);
        this.locks.get(mover.key)?.push(mover);
      }
      if (mover.type !== 'lift') continue;
      for (let top = 4 * (z + 1); top <= 4 * (z + 1 + mover.rise); top++) this.lifts.add(this.index(x, y, top));
    }
    for (const place of teleports) for (const end of this.indexesAbove(place)) this.teleportCells.add(end);
    this.arrive(map.start);
  }

  /** Whether a player's feet can be in a point's cell, within half a block of its height. */
  touches({ x, y, z }: Point): boolean {
    const cell = this.index(Math.floor(x), Math.floor(y), 0);
    return [0, 1, -1, 2, -2].some((dz) => this.reached.get(z * 4 + dz)?.[cell]);
  }

  /** Whether `target` is in view from a reached place that is within `range` cells. */
  sees(target: Point, range: number): boolean {
    const { width, height } = this.world;
    const [left, top] = [target.x - range, target.y - range].map((edge) => Math.max(Math.floor(edge), 0));
    for (const [z, layer] of this.reached) {
      for (let y = top; y < Math.min(target.y + range, height); y++) {
        for (let x = left; x < Math.min(target.x + range, width); x++) {
          if (layer[y * width + x] && this.isInView({ x: x + 0.5, y: y + 0.5, z: z / 4 }, target, range)) return true;
        }
      }
    }
    return false;
  }

  /** Adds a place to search from. As with every change, call `explore` afterwards. */
  arrive(place: Point): void {
    const [x, y, z] = [Math.floor(place.x), Math.floor(place.y), place.z * 4];
    for (const end of this.indexesAbove(place)) this.teleportCells.delete(end);
    this.revisit(x, y);
    this.pending.push(x, y, z, ALL);
    // A player who is teleported into a wall is put beside it.
    if (!this.spread(x, y, z, ALL)) for (const { dx, dy } of MOVES) this.enqueue(x + dx, y + dy, z, ALL);
  }

  useKey(key: string): void {
    for (const door of this.locks.get(key) ?? []) this.openDoor(door);
    this.locks.delete(key);
  }

  openDoor({ x, y, z }: Point): void {
    for (const value of this.shutDoors.get(this.index(x, y, z)) ?? []) this.pending.push(value);
    this.shutDoors.delete(this.index(x, y, z));
  }

  /** Replaces a cell's blocks. Places that were reached before still count as reached. */
  rebuild({ x, y, z, top, forms }: Spot, { blocks, z: ground }: Form): void {
    const tallest = Math.max(...[...forms.values()].map((form) => form.blocks.length));
    for (let i = 0; i < tallest && z - 1 + i < top; i++) this.world.set(x, y, z - 1 + i, blocks[i] ?? AIR);
    // A floor that rises takes along whoever stands on it.
    if (this.touches({ x, y, z: ground - 0.5 })) this.pending.push(x, y, 4 * ground, ALL);
    this.revisit(x, y);
    for (const { dx, dy } of MOVES) if (this.world.contains(x + dx, y + dy)) this.revisit(x + dx, y + dy);
  }

  explore(): void {
    while (this.pending.length > 0) {
      const wave = this.pending;
      this.pending = [];
      for (let i = 0; i < wave.length; i += 4) this.visit(wave[i], wave[i + 1], wave[i + 2], wave[i + 3]);
    }
  }

  private visit(x: number, y: number, z: number, entered: number): void {
    const waiting = this.shutDoors.get(this.index(x, y, z >> 2));
    if (waiting) {
      waiting.push(x, y, z, entered);
      return;
    }
    const layer = this.reached.get(z) ?? new Uint8Array(this.world.width * this.world.height);
    const cell = this.index(x, y, 0);
    const mask = this.spread(x, y, z, entered & ALL);
    const isNew = (mask & ~layer[cell]) !== 0;
    if (!isNew && !(mask && entered & REVISIT)) return;
    if (isNew) this.size++;
    layer[cell] |= mask;
    this.reached.set(z, layer);
    if (this.teleportCells.has(this.index(x, y, z))) return;

    const under = this.ground(x, y, z);
    const onLift = this.lifts.has(this.index(x, y, z));
    if (onLift && this.lifts.has(this.index(x, y, z + 1))) this.enqueue(x, y, z + 1, mask);
    if (!under) this.enqueue(x, y, z - 1, mask);
    for (const move of MOVES) {
      const [toX, toY] = [x + move.dx, y + move.dy];
      if (!under && !onLift) {
        // In the air a player loses a quarter for each cell crossed, which is less than any real fall.
        const next = this.isBarred(toX, toY, z) ? 0 : this.spread(toX, toY, z, move.enters(mask));
        this.enqueue(toX, toY, this.ground(toX, toY, z) ? z : z - 1, next);
        continue;
      }
      // Without a jump, leaving the ground gains nothing where the floor simply goes on.
      const level = this.rise === STEP && mask === ALL && this.isLevel(toX, toY, z);
      for (let top = z; top <= z + (level ? 0 : this.rise); top++) {
        const from = top === z ? mask : this.spread(x, y, top, mask);
        if (from === 0) break;
        if (level || under === 'block' || !this.isBarred(toX, toY, top)) this.enqueue(toX, toY, top, move.enters(from));
      }
    }
  }

  private revisit(x: number, y: number): void {
    const cell = this.index(x, y, 0);
    for (const [z, layer] of this.reached) if (layer[cell]) this.pending.push(x, y, z, layer[cell] | REVISIT);
  }

  /** The indexes of a place, and of those above it as high as a jump. */
  private indexesAbove({ x, y, z }: Point): number[] {
    return Array.from({ length: JUMP + 1 }, (_, up) => this.index(Math.floor(x), Math.floor(y), 4 * z + up));
  }

  /** Tries the line between two bodies' eyes at every quarter of a cell, up to the cell of the second. */
  private isInView(from: Point, to: Point, range: number): boolean {
    const span = distance(from, to);
    if (span > range) return false;
    for (let gone = 0.2; gone < span; gone += 0.25) {
      const along = (start: number, end: number): number => start + ((end - start) * gone) / span;
      const [x, y, z] = [along(from.x, to.x), along(from.y, to.y), along(from.z, to.z) + 0.5].map(Math.floor);
      if (x === Math.floor(to.x) && y === Math.floor(to.y)) break;
      if (this.world.materialAt(x, y, z)?.opaque || this.shutDoors.has(this.index(x, y, z))) return false;
    }
    return true;
  }

  private isLevel(x: number, y: number, z: number): boolean {
    return this.ground(x, y, z) === 'plain' && this.spread(x, y, z, ALL) !== 0;
  }

  private enqueue(x: number, y: number, z: number, mask: number): void {
    if (x >= this.paddingFrom[y] && x < this.world.width - 1) return;
    if (z < 4 * LOWEST || (mask & ~(this.reached.get(z)?.[this.index(x, y, 0)] ?? 0)) === 0) return;
    if (this.spread(x, y, z, mask)) this.pending.push(x, y, z, mask);
  }

  /** The quadrants that can be reached from `mask` without leaving the cell; none if a player does not fit there. */
  private spread(x: number, y: number, z: number, mask: number): number {
    if (!this.world.contains(x, y)) return 0;
    let panes = NO_PANES;
    for (let level = z >> 2; level <= (z + PLAYER_HEIGHT - 1) >> 2; level++) {
      const material = this.world.materialAt(x, y, level);
      if (!material?.solid || (level + material.shape[0].z1) * 4 <= z) continue;
      if (!isPane(material.shape[0])) return 0;
      panes = [...panes, ...material.shape];
    }
    if (panes.length === 0) return mask && ALL;
    const joined = [
      panes.some((pane) => pane.y0 === 0) ? 0 : NW | NE,
      panes.some((pane) => pane.x1 === 1) ? 0 : NE | SE,
      panes.some((pane) => pane.y1 === 1) ? 0 : SE | SW,
      panes.some((pane) => pane.x0 === 0) ? 0 : SW | NW,
    ];
    return [...joined, ...joined].reduce((all, pair) => (all & pair ? all | pair : all), mask);
  }

  /** The surface of whatever has its top at this height. */
  private ground(x: number, y: number, z: number): Surface | undefined {
    const level = (z - 1) >> 2;
    const material = this.world.materialAt(x, y, level);
    return material?.solid && (level + material.shape[0].z1) * 4 === z ? material.surface : undefined;
  }

  private isBarred(x: number, y: number, z: number): boolean {
    for (let top = z; top > z - BARRIER; top--) {
      const surface = this.ground(x, y, top);
      if (surface) return surface === 'block';
    }
    return false;
  }

  private index(x: number, y: number, level: number): number {
    return (level * this.world.height + y) * this.world.width + x;
  }
}

const isPane = (box: Box): boolean => box.x0 === box.x1 || box.y0 === box.y1;
