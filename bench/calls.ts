import { createGame, type Frame, loadMap, renderFrame } from 'raycast-term/core';
import * as content from '../dist/app/content.js';
import { table, target } from './report.ts';
import { fixedWalk, toInput } from './walk.ts';

const TICKS = 900;
/** A frame is drawn at every third tick, and every tenth frame is also made into a large PNG. */
const TICKS_A_FRAME = 3;
const FRAMES_A_LARGE_PNG = 10;

const DRAWING = 'renderFrame()';
const AGENT = "step() and a 160×120 view's pixels()";
const CALLS: Record<string, (frame: Frame) => unknown> = {
  'pixels()': (frame) => frame.pixels(),
  hash: (frame) => frame.hash,
  'ansi()': (frame) => frame.ansi(),
  'png()': (frame) => frame.png(),
  'png(6)': (frame) => frame.png(6),
  'text()': (frame) => frame.text(),
  'cells()': (frame) => frame.cells(),
  'depth()': (frame) => frame.depth(),
  'things()': (frame) => frame.things(),
};
/** The most that each may take, over drawing the frame. */
const TARGETS: Record<string, number> = {
  'pixels()': 0.5,
  hash: 0.5,
  'ansi()': 0.7,
  'png()': 3,
  'png(6)': 25,
  [AGENT]: 1.6,
};

/** The mean milliseconds of CPU time of each call along the walk, garbage collection included. */
function measure(inputs: readonly ReturnType<typeof toInput>[]): Map<string, number> {
  const sums = new Map<string, { ms: number; count: number }>();
  const timed = <T>(name: string, call: () => T): T => {
    const start = process.cpuUsage();
    const result = call();
    const { user, system } = process.cpuUsage(start);
    const { ms, count } = sums.get(name) ?? { ms: 0, count: 0 };
    sums.set(name, { ms: ms + (user + system) / 1000, count: count + 1 });
    return result;
  };
  const map = loadMap('dungeon');
  const [game, agent] = [createGame(map), createGame(map)];
  for (const [tick, input] of inputs.entries()) {
    game.step(input);
    if (tick % TICKS_A_FRAME !== 0) {
      agent.step(input);
      continue;
    }
    const frame = timed(DRAWING, () => renderFrame(game, { columns: 160, rows: 48 }));
    for (const [name, call] of Object.entries(CALLS)) {
      if (name !== 'png(6)' || tick % (TICKS_A_FRAME * FRAMES_A_LARGE_PNG) === 0) timed(name, () => call(frame));
    }
    timed(AGENT, () => renderFrame(agent.step(input), { columns: 160, rows: 60, viewOnly: true }).pixels());
  }
  return new Map([...sums].map(([name, { ms, count }]) => [name, ms / count]));
}

/** What each of a frame's members costs, beside drawing that frame. */
export function benchCalls(): void {
  const inputs = fixedWalk(content.loadMap('dungeon'), TICKS).map(toInput);
  // An unreported run lets the compiler settle.
  measure(inputs);
  const times = measure(inputs);
  const ratio = (name: string): number => Number(times.get(name)) / Number(times.get(DRAWING));
  table(
    `A frame's calls at 160×48: means of ${TICKS / TICKS_A_FRAME} frames of the walk`,
    ['', 'CPU ms', 'Over drawing', 'Target'],
    [...times].map(([name, ms]) => [
      name,
      ms.toFixed(2),
      `${ratio(name).toFixed(2)}×`,
      name in TARGETS ? `${TARGETS[name]}×` : '',
    ]),
  );
  for (const [name, limit] of Object.entries(TARGETS))
    target(`${name} over drawing`, ratio(name), 'at most', limit, '×');
}
