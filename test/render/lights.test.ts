import { expect, test } from 'vitest';
import { USE } from '../../src/engine/sim/intent.ts';
import { lightsOf } from '../../src/engine/sim/lights.ts';
import { startGame } from '../support/games.ts';

const LEGEND = '[legend]\n"*" = { light = "#ff8000", light-radius = 8 }\n"|" = { wall = "bars", thin = true }';

function lightAt(game, x, y, z = 0.5) {
  const lights = lightsOf(game);
  lights.sample(x, y, { x: x + 0.5, y: y + 0.5, z });
  return { red: lights.red, green: lights.green, blue: lights.blue };
}

test('a lamp has its colour, fades with distance, and ends at its radius', () => {
  const { game } = startGame('*..........@', LEGEND);
  const near = lightAt(game, 1, 0);
  expect([near.green / near.red, near.blue]).toEqual([expect.closeTo(128 / 255), 0]);
  const reds = [1, 3, 5, 7].map((x) => lightAt(game, x, 0).red);
  expect(reds).toEqual([...new Set(reds)].sort((a, b) => b - a));
  expect(lightAt(game, 9, 0).red).toBe(0);
});

test('walls cast shadows, and bars do not', () => {
  const behind = (wall) => lightAt(startGame(`..${wall}...\n*.${wall}..@\n..${wall}...`, LEGEND).game, 3, 1).red;
  expect(behind('#')).toBe(0);
  expect(behind('|')).toBe(behind('.'));
  expect(behind('.')).toBeGreaterThan(0);
});

test('light is the same on both sides of a chunk border', () => {
  const { game } = startGame(`${'.'.repeat(14)}*.....@`, LEGEND);
  expect(lightAt(game, 17, 0).red).toBeCloseTo(lightAt(game, 11, 0).red, 6);
});

test('light does not pass through a floor', () => {
  const { game } = startGame('*..@\n+++ level 2\n....', LEGEND);
  expect(lightAt(game, 1, 0, 2.5).red).toBe(0);
});

test('light spills through a door by degrees, and only the lamps near it are worked out again', () => {
  const { game, run, things } = startGame(`#####\n#@D.*${'.'.repeat(30)}*\n#####`, LEGEND);
  const [, far] = things(game.map.things[0].kind.name);
  lightAt(game, 34, 1);
  const glow = lightsOf(game).glows.get(far.lamp);
  const spill = [lightAt(game, 1, 1).red];
  for (let i = 0; i < 4; i++) {
    run(i ? 8 : 9, { buttons: USE });
    spill.push(lightAt(game, 1, 1).red);
  }
  expect(spill[0]).toBe(0);
  expect(spill).toEqual([...new Set(spill)].sort((a, b) => a - b));
  expect(glow).toBeDefined();
  expect(lightsOf(game).glows.get(far.lamp)).toBe(glow);
});

test('a torch flickers, and a steady lamp does not', () => {
  const levels = (lamp) => {
    const { game } = startGame(`${lamp}.@`, LEGEND);
    const reds = [0, 6, 12, 18, 24].map((clock) => {
      lightsOf(game).begin(game, clock);
      return lightAt(game, 1, 0).red;
    });
    return new Set(reds).size;
  };
  expect([levels('t') > 1, levels('*')]).toEqual([true, 1]);
});
