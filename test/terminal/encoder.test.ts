import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CellGrid } from '../../src/core/cells/cells.ts';
import { type CellStyle, reduce } from '../../src/core/cells/colors.ts';
import { clip, glyphsOf, pad, WIDE_TAIL } from '../../src/core/cells/glyphs.ts';
import { Random } from '../../src/core/world/random.ts';
import { Encoder } from '../../src/hosts/terminal/encoder.ts';
import { PLAIN, type Traits } from '../../src/hosts/terminal/traits.ts';
import { copyOf, firstFault, gridOf, LOOKS, scribble } from '../support/cells.ts';
import { Emulator } from '../support/terminal.ts';

const TRUECOLOR: CellStyle = { colors: 'truecolor', blocks: 'both' };
const text = (bytes: Uint8Array) => Buffer.from(bytes).toString();
const count = (bytes: Uint8Array, part: string) => text(bytes).split(part).length - 1;

/** An encoder, and a terminal that others have left full of text, with colours set and the cursor astray. */
function connect(columns: number, rows: number, look: CellStyle, margin = 0, traits: Traits = PLAIN) {
  const emulator = new Emulator(() => {}, { columns: columns + margin, rows: rows + margin });
  emulator.write(`${look.colors === 'ascii' ? '' : '\x1b[35;42m'}${'?'.repeat(columns * rows - 1)}\x1b[?7l`);
  emulator.writes.length = 0;
  const encoder = new Encoder(columns, rows, look, traits);
  const send = (grid: CellGrid, tolerance: number, budget?: number) => {
    const bytes = encoder.encode(grid, tolerance, budget).slice();
    emulator.write(bytes);
    return bytes;
  };
  const fault = async (grid: CellGrid, tolerance = 0) => {
    await emulator.settle();
    return firstFault(emulator.xterm, grid, look, tolerance);
  };
  return { emulator, encoder, send, fault };
}

function noise(columns: number, rows: number, seed: number): CellGrid {
  const grid = new CellGrid(columns, rows);
  const random = new Random(seed);
  for (const plane of [grid.fg, grid.bg]) plane.set(plane.map(() => random.between(0, 0xffffff)));
  return grid;
}

const COLOR_CODES = {
  truecolor: '[34]8;2;\\d+;\\d+;\\d+',
  '256': '[34]8;5;\\d+',
  '16': '(?:3|4|9|10)[0-7]',
  ascii: '(?!)',
};

describe.each(LOOKS)('$colors colours, $blocks blocks', (look) => {
  test('any run of frames is shown within the tolerance, and exactly at rest, in the codes of that look', async () => {
    const frames = fc.array(
      fc.record({
        seed: fc.nat(),
        tolerance: fc.constantFrom(0, 1, 3, 7.5, 14, 40, 90),
        budget: fc.constantFrom(Infinity, Infinity, 0, 100, 1000),
      }),
      { minLength: 2, maxLength: 8 },
    );
    const size = [fc.integer({ min: 2, max: 30 }), fc.integer({ min: 1, max: 12 }), fc.nat(1)] as const;
    const property = fc.asyncProperty(...size, frames, async (columns, rows, margin, frames) => {
      const { emulator, encoder, send, fault } = connect(columns, rows, look, margin);
      const scene = new CellGrid(columns, rows);
      let grid = scene;
      for (const { seed, tolerance, budget } of frames) {
        grid = copyOf(scribble(scene, seed));
        reduce(grid, look);
        send(grid, tolerance, budget);
        if (budget === Infinity) expect(await fault(grid, tolerance)).toBeUndefined();
        expect(encoder.exact).toBe((await fault(grid)) === undefined);
      }
      for (let slices = 0; !encoder.exact; slices++) {
        expect(slices).toBeLessThan(columns * rows);
        send(grid, 0, 500);
      }
      expect(await fault(grid)).toBeUndefined();
      expect(send(grid, 0)).toHaveLength(0);

      const color = COLOR_CODES[look.colors];
      const codes = new RegExp(`\x1b\\[(?:[\\d;]*[HCD]|${color}(?:;${color})?m)|[\b\v]`, 'g');
      const banned = { both: /[\p{Cc}█]/u, upper: /[\p{Cc}▁-▟]/u, none: /[^ -~]/ };
      expect(emulator.received.replace(codes, '')).not.toMatch(banned[look.colors === 'ascii' ? 'none' : look.blocks]);
    });
    await fc.assert(property, { seed: 2, numRuns: 25 });
  });
});

test('a screen of noise over a thousand columns wide is exact', async () => {
  const { send, fault } = connect(1100, 12, TRUECOLOR);
  const grid = noise(1100, 12, 1);
  send(grid, 0);
  grid.fg[1050] = grid.bg[1100 + 5] = grid.fg[1100 + 1090] = 0x123456;
  send(grid, 0);
  expect(await fault(grid)).toBeUndefined();
});

test('a change within the tolerance sends nothing, and is not exact', () => {
  const { encoder, send } = connect(4, 1, TRUECOLOR);
  send(gridOf(['____'], 0x404040, 0x808080), 0);
  expect(send(gridOf(['____'], 0x434040, 0x808083), 6)).toHaveLength(0);
  expect(encoder.exact).toBe(false);
});

