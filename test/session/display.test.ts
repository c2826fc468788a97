import { expect, test } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { TICK } from '../../src/app/session/loop.ts';
import { PIXELS } from '../../src/engine/cells/cells.ts';
import { createGame } from '../../src/engine/game.ts';
import { showMessage } from '../../src/engine/sim/calls/messages.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { IDLE, TURN_RATE } from '../../src/engine/sim/intent.ts';
import { step } from '../../src/engine/sim/step.ts';
import { Screen } from '../../src/engine/ui/screen.ts';
import { Display, type DisplayOptions } from '../../src/hosts/terminal/display.ts';
import { DEFAULT_TOLERANCE } from '../../src/hosts/terminal/output/encoder.ts';
import { ASK_STATUS, COARSE, Pacer } from '../../src/hosts/terminal/output/pacer.ts';
import { Terminal } from '../../src/hosts/terminal/terminal.ts';
import { cellsOf } from '../support/screens.ts';
import { memoryTerminal } from '../support/terminal.ts';

const PLAIN = parseMap('########\n#......#\n#@.....#\n#......#\n########');
const TORCHLIT = parseMap('########\n#..t...#\n#@.....#\n#..t...#\n########');
/** Bytes a millisecond. */
const [FAST, SLOW] = [5000, 16];
const TURN = { ...IDLE, turn: TURN_RATE };

/** A display on a simulated clock, behind a link whose rate its pacer already knows. */
function watch(
  map: typeof PLAIN,
  rate: number,
  options: Partial<DisplayOptions> = {},
  link: 'local' | 'remote' = 'remote',
) {
  const game = createGame(map);
  const player = addPlayer(game, 'viewer');
  const { input, output, emulator } = memoryTerminal();
  emulator.reply = () => {};
  const terminal = new Terminal({ input, output, colors: 'truecolor' });
  terminal.open(() => {});
  terminal.pacer = new Pacer(rate, link);
  const display = new Display(terminal, { columns: 80, rows: 24, ...options });
  let sizes: number[] = [];
  output.write = (frame: Buffer) => {
    emulator.write(frame);
    if (frame.includes(ASK_STATUS)) sizes.push(frame.length - ASK_STATUS.length);
    return true;
  };

  const screen = new Screen();
  function draw(picture, clock) {
    screen.draw(picture, game, player, { minimap: 'off' }, clock);
    return screen.staleAt;
  }

  /** Plays for some ticks, and returns the sizes of the frames sent. */
  function play(ticks: number, intents = [IDLE], ticksAFrame = 1) {
    sizes = [];
    for (let n = 1; n <= ticks; n++) {
      step(game, new Map(game.players.map(({ id }, i) => [id, intents[i] ?? IDLE])));
      if (n % ticksAFrame === 0)
        display.present({ revision: game.revision, view: { game, player }, draw }, game.ticks * TICK);
    }
    return sizes;
  }

  /** The most that a channel on the terminal differs from the game as it is, left of a column. */
  async function error(clock = game.ticks, columns = 80) {
    await emulator.settle();
    const grid = cellsOf(game, player, { minimap: 'off' }, { clock });
    let most = 0;
    for (const [i, glyph] of grid.glyph.entries()) {
      if (glyph !== PIXELS || i % 80 >= columns) continue;
      const [top, bottom] = emulator.pixels(i % 80, Math.floor(i / 80));
      for (const shift of [0, 8, 16]) {
        const off = (a: number, b: number) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255));
        most = Math.max(most, off(top, grid.fg[i]), off(bottom, grid.bg[i]));
      }
    }
    return most;
  }
  return { game, player, display, play, error, pacer: terminal.pacer };
}

const sum = (sizes: number[]) => sizes.reduce((a, b) => a + b, 0);

test('on a slow link a resting picture is made exact in small slices, and then nothing is sent', async () => {
  const { play, error } = watch(PLAIN, SLOW);
  play(120, [TURN]);
  play(30);
  expect(await error()).toBeGreaterThan(0);
  const slices = play(600);
  expect(slices.length).toBeGreaterThan(20);
  expect(Math.max(...slices)).toBeLessThan(2 * SLOW * TICK);
  expect(await error()).toBe(0);
  expect(play(600)).toEqual([]);
});

