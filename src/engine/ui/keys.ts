// How the bindings are told to a player: briefly in the status line, and fully in the help.

import { type ActionControl, type Control, isCharacter, type Keymap, keyLegend } from '../input/bindings.ts';
import type { Simulation } from '../sim/game.ts';
import { toolOf } from '../sim/game.ts';
import type { HelpRow } from './panels.ts';
import type { Hint } from './status.ts';

const builds = (game: Simulation): boolean => game.map.palette.length > 0;
const switches = (game: Simulation): boolean => builds(game) || game.tools.length > 1;

const NEEDS: Partial<Record<Control | ActionControl, (game: Simulation) => boolean>> = {
  attack: (game) => game.tools.length > 0,
  break: builds,
  place: builds,
  save: builds,
  switch: switches,
  jump: (game) => game.map.canJump,
  map: (game) => game.map.minimap !== false,
};

/** Whether a control does anything in a game, so that it deserves a hint or a touch button. */
export const isUseful = (game: Simulation, control: Control | ActionControl): boolean => NEEDS[control]?.(game) ?? true;

/** What the attack key does with the tools that have been found. */
function toolVerb(game: Simulation): string {
  const verbs = game.tools.map((name) => toolOf(game, name)?.verb);
  return verbs.includes(undefined) ? 'attack' : (verbs[0] ?? '');
}

/** A hint, and a test of whether a game has a use for it. Without a test, every game has. */
type OptionalHint = readonly [Hint, ((game: Simulation) => boolean)?];

/** Spelling the keys takes longer than drawing them, so it is done once for each keymap, without and with the mouse. */
const hintCache = new WeakMap<Keymap, readonly (readonly OptionalHint[])[]>();

/** The keys that this game has a use for, in the order of the status line. `mouse` is whether the mouse turns the view. */
export function hintsOf(game: Simulation, keymap: Keymap, mouse = false): Hint[] {
  // Touch buttons have their names on them.
  if (keymap.device === 'touch') return [];
  const both = hintCache.get(keymap) ?? [allHints(keymap, false), allHints(keymap, true)];
  hintCache.set(keymap, both);
  const hints: Hint[] = [];
  for (const [hint, suits] of both[Number(mouse)]) {
    if (hint.keys && (!suits || suits(game))) hints.push(hint.action ? hint : { ...hint, action: toolVerb(game) });
  }
  return hints;
}

function allHints(keymap: Keymap, mouse: boolean): OptionalHint[] {
  const keys = (...controls: Control[]): string => controls.map((control) => keymap.legend(control)).join('');
  const typed = (...controls: Control[]): string => (keymap.device === 'keyboard' ? keys(...controls) : '');
  const hint = (keys: string, action: string, rank: number): Hint => ({ keys, action, rank });
  // While the mouse turns the view, the letters that would turn it step sideways.
  const lettersStep = mouse && isCharacter(keymap.keysOf('turn-left')[0] ?? '');
  return [
    [hint(typed('forward', 'back'), 'walk', 5)],
    [hint(typed('turn-left', 'turn-right'), lettersStep ? 'step' : 'turn', 6)],
    [hint(lettersStep ? '' : typed('strafe-left', 'strafe-right'), 'step', 11)],
    [hint(keys('use'), 'use', 2)],
    // `hintsOf` fills in what the tools do.
    [hint(keys('attack'), '', 3), NEEDS.attack],
    [hint(`${keys('break')}/${keys('place')}`, 'build', 4), builds],
    [hint(keys('switch'), 'switch', 9), switches],
    [hint(keys('jump'), 'jump', 10), NEEDS.jump],
    ...keymap.actions.map(({ control, label }): OptionalHint => [hint(keymap.legend(control), label.toLowerCase(), 3)]),
    [hint(keys('map'), 'map', 7), NEEDS.map],
    [hint(keys('menu'), 'menu', 1)],
    [hint(typed('help'), 'help', 0)],
    [hint(keys('quit'), 'quit', 8)],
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
    [[...letters, ...keys('strafe-left', 'strafe-right')], 'step sideways'],
    [keys('use'), 'open, talk, push'],
    [['shift', ...keys('run')], 'run'],
    [keys('jump'), 'jump'],
    [keys('look-up', 'look-down'), 'look up, down'],
    game.tools.length > 0 && [keys('attack'), toolVerb(game)],
    switches(game) && [
      builds(game) ? keys('switch') : [...keys('switch'), '1-9'],
      builds(game) ? 'next block' : 'change tool',
    ],
    ...keymap.actions.map(({ control, label }): [string[], string] => [
      [...keymap.keysOf(control)],
      label.toLowerCase(),
    ]),
    builds(game) && [[...keys('break', 'place'), ...click('clicks')], 'break, place'],
    builds(game) && obeys('save') && [keys('save'), 'save'],
    isUseful(game, 'map') && [keys('map'), 'map'],
    obeys('chat') && [keys('chat'), 'chat'],
    obeys('who') && [keys('who'), 'who is here'],
    obeys('menu') && [keys('menu'), 'menu'],
    [keys('statistics'), 'network statistics'],
    [keys('quit'), keymap.host.escapePauses ? 'menu' : 'quit'],
  ];
  return rows.flatMap((row) =>
    row && row[0].length > 0 ? [{ keys: row[0].map(keyLegend).join(' '), action: row[1] }] : [],
  );
}
