import type { Random } from 'raycast-term/core';

/** Cells from (x0, y0) to (x1, y1), both included. */
export interface Rect {
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
}

export const inset = ({ x0, y0, x1, y1 }: Rect, by: number): Rect => ({
  x0: x0 + by,
  y0: y0 + by,
  x1: x1 - by,
  y1: y1 - by,
});

/** One kind of generated map. */
export interface Generator {
  /** TOML for above the legend. */
  readonly settings: string;
  /** A line of TOML for each symbol. Those that a map does not use are left out of it. */
  readonly legend: Readonly<Record<string, string>>;
  /** Draws the map on a grid that is all `#`. */
  draw(draft: Draft, random: Random): void;
}

/** A grid of characters being drawn. A cell is known by its index, y × width + x. */
export class Draft {
  readonly width: number;
  readonly height: number;
  readonly cells: string[];
  readonly bounds: Rect;
  /** The steps from a cell to the four beside it. */
  readonly sides: readonly number[];
  /** The steps to the eight around it, clockwise from the north. */
  readonly ring: readonly number[];

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.cells = Array(width * height).fill('#');
    this.bounds = { x0: 0, y0: 0, x1: width - 1, y1: height - 1 };
    this.sides = [-width, 1, width, -1];
    this.ring = [-width, 1 - width, 1, 1 + width, width, width - 1, -1, -1 - width];
  }

  at(x: number, y: number): number {
    return y * this.width + x;
  }

  each({ x0, y0, x1, y1 }: Rect, visit: (cell: number, x: number, y: number) => void): void {
    for (let y = y0; y <= y1; y++) for (let x = x0; x <= x1; x++) visit(this.at(x, y), x, y);
  }

  fill(rect: Rect, symbol: string): void {
    this.each(rect, (cell) => {
      this.cells[cell] = symbol;
    });
  }

  /** How many of the cells at these steps from a cell hold one of `symbols`. */
  count(cell: number, steps: readonly number[], symbols: string): number {
    return steps.reduce((sum, step) => sum + (symbols.includes(this.cells[cell + step]) ? 1 : 0), 0);
  }

  /** Puts a symbol on a random cell of `rect` that is one of `floors` and passes `suits`, if there is one. */
  put(random: Random, rect: Rect, symbol: string, floors: string, suits?: (cell: number) => boolean): void {
    const free: number[] = [];
    this.each(rect, (cell) => {
      if (floors.includes(this.cells[cell]) && (suits?.(cell) ?? true)) free.push(cell);
    });
    if (free.length > 0) this.cells[random.pick(free)] = symbol;
  }

  /**
   * Whether something solid here would be in nobody's way: around it are only `floors` and `walls`, and the floors
   * make one unbroken arc, so that any path through the cell can go round.
   */
  isOutOfTheWay(cell: number, floors: string, walls: string): boolean {
    const open = this.ring.map((step) => floors.includes(this.cells[cell + step]));
    const arcs = open.filter((isOpen, i) => isOpen && !open[(i + 1) % 8]).length;
    return arcs <= 1 && this.count(cell, this.ring, floors + walls) === 8;
  }

  /** The cells that can be walked to from `start` over `floors`, nearest first. */
  flood(start: number, floors: string): number[] {
    const reached = new Set([start]);
    for (const cell of reached) {
      for (const step of this.sides) if (floors.includes(this.cells[cell + step])) reached.add(cell + step);
    }
    return [...reached];
  }

  rows(): string[] {
    return Array.from({ length: this.height }, (_, y) => this.cells.slice(this.at(0, y), this.at(0, y + 1)).join(''));
  }
}

/** Cuts the cells `from` to `to` into as many nearly equal spans of at least `least` as fit, or else one. */
export function spans(from: number, to: number, least: number): [number, number][] {
  const cells = to - from + 1;
  const count = Math.max(Math.floor(cells / least), 1);
  const edge = (index: number): number => from + Math.floor((index * cells) / count);
  return Array.from({ length: count }, (_, index) => [edge(index), edge(index + 1) - 1]);
}
