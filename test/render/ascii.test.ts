import { describe, expect, test } from 'vitest';
import { createGame, parseMap, renderFrame } from '../../src/api/index.ts';

/** The legend in docs/detail.md. */
const LEGEND = { wall: `;:"'!`, floor: ' .', lava: '^', door: 'H', monster: 'MmWO' };

const ROOMS = [
  ['#########', '#...^^..#', '#@..^^.mD', '#.......#', '####D####'],
  ['####D#####', '#..m..^^^#', '#.@...^^^#', 'D...#....#', '#^^....m.#', '##########'],
  ['#######', '#^^^^^#', '#@.m..D', '#^^^^^#', '#######'],
];
const THEMES = [
  { wall: 'stone', floor: 'tiles', monster: 'skeleton' },
  { wall: 'brick', floor: 'carpet', monster: 'ogre' },
  { wall: 'books', floor: 'snow', monster: 'mage' },
  { wall: 'ice', floor: 'boards', monster: 'knight' },
];

const mapOf = (grid, { wall, floor, monster } = THEMES[0], more = '') =>
  parseMap(`+++
angle = 0
floor = "${floor}"
[legend]
"#" = { wall = "${wall}" }
"^" = { floor = "lava" }
"~" = { floor = "water" }
m = { thing = "${monster}" }
${more}
+++
${grid.join('\n')}`);

const view = (subject, options = {}) => renderFrame(subject, { viewOnly: true, ...options });
const rowsOf = (frame) => frame.text().split('\n', frame.rows);

/** What each cell shows, going by the colour renderer's pixels and the room's grid, if its neighbours show that too. */
function innerCells(frame, grid) {
  const classAt = (x, y) => {
    const shown = frame.shownAt(x, y);
    if (shown?.type !== 'block') return shown && 'monster';
    if (shown.z < 0) return grid[shown.y][shown.x] === '^' ? 'lava' : 'floor';
    return shown.z > 0 ? undefined : grid[shown.y][shown.x] === 'D' ? 'door' : 'wall';
  };
  const pixels = Array.from({ length: 2 * frame.rows }, (_, y) =>
    Array.from({ length: frame.columns }, (_, x) => classAt(x, y)),
  );
  const cells = [];
  for (let row = 1; row < frame.rows - 1; row++) {
    for (let column = 1; column < frame.columns - 1; column++) {
      const truth = pixels[2 * row][column];
      const around = pixels.slice(2 * row - 1, 2 * row + 3).flatMap((line) => line.slice(column - 1, column + 2));
      if (truth && around.every((each) => each === truth)) cells.push({ row, column, truth });
    }
  }
  return cells;
}

test.each([
  [80, 24],
  [160, 48],
])('at %ix%i a character alone tells wall, floor, lava, door and monster apart', (columns, rows) => {
  const counts = Object.fromEntries(Object.keys(LEGEND).map((name) => [name, { right: 0, all: 0 }]));
  for (const [r, grid] of ROOMS.entries()) {
    for (const [t, theme] of THEMES.entries()) {
      const map = mapOf(grid, theme);
      for (const angle of [-35 + 9 * t, 15 + 11 * t + 7 * r]) {
        const frame = view(map, { columns, rows, at: { x: map.start.x + 0.3 * t, y: map.start.y, angle } });
        const text = rowsOf(frame);
        for (const { row, column, truth } of innerCells(frame, grid)) {
          counts[truth].all++;
          if (LEGEND[truth].includes(text[row][column])) counts[truth].right++;
        }
      }
    }
  }
  for (const [name, { right, all }] of Object.entries(counts)) {
    expect(all, name).toBeGreaterThan(100);
    expect(right / all, name).toBeGreaterThan(0.8);
  }
});

describe('it does not crawl', () => {
  test.each([
    ['walking', (n) => ({ x: 1.5 + 0.05 * n, y: 2.5, angle: 10 })],
    ['strafing', (n) => ({ x: 2.5, y: 1.9 + 0.05 * n, angle: -20 })],
    ['turning', (n) => ({ x: 2.5, y: 2.5, angle: -40 + 2 * n })],
  ])('%s changes few of the cells that go on showing the same thing', (_, at) => {
    // With no monsters: a near one has a face and folds, which rightly move across the screen with it.
    const map = mapOf(
      ROOMS[1].map((row) => row.replace('m', '.')),
      THEMES[2],
    );
    const frames = Array.from({ length: 12 }, (_, n) => view(map, { at: at(n) }));
    const changed = { characters: 0, colours: 0, all: 0 };
    for (let n = 1; n < frames.length; n++) {
      const pair = [frames[n - 1], frames[n]];
      const [texts, cells] = [pair.map(rowsOf), pair.map((frame) => frame.cells())];
      const before = new Set(innerCells(pair[0], ROOMS[1]).map((cell) => Object.values(cell).join()));
      for (const { row, column, truth } of innerCells(pair[1], ROOMS[1])) {
        if (!before.has([row, column, truth].join())) continue;
        changed.all++;
        if (texts[0][row][column] !== texts[1][row][column]) changed.characters++;
        if (cells[0][row][column].fg !== cells[1][row][column].fg) changed.colours++;
      }
    }
    // The textures do move under those cells. What changes in the text is corners, seams and dots, moving with the world.
    expect(changed.colours / changed.all).toBeGreaterThan(0.4);
    expect(changed.characters / changed.all).toBeLessThan(0.12);
  });

  test('flowing lava and water and a flickering light change no character', () => {
    const game = createGame(
      mapOf(
        ['######', '#.^^.#', '#@.~~#', '######'].map((row) => row.replace('#@', 'l@')),
        THEMES[0],
        'l = { light = "#ff9040", flicker = true }',
      ),
    );
    const first = view(game);
    for (let n = 0; n < 25; n++) game.step({});
    expect(view(game).hash).not.toBe(first.hash);
    expect(view(game).text()).toBe(first.text());
  });
});

