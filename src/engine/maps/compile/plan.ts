import type { MoverPlan } from '../../sim/map.ts';
import { AIR } from '../../world/world.ts';
import type { Grid } from '../grid.ts';
import { allOver, type Entry, type Storey } from '../schema/description.ts';
import { type BlockStack, buildColumn, isGrounded, type Site, standingHeight } from './column.ts';

/** The step to the cell on each side: west, south, east and north. */
export const SIDES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
] as const;

/** No cell: beyond the grid, or open air upstairs. */
export const NOTHING = -1;

/** Whether a wall at least one block high stands on all of an entry's floor. */
export const isFullWall = (entry: Entry): boolean => isGrounded(entry) && !entry.thin && (entry.height ?? 1) >= 1;

/** Whether a door or a thin wall next to this entry lines up with it. */
const joins = (entry: Entry): boolean => Boolean(entry.door || entry.secret || entry.thin) || isFullWall(entry);

/** Whether an entry is only something that stands in a cell, and says nothing of the cell itself. */
const isLoose = (entry: Entry): boolean =>
  !(entry.wall || entry.door || entry.secret || entry.lift || entry.surface || entry.headroom || entry.above) &&
  entry.floor === undefined &&
  entry.ceiling === undefined;

/** Whether an entry's cells depend on their neighbours, or hold something. */
export const isBusy = ({ thing, start, thin, door, secret, lift }: Entry): boolean =>
  Boolean(thing || start || thin || door || secret || lift);

/** The floor plan of one storey: what its cells are, given what is next to them. */
export class FloorPlan {
  readonly grid: Grid;
  readonly level: number;
  readonly site: Site;
  /** By symbol. */
  readonly entries: Entry[];
  private readonly columns = new Map<string, BlockStack>();

  constructor({ grid, level }: Storey, legend: ReadonlyMap<string, Entry>, site: Site) {
    this.grid = grid;
    this.level = level;
    this.site = site;
    this.entries = grid.symbols.map((symbol) => legend.get(symbol) ?? {});
  }

  symbolAt(x: number, y: number): number {
    const { width, height, cells } = this.grid;
    if (x < 0 || y < 0 || x >= width || y >= height) return NOTHING;
    return cells[y * width + x] === 0 && this.level > 0 ? NOTHING : cells[y * width + x];
  }

  /** A symbol's blocks, whatever its neighbours are. The same array comes back each time. */
  column(symbol: number, arms = ''): BlockStack {
    return this.remember(`${symbol} ${arms}`, () => buildColumn(this.entries[symbol], this.site, arms));
  }

  /** The blocks of a cell that holds a thing, a thin wall or a moving part. */
  columnAt(x: number, y: number, symbol = this.symbolAt(x, y)): BlockStack {
    const entry = this.entries[symbol];
    if (entry.thin) return this.column(symbol, this.arms(x, y));
    if (isLoose(entry)) return this.column(this.commonFloor(x, y, symbol));
    const frame = entry.door || entry.secret ? this.frame(x, y) : undefined;
    if (frame === undefined || entry.wall || entry.above || entry.headroom) return this.column(symbol);
    // The wall beside a door carries on over it.
    return this.remember(`${symbol} in ${frame}`, () => [this.column(symbol)[0], AIR, ...this.column(frame).slice(2)]);
  }

  /** The blocks that a cell would have if it were this entry, which need not be in the grid. */
  columnAs(x: number, y: number, entry: Entry): BlockStack {
    const known = this.entries.indexOf(entry);
    const symbol = known >= 0 ? known : this.entries.push(entry) - 1;
    return isBusy(entry) ? this.columnAt(x, y, symbol) : this.column(symbol);
  }

  /** The height at which things stand in an entry's cell. On a wall that reaches the roof, they are in its lowest block. */
  standingZ(entry: Entry): number {
    const height = standingHeight(entry, this.site.roof);
    return this.level + (height < (this.site.roof ?? Infinity) ? height : 0);
  }

  moverAt(x: number, y: number): MoverPlan | undefined {
    const { door, lock, locked, secret, lift, wall, floor } = this.entries[this.symbolAt(x, y)];
    const { level: z, site, grid } = this;
    const { materials } = site;
    if (door)
      return { type: 'door', x, y, z, material: materials.withoutId(door), axis: this.axis(x, y), key: lock, locked };
    if (lift) {
      const material = materials.withoutId(floor || allOver('lift', grid.where(x, y)));
      return { type: 'lift', x, y, z: z - 1, material, rise: lift };
    }
    if (!secret) return undefined;
    const faces = wall ?? this.entry(this.frame(x, y) ?? NOTHING).wall ?? allOver('stone', grid.where(x, y));
    return { type: 'secret', x, y, z, material: materials.withoutId(faces) };
  }

  private remember(key: string, make: () => BlockStack): BlockStack {
    const column = this.columns.get(key) ?? make();
    this.columns.set(key, column);
    return column;
  }

  private entry(symbol: number): Entry {
    return symbol === NOTHING ? {} : this.entries[symbol];
  }

  /** The symbols next to a cell, in the order of `SIDES`. */
  private around(x: number, y: number): number[] {
    return SIDES.map(([dx, dy]) => this.symbolAt(x + dx, y + dy));
  }

  private axis(x: number, y: number): 'x' | 'y' {
    const [west, south, east, north] = this.around(x, y).map((symbol) => Number(joins(this.entry(symbol))));
    return north + south > west + east ? 'y' : 'x';
  }

  /** The symbol of the wall that a door or a secret wall is set into. */
  private frame(x: number, y: number): number | undefined {
    const [west, south, east, north] = this.around(x, y);
    const sides = this.axis(x, y) === 'x' ? [west, east, north, south] : [north, south, west, east];
    return sides.find((symbol) => isFullWall(this.entry(symbol)));
  }

  /** A pane runs right across its cell unless it turns a corner, and sends no stub into a wall that it runs beside. */
  private arms(x: number, y: number): string {
    const sides = this.around(x, y).map((symbol) => this.entry(symbol));
    const [west, south, east, north] = sides.map(joins);
    const isStub = (side: number): boolean => {
      const isPane = (other: number): boolean => Boolean(sides[other % 4].thin);
      const runsPast = side % 2 === 0 ? north && south : west && east;
      return runsPast && !isPane(side) && (isPane(side + 1) || isPane(side + 3) || !joins(sides[(side + 2) % 4]));
    };
    const arms = [...'wsen'].filter((_, side) => joins(sides[side]) && !isStub(side)).join('');
    return arms.length > 1 ? arms : arms === 's' || arms === 'n' ? 'sn' : 'we';
  }

  /** The commonest symbol of the plain, open cells around this one; or else its own. */
  private commonFloor(x: number, y: number, own: number): number {
    const open = this.around(x, y).filter((symbol) => {
      const entry = this.entry(symbol);
      if (symbol === NOTHING || isBusy(entry) || entry.levels || entry.note || entry.on?.enter || isGrounded(entry))
        return false;
      return this.site.materials.list[this.column(symbol)[0] - 1]?.surface === 'plain';
    });
    const votes = (symbol: number): number => open.filter((other) => other === symbol).length;
    return open.reduce((best, symbol) => (votes(symbol) > votes(best) ? symbol : best), own);
  }
}
