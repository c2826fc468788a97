// Where a player can get to. Every doubt is settled in the player's favour, so that a warning is never false.

import type { Placement } from '../sim/map.ts';
import { LOWEST } from '../world/chunk.ts';
import type { Box } from '../world/material.ts';
import { World } from '../world/world.ts';
import type { LoadedMap } from './load.ts';

// Heights are in quarters of a block: a player is under three tall, steps up one, and with a jump gains five.
const TALL = 3;
const STEP = 1;
const JUMP = 5;
/** A floor that blocks is a wall this high. */
const BARRIER = 8;

// Thin walls cut a cell into quadrants, and a player is in some of them: a mask of these bits.
const [NW, NE, SW, SE] = [1, 2, 4, 8];
const ALL = NW | NE | SW | SE;
const NO_PANES: readonly Box[] = [];

/** A way out of a cell, and the quadrant it leads to from each of those it leaves by. */
const MOVES = [
  { dx: 1, dy: 0, enters: (mask: number): number => (mask & (NE | SE)) >> 1 },
  { dx: -1, dy: 0, enters: (mask: number): number => (mask & (NW | SW)) << 1 },
  { dx: 0, dy: 1, enters: (mask: number): number => (mask & (SW | SE)) >> 2 },
  { dx: 0, dy: -1, enters: (mask: number): number => (mask & (NW | NE)) << 2 },
];

/** The exits and keys that no walk from the start can reach. */
export function unreachable(map: LoadedMap): Placement[] {
  const goals = map.things.filter(({ kind }) => kind.exit || (kind.key && !kind.speed));
  if (goals.length === 0 || map.palette.length > 0) return [];
  const search = new Search(map);
  // A key that walks may come to the player.
  let found = map.things.filter(({ kind }) => kind.key && kind.speed);
  let left = goals;
  do {
    search.explore(found.flatMap(({ kind }) => kind.key ?? []));
    found = left.filter((goal) => search.touches(goal));
    left = left.filter((goal) => !search.touches(goal));
  } while (found.length > 0 && left.length > 0);
  return left;
}

/** A flood over cells and the heights of a player's feet in them. */
class Search {
  private readonly world: World;
  private readonly rise: number;
  private readonly locks = new Map<number, string>();
  /** Every height at which a lift can have its top. */
  private readonly lifts = new Set<number>();
  /** For each height, the quadrants reached in each cell. */
  private readonly reached = new Map<number, Uint8Array>();
  /** x, y, z and quadrants, four numbers a place. */
  private pending: number[] = [];
  /** The places behind each key's doors. */
  private readonly locked = new Map<string, number[]>();
  private readonly keys = new Set<string>();
  /** For each row, where the bare floor that pads it has nothing drawn near. The way round its rim is as good. */
  private readonly bareFrom: readonly number[];

  constructor(map: LoadedMap) {
    const drawn = (y: number): number[] => map.description.storeys.map(({ grid }) => grid.lengths[y] ?? 0);
    const isBare = map.changes.length === 0 && Object.keys(map.description.legend.get(' ') ?? {}).length === 0;
    this.bareFrom = Array.from({ length: map.height }, (_, y) =>
      isBare && y > 0 && y < map.height - 1 ? Math.max(...[y - 1, y, y + 1].flatMap(drawn)) + 2 : map.width,
    );
    this.world = new World(map);
    for (const { x, y, z, id } of map.changes) this.world.set(x, y, z, id);
    this.rise = map.canJump ? JUMP : STEP;
    for (const mover of map.movers) {
      const { x, y, z } = mover;
      if (mover.type === 'door' && mover.key) this.locks.set(this.index(x, y, z), mover.key);
      if (mover.type !== 'lift') continue;
      for (let top = 4 * (z + 1); top <= 4 * (z + 1 + mover.rise); top++) this.lifts.add(this.index(x, y, top));
    }
    this.pending.push(Math.floor(map.start.x), Math.floor(map.start.y), map.start.z * 4, ALL);
  }

  touches({ x, y, z }: Placement): boolean {
    const cell = this.index(Math.floor(x), Math.floor(y), 0);
    return [0, 1, -1, 2, -2].some((dz) => this.reached.get(z * 4 + dz)?.[cell]);
  }

  explore(newKeys: readonly string[]): void {
    for (const key of newKeys) {
      this.keys.add(key);
      this.pending = this.pending.concat(this.locked.get(key) ?? []);
      this.locked.delete(key);
    }
    while (this.pending.length > 0) {
      const wave = this.pending;
      this.pending = [];
      for (let i = 0; i < wave.length; i += 4) this.visit(wave[i], wave[i + 1], wave[i + 2], wave[i + 3]);
    }
  }

  private visit(x: number, y: number, z: number, entered: number): void {
    const key = this.locks.get(this.index(x, y, z >> 2));
    if (key !== undefined && !this.keys.has(key)) {
      const waiting = this.locked.get(key) ?? [];
      waiting.push(x, y, z, entered);
      this.locked.set(key, waiting);
      return;
    }
    const layer = this.reached.get(z) ?? new Uint8Array(this.world.width * this.world.height);
    const cell = this.index(x, y, 0);
    const mask = this.spread(x, y, z, entered);
    if ((mask & ~layer[cell]) === 0) return;
    layer[cell] |= mask;
    this.reached.set(z, layer);

    const under = this.ground(x, y, z);
    const onLift = this.lifts.has(this.index(x, y, z));
    if (onLift && this.lifts.has(this.index(x, y, z + 1))) this.offer(x, y, z + 1, mask);
    if (!under) this.offer(x, y, z - 1, mask);
    for (const move of MOVES) {
      const [toX, toY] = [x + move.dx, y + move.dy];
      if (!under && !onLift) {
        // In the air a player loses a quarter for each cell crossed, which is less than any real fall.
        const next = this.isBarred(toX, toY, z) ? 0 : this.spread(toX, toY, z, move.enters(mask));
        this.offer(toX, toY, this.ground(toX, toY, z) ? z : z - 1, next);
        continue;
      }
      // Without a jump, leaving the ground gains nothing where the floor simply goes on.
      const level = this.rise === STEP && mask === ALL && this.isLevel(toX, toY, z);
      for (let top = z; top <= z + (level ? 0 : this.rise); top++) {
        const from = top === z ? mask : this.spread(x, y, top, mask);
        if (from === 0) break;
        if (level || under === 'block' || !this.isBarred(toX, toY, top)) this.offer(toX, toY, top, move.enters(from));
      }
    }
  }

  private isLevel(x: number, y: number, z: number): boolean {
    return this.ground(x, y, z) === 'plain' && this.spread(x, y, z, ALL) !== 0;
  }

  private offer(x: number, y: number, z: number, mask: number): void {
    if (x >= this.bareFrom[y] && x < this.world.width - 1) return;
    if (z < 4 * LOWEST || (mask & ~(this.reached.get(z)?.[this.index(x, y, 0)] ?? 0)) === 0) return;
    if (this.spread(x, y, z, mask)) this.pending.push(x, y, z, mask);
  }

  /** The quadrants that can be got to from `mask` without leaving the cell; none if a player does not fit there. */
  private spread(x: number, y: number, z: number, mask: number): number {
    if (!this.world.contains(x, y)) return 0;
    let panes = NO_PANES;
    for (let level = z >> 2; level <= (z + TALL - 1) >> 2; level++) {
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
  private ground(x: number, y: number, z: number): string | undefined {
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
