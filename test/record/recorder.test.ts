import { appendFileSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createGame, type GameOptions } from '../../src/core/game.ts';
import { exploreMap } from '../../src/core/maps/generate/explore.ts';
import type { LoadedMap } from '../../src/core/maps/load.ts';
import { Playback, summarize } from '../../src/core/recording/playback.ts';
import { readRecording } from '../../src/core/recording/reader.ts';
import { addPlayer } from '../../src/core/sim/calls/players.ts';
import type { Game } from '../../src/core/sim/game.ts';
import { IDLE, type Intent } from '../../src/core/sim/intent.ts';
import type { Pose } from '../../src/core/sim/map.ts';
import { stepAlone } from '../../src/core/sim/step.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { Recorder } from '../../src/hosts/node/recorder.ts';
import { folderWith } from '../support/maps.ts';

const HALL = '######\n#@..>#\n######\n';
const ARENA = '#########\n#@...m..#\n#..$....#\n#m....D.#\n#########\n';
const hold = (ticks: number, intent: Partial<Intent>): Intent[] => Array(ticks).fill({ ...IDLE, ...intent });

function play(recorder: Recorder, map: LoadedMap, intents: Intent[], options: GameOptions & { at?: Pose } = {}) {
  const game = createGame(map, options);
  addPlayer(game, 'you', options.at);
  recorder.started(game, map);
  for (const intent of intents) {
    stepAlone(game, intent);
    recorder.ticked(game, [intent]);
  }
  return game;
}

function stateOf({ players: [{ x, y, z, angle, pitch, health }], awake, ticks, score, kills, edits, outcome }: Game) {
  const monsters = [...awake].map((thing) => [thing.x, thing.y, thing.health]);
  return { x, y, z, angle, pitch, health, monsters, ticks, score, kills, edits, outcome };
}
const replayed = (file: string) => stateOf(new Playback(readRecording(file)).seek(Infinity).game);

