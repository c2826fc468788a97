import { expect, test } from 'vitest';
import { createGame, parseMap as parsePublic } from '../../src/api/core.ts';
import { parseMap } from '../../src/app/content.ts';
import { findDoubt } from '../../src/app/solver/solver.ts';
import { findWarnings } from '../../src/engine/maps/check/inspect.ts';
import { withToml } from '../support/maps.ts';

const ENTRIES = {
  o: '{ floor = false }',
  s: '{ secret = true }',
  '~': '{ floor = "lava" }',
  '^': '{ lift = 2 }',
  F: '{ height = 2, thing = "exit" }',
  '#': '{ height = 4 }',
  '1': '{ height = 1 }',
  A: '{ height = 1, start = true }',
  E: '{ height = 1, thing = "exit" }',
  K: '{ door = true, key = "gold" }',
  X: '{ door = true, locked = true }',
  Y: '{ door = true, locked = true }',
  T: '{ thing = "statue" }',
  L: '{ wall = "lever", on-use = [{ open = "X" }, { wait = 2 }, { close = "X" }] }',
  N: '{ wall = "lever", on-use = [{ keypad = "0451" }, { open = "X" }] }',
  G: '{ wall = "lever", on-use = { signal = "open" } }',
  H: '{ sprite = "food", key = "honey" }',
  B: '{ wall = "lever", on-use = [{ needs = "honey" }, { take = "honey" }, { open = "X" }] }',
  C: '{ wall = "lever", on-use = [{ needs = "honey" }, { take = "honey" }, { open = "Y" }] }',
  W: '{ wall = "lever", on-use = [{ needs = "honey" }, { take = "honey" }, { say = "Thanks." }] }',
  Q: '{ wall = "lever", on-use = [{ once = true }, { ask = "Which?", choices = [{ text = "X", do = { open = "X" } }, { text = "Y", do = { open = "Y" } }] }] }',
  U: '{ on-enter = { teleport = "U" } }',
  P: '{ on-enter = { end = "lost", text = "A pit." } }',
  Z: '{ wall = "lever", on-use = [{ needs = "kills", at-least = 2 }, { open = "X" }] }',
  V: '{ wall = "lever", on-use = [{ needs = "score", at-least = 200 }, { open = "X" }] }',
};

const textOf = (rows, settings = '') => {
  const used = Object.entries(ENTRIES).filter(([symbol]) => String(rows).includes(symbol));
  const legend = used.map(([symbol, entry]) => `"${symbol}" = ${entry}`);
  return withToml(['sky = true', settings, '[legend]', ...legend].join('\n'), ...[rows].flat());
};

const deadline = (seconds, outcome = 'lost') => `timers = [{ after = ${seconds}, do = { end = "${outcome}" } }]`;
const STUCK = /got stuck/;

// In each row, the first map can be won. The second cannot, though the search behind the warnings passes it.
test.each([
  ['a jump', '@oooo>', '@ooooo>', STUCK, 'jump = true'],
  ['a one-way drop', 'A.kK>', ['k.A1', '##.#', '##K#', '##>#'], STUCK],
  ['a secret wall', ['@s...>', '##...#'], '@s...>', STUCK],
  ['a prop', ['@T>', '...'], '@T>', STUCK],
  ['a door that closes', 'L@....X>', `L@${'.'.repeat(14)}X>`, STUCK],
  ['a time limit', '@........>', `@${'.'.repeat(12)}>`, /lost at 1\d,0 after 0:02/, deadline(2)],
  ['an item that is used up', ['W#B##', '@H.X>'], ['B#C###', '@H.XY>'], STUCK],
  ['a choice', ['Q#Y#', '@..#', '#X##', '#>##'], 'Q@XY>', STUCK],
  ['a keypad and a signal', 'N@X>', 'G@X>', STUCK],
  ['a count of kills', 'Z@mmX>', 'Z@mXm>', STUCK],
  ['a price', 'V@$$X>', 'V@$X>', STUCK],
  ['a trap', ['@P>', '...'], '@P>', /lost at 1,0 after 0:00: "A pit."/],
  ['lava', '@~~~~~~>', `@${'~'.repeat(45)}>`, /died/],
])('%s', (_, good, bad, why, settings) => {
  const [winnable, unwinnable] = [good, bad].map((rows) => parseMap(textOf(rows, settings)));
  expect([findWarnings(winnable), findDoubt(winnable)]).toEqual([[], undefined]);
  expect(findWarnings(unwinnable)).toEqual([]);
  expect(findDoubt(unwinnable)).toMatch(why);
});

test('it rides lifts, teleports back, waits for a timer, and uses what earlier levels carry over', () => {
  for (const row of ['@^F', '>K@U#Uk']) expect(findDoubt(parseMap(textOf(row)))).toBeUndefined();
  expect(findDoubt(parseMap(textOf('@.', deadline(30, 'won'))))).toBeUndefined();
  expect(findDoubt(parseMap(textOf('@K>')), ['gold'])).toBeUndefined();
});

test('it says how near it came, and says nothing where a warning has', () => {
  expect(findDoubt(parseMap(textOf('@..T>')))).toBe(
    'a simulated player got stuck, and came no nearer to the exit than 2,0',
  );
  expect(findDoubt(parseMap(textOf('@#>')))).toBeUndefined();
});

test.each(['', 'jump = true'])('it leaps exactly the gaps that a running player can, with "%s"', (settings) => {
  for (let gap = 1; gap <= 5; gap++) {
    const text = textOf(`@${'o'.repeat(gap)}.>`, settings);
    const game = createGame(parsePublic(text), { at: { x: 0.5, y: 0.5 } });
    // The last tick on the ground is at x = 1.18.
    game.step({ walk: 1, run: true }, 8).step({ walk: 1, run: true, jump: true }).step({ walk: 1, run: true }, 75);
    const map = parseMap(text);
    expect(findDoubt(map) === undefined && findWarnings(map).length === 0, `${gap}`).toBe(game.outcome === 'won');
  }
});
