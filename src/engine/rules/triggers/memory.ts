import { memory } from '../../sim/calls/change.ts';
import type { Simulation } from '../../sim/game.ts';
import type { PlayerId } from '../../sim/player.ts';
import { type Hook, type Step, TALLIES, type Triggers } from '../../sim/triggers.ts';
import type { Point } from '../../world/ray.ts';

/** A list of steps that has been set off, and is not yet over. */
export interface ActiveList {
  /** Whose list it is: a symbol's, that of the timer with this index, or code's, whose steps have this hash. */
  readonly hook: Hook | 'timer' | 'code';
  readonly owner: string;
  /** Only code's list holds its own steps. */
  readonly steps?: readonly Step[];
  /** Where it was set off, and at which spot or thing. */
  readonly at: Point;
  readonly spot?: number;
  readonly thing?: number;
  /** Who set it off. With nobody, it acts on everyone. */
  readonly player?: PlayerId;
  /** The index of the next step, and the tick for it. */
  next: number;
  dueAt: number;
  /** Whether it has got past its opening conditions. */
  begun?: boolean;
}

/** All that triggers remember. Spots go by their place in the map's list. */
interface TriggerState {
  runs: ActiveList[];
  /** The lists that wait for an answer, by the question's id, with the offset of each choice that it offers. */
  asked?: Record<string, { readonly run: ActiveList; readonly offsets: readonly number[] }>;
  /** The spots that have become another symbol. */
  readonly symbols: Record<number, string>;
  /** The spots that are switched on; for one that was stepped on, the first tick at which it may go off again. */
  readonly on: Record<number, number>;
  /** For each player: the spot underfoot with its symbol, and the last tick of using something. */
  readonly standing: Record<PlayerId, { spot: number; symbol: string }>;
  readonly usedAt: Record<PlayerId, number>;
  /** The `once` steps that have been passed, and the faults that have been reported. */
  readonly spent: Record<string, true>;
  /** For each timer, the tick at which it is due; 0 while it is stopped. */
  timers: number[];
  goal: string;
}

const fresh = (): TriggerState => ({
  runs: [],
  symbols: {},
  on: {},
  standing: {},
  usedAt: {},
  spent: {},
  timers: [],
  goal: '',
});

export const triggerState = (game: Simulation): TriggerState => memory(game, 'triggers', fresh);

export const triggersOf = ({ map }: Simulation): Triggers => map.triggers ?? map.allTriggers();

/** Whether the map has actions, or code has run some. */
export const hasActions = (game: Simulation): boolean => Boolean(game.map.triggers ?? game.ruleData.triggers);

export function stepsOf(
  game: Simulation,
  { hook, owner, steps }: Pick<ActiveList, 'hook' | 'owner' | 'steps'>,
): readonly Step[] {
  if (hook === 'code') return steps ?? [];
  const { roles, timers } = triggersOf(game);
  return (hook === 'timer' ? timers[Number(owner)].steps : roles.get(owner)?.on[hook]) ?? [];
}

/** How many of something the players have: a key or a tool is one. */
export function amountOf(game: Simulation, name: string): number {
  const tally = TALLIES.find((each) => each === name);
  const counted = tally ? game[tally] : Object.hasOwn(game.counters, name) ? game.counters[name] : 0;
  return counted + Number(game.keys.includes(name) || game.tools.includes(name));
}

/** Replaces each `{name}` with the value of that counter. A `{key:...}` is filled in later, for each player. */
export const fillIn = (game: Simulation, text: string): string =>
  text.replace(/\{(?!key:)([^{}]+)\}/gi, (_, name: string) => String(amountOf(game, name.toLowerCase())));

/** Marks something as done, and returns whether this was the first time. */
export function spend(game: Simulation, what: string): boolean {
  const { spent } = triggerState(game);
  const isFirst = !spent[what];
  spent[what] = true;
  return isFirst;
}
