import { PassThrough, Writable } from 'node:stream';
import { inflateSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { PlayScene } from '../../src/app/scenes/play.ts';
import { Loop, TICK } from '../../src/app/session/loop.ts';
import { Room } from '../../src/app/session/room.ts';
import { PIXELS } from '../../src/engine/cells/cells.ts';
import { Picture } from '../../src/engine/cells/picture.ts';
import { systemClock } from '../../src/hosts/clock.ts';
import { ImageSender } from '../../src/hosts/terminal/output/image-sender.ts';
import { Pacer } from '../../src/hosts/terminal/output/pacer.ts';
import { Findings } from '../../src/hosts/terminal/probe/findings.ts';
import { Terminal } from '../../src/hosts/terminal/terminal.ts';
import { TerminalSession, type TerminalSessionOptions } from '../../src/hosts/terminal/terminal-session.ts';
import { runInPty } from '../support/pty.ts';
import { Emulator, memoryTerminal, until } from '../support/terminal.ts';

vi.setConfig({ testTimeout: 30_000 });

const MAP = parseMap('########\n#......#\n#@...1.#\n#......#\n########');
const [COLUMNS, ROWS] = [48, 14];

// biome-ignore format: a table
test.each([
  ['best', { name: 'kitty(0.26.5)', acceptedImage: true }, 'pixels'],
  ['best', { name: 'foot(1.20.2)' }, 'octant'],
  ['best', { name: 'foot(1.9.0)' }, 'sextant'],
  ['best', { name: 'VTE(7800)' }, 'octant'],
  ['best', { model: '65;7006;1' }, 'sextant'],
  ['best', { model: '65;5800;1' }, 'half'],
  ['best', { model: '0;2501;1' }, 'sextant'],
  ['best', { name: 'tmux 3.3a' }, 'half'],
  ['best', {}, 'half'],
  ['pixels', { name: 'iTerm2 3.6.1' }, 'sextant'],
  ['octant', { name: 'kitty(0.26.5)', acceptedImage: true }, 'sextant'],
  ['octant', { name: 'WezTerm 20240203-110809-5046fc22' }, 'sextant'],
  ['octant', { name: 'kitty(0.40.0)' }, 'octant'],
  ['octant', { name: 'tmux 3.3a', passed: { sextant: true, octant: false } }, 'half'],
  ['sextant', { name: 'tmux 3.3a', passed: { sextant: true, octant: false } }, 'sextant'],
  ['sextant', { name: 'XTerm(379)' }, 'half'],
  ['sextant', {}, 'sextant'],
] as const)('asking for %s of %j gives %s', (wanted, answers, shown) => {
  const findings = Object.assign(new Findings({}), answers);
  expect(findings.detail(wanted, findings.cellStyle())).toBe(shown);
});

interface Image {
  keys: Record<string, string>;
  rgb: Buffer;
}

/** A session in @xterm/headless, to which the kitty graphics protocol is added as its specification has it. */
function start(options: Partial<TerminalSessionOptions>, graphics: 'none' | 'old' | 'transient' = 'old') {
  const input = new PassThrough();
  // With no frame acknowledged, the link keeps the rate that it is first taken to have, however busy the machine is.
  const emulator = new Emulator((text) => text === '\x1b[0n' || input.write(text), { columns: COLUMNS, rows: ROWS });
  const stored = new Map<string, Image>();
  const sent: Image[] = [];
  let arriving: { keys: Record<string, string>; data: string } | undefined;
  function obey(body: string) {
    const [control, data = ''] = body.split(';');
    const keys = Object.fromEntries(control.split(',').map((pair) => pair.split('=')));
    if (graphics === 'none' || (keys.N && graphics === 'old')) return;
    if (keys.a === 'q') return void input.write(`\x1b_Gi=${keys.i};OK\x1b\\`);
    if (keys.a === 'd') return void (keys.d === 'I' && stored.delete(keys.i));
    expect([data.length <= 4096, keys.m === '0' || data.length % 4 === 0]).toEqual([true, true]);
    arriving = { keys: arriving?.keys ?? keys, data: (arriving?.data ?? '') + data };
    if (keys.m === '1') return;
    sent.push({ keys: arriving.keys, rgb: inflateSync(Buffer.from(arriving.data, 'base64')) });
    stored.set(arriving.keys.i, sent[sent.length - 1]);
    arriving = undefined;
  }
  const output = new Writable({
    highWaterMark: 1 << 24,
    write(data, _encoding, done) {
      if (graphics === 'transient' && String(data).includes('\x1b[>q')) input.write('\x1bP>|kitty(0.48.2)\x1b\\');
      for (const part of String(data).split('\x1b_G').slice(1)) obey(part.split('\x1b\\')[0]);
      emulator.write(data);
      done();
    },
  });
  const loop = new Loop(systemClock);
  const session = new TerminalSession(loop, { input, output, columns: COLUMNS, rows: ROWS, ...options });
  onTestFinished(() => session.end());
  session.start(new PlayScene(session, new Room(loop, MAP), { canPause: true }));
  return { session, emulator, input, stored, sent };
}

test('pixels are one image under real text: coarser in motion, exact at rest, and deleted at the end', async () => {
  const { session, emulator, input, stored, sent } = start({ detail: 'pixels' });
  await until(() => expect(sent.length).toBeGreaterThan(1));
  expect(sent.slice(0, 2).map(({ keys }) => Number(keys.s) / COLUMNS)).toEqual([6, 8]);
  input.write('d');
  await until(() => expect(session.view?.player.angle).toBeCloseTo(10, 0));

  const picture = new Picture({ columns: COLUMNS, rows: ROWS, cellWidth: 8, cellHeight: 16, aspect: 1 });
  await until(() => {
    const [{ keys, rgb }] = stored.values();
    session.draw(picture, 0);
    expect(keys).toMatchObject({ a: 'T', f: '24', o: 'z', v: `${16 * ROWS}`, c: `${COLUMNS}`, r: `${ROWS}`, C: '1' });
    const wrong = [...Array(rgb.length / 3).keys()].filter((n) => {
      const [x, y] = [n % (8 * COLUMNS), Math.floor(n / (8 * COLUMNS))];
      const cell = (y >> 4) * COLUMNS + (x >> 3);
      const wanted = picture.text.glyph[cell] === PIXELS ? picture.pixels.get(x, y) : picture.text.bg[cell];
      return rgb.readUIntBE(3 * n, 3) !== wanted;
    });
    expect(wrong.length).toBe(0);
  });
  expect([stored.size, new Set(sent.map(({ keys }) => keys.i)).size]).toEqual([1, 2]);
  await emulator.settle();
  expect(emulator.text).toContain('? help');
  expect(emulator.text).not.toMatch(/[▀▄]/);
  expect(emulator.pixels(5, 8)).toEqual([-1, -1]);
  await session.end();
  expect(stored.size).toBe(0);
});

test.each([
  ['old', undefined, '0'],
  ['transient', '1', '-1'],
] as const)(
  'kitty gets the hint against caching, and xterm.js an image over its text: %s',
  async (graphics, hint, z) => {
    const { sent, emulator } = start({ detail: 'best' }, graphics);
    await until(() => expect(sent.length).toBeGreaterThan(0));
    expect([sent[0].keys.N, sent[0].keys.z, sent[0].keys.p]).toEqual([hint, z, '1']);
    // Only text that cuts through the image has a background of its own.
    await until(() =>
      expect(
        emulator.xterm.buffer.active
          .getLine(ROWS - 1)
          .getCell(1)
          .isBgDefault(),
      ).toBe(z === '-1'),
    );
  },
);

test.each([
  ['pixels', { LANG: 'C' }],
  ['best', { RAYCAST_TERM_BLOCKS: 'none' }],
] as const)('%s with %j is an image under ASCII text', async (detail, env) => {
  const { emulator, input, stored } = start({ detail, env });
  await until(() => expect(stored.size).toBe(1));
  input.write('p');
  await until(() => expect(emulator.text).toContain('Paused'));
  expect(emulator.text).toMatch(/^[ -~\n]+$/);
});

test('Ctrl-L sends a lost image again, and wipes stray text from over it', async () => {
  const { emulator, input, stored, sent } = start({ detail: 'pixels' });
  await until(() => expect(sent.length).toBeGreaterThan(1));
  stored.clear();
  emulator.write('\x1b[5;5Hscribble');
  await until(() => expect(emulator.text).toContain('scribble'));
  input.write('\x0c');
  await until(() => expect([stored.size, emulator.text.includes('scribble')]).toEqual([1, false]));
});

test('images are still deleted at the end after the terminal was lent back', async () => {
  const { session, stored } = start({ detail: 'pixels' });
  await until(() => expect(stored.size).toBe(1));
  await session.suspend();
  expect(stored.size).toBe(0);
  session.resume();
  await until(() => expect(stored.size).toBe(1));
  await session.end();
  expect(stored.size).toBe(0);
});

test('a change of setting applies at once, and leaves no image behind', async () => {
  const { session, emulator, stored } = start({});
  await until(() => expect(session.terminal.awaitsReplies).toBe(false));
  expect(emulator.received).not.toContain('\x1b_');
  await session.choose({ detail: 'pixels' });
  await until(() => expect(stored.size).toBe(1));
  await session.choose({ detail: 'sextant' });
  await until(() => expect(emulator.text).toMatch(/[\u{1fb00}-\u{1fb3b}]/u));
  expect(stored.size).toBe(0);
  await session.choose({ colors: 'ascii' });
  await until(() => expect(emulator.text).toMatch(/^[ -~\n]+$/));
});

test.each([
  [{ detail: 'pixels' }, 'Showing half blocks: pixels cannot be drawn here.'],
  [{ detail: 'sextant', colors: 'ascii' }, 'Showing characters: sextants cannot be drawn in ascii.'],
  [
    { detail: 'sextant', colors: '256', env: { RAYCAST_TERM_BLOCKS: 'upper' } },
    'Showing half blocks: sextants cannot be drawn here.',
  ],
  [{ detail: 'octant', env: { LANG: 'C' } }, 'Showing whole cells: octants cannot be drawn here.'],
] as const)('%j falls back, with a notice', async (options, notice) => {
  const { session } = start(options, 'none');
  const notify = vi.spyOn(session, 'notify');
  await until(() => expect(notify).toHaveBeenCalledExactlyOnceWith(notice));
});

test('a change of colours that rules pixels out has a notice', async () => {
  const { session, stored } = start({ detail: 'pixels' });
  await until(() => expect(stored.size).toBe(1));
  await session.choose({ colors: '256' });
  await until(() =>
    expect(session.notices.lines).toEqual([expect.stringMatching(/pixels cannot be drawn in 256 colours/)]),
  );
});

test('the scale of moving images follows the link, and one for rest is finer', () => {
  // Drawing takes no time, so only the link counts.
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  const widthsAt = (rate: number) => {
    const terminal = new Terminal(memoryTerminal());
    terminal.pacer = new Pacer(rate);
    terminal.probe.findings.acceptedImage = true;
    const sender = new ImageSender(terminal, { columns: 40, rows: 12, interval: TICK });
    const widths: number[] = [];
    for (let tick = 0; tick < 150; tick++) {
      const revision = Math.min(tick, 120);
      // Noise, at about three bytes a pixel.
      const draw = ({ pixels: { color } }: Picture) => {
        for (let n = 0; n < color.length; n++) color[n] = Math.imul(n + revision, 0x9e3779b1 + n) >>> 8;
        return Infinity;
      };
      if (!sender.wants({ revision, draw }, tick * TICK)) continue;
      const width = /s=(\d+)/.exec(Buffer.concat(sender.frame({ revision, draw }, tick * TICK)).toString())?.[1];
      if (width) widths.push(Number(width));
    }
    return widths.slice(-2);
  };
  // In 33 ms, these carry 4 kB and 25 kB. A scale of 1 is 960 pixels, and of 2 is 3,840.
  const [[slow, slowRest], [fast, fastRest]] = [widthsAt(125), widthsAt(750)];
  expect([slow, fast]).toEqual([40, 80]);
  expect([slowRest > slow, fastRest > fast]).toEqual([true, true]);
});

test('the command takes --detail', async () => {
  const { emulator, type, exited } = runInPty(['dungeon', '--detail', 'sextant']);
  await until(() => expect(emulator.text).toMatch(/[\u{1fb00}-\u{1fb3b}]/u));
  type('\x03');
  expect(await exited).toBe(0);
});

test.each([
  [{ detail: 'ascii', colors: 'truecolor' }, true],
  [{ env: { NO_COLOR: '1' } }, false],
] as const)('%j draws the walls in characters, with no notice', async (options, coloured) => {
  const { session, emulator } = start(options, 'none');
  await until(() => expect(emulator.text).toMatch(/[:;'"]{3}\|/));
  expect(emulator.text).not.toMatch(/[▀▄]/);
  expect(emulator.received.includes('38;2;')).toBe(coloured);
  expect(session.notices.lines).toEqual([]);
});
