import { expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { findWarnings } from '../../src/engine/maps/check/inspect.ts';
import { withToml } from '../support/maps.ts';

const LEGEND = `sky = true
[legend]
"#" = { height = 9 }
1 = { height = 0.25 }
2 = { height = 0.5 }
3 = { height = 0.75 }
4 = { height = 1 }
8 = { height = 2 }
E = { height = 1, thing = "exit" }
F = { height = 2, thing = "exit" }
L = { door = true, key = "gold" }
s = { secret = true }
v = { wall = "vines", solid = false }
n = { levels = [1] }
o = { floor = false }
"=" = { thin = true, height = 3 }
"~" = { floor = "water", surface = "block" }
"^" = { lift = 2 }`;

const lost = (rows, settings = '') =>
  findWarnings(parseMap(withToml(settings + LEGEND, ...[rows].flat()))).flatMap(
    ({ message }) => /^this (.*) cannot be reached/.exec(message)?.[1] ?? [],
  );

test.each(
  [
    '@.D.>',
    'k@.L>',
    '@s..>',
    '@vn.>',
    '@123E',
    '@^F',
    '@o>',
    [['@.=.>', '.....']].flat(),
    [['@===>']].flat(),
    [['@^.', '+++ level 2', '  >']].flat(),
  ].map((rows) => [rows]),
)('%j can be finished', (rows) => {
  expect(lost(rows)).toEqual([]);
});

test.each([
  ['@#>'],
  ['@L>'],
  ['@13E'],
  ['@E'],
  ['@~>'],
  ['@oooooo>'],
  [['@#', '#>']],
  [['.#.', '@=>', '.#.']],
  [['@..', '+++ level 2', '  >']],
])('%j cannot', (rows) => {
  expect(lost(rows)).toEqual(['exit']);
});

test('a key behind its own door is lost, with the exit', () => {
  expect(lost('@Lk>')).toEqual(['gold key', 'exit']);
});

test('a jump gains one block, and a builder gets anywhere', () => {
  expect([lost('@4F', 'jump = true\n'), lost('@F', 'jump = true\n'), lost('@#>', 'build = true\n')]).toEqual([
    [],
    ['exit'],
    [],
  ]);
});
