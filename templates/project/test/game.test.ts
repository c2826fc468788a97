import { createGame, type Game, loadMap, renderFrame } from 'raycast-term';
import 'raycast-term/vitest';
import { expect, test } from 'vitest';
import definition from '../game.ts';

const campaign = loadMap(definition.map, { rules: definition.rules });

// At full speed a tick is a twentieth of a cell, or 2.33°.
const walk = (game: Game, cells: number) => game.step({ walk: 1 }, 20 * cells);
const turnRight = (game: Game) => game.step({ turn: 2.25 / 2.33 }, 40);
const use = (game: Game) => game.step({ use: true }).step({}, 40);

test('the first view', () => {
  expect(renderFrame(campaign)).toMatchFrameSnapshot();
});

test('two treasures in a row are a streak', () => {
  expect(walk(createGame(campaign), 4).score).toBe(100 + 100 + 50);
});

test('the rod finds the nearest treasure', () => {
  expect(renderFrame(createGame(campaign).step({ actions: ['dowse'] })).text()).toContain('Paces to treasure: 2');
});

test('the game can be won', () => {
  const cellar = createGame(campaign);
  use(walk(cellar, 5));
  walk(turnRight(cellar), 1).step({ attack: true }, 180);
  expect(cellar.kills).toBe(1);
  turnRight(walk(cellar, 3));
  expect(walk(cellar, 5).outcome).toBe('won');

  const garden = cellar.next() as Game;
  use(walk(garden, 5));
  expect(garden.keys).toEqual(['red']);
  use(turnRight(garden));
  expect(walk(garden, 3).outcome).toBe('won');
  expect(garden.next()).toBeUndefined();
});