test('any play is replayed to the last bit', () => {
  const path = folderWith({ 'arena.txt': ARENA });
  const map = loadMap(path('arena.txt'));
  const within = (most: number) => fc.integer({ min: -most, max: most });
  const intent = fc.record({
    walk: within(100),
    strafe: within(100),
    turn: within(900),
    look: within(200),
    buttons: fc.nat(63),
  });
  const runs = fc.array(fc.tuple(fc.integer({ min: 1, max: 120 }), intent), { minLength: 3 });
  const property = fc.property(runs, fc.nat(), fc.boolean(), within(3600), (runs, seed, peaceful, tenths) => {
    const recorder = new Recorder(path('a.rec'));
    const at = { ...map.start, y: 2.25, angle: tenths / 10 };
    const game = play(
      recorder,
      map,
      runs.flatMap(([ticks, held]) => hold(ticks, held)),
      { seed, peaceful, at },
    );
    recorder.close();
    expect(replayed(path('a.rec'))).toEqual(stateOf(game));
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('the file is whole after every tick, with one line for each run', () => {
  const path = folderWith({ 'hall.txt': HALL });
  const recorder = new Recorder(path('a.rec'));
  const game = play(recorder, loadMap(path('hall.txt')), hold(3, { turn: -5, buttons: 2 }));
  for (let ticks = 1; ticks <= 101; ticks++) {
    recorder.ticked(game, [IDLE]);
    expect(readFileSync(path('a.rec'), 'utf8').split('}\n')[1]).toBe(`3 0 0 -5 0 2\n${ticks} 0 0 0 0 0\n`);
  }
  recorder.close();
});

test('holds several games, and --walls only for the map that it was given for', () => {
  const path = folderWith({ 'one.txt': HALL.replace('..', 'XX'), 'two.txt': HALL.replace('..', 'XX') });
  const recorder = new Recorder(path('a.rec'), { walls: '#' });
  const first = loadMap(path('one.txt'), { walls: '#' });
  play(recorder, first, hold(5, { walk: 100 }));
  play(recorder, first, hold(70, { walk: 100 }));
  play(recorder, loadMap(path('two.txt')), hold(70, { walk: 100 }));
  play(recorder, loadMap(path('two.txt')), []);
  recorder.close();
  const summary = summarize(readRecording(path('a.rec')));
  expect(summary).toMatchObject({ ticks: 145, outcome: 'playing', mapChanged: false });
  expect(summary.levels.map(({ ticks, outcome }) => `${ticks} ${outcome}`)).toEqual([
    '5 playing',
    '70 won',
    '70 playing',
    '0 playing',
  ]);
});

test('finds its map after both have moved, and says if it has changed or gone', () => {
  const path = folderWith({ 'old/maps/hall.txt': HALL, 'old/runs/a.rec': '' });
  const recorder = new Recorder(path('old/runs/a.rec'));
  play(recorder, loadMap(path('old/maps/hall.txt')), hold(70, { walk: 100 }));
  recorder.close();
  renameSync(path('old'), path('new'));
  const open = () => new Playback(readRecording(path('new/runs/a.rec')));
  expect(open().seek(Infinity).summary).toMatchObject({ outcome: 'won', mapChanged: false });
  appendFileSync(path('new/maps/hall.txt'), '######\n');
  expect(open().summary.mapChanged).toBe(true);
  expect(open().warnings).toEqual([expect.stringMatching(/a\.rec:3:7: warning: the map .*hall\.txt has changed/)]);
  rmSync(path('new/maps/hall.txt'));
  expect(open).toThrow(/hall\.txt.*no such file/);
});

test('finds its map when it was recorded through a link to its folder', () => {
  const path = folderWith({ 'hall.txt': HALL, 'deep/runs/a.rec': '' });
  symlinkSync(path('deep/runs'), path('link'));
  const recorder = new Recorder(path('link/a.rec'));
  play(recorder, loadMap(path('hall.txt')), hold(70, { walk: 100 }));
  recorder.close();
  for (const name of ['link/a.rec', 'deep/runs/a.rec']) expect(replayed(path(name)).outcome).toBe('won');
});

test.each([
  ['a packaged map, by name', () => loadMap('dungeon'), { packaged: 'dungeon' }],
  ['an open world, which has no file', () => exploreMap(5), { text: expect.stringContaining('seed = 5') }],
])('records %s', (_, load, header) => {
  const file = folderWith({})('a.rec');
  const recorder = new Recorder(file);
  const game = play(recorder, load(), hold(60, { walk: 100, turn: 50, look: -80, buttons: 8 }));
  recorder.close();
  expect(readRecording(file).levels).toMatchObject([header]);
  expect(summarize(readRecording(file)).mapChanged).toBe(false);
  expect(replayed(file)).toEqual(stateOf(game));
});

test('refuses at once a file that is something else, or cannot be made', () => {
  const path = folderWith({ 'hall.txt': HALL });
  expect(() => new Recorder(path('hall.txt'))).toThrow('exists and is not a recording');
  expect(readFileSync(path('hall.txt'), 'utf8')).toBe(HALL);
  expect(() => new Recorder(path('.'))).toThrow('is not a recording');
  expect(() => new Recorder(path('nowhere/a.rec'))).toThrow('ENOENT');
});

test('at a limit it stops, says so, and leaves a file that opens', () => {
  const path = folderWith({ 'hall.txt': HALL });
  const map = loadMap(path('hall.txt'));
  const notices = [];
  const recorder = new Recorder(path('a.rec'), {}, (text) => notices.push(text));
  const game = play(recorder, map, hold(2, {}));
  for (let games = 2; games <= 2001; games++) recorder.started(game, map);
  recorder.ticked(game, [IDLE]);
  expect(notices).toEqual(['Recording stopped: it reached the limit of 2000 games']);
  expect(() => recorder.close()).toThrow('stops early');
  expect(readRecording(path('a.rec')).ticks).toBe(2);
});
