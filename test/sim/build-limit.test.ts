import { expect, test } from 'vitest';
import { createGame } from '../../src/engine/game.ts';
import { setBlock } from '../../src/engine/sim/calls/blocks.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { BREAK, IDLE, PLACE } from '../../src/engine/sim/intent.ts';
import { stepAlone } from '../../src/engine/sim/step.ts';
import { startGame } from '../support/games.ts';

const { map } = startGame('@...#\n.....', 'build = true\nsky = true').game;
const STONE = map.palette[0];

/** A game whose player faces the wall at x = 4. Its map lists `changes`, and others out of reach up to `count`. */
function worldWith(count, changes = [], options = {}) {
  const far = (i) => ({ x: 10 + (i % 500), y: 10 + Math.floor(i / 500), z: 0, id: STONE });
  const filler = Array.from({ length: count - changes.length }, (_, i) => far(i));
  const game = createGame({ ...map, changes: [...changes, ...filler] }, options);
  const player = addPlayer(game, 'Ada');
  /** Presses a button, and gives which of the cells at x = 2, 3 and 4 hold a block. */
  const press = (buttons) => {
    for (let tick = 0; tick < 20; tick++) stepAlone(game, { ...IDLE, buttons: tick === 0 ? buttons : 0 });
    return [2, 3, 4].map((x) => (game.world.get(x, 0, 0) ? '#' : '.')).join('');
  };
  return { game, player, press };
}

test('at the limit, breaking a placed block makes room for another', () => {
  const { press } = worldWith(199_999);
  expect([PLACE, PLACE, BREAK, BREAK, PLACE, PLACE].map(press)).toEqual(['.##', '.##', '..#', '...', '...', '...']);
});

test('so does breaking a block that was saved with the map', () => {
  const { press } = worldWith(200_000, [{ x: 3, y: 0, z: 0, id: STONE }]);
  expect([PLACE, BREAK, PLACE, PLACE].map(press)).toEqual(['.##', '..#', '.##', '.##']);
});

test('a block of the terrain cannot be broken at the limit', () => {
  const { press, player } = worldWith(200_000);
  expect(press(BREAK)).toBe('..#');
  expect(JSON.stringify(player.messages)).toContain('at most 200000 changes');
});

test('the other edits stay whole when one is given back', () => {
  const { game, player } = worldWith(0);
  const set = (x, id) => setBlock(game, { x, y: 1, z: 0 }, id, player);
  for (const x of [1, 2, 3]) set(x, STONE);
  const [, kept] = game.edits;
  for (const x of [1, 3]) set(x, 0);
  expect([game.edits, game.editIndex.size]).toEqual([[kept], 1]);
});

test('a recording of rules version 2 is still refused the break', () => {
  const { press } = worldWith(199_999, [], { rulesVersion: 2 });
  expect([PLACE, BREAK].map(press)).toEqual(['.##', '.##']);
});
