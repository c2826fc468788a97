import { expect, test } from 'vitest';
import { loadMap, parseMap } from '../../src/app/content.ts';
import { findWarnings, inspect } from '../../src/engine/maps/check/inspect.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { errorsOf, located, withToml } from '../support/maps.ts';

const ENTRIES = {
  X: '{ door = true, locked = true }',
  L: '{ wall = "lever", on-use = { open = "X" } }',
  T: '{ on-enter = { teleport = "U" } }',
  U: '{}',
  H: '{ sprite = "food", key = "honey" }',
  B: '{ thing = "baker", speed = 0, on-use = [{ needs = "honey" }, { take = "honey" }, { give = "red" }] }',
  R: '{ door = true, key = "red" }',
  O: '{ thing = "ogre", on-death = [{ spawn = "k" }, { wait = 2 }, { become = ["W", "."] }] }',
  K: '{ door = true, key = "gold" }',
  g: '{ thing = "gem", on-take = { count = "gems" } }',
  G: '{ door = true, locked = true, on-use = [{ needs = "gems", at-least = 2 }, { open = "G" }] }',
  P: '{ on-enter = { become = ["~", "."] } }',
  '~': '{ floor = "water", surface = "block" }',
  E: '{ on-enter = { end = "won" } }',
};

/** The messages for a row of cells, with those of the entries above that it uses. */
function faults(row, more = '') {
  const legend = Object.entries(ENTRIES).flatMap(([key, entry]) => (row.includes(key) ? `"${key}" = ${entry}` : []));
  return findWarnings(parseMap(withToml(['[legend]', ...legend, more].join('\n'), row))).map(({ message }) => message);
}

const EXIT = 'this exit cannot be reached from the start; open a way to it';

test.each(['L@X>', '@T#U>', 'H@BR>', '@OWK>', 'g@gG>', 'P@~~~>', '@.E', 'L@XH.T#UBR.O.W.K>'])(
  '%s can be won',
  (row) => {
    expect(faults(row)).toEqual([]);
  },
);

test.each([
  ['@X.L#>', ['nothing opens this door: the action on line 4 cannot be set off from the start', EXIT]],
  ['@X>', ['nothing opens this door; give a lever on-use = [{ open = "X" }]', EXIT]],
  ['@R>', ['nothing opens this door: the map has no red key', EXIT]],
  ['U#@T>', [EXIT]],
  ['@BRH>', ['this honey cannot be reached from the start; open a way to it', EXIT]],
  ['@WO>', [EXIT]],
  ['g@Gg>', ['nothing opens this door: the action on line 4 cannot be set off from the start', EXIT]],
  ['@~P>', [EXIT]],
  ['@#E', ['this way to win cannot be reached from the start, and nor can any other']],
  ['L@>', ['"open" names "X", which is missing from the grid; draw it there']],
  ['@Tu', ['"teleport" names "U", which is missing from the grid; did you mean "u"?']],
  [
    '@B',
    ['needs', 'take'].map(
      (type) => `"${type}" names "honey", which nothing gives; add an item with that "key", a "give" or a "count"`,
    ),
  ],
])('%s has faults', (row, expected) => {
  expect(faults(row)).toEqual(expected);
});

test('a wall that comes and goes is a way through, as is a bridge that is only ever half there', () => {
  const timer = (steps) => `[[timers]]\nevery = 1\ndo = ${steps}`;
  expect(faults('@1>', `a = {}\n${timer('[{ become = [1, "a"] }, { wait = 1 }, { become = ["a", 1] }]')}`)).toEqual([]);
  const planks = 'a = { floor = false }\nb = {}\nc = { floor = false }\nd = {}';
  const steps =
    '[{ become = ["a", "b"] }, { become = ["d", "c"] }, { wait = 1 }, { become = ["b", "a"] }, { become = ["c", "d"] }]';
  expect(faults('@aaaaaadddddd>', `${planks}\n${timer(steps)}`)).toEqual([]);
});

test.each([
  ['{ open = "#" }', '"open" names "#", which is no door; give it door = true, or use { become = ["#", "."] }'],
  ['{ teleport = "#" }', '"teleport" names "#", which is a wall; give it an entry such as { floor = "tiles" }'],
  ['{ spawn = "Q" }', '"spawn" names "Q", which is no thing; give it a "thing" in the legend'],
  ['{ start = "fuse" }', '"start" names the timer "fuse", which is missing; give a timer that "name"'],
  ['{ go = "attic" }', 'the next map "attic" is neither beside this one nor packaged'],
])('%s is warned of where it is written', (action, message) => {
  const map = parseMap(withToml(`[legend]\nA = { on-enter = [{ say = "Oh" }, ${action}] }`, '#@A'));
  expect(located(findWarnings(map))).toEqual([`3:35: ${message}`]);
});

test.each([
  ['{ opne = "X" }', 'unknown field "opne"; did you mean "open"?'],
  [
    '{ open = "D", say = "Oh" }',
    'each action needs braces of its own, which put them in order: { open = ... }, { say = ... }',
  ],
  ['{ say = "Oh", else = "No" }', '"else" goes with "needs" or "unless" or "keypad", not with "say"'],
  ['{ become = ["D", "."] }', '"become" cannot make or unmake a door, a lift or a secret wall; use "open" for a door'],
  ['{ wait = "2" }', '"wait" must be a number from 0 to 86400, without quotes'],
  ['"process.exit()"', 'this item of "on-enter" must be an action, such as { open = "X" } or { say = "Hello." }'],
])('%s is refused', (action, message) => {
  const errors = errorsOf(() => parseMap(withToml(`[legend]\nA = { on-enter = [${action}] }`, '#@AD')));
  expect(errors.map((error) => error.replace(/^3:\d+: /, ''))).toEqual([message]);
});

test('a loop is found without playing', () => {
  const legend = 'a = { on-enter = { become = ["a", "b"] } }\nb = { on-enter = { become = ["b", "a"] } }';
  expect(faults('@a', legend)).toEqual(['a loop of actions, from "a" to "b" to "a"; break it with "once" or "wait"']);
});

test('each level of a campaign is checked, with what the ones before it carry', () => {
  const check = (carry) => {
    const files = memoryFiles({
      'c.toml': `carry = [${carry}]\nlevels = ["a", "b", "c"]`,
      'a.txt': '@k>',
      'b.txt': withToml('[legend]\nK = { door = true, key = "gold" }', '@K>'),
      'c.txt': withToml('sky = 7', '@>'),
    });
    return [...inspect(loadMap('c.toml', {}, files))].map((result) => result.warnings?.length ?? result.name);
  };
  expect([check('"keys"'), check('"tools"')]).toEqual([
    [0, 0, 'MapError'],
    [0, 2, 'MapError'],
  ]);
});
