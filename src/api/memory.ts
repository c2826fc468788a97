// What a program's own rules remember.

import { memory } from '../core/sim/calls/change.ts';
import type { Game } from '../core/sim/game.ts';
import { UsageError } from './checks.ts';

/** Keeps their names apart from those of the built-in rules. */
const OWN = 'own ';

function toJson(name: string, value: unknown): string {
  return JSON.stringify(value, (key, part) => {
    const isLost = typeof part === 'number' ? !Number.isFinite(part) : part instanceof Map || part instanceof Set;
    if (!isLost) return part;
    const what = typeof part === 'number' ? part : `a ${part.constructor.name}`;
    throw new UsageError(`the memory "${name}" has ${what}${key && ` at "${key}"`}, which JSON cannot hold`);
  });
}

export function ownMemory<T>(game: Game, name: string, fresh: T): T {
  if (typeof fresh !== 'object' || fresh === null)
    throw new UsageError('memory needs an object to start from, such as { count: 0 }');
  return memory(game, OWN + name, () => JSON.parse(toJson(name, fresh)));
}

/** All of it, as text. Throws if a snapshot would lose some. */
export function checkMemories({ ruleData }: Game): string {
  const ids = Object.keys(ruleData).filter((id) => id.startsWith(OWN));
  return ids.map((id) => toJson(id.slice(OWN.length), ruleData[id])).join();
}
