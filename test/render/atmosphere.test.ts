// A view of 80×24 cells has 80×48 square pixels, a focal length of 60 pixels, and its horizon between rows 23 and 24.

import { describe, expect, test } from 'vitest';
import { createGame, loadMap, parseMap, renderFrame } from '../../src/api/index.ts';
import { Framebuffer } from '../../src/engine/render/framebuffer.ts';
import { Renderer } from '../../src/engine/render/renderer.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { startGame } from '../support/games.ts';
import { folderWith, png, withToml } from '../support/maps.ts';

const tan = (degrees) => Math.tan((degrees * Math.PI) / 180);
const view = (subject, options) => renderFrame(subject, { columns: 80, rows: 24, viewOnly: true, ...options });
const lines = (subject) => view(subject).text().split('\n');

function pixelsOf(subject, options) {
  const { rgba } = view(subject, options).pixels();
  return (x, y) => [...rgba.subarray(4 * (80 * y + x), 4 * (80 * y + x) + 3)];
}

const expectNear = (actual, expected, by = 2) =>
  expect(Math.max(...actual.map((value, i) => Math.abs(value - expected[i]))), `${actual}`).toBeLessThanOrEqual(by);

/** The player is at (0.5, 4.5) and faces east, toward a tall grey wall whose face is 3.5 cells away. */
const hall = (settings, middle = '@...#') =>
  parseMap(
    withToml(
      `angle = 0\n${settings}\n[legend]\n"#" = { wall = "#646464", height = 5 }\nW = { wall = "stone" }
"=" = { wall = "bars", thin = true }\nB = { thing = "barrel" }\np = { on-enter = { flashlight = "toggle" } }`,
      ...Array(4).fill('....#'),
      middle,
      ...Array(4).fill('....#'),
    ),
  );
const DARK = 'light = { color = "#000000" }';
const TORCH = `${DARK}\nflashlight = { color = "#ffffff", angle = 40, reach = 8 }`;
const field = (settings) => parseMap(withToml(`angle = 0\n${settings}`, '@.'));

describe('a flashlight', () => {
  test('makes a round spot as wide as its cone, which fades to its edge', () => {
    const at = pixelsOf(hall(TORCH));
    const radius = 60 * tan(20);
    for (let x = 0; x < 80; x++) {
      for (let y = 0; y < 30; y++) {
        const out = Math.hypot(x + 0.5 - 40, y + 0.5 - 24);
        if (out > radius) expect(at(x, y)[0]).toBe(0);
        else if (out < radius - 2) expect(at(x, y)[0]).toBeGreaterThan(0);
      }
    }
    const steps = Array.from({ length: 25 }, (_, i) => at(40 + i, 23)[0] - at(41 + i, 23)[0]);
    expect(Math.min(...steps)).toBeGreaterThanOrEqual(0);
    expect(Math.max(...steps)).toBeLessThan(at(40, 23)[0] / 6);
    expect(at(40, 13)).toEqual(at(50, 23));
  });

  test('has its colour and its reach, and lights sprites', () => {
    const [r, g, b] = pixelsOf(hall(`${DARK}\nflashlight = { color = "#ff0000" }`))(40, 23);
    expect([r > 60, g, b]).toEqual([true, 0, 0]);
    expect(pixelsOf(hall(`${DARK}\nflashlight = { reach = 3.4 }`))(40, 23)).toEqual([0, 0, 0]);
    const barrel = hall(TORCH, '@.B.#');
    expect(view(barrel).shownAt(40, 32).type).toBe('thing');
    expect(pixelsOf(barrel)(40, 32)[0]).toBeGreaterThan(30);
    expect(view(barrel).text()).toContain('&');
    expect(view(hall(DARK, '@.B.#')).text().trim()).toBe('');
  });

  test('in ASCII, shows only what is in its cone', () => {
    const row = lines(hall(TORCH))[11];
    expect(row.slice(0, 18) + row.slice(62)).toMatch(/^ +$/);
    expect(row.slice(30, 50)).toBe('+'.repeat(20));
  });

  test('a flashlight’s lightAt goes by the cone, the reach and shadows', () => {
    const isLit = (middle, ahead, aside) => {
      const game = createGame(hall(`${DARK}\nflashlight = { angle = 40, reach = 3 }`, middle));
      return game.lightAt({ x: 0.5 + ahead, y: 4.5 + aside, z: 0 }, game.player.id) > 0;
    };
    expect([19.9, 20.1, -19.9, -20.1].map((angle) => isLit('@...#', 2, 2 * tan(angle)))).toEqual([
      true,
      false,
      true,
      false,
    ]);
    expect([2.99, 3.01, -0.4].map((ahead) => isLit('@...#', ahead, 0))).toEqual([true, false, false]);
    expect(['@W..#', '@=..#'].map((middle) => isLit(middle, 2.5, 0))).toEqual([false, true]);
  });

  test('is switched by an action or by code, and is in the hash only while it is on', () => {
    const game = createGame(hall(DARK, '@p..#'));
    const { id } = game.player;
    const before = game.hash();
    expect(JSON.stringify(game.snapshot())).not.toMatch(/flashlight|fades/);
    game.update(id, { flashlight: true });
    expect(game.hash()).not.toBe(before);
    expect(pixelsOf(game.clone())(40, 23)[0]).toBeGreaterThan(0);
    game.update(id, { flashlight: false });
    expect(game.hash()).toBe(before);
    expect(game.step({ walk: 1 }, 20).player.flashlight).toBe(true);
    game.run([{ flashlight: 'off' }], id);
    expect(pixelsOf(game)(40, 23)).toEqual([0, 0, 0]);
  });

  test('shows the minimap what it falls on', () => {
    const shows = (settings) =>
      renderFrame(hall(settings, '@.$.#'), { columns: 80, rows: 24 })
        .cells()
        .flat()
        .some(({ char }) => char === '$');
    expect([shows(DARK), shows(TORCH)]).toEqual([false, true]);
  });

  test("another player's is seen, but not through a wall", () => {
    const brightness = (grid) => {
      const { game, player } = startGame(grid, DARK);
      const other = addPlayer(game, 'Bo', { x: 0.5, y: 1.5, z: 0, angle: 0, pitch: 0 });
      game.api.update(other.id, { flashlight: true });
      return new Renderer(new Framebuffer(80, 48)).render(game, player, 0).get(40, 23);
    };
    expect(brightness('.....#\n..@..#\n.....#')).toBeGreaterThan(0);
    expect(brightness('.#...#\n.#@..#\n.#...#')).toBe(0);
  });
});

