import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { CellGrid } from '../../src/engine/cells/cells.ts';
import { type CellStyle, reduce } from '../../src/engine/cells/colors.ts';
import { clip, glyphsOf, pad, WIDE_TAIL } from '../../src/engine/cells/glyphs.ts';
import { pack } from '../../src/engine/cells/pack.ts';
import { cellGeometry, Picture } from '../../src/engine/cells/picture.ts';
import { createGame } from '../../src/engine/game.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { IDLE, TURN_RATE } from '../../src/engine/sim/intent.ts';
import { stepAlone } from '../../src/engine/sim/step.ts';
import { Screen } from '../../src/engine/ui/screen.ts';
import { Random } from '../../src/engine/world/random.ts';
import { BASIC_FEATURES, Encoder, type TerminalFeatures } from '../../src/hosts/terminal/output/encoder.ts';
import { copyOf, firstFault, gridOf, LOOKS, scribble, slide } from '../support/cells.ts';
import { fixedText } from '../support/fixed-maps.ts';
import { Emulator } from '../support/terminal.ts';

const TRUECOLOR: CellStyle = { colors: 'truecolor', blocks: 'both' };
const FULL: TerminalFeatures = { synchronized: true, shifts: true, verticalTab: true, repeats: 'all', erases: true };
const text = (bytes: Uint8Array) => Buffer.from(bytes).toString();
const count = (bytes: Uint8Array, part: string) => text(bytes).split(part).length - 1;

/** An encoder, and a terminal that others have left full of text, with colours set and the cursor astray. */
function connect(
  columns: number,
  rows: number,
  look: CellStyle,
  margin = 0,
  traits: TerminalFeatures = BASIC_FEATURES,
) {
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
        slides: fc.oneof(fc.constant(0), fc.integer({ min: -7, max: 7 })),
        tolerance: fc.constantFrom(0, 1, 3, 7.5, 14, 40, 90),
        budget: fc.constantFrom(Infinity, Infinity, 0, 100, 1000),
      }),
      { minLength: 2, maxLength: 8 },
    );
    const size = [fc.integer({ min: 2, max: 48 }), fc.integer({ min: 1, max: 8 }), fc.nat(1)] as const;
    const traits = fc.constantFrom<TerminalFeatures>(FULL, BASIC_FEATURES, {
      ...FULL,
      synchronized: false,
      repeats: 'none',
    });
    let shifts = 0;
    const property = fc.asyncProperty(...size, frames, traits, async (columns, rows, margin, frames, traits) => {
      const { emulator, encoder, send, fault } = connect(columns, rows, look, margin, traits);
      encoder.hasSpareBandwidth = traits !== BASIC_FEATURES;
      const scene = new CellGrid(columns, rows);
      let grid = scene;
      for (const { seed, slides, tolerance, budget } of frames) {
        grid = copyOf(slides ? slide(scene, slides, columns - (seed % 3) * 2) : scribble(scene, seed));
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
      const ownBackground = traits === BASIC_FEATURES || look.colors === 'ascii' ? '' : '49m|';
      const codes = new RegExp(
        `\x1b\\[(?:[\\d;]*[HCD${traits === BASIC_FEATURES ? '' : 'P@Xb'}]|${ownBackground}${color}(?:;${color})?m)|[\b\v]`,
        'g',
      );
      shifts += emulator.received.split('P').length - 1;
      const banned = { both: /[\p{Cc}█]/u, upper: /[\p{Cc}▁-▟]/u, none: /[^ -~]/ };
      expect(emulator.received.replace(codes, '')).not.toMatch(banned[look.colors === 'ascii' ? 'none' : look.blocks]);
    });
    await fc.assert(property, { seed: 2, numRuns: 25 });
    if (look.colors !== 'ascii') expect(shifts).toBeGreaterThan(0);
  });
});

describe.each(['sextant', 'octant'] as const)('%ss', (detail) => {
  test.each(['truecolor', '256'] as const)(
    'are within the tolerance in a turn, and exact at rest, in %s',
    async (colors) => {
      const look: CellStyle = { colors, blocks: 'both' };
      const { encoder, send, fault, emulator } = connect(48, 14, look, 0, FULL);
      const game = createGame(parseMap(fixedText('dungeon')));
      const player = addPlayer(game, 'viewer');
      const [screen, picture] = [new Screen(), new Picture(cellGeometry(48, 14, detail))];
      let grid = new CellGrid(48, 14);
      for (const tolerance of [16, 16, 60, 16, 4, 16]) {
        stepAlone(game, { ...IDLE, walk: 20, turn: TURN_RATE });
        grid = pack(screen.draw(picture, game, player, { minimap: 'pane' }, 0));
        reduce(grid, look);
        send(grid, tolerance);
        expect(await fault(grid, tolerance)).toBeUndefined();
      }
      expect(emulator.text).toMatch(/[\u{1cd00}-\u{1fb3b}]/u);
      expect(await fault(grid)).toBeDefined();
      send(grid, 0);
      expect([await fault(grid), encoder.exact, send(grid, 0).length]).toEqual([undefined, true, 0]);
    },
  );
});

test.each([5, -5])('a picture that has moved by %i beside a pane costs a shift and the new cells', async (offset) => {
  const { send, fault } = connect(60, 4, TRUECOLOR, 0, FULL);
  const grid = noise(60, 4, 1);
  send(grid, 0);
  const bytes = send(slide(grid, offset, 50), 0);
  expect(await fault(grid)).toBeUndefined();
  expect([count(bytes, '\x1b[5P'), count(bytes, '\x1b[5@')]).toEqual([4, 4]);
  // Five new cells in each of four rows, of two colours each.
  expect(text(bytes).match(/[34]8;2;\d+;\d+;\d+/g)).toHaveLength(40);
});

