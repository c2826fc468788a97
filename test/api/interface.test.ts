import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { art, createGame, loadMap, parseMap, renderFrame, replay } from '../../src/api/index.ts';
import { hashValue } from '../../src/engine/sim/hash.ts';

const mapOf = (legend, grid, rules = []) => parseMap(`+++\nangle = 0\n[legend]\n${legend}\n+++\n${grid}`, { rules });
const reopened = (game, map, rules = []) =>
  createGame(map, { from: JSON.parse(JSON.stringify(game.snapshot())), rules });
const HALL = '#########\n#@.....d#\n#########';

describe('a kind with think', () => {
  const drones = (think) => ({ id: 'drones', kinds: { drone: { sprite: 'bat', health: 20, speed: 2, think } } });
  const start = (think, grid = HALL) => createGame(mapOf('d = { thing = "drone" }', grid, [drones(think)]));

  test('can be killed, and has no behaviour but its own', () => {
    let thoughts = 0;
    const game = start(() => thoughts++, '####\n#@d#\n####').step({}, 300);
    expect([game.player.health, game.things[0].x, thoughts]).toEqual([100, 2.5, 300]);
    game.step({ attack: true }, 60);
    expect([game.kills, game.things[0].action, thoughts]).toEqual([1, 'die', 300]);
  });

  test('walks at its speed, faces its way, and stops where it is sent', () => {
    const game = start((game, { id }) => game.walk(id, { x: 3.5, y: 1.5 })).step({}, 60);
    expect(game.things[0]).toMatchObject({ x: expect.closeTo(5.5), angle: 180, action: 'walk' });
    expect(game.step({}, 120).things[0]).toMatchObject({ x: expect.closeTo(3.5), action: 'stand' });
  });

  test('is stopped by a wall, and finds the path round it', () => {
    const grid = '#######\n#@.#.d#\n#.....#\n#######';
    const straight = start((game, { id }) => game.walk(id, game.player), grid).step({}, 300);
    expect(straight.things[0].x).toBeCloseTo(4.25);
    expect(straight.sees(straight.things[0].id, straight.player)).toBe(false);
    const clever = start((game, thing) => game.walk(thing.id, game.path(thing, game.player)), grid).step({}, 300);
    expect(clever.things[0].x).toBeCloseTo(1.5);
  });

  test('fires, and its attack animation ends by itself', () => {
    const game = start((game, { id }) => {
      if (game.ticks > 1) return;
      game.update(id, { action: 'attack' });
      game.shoot(id, 'fireball', { x: -1, y: 0, z: 0 }, 7);
    });
    expect(game.step({}, 20).things[0].action).toBe('attack');
    expect([game.step({}, 100).player.health, game.things[0].action]).toEqual([93, 'stand']);
  });

  test('goes on from a snapshot and in a recording', () => {
    const rules = [drones((game, { id }) => game.walk(id, 360 * game.random()))];
    const map = mapOf('d = { thing = "drone" }', HALL, rules);
    const game = createGame(map, { rules, recorded: true }).step({}, 70);
    const copy = reopened(game, map, rules);
    expect(copy.step({}, 70).hash()).toBe(game.step({}, 70).hash());
    expect(replay(game.recording(), { rules }).hash()).toBe(game.hash());
  });

  test('is unknown to a map that is not given its rule, but can be spawned there', () => {
    expect(() => mapOf('d = { thing = "drone" }', HALL)).toThrow('unknown thing "drone"');
    const game = createGame(parseMap('#@...#'), { rules: [drones(() => {})] });
    expect(game.find(game.spawn('drone', { x: 3.5, y: 0.5 }))).toMatchObject({ kind: 'drone', health: 20 });
  });
});

