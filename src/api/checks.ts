import { check } from '../engine/schema/check.ts';
import { objectWith } from '../engine/schema/types.ts';
import { printable } from '../engine/world/text.ts';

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

/** Throws if the object given to `call` has a key that is not `known`, and suggests the key that was probably meant. */
export function checkKeys(call: string, options: unknown, known: readonly string[]): void {
  try {
    check(objectWith(known), options, 'options');
  } catch (error) {
    throw new UsageError(`${call}: ${printable((error as Error).message)}`);
  }
}