test('the widest row of two near whites is painted in their mean', () => {
  const grid = gridOf(['_'.repeat(1000)], 0xffffff, 0xfdfdfd);
  const bytes = new Encoder(1000, 1, TRUECOLOR).encode(grid, 16);
  expect(text(bytes)).toBe(`\x1b[48;2;254;254;254m\x1b[1;1H${' '.repeat(1000)}`);
});

test('a flat screen takes one colour, a space for each cell and a move for each row', () => {
  const bytes = new Encoder(3, 2, TRUECOLOR).encode(gridOf(['___', '___'], 0x010203, 0x010203), 0);
  expect(text(bytes)).toBe('\x1b[48;2;1;2;3m\x1b[1;1H   \x1b[2;1H   ');
});

test('two colours are each set as few times as can be, however they are scattered', () => {
  const grid = noise(40, 10, 2);
  for (const plane of [grid.fg, grid.bg]) plane.set(plane.map((color) => (color & 1 ? 0xc04020 : 0x202020)));
  // Each as a background for spaces, and one as the foreground of half blocks.
  expect(count(new Encoder(40, 10, TRUECOLOR).encode(grid, 0), '8;2;')).toBe(3);
});

test('near colours are painted as their mean', () => {
  const grid = gridOf(['___'], 0, 0);
  for (const plane of [grid.fg, grid.bg]) plane.set([100, 102, 104]);
  expect(text(new Encoder(3, 1, TRUECOLOR).encode(grid, 10))).toBe('\x1b[48;2;0;0;102m\x1b[1;1H   ');
});

test('an upright edge that moves costs three bytes a row', () => {
  const { send } = connect(20, 10, TRUECOLOR, 0, { ...PLAIN, verticalTab: true });
  const grid = new CellGrid(20, 10);
  send(grid, 0);
  for (let row = 0; row < 10; row++) grid.fg[row * 20 + 7] = grid.bg[row * 20 + 7] = 9;
  expect(text(send(grid, 0))).toBe(`\x1b[48;2;0;0;9m\x1b[1;8H ${'\v\b '.repeat(9)}`);
});

test('a symbol that the terminal draws two columns wide does not shift what follows', async () => {
  const { emulator, send } = connect(6, 2, TRUECOLOR);
  send(gridOf(['......', '......'], 1, 2), 0);
  send(gridOf(['.漢....', '..x...'], 1, 2), 0);
  await emulator.settle();
  expect(emulator.text.split('\n')[1]).toBe('..x...');
});

test('wide and combining characters are shown whole, however they come to overlap', async () => {
  const line = fc.array(fc.constantFrom('漢', '字', 'a', 'ễ', 'x\u0301', '_', '€'), { minLength: 8, maxLength: 8 });
  const property = fc.asyncProperty(fc.array(fc.tuple(line, fc.constantFrom(0, 60, Infinity))), async (frames) => {
    const { emulator, send } = connect(8, 1, TRUECOLOR);
    for (const [characters, budget] of frames) {
      const wanted = pad(clip(characters.join(''), 8), 8);
      const grid = new CellGrid(8, 1);
      grid.glyph.set(glyphsOf(wanted));
      // A colour for each letter, so that they are not painted from left to right.
      for (const [i, glyph] of grid.glyph.entries()) grid.bg[i] = glyph === WIDE_TAIL ? grid.bg[i - 1] : glyph % 3;
      send(grid, 0, budget);
      await emulator.settle();
      if (budget === Infinity) expect(emulator.text.trimEnd()).toBe(wanted.trimEnd());
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 60 });
});

test('colours and cursor may be changed by others between frames', async () => {
  const { emulator, send, fault } = connect(4, 1, TRUECOLOR);
  send(gridOf(['....'], 1, 2), 0);
  send(gridOf(['a...'], 1, 2), 0);
  emulator.write('\x1b[0m\x1b[4G');
  send(gridOf(['ab..'], 1, 2), 0);
  expect(await fault(gridOf(['ab..'], 1, 2))).toBeUndefined();
});

test.each(LOOKS.filter(({ blocks }) => blocks === 'both'))('$colors frames keep near their budget', (look) => {
  const { send } = connect(80, 24, look);
  for (let seed = 0; seed < 5; seed++) {
    const grid = noise(80, 24, seed);
    reduce(grid, look);
    const { length } = send(grid, 14, 600);
    expect(length).toBeGreaterThan(400);
    expect(length).toBeLessThan(800);
  }
});

test('rows that change on every frame do not starve the rest of a budget', async () => {
  const { send, emulator } = connect(20, 10, TRUECOLOR);
  const grid = noise(20, 10, 3);
  // A cell takes under 50 bytes, so each frame gets at least 10 cells further.
  for (let frame = 0; frame < 20; frame++) {
    grid.fg.set(noise(20, 5, frame + 10).fg);
    send(grid, 0, 500);
  }
  await emulator.settle();
  expect(emulator.text).not.toContain('?');
});
