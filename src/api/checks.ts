import { printable } from '../engine/world/text.ts';

declare const console: { warn(text: string): void };

export const LIMITS = {
  columns: 2000,
  rows: 1000,
  fov: [10, 170],
  pitch: 80,
  scale: 32,
  /** In a PNG. */
  pixels: 64_000_000,
  seed: 0xffffffff,
} as const;

/** The caller asked for something that cannot be: on the command line, this is bad usage. */
export class UsageError extends RangeError {}

export function checkRange(name: string, value: number, low: number, high: number, whole = false): number {
  if (typeof value === 'number' && value >= low && value <= high && (!whole || Number.isInteger(value))) return value;
  throw new UsageError(`${name} must be a ${whole ? 'whole ' : ''}number from ${low} to ${high}, not ${value}`);
}

export function checkChoice<T>(name: string, value: T, choices: readonly T[]): T {
  if (!choices.includes(value)) throw new UsageError(`${name} must be one of '${choices.join("', '")}', not ${value}`);
  return value;
}

const warned = new Set<string>();

/** Says once, for each slip, that something given to `call` has no effect. Programs that make one must keep running. */
export function warnOfUnknown(call: string, options: unknown, known: readonly string[]): void {
  const slips =
    typeof options === 'object'
      ? Object.keys(options ?? {}).flatMap((key) => (known.includes(key) ? [] : `ignores "${printable(key)}"`))
      : [`ignores a ${typeof options} given in place of an object`];
  for (const slip of slips) {
    if (!warned.has(call + slip)) console.warn(`raycast-term: ${call} ${slip}; it takes { ${known.join(', ')} }`);
    warned.add(call + slip);
  }
}
