// What a program's own rules remember.

import { UsageError } from '../engine/schema/check.ts';
import { memory } from '../engine/sim/calls/change.ts';
import type { Game } from '../engine/sim/game.ts';

/** Keeps their names apart from those of the built-in rules. */
const OWN = 'own ';

/** What a value is, if JSON would not give it back. */
function lostAs(value: unknown): string | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? undefined : `${value}`;
  if (value === undefined || value === null || typeof value === 'string' || typeof value === 'boolean')
    return undefined;
  const type = Object.prototype.toString.call(value).slice('[object '.length, -1);
  return type === 'Object' || type === 'Array' ? undefined : `a value of the type ${type}`;
}

function toJson(name: string, root: unknown): string {
  return JSON.stringify(root, function (this: Record<string, unknown>, key, value) {
    // A date is text by the time that it is `value`.
    const what = lostAs(this[key]);
    if (!what) return value;
    throw new UsageError(`the memory "${name}" has ${what}${key && ` at "${key}"`}, which JSON cannot hold`);
  });
}

export function ownMemory<T>(game: Game, name: string, fresh: T): T {
  if (typeof fresh !== 'object' || fresh === null)
    throw new UsageError('memory needs an object to start from, such as { count: 0 }');
  return memory(game, OWN + name, () => JSON.parse(toJson(name, fresh)));
}

export const ownMemories = ({ ruleData }: Game): [name: string, value: unknown][] =>
  Object.entries(ruleData).flatMap(([id, value]) => (id.startsWith(OWN) ? [[id.slice(OWN.length), value]] : []));

/** Throws if a snapshot would lose some of them. */
export function checkMemories(game: Game): void {
  for (const [name, value] of ownMemories(game)) toJson(name, value);
}
