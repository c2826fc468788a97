// What the benchmarks that time the engine have in common.

import { CONTENT, parseMap } from '../dist/app/content.js';
import { CellGrid } from '../dist/engine/cells/cells.js';
import { pack } from '../dist/engine/cells/pack.js';
import { cellGeometry, Picture } from '../dist/engine/cells/picture.js';
import { createGame } from '../dist/engine/game.js';
import { heal } from '../dist/engine/sim/calls/health.js';
import { addPlayer } from '../dist/engine/sim/calls/players.js';
import type { Simulation } from '../dist/engine/sim/game.js';
import { IDLE, type Intent } from '../dist/engine/sim/intent.js';
import type { Kind } from '../dist/engine/sim/kinds.js';
import { stepAlone } from '../dist/engine/sim/step.js';
import { Screen } from '../dist/engine/ui/screen.js';
import { wake } from '../dist/game/monsters/behaviour.js';
import { DEFAULT_TOLERANCE, Encoder } from '../dist/hosts/terminal/output/encoder.js';
import { TRAITS } from './walker.ts';

export const ROUNDS = 1200;
const TURN = 30;

/** A function that makes a game's next whole frame at 160×48. */
export function frames(game: Simulation, intentAt: (tick: number) => Intent): () => void {
  const player = game.players[0] ?? addPlayer(game, '');
  const screen = new Screen();
  const picture = new Picture(cellGeometry(160, 48));
  const grid = new CellGrid(160, 48);
  const encoder = new Encoder(160, 48, { colors: 'truecolor', blocks: 'both' }, TRAITS);
  return () => {
    stepAlone(game, intentAt(game.ticks));
    encoder.encode(pack(screen.draw(picture, game, player, { minimap: 'pane' }, game.ticks), grid), DEFAULT_TOLERANCE);
  };
}

/**
 * The milliseconds of each call of each entrant. They take turns, so that all of them meet the same load, and the
 * race is run twice, since the first lets the compiler settle.
 */
export function race(entrants: () => (() => void)[]): number[][] {
  const run = (steps: readonly (() => void)[]): number[][] => {
    const times = steps.map((): number[] => []);
    for (let done = 0; done < ROUNDS; done += TURN) {
      for (const [i, step] of steps.entries()) {
        for (let n = 0; n < TURN; n++) {
          const start = performance.now();
          step();
          times[i].push(performance.now() - start);
        }
      }
    }
    return times;
  };
  run(entrants());
  return run(entrants());
}

export const mean = (times: readonly number[]): number => times.reduce((sum, time) => sum + time) / times.length;

/** 200 monsters of four kinds among pillars, and a player who runs in circles. */
const HORDE = {
  grid: Array.from({ length: 36 }, (_, y) =>
    Array.from({ length: 36 }, (_, x) => (x % 5 === 2 && y % 5 === 2 ? '#' : '.')).join(''),
  ).join('\n'),
  things: Array.from({ length: 200 }, (_, i) => ({
    kind: CONTENT.kinds.get(['skeleton', 'bat', 'mage', 'ogre'][i % 4]) as Kind,
    x: 3.5 + (i % 20) * 1.5,
    y: 3.5 + 5 * Math.floor(i / 40) + (Math.floor(i / 20) % 2) * 2,
    z: 0,
    angle: 0,
  })),
  start: { x: 19.5, y: 19.5, z: 0, angle: 0, pitch: 0 },
  intent: { ...IDLE, walk: 100, turn: 100 },
};

/** A function that ticks the horde, all hunting. */
export function horde(): () => void {
  const game = createGame({ ...parseMap(HORDE.grid), things: HORDE.things });
  const player = addPlayer(game, '', HORDE.start);
  for (const monster of game.things.near(18, 18, 18)) wake(game.api, monster);
  stepAlone(game, IDLE);
  return () => {
    heal(game, player, 100);
    stepAlone(game, HORDE.intent);
    if (game.awake.length < 200) throw new Error(`only ${game.awake.length} monsters are awake`);
  };
}
