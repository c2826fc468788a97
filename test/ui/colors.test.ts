import { describe, expect, test } from 'vitest';
import { toText } from '../../src/engine/cells/ansi.ts';
import { CellGrid, PIXELS } from '../../src/engine/cells/cells.ts';
import { type CellStyle, reduce } from '../../src/engine/cells/colors.ts';
import { ink, inkNumber } from '../../src/engine/cells/palette.ts';
import { luma, mix } from '../../src/engine/world/color.ts';
import { channels, copyOf, gridOf, LOOKS, scribble } from '../support/cells.ts';

const ASCII: CellStyle = { colors: 'ascii', blocks: 'both' };
const PALETTES = LOOKS.filter(({ colors }) => colors === '256' || colors === '16');

function reduced(grid: CellGrid, style: CellStyle): CellGrid {
  reduce(grid, style);
  return grid;
}

/** What a patch of one colour comes to, seen from far enough for ░ to blend. */
function patch(color: number, colors: '256' | '16'): number {
  const { glyph, fg, bg } = reduced(gridOf(['_'], color, color), { colors, blocks: 'both' });
  return mix(bg[0], fg[0], glyph[0] === PIXELS ? 0 : 0.25);
}

test.each([
  [16, 0x000000],
  [21, 0x0000ff],
  [67, 0x5f87af],
  [208, 0xff8700],
  [231, 0xffffff],
  [232, 0x080808],
  [255, 0xeeeeee],
])("ink %i has the colour on xterm's chart", (number, color) => {
  expect([inkNumber(ink(number)), ink(number) & 0xffffff]).toEqual([number, color]);
});

test('truecolor is left alone, or without blocks has the mean of each cell', () => {
  const grid = scribble(new CellGrid(20, 5), 1);
  expect(reduced(copyOf(grid), { colors: 'truecolor', blocks: 'upper' })).toEqual(grid);
  const { fg, bg } = reduced(gridOf(['_'], 0xff0310, 0x010530), { colors: 'truecolor', blocks: 'none' });
  expect([fg[0], bg[0]]).toEqual([0x800420, 0x800420]);
});

describe.each(['256', '16'] as const)('%s colours', (colors) => {
  test('black and white stay, and greys between stay grey and in order', () => {
    const greys = Array.from({ length: 256 }, (_, level) => patch(level * 0x010101, colors));
    expect([greys[0], greys[255]]).toEqual([0, 0xffffff]);
    expect(greys).toEqual(greys.toSorted((a, b) => a - b));
    expect(greys.filter((grey) => grey % 0x010101 !== 0)).toEqual([]);
    expect(new Set(greys).size).toBeGreaterThan(colors === '256' ? 24 : 5);
  });

  test.each([
    ['brown', 0x604428, 0, 2],
    ['red', 0x501414, 0, 1],
    ['green', 0x204820, 1, 0],
    ['blue', 0x282850, 2, 1],
  ])('a dim %s keeps its hue', (_name, color, strong, weak) => {
    const shown = channels(patch(color, colors));
    expect(shown[strong] - shown[weak]).toBeGreaterThan(20);
  });

  test('a sharp edge keeps both of its pixels', () => {
    const { glyph, fg, bg } = reduced(gridOf(['_'], 0xffffff, 0), { colors, blocks: 'both' });
    expect([glyph[0], fg[0] & 0xffffff, bg[0] & 0xffffff]).toEqual([PIXELS, 0xffffff, 0]);
  });
});

describe.each(PALETTES)('$colors colours, $blocks blocks', (style) => {
  test('a cell comes out the same wherever it is, and in colours that no theme changes if there are any', () => {
    const grid = scribble(new CellGrid(30, 10), 5);
    const mirrored = copyOf(grid);
    for (const plane of [mirrored.glyph, mirrored.fg, mirrored.bg]) plane.reverse();
    reduce(grid, style);
    reduce(mirrored, style);
    for (const plane of [mirrored.glyph, mirrored.fg, mirrored.bg]) plane.reverse();
    expect(mirrored).toEqual(grid);
    expect(new Set([...grid.fg, ...grid.bg].map((each) => inkNumber(each) < 16))).toEqual(
      new Set([style.colors === '16']),
    );
  });

  test('text stands out, even from its own colour', () => {
    for (let color = 0; color <= 0xffffff; color += 0x030507) {
      const { glyph, fg, bg } = reduced(gridOf(['a'], color, color), style);
      expect(glyph[0]).toBe(0x61);
      expect(Math.abs(luma(fg[0]) - luma(bg[0]))).toBeGreaterThan(40);
    }
  });
});

describe('ascii', () => {
  test("has stand-ins for the HUD's symbols and for names", () => {
    const grid = gridOf(['┌─┐│└┘ ←↑→↓ ▲■◆● Zoë Юля'], 0xffffff, 0);
    expect(toText(reduced(grid, ASCII))).toBe('+-+|++ <^>v ^#%* Zoe ???\n');
    expect(toText(reduced(gridOf(['♥·×°…↗↘↙↖'], 0xffffff, 0), ASCII))).toMatch(/^[!->@-~]{9}\n$/);
  });
});
