import { describe, expect, test } from 'vitest';
import { fits } from '../../src/engine/sim/body.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { addPlayer, placePlayer } from '../../src/engine/sim/calls/players.ts';
import { USE } from '../../src/engine/sim/intent.ts';
import { remembers, sees } from '../../src/engine/sim/vision.ts';
import { sounds, startGame } from '../support/games.ts';

const FORWARD = { walk: 100 };
const PRESS = { buttons: USE };

describe('a door', () => {
  const grid = '#######\n#@.D..#\n#######';

  test('blocks sight and movement until it is opened, and closes again', () => {
    const { game, player, run } = startGame(grid);
    run(60, FORWARD);
    expect(player.x).toBeCloseTo(3.5 - 1 / 16 - 0.25);
    expect(player.prompt).toBe('open');
    run(20, { walk: -100 });
    expect(sees(player.vision, 5, 1)).toBe(false);
    expect(sounds(run(1, PRESS))).toEqual(['door']);
    run(40);
    expect(sees(player.vision, 5, 1)).toBe(true);
    run(80, FORWARD);
    expect(player.x).toBeCloseTo(5.75);
    run(400);
    expect([game.world.clearance(3, 1, 0), sees(player.vision, 1, 1), remembers(player.vision, 1, 1)]).toEqual([
      0,
      false,
      true,
    ]);
  });

  test('cannot be seen past from the doorway while it is shut', () => {
    const { player, run } = startGame(grid);
    run(60, FORWARD);
    expect([sees(player.vision, 1, 1), sees(player.vision, 5, 1)]).toEqual([true, false]);
  });

  test('never closes on anyone', () => {
    const { game, player, run } = startGame(grid);
    run(20, FORWARD);
    run(40, PRESS);
    run(20, FORWARD);
    expect(player.x).toBeCloseTo(3.5);
    run(1200, {}, () => expect(game.world.clearance(3, 1, 0)).toBe(1));
  });

  test('stays locked until any player has its key', () => {
    const { game, player, run } = startGame(
      '#####\n#@L.#\n#.###\n#r###',
      '[legend]\nL = { door = true, key = "red" }\nr = { thing = "red-key" }',
    );
    expect(sounds(run(1, PRESS))).toEqual(['locked']);
    expect(player.messages[0].text).toMatch(/red key/);
    addPlayer(game, 'Bo', { x: 1.5, y: 3.5, z: 0, angle: 0, pitch: 0 });
    run(1);
    expect(sounds(run(1, PRESS))).toEqual(['door']);
  });
});

describe('a secret wall', () => {
  const legend = '[legend]\nS = { secret = true }';

  test('gives no prompt, slides two cells back, and is counted once', () => {
    const { game, player, run } = startGame('#######\n#@S...#\n#######', legend);
    run(10);
    expect(player.prompt).toBe('');
    run(300, { walk: 100, buttons: USE });
    expect([player.x, game.secrets, game.totals.secrets]).toEqual([expect.closeTo(3.75), 1, 1]);
  });

  test('waits for someone behind it', () => {
    const { game, run } = startGame('#######\n#@S...#\n#######', legend);
    addPlayer(game, 'Bo', { x: 4.5, y: 1.5, z: 0, angle: 0, pitch: 0 });
    run(300, PRESS);
    expect(game.world.moverAt(2, 1, 0).bounds.x1).toBe(4.25);
  });
});

test('a lift carries its rider up, waits, and brings them down again', () => {
  const { player, run } = startGame(
    '@^##',
    'sky = true\n[legend]\n"^" = { lift = 3 }\n"#" = { wall = "stone", height = 3 }',
  );
  run(20, FORWARD);
  run(300);
  expect(player.z).toBe(3);
  run(20, FORWARD);
  run(300);
  expect([player.x, player.z]).toEqual([expect.closeTo(2.5), 3]);
  run(20, { walk: -100 });
  run(300);
  expect(player.z).toBe(0);
});

test('a lift is there before someone who walks straight at its shaft from above', () => {
  const legend = 'sky = true\n[legend]\n"^" = { lift = 6 }\n"#" = { wall = "stone", height = 6 }';
  const { game, player, run } = startGame('#######^@', legend);
  placePlayer(game, player, { x: 0.5, y: 0.5, z: 6, angle: 0, pitch: 0 });
  run(140, FORWARD, () => expect(player.z).toBe(6));
  expect(player.x).toBeCloseTo(7.5);
});

test('a secret wall shoves a sleeping monster aside, also into the next region', () => {
  const rows = ['################....#', '#............@Sm....#', '################....#'];
  const { game, run, things } = startGame(rows.join('\n'), '[legend]\nS = { secret = true }');
  run(1, { buttons: USE });
  run(600, {}, () => {
    game.players[0].health = 100;
  });
  expect(game.world.clearance(14, 1, 0)).toBe(1);
  const [monster] = things('skeleton');
  expect(game.things.near(monster.x, monster.y, 0)).toContain(monster);
});

test('a lift takes what lies on it up and down', () => {
  const legend = '[legend]\n"#" = { wall = "stone", height = 5 }\nl = { lift = 2, thing = "bones" }';
  const { player, run, things } = startGame('####\n#@l#\n####', legend);
  const [bones] = things('bones');
  run(20, { walk: 100 });
  run(150);
  expect([player.z, bones.z]).toEqual([2, 2]);
  run(1, { buttons: USE });
  run(150);
  expect([player.z, bones.z]).toEqual([0, 0]);
});

test.each([
  ['in a room', '########\n#......#\n#.@.S..#\n#......#\n########', 2.5],
  ['with a nook behind it', '########\n#.@.S..#\n########', 1.5],
])('a secret wall pushed onto the start traps nobody: %s', (_, grid, y) => {
  const { game, player, run } = startGame(grid, '[legend]\nS = { secret = true }', { respawn: true });
  placePlayer(game, player, { x: 5.5, y, z: 0, angle: 180, pitch: 0 });
  run(200, PRESS);
  expect(game.world.clearance(2, Math.floor(y), 0)).toBe(0);
  expect(addPlayer(game, 'Bo')).toMatchObject({ x: 3.5, y });
  hurt(game, player, 100);
  run(181);
  expect([player.health, fits(game.world, player)]).toEqual([100, true]);
});

test('only the lifts near a player are awake', () => {
  const { game, player, run } = startGame(`@.${'^'.repeat(40)}.`, 'sky = true\n[legend]\n"^" = { lift = 150 }');
  run(2);
  // Their middles are at 2.5 and 3.5, less than 4 cells from the player's 0.5.
  expect(game.awakeMovers).toEqual([0, 1]);
  placePlayer(game, player, { x: 42.5, y: 0.5, z: 0, angle: 0, pitch: 0 });
  run(2);
  expect(game.awakeMovers).toEqual([37, 38, 39]);
});
