import type { Tool } from './kinds.ts';
import type { State } from './state.ts';

// Aim is generous: a tap turns 10°, and over a slow link the picture is a fifth of a second old.
export const TOOLS: Readonly<Record<string, Tool>> = {
  sword: { cooldown: 0.4, weapon: { damage: 20, reach: 1.6, spread: 35 } },
  wand: { cooldown: 0.55, weapon: { damage: 12, reach: 14, spread: 12, shoots: 'bolt' } },
  bomb: { cooldown: 1.2, weapon: { damage: 45, reach: 8, spread: 15, shoots: 'grenade' } },
  rod: { cooldown: 0.4, verb: 'fish' },
};

/** Where there are monsters, players start with each of these that the map does not leave to be found. */
export const STARTING_WEAPONS = ['sword', 'wand'];

type Armed = Pick<State, 'tools' | 'ownTools'>;

/** One of the tools that the players have. */
export const toolOf = ({ ownTools }: Armed, name: string): Tool =>
  Object.hasOwn(ownTools, name) ? ownTools[name] : TOOLS[name];

/** The built-in sprite that stands in for a weapon with none of its own. */
export const usualHand = ({ weapon }: Tool): string => (weapon?.shoots ? 'hand-wand' : 'hand-sword');

/** What F does with the tools that have been found. */
export function toolVerb(game: Armed): string {
  const verbs = game.tools.map((name) => toolOf(game, name).verb);
  return verbs.includes(undefined) ? 'attack' : (verbs[0] ?? '');
}
