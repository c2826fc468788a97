import { describe, expect, test } from 'vitest';
import { createGame, loadMap, parseMap, renderFrame, replay } from '../../src/api/index.ts';
import { folderWith, withToml } from '../support/maps.ts';

/** The player starts at the middle of the `@`, facing east. */
const start = (toml, ...rows) => createGame(parseMap(withToml(`angle = 0\n${toml}`, ...rows)));
const named = (game, name) => game.things.find((thing) => thing.name === name);
const soundsOf = (game) => game.events.flatMap(({ type, sound }) => (type === 'sound' ? sound : []));
const statusOf = (game) => renderFrame(game).text().split('\n')[23];
const DUMMY = 'd = { sprite = "statue", name = "dummy", health = 500, damage = 0 }';
const PISTOL = 'p = { sprite = "wand", tool = "pistol", weapon = { damage = 10, reach = 20, uses = "cells" } }';

test('running is 1.7 times the walk of 3 cells a second', () => {
  const far = (input) => start('', '@.........').step(input, 60).player.x - 0.5;
  expect(far({ walk: 1 })).toBeCloseTo(3);
  expect(far({ walk: 1, run: true })).toBeCloseTo(5.1);
});

describe('ammunition', () => {
  const armed = (rest = '') =>
    start(`tools = ["sword", "pistol"]\nammo = { Cells = 2 }\n[legend]\n${PISTOL}\n${DUMMY}\n${rest}`, '@.c..d');

  test('each use takes one, and an empty weapon clicks and gives way to another', () => {
    const game = armed().step({ tool: 1 });
    expect(statusOf(game)).toContain('Cells 2');
    game.step({ attack: true }, 30);
    expect([game.player.ammo, named(game, 'dummy').health]).toEqual([{ cells: 0 }, 480]);
    game.step({ attack: true }, 30);
    expect(soundsOf(game)).toContain('empty');
    expect([game.tools[game.player.tool], named(game, 'dummy').health]).toEqual(['sword', 480]);
  });

  test('an item adds to the count of the player who takes it, and of no other', () => {
    const game = armed('c = { sprite = "gem", ammo = { cells = 5 } }');
    game.move(game.addPlayer('Bo'), { x: 4.5, y: 0.5 });
    expect(game.step({ walk: 1 }, 40).players.map(({ ammo }) => ammo.cells)).toEqual([7, 2]);
  });

  test('a number with no tool is ignored', () => expect(armed().step({ tool: 5 }).player.tool).toBe(0));

  test('it goes on to the next level with the armour, in a recording too', () => {
    const first =
      'angle = 0\nnext = "b.txt"\ncarry = ["ammo", "armor"]\nlegend.a = { sprite = "gem", ammo = { x = 9, y = 1 }, armor = 30 }';
    const path = folderWith({
      'a.txt': withToml(first, '@a.>'),
      'b.txt': withToml('ammo = { x = 2, y = 4 }', '@....'),
    });
    const next = createGame(loadMap(path('a.txt')), { recorded: true })
      .step({ walk: 1, run: true }, 60)
      .next()
      .step({}, 5);
    // The level's own start is the least that a player has.
    for (const game of [next, replay(next.recording()), createGame(next.map, { from: next.snapshot() })])
      expect(game.player).toMatchObject({ ammo: { x: 9, y: 4 }, armor: 30 });
  });
});

test('armour takes half of each wound for as long as it lasts', () => {
  const game = start('armor = 15', '@.');
  expect(statusOf(game)).toContain('Armour 15');
  const after = [20, 20, 20].map((wound) => {
    game.hurt(game.player.id, wound);
    return [game.player.health, game.player.armor];
  });
  expect(after).toEqual([
    [90, 5],
    [75, 0],
    [55, 0],
  ]);
});

test('pellets hit by their angles: a body is 0.38 cells wide to either side', () => {
  // They fly at 0, ±10 and ±20 degrees. At a distance d, those with d × sin(angle) < 0.38 hit.
  const gun = 'g = { sprite = "wand", tool = "gun", weapon = { damage = 10, reach = 9, spread = 20, pellets = 5 } }';
  const hits = ['@d', '@.d', '@..d'].map((row) => {
    const game = start(`tools = ["gun"]\n[legend]\n${gun}\n${DUMMY}`, row).step({ attack: true });
    return (500 - named(game, 'dummy').health) / 10;
  });
  expect(hits).toEqual([5, 3, 1]);
});

