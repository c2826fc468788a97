// The floors of the descent are maps with names. Only the plain `descent` depends on the day.

export interface Floor {
  readonly seed: number;
  /** From 1. */
  readonly floor: number;
}

/** The date in Greenwich as a number, such as 20261226, so that everyone has the same floors on the same day. */
export const dailySeed = (date = new Date()): number => Number(date.toISOString().slice(0, 10).replaceAll('-', ''));

export const descentName = ({ seed, floor }: Floor): string => `descent-${seed}-${floor}`;

/** Reads `descent` (today's), `descent-SEED` or `descent-SEED-FLOOR`. */
export function parseDescent(name: string): Floor | undefined {
  const [whole, seed, floor = 1] = /^descent(?:-(\d{1,9})(?:-([1-9]\d{0,8}))?)?$/.exec(name) ?? [];
  return whole ? { seed: seed ? Number(seed) : dailySeed(), floor: Number(floor) } : undefined;
}
