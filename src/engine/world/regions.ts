/** One value for each square region of a world, made when first asked for. Coordinates are cells inside the world. */
export class Regions<T> {
  /** A region is `1 << bits` cells a side. */
  private readonly bits: number;
  private readonly across: number;
  private readonly down: number;
  private readonly values: (T | undefined)[];
  private readonly made = new Set<number>();
  private readonly make: (left: number, top: number) => T;

  /** Regions are the size of chunks unless `bits` says otherwise. */
  constructor(width: number, height: number, make: (left: number, top: number) => T, bits = 4) {
    this.bits = bits;
    this.across = ((width - 1) >> bits) + 1;
    this.down = ((height - 1) >> bits) + 1;
    this.values = Array(this.across * this.down).fill(undefined);
    this.make = make;
  }

  indexOf(x: number, y: number): number {
    return (Math.imul(y >> this.bits, this.across) + (x >> this.bits)) | 0;
  }

  peek(x: number, y: number): T | undefined {
    return this.values[this.indexOf(x, y)];
  }

  get(x: number, y: number): T {
    const index = this.indexOf(x, y);
    const value = this.values[index];
    return value === undefined ? this.create(index) : value;
  }

  forget(x: number, y: number): void {
    this.drop(this.indexOf(x, y));
  }

  /** Forgets every region whose corner is more than `reach` cells from all of `places`. */
  keepNear(places: readonly { x: number; y: number }[], reach: number): void {
    for (const index of this.made) {
      const x = (index % this.across) << this.bits;
      const y = (index / this.across) << this.bits;
      if (places.every((place) => Math.max(Math.abs(place.x - x), Math.abs(place.y - y)) > reach)) this.drop(index);
    }
  }

  /** Visits the regions already made that come within `reach` cells of a point, on both axes. */
  around(x: number, y: number, reach: number, visit: (value: T, left: number, top: number) => void): void {
    const { bits } = this;
    const right = Math.min((x + reach) >> bits, this.across - 1);
    const bottom = Math.min((y + reach) >> bits, this.down - 1);
    for (let row = Math.max(y - reach, 0) >> bits; row <= bottom; row++) {
      for (let column = Math.max(x - reach, 0) >> bits; column <= right; column++) {
        const value = this.values[row * this.across + column];
        if (value !== undefined) visit(value, column << bits, row << bits);
      }
    }
  }

  all(): T[] {
    return this.values.filter((value) => value !== undefined);
  }

  private create(index: number): T {
    const value = this.make((index % this.across) << this.bits, (index / this.across) << this.bits);
    this.values[index] = value;
    this.made.add(index);
    return value;
  }

  private drop(index: number): void {
    this.values[index] = undefined;
    this.made.delete(index);
  }
}