test('it is made exact although another player moves in view all the while, and again after a message', async () => {
  const { game, player, play, error } = watch(PLAIN, 4 * SLOW);
  addPlayer(game, 'other', { ...player, x: 5.5, y: 3.2 });
  play(300, [IDLE, TURN]);
  expect(await error(game.ticks, 40)).toBe(0);
  showMessage(game, player, 'Hello');
  play(300);
  expect(await error()).toBe(0);
});

test('what stands still is mended although something near takes all of the link', async () => {
  const { game, player, play, error } = watch(PLAIN, SLOW / 2);
  play(180, [TURN]);
  const [x, y] = [Math.cos(player.angle + 0.3), Math.sin(player.angle + 0.3)];
  addPlayer(game, 'other', { ...player, x: player.x + 0.7 * x, y: player.y + 0.7 * y });
  const pace = (walk: number) => play(6, [IDLE, { ...TURN, walk }]);
  pace(30);
  expect(await error(game.ticks, 16)).toBeGreaterThan(DEFAULT_TOLERANCE);
  for (let n = 0; n < 20; n++) pace(n % 2 ? 30 : -30);
  expect(await error(game.ticks, 16)).toBeLessThanOrEqual(DEFAULT_TOLERANCE);
});

test('a local terminal that lags gets fewer frames, never coarser ones', async () => {
  const { play, error } = watch(PLAIN, 100, {}, 'local');
  let frames = 0;
  for (let n = 0; n < 90; n++) {
    if (play(1, [TURN]).length === 0) continue;
    frames++;
    expect(await error()).toBeLessThanOrEqual(DEFAULT_TOLERANCE);
  }
  expect(frames).toBeGreaterThan(5);
  expect(frames).toBeLessThan(45);
});

test('by a torch the picture is made exact once, and then each flicker is one ordinary frame', async () => {
  const { play, error } = watch(TORCHLIT, FAST);
  // The eighth tick after the first is the first at rest. The scenery still stands as the first frame had it.
  play(9);
  expect(await error(1)).toBe(0);
  play(51);
  const flickers = play(120);
  expect(flickers.length).toBeGreaterThan(0);
  for (let n = 0; n < 12; n++) {
    play(1);
    expect(await error()).toBeGreaterThan(0);
    expect(await error()).toBeLessThanOrEqual(DEFAULT_TOLERANCE);
  }
  const exact = watch(TORCHLIT, FAST, { quality: 'exact' });
  exact.play(60);
  expect(sum(flickers)).toBeLessThan(sum(exact.play(120)) / 3);
});

test.each([false, true])('torches take about a tenth of a slow link (someone moving behind: %s)', (company) => {
  const { game, player, play } = watch(TORCHLIT, SLOW);
  if (company) addPlayer(game, 'other', { ...player, x: 1.25, y: 3.5 });
  play(400, [IDLE, TURN]);
  const share = sum(play(900, [IDLE, TURN])) / (900 * TICK * SLOW);
  expect(share).toBeGreaterThan(0.05);
  expect(share).toBeLessThan(0.12);
});

test('exact quality gives up frames, never colours', async () => {
  const { play, error } = watch(PLAIN, 200, { quality: 'exact' });
  let frames = 0;
  for (let n = 0; n < 60; n++) {
    if (play(1, [TURN]).length === 0) continue;
    frames++;
    expect(await error()).toBe(0);
  }
  expect(frames).toBeGreaterThan(1);
  expect(frames).toBeLessThan(30);
});

test.each([
  { ticksAFrame: 1, cpuBound: false },
  { ticksAFrame: 6, cpuBound: true },
])(
  'on a slow link, a frame in $ticksAFrame ticks from a shared host is cpuBound: $cpuBound',
  ({ ticksAFrame, cpuBound }) => {
    const { play, display, pacer } = watch(PLAIN, FAST, { sharesHost: true });
    pacer.fit = () => {};
    pacer.tolerance = COARSE + 8;
    play(30, [TURN], ticksAFrame);
    expect(display.sender.encoder.cpuBound).toBe(cpuBound);
  },
);

test('a host that falls behind makes moving pictures coarser only if it is shared', async () => {
  const errors = [];
  for (const sharesHost of [false, true]) {
    const { play, error } = watch(PLAIN, FAST, { sharesHost });
    play(30, [TURN], 3);
    errors.push(await error());
  }
  expect(errors[0]).toBeLessThanOrEqual(DEFAULT_TOLERANCE);
  expect(errors[1]).toBeGreaterThan(DEFAULT_TOLERANCE);
  expect(errors[1]).toBeLessThanOrEqual(COARSE);
});
