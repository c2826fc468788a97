import { expect, test } from 'vitest';
import { createGame, parseMap, renderFrame } from '../../src/api/index.ts';
import { fixedText } from '../support/fixed-maps.ts';

const room = (grid, settings = '') => createGame(parseMap(`+++\nangle = 0\n${settings}\n+++\n${grid}`));
const HALL = '######\n#....#\n#....#\n#@...#\n#....#\n#....#\n######';

test.each(['half', 'sextant', 'octant'] as const)(
  'depths in %s are those of geometry, under the panes too',
  (detail) => {
    const frame = renderFrame(room(HALL), { detail });
    const depth = frame.depth();
    expect(depth).toHaveLength(80 * 48);
    // The far wall is 3.5 cells ahead. A floor half a cell down, n pixels under the horizon, is 30 / n away.
    for (const x of [0, 40, 79]) expect(depth[24 * 80 + x]).toBeCloseTo(3.5, 5);
    expect(depth[44 * 80 + 40]).toBeCloseTo(30 / 20.5, 1);
    expect(depth[3 * 80 + 75]).toBeCloseTo(30 / 20.5, 1);
    expect(frame.shownAt(40, 24)).toEqual({ type: 'block', x: 5, y: 3, z: 0 });
    expect(frame.shownAt(40, 44)).toEqual({ type: 'block', x: 2, y: 3, z: -1 });
  },
);

test.each(['sextant', 'octant'] as const)('a thing has the same shape in %s as in half blocks', (detail) => {
  const extent = (detail) => {
    const frame = renderFrame(room('#####\n#@.b#\n#####', '[legend]\nb = { thing = "barrel" }'), { detail });
    const all = Array.from({ length: 80 * 48 }, (_, i) => [i % 80, Math.floor(i / 80)]);
    const shown = all.filter(([x, y]) => frame.shownAt(x, y)?.type === 'thing');
    return [0, 1].flatMap((axis) => [Math.min, Math.max].map((pick) => pick(...shown.map((at) => at[axis]))));
  };
  const half = extent('half');
  expect(half[1] - half[0]).toBeGreaterThan(8);
  for (const [i, edge] of extent(detail).entries()) expect(Math.abs(edge - half[i])).toBeLessThanOrEqual(1);
});

test('the sky is infinitely far, and nothing', () => {
  const frame = renderFrame(room(HALL, 'sky = "day"'));
  expect([frame.depth()[40], frame.shownAt(40, 0)]).toEqual([Infinity, undefined]);
  expect(() => frame.shownAt(80, 0)).toThrow('from 0 to 79');
});

test('a thing is in view unless it is behind a wall or the viewer', () => {
  const game = room('#########\n#m@..m#m#\n#########');
  const ahead = game.things.find(({ x }) => x === 5.5);
  const frame = renderFrame(game);
  expect(frame.things()).toEqual([ahead.id]);
  expect(frame.shownAt(40, 26)).toEqual({ type: 'thing', id: ahead.id });
  expect(frame.depth()[26 * 80 + 40]).toBeCloseTo(3, 5);
});

test.each(['dungeon', 'tower', 'town'])('no pixel of %s is said to show air', (name) => {
  const game = createGame(parseMap(fixedText(name)));
  for (let turn = 0; turn < 4; turn++) {
    const frame = renderFrame(game.step({ turn: 1, walk: 0.3 }, 37), { columns: 40, rows: 12 });
    const shown = Array.from({ length: 40 * 24 }, (_, i) => frame.shownAt(i % 40, Math.floor(i / 40)));
    expect(shown.filter((each) => each?.type === 'block' && game.block(each.x, each.y, each.z) === 'air')).toEqual([]);
  }
});

test('other players are drawn, also from `at`, and are not listed as things', () => {
  const game = room(HALL);
  const empty = renderFrame(game).hash;
  const id = game.addPlayer('Ann');
  game.move(id, { x: 3.5, y: 3.5 });
  for (const frame of [renderFrame(game), renderFrame(game, { at: { x: 1.5, y: 3.5 } })]) {
    expect([frame.shownAt(40, 28), frame.things()]).toEqual([{ type: 'player', id }, []]);
    expect(frame.depth()[28 * 80 + 40]).toBeCloseTo(2, 5);
    expect(frame.hash).not.toBe(empty);
  }
});
