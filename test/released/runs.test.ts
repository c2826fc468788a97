// Saved runs, records and settings. The maps' own files are gone from where the runs say that they were.

import { loadMap, parseMap, play } from 'raycast-term';
import * as core from 'raycast-term/core';
import { expect, onTestFinished, test } from 'vitest';
import { runInPty } from '../support/pty.ts';
import { memoryTerminal, until } from '../support/terminal.ts';
import { copyOf, exploredCells, shows, storedText } from './support.ts';

/** Carries on from a stored run, through the library. `now` gives the game that is being played. */
async function resume(home, map) {
  const { input, output, emulator, columns, rows } = memoryTerminal();
  const stop = new AbortController();
  const seen = new Map();
  const ended = play(map, {
    state: copyOf(`0.2.0/homes/${home}/state/raycast-term/progress`)('.'),
    continue: true,
    rules: [{ id: 'watch', tick: (game) => void seen.set('game', game) }],
    input,
    output: Object.assign(output, { columns, rows }),
    signal: stop.signal,
  });
  const quit = () => {
    stop.abort();
    return ended;
  };
  onTestFinished(quit);
  await Promise.race([ended, until(() => expect(seen.size).toBe(1))]);
  return { emulator, type: (keys) => input.write(keys), now: () => seen.get('game'), quit };
}

/** Runs the command for a player whose folders are stored. */
function command(home, ...args) {
  const path = copyOf(`0.2.0/homes/${home}`);
  return runInPty(args, { cwd: path('.'), env: { XDG_STATE_HOME: path('state'), XDG_CONFIG_HOME: path('config') } });
}

/** Clicks an item of the menu that is showing. */
async function choose({ emulator, type }, label) {
  await shows(emulator, label);
  const row = emulator.text.split('\n').findIndex((line) => line.includes(label));
  type(`\x1b[<0;40;${row + 1}M`);
}

/** The library finds a run by the path of its map, so the campaign is given the path that it had. */
function keep() {
  const names = ['keep.toml', 'gate.txt', 'hall.txt'];
  const files = Object.fromEntries(names.map((name) => [`/tmp/player/${name}`, storedText(`0.2.0/maps/${name}`)]));
  return core.loadMap('/tmp/player/keep.toml', { files });
}

test("a run on the second level of a player's own campaign", async () => {
  const game = await (await resume('keep', keep())).quit();
  expect(game).toMatchObject({ name: 'The hall', score: 200, keys: ['red'], player: { x: 8.75, y: 1.5, health: 55 } });
  expect(game.things.map(({ kind }) => kind)).toEqual(['exit']);
  expect(exploredCells(game)).toBe(30);
});

test.each([
  ['Back to the red key', ['red'], 3.816],
  ['Restart level', [], 2.5],
])('its checkpoint "%s"', async (label, keys, x) => {
  const run = await resume('keep', keep());
  run.now().hurt(run.now().players[0].id, 1000);
  await choose(run, label);
  await until(() => expect(run.now().outcome).toBe('playing'));
  const game = await run.quit();
  expect(game).toMatchObject({ name: 'The hall', score: 100, keys, player: { x: expect.closeTo(x), health: 100 } });
});

test('a run of the packaged campaign', async () => {
  const game = await (await resume('campaign', loadMap('campaign'))).quit();
  expect(game).toMatchObject({ name: 'The dungeon', keys: ['red'], player: { x: expect.closeTo(7.4155), y: 30.5 } });
  expect(exploredCells(game)).toBe(203);
  game.end('won');
  expect(game.next().name).toBe('The tower');
});

test('a descent', async () => {
  const game = await (await resume('descent', loadMap('descent-42'))).quit();
  expect(game).toMatchObject({ name: 'Floor 1 of descent 42', tools: ['sword'], player: { x: expect.closeTo(5.8) } });
  expect(game.ticks).toBeGreaterThan(212);
  expect(exploredCells(game)).toBe(88);
  game.end('won');
  const next = game.next().step({ walk: 1 }, 240);
  expect([next.name, next.player.x > 11]).toEqual(['Floor 2 of descent 42', true]);
});

test('an open world with a block built in it', async () => {
  const world = parseMap('+++\n[terrain]\nseed = 0\n+++\n', { file: '/tmp/player/explore-0' });
  const game = await (await resume('world', world)).quit();
  expect(game.name).toBe('World 0');
  expect(game.player).toMatchObject({ x: expect.closeTo(789.316), y: expect.closeTo(825.175), z: 9.5, angle: 308 });
  expect([game.block(790, 823, 10), exploredCells(game)]).toEqual(['stone', 857]);
});

test.each([
  ['keep', /red.*\$200|\$200.*red/],
  ['world', 'stone'],
])('--continue finds the run "%s"', async (home, status) => {
  await shows(command(home, '--continue').emulator, status);
});

test('every run of a player is listed', async () => {
  const run = command('records');
  await choose(run, 'Saved runs');
  await shows(run.emulator, /The pond[\s\S]*The pond/);
});

test('records', async () => {
  const run = command('records');
  await choose(run, 'Records');
  for (const record of [/The gate.*0:00/, /Old boot +1 /, /The descent +floor 1, with retries/])
    await shows(run.emulator, record);
});

test('settings', async () => {
  const run = command('records');
  await choose(run, 'Settings');
  for (const setting of [/azerty/i, /Turn.*125/, /Mouse.*125/]) await shows(run.emulator, setting);
});

test('a run of a game that the library had already stepped', async () => {
  const path = copyOf('0.2.0/homes/library');
  const env = { XDG_STATE_HOME: path('state') };
  const run = runInPty(['--continue', '--save', 'out.txt'], { cwd: path('.'), env });
  await shows(run.emulator, '? help');
  run.type('\x03');
  expect(await run.exited).toBe(0);
  expect(core.createGame(loadMap(path('out.txt'))).block(5, 2, 0)).toBe('stone');
});
