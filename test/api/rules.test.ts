import { describe, expect, test } from 'vitest';
import { engineOf } from '../../src/api/game.ts';
import { createGame, parseMap, renderFrame, replay } from '../../src/api/index.ts';
import { takeSnapshot } from '../../src/engine/sim/snapshot.ts';

const map = parseMap(`+++
angle = 0
sky = true
[legend]
g = { thing = "ogre", name = "Grug", health = 20, speed = 0, damage = 0 }
s = { sprite = "bat", name = "slime", health = 5 }
h = { wall = "brick", height = 0.5 }
+++
##########
#@.$..g..#
#......D.#
#h.......#
##########`);
const throughJson = (game, rules) => createGame(map, { from: JSON.parse(JSON.stringify(game.snapshot())), rules });

describe('blocks', () => {
  test('are named by their texture', () => {
    const game = createGame(map);
    const places = [
      [0, 0, 0],
      [2, 1, 0],
      [2.7, 1.2, -1],
      [1, 3, 0],
      [7, 2, 0],
      [-5, 0, 0],
    ];
    expect(places.map((at) => game.block(...at))).toEqual(['stone', 'air', 'flagstone', 'brick', 'door', 'air']);
  });

  test('of any built-in texture can be set, stop the player, and are kept by snapshots', () => {
    const game = createGame(map);
    game.setBlock(3, 1, 0, 'Ice');
    game.setBlock(0, 0, 0, 'air');
    for (const each of [game.clone(), throughJson(game), game]) {
      expect([each.block(3, 1, 0), each.block(0, 0, 0), each.step({ walk: 1 }, 60).player.x]).toEqual([
        'ice',
        'air',
        2.75,
      ]);
    }
    expect(createGame(map).block(3, 1, 0)).toBe('air');
    const built = parseMap('+++\nangle = 0\n[legend]\nI = { wall = "ice" }\n+++\n#####\n#@.I#\n#####');
    const changed = createGame(parseMap('+++\nangle = 0\n+++\n#####\n#@..#\n#####'));
    changed.setBlock(3, 1, 0, 'ice');
    expect(renderFrame(changed, { viewOnly: true }).ansi()).toBe(renderFrame(built, { viewOnly: true }).ansi());
  });
});

test('things can be listed, made, moved and removed', () => {
  const game = createGame(map);
  expect(game.things).toMatchObject([
    { id: expect.any(Number), kind: 'treasure', name: 'treasure', x: 3.5, y: 1.5, z: 0, health: 0 },
    { id: expect.any(Number), kind: 'ogre', name: 'Grug', x: 6.5, y: 1.5, z: 0, health: 20 },
  ]);
  const ids = ['red-key', 'slime', 'g', 'ogre'].map((kind) => game.spawn(kind, { x: 8.5, y: 3.5 }));
  expect(game.things.slice(2).map(({ kind, health }) => `${kind} ${health}`)).toEqual([
    'red-key 0',
    'slime 5',
    'ogre 20',
    'ogre 140',
  ]);
  for (const id of ids.slice(1)) game.remove(id);
  game.move(ids[0], { x: 1.5, y: 3.5 });
  expect(game.things.at(-1)).toMatchObject({ id: ids[0], x: 1.5, z: 0.5 });
  game.move(game.players[0].id, { x: 1.5, y: 3.5 });
  expect(game.step().keys).toEqual(['red']);
});

test('events are those of the whole of the last step', () => {
  const game = createGame(map).step({ walk: 1, attack: true }, 120);
  const told = game.events.filter(({ type }) => type === 'take' || type === 'death');
  expect(told).toMatchObject([
    { type: 'take', kind: 'treasure' },
    { type: 'death', kind: 'ogre', by: game.players[0].id },
  ]);
  expect([game.kills, game.score, game.step({}, 30).step().events]).toEqual([1, 600, []]);
});