test('a rule brings a sprite, a legend key and a tool', () => {
  const rule = {
    id: 'bells',
    sprites: { bell: () => art.sketch(1, Array(14).fill('y'.repeat(14))) },
    legend: { pitch: { type: 'number', min: 1, max: 9, needs: ['size'] } },
    kinds: { bell: { light: '#ffffff' } },
    tools: { mallet: { cooldown: 0.2, verb: 'ring' } },
  };
  const map = mapOf('d = { thing = "bell", pitch = 3 }', '#@d#', [rule]);
  const game = createGame(map);
  game.give('mallet');
  expect([game.things[0].traits.pitch, renderFrame(game).things()]).toEqual([3, [game.things[0].id]]);
  expect(game.step({ attack: true }).events).toContainEqual({ type: 'attack', player: game.player.id, tool: 'mallet' });
  expect(map.warnings).toEqual([expect.stringContaining('"pitch" has no effect without "size"')]);
  expect(() => mapOf('d = { thing = "bell", pitch = 30 }', '#@d#', [rule])).toThrow('from 1 to 9');
});

test("a rule's legend key can name a sprite that is checked, or make a tool", () => {
  const fields = { pitch: { type: 'number', min: 1, max: 9 }, loud: { type: 'flag' } };
  const legend = { mask: { type: 'sprite' }, chime: { type: 'tool', like: 'bell', fields } };
  const rules = [
    { id: 'bells', legend, tools: { bell: { cooldown: 2, hand: 'hand-rod', chime: { pitch: 1, loud: true } } } },
  ];
  const game = createGame(mapOf('d = { sprite = "gem", tool = "gong", chime = { pitch = 3 } }', '#@d#', rules));
  expect(game.step({ walk: 1 }, 20).tool('gong')).toEqual({
    cooldown: 2,
    hand: 'hand-rod',
    chime: { pitch: 3, loud: true },
  });
  expect(() => mapOf('d = { thing = "gem", mask = "bta" }', '#@d#', rules)).toThrow(/unknown sprite "bta"/);
});

test('start runs once, and damage decides what is taken', () => {
  const rules = [
    {
      id: 'armour',
      start: (game) => game.addScore(5),
      damage: (game, target, amount, by) => (by?.kind === 'gem' && target.id === game.player.id ? amount / 2 : 0),
    },
  ];
  const map = parseMap('#@..g#');
  const game = reopened(createGame(map, { rules }), map, rules);
  game.hurt(game.player.id, 30);
  game.hurt(game.player.id, 30, game.things[0].id);
  expect([game.score, game.player.health]).toEqual([5, 85]);
});

test('a player can be moved to where they stand in a doorway, and code can tell that the door is open', () => {
  const game = createGame(mapOf('', '########\n#@D....#\n########'));
  expect([game.door(2, 1), game.door(1, 1)]).toEqual([{ open: false, locked: false }, undefined]);
  expect(() => game.move(game.player.id, { x: 2.5, y: 1.5 })).toThrow('inside a wall');
  game.step({ use: true }).step({}, 40).step({ walk: 1 }, 20);
  const { player } = game;
  game.move(player.id, player);
  game.move(player.id, { x: player.x, y: player.y });
  game.spawn('gem', { x: 2.5, y: 1.5 });
  expect([game.door(2, 1).open, game.player.x, game.player.z]).toEqual([true, expect.closeTo(2.5), 0]);
});

test('move finds the nearest cell that is wanted, also from inside a wall', () => {
  const game = createGame(mapOf('', '#########\n#@.#...$#\n#########'));
  const { id } = game.things[0];
  expect([game.move(id, { x: 7.5, y: 1.5 }, ({ x }) => x < 6), game.find(id).x]).toEqual([true, 5.5]);
  expect([game.move(id, { x: 7.5, y: 1.5 }, ({ x }) => x < 3), game.find(id).x]).toEqual([false, 5.5]);
  expect([game.move(game.player.id, { x: 3.5, y: 1.5 }, () => true), game.player.x]).toEqual([true, 4.5]);
});

