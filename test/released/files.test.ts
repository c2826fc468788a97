// Recordings, game snapshots, maps and campaign files.

import { existsSync, readdirSync } from 'node:fs';
import { createGame, generateMap, loadMap } from 'raycast-term';
import { expect, test } from 'vitest';
import { factsOf, here, run, storedJson, storedText } from './support.ts';

/** The files of a stored folder that have an ending, as paths without it. */
const filesIn = (folder, ending) =>
  readdirSync(here(folder)).flatMap((name) =>
    name.endsWith(ending) ? `${folder}/${name.slice(0, -ending.length)}` : [],
  );

const RECORDINGS = ['0.1.0', '0.2.0'].flatMap((release) => filesIn(`${release}/recordings`, '.rec'));

test.each(RECORDINGS)('%s.rec plays to the same end', (name) => {
  expect(JSON.parse(run('replay', here(`${name}.rec`), '--json'))).toMatchObject(storedJson(`${name}.json`));
});

test.each(filesIn('0.2.0/snapshots', '.expected.json'))('%s.json opens, and plays on to the same end', (name) => {
  const { map, before, inputs, after } = storedJson(`${name}.expected.json`);
  // Any other map is a packaged one, which a program loads by its name.
  const file = here(`0.2.0/maps/${map}`);
  const game = createGame(loadMap(existsSync(file) ? file : map), { from: storedJson(`${name}.json`) });
  expect(factsOf(game)).toEqual(before);
  for (const [input, ticks] of inputs) game.step(input, ticks);
  expect(factsOf(game)).toEqual(after);
});

test('a campaign file leads from its first level to its last, and carries the score', () => {
  const gate = createGame(loadMap(here('0.2.0/maps/keep.toml'))).step({ walk: 1 }, 90);
  const hall = gate.next();
  expect([gate.name, gate.outcome, hall.name, hall.score]).toEqual(['The gate', 'won', 'The hall', 100]);
  hall.end('won');
  expect(hall.next()).toBeUndefined();
});

test.each(['yard', 'world'])('the saved %s opens, with every block that it lists', (name) => {
  const file = `0.1.0/saves/${name}.txt`;
  expect(JSON.parse(run('check', here(file), '--json'))).toMatchObject(storedJson(`0.1.0/saves/${name}.json`));
  const game = createGame(loadMap(here(file)));
  const changes = storedText(file)
    .match(/\[-?\d+, -?\d+, -?\d+, ".*"\]/g)
    .map((row) => JSON.parse(row));
  expect(changes.map(([x, y, z]) => [x, y, z, game.block(x, y, z)])).toEqual(changes);
});

test.each(['dungeon', 'cave', 'maze', 'town'])('a seed still gives the same %s', (kind) => {
  expect(generateMap(kind, { seed: 7 })).toBe(storedText(`0.1.0/generated/${kind}-7.txt`));
  expect(generateMap(kind, { width: 25, height: 17 })).toBe(storedText(`0.1.0/generated/${kind}-small.txt`));
});