describe('fog', () => {
  const LIT = 'light = { minimum = 1 }';

  test('hides half of what is at half its distance, and all at its distance', () => {
    expectNear(pixelsOf(hall(`${LIT}\nfog = { color = "#0000c8", distance = 7 }`))(40, 23), [50, 50, 150]);
    const thick = hall(`${LIT}\nfog = { color = "#0000c8", distance = 2 }`, '@.B.#');
    const at = pixelsOf(thick);
    // The wall, the barrel 2 cells away, and the floor at row 38, which is 0.5 × 60 / 14.5 cells away.
    for (const [x, y] of [
      [40, 10],
      [40, 32],
      [20, 38],
    ])
      expect(at(x, y)).toEqual([0, 0, 200]);
    expect(at(40, 47)).not.toEqual([0, 0, 200]);
    expect(lines(thick).slice(0, 19).join('').trim()).toBe('');
    expect(lines(hall(`${LIT}\nfog = { distance = 6 }`))[11].slice(30, 50)).toBe('.'.repeat(20));
  });

  test('hides the horizon, and thins out overhead', () => {
    const at = pixelsOf(
      field(
        'sky = { zenith = "#000000", horizon = "#000000", clouds = false }\nfog = { color = "#ff0000", distance = 20 }',
      ),
    );
    expect(at(40, 23)).toEqual([255, 0, 0]);
    expect(at(40, 0)[0]).toBeLessThan(80);
  });
});

