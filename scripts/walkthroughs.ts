// Remakes test/walkthroughs/NAME.rec for the levels named, or for all of the campaign's. Run it after changing a map or a rule.

import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { loadMap } from '../src/app/content.ts';
import { createGame } from '../src/engine/game.ts';
import type { LoadedMap } from '../src/engine/maps/load.ts';
import { addPlayer } from '../src/engine/sim/calls/players.ts';
import type { Simulation } from '../src/engine/sim/game.ts';
import { type Intent, TICKS_PER_SECOND } from '../src/engine/sim/intent.ts';
import { Recorder } from '../src/hosts/node/recorder.ts';
import { perform, playThrough } from './bot/bot.ts';
import { Pilot } from './bot/pilot.ts';

function play(map: LoadedMap, recorder?: Recorder): Simulation {
  const game = createGame(map);
  const pilot = new Pilot(game, addPlayer(game, 'you'));
  recorder?.started(game, map);
  perform(pilot, playThrough(pilot), ([intent]: Intent[]) =>
    recorder?.ticked(game, new Map([[pilot.player.id, intent]])),
  );
  return game;
}

const levels = loadMap('campaign').campaign?.levels.map(({ map }) => map.name) ?? [];

for (const name of process.argv.length > 2 ? process.argv.slice(2) : levels) {
  const map = loadMap(name);
  // A rehearsal, so that a failure leaves the old recording as it was.
  play(map);
  const file = fileURLToPath(new URL(`../test/walkthroughs/${name}.rec`, import.meta.url));
  // A recorder would keep it as a backup.
  rmSync(file, { force: true });
  const recorder = new Recorder(file);
  const { ticks, kills, secrets, totals, players } = play(map, recorder);
  recorder.close();
  console.log(
    `${name}: won in ${Math.round(ticks / TICKS_PER_SECOND)} s with ${players[0].health} health,`,
    `${kills} of ${totals.kills} kills, ${secrets} of ${totals.secrets} secrets`,
  );
}