test('a rule hears events, changes the game, and goes on from a snapshot', () => {
  const rules = [
    {
      id: 'fuse',
      on(event, game) {
        if (event.type === 'take') game.memory('fuse', { left: 0 }).left = 100 + Math.floor(game.random() * 50);
      },
      tick(game) {
        const fuse = game.memory('fuse', { left: 0 });
        if (fuse.left === 0) return;
        game.setHud('fuse', `Fuse ${--fuse.left}`);
        if (fuse.left > 0) return;
        game.say('Bang.');
        game.end('lost');
      },
    },
  ];
  const game = createGame(map, { rules }).step({ walk: 1 }, 40);
  expect(game.hud.fuse).toMatch(/^Fuse \d+$/);
  const copies = [throughJson(game, rules), game.clone()];
  for (const each of [game, ...copies]) each.step({}, 150);
  expect([game.outcome, game.messages.at(-1)]).toEqual(['lost', 'Bang.']);
  expect(copies.map((copy) => copy.hash())).toEqual([game.hash(), game.hash()]);
});

test('health, keys, tools and score can be changed', () => {
  const game = createGame(parseMap('#@.#'));
  const [{ id }] = game.players;
  game.hurt(id, 30);
  game.heal(id, 5);
  game.give('wand');
  game.give('brass');
  game.addScore(7);
  expect([game.player.health, game.tools, game.keys, game.score]).toEqual([75, ['wand'], ['brass'], 7]);
  game.hurt(id, 75);
  expect(game.outcome).toBe('lost');
});

test.each([
  [(game) => game.setBlock(2, 2, 0, 'chees'), /no texture "chees"/],
  [(game) => game.setBlock(10, 2, 0, 'ice'), /x must be a number from 0 to 9/],
  [(game) => game.setBlock(7, 2, 0, 'air'), /a door/],
  [(game) => game.spawn('ogr', { x: 2.5, y: 2.5 }), /"ogre"/],
  [(game) => game.spawn('bat', { x: 0.5, y: 0.5, z: 0 }), /inside a wall/],
  [(game) => game.move(999, { x: 2.5, y: 2.5 }), /id 999/],
  [(game) => game.say(5), /must be text/],
  [(game) => game.end('draw'), /'won', 'lost'/],
  [() => createGame(map, { rules: [{ id: 'a' }] }), /a rule needs/],
  [() => createGame(map, { rules: [{ id: 'a', tick: (game) => game.step() }] }).step(), /cannot step its own/],
])('a mistake is named, and changes nothing: %s', (call, message) => {
  const game = createGame(map);
  const before = game.hash();
  expect(() => call(game)).toThrow(message);
  expect(game.hash()).toBe(before);
});

test('a block is air where a secret wall has been, and where a lift has yet to come', () => {
  const legend = '+++\nangle = 0\n[legend]\nS = { secret = true }\nL = { lift = 2 }\n+++\n';
  const game = createGame(parseMap(`${legend}########\n#@S...L#\n########`));
  const filled = () => [2, 3, 4, 6].filter((x) => game.block(x, 1, 0) !== 'air');
  expect(filled()).toEqual([2]);
  game.step({ use: true }).step({}, 300);
  expect(filled()).toEqual([4]);
  expect(game.block(6, 1, -1)).not.toBe('air');
});

describe('a memory', () => {
  const rules = [{ id: 'go', tick: (game) => game.memory('m', {}).go && game.spawn('gem', { x: 6.5, y: 3.5 }) }];

  test('that is written between steps is recorded', () => {
    const game = createGame(map, { rules, recorded: true });
    const memory = game.memory('m', {});
    const before = game.step({}, 70).things.length;
    memory.go = true;
    game.step({}, 60);
    expect(replay(game.recording(), { rules }).things.length).toBe(before + 60);
  });

  test.each([
    [Infinity, 'Infinity'],
    [Number.NaN, 'NaN'],
    [new Set([1]), 'a value of the type Set'],
    [new Date(0), 'a value of the type Date'],
    [() => 1, 'a value of the type Function'],
  ])('that holds %s is named as the cause, before anything is lost', (best, what) => {
    const game = createGame(map, { rules: [{ id: 'idle', on() {} }] });
    expect(() => game.memory('m', { best })).toThrow(`the memory "m" has ${what} at "best"`);
    game.memory('m', {}).best = best;
    for (const call of [game.snapshot, game.clone, game.step])
      expect(call).toThrow(`the memory "m" has ${what} at "best"`);
    // What a host has saved by then must still open.
    const from = JSON.parse(JSON.stringify(takeSnapshot(engineOf(game))));
    expect(createGame(map, { from }).ticks).toBe(1);
  });
});