test('knock-back pushes a body its distance, but not through a wall', () => {
  const legend = `tools = ["club"]
[legend]
c = { sprite = "sword", tool = "club", weapon = { damage = 1, knockback = 2 } }
d = { sprite = "statue", name = "dummy", health = 50, damage = 0, speed = 0.001 }`;
  const end = (row) => named(start(legend, row).step({ attack: true }).step({}, 30), 'dummy').x;
  expect(end('@d.....')).toBeCloseTo(3.5, 1);
  expect(end('@d.#...')).toBeCloseTo(2.75, 2);
});

test('a thing with no damage never attacks', () => {
  const game = start(`[legend]\n${DUMMY}`, '@d').step({}, 400);
  expect(game.events.filter(({ type }) => type === 'hurt')).toEqual([]);
  expect(named(game, 'dummy')).toMatchObject({ awake: true, action: 'stand' });
});

test('kegs are no enemies; one sets off the next, which kills, and they leave debris', () => {
  const map = parseMap(
    withToml('angle = 0\nlegend."!".thing = "powder-keg"\nlegend.m = { thing = "skeleton", speed = 0 }', '@....!.!m'),
  );
  expect(createGame(map, { peaceful: true }).things.map(({ kind }) => kind)).toEqual(['powder-keg', 'powder-keg']);
  const game = createGame(map).step({ tool: 1 }).step({ attack: true }).step({}, 150);
  expect([game.kills, game.player.health]).toEqual([1, 100]);
  expect(game.things.map(({ name }) => name).sort()).toEqual([...Array(8).fill('debris'), 'skeleton']);
});

describe('a sleeping monster notices', () => {
  const wakes = (keys, input = {}, settings = '') =>
    start(`${settings}\n[legend]\nm = { thing = "skeleton", ${keys} }`, '.....', '@...m', '.....')
      .step(input, 25)
      .things.at(-1).awake;

  test('only within its cone', () => {
    expect([130, 140].map((angle) => wakes(`view = 90, angle = ${angle}`))).toEqual([false, true]);
  });

  test('only in light', () => {
    const dark = 'light = { color = "#000000" }';
    const settings = [dark, `${dark}\nflashlight = true`, 'light = { minimum = 1 }'];
    expect(settings.map((each) => wakes('needs-light = true', {}, each))).toEqual([false, true, true]);
  });

  test('only by noise, which is a weapon or running', () => {
    const inputs = [{ walk: 0.1 }, { walk: 0.1, run: true }, { attack: true }];
    expect(inputs.map((input) => wakes('eyesight = 0, hearing = 6', input))).toEqual([false, true, true]);
    expect(wakes('eyesight = 0, hearing = 2', { attack: true })).toBe(false);
  });
});

test('a charge hits a player who stands, and misses one who steps aside', () => {
  const health = (input) => {
    const rows = Array(7).fill('#.......#').with(3, '#@....O.#');
    const game = start('legend.O = { thing = "ogre", charges = true, damage = 25, speed = 0.01 }', ...rows);
    while (!soundsOf(game.step()).includes('charge') && game.ticks < 300);
    return game.step(input, 30).step({}, 70).player.health;
  };
  expect([health({}), health({ strafe: 1 })]).toEqual([75, 100]);
});

test("a boss's bar shows its share of health while it is awake", () => {
  const game = start('legend.L = { thing = "lich", boss = true, health = 100, damage = 0 }', '@...L');
  const bar = () => /Lich ([#.]+)/.exec(renderFrame(game).text())?.[1];
  expect(bar()).toBeUndefined();
  game.hurt(game.things[0].id, 75);
  expect(bar()).toBe('####............');
});

test("a rule's draw hook may ask about the viewer of a frame that is drawn from elsewhere", () => {
  const draw = (game, { tool }, ui) => ui.status(`holds ${game.tools[tool] ?? 'nothing'}`);
  const game = createGame(parseMap('@...'), { rules: [{ id: 'asks', draw }] });
  expect(renderFrame(game, { at: { x: 2.5, y: 0.5 } }).text()).toContain('holds nothing');
});
