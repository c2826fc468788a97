import { expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { savedText } from '../../src/engine/maps/save-text.ts';
import { located, withToml } from '../support/maps.ts';

const warnings = (entry) => located(parseMap(withToml(`legend.a = { ${entry} }`, '@.a')).problems);

test.each([
  ['key = "red", thing = "exit"', '"key" does not lock an exit'],
  ['key = "red", secret = true', '"key" locks only a door'],
  ['key = "red", lift = 1', '"key" locks only a door'],
  ['key = "red", wall = "ice"', '"key" makes an unseen thing inside the wall'],
  ['key = "red", thing = "baker"', '"key" makes an item of something that speaks'],
  ['key = "red", thing = "ogre"', '"key" has no effect on an enemy'],
  ['key = "red"', '"key" makes a thing that cannot be seen'],
  ['heals = 5, thing = "exit"', '"heals" has no effect on an exit'],
  ['damage = 5, floor = "lava"', 'surface = "hurt"'],
  ['damage = 5, thing = "barrel"', '"damage" has no effect without "health"'],
  ['shoots = "bolt", thing = "statue"', '"shoots" has no effect without "health"'],
  ['says = "Hi", wall = "brick"', '"says" has no effect on a wall'],
  ['Light-Radius = 3, thing = "barrel"', '"Light-Radius" has no effect without "light"'],
  ['name = "Gate", door = true', '"name" has no effect'],
  ['angle = 90, door = true', '"angle" turns only'],
  ['solid = false, door = true', '"solid" has an effect only'],
  ['thin = true, door = true', '"thin" has no effect'],
  ['note = "C4", floor = "tiles"', '"note" sounds only'],
  ['surface = "hurt", wall = "lava"', '"surface" is only for the top'],
  ['fish = true, floor = false', '"fish" has no effect'],
])('{ %s } is warned of, at its first key', (entry, words) => {
  expect(warnings(entry)).toEqual([expect.stringMatching(/^2:14: /)]);
  expect(warnings(entry)[0]).toContain(words);
});

test.each([
  'key = "red", door = true',
  'key = "honey", sprite = "food"',
  'thing = "ogre", damage = 3, score = 7, darts = true',
  'thing = "baker", speed = 0, says = "Hi"',
  'light = "#fff", light-radius = 3, flicker = true, wall = "ice"',
  'exit = true, floor = "tiles"',
  'wall = "ice", height = 0.25, surface = "slow", thing = "gem"',
])('{ %s } is not', (entry) => expect(warnings(entry)).toEqual([]));

const openWorld = (setting) => parseMap(withToml(`${setting}\n[terrain]\nseed = 7`));

test.each([
  'next = "dungeon"',
  'tools = ["wand"]',
  'Health = 50',
  'carry = []',
  'timers = [{ after = 5, do = [{ say = "Hi" }] }]',
  'goal = "Build"',
  'jump = false',
  'build = false',
  'angle = 90',
  'floor = "sand"',
  'ceiling = "sand"',
  'legend.a = { wall = "ice" }',
  'sprites.imp = "imp.png"',
])('an open world warns of %s', (setting) =>
  expect(located(openWorld(setting).problems)).toEqual([
    expect.stringContaining(`2:1: "${/\w+/.exec(setting)[0]}" has no effect beside [terrain]`),
  ]),
);

test('an open world does not warn of what it uses, or of what a save adds', () => {
  const used = openWorld('name = "Home"\nsky = "dusk"\nsight = 32\nmode = "versus"\nlight.radius = 9');
  const map = parseMap(used.source, { walls: '#' });
  const saved = savedText(map, [{ x: 5, y: 6, z: 100, id: 1 }], '.');
  expect(saved).toMatch(/walls = .*changes = /s);
  expect(parseMap(saved).problems).toEqual([]);
});
