import { expect, onTestFinished, test, vi } from 'vitest';
import * as library from '../../src/api/index.ts';
import { parseMap } from '../../src/app/content.ts';
import { PlayScene } from '../../src/app/scenes/play.ts';
import { Loop } from '../../src/app/session/loop.ts';
import { Room } from '../../src/app/session/room.ts';
import { PIXELS } from '../../src/engine/cells/cells.ts';
import { Screen } from '../../src/engine/ui/screen.ts';
import { systemClock } from '../../src/hosts/clock.ts';
import { playEmbedded as play } from '../../src/hosts/node/embedded.ts';
import { TerminalSession } from '../../src/hosts/terminal/terminal-session.ts';
import { cellsOf } from '../support/screens.ts';
import { memoryTerminal, until } from '../support/terminal.ts';

vi.setConfig({ testTimeout: 30_000 });

const MAP = parseMap(['############', '#..........#', '#@.....1...#', '#..........#', '############'].join('\n'));

function start(options = {}) {
  const terminal = memoryTerminal(options);
  const found = terminal.emulator.state;
  const loop = new Loop(systemClock);
  const room = new Room(loop, MAP);
  const session = new TerminalSession(loop, { ...terminal, colors: 'truecolor', ...options });
  const scene = new PlayScene(session, room, { canPause: true, ...options });
  session.start(scene);
  onTestFinished(() => session.end());
  /** Waits for the game to run that many more ticks. */
  const ticks = async (count: number) => {
    const goal = room.game.ticks + count;
    await until(() => expect(room.game.ticks).toBeGreaterThanOrEqual(goal));
  };
  const type = (text: string) => terminal.input.write(text);
  return { ...terminal, found, room, session, scene, player: room.playerOf(scene), ticks, type };
}

/** The most that any channel of a pixel on the terminal differs from a fresh drawing of the game. */
function error({ emulator, room, player }: ReturnType<typeof start>) {
  const { cols, rows } = emulator.xterm;
  const grid = cellsOf(room.game, player, { minimap: 'pane' }, { columns: cols, rows });
  let most = 0;
  grid.glyph.forEach((glyph, i) => {
    if (glyph !== PIXELS) return;
    const [top, bottom] = emulator.pixels(i % cols, Math.floor(i / cols));
    for (const shift of [0, 8, 16]) {
      const off = (a: number, b: number) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255));
      most = Math.max(most, off(top, grid.fg[i]), off(bottom, grid.bg[i]));
    }
  });
  return most;
}

test('after moving, the picture becomes exact, and then nothing is drawn or sent', async () => {
  const game = start();
  game.type('d');
  await game.ticks(15);
  expect(game.player.angle).toBeCloseTo(10, 0);
  await until(() => expect(error(game)).toBe(0));
  const draw = vi.spyOn(Screen.prototype, 'draw');
  onTestFinished(() => draw.mockRestore());
  const writes = game.emulator.writes.length;
  await game.ticks(20);
  expect([game.emulator.writes.length, draw.mock.calls.length]).toEqual([writes, 0]);
});

test('the first frame is close by default, and exact when asked', async () => {
  const errors = [];
  for (const quality of ['auto', 'exact'] as const) {
    const game = start({ quality });
    game.session.display.present = () => {};
    await game.emulator.settle();
    errors.push(error(game));
  }
  expect(errors[0]).toBeGreaterThan(0);
  expect(errors[0]).toBeLessThan(16);
  expect(errors[1]).toBe(0);
});

test('a frame is one write, wrapped for synchronized output once the terminal has offered that', async () => {
  const game = start();
  await until(() => expect(game.session.terminal.awaitsReplies).toBe(false));
  const before = game.emulator.writes.length;
  game.type('d');
  const firstFrame = () =>
    game.emulator.writes
      .slice(before)
      .map(String)
      .find((text) => /[▀▄]/.test(text));
  await until(() => expect(firstFrame()).toBeDefined());
  const frame = firstFrame();
  expect([frame.slice(0, 8), frame.slice(-12)]).toEqual(['\x1b[?2026h', '\x1b[?2026l\x1b[5n']);
});

test('colours are raised to truecolor by a reply, unless they were chosen or turned off', async () => {
  const games = [
    start({ colors: undefined, env: { TERM: 'xterm-256color' }, anonymous: true }),
    start({ colors: '256' }),
    start({ colors: undefined, env: { NO_COLOR: '1' } }),
  ];
  for (const game of games) game.type('\x1bP1$r0;48:2::1:2:3m\x1b\\');
  expect(games[0].emulator.received).toContain('8;5;');
  await until(() => expect(error(games[0])).toBe(0));
  expect(games.map(({ session }) => session.terminal.probe.cellStyle.colors)).toEqual(['truecolor', '256', 'ascii']);
});

test('xterm gets the upper half block only, unless the player has chosen', async () => {
  const games = [start(), start({ env: { RAYCAST_TERM_BLOCKS: 'both' } }), start({ env: { LANG: 'C' } })];
  for (const game of games) game.type('\x1bP>|XTerm(379)\x1b\\');
  await games[2].ticks(2);
  expect(games.map(({ session }) => session.terminal.probe.cellStyle.blocks)).toEqual(['upper', 'both', 'none']);
  await until(() => expect(games[0].emulator.text).toMatch(/^[^▄]*▀[^▄]*$/));
});

