import type { MoverPlan, Placement } from '../game/map.ts';
import { CUBE } from '../world/material.ts';
import { AIR } from '../world/world.ts';
import { buildColumn, type Column, isGrounded, type Site, standingHeight } from './column.ts';
import { allOver, type Entry, type Storey } from './description.ts';
import { MAX_THINGS } from './limits.ts';
import type { Report, Where } from './problems.ts';

/** West, south, east and north. */
export const STEPS = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
] as const;

const MAX_COLUMNS = 0x10000;

const standsAlone = (entry: Entry): boolean =>
  !entry.wall && !entry.door && !entry.secret && !entry.lift && !entry.surface && entry.floor === undefined;

/**
 * A map's blocks in compact form: each different column of blocks once, and for each cell the index of its column.
 * Storeys are added from the ground up.
 */
export class Layout {
  readonly width: number;
  readonly height: number;
  readonly cells: Uint16Array;
  /** Column 0 is empty. */
  readonly columns: Column[] = [[]];
  readonly things: Placement[] = [];
  readonly movers: MoverPlan[] = [];
  readonly starts: { x: number; y: number; z: number; angle?: number; where: Where }[] = [];
  private readonly indexes = new Map<string, number>();
  private readonly report: Report;

  constructor(width: number, height: number, report: Report) {
    this.width = width;
    this.height = height;
    this.cells = new Uint16Array(width * height);
    this.report = report;
  }

  add({ level, grid }: Storey, legend: ReadonlyMap<string, Entry>, site: Site): void {
    const { materials } = site;
    const entries = grid.symbols.map(
      (symbol, index): Entry => (index === 0 && level > 0 ? {} : (legend.get(symbol) ?? {})),
    );
    const symbolAt = (x: number, y: number): number =>
      x >= 0 && y >= 0 && x < grid.width && y < grid.height ? grid.cells[y * grid.width + x] : 0;
    const built = new Map<string, Column>();
    const columnOf = (symbol: number, arms?: string): Column => {
      const column = built.get(`${symbol}${arms}`) ?? buildColumn(entries[symbol], site, arms);
      built.set(`${symbol}${arms}`, column);
      return column;
    };
    const joins = (entry: Entry): boolean =>
      Boolean(entry.door || entry.secret || (isGrounded(entry) && (entry.thin || (entry.height ?? 1) >= 1)));

    /** Places whatever stands or moves in a cell, and returns its column as its neighbours shape it. */
    const furnish = (x: number, y: number, symbol: number): Column => {
      const entry = entries[symbol];
      const where = grid.where(x, y);
      const around = STEPS.map(([dx, dy]) => symbolAt(x + dx, y + dy));
      const [west, south, east, north] = around.map((other) => joins(entries[other]));
      this.place(entry, x, y, level, site, where);
      if (entry.thin) {
        const sides = around.map((other) => joins(entries[other]) || Boolean(entries[other].thin));
        const arms = [...'wsen'].filter((_, side) => sides[side]).join('');
        return columnOf(
          symbol,
          thinArms(
            arms,
            around.map((other) => Boolean(entries[other].thin)),
          ),
        );
      }
      if (entry.lift) {
        const material = materials.make(entry.floor || allOver('lift', where));
        this.movers.push({ type: 'lift', x, y, z: level - 1, material, rise: entry.lift });
      }
      if (entry.door || entry.secret) {
        const axis = Number(north) + Number(south) > Number(west) + Number(east) ? 'y' : 'x';
        const frames = (axis === 'x' ? [0, 2, 1, 3] : [1, 3, 0, 2])
          .map((side) => around[side])
          .filter((other) => joins(entries[other]) && isGrounded(entries[other]) && !entries[other].thin);
        const frame = frames.length > 0 ? columnOf(frames[0]) : undefined;
        const look = entry.door ?? entry.wall ?? entries[frames[0]]?.wall ?? allOver('stone', where);
        const plan = { x, y, z: level, material: materials.make(look) };
        this.movers.push(entry.door ? { ...plan, type: 'door', axis, key: entry.lock } : { ...plan, type: 'secret' });
        const own = columnOf(symbol);
        if (entry.wall || entry.above || entry.headroom || !frame) return own;
        return [own[0], AIR, ...frame.slice(2)];
      }
      if (!standsAlone(entry) || entry.ceiling !== undefined || entry.headroom || entry.above) return columnOf(symbol);
      // A thing or the start takes the floor and ceiling of the open cells around it.
      const open = around.filter((other, side) => {
        const { thing, start, door, secret, lift } = entries[other];
        const [dx, dy] = STEPS[side];
        const drawn = x + dx >= 0 && y + dy >= 0 && x + dx < grid.width && y + dy < grid.height && (other || !level);
        if (!drawn || thing || start || door || secret || lift || isGrounded(entries[other])) return false;
        return materials.list[columnOf(other)[0] - 1]?.surface === 'plain' && !entries[other].levels;
      });
      const votes = (other: number): number => open.filter((each) => each === other).length;
      return columnOf(open.reduce((best, other) => (votes(other) > votes(best) ? other : best), symbol));
    };

    const special = entries.map((e) => Boolean(e.thing || e.start || e.thin || e.door || e.secret || e.lift));
    const plain = entries.map((): Column | undefined => undefined);
    const stacked = new Map<Column, Map<number, number>>();
    for (let y = 0; y < (level === 0 ? this.height : grid.height); y++) {
      for (let x = 0; x < (level === 0 ? this.width : grid.width); x++) {
        const symbol = symbolAt(x, y);
        if (symbol === 0 && level > 0) continue;
        if (!special[symbol]) plain[symbol] ??= columnOf(symbol);
        const column = plain[symbol] ?? furnish(x, y, symbol);
        const below = this.cells[y * this.width + x];
        const known = stacked.get(column) ?? new Map<number, number>();
        if (known.size === 0) stacked.set(column, known);
        let index = known.get(below);
        if (index === undefined) {
          const keepsFloor =
            isGrounded(entries[symbol]) && materials.list[this.columns[below][level] - 1]?.shape === CUBE;
          index = this.intern(stack(this.columns[below], level, column, keepsFloor), grid.where(x, y));
          known.set(below, index);
        }
        this.cells[y * this.width + x] = index;
      }
    }
  }

