/** Mixes up to four 32-bit integers into a number from 0 up to 1. The same on every machine. */
export function hash(a: number, b = 0, c = 0, d = 0): number {
  return scramble(scramble(scramble(scramble(a) ^ b) ^ c) ^ d) / 0x100000000;
}

/** The finishing step of MurmurHash3, after an odd offset so that 0 does not stay 0. */
function scramble(value: number): number {
  let bits = (value + 0x9e3779b9) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** A seeded sequence of random numbers. */
export class Random {
  private readonly seed: number;
  private count = 0;

  constructor(seed: number) {
    this.seed = seed;
  }

  /** From 0 up to, but not including, 1. */
  next(): number {
    return hash(this.seed, this.count++);
  }

  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.next() * (high - low + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }
}
