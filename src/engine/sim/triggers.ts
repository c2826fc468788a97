// What a map's author has set to happen, as data: engine/rules/triggers/ carries it out. docs/triggers.md is the manual.

import type { Color } from '../world/color.ts';
import type { Material } from '../world/material.ts';
import type { Point } from '../world/ray.ts';
import type { Fog, Light, Sky } from '../world/weather.ts';
import type { SoundName } from './events.ts';
import type { Kind } from './kinds.ts';

/** One step of a list. `target`, `at` and `into` are legend symbols; `name` is of a key, tool, counter or timer. */
export type Step = Readonly<
  | { type: 'open' | 'close' | 'toggle' | 'remove'; target: string }
  | { type: 'teleport'; target: string; angle?: number }
  | { type: 'spawn'; target: string; at?: string }
  | { type: 'become'; target: string; into: string }
  | { type: 'needs' | 'unless'; name: string; atLeast?: number; else?: string }
  | { type: 'give' | 'take' | 'start' | 'stop'; name: string }
  | { type: 'count'; name: string; by?: number; to?: number }
  | { type: 'hurt'; amount: number; at?: string }
  | { type: 'heal' | 'score'; amount: number }
  | { type: 'wait'; seconds: number }
  | { type: 'say' | 'goal'; text: string }
  // For music, the empty name is silence.
  | { type: 'sound' | 'music'; sound: SoundName }
  | { type: 'flashlight'; state: 'on' | 'off' | 'toggle' }
  | { type: 'sky'; plan: { sky: Sky; light: Color }; seconds?: number }
  | { type: 'light'; light: Light; seconds?: number; for?: 'player' | 'everyone' }
  | { type: 'fog'; fog: Fog; seconds?: number }
  | { type: 'signal'; name: string }
  | { type: 'checkpoint'; name?: string }
  | { type: 'keypad'; code: string; text?: string; else?: string }
  /** The next `length` steps are those of its choices. Each choice's end with a `jump` past the rest, or back to it. */
  | { type: 'ask'; text: string; choices: readonly Choice[]; length: number }
  | { type: 'jump'; by: number }
  | { type: 'once'; each: boolean }
  | { type: 'end'; outcome: 'won' | 'lost'; text?: string }
  | { type: 'go'; map: string; text?: string }
>;

export type QuestionStep = Extract<Step, { type: 'ask' | 'keypad' }>;

/** One answer to an `ask`. It is offered only if its conditions hold. */
export interface Choice {
  readonly text: string;
  readonly needs?: string;
  readonly unless?: string;
  readonly atLeast?: number;
  /** The number of steps between the `ask` and the first of this choice's. */
  readonly offset: number;
}

export type Hook = 'use' | 'enter' | 'take' | 'death';

/** What `needs` and a line of text can read besides the map's own counters. */
export const TALLIES = ['score', 'kills', 'secrets'] as const;

/** What one legend symbol does. */
export interface Role {
  readonly on: Readonly<Partial<Record<Hook, readonly Step[]>>>;
  /** For the prompt. */
  readonly verb: string;
  readonly thing?: Kind;
  readonly angle: number;
  /** Its thing's sprite while it is switched on. */
  readonly spriteOn?: string;
}

/** What a cell holds while it is one symbol. */
export interface Form {
  /** Material ids from its floor block up, and the same while it is switched on, if that shows. */
  readonly blocks: readonly number[];
  readonly blocksOn?: readonly number[];
  /** The height at which things stand in it. */
  readonly z: number;
}

/** A cell that has actions, or that an action names. Its `z` is the level of its storey. */
export interface Spot extends Readonly<Point> {
  /** The level at which a storey above takes over. */
  readonly top: number;
  /** As it was drawn. */
  readonly symbol: string;
  /** Its forms: for that symbol, and for every symbol that an action can change it into. */
  readonly forms: ReadonlyMap<string, Form>;
}

/** Times are in seconds. */
export interface Timer {
  readonly name?: string;
  readonly after: number;
  readonly every?: number;
  /** The words before its countdown, if that is shown. */
  readonly show?: string;
  readonly stopped?: boolean;
  readonly steps: readonly Step[];
}

export interface Triggers {
  readonly roles: ReadonlyMap<string, Role>;
  readonly timers: readonly Timer[];
  readonly goal?: string;
  readonly spots: readonly Spot[];
  /** Places in `spots`: by the symbol drawn, and by `y × width + x`. */
  readonly bySymbol: ReadonlyMap<string, readonly number[]>;
  readonly byCell: ReadonlyMap<number, readonly number[]>;
  readonly extra: ExtraCells;
}

/**
 * Code may run actions on cells that none of the map's own actions name, so those are worked out when first asked for.
 * Their ids follow those of `spots`, and depend only on their place.
 */
export interface ExtraCells {
  /** Also for a character that only the default legend explains. */
  role(symbol: string): Role | undefined;
  /** Whether a symbol is a door, or else a lift or a secret wall. */
  mover(symbol: string): 'door' | 'other' | undefined;
  drawnAs(symbol: string): readonly number[];
  /** The ids of a cell on each storey. */
  at(x: number, y: number): readonly number[];
  spot(id: number): Spot;
  /** Its ids are places in `materials`, from 1, since the map may not have those materials. */
  form(spot: Spot, symbol: string): Form;
  readonly materials: readonly Material[];
  /** A material that a form may need, by name. */
  findMaterial(name: string): Material | undefined;
}

/** Every list of steps. */
export function allLists({ roles, timers }: Triggers): (readonly Step[])[] {
  return [...[...roles.values()].flatMap(({ on }) => Object.values(on)), ...timers.map(({ steps }) => steps)];
}
