import { createGame, parseMap, renderFrame } from 'raycast-term/core';
import * as maps from '../dist/app/content.js';
import * as engine from '../dist/engine/game.js';
import { fixedText } from '../test/support/fixed-maps.ts';
import { frames, mean, ROUNDS, race } from './race.ts';
import { table, target } from './report.ts';
import { fixedWalk, toInput } from './walk.ts';

/** What the library's calls cost on the fixed walk, beside a frame of it. */
export function benchState(): void {
  const dungeon = maps.parseMap(fixedText('dungeon'));
  const walk = fixedWalk(dungeon, ROUNDS);
  const map = parseMap(fixedText('dungeon'));
  const inputs = walk.map(toInput);
  const walked = createGame(map);
  const sizes = inputs.map((input) => JSON.stringify(walked.step(input).snapshot()).length);
  const snapshot = walked.snapshot();

  const entrants = (): Record<string, () => unknown> => {
    const [blind, seeing] = [createGame(map), createGame(map)];
    return {
      'a whole frame at 160×48': frames(engine.createGame(dungeon), (at) => walk[at]),
      'clone()': () => walked.clone(),
      'hash()': () => walked.hash(),
      'snapshot()': () => walked.snapshot(),
      'createGame from a snapshot': () => createGame(map, { from: snapshot }),
      'step()': () => blind.step(inputs[blind.ticks]),
      'step() and the pixels of an 80×24 frame': () => renderFrame(seeing.step(inputs[seeing.ticks])).pixels(),
    };
  };
  const times = race(() => Object.values(entrants())).map(mean);
  table(
    `The library, in the dungeon: ${ROUNDS} of each`,
    ['', 'mean ms', 'a second'],
    Object.keys(entrants()).map((name, i) => [name, times[i].toFixed(3), (1000 / times[i]).toFixed(0)]),
  );
  target('the largest snapshot of the walk', Math.max(...sizes) / 1000, 'at most', 50, ' kB');
  target('a clone over a frame', times[1] / times[0], 'at most', 2, '×');
}
