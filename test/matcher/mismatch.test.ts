import { expect, test } from 'vitest';
import { makeFrame } from '../../src/api/frame.ts';
import { capture, normalizeText } from '../../src/api/matcher/compare.ts';
import { findMismatch } from '../../src/api/matcher/mismatch.ts';
import { CellGrid, type ColorMode } from '../../src/engine/cells/cells.ts';
import { cellGeometry, IMAGE, Picture } from '../../src/engine/cells/picture.ts';

/** 16×4 cells of one grey, with `text` at column 2 of row 1, and `paint` applied. */
function snapshot({ grey = 100, text = '', colors = 'truecolor' as ColorMode, paint = (_: CellGrid) => {} } = {}) {
  const grid = new CellGrid(16, 4);
  grid.fg.fill(grey * 0x010101);
  grid.bg.fill(grey * 0x010101);
  for (const [i, char] of [...text].entries()) {
    grid.glyph[18 + i] = char.charCodeAt(0);
    grid.fg[18 + i] = 0xffffff;
  }
  paint(grid);
  const picture = new Picture(cellGeometry(16, 4));
  picture.text.planes.set(grid.planes);
  picture.layers.fill(IMAGE);
  for (const i of grid.glyph.keys()) {
    picture.pixels.set(i % 16, 2 * (i >> 4), grid.fg[i]);
    picture.pixels.set(i % 16, 2 * (i >> 4) + 1, grid.bg[i]);
  }
  return capture(makeFrame(picture, colors));
}

const spotted = snapshot({
  paint({ fg, bg }) {
    fg[16 + 3] += 5 << 16;
    bg[32 + 9] -= 9;
  },
});

test('says how many pixels differ, by how much, and where', () => {
  expect(findMismatch(snapshot(), snapshot(), {})).toBeUndefined();
  expect(findMismatch(snapshot(), spotted, {})?.reasons).toEqual([
    '2 of 128 pixels differ, by up to 9 in a channel, within x 3 to 9 and y 2 to 5.',
  ]);
});

test.each([
  [{ tolerance: 8 }, false],
  [{ tolerance: 9 }, true],
  [{ pixels: 1 }, false],
  [{ pixels: 2 }, true],
  [{ tolerance: 4, pixels: 1 }, false],
  [{ tolerance: 5, pixels: 1 }, true],
])('with %o, matching is %s', (leeway, matches) => {
  expect(findMismatch(snapshot(), spotted, leeway) === undefined).toBe(matches);
});

test.each(['truecolor', '256', '16', 'ascii'] as const)('no leeway excuses other text in %s', (colors) => {
  const [before, after] = ['HP 90', 'HP 80'].map((text) => snapshot({ text, colors }));
  expect(findMismatch(before, after, { tolerance: 255, pixels: 128 })?.reasons).toEqual([
    'The text differs, first at column 5 of row 1.',
  ]);
});

test('stores the text without the picture, whatever an editor then does to its line ends', () => {
  const { text } = snapshot({ text: 'HP 90' });
  expect(text).toBe('\n  HP 90');
  expect(normalizeText('  \r\n  HP 90 \r\n\r\n')).toBe(text);
});

test('a share counts the frame’s pixels: 2 of 128 here', () => {
  expect(findMismatch(snapshot(), spotted, { share: 2 / 128 })).toBeUndefined();
  expect(findMismatch(snapshot(), spotted, { share: 1.9 / 128 })).toBeDefined();
  expect(findMismatch(snapshot(), spotted, { share: 1 / 128, pixels: 2 })).toBeUndefined();
});
