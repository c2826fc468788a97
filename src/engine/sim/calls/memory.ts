// What rules remember, in `State.ruleData`.

import { UsageError } from '../../schema/check.ts';
import type { Simulation } from '../game.ts';
import { BUILTIN } from '../rule.ts';
import { memory, writable } from './change.ts';

/** Keeps a program's memories apart from those of the built-in rules, whose keys are their bare names. */
const OWN = 'own ';

export const memoryKey = (name: string): string => (name.startsWith(BUILTIN) ? name.slice(BUILTIN.length) : OWN + name);

/** Describes a value that would not survive a JSON round trip. */
function lostAs(value: unknown): string | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : `${value}`;
  if (value === undefined || value === null || typeof value === 'string' || typeof value === 'boolean')
    return undefined;
  const type = Object.prototype.toString.call(value).slice('[object '.length, -1);
  return type === 'Object' || type === 'Array' ? undefined : `a value of the type ${type}`;
}

/** `JSON.stringify`, but it throws for whatever would be lost. `what` names the value. */
export function toJson(what: string, root: unknown): string {
  return JSON.stringify(root, function (this: Record<string, unknown>, key, value) {
    // A date is text by the time that it is `value`.
    const lost = lostAs(this[key]);
    if (!lost) return value;
    throw new UsageError(`${what} has ${lost}${key && ` at "${key}"`}, which JSON cannot hold`);
  });
}

export function createMemory(game: Simulation, name: string, fresh: unknown): object {
  if (typeof fresh !== 'object' || fresh === null)
    throw new UsageError('memory needs an object to start from, such as { count: 0 }');
  return memory(game, memoryKey(name), () => JSON.parse(toJson(`the memory "${name}"`, fresh)));
}

/** Marks a memory as one that goes on to the next level, and to all after that. */
export function carryMemory(game: Simulation, name: string): void {
  const { carriedMemories: keys = [] } = game;
  const key = memoryKey(name);
  if (!keys.includes(key)) writable(game).carriedMemories = [...keys, key].sort();
}

/** Copies of the memories that are so marked. */
export function memoriesToCarry({ ruleData, carriedMemories = [] }: Simulation): Record<string, unknown> {
  return JSON.parse(toJson('a memory', Object.fromEntries(carriedMemories.map((key) => [key, ruleData[key]]))));
}

export const ownMemories = ({ ruleData }: Simulation): [name: string, value: unknown][] =>
  Object.entries(ruleData).flatMap(([id, value]) => (id.startsWith(OWN) ? [[id.slice(OWN.length), value]] : []));

/** Throws if a snapshot would lose some of a program's memories. */
export function checkMemories(game: Simulation): void {
  for (const [name, value] of ownMemories(game)) toJson(`the memory "${name}"`, value);
}