test('textures change no character', () => {
  const grid = ROOMS[0].map((row) => row.replace('m', '.'));
  expect(new Set(THEMES.map((theme) => view(mapOf(grid, theme)).text())).size).toBe(1);
});

test('the edges of a corridor are where perspective puts them', () => {
  // The far wall is 3 cells ahead and 1 wide. With a focal length of 60 columns, or 30 rows, that is 20 by 10.
  const text = rowsOf(view(mapOf(['######', '#@...#', '######']), { at: { x: 2, y: 1.5, angle: 0 } }));
  for (let row = 7; row < 16; row++) expect(text[row].slice(28, 51)).toBe(`'|${':'.repeat(19)}|'`);
  for (const row of [6, 16]) expect(text[row].slice(30, 49)).toBe('_'.repeat(19));
  // The foot of each side wall goes down a row for every two columns.
  for (let row = 17; row < 24; row++) {
    expect(Math.abs(text[row].indexOf('/') - (29 - 2 * (row - 17)))).toBeLessThanOrEqual(1);
    expect(Math.abs(text[row].indexOf('\\') - (50 + 2 * (row - 17)))).toBeLessThanOrEqual(1);
  }
});

test.each([
  ['{ door = true }', /H \(o\) H/],
  ['{ door = true, key = "red" }', /H \[RED\] H/],
  ['{ thing = "potion" }', /\$\$/],
  ['{ thing = "farmer" }', /@@/],
  ['{ thing = "exit" }', />>/],
  ['{ thing = "sign" }', /\?\?/],
  ['{ thing = "barrel" }', /&&/],
  ['{ thing = "barrel", health = 10 }', /[MW]{2}/],
  ['{ floor = "water" }', /~~/],
  ['{ floor = "snow", surface = "hurt" }', /\^\^/],
])('%s has characters of its own', (entry, pattern) => {
  const text = (middle) => view(mapOf(['######', `#@.${middle}.#`, '######'], THEMES[0], `X = ${entry}`)).text();
  expect(text('X')).toMatch(pattern);
  expect(text('.')).not.toMatch(pattern);
});

test('a secret wall looks like any other', () => {
  const text = (wall) => view(mapOf(['######', `#@.${wall}.#`, '######'], THEMES[0], 'S = { secret = true }')).text();
  expect(text('S')).toBe(text('#'));
});

test('darkness hides walls, doors and monsters, but not lava, its rim or glowing eyes', () => {
  const map = mapOf(ROOMS[2], THEMES[3], '[light]\ncolor = "#000000"');
  expect(view(map).text()).toMatch(/^[\s^O_/\\]*\^[\s^O_/\\]*$/);
});

test('a frame keeps its text when the game moves on', () => {
  const game = createGame(mapOf(['######', '#@D.m#', '######']));
  const [frame, text] = [view(game), view(game).text()];
  game.step({ use: true });
  for (let n = 0; n < 60; n++) game.step({});
  expect(view(game).text()).not.toBe(text);
  expect(frame.text()).toBe(text);
});

test.each(['truecolor', '256', '16'])('the ascii detail has the same characters in %s colours', (colors) => {
  const map = mapOf(ROOMS[1]);
  const cells = view(map, { colors, detail: 'ascii' }).cells();
  expect(cells.map((row) => row.map(({ char }) => char).join(''))).toEqual(rowsOf(view(map, { colors: 'ascii' })));
  const lava = cells.flat().filter(({ char }) => char === '^');
  expect(lava.length).toBeGreaterThan(5);
  expect(lava.filter(({ fg }) => fg >> 16 > 2 * (fg & 255)).length / lava.length).toBeGreaterThan(0.8);
});

test.each(['.', 't'])('in 16 colours a cell tells lava, brick and carpet apart, with %s by the wall', (lamp) => {
  const grid = ['########', `#..${lamp}^^^#`, '#@..^^^#', `#..^^${lamp}.#`, '########'];
  const map = mapOf(grid, THEMES[1]);
  /** For each way that a cell can look, how often it shows each of the three. */
  const seen = new Map();
  for (const angle of [-40, 0, 35]) {
    const frame = view(map, { colors: '16', at: { x: 2.2, y: 2.5, angle } });
    const cells = frame.cells();
    for (const { row, column, truth } of innerCells(frame, grid)) {
      const key = Object.values(cells[row][column]).join();
      if (!seen.has(key)) seen.set(key, { lava: 0, wall: 0, floor: 0 });
      if (truth !== 'monster') seen.get(key)[truth]++;
    }
  }
  for (const name of ['lava', 'wall', 'floor']) {
    const total = (looks) => looks.reduce((sum, counts) => sum + counts[name], 0);
    const own = [...seen.values()].filter((counts) => counts[name] === Math.max(...Object.values(counts)));
    expect(total(own) / total([...seen.values()]), name).toBeGreaterThan(0.8);
  }
});
