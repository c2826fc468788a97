import { describe, expect, test } from 'vitest';
import { createGame, loadMap, parseMap, renderFrame } from '../../src/api/index.ts';
import { CONTENT } from '../../src/app/content.ts';
import { stateOf } from '../../src/engine/sim/game.ts';
import { Random } from '../../src/engine/world/random.ts';
import { fixedText } from '../support/fixed-maps.ts';
import { startGame } from '../support/games.ts';

const throughJson = (value) => JSON.parse(JSON.stringify(value));
const picture = (game) => renderFrame(game, { columns: 48, rows: 14 }).ansi();

/** Doors, a secret wall, a lift, water, people, monsters and building, all within a few steps. */
const BUSY = `+++
build = true
sky = "dusk"
[legend]
"#" = { wall = "brick", height = 3 }
"~" = { floor = "water" }
"^" = { lift = 2 }
S = { secret = true }
r = { thing = "rod" }
f = { thing = "farmer" }
M = { thing = "mage", damage = 1 }
b = { thing = "bat", damage = 1, light = "#ff0000" }
+++
####################
#...........t..D..M#
#..........r~~.#.b.#
#.^.......f.@~.##D##
#..........^.k.S..$#
####################`;

function randomInput(random) {
  const axis = (chance) => (random.next() < chance ? random.between(-10, 10) / 10 : 0);
  const buttons = { use: 0.4, attack: 0.4, jump: 0.1, break: 0.1, place: 0.1, switch: 0.05 };
  return {
    ...{ walk: random.next() < 0.6 ? 1 : axis(0.5), strafe: axis(0.3), turn: axis(0.6), look: axis(0.2) },
    ...Object.fromEntries(Object.entries(buttons).map(([button, chance]) => [button, random.next() < chance])),
  };
}

const CASES = [
  ...CONTENT.maps.names.map((name) => [name, 1, () => loadMap(name)]),
  ['an open world', 2, () => parseMap('+++\n[terrain]\nseed = 5\n+++\n')],
  ...[3, 4, 5].map((seed) => ['a busy yard', seed, () => parseMap(BUSY)]),
];

test.each(CASES)('a copy of %s goes on as the game does (seed %i)', (_, seed, load) => {
  const random = new Random(seed);
  const game = createGame(load(), { seed });
  const other = load();
  let copies = [];
  for (let turn = 0; turn < 120; turn++) {
    if (random.next() < 0.1 || turn === 0)
      copies = [createGame(other, { from: throughJson(game.snapshot()) }), game.clone()];
    const [input, ticks] = [randomInput(random), random.between(1, 25)];
    for (const each of [game, ...copies]) each.step(input, ticks);
    expect(copies.map((copy) => copy.hash())).toEqual([game.hash(), game.hash()]);
    if (turn % 5 !== 0) continue;
    const expected = picture(game);
    for (const copy of copies) expect(picture(copy) === expected, `pixels at tick ${game.ticks}`).toBe(true);
  }
});

test('a clone and a snapshot share nothing with their game', () => {
  const map = parseMap(BUSY);
  const game = createGame(map).step({ walk: 1 }, 30);
  const [hash, snapshot, clone] = [game.hash(), game.snapshot(), game.clone()];
  const text = JSON.stringify(snapshot);
  const random = new Random(1);
  const resumed = createGame(map, { from: snapshot });
  for (let i = 0; i < 40; i++) for (const each of [game, resumed]) each.step(randomInput(random), 20);
  expect([clone.hash(), JSON.stringify(snapshot)]).toEqual([hash, text]);
});

test('the hash follows the state, and not what was drawn', () => {
  const start = () => createGame(parseMap(fixedText('dungeon')));
  const drawn = start();
  renderFrame(drawn);
  expect(drawn.hash()).toBe(start().hash());
  const others = [
    start(),
    start().step(),
    start().step({ turn: 0.01 }),
    createGame(parseMap(fixedText('dungeon')), { seed: 1 }),
  ];
  others.push(createGame(parseMap('#@.#')), createGame(parseMap('#@.1')));
  expect(new Set(others.map((game) => game.hash())).size).toBe(others.length);
});

test('the state is plain data', () => {
  const { game, run } = startGame('@.D.m\n..t..');
  run(200, { walk: 100, buttons: 3 });
  expect(structuredClone(stateOf(game))).toStrictEqual(stateOf(game));
});

describe('a snapshot that cannot be used', () => {
  const dungeon = parseMap(fixedText('dungeon'));
  const good = () => throughJson(createGame(dungeon).step({ walk: 1 }, 50).snapshot());
  const changed = (change) => {
    const snapshot = good();
    change(snapshot);
    return snapshot;
  };

  test.each([
    ['null', () => null, /not a snapshot/],
    ['unparsed', () => JSON.stringify(good()), /parse it first/],
    ['newer', () => ({ ...good(), version: 2 }), /upgrade/],
    ['cut short', () => changed(({ state }) => state.things.pop()), /damaged/],
    ['edited', () => changed(({ state }) => state.players[0].x++), /damaged/],
    ['emptied', () => ({ ...good(), state: undefined }), /damaged/],
    ['foreign', () => createGame(parseMap(fixedText('tower'))).snapshot(), /of the map "The tower", not "The dungeon"/],
    ['outdated', () => createGame(parseMap('+++\nname = "The dungeon"\n+++\n@.')).snapshot(), /another version of/],
  ])('is refused when %s', (_, make, message) => {
    expect(() => createGame(dungeon, { from: make() })).toThrow(message);
  });

  test('is not one whose keys were put in another order', () => {
    const reversed = JSON.parse(JSON.stringify(good()), (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
    );
    expect(createGame(dungeon, { from: reversed }).hash()).toBe(createGame(dungeon, { from: good() }).hash());
  });
});
