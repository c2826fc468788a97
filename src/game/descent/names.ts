// The floors of the descent are maps with names.

export interface Floor {
  readonly seed: number;
  /** From 1. */
  readonly floor: number;
}

export const descentName = ({ seed, floor }: Floor): string => `descent-${seed}-${floor}`;

/** Reads `descent-SEED` or `descent-SEED-FLOOR`. */
export function parseDescent(name: string): Floor | undefined {
  const [whole, seed, floor = 1] = /^descent-(\d{1,9})(?:-([1-9]\d{0,8}))?$/.exec(name) ?? [];
  return whole ? { seed: Number(seed), floor: Number(floor) } : undefined;
}

/** The map's `name`. */
export const floorTitle = ({ seed, floor }: Floor): string => `Floor ${floor} of descent ${seed}`;

export function parseTitle(title: string): Floor | undefined {
  const [whole, floor, seed] = /^Floor (\d+) of descent (\d+)$/.exec(title) ?? [];
  return whole ? { seed: Number(seed), floor: Number(floor) } : undefined;
}
