import type { Game } from './game.ts';
import type { Tool } from './kinds.ts';

/** Where there are monsters, players start with each of these that the map does not leave to be found. */
export const STARTING_WEAPONS = ['sword', 'wand'];

/** The tool of this name that one of the game's rules brings. */
export function builtinTool({ rules }: Game, name: string): Tool | undefined {
  for (const { tools } of rules) if (tools && Object.hasOwn(tools, name)) return tools[name];
  return undefined;
}

/** One of the tools that the players have. */
export const toolOf = (game: Game, name: string): Tool =>
  Object.hasOwn(game.ownTools, name) ? game.ownTools[name] : (builtinTool(game, name) as Tool);

/** The built-in sprite that stands in for a weapon with none of its own. */
export const usualHand = ({ weapon }: Tool): string => (weapon?.shoots ? 'hand-wand' : 'hand-sword');

/** What F does with the tools that have been found. */
export function toolVerb(game: Game): string {
  const verbs = game.tools.map((name) => toolOf(game, name).verb);
  return verbs.includes(undefined) ? 'attack' : (verbs[0] ?? '');
}