describe('the sky', () => {
  test('with no clouds, is one colour along each row', () => {
    const colors = (sky) => {
      const at = pixelsOf(field(`sky = ${sky}`));
      return new Set(Array.from({ length: 80 * 20 }, (_, i) => `${at(i % 80, Math.floor(i / 80))}`)).size;
    };
    expect(colors('{ clouds = false }')).toBeLessThanOrEqual(20);
    expect(colors('"day"')).toBeGreaterThan(20);
  });

  test('has stars that stay where they are as the player walks', () => {
    const map = field('sky = "space"');
    const sky = (x) =>
      view(map, { at: { x, y: 0.5, angle: 0 } })
        .text()
        .slice(0, 81 * 11);
    expect(sky(0.5).replace(/[^.+*]/g, '').length).toBeGreaterThan(10);
    expect(sky(1.5)).toBe(sky(0.5));
  });

  test('has its sun at its angle and height, and a glow on that side', () => {
    const map = field(
      'sky = { like = "night", clouds = false, sun = { angle = 15, height = 10, size = 6, color = "#ffff00" } }',
    );
    const at = pixelsOf(map);
    const [x, y] = [40 + 60 * tan(15), 24 - 60 * tan(10) * Math.hypot(1, tan(15))].map(Math.floor);
    // Its radius is a little over 60 × tan 3° = 3.1 pixels.
    for (const dx of [-2, 0, 2]) expect(at(x + dx, y)).toEqual([255, 255, 0]);
    for (const dx of [-5, 5]) expect(at(x + dx, y)).not.toEqual([255, 255, 0]);
    expect(lines(map)[y >> 1][x]).toBe('O');
    expect(at(x, 23)[0]).toBeGreaterThan(200);
    expect(pixelsOf(map, { at: { x: 1.5, y: 0.5, angle: 195 } })(40, 23)[0]).toBeLessThan(40);
  });

  test('wraps an image round the player, with east in its middle', () => {
    // A texel is a degree. Green counts columns, and blue rows.
    const image = png(360, 180, (x, y) => (x >= 170 && x < 190 && y < 80 ? 0xff0000 : ((x >> 1) << 8) | y));
    const map = loadMap(
      folderWith({ 'a.txt': withToml('angle = 0\nsky = { image = "s.png" }', '@.'), 's.png': image })('a.txt'),
    );
    const at = pixelsOf(map);
    // 10° is 10.6 pixels.
    expect([28, 29, 50, 51].map((x) => at(x, 5)[0])).toEqual([0, 255, 255, 0]);
    expect([12, 13].map((y) => at(40, y)[0])).toEqual([255, 0]);
    expectNear(pixelsOf(map, { at: { x: 0.5, y: 0.5, angle: 90 } })(40, 8), [0, 135, 90 - 14.5], 1);
    expect(() => field('sky = { image = "missing.png" }')).toThrow(/map:3:17: cannot read the image/);
  });

  test('fades with the light and the fog, from the state alone', () => {
    const plain = (color) => ({ zenith: color, horizon: color, clouds: false });
    const game = createGame(field('sky = { zenith = "#000000", horizon = "#000000", clouds = false }'));
    game.run([{ sky: plain('#c86400'), seconds: 2 }]);
    expect(pixelsOf(game.step({}, 30))(40, 5)).toEqual([50, 25, 0]);
    expect(view(createGame(game.map, { from: JSON.parse(JSON.stringify(game.snapshot())) })).hash).toBe(
      view(game).hash,
    );
    // A second change starts from wherever the first had got to.
    game.run([{ sky: plain('#000064'), seconds: 1 }]);
    expectNear(pixelsOf(game.step({}, 30))(40, 5), [25, 12.5, 50], 1);
    expect(pixelsOf(game.step({}, 100))(40, 5)).toEqual([0, 0, 100]);

    const indoors = createGame(hall('light = { minimum = 1 }'));
    indoors.run([{ light: { color: '#000000' }, seconds: 1 }]);
    expectNear(pixelsOf(indoors.step({}, 15))(40, 23), [75, 75, 75]);
    indoors.run([{ fog: { color: '#00c800', distance: 3.5 }, seconds: 2 }]);
    expectNear(pixelsOf(indoors.step({}, 60))(40, 23), [0, 100, 0]);
  });

  test('is drawn again at every tick of a fade, and not after it', () => {
    const { game, run } = startGame('@.', 'sky = "night"');
    run(100);
    game.api.run([{ sky: 'dawn', seconds: 2 }]);
    const revisions = new Set();
    run(200, {}, () => revisions.add(game.revision));
    expect(revisions.size).toBe(120);
  });
});

test('minimap = false leaves out the pane, the full map and their hint', () => {
  const frame = (minimap) => renderFrame(field('minimap = false'), { columns: 120, rows: 24, minimap });
  expect([frame('pane').hash, frame('full').hash]).toEqual(Array(2).fill(frame('off').hash));
  expect(frame('pane').text()).not.toMatch(/M map/);
  expect(renderFrame(field(''), { columns: 120, rows: 24 }).text()).toMatch(/M map/);
});

test('a light action for one player leaves the others in the light, until one for everyone', () => {
  const game = createGame(hall('light = { color = "#ffffff", minimum = 1 }'));
  const other = game.addPlayer('Ann');
  game.move(other, { x: 0.5, y: 0.5 });
  const wall = () => pixelsOf(game)(40, 20)[0];
  const lit = wall();
  const dark = [{ light: { color: '#000000' }, for: 'player' }];
  game.run(dark, other);
  expect(wall()).toBe(lit);
  game.run(dark, game.player.id);
  expect([lit > 50, wall()]).toEqual([true, 0]);
  game.run([{ light: { color: '#ffffff' } }]);
  expect(wall()).toBe(lit);
});