test('a message lasts for the seconds that it is given', () => {
  const game = createGame(parseMap('#@.#'));
  for (const [text, seconds] of [['short', 0.5], ['long', 60], ['gone'], ['gone', 0]])
    game.say(text, undefined, seconds);
  expect([game.step({}, 29).messages, game.step().messages]).toEqual([['short', 'long'], ['long']]);
  expect(game.step({}, 600).messages).toEqual(['long']);
});

test('random gives whole numbers between two ends, and remove takes out an added player', () => {
  const game = createGame(parseMap('#@.#'), { rules: [{ id: 'bots', control() {} }] });
  expect(new Set(Array.from({ length: 60 }, () => game.random(-1, 1)))).toEqual(new Set([-1, 0, 1]));
  game.remove(game.addPlayer('Bo'));
  expect(game.players).toHaveLength(1);
  expect(() => game.remove(game.player.id)).toThrow('only a thing can be removed, or a bot');
});

test('a bot can be removed from a game that release 0.2 stored', () => {
  const from = JSON.parse(readFileSync('test/released/0.2.0/snapshots/versus.json', 'utf8'));
  const game = createGame(loadMap('arena'), { from });
  game.remove(game.players[1].id);
  expect(game.players).toHaveLength(3);
});

test('a player who makes way for another is still moved to a wanted cell', () => {
  const game = createGame(parseMap('#@......#'), { mode: 'versus' });
  game.move(game.addPlayer('Bo'), { x: 4.5, y: 0.5 });
  game.move(game.player.id, { x: 4.5, y: 0.5 }, ({ x }) => x < 5);
  expect(game.player.x).toBe(3.5);
});

test('a spawned shot flies at its speed, and hurts what it meets', () => {
  const game = createGame(mapOf('d = { thing = "ogre", speed = 0 }', HALL));
  const id = game.spawn('fireball', { x: 2.5, y: 1.5, angle: 0 });
  expect(game.step({}, 30).find(id).x).toBeCloseTo(4.5);
  expect([game.step({}, 60).things[0].health, game.find(id)]).toEqual([130, undefined]);
});

test('players and things are values that a later step does not change', () => {
  const game = createGame(parseMap('#@...m#'));
  const before = [game.player, game.players, game.things];
  const copy = structuredClone(before);
  game.step({ walk: 1, attack: true }, 200);
  expect(before).toEqual(copy);
  expect(game.things[0].health).toBe(0);
});

test('a sound is an event, at a place or at each player', () => {
  const game = createGame(parseMap('#@.#')).step();
  game.sound('door');
  game.sound('blast', { x: 2, y: 0 });
  expect(game.events).toMatchObject([
    { type: 'sound', sound: 'door', x: 1.5 },
    { type: 'sound', sound: 'blast', x: 2 },
  ]);
});

test('a rule may remove a thing that a built-in rule is in the middle of', () => {
  const on = (event, game) => event.type === 'sound' && game.things.forEach(({ id }) => void game.remove(id));
  for (const grid of ['#@.m#', '#@$#']) {
    expect(createGame(parseMap(grid), { rules: [{ id: 'eraser', on }] }).step({ walk: 1 }, 60).things).toEqual([]);
  }
});

test.each([
  [{ kinds: { a: { helth: 3 } } }, /unknown field "helth".*"health"/],
  [{ kinds: { a: { health: -1 } } }, /the rule "bad": kinds\.a\.health must be/],
  [{ kinds: { a: { think: 1 } } }, /think must be a function/],
  [{ tools: { a: {} } }, /cooldown/],
  [{ kinds: { a: { sprite: 'bta' } }, start: (game) => game.spawn('a', game.map.start) }, /no sprite "bta".*"bat"/],
  [{ start: (game) => game.player }, /no player yet/],
  [{ tick: (game) => game.update(game.player.id, { x: 1 }) }, /unknown field "x"/],
  [{ tick: (game) => game.remove(game.player.id) }, /only a thing can be removed/],
  [{ legend: { a: { type: 'tool', like: 'swrod', fields: {} } } }, /legend\.a\.like must be/],
  [{ tick: (game) => game.walk(game.player, 0) }, /pass its id/],
  [{ tick: (game) => game.hurt(game.player.id, 1), damage: () => Number.NaN }, /"bad" returned NaN/],
])('a mistake in a rule is named: %#', (rule, message) => {
  expect(() => createGame(parseMap('#@.#'), { rules: [{ id: 'bad', ...rule }] }).step()).toThrow(message);
});

