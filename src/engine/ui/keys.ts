// How the bindings are told to a player: briefly in the status line, and fully in the help.

import { type Control, isCharacter, type Keymap, keyLegend } from '../input/bindings.ts';
import type { Simulation } from '../sim/game.ts';
import { toolOf } from '../sim/game.ts';
import type { HelpRow } from './panels.ts';
import type { Hint } from './status.ts';

const builds = (game: Simulation): boolean => game.map.palette.length > 0;
const switches = (game: Simulation): boolean => builds(game) || game.tools.length > 1;

/** What the attack key does with the tools that have been found. */
function toolVerb(game: Simulation): string {
  const verbs = game.tools.map((name) => toolOf(game, name)?.verb);
  return verbs.includes(undefined) ? 'attack' : (verbs[0] ?? '');
}

/** A hint, and which games have a use for it. */
type Offer = readonly [Hint, ((game: Simulation) => boolean)?];

/** Spelling the keys takes longer than drawing them, so it is done once for each keymap. */
const offers = new WeakMap<Keymap, readonly Offer[]>();

/** The keys that this game has a use for, in the order of the status line. */
export function hintsOf(game: Simulation, keymap: Keymap): Hint[] {
  const all = offers.get(keymap) ?? offersOf(keymap);
  offers.set(keymap, all);
  const hints: Hint[] = [];
  for (const [hint, suits] of all) {
    if (hint.keys && (!suits || suits(game))) hints.push(hint.action ? hint : { ...hint, action: toolVerb(game) });
  }
  return hints;
}

function offersOf(keymap: Keymap): Offer[] {
  const keys = (...controls: Control[]): string => controls.map((control) => keymap.legend(control)).join('');
  const hint = (keys: string, action: string, rank: number): Hint => ({ keys, action, rank });
  const turnsByLetter = isCharacter(keymap.keysOf('turn-left')[0] ?? '');
  const [turn, strafe] = [
    ['turn-left', 'turn-right'],
    ['strafe-left', 'strafe-right'],
  ] as const;
  const [near, far] = turnsByLetter ? [turn, strafe] : [strafe, turn];
  return [
    [hint(keys('forward', near[0], 'back', near[1]), 'move', 1)],
    [hint(keys(...far), turnsByLetter ? 'strafe' : 'turn', 8)],
    // Its action is the tool's own.
    [hint(keys('attack'), '', 2), (game) => game.tools.length > 0],
    [hint(`${keys('break')}/${keys('place')}`, 'break/place', 3), builds],
    [hint(keys('switch'), 'switch', 6), switches],
    [hint(keys('jump'), 'jump', 7), (game) => game.map.canJump],
    [hint(keys('use'), 'use', 9), (game) => game.map.movers.length > 0],
    [hint(keys('map'), 'map', 4)],
    [hint(keys('help'), 'help', 0)],
    [hint(keys('quit'), 'quit', 5)],
  ];
}

/** The help's rows. `obeys` tells which commands are on offer. */
export function helpOf(
  game: Simulation,
  keymap: Keymap,
  mouse: boolean,
  obeys: (command: Control) => boolean,
): HelpRow[] {
  /** First keys, then second keys: `W S ↑ ↓`. */
  const keys = (...controls: Control[]): string[] =>
    [0, 1].flatMap((n) => controls.flatMap((control) => keymap.keysOf(control)[n] ?? []));
  const turns = keys('turn-left', 'turn-right');
  const letters = mouse ? turns.filter(isCharacter) : [];
  const click = (button: string): string[] => (mouse ? [button] : []);
  const rows: ([string[], string] | false)[] = [
    [keys('forward', 'back'), 'walk'],
    [[...click('mouse'), ...turns.filter((key) => !letters.includes(key))], 'turn'],
    [[...letters, ...keys('strafe-left', 'strafe-right')], 'strafe'],
    [keys('use'), 'open, talk, push'],
    [keys('jump'), 'jump'],
    [keys('look-up', 'look-down'), 'look up, down'],
    game.tools.length > 0 && [keys('attack'), toolVerb(game)],
    switches(game) && [keys('switch'), builds(game) ? 'next block' : 'next tool'],
    builds(game) && [[...keys('break', 'place'), ...click('clicks')], 'break, place'],
    builds(game) && obeys('save') && [keys('save'), 'save'],
    [keys('map'), 'map'],
    obeys('chat') && [keys('chat'), 'chat'],
    obeys('who') && [keys('who'), 'who is here'],
    obeys('menu') && [keys('menu'), 'menu'],
    [keys('statistics'), 'network statistics'],
    [keys('quit'), 'quit'],
  ];
  return rows.flatMap((row) =>
    row && row[0].length > 0 ? [{ keys: row[0].map(keyLegend).join(' '), action: row[1] }] : [],
  );
}
