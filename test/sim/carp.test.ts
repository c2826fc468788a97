import { expect, test } from 'vitest';
import { createGame, loadMap } from '../../src/api/index.ts';

test("the town's fisherman notices the golden carp, and still speaks of it later", { timeout: 60_000 }, () => {
  const game = createGame(loadMap('town'));
  const wren = () => game.things.find(({ name }) => name === 'Old Wren');
  const { id } = game.player;
  game.give('rod', id);
  game.move(id, { ...wren(), angle: 0 }, ({ x, y }) =>
    [2, 3].every((dx) => game.block(Math.floor(x) + dx, Math.floor(y), -1) === 'water'),
  );
  for (let casts = 0; casts < 400 && !game.messages.join().includes('caught a golden carp'); casts++) {
    expect(game.messages.join()).not.toContain('Old Wren');
    game.step({}, 45).step({ attack: true });
    for (let waits = 0; waits < 12 && !game.messages.join().includes('A bite'); waits++) game.step({}, 30);
    game.step({ attack: true });
  }
  expect(game.messages.at(-1)).toMatch(/^Old Wren: The golden carp!/);
  expect(wren().traits.says).toEqual([expect.stringMatching(/^The golden carp!/)]);
});
