import pngjs from 'pngjs';
import { expect, test } from 'vitest';
import type { CellGrid } from '../../src/engine/cells/cells.ts';
import { type CellStyle, reduce } from '../../src/engine/cells/colors.ts';
import { coverage } from '../../src/engine/cells/font.ts';
import { encodePng } from '../../src/engine/cells/png.ts';
import { rasterize } from '../../src/engine/cells/raster.ts';
import { gridOf } from '../support/cells.ts';

const TRUECOLOR: CellStyle = { colors: 'truecolor', blocks: 'both' };

/** The decoded picture's rows, as 0xRRGGBBAA. */
function picture(grid: CellGrid, scale: number, style = TRUECOLOR): number[][] {
  const { width, height, data } = pngjs.PNG.sync.read(Buffer.from(encodePng(rasterize(grid, style, scale))));
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => data.readUInt32BE(4 * (y * width + x))),
  );
}

test('at scale 1 a cell is two pixels, and text shows its background', () => {
  expect(picture(gridOf(['_a'], 0x112233, 0x445566), 1)).toEqual([
    [0x112233ff, 0x445566ff],
    [0x445566ff, 0x445566ff],
  ]);
});

test('scaling repeats pixels', () => {
  const [upper, lower] = [Array(3).fill(0x000001ff), Array(3).fill(0x000002ff)];
  expect(picture(gridOf(['_'], 1, 2), 3)).toEqual([upper, upper, upper, lower, lower, lower]);
});

test('a shade is a quarter of its foreground', () => {
  expect(picture(gridOf(['░'], 0x800000, 0x000080), 1)).toEqual([[0x200060ff], [0x200060ff]]);
});

test('text is drawn, and box lines join from cell to cell', () => {
  const rows = picture(gridOf(['┌─', '│T'], 0xffffff, 0), 6).map((row) =>
    row.map((pixel) => (pixel === 0xff ? '.' : '#')).join(''),
  );
  expect(rows.slice(4, 22)).toEqual([
    '............',
    '..##########',
    ...Array(8).fill('..#.........'),
    '..#...#####.',
    ...Array(6).fill('..#.....#...'),
    '..#.........',
  ]);
});

test('every printable character and HUD symbol has a glyph of its own, with the same ink at any scale', () => {
  const characters = [
    ...Array.from({ length: 95 }, (_, n) => String.fromCharCode(32 + n)),
    ...'♥·×°…─│┌┐└┘↑↗→↘↓↙←↖▲■◆●€£¡¿ßøłđ«»éèêëẽễệÉñçåЖ',
  ];
  const glyphs = (scale: number) => characters.map((character) => coverage(character.charCodeAt(0), scale));
  expect(new Set(glyphs(4).map(String)).size).toBe(characters.length);
  const weights = (scale: number) =>
    glyphs(scale).map((shares) => Math.round((36 * shares.reduce((a, b) => a + b)) / scale ** 2));
  expect(weights(5)).toEqual(weights(6));
});

test('an ascii picture shows light and dark at scale 1', () => {
  const style: CellStyle = { colors: 'ascii', blocks: 'none' };
  const grid = gridOf(['___'], 0, 0);
  for (const plane of [grid.fg, grid.bg]) plane.set([0, 0x505050, 0xffffff]);
  reduce(grid, style);
  const [dark, middle, light] = picture(grid, 1, style)[0].map((pixel) => pixel >>> 24);
  expect(dark).toBe(0);
  expect(middle).toBeGreaterThan(dark);
  expect(light).toBeGreaterThan(middle);
});

test.each([
  ['opaque', 255, false],
  ['partly clear', 7, true],
])('%s pixels come back from a PNG, with rows that repeat and rows that nearly do', (_, lastAlpha, hasAlpha) => {
  const row = (last: number, alpha = 255) => [1, 2, 3, 255, 250, 251, 252, 255, 9, 8, last, alpha];
  const rows = [row(7), row(7), row(7), row(6), row(6), row(6, lastAlpha)];
  // A view into a larger buffer, as a Buffer often is.
  const rgba = new Uint8Array([0, ...rows.flat()]).subarray(1);
  // pngjs checks each chunk's CRC.
  const { data, alpha } = pngjs.PNG.sync.read(Buffer.from(encodePng({ width: 3, height: 6, rgba })));
  expect([...data]).toEqual(rows.flat());
  expect(alpha).toBe(hasAlpha);
});