test('a scoreboard that an old snapshot kept as text goes away', () => {
  const map = loadMap('arena');
  const from = createGame(map).step().snapshot();
  from.state.hud['place 0'] = '1. you                0';
  from.hash = hashValue(from.state);
  expect(Object.keys(createGame(map, { from }).hud)).toEqual(['clock']);
});

// A map with no action of its own has compiled none of its cells for them.
describe.each([
  ['no actions', ''],
  ['actions', 'L = { wall = "brick", on-use = [{ say = "Hm." }] }'],
])('run, on a map with %s,', (_, more) => {
  const legend = `X = { door = true, key = "red" }\nT = { floor = "tiles" }\nH = { wall = "ice", height = 0.5 }\n${more}`;
  const map = mapOf(legend, '##########\n#@X.T.$$m#\n##########');

  test('opens and closes a door', () => {
    const game = createGame(map, { peaceful: true });
    game.run([{ open: 'X' }]);
    expect(game.step({}, 600).door(2, 1).open).toBe(true);
    game.run([{ close: 'X' }]);
    expect(game.step({}, 5).door(2, 1).open).toBe(false);
  });

  test('teleports, spawns, removes, hurts and counts at once', () => {
    const game = createGame(map);
    game.run([{ teleport: 'T' }, { remove: '$' }, { spawn: 'g', at: '@' }, { hurt: 5, at: 'T' }, { count: 'n' }]);
    expect([game.player.x, game.player.health, game.counters]).toEqual([4.5, 95, { n: 1 }]);
    expect(game.things.map(({ kind, x }) => `${kind} ${x}`)).toEqual(['skeleton 8.5', 'gem 1.5']);
  });

  test('waits and makes blocks that the map never drew, through a snapshot and a recording', () => {
    const game = createGame(map, { recorded: true });
    game.run([{ become: ['T', 'H'] }, { wait: 1 }, { become: ['H', 'R'] }, { goal: 'Done' }]);
    const copy = reopened(game.step({}, 30), mapOf(legend, '##########\n#@X.T.$$m#\n##########'));
    expect([game.block(4, 1, 0), copy.block(4, 1, 0)]).toEqual(['ice', 'ice']);
    for (const each of [game, copy])
      expect([each.step({}, 40).block(4, 1, 0), each.hud.goal]).toEqual(['#b40000', 'Done']);
    expect([copy.hash(), replay(game.recording()).hash()]).toEqual([game.hash(), game.hash()]);
  });

  test('keeps to conditions', () => {
    const game = createGame(map);
    for (let i = 0; i < 3; i++) game.run([{ once: true }, { score: 1 }]);
    game.run([{ needs: 'red' }, { score: 10 }]);
    expect(game.score).toBe(1);
  });

  test.each([
    [{ opne: 'X' }, /"open"/],
    [{ open: 'T' }, /"T", which is no door/],
    [{ spawn: 'nothing' }, /not in the legend/],
    [{ become: ['X', '.'] }, /is a door/],
    [{ start: 'clock' }, /no timer/],
  ])('refuses %j, and does none of its list', (action, message) => {
    const game = createGame(map);
    expect(() => game.run([{ score: 1 }, action])).toThrow(message);
    expect(game.score).toBe(0);
  });
});
