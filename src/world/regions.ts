import { CHUNK } from './chunk.ts';

/** One value for each 16×16 region of a world, made when first asked for. Coordinates are cells inside the world. */
export class Regions<T> {
  private readonly across: number;
  private readonly down: number;
  private readonly values: (T | undefined)[];
  private readonly made = new Set<number>();
  private readonly make: (left: number, top: number) => T;

  constructor(width: number, height: number, make: (left: number, top: number) => T) {
    this.across = Math.ceil(width / CHUNK);
    this.down = Math.ceil(height / CHUNK);
    this.values = Array(this.across * this.down).fill(undefined);
    this.make = make;
  }

  peek(x: number, y: number): T | undefined {
    return this.values[(y >> 4) * this.across + (x >> 4)];
  }

  get(x: number, y: number): T {
    return this.peek(x, y) ?? this.create(x, y);
  }

  forget(x: number, y: number): void {
    this.drop((y >> 4) * this.across + (x >> 4));
  }

  /** Forgets every region more than `reach` cells from all of `places`. */
  keepNear(places: readonly { x: number; y: number }[], reach: number): void {
    for (const index of this.made) {
      const x = ((index % this.across) + 0.5) * CHUNK;
      const y = (Math.floor(index / this.across) + 0.5) * CHUNK;
      if (places.every((place) => Math.max(Math.abs(place.x - x), Math.abs(place.y - y)) > reach)) this.drop(index);
    }
  }

  /** Visits the regions already made that come within `reach` cells of a point, on both axes. */
  around(x: number, y: number, reach: number, visit: (value: T, left: number, top: number) => void): void {
    const right = Math.min((x + reach) >> 4, this.across - 1);
    const bottom = Math.min((y + reach) >> 4, this.down - 1);
    for (let row = Math.max(y - reach, 0) >> 4; row <= bottom; row++) {
      for (let column = Math.max(x - reach, 0) >> 4; column <= right; column++) {
        const value = this.values[row * this.across + column];
        if (value !== undefined) visit(value, column * CHUNK, row * CHUNK);
      }
    }
  }

  all(): T[] {
    return this.values.filter((value) => value !== undefined);
  }

  private create(x: number, y: number): T {
    const index = (y >> 4) * this.across + (x >> 4);
    const value = this.make(x & ~15, y & ~15);
    this.values[index] = value;
    this.made.add(index);
    return value;
  }

  private drop(index: number): void {
    this.values[index] = undefined;
    this.made.delete(index);
  }
}
