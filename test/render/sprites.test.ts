import { expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { createGame } from '../../src/engine/game.ts';
import { Framebuffer } from '../../src/engine/render/framebuffer.ts';
import { Renderer } from '../../src/engine/render/renderer.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { GLOW, makeTexture, OPAQUE } from '../../src/engine/world/texture.ts';

const RED = 0xff0000;
const BLUE = 0x0000ff;
const image = (...texels) => makeTexture([{ width: 2, height: 2, texels: Int32Array.from(texels) }]);
const plain = (texel) => image(texel, texel, texel, texel);
const LOOKS = {
  red: () => plain(RED | GLOW),
  blue: () => plain(BLUE | GLOW),
  half: () => image(RED | GLOW, 0, RED | GLOW, 0),
  grey: () => plain(0x808080 | OPAQUE),
  dial: (_action, view) => plain((view + 1) | GLOW),
};

/** Looks east from (0.5, 3.5) at things one cell a side. */
function scene(things, grid = Array(7).fill('.'.repeat(12)).join('\n'), pose = {}) {
  const game = createGame({
    ...parseMap(grid),
    things: things.map(({ sprite, light, ...place }) => ({
      kind: { name: '', sprite, light },
      y: 3.5,
      z: 0,
      angle: 0,
      ...place,
    })),
    ownSprite: (name) => ({ size: 1, texture: LOOKS[name] }),
  });
  const player = addPlayer(game, '', { x: 0.5, y: 3.5, z: 0, angle: 0, pitch: 0, ...pose });
  const { color } = new Renderer(new Framebuffer(80, 48)).render(game, player, 0);
  return { color, at: (x, y) => color[x * 48 + y], count: (wanted) => color.filter((each) => each === wanted).length };
}

test('a sprite is 0.75 × width / d pixels a side, standing on the floor', () => {
  const { at, count } = scene([{ sprite: 'red', x: 3.5 }]);
  expect(count(RED)).toBe(20 * 20);
  expect([at(30, 14), at(49, 33)]).toEqual([RED, RED]);
});

test('the nearer of two sprites hides the other, in whichever order they come', () => {
  const things = [
    { sprite: 'red', x: 3.5, y: 3 },
    { sprite: 'blue', x: 6.5 },
  ];
  for (const order of [things, things.toReversed()]) {
    const { count } = scene(order);
    expect([count(RED), count(BLUE)]).toEqual([400, 50]);
  }
});

test('clear texels show what is behind', () => {
  const { count } = scene([
    { sprite: 'half', x: 3.5 },
    { sprite: 'blue', x: 6.5 },
  ]);
  expect([count(RED), count(BLUE)]).toEqual([200, 50]);
});

test('a wall hides just the part of a sprite behind it', () => {
  const grid = ['.......', '.......', '.......', '..#....', '.......'].join('\n');
  expect(scene([{ sprite: 'red', x: 6.5 }], grid).count(RED)).toBe(0);
  expect(scene([{ sprite: 'red', x: 6.5, y: 4 }], grid, { y: 4 }).count(RED)).toBe(50);
});

test('a step hides a sprite’s feet pixel by pixel', () => {
  // The step's far edge, a quarter high at depth 3, is 5 pixels under the horizon; the sprite's feet are 6 under.
  const grid = `+++\n[legend]\ns = { wall = "stone", height = 0.25 }\n+++\n${Array(7).fill('..s....').join('\n')}`;
  expect(scene([{ sprite: 'red', x: 5 }], grid, { x: 0 }).count(RED)).toBe(12 * 11);
});

test('a sprite between two rows of bars is behind the first and before the second', () => {
  const grid = (row) => `+++\n[legend]\n"|" = { wall = "bars", thin = true }\n+++\n${Array(7).fill(row).join('\n')}`;
  const seen = (row) => scene([{ sprite: 'red', x: 3.5 }], grid(row)).count(RED);
  expect(seen('.....|..')).toBe(400);
  expect(seen('..|.....')).toBeGreaterThan(100);
  expect(seen('..|.....')).toBeLessThan(400);
  expect(seen('..|..|..')).toBe(seen('..|.....'));
});

test('a sprite at or behind the eye is left out', () => {
  for (const x of [0.5, 0.5 + 1e-12, 0.1]) expect(scene([{ sprite: 'red', x }]).color).toEqual(scene([]).color);
});

test('a sprite is lit by distance and by lamps', () => {
  const grey = (x, ...others) => scene([{ sprite: 'grey', x }, ...others]).at(40, 24);
  // Indoors, light fades to nothing over 20 cells.
  expect(grey(5.5)).toBe(0x606060);
  expect(grey(10.5)).toBe(0x404040);
  const lamplit = grey(10.5, { light: RED, x: 10.5, y: 2.5 });
  expect(lamplit >> 16).toBeGreaterThan(1.8 * (lamplit & 255));
});

test('a figure shows the view for the way it faces', () => {
  // The viewer is to its west, so it faces the viewer at 180°, and the viewer's left at 270°.
  const views = [180, 225, 270, 315, 0, 45, 90, 135].map(
    (angle) => scene([{ sprite: 'dial', x: 3.5, angle }]).at(40, 24) - 1,
  );
  expect(views).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
});