test.each([5, -5])('a shift by %i leaves blank the part of a window that is beyond the picture', async (offset) => {
  const { emulator, send, fault } = connect(60, 4, TRUECOLOR, 20, FULL);
  emulator.write('\x1b[m\x1b[2J');
  const grid = noise(60, 4, 1);
  send(grid, 0);
  expect(count(send(slide(grid, offset, 60), 0), '\x1b[5P')).toBe(4);
  expect(await fault(grid)).toBeUndefined();
  const { active } = emulator.xterm.buffer;
  const margin = Array.from({ length: 4 * 20 }, (_, i) => active.getLine(i % 4).getCell(60 + (i >> 2)));
  expect(margin.filter((cell) => !cell.isBgDefault() || cell.getChars().trim())).toHaveLength(0);
});

test('mending paints what has stayed as it was, and leaves what moves', async () => {
  const { encoder, send, emulator } = connect(4, 1, TRUECOLOR);
  const grid = gridOf(['____'], 0x404040, 0x404040);
  send(grid, 0);
  for (const plane of [grid.fg, grid.bg]) plane.fill(0x505050);
  expect(send(grid, 80)).toHaveLength(0);
  encoder.remember(grid, 0);
  grid.fg[3] = grid.bg[3] = 0x505051;
  emulator.write(encoder.refine(grid, 16, Infinity));
  await emulator.settle();
  expect([0, 2, 3].map((column) => emulator.pixels(column, 0)[0])).toEqual([0x505050, 0x505050, 0x404040]);
});

test.each([100, 400, 800])('a frame with a budget of %i bytes leaves no gap from a shift', async (budget) => {
  const { send, emulator } = connect(60, 4, TRUECOLOR, 0, FULL);
  const grid = noise(60, 4, 1);
  send(grid, 0);
  slide(grid, 9, 50);
  grid.fg.fill(1, 0, 20);
  send(grid, 0, budget);
  await emulator.settle();
  expect(emulator.text).toMatch(/^[▀▄\n]{243}$/);
});

test('a row with a wide character is not shifted', () => {
  const { send } = connect(60, 1, TRUECOLOR, 0, FULL);
  const grid = noise(60, 1, 1);
  grid.glyph.set(glyphsOf('漢'), 58);
  [grid.fg[59], grid.bg[59]] = [grid.fg[58], grid.bg[58]];
  send(grid, 0);
  expect(count(send(slide(grid, 5, 50), 0), 'P')).toBe(0);
});

test.each([
  [{ repeats: 'all' }, ' \x1b[19b', '▄\x1b[19b'],
  [{ repeats: 'ascii' }, ' \x1b[19b', '▄'.repeat(20)],
  [{ erases: true }, '\x1b[20X', '▄'.repeat(20)],
  [{}, ' '.repeat(20), '▄'.repeat(20)],
] as const)('a run is written as shortly as %j allows', (traits, spaces, blocks) => {
  const run = (upper: number) =>
    text(new Encoder(20, 1, TRUECOLOR, { ...BASIC_FEATURES, ...traits }).encode(gridOf(['_'.repeat(20)], upper, 1), 0));
  expect([run(1), run(2)].map((bytes) => bytes.split('H')[1])).toEqual([spaces, blocks]);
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
  const { send } = connect(20, 10, TRUECOLOR, 0, { ...BASIC_FEATURES, verticalTab: true });
  const grid = new CellGrid(20, 10);
  send(grid, 0);
  for (let row = 0; row < 10; row++) grid.fg[row * 20 + 7] = grid.bg[row * 20 + 7] = 9;
  expect(text(send(grid, 0))).toBe(`\x1b[48;2;0;0;9m\x1b[1;8H ${'\v\b '.repeat(9)}`);
});

test.each(Object.keys(FULL))('%s is used from the next frame, when the terminal reports it late', (feature) => {
  const frames = (reported) => {
    // The pen prefers a repeat to an erase.
    const known = { ...FULL, repeats: feature === 'erases' ? 'none' : 'all' };
    const features = { ...known, ...(reported !== 'early' && { [feature]: BASIC_FEATURES[feature] }) };
    const encoder = new Encoder(60, 8, TRUECOLOR, features);
    // Only then does `synchronized` change the order of painting.
    encoder.hasSpareBandwidth = true;
    if (reported === 'late') Object.assign(features, known);
    const grid = noise(60, 8, 1);
    for (const plane of [grid.fg, grid.bg]) plane.fill(9, 0, 50).fill(9, 125, 126);
    const first = text(encoder.encode(grid, 0));
    return first + text(encoder.encode(slide(grid, 2, 60), 0));
  };
  expect(frames('late')).toBe(frames('early'));
  expect(frames('late')).not.toBe(frames('never'));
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

test.each([false, true])(
  'a frame of more runs than one batch holds is painted whole (in order: %s)',
  async (inOrder) => {
    const grid = noise(400, 90, 3);
    const { encoder, send, fault } = connect(400, 90, TRUECOLOR);
    encoder.hasSpareBandwidth = inOrder;
    send(grid, 0);
    expect(await fault(grid)).toBeUndefined();
  },
);

test('encoders that take turns do not disturb each other', async () => {
  const players = [connect(30, 8, TRUECOLOR), connect(12, 5, TRUECOLOR)];
  for (let seed = 0; seed < 4; seed++) {
    const grids = [noise(30, 8, seed), noise(12, 5, seed + 10)];
    for (const [i, { send }] of players.entries()) send(grids[i], 8 * i);
    for (const [i, { fault }] of players.entries()) expect(await fault(grids[i], 8 * i)).toBeUndefined();
  }
});
