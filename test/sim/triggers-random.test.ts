import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { createGame, resumeGame } from '../../src/engine/game.ts';
import { Playthrough } from '../../src/engine/maps/check/playthrough.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { ATTACK, IDLE, USE } from '../../src/engine/sim/intent.ts';
import { hashGame, takeSnapshot } from '../../src/engine/sim/snapshot.ts';
import { stepAlone } from '../../src/engine/sim/step.ts';
import { withToml } from '../support/maps.ts';

const cell = fc.constantFrom(...'PQLWi.');
const action = fc.oneof(
  fc.tuple(cell, cell).map(([from, into]) => `become = ["${from}", "${into}"]`),
  cell.map((to) => `teleport = "${to}"`),
  fc.constantFrom(
    ...['open = "X"', 'toggle = "X"', 'close = "X"', 'spawn = "z"', 'spawn = "i", at = "Q"', 'remove = "z"'],
    ...['give = "wand"', 'take = "sword"', 'count = "n"', 'needs = "n", at-least = 2', 'unless = "n"'],
    ...['hurt = 5, at = "P"', 'wait = 0.2', 'once = true', 'once = "each"'],
  ),
);
const list = fc.array(action, { maxLength: 3 }).map((actions) => `[${actions.map((each) => `{ ${each} }`)}]`);
const row = fc.array(fc.constantFrom(...'PQLWiz...'), { minLength: 4, maxLength: 4 }).map((cells) => cells.join(''));

const maps = fc
  .tuple(fc.array(list, { minLength: 6, maxLength: 6 }), row, row, fc.constantFrom(...'XW..'))
  .map(([lists, north, south, gate]) =>
    withToml(
      `angle = 0
    [legend]
    P = { floor = "plate", on-enter = ${lists[0]} }
    Q = { floor = "spikes", thing = "spikes", on-enter = ${lists[1]} }
    L = { wall = "lever", on-use = ${lists[2]} }
    i = { sprite = "gem", on-take = ${lists[3]} }
    z = { thing = "bat", on-death = ${lists[4]} }
    W = { wall = "brick" }
    X = { door = true, locked = true }
    [[timers]]
    every = 0.7
    do = ${lists[5]}`,
      '#########',
      `#@${north}${gate}>#`,
      `#.${south}${gate}>#`,
      '#########',
    ),
  );

test('any triggers play on alike from a snapshot, and check never denies a win that play finds', () => {
  let wins = 0;
  const property = fc.property(
    maps,
    fc.array(fc.integer({ min: -60, max: 60 }), { minLength: 8 }),
    (text, headings) => {
      const map = parseMap(text);
      const game = createGame(map);
      addPlayer(game, 'Ada');
      const play = (each, from, to) => {
        for (let tick = from; tick < to; tick++) {
          const turn = Math.round((headings[Math.floor(tick / 30)] - each.players[0].angle + 540) % 360) - 180;
          stepAlone(each, { ...IDLE, walk: 100, turn: turn * 100, buttons: tick % 9 ? ATTACK : USE });
        }
      };
      play(game, 0, 70);
      const copy = resumeGame(map, JSON.parse(JSON.stringify(takeSnapshot(game))));
      for (const each of [game, copy]) play(each, 70, 240);
      expect(hashGame(copy)).toBe(hashGame(game));
      if (game.outcome !== 'won') return;
      wins++;
      expect(new Playthrough(map).won).toBe(true);
    },
  );
  fc.assert(property, { seed: 12, numRuns: 40 });
  expect(wins).toBeGreaterThan(5);
});
