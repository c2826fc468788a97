import { expect, test } from 'vitest';
import { createGame, parseMap, renderFrame } from '../../src/api/index.ts';
import { parseMap as parseCoreMap } from '../../src/app/content.ts';
import { PlayScene } from '../../src/app/scenes/play.ts';
import { Room } from '../../src/app/session/room.ts';
import { startGame } from '../support/games.ts';
import { cellsOf } from '../support/screens.ts';
import { memorySession } from '../support/sessions.ts';

const yard = (grid) =>
  `+++\nangle = 0\nbuild = true\n[legend]\nA = { wall = "#400000" }\nB = { wall = "#004000" }\nb = { thing = "barrel" }\n+++\n${grid}`;

/** The pixels that the aids make pure white. */
function whitened(game) {
  const [plain, aided] = [false, true].map((aids) => renderFrame(game, { aids, minimap: 'off' }).pixels().rgba);
  const isWhite = (rgba, i) => rgba[4 * i] + rgba[4 * i + 1] + rgba[4 * i + 2] === 3 * 255;
  const pixels = Array.from({ length: 80 * 48 }, (_, i) => i).filter((i) => isWhite(aided, i) && !isWhite(plain, i));
  return pixels.map((i) => ({ x: i % 80, y: Math.floor(i / 80) }));
}

const span = (values) => [Math.min(...values), Math.max(...values)];

test('the face aimed at is outlined where it projects, and only within reach', () => {
  // 3.5 cells away, with a focal length of 60 pixels, a face reaches 8.57 pixels each way from the middle.
  const outline = whitened(createGame(parseMap(yard('@...AB')))).filter(({ y }) => y < 40);
  expect([span(outline.map(({ x }) => x)), span(outline.map(({ y }) => y))]).toEqual([
    [31, 48],
    [15, 32],
  ]);
  expect(outline).toHaveLength(4 * 17);
  expect(whitened(createGame(parseMap(yard('@......AB')))).filter(({ y }) => y < 40)).toEqual([]);
});

test('the bar frames the block in hand, which Tab moves along', () => {
  const game = createGame(parseMap(yard('@......AB')));
  const left = () => span(whitened(game).map(({ x }) => x))[0];
  const first = left();
  game.step({ switch: true }).step();
  expect(left()).toBe(first + 5);
});

test.each([
  ['@......A', 'Nothing is in reach. Look down, or go closer.'],
  ['@A', 'You are standing there.'],
  ['@..bA', 'The barrel is in the way.'],
  ['@...A', undefined],
])('placing in %s says: %s', (grid, reason) => {
  const { session, loop, press, run } = memorySession();
  session.start(new PlayScene(session, new Room(loop, parseCoreMap(yard(grid)), {})));
  press('n');
  run(30);
  expect(session.notices.lines.filter((line) => !/key/i.test(line))).toEqual(reason ? [reason] : []);
  expect(session.view.game.editCount).toBe(reason ? 0 : 1);
});

test('a bite is marked at the float for as long as it lasts', () => {
  const legend = '[legend]\nr = { thing = "rod" }\n"~" = { floor = "#000040", fish = true }';
  const game = createGame(parseMap(`+++\nangle = 0\n${legend}\n+++\n@r~~~~~~`));
  game.step({ walk: 1 }, 10).step({ attack: true });
  const states = Array.from({ length: 22 }, () => {
    const frame = renderFrame(game.step({}, 20), { aids: true });
    const marked = frame.cells().some((row, y) => y > 8 && row[40].char === '!');
    expect(marked).toBe(frame.text().includes('A bite'));
    return marked;
  });
  expect(states).toContain(true);
});

test('without flashing, a wound is only written and flames stand still', () => {
  const { game, player, run } = startGame('######\n#@.tm#\n######');
  const corner = (options) => cellsOf(game, player, { minimap: 'off' }, options).fg[0];
  const view = (options) => [...cellsOf(game, player, { minimap: 'off' }, options).fg.subarray(0, 160)];
  expect(view({ clock: 0 })).not.toEqual(view({ clock: 30 }));
  expect(view({ clock: 0, steady: true })).toEqual(view({ clock: 30, steady: true }));
  const calm = corner({ steady: true });
  while (player.health === 100) run(1);
  expect([corner({ steady: true }) === calm, corner({}) === calm]).toEqual([true, false]);
});
