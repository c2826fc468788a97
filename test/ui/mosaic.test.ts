import { unicodeName } from 'unicode-name';
import { describe, expect, test } from 'vitest';
import { createGame, parseMap, renderFrame } from '../../src/api/index.ts';
import { type CellGrid, PIXELS } from '../../src/engine/cells/cells.ts';
import { reduce } from '../../src/engine/cells/colors.ts';
import { charactersOf } from '../../src/engine/cells/glyphs.ts';
import { complement, OCTANT, SEXTANT } from '../../src/engine/cells/mosaic.ts';
import { pack } from '../../src/engine/cells/pack.ts';
import { cellGeometry, Picture } from '../../src/engine/cells/picture.ts';
import { rasterize } from '../../src/engine/cells/raster.ts';
import { fixedText } from '../support/fixed-maps.ts';

const TRUECOLOR = { colors: 'truecolor', blocks: 'both' } as const;

/** Whether the character with this Unicode name covers a point of its cell, from 0 to 1 each way. */
function covers(name: string, x: number, y: number): boolean {
  const numbered = /^BLOCK (SEXTANT|OCTANT)-(\d+)$/.exec(name);
  if (numbered) {
    return numbered[2].includes(`${1 + Math.floor(2 * x) + 2 * Math.floor(y * (numbered[1] === 'SEXTANT' ? 3 : 4))}`);
  }
  const parts = {
    'LEFT HALF': x < 0.5,
    'RIGHT HALF': x > 0.5,
    'UPPER HALF': y < 0.5,
    'LOWER HALF': y > 0.5,
    'UPPER ONE QUARTER': y < 0.25,
    'LOWER ONE QUARTER': y > 0.75,
    'UPPER THREE QUARTERS': y < 0.75,
    'LOWER THREE QUARTERS': y > 0.25,
    'MIDDLE LEFT ONE QUARTER': x < 0.5 && y > 0.25 && y < 0.75,
    'MIDDLE RIGHT ONE QUARTER': x > 0.5 && y > 0.25 && y < 0.75,
    FULL: true,
    SPACE: false,
  };
  if (name.startsWith('QUADRANT')) return name.includes(`${y < 0.5 ? 'UPPER' : 'LOWER'} ${x < 0.5 ? 'LEFT' : 'RIGHT'}`);
  const named = Object.entries(parts).filter(([words]) => name.includes(words));
  expect(named.map(([words]) => words).join(' ')).toBe(name.replace(' BLOCK', ''));
  return named.every(([, inside]) => inside);
}

/** One cell, with a colour for each pixel, row by row. */
function packed(detail, colorOf: (n: number) => number): CellGrid {
  const picture = new Picture(cellGeometry(1, 1, detail));
  const { pixels, grainX, grainY } = picture;
  for (let y = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++)
      pixels.set(x, y, colorOf(Math.floor(x / grainX) + 2 * Math.floor(y / grainY)));
  }
  return pack(picture);
}

describe.each([
  ['sextant', SEXTANT, 3],
  ['octant', OCTANT, 4],
])('%ss', (detail, family, rows) => {
  const masks = Array.from({ length: 4 ** rows }, (_, mask) => mask);
  const pixels = Array.from({ length: 2 * rows }, (_, n) => n);

  test('each mask is the character that Unicode names so', () => {
    for (const mask of masks) {
      const name = unicodeName(charactersOf(family + mask));
      const covered = pixels.filter((n) => covers(name, ((n & 1) + 0.5) / 2, ((n >> 1) + 0.5) / rows));
      expect(
        covered.reduce((bits, n) => bits | (1 << n), 0),
        name,
      ).toBe(mask);
      expect(complement(family + mask)).toBe(family + masks.length - 1 - mask);
    }
  });

  test('any cell of two colours comes out of a PNG exactly', () => {
    for (const mask of masks) {
      const colorOf = (n: number) => (mask & (1 << n) ? 0xff2001 : 0x10ffc0);
      const { rgba } = rasterize(packed(detail, colorOf), TRUECOLOR, 6);
      const shown = Array.from({ length: 72 }, (_, i) => Buffer.from(rgba).readUIntBE(4 * i, 3));
      expect(shown).toEqual(shown.map((_, i) => colorOf(Math.floor((i % 6) / 3) + 2 * Math.floor((i * rows) / 72))));
    }
  });

  test('many colours are parted on their widest channel, and each part has its mean', () => {
    const { glyph, fg, bg } = packed(detail, (n) => [200, 10, 220][n] ?? 10);
    expect([glyph[0], fg[0], bg[0]]).toEqual([family + 0b101, 210, 10]);
  });

  test('a cell that is nearly flat is one colour', () => {
    const { glyph, fg, bg } = packed(detail, (n) => (n & 1 ? 0x505050 : 0x545454));
    expect([glyph[0], fg[0], bg[0]]).toEqual([PIXELS, 0x525252, 0x525252]);
  });

  test('a terminal with only ▀ gets the mean of each half', () => {
    const grid = packed(detail, (n) => (n === 0 ? 240 : 0));
    reduce(grid, { colors: 'truecolor', blocks: 'upper' });
    expect([grid.glyph[0], grid.fg[0], grid.bg[0]]).toEqual([PIXELS, 240 / rows, 0]);
  });
});

test.each(['dungeon', 'tower', 'town'])(
  'at 80×24, sextants are 1.5 dB nearer than half blocks to the %s at 480×288',
  (name) => {
    const view = (options, scale) =>
      renderFrame(parseMap(fixedText(name)), { viewOnly: true, ...options }).pixels(scale).rgba;
    const fine = view({ columns: 480, rows: 144 }, 1);
    const [half, sextant, octant] = ['half', 'sextant', 'octant'].map((detail) =>
      view({ detail }, 6).reduce((sum, value, i) => sum + (value - fine[i]) ** 2, 0),
    );
    expect(10 * Math.log10(half / sextant)).toBeGreaterThan(1.5);
    expect(octant).toBeLessThan(sextant);
  },
);

test.each([
  [80, 24],
  [120, 30],
  [160, 48],
])('at %i×%i a finer frame has the same text and nearly the same picture, in every colour mode', (columns, rows) => {
  const game = createGame(parseMap(fixedText('dungeon')));
  const frame = (detail, colors) => renderFrame(game, { columns, rows, detail, colors });
  for (const [detail, colors] of [
    ['sextant', 'truecolor'],
    ['octant', '256'],
  ]) {
    const [half, finer] = [frame('half', colors), frame(detail, colors)];
    const expected = half.pixels().rgba;
    expect(finer.ansi()).toMatch(detail === 'sextant' ? /[\u{1fb00}-\u{1fb3b}]/u : /[\u{1cd00}-\u{1cde5}]/u);
    expect(finer.text().split('\n').at(-2)).toBe(half.text().split('\n').at(-2));
    const { rgba } = finer.pixels();
    expect(rgba.reduce((sum, value, i) => sum + Math.abs(value - expected[i]), 0) / rgba.length).toBeLessThan(12);
  }
  expect(frame('octant', 'ascii')).toEqual(frame('half', 'ascii'));
});
