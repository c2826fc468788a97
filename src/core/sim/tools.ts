import type { State } from './state.ts';

/** Something held in the hand. Its sprite is `hand-` and its name. */
export interface Tool {
  /** Seconds from one use to the next. */
  readonly cooldown: number;
  /** A weapon strikes the best target within `reach` cells and `spread` degrees, or sends a shot at it. */
  readonly weapon?: {
    readonly damage: number;
    readonly reach: number;
    readonly spread: number;
    readonly shoots?: string;
  };
  /** What the help says that F does with it, if not to attack. */
  readonly verb?: string;
}

// Aim is generous: a tap turns 10°, and over a slow link the picture is a fifth of a second old.
export const TOOLS: Readonly<Record<string, Tool>> = {
  sword: { cooldown: 0.4, weapon: { damage: 20, reach: 1.6, spread: 35 } },
  wand: { cooldown: 0.55, weapon: { damage: 12, reach: 14, spread: 12, shoots: 'bolt' } },
  bomb: { cooldown: 1.2, weapon: { damage: 45, reach: 8, spread: 15, shoots: 'grenade' } },
  rod: { cooldown: 0.4, verb: 'fish' },
};

/** Where there are monsters, players start with each of these that the map does not leave to be found. */
export const STARTING_WEAPONS = ['sword', 'wand'];

/** What F does with the tools that have been found. */
export const toolVerb = ({ tools }: Pick<State, 'tools'>): string =>
  tools.some((tool) => TOOLS[tool].verb === undefined) ? 'attack' : (TOOLS[tools[0]]?.verb ?? '');
