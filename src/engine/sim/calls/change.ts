// The calls in this folder are the only code that changes a game. Each notes when the picture may have changed.

import { hash } from '../../world/random.ts';
import type { GameEvent } from '../events.ts';
import { ANIMATION_TICKS, type EntityState, type Simulation } from '../game.ts';

type Writable<T> = {
  -readonly [Key in keyof T]: T[Key] extends readonly (infer Item)[] ? Item[] : T[Key];
};

/** For this folder and `step` alone: everywhere else a game is read-only. */
export const writable = <T extends object>(value: T): Writable<T> => value as Writable<T>;

export function markChanged(game: Simulation): void {
  writable(game).revision++;
}

/** Marks the start of an animation, during which every tick needs a new frame. */
export function markAnimated(game: Simulation): void {
  writable(game).animatedUntil = game.ticks + ANIMATION_TICKS;
  markChanged(game);
}

export const nextSerial = (game: Simulation): number => ++writable(game).serial;

/** Sends an event to every rule at once, and queues it for the host. */
export function emit(game: Simulation, event: GameEvent): void {
  writable(game).events.push(event);
  writable(game).depth++;
  try {
    for (const rule of game.rulesWith.on) rule.on?.(event, game.api);
  } finally {
    writable(game).depth--;
  }
}

/** The fields that have their own setters, because changing them has side effects. */
type Guarded =
  'id' | 'traits' | 'x' | 'y' | 'z' | 'health' | 'action' | 'awake' | 'order' | 'lamp' | 'messages' | 'vision';

/** Sets a plain field of a player or a thing. */
export function set<T extends EntityState, Key extends Exclude<keyof T, Guarded>>(
  game: Simulation,
  entity: T,
  key: Key,
  value: T[Key],
): void {
  if (entity[key] === value) return;
  entity[key] = value;
  markChanged(game);
}

/** What a rule remembers, for it to change as it likes. It must be what JSON can hold. */
export function memory<T>(game: Simulation, ruleId: string, fresh: () => T): T {
  const data = writable(game.ruleData);
  if (!Object.hasOwn(data, ruleId)) data[ruleId] = fresh();
  return data[ruleId] as T;
}

/** From 0 up to, but not including, 1. */
export const random = (game: Simulation): number => hash(game.seed, writable(game).draws++);
