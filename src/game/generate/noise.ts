import { hash, math } from 'raycast-term/core';

const { clamp } = math;

export const lerp = (from: number, to: number, share: number): number => from + (to - from) * share;

/** 0 up to `low` and 1 from `high`, with an S-curve between. */
export function smoothstep(low: number, high: number, value: number): number {
  const t = clamp((value - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

export type Noise = (x: number, y: number) => number;

/** Value noise from 0 to 1: random numbers `period` cells apart, smoothly joined. Each `layer` is independent. */
export function valueNoise(seed: number, layer: number, period: number): Noise {
  // Neighbouring cells share their four corners, so the last four are kept.
  const corners = new Float64Array(4);
  let lastColumn = 0x7fffff; // Far beyond any world.
  let lastRow = 0;
  return (x, y) => {
    // The lattice is turned by the angle of a 3-4-5 triangle, so that its lines do not follow the blocks.
    const u = (0.8 * x + 0.6 * y) / period;
    const v = (0.8 * y - 0.6 * x) / period;
    const column = Math.floor(u);
    const row = Math.floor(v);
    if (column !== lastColumn || row !== lastRow) {
      for (let i = 0; i < 4; i++) corners[i] = hash(seed, layer, column + (i & 1), row + (i >> 1));
      lastColumn = column;
      lastRow = row;
    }
    const across = smoothstep(0, 1, u - column);
    return lerp(lerp(corners[0], corners[1], across), lerp(corners[2], corners[3], across), smoothstep(0, 1, v - row));
  };
}
