// Each terminal's quirk is applied to @xterm/headless. The replies are those that the real programs gave.

import { PassThrough, Writable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { CellGrid, PIXELS } from '../../src/engine/cells/cells.ts';
import { reduce } from '../../src/engine/cells/colors.ts';
import { glyphsOf, isAmbiguous } from '../../src/engine/cells/glyphs.ts';
import { Encoder } from '../../src/hosts/terminal/output/encoder.ts';
import { Terminal, type TerminalOptions } from '../../src/hosts/terminal/terminal.ts';
import { copyOf, firstFault, scribble } from '../support/cells.ts';
import { Emulator } from '../support/terminal.ts';

interface Quirks extends Partial<TerminalOptions> {
  /** Changes what the terminal is sent. */
  filter?: (text: string) => string;
  /** Replies to queries, in place of the emulator's own. */
  answers?: Record<string, string>;
  prepare?: (emulator: Emulator) => void;
}

async function connect({ filter = (text) => text, answers = {}, prepare, ...options }: Quirks = {}) {
  const input = new PassThrough();
  const emulator = new Emulator((text) => input.write(text), { columns: 40, rows: 12 });
  prepare?.(emulator);
  let sent = '';
  const output = new Writable({
    write(data, _encoding, done) {
      let text = String(data);
      sent += text;
      for (const [query, answer] of Object.entries(answers)) {
        if (text.includes(query)) input.write(answer);
        text = text.replace(query, '');
      }
      emulator.write(filter(text));
      done();
    },
  });
  const terminal = new Terminal({ input, output, ...options });
  onTestFinished(() => terminal.close());
  terminal.open(() => {});
  for (let round = 0; round < 4; round++) await emulator.settle().then(() => new Promise(setImmediate));

  const encoder = new Encoder(40, 12, terminal.probe.cellStyle, terminal.probe.features);
  async function show(scene: CellGrid, hasSpareBandwidth = false) {
    const grid = copyOf(scene);
    reduce(grid, terminal.probe.cellStyle);
    encoder.hasSpareBandwidth = hasSpareBandwidth;
    sent = '';
    terminal.show([encoder.encode(grid, 0)], 0);
    await emulator.settle();
    return grid;
  }
  /** Shows a run of pictures, and describes the first wrong cell. */
  async function fault() {
    const scene = new CellGrid(40, 12);
    for (let seed = 0; seed < 6; seed++) {
      const found = firstFault(emulator.xterm, await show(scribble(scene, seed)), terminal.probe.cellStyle);
      if (found) return found;
    }
  }
  return { terminal, emulator, input, show, fault, sent: () => sent };
}

const model = (parameters: string) => ({ '\x1b[>c': parameters && `\x1b[>${parameters}c` });
const named = (name: string) => ({ '\x1b[>q': `\x1bP>|${name}\x1b\\` });
const NO_SYNC = { '\x1b[?2026$p': '' };
const XTERM_256 = { TERM: 'xterm-256color' };

test.each([
  ['@xterm/headless', 'truecolor', XTERM_256, {}],
  ['pterm', 'truecolor', { TERM: 'xterm' }, model('0;136;0')],
  ['st', 'truecolor', { TERM: 'st-256color' }, model('')],
  ['VTE', 'truecolor', XTERM_256, model('65;7006;1')],
  ['tmux', 'truecolor', { TERM: 'screen' }, named('tmux 3.3a')],
  ['mosh', '256', XTERM_256, model('1;10;0')],
  [
    'xterm with no direct colour',
    '256',
    XTERM_256,
    { ...named('XTerm(379)'), '\x1bP$qm\x1b\\': '\x1bP1$r0;48:5:16m\x1b\\' },
  ],
  ['xterm', 'truecolor', XTERM_256, { ...named('XTerm(379)'), '\x1bP$qm\x1b\\': '\x1bP1$r0;48:2::1:2:3m\x1b\\' }],
])('over SSH, %s gets %s', async (_, colors, env, answers) => {
  expect((await connect({ env, answers })).terminal.probe.cellStyle.colors).toBe(colors);
});

test.each([
  [{ TERM: 'screen.xterm-256color', STY: '1.pts-0', COLORTERM: 'truecolor' }, {}],
  [{ ...XTERM_256, COLORTERM: 'truecolor' }, model('83;40900;0')],
])('GNU screen gets no 24-bit colour, and no string to pass on: %j', async (env, answers) => {
  const { terminal, sent } = await connect({ env, answers });
  expect(terminal.probe.cellStyle.colors).toBe('256');
  expect(sent()).not.toMatch(new RegExp(`${'\x1b'}[P_\\]]`));
});

test('a terminal that prints a question is drawn afresh', async () => {
  const looks = new Set();
  const prints = (text: string) => text.replace('\x1bP', '');
  const { terminal, input } = await connect({ env: XTERM_256, answers: model('1;95;0'), filter: prints });
  await terminal.close();
  terminal.open(() => {});
  looks.add(terminal.probe.cellStyle);
  input.on('data', () => looks.add(terminal.probe.cellStyle));
  await expect.poll(() => looks.size).toBe(2);
  expect(terminal.probe.cellStyle.colors).toBe('256');
});

test('with no alternate screen, nothing of the picture is left behind', async () => {
  const { terminal, emulator, fault } = await connect({ filter: (text) => text.replace(/.\[\?1049[hl]/g, '') });
  expect(await fault()).toBeUndefined();
  expect(emulator.state.wraparoundMode).toBe(false);
  await terminal.close();
  expect(emulator.text.trim()).toBe('');
  expect(emulator.pixels(39, 11)).toEqual([-1, -1]);
  expect(emulator.state.wraparoundMode).toBe(true);
});

test.each([
  ['keeps the column', '\v', true],
  ['is also a carriage return', '\r\v', false],
])('the picture is right where a vertical tab %s', async (_, tab, used) => {
  const { fault, emulator } = await connect({ filter: (text) => text.replaceAll('\v', tab) });
  emulator.writes.length = 0;
  expect(await fault()).toBeUndefined();
  expect(emulator.received.includes('\v')).toBe(used);
});

test('where ambiguous characters are wide, none is sent, but names in other scripts are', async () => {
  const wcwidth = (code: number) => (isAmbiguous(code) || code >= 0x4e00 ? 2 : 1);
  const { fault, show, emulator } = await connect({
    prepare({ xterm }) {
      xterm.unicode.register({ version: 'wide', wcwidth, charProperties: (code) => wcwidth(code) << 1 });
      xterm.unicode.activeVersion = 'wide';
    },
  });
  expect(await fault()).toBeUndefined();
  const grid = new CellGrid(40, 12);
  grid.glyph.set(glyphsOf('♥ 漢字 é│ễ'));
  await show(grid);
  expect(emulator.text.split('\n')[0].trim()).toBe('+ 漢字 e|ễ');
});

test('a locale with no suffix gets blocks only if the terminal reads UTF-8', async () => {
  const asLatin1 = (text: string) => Buffer.from(text).toString('latin1');
  expect((await connect({ env: { LANG: 'en_IN' } })).terminal.probe.cellStyle.blocks).toBe('both');
  expect((await connect({ env: { LANG: 'en_US' }, filter: asLatin1 })).terminal.probe.cellStyle).toEqual({
    colors: 'truecolor',
    blocks: 'none',
  });
});

test('on the Linux console, bright inks are shown bright and dim ones dim', async () => {
  // There, 90 to 97 set bold with the dim colour, and 100 to 107 are the dim backgrounds.
  const filter = (text: string) =>
    text.replace(/(?<=\[)[\d;]+(?=m)/g, (codes) => codes.replace(/\b9(\d)\b/, '1;3$1').replace(/\b10(\d)\b/, '4$1'));
  const { show, emulator } = await connect({ env: { TERM: 'linux' }, filter });
  const halves = (i: number) => {
    const cell = emulator.xterm.buffer.active.getLine(Math.floor(i / 40))?.getCell(i % 40);
    const [fg, bg] = [(cell?.getFgColor() ?? 0) + (cell?.isBold() ? 8 : 0), cell?.getBgColor()];
    return { '▀': [fg, bg], '▄': [bg, fg], '█': [fg, fg], ' ': [bg, bg] }[cell?.getChars() ?? ''];
  };
  // Black, red, bright red, bright yellow: every pair that has a dim ink or only one.
  const inks = { 0: 0x000000, 1: 0x800000, 9: 0xff0000, 11: 0xffff00 };
  const pairs = [
    [0, 9],
    [9, 0],
    [0, 0],
    [11, 11],
    [0, 11],
    [9, 9],
    [11, 0],
    [1, 0],
    [9, 1],
    [0, 1],
    [1, 11],
  ] as const;
  const scene = new CellGrid(40, 12);
  for (const [i, [upper, lower]] of pairs.entries()) [scene.fg[i], scene.bg[i]] = [inks[upper], inks[lower]];
  const sixteen = copyOf(scene);
  reduce(sixteen, { colors: '16', blocks: 'both' });
  await show(scene);
  const solid = [...pairs.keys()].filter((i) => sixteen.glyph[i] === PIXELS);
  expect(solid.length).toBeGreaterThan(7);
  expect(solid.map(halves)).toEqual(solid.map((i) => [sixteen.fg[i] >>> 24, sixteen.bg[i] >>> 24]));
});

test('Konsole gets its frames marked, though it does not answer for the mode', async () => {
  for (const [answers, marked] of [
    [named('Konsole 24.08.1'), true],
    [named('XTerm(379)'), false],
  ] as const) {
    const { show, sent } = await connect({ answers: { ...answers, ...NO_SYNC } });
    await show(new CellGrid(40, 12));
    expect(sent().startsWith('\x1b[?2026h')).toBe(marked);
  }
});

test('with no synchronized output and room on the link, a frame cut short anywhere is torn along one row', async () => {
  const { show, sent } = await connect({ answers: NO_SYNC });
  const stripes = (colors: number[]) => {
    const grid = new CellGrid(40, 12);
    for (const i of grid.glyph.keys()) grid.fg[i] = grid.bg[i] = colors[i % 3];
    return grid;
  };
  await show(stripes([1, 2, 3]), true);
  const before = sent();
  await show(stripes([4, 5, 6]), true);
  for (const share of [0.2, 0.5, 0.8]) {
    const emulator = new Emulator(() => {}, { columns: 40, rows: 12 });
    emulator.write(before + sent().slice(0, share * sent().length));
    await emulator.settle();
    const ages = Array.from({ length: 480 }, (_, i) =>
      emulator.pixels(i % 40, Math.floor(i / 40))[1] > 3 ? 'n' : 'o',
    );
    expect(ages.join('')).toMatch(/^n+o+$/);
  }
});

test('win32-input-mode is used where it is the only way to hear releases, and is given back', async () => {
  const offer = { '\x1b[?9001$p': '\x1b[?9001;2$y' };
  const { terminal, input, sent } = await connect({ answers: offer });
  expect([sent().includes('\x1b[?9001h'), terminal.releases]).toEqual([true, false]);
  input.write('\x1b[87;17;119;1;0;1_');
  await expect.poll(() => terminal.releases).toBe(true);
  await terminal.close();
  expect(sent()).toContain('\x1b[?9001l');
  for (const answers of [{}, { ...offer, '\x1b[?u': '\x1b[?31u' }]) {
    expect((await connect({ answers })).sent()).not.toContain('\x1b[?9001h');
  }
});
