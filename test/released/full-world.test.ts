import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readOldSave } from '../../src/app/migrations/saved-games.ts';
import { openRoom } from '../../src/app/saves/saved-game.ts';
import { resumeGame } from '../../src/engine/game.ts';
import { MAX_CHANGED_BLOCKS, packEdit } from '../../src/engine/sim/edits.ts';
import { hashValue } from '../../src/engine/sim/hash.ts';
import { BREAK, IDLE } from '../../src/engine/sim/intent.ts';
import { step } from '../../src/engine/sim/step.ts';
import { here, storedText } from './support.ts';

test('in a full world of 0.2.0, a placed block can be broken, which gives its entry back', () => {
  const folder = '0.2.0/homes/world/state/raycast-term/progress';
  const id = readdirSync(here(folder)).find((name) => name.startsWith('run-'));
  const [header, second, map] = storedText(`${folder}/${id}`).split('\n');
  // The stored player is made to look up at the one block that they placed. The rest are added far away.
  const run = JSON.parse(second);
  const { state } = run.snapshot;
  for (let n = 1; n < MAX_CHANGED_BLOCKS; n++)
    state.edits.push(packEdit({ x: n % 100, y: Math.floor(n / 100) % 100, z: 40 + Math.floor(n / 1e4), id: 1 }, true));
  state.players.find(({ id }) => id === run.player).pitch = 10;
  run.snapshot.hash = hashValue(state);

  const room = openRoom(readOldSave(id, [header, JSON.stringify(run), map].join('\n')));
  const game = resumeGame(room.map, room.from);
  step(game, new Map([[run.player, { ...IDLE, buttons: BREAK }]]));
  expect([game.world.get(790, 823, 10), game.edits.length]).toEqual([0, MAX_CHANGED_BLOCKS - 1]);
});
