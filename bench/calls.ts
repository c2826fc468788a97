import { createGame, type Frame, parseMap, renderFrame } from 'raycast-term/core';
import * as content from '../dist/app/content.js';
import { TICKS_PER_SECOND } from '../dist/engine/sim/intent.js';
import { fixedText } from '../test/support/fixed-maps.ts';
import { meanOfFastest, table, target } from './report.ts';
import { fixedWalk, toInput } from './walk.ts';

/** Each turn draws this many frames in a row, as an agent would, and then makes each call on all of them. */
const TURN = 10;
/** A turn starts each second. */
const TURNS = 15;
/** The walk is run this many times, and each call counts at its fastest. That leaves out compiling, and other programs. */
const RUNS = 5;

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

/** The milliseconds of each call along the walk, by name. */
function measure(inputs: readonly ReturnType<typeof toInput>[]): Map<string, number[]> {
  const times = new Map([DRAWING, ...Object.keys(CALLS), AGENT].map((name): [string, number[]] => [name, []]));
  const timed = <T>(name: string, call: () => T): T => {
    const start = performance.now();
    const result = call();
    times.get(name)?.push(performance.now() - start);
    return result;
  };
  const map = parseMap(fixedText('dungeon'));
  const [game, agent] = [createGame(map), createGame(map)];
  for (let first = 0; first < inputs.length; first += TICKS_PER_SECOND) {
    const turn = inputs.slice(first, first + TURN);
    const frames = turn.map((input) => {
      game.step(input);
      return timed(DRAWING, () => renderFrame(game, { columns: 160, rows: 48 }));
    });
    for (const input of turn) {
      timed(AGENT, () => renderFrame(agent.step(input), { columns: 160, rows: 60, viewOnly: true }).pixels());
    }
    for (const [name, call] of Object.entries(CALLS)) {
      // A large PNG takes as long as all the rest together, so one a turn is enough.
      for (const frame of name === 'png(6)' ? frames.slice(-1) : frames) timed(name, () => call(frame));
    }
    for (const input of inputs.slice(first + TURN, first + TICKS_PER_SECOND)) {
      game.step(input);
      agent.step(input);
    }
  }
  return times;
}

/** What each of a frame's members costs, beside drawing that frame. */
export function benchCalls(): void {
  const inputs = fixedWalk(content.parseMap(fixedText('dungeon')), TURNS * TICKS_PER_SECOND).map(toInput);
  const runs = Array.from({ length: RUNS }, () => measure(inputs));
  const times = new Map(
    [...runs[0].keys()].map((name) => [name, meanOfFastest(runs.map((run) => run.get(name) ?? []))]),
  );
  const ratio = (name: string): number => Number(times.get(name)) / Number(times.get(DRAWING));
  table(
    `A frame's calls at 160×48: means of ${TURNS * TURN} frames, each the fastest of ${RUNS} runs`,
    ['', 'ms', 'Over drawing', 'Target'],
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
