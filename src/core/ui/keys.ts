import type { Game } from '../sim/game.ts';
import { TOOLS } from '../sim/kinds.ts';
import type { HelpRow } from './panels.ts';
import type { Hint } from './status.ts';

/** What F does with the tools that have been found. */
const toolVerb = ({ tools }: Game): string => (tools.every((tool) => TOOLS[tool].fishes) ? 'fish' : 'attack');

/** The keys that this game has a use for, as the status line shows them. */
export function keyHints(game: Game): Hint[] {
  const builds = game.map.palette.length > 0;
  return [
    { keys: 'WASD', action: 'move', rank: 1 },
    { keys: 'QE', action: 'strafe', rank: 8 },
    game.tools.length > 0 && { keys: 'F', action: toolVerb(game), rank: 2 },
    builds && { keys: 'B/N', action: 'break/place', rank: 3 },
    (builds || game.tools.length > 1) && { keys: 'Tab', action: 'switch', rank: 6 },
    game.map.canJump && { keys: 'J', action: 'jump', rank: 7 },
    game.map.movers.length > 0 && { keys: 'Space', action: 'use', rank: 9 },
    { keys: 'M', action: 'map', rank: 4 },
    { keys: '?', action: 'help', rank: 0 },
    { keys: 'Esc', action: 'quit', rank: 5 },
  ].filter((hint) => hint !== false);
}

/** The same, as the help shows them. */
export function helpRows(game: Game, mouse: boolean): HelpRow[] {
  const builds = game.map.palette.length > 0;
  return [
    ['W S ↑ ↓', 'walk'],
    [mouse ? 'Mouse ← →' : 'A D ← →', 'turn'],
    [mouse ? 'A D Q E' : 'Q E', 'strafe'],
    ['Space', 'open, talk, push'],
    ['J', 'jump'],
    ['PgUp PgDn', 'look up, down'],
    game.tools.length > 0 && ['F', toolVerb(game)],
    (builds || game.tools.length > 1) && ['Tab', builds ? 'next block' : 'next tool'],
    builds && ['B N', 'break, place'],
    builds && ['Ctrl-S', 'save (local)'],
    ['M', 'switch the map'],
    ['P', 'pause (local)'],
    ['I', 'link figures'],
    ['Esc', 'quit'],
  ].flatMap((row) => (row ? [{ keys: row[0], action: row[1] }] : []));
}
