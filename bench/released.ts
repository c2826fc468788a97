import { execSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { createGame } from '../dist/engine/game.js';
import { loadMap } from '../dist/engine/maps/load.js';
import { bundle } from '../scripts/bundle.ts';
import { frames, HORDE, horde, mean, ROUNDS, race } from './race.ts';
import { table, target } from './report.ts';
import { fixedWalk } from './walk.ts';

const COMMIT = '62df528';
const FOLDER = `node_modules/.cache/${COMMIT}`;

/** `frames` and `horde`, in the terms of that commit's source. */
const ENTRANTS = `
import { addPlayer, createGame } from './${FOLDER}/src/game/game.ts';
import { wake } from './${FOLDER}/src/game/monsters.ts';
import { tick } from './${FOLDER}/src/game/tick.ts';
import { parseMap } from './${FOLDER}/src/maps/load.ts';
import { Screen } from './${FOLDER}/src/screen/screen.ts';
import { DEFAULT_TOLERANCE, Encoder } from './${FOLDER}/src/terminal/encoder.ts';

export function frames(text, walk) {
  const game = createGame(parseMap(text));
  const player = addPlayer(game, '');
  const screen = new Screen(160, 48);
  const encoder = new Encoder(160, 48, { colors: 'truecolor', blocks: 'both' });
  return () => {
    tick(game, [walk[game.ticks]]);
    encoder.encode(screen.draw(game, player, { minimap: 'pane' }, game.ticks), DEFAULT_TOLERANCE);
  };
}

export function horde({ grid, things, start, intent }) {
  const game = createGame({ ...parseMap(grid), things });
  const player = addPlayer(game, '', start);
  for (const monster of game.things.near(18, 18, 18)) wake(game, monster);
  tick(game, []);
  return () => {
    player.health = 100;
    tick(game, [intent]);
  };
}`;

/** Takes the first release's source from git, and bundles a program of it. Returns that file. */
export async function bundleReleased(name: string, source: string): Promise<string> {
  mkdirSync(FOLDER, { recursive: true });
  execSync(`git archive ${COMMIT} src maps package.json tsconfig.json | tar -x -C ${FOLDER}`);
  const file = resolve(`${FOLDER}/dist/cli/${name}.cjs`);
  mkdirSync(`${FOLDER}/dist/cli`, { recursive: true });
  await bundle(source, file);
  return file;
}

/** The command of the first release. */
export const releasedCommand = (): Promise<string> => bundleReleased('command', `import './${FOLDER}/src/cli/main.ts'`);

/** Today's frame and tick beside those of the first release. */
export async function benchReleased(): Promise<void> {
  const file = await bundleReleased('entrants', ENTRANTS);
  const released = createRequire(file)(file);
  const dungeon = loadMap('dungeon');
  const walk = fixedWalk(dungeon, ROUNDS);
  const [frame, oldFrame, tick, oldTick] = race(() => [
    frames(createGame(dungeon), (at) => walk[at]),
    released.frames(readFileSync('maps/dungeon.txt', 'utf8'), walk),
    horde(),
    released.horde(HORDE),
  ]).map(mean);
  table(
    `Beside ${COMMIT}: means of ${ROUNDS}, in ms`,
    ['', 'now', 'then'],
    [
      ['a frame at 160×48', frame.toFixed(3), oldFrame.toFixed(3)],
      ['a tick of 200 monsters', tick.toFixed(3), oldTick.toFixed(3)],
    ],
  );
  target(`a frame over that of ${COMMIT}`, frame / oldFrame, 'at most', 1.1, '×');
  target(`a tick of 200 monsters over that of ${COMMIT}`, tick / oldTick, 'at most', 1.1, '×');
}
