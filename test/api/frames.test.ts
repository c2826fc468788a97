import { describe, expect, test } from 'vitest';
import { createGame, parseMap, renderFrame } from '../../src/api/index.ts';
import { fixedText } from '../support/fixed-maps.ts';
import '../../src/api/vitest.ts';

describe('snapshots', () => {
  test.each(['dungeon', 'tower', 'town'])('the first view of the %s', (name) => {
    expect(renderFrame(parseMap(fixedText(name)))).toMatchFrameSnapshot();
  });

  test.each(['256', '16', 'ascii'])('the dungeon in %s', (colors) => {
    expect(renderFrame(parseMap(fixedText('dungeon')), { colors })).toMatchFrameSnapshot();
  });

  test('flat colours', () => {
    const map = parseMap('RRRRRRRR\nB......Y\nB@..GG.Y\nB......Y\nOOOOOOOO');
    expect(renderFrame(map, { flat: true, at: { x: 1.5, y: 1.5, angle: 20 } })).toMatchFrameSnapshot();
  });

  test('a fight through a half-open door', () => {
    const game = createGame(parseMap('+++\nangle = 0\n+++\n2222222\n2..2.t2\n2@.D.m2\n2..2..2\n2222222'));
    game.step({ use: true }).step({ switch: true }, 1).step({}, 20).step({ attack: true }).step({}, 8);
    expect(renderFrame(game)).toMatchFrameSnapshot();
  });
});

describe('a frame', () => {
  const map = parseMap('+++\nangle = 0\n+++\n.....YY\n@....YY\n.....YY');
  const frame = renderFrame(map, { columns: 40, rows: 12, flat: true, viewOnly: true });

  test('is the same picture as cells and as pixels', () => {
    const { width, height, rgba } = frame.pixels();
    const pixel = (x, y) => Buffer.from(rgba).readUIntBE(4 * (y * width + x), 3);
    expect([width, height, frame.pixels(3).width]).toEqual([40, 24, 120]);
    expect(frame.cells()).toEqual(
      Array.from({ length: 12 }, (_, row) =>
        Array.from({ length: 40 }, (_, x) => ({ char: '▀', fg: pixel(x, 2 * row), bg: pixel(x, 2 * row + 1) })),
      ),
    );
  });

  test('as text is ASCII lines of its size, whatever its colours', () => {
    expect(frame.text()).toMatch(/^([ -~]{40}\n){12}$/);
  });

  test('does not change when its game goes on, and looking from elsewhere does not move the player', () => {
    const game = createGame(map);
    const first = renderFrame(game);
    const ansi = first.ansi();
    renderFrame(game.step({ walk: 1 }, 20), { at: { x: 3, y: 0.5, angle: 90 } });
    expect(first.ansi()).toBe(ansi);
    expect(game.player).toMatchObject({ x: expect.closeTo(1.5), y: 1.5, angle: 0 });
  });

  test.each([
    [{ columns: 0 }, /columns must be/],
    [{ rows: 1e6 }, /rows must be/],
    [{ fov: 180 }, /fov must be/],
    [{ colors: 256 }, /colors must be one of/],
    [{ at: { x: 5.5, y: 1.5, angle: 0 } }, /inside a wall/],
    [{ at: { x: -1, y: 1, angle: 0 } }, /outside the map/],
    [{ at: { x: 1, y: 1, angle: 'east' } }, /angle must be/],
  ])('refuses %j', (options, message) => {
    expect(() => renderFrame(map, options)).toThrow(message);
  });
});
