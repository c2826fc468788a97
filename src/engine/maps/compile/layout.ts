import type { Placement } from '../../sim/entities.ts';
import type { MoverPlan } from '../../sim/map.ts';
import { CUBE } from '../../world/material.ts';
import { AIR } from '../../world/world.ts';
import type { Report, Where } from '../problems.ts';
import { MAX_THINGS } from '../schema/limits.ts';
import { type BlockStack, isGrounded, standingHeight } from './column.ts';
import { type FloorPlan, isBusy, NOTHING } from './plan.ts';

/** A cell holds its column's index in 16 bits. */
const MAX_COLUMNS = 0x10000;

/**
 * A map's blocks in compact form: each different column of blocks once, and for each cell the index of its column.
 * Storeys are added from the ground up.
 */
export class Layout {
  readonly width: number;
  readonly height: number;
  readonly cells: Uint16Array;
  /** The first is empty. */
  readonly columns: BlockStack[] = [[]];
  readonly things: Placement[] = [];
  readonly movers: MoverPlan[] = [];
  /** The first, and any second to warn of. */
  readonly starts: { x: number; y: number; z: number; angle?: number; where: Where }[] = [];
  private readonly indexes = new Map<string, number>();
  private readonly report: Report;

  constructor(width: number, height: number, report: Report) {
    this.width = width;
    this.height = height;
    this.cells = new Uint16Array(width * height);
    this.report = report;
  }

  add(plan: FloorPlan): void {
    const { grid, level, entries } = plan;
    const { list } = plan.site.materials;
    const busySymbols = entries.map(isBusy);
    const plain = entries.map((): BlockStack | undefined => undefined);
    /** For each of this storey's columns, the index of what it makes on each column below. */
    const stacked = new Map<BlockStack, number[]>();
    // The ground is under the whole map, also where an upper storey is wider.
    const { width, height } = level === 0 ? this : grid;
    for (let y = 0; y < height; y++) {
      // The padding after a row is all alike, so its first cell stands for the rest.
      const end = Math.min((grid.lengths[y] ?? 0) + 1, width);
      for (let x = 0; x < (busySymbols[0] ? width : end); x++) {
        const drawn = plan.symbolAt(x, y);
        if (drawn === NOTHING && level > 0) continue;
        const symbol = Math.max(drawn, 0);
        const busy = busySymbols[symbol] && drawn !== NOTHING;
        if (busy) this.furnish(plan, x, y);
        else plain[symbol] ??= plan.column(symbol);
        const column = (!busy && plain[symbol]) || plan.columnAt(x, y);

        const below = this.cells[y * this.width + x];
        const results = stacked.get(column) ?? [];
        if (results[below] === undefined) {
          const lower = this.columns[below];
          const onWall = isGrounded(entries[symbol]) && list[lower[level] - 1]?.shape === CUBE;
          results[below] = this.intern(stack(lower, level, column, onWall), grid.where(x, y));
          stacked.set(column, results);
        }
        this.cells[y * this.width + x] = results[below];
      }
      const rest = y * this.width + end;
      if (level === 0 && !busySymbols[0]) this.cells.fill(this.cells[rest - 1], rest, (y + 1) * this.width);
    }
  }

  /** Adds whatever stands or moves in a cell. */
  private furnish(plan: FloorPlan, cellX: number, cellY: number): void {
    const entry = plan.entries[plan.symbolAt(cellX, cellY)];
    const { thing, start, angle } = entry;
    const { roof } = plan.site;
    const where = plan.grid.where(cellX, cellY);
    // A bare lamp may shine from inside a wall that reaches the roof.
    if (roof !== undefined && (start || thing?.sprite) && standingHeight(entry, roof) >= roof) {
      this.report.error(where, 'this stands on a wall that reaches the roof; give the wall a lower "height"');
    }
    const [x, y, z] = [cellX + 0.5, cellY + 0.5, plan.standingZ(entry)];
    if (start && this.starts.length < 2) this.starts.push({ x, y, z, angle, where });
    if (thing) this.things.push({ kind: thing, x, y, z, angle: angle ?? 90 });
    const mover = plan.moverAt(cellX, cellY);
    if (mover) this.movers.push(mover);
    if (this.things.length + this.movers.length > MAX_THINGS) {
      this.report.stop(where, `the map has more than ${MAX_THINGS} things and doors; if these are walls, use --walls`);
    }
  }

  private intern(column: BlockStack, where: Where): number {
    const key = column.join();
    const index = this.indexes.get(key) ?? this.columns.push(column) - 1;
    if (index >= MAX_COLUMNS)
      this.report.stop(where, `the map has more than ${MAX_COLUMNS} different columns of blocks`);
    this.indexes.set(key, index);
    return index;
  }
}

/** A storey's cell takes over its column from the floor block up. An upper wall stands straight on a lower one. */
function stack(below: BlockStack, level: number, column: BlockStack, onWall: boolean): BlockStack {
  const lower = Array.from({ length: level }, (_, index) => below[index] ?? AIR);
  return [...lower, onWall ? below[level] : column[0], ...column.slice(1)];
}