test('fps limits the frames but not the game', async () => {
  const game = start({ fps: 10, kitty: true });
  await until(() => expect(game.session.terminal.releases).toBe(true));
  const [frames, since] = [game.session.display.frames, performance.now()];
  game.type('\x1b[100u');
  await game.ticks(30);
  expect(game.player.angle).toBeGreaterThan(50);
  expect(game.session.display.frames - frames).toBeLessThanOrEqual((performance.now() - since) / 100 + 2);
});

test('a terminal that never answers still gets frames', async () => {
  const game = start();
  game.emulator.reply = () => {};
  game.type('d');
  await until(() => expect(game.player.angle).toBeCloseTo(10, 0));
  await until(() => expect(error(game)).toBe(0));
});

test('held keys are let go when focus is lost, and the keyboard is given back', async () => {
  const game = start({ kitty: true, mouse: true });
  await until(() => expect(game.session.terminal.releases).toBe(true));
  game.type('\x1b[C');
  await until(() => expect(game.player.angle).toBeGreaterThan(30));
  expect(game.emulator.state).toMatchObject({ keyboard: [31], sendFocusMode: true, mouseTrackingMode: 'any' });
  game.type('\x1b[O');
  await game.ticks(2);
  const { angle } = game.player;
  await game.ticks(5);
  expect(game.player.angle).toBe(angle);
  game.type('\x1b[99;5u');
  await game.session.ended;
  expect(game.emulator.state).toEqual(game.found);
});

test('a terminal that grants only part of the keyboard protocol keeps the tap model', async () => {
  const game = start();
  game.type('\x1b[?0u');
  await until(() => expect(game.emulator.received).toContain('\x1b[>31u'));
  game.type('\x1b[?1u\x1b[C');
  await game.ticks(20);
  expect(game.player.angle).toBeCloseTo(10, 0);
});

test('help stops the game, and Esc closes it rather than quitting', async () => {
  const game = start();
  await until(() => expect(game.emulator.text.trim()).not.toBe(''));
  expect(game.emulator.text).not.toMatch(/PgUp/);
  game.type('?');
  await until(() => expect(game.emulator.text).toMatch(/PgUp/));
  expect(game.scene.pausing).toBe(true);
  game.type('\x1b');
  await until(() => expect(game.emulator.text).not.toMatch(/PgUp/));
  await game.ticks(3);
  expect(game.room.size).toBe(1);
});

test('P pauses a game of your own, and not a shared one', async () => {
  const [own, shared] = [start(), start({ canPause: false })];
  own.type('pw');
  shared.type('p');
  await until(() => expect(own.emulator.text).toContain('Paused'));
  const { ticks } = own.room.game;
  await shared.ticks(5);
  expect(own.room.game.ticks).toBe(ticks);
  own.type('P');
  await own.ticks(5);
  expect(own.player.x).toBe(1.5);
});

test('I shows the link, and Ctrl-L mends a spoilt screen', async () => {
  const game = start();
  game.type('i');
  await until(() => expect(game.emulator.text).toMatch(/\d+ frames\/s .* round trip \d+ ms/));
  game.type('i');
  await until(() => expect(error(game)).toBe(0));
  game.emulator.write('\x1b[5;5Hscribble');
  await until(() => expect(game.emulator.text).toContain('scribble'));
  game.type('\x0c');
  await until(() => expect(game.emulator.text).not.toContain('scribble'));
});

test('a window of no size or a huge one is given a usable picture', () => {
  const { session } = start();
  session.resize(0, 0);
  expect(session.display).toMatchObject({ columns: 80, rows: 24 });
  session.resize(65535, 65535);
  expect(session.display).toMatchObject({ columns: 1000, rows: 300 });
  session.resize(80, 24);
});

test('play follows the size of its output, ends on a signal, and leaves no listeners', async () => {
  const { input, output, emulator } = memoryTerminal({ columns: 100, rows: 30 });
  const listeners = () =>
    [input, output].map((stream) => stream.eventNames().map((name) => stream.listenerCount(name)));
  const [found, before] = [emulator.state, listeners()];
  const stop = new AbortController();
  const playing = play(MAP, { input, output, signal: stop.signal });
  await until(() => expect(emulator.pixels(0, 23)[1]).not.toBe(-1));
  expect(emulator.pixels(99, 29)[1]).toBe(-1);
  Object.assign(output, { columns: 100, rows: 30 }).emit('resize');
  await until(() => expect(emulator.pixels(99, 29)[1]).not.toBe(-1));
  stop.abort();
  await playing;
  expect([emulator.state, listeners()]).toEqual([found, before]);
});

test.each(['input', 'output'] as const)('play ends when its %s breaks', async (which) => {
  const terminal = memoryTerminal();
  terminal.emulator.reply = () => {};
  const playing = play(MAP, terminal);
  terminal[which].destroy(new Error('reset'));
  await expect(playing).resolves.toMatchObject({ outcome: 'playing' });
});

test('an abort during the first write ends play', async () => {
  const { input, output, emulator } = memoryTerminal();
  const found = emulator.state;
  const stop = new AbortController();
  const { write } = output;
  output.write = (data) => {
    const result = write.call(output, data);
    stop.abort();
    return result;
  };
  await play(MAP, { input, output, signal: stop.signal });
  await emulator.settle();
  expect(emulator.state).toEqual(found);
});

test('the library refuses what only looks like a stream', async () => {
  const { input, output } = memoryTerminal();
  const map = library.loadMap('dungeon');
  await expect(library.play(map, { input: { read() {} }, output })).rejects.toThrow('input must be a Node stream');
  await expect(library.play(map, { input, output: { write() {} } })).rejects.toThrow('output must be a Node stream');
});