  private place(entry: Entry, cellX: number, cellY: number, level: number, { roof }: Site, where: Where): void {
    const { thing, start, angle } = entry;
    const height = standingHeight(entry, roof);
    const buried = roof !== undefined && height >= roof;
    const [x, y, z] = [cellX + 0.5, cellY + 0.5, level + (buried ? 0 : height)];
    if (buried && (start || thing?.sprite)) {
      this.report.error(where, 'this stands on a wall that reaches the roof; give the wall a lower "height"');
    }
    if (start) this.starts.push({ x, y, z, angle, where });
    if (thing) this.things.push({ kind: thing, x, y, z, angle: angle ?? 90 });
    if (this.things.length + this.movers.length + this.starts.length > MAX_THINGS) {
      this.report.stop(where, `the map has more than ${MAX_THINGS} things and doors; if these are walls, use --walls`);
    }
  }

  private intern(column: Column, where: Where): number {
    const key = column.join();
    const index = this.indexes.get(key) ?? this.columns.push(column) - 1;
    if (index >= MAX_COLUMNS)
      this.report.stop(where, `the map has more than ${MAX_COLUMNS} different columns of blocks`);
    this.indexes.set(key, index);
    return index;
  }
}

/** A storey's cell takes over its column from the floor block up. An upper wall stands straight on a lower one. */
function stack(below: Column, level: number, column: Column, keepsFloor: boolean): Column {
  const lower = Array.from({ length: level }, (_, index) => below[index] ?? AIR);
  return [...lower, keepsFloor ? below[level] : column[0], ...column.slice(1)];
}

/** A pane runs right across its cell unless it turns a corner, and sends no stub into a wall that it runs beside. */
function thinArms(arms: string, thin: readonly boolean[]): string {
  if (arms.length === 3) {
    const stub = arms.includes('w') && arms.includes('e') ? arms.replace(/[we]/g, '') : arms.replace(/[sn]/g, '');
    return thin['wsen'.indexOf(stub)] ? arms : arms.replace(stub, '');
  }
  return arms.length > 1 ? arms : arms === 's' || arms === 'n' ? 'sn' : 'we';
}
