import { readFileSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { CONTENT, exploreMap, playBack } from '../../src/app/content.ts';
import { createGame, resumeGame } from '../../src/engine/game.ts';
import { parseRecording } from '../../src/engine/recording/reader.ts';
import { recordInMemory } from '../../src/engine/recording/writer.ts';
import { setBlock } from '../../src/engine/sim/calls/blocks.ts';
import { addPlayer, removePlayer, restorePlayer } from '../../src/engine/sim/calls/players.ts';
import { IDLE, type Intent } from '../../src/engine/sim/intent.ts';
import { hashGame, takeSnapshot } from '../../src/engine/sim/snapshot.ts';
import { step } from '../../src/engine/sim/step.ts';
import { loadMap } from '../../src/hosts/node/disk.ts';
import { Recorder, readRecording } from '../../src/hosts/node/recorder.ts';
import { summarize } from '../support/games.ts';
import { folderWith, parseMap, png, withToml } from '../support/maps.ts';

const HALL = '######\n#@..>#\n######\n';
const ARENA = parseMap('#########\n#@...m..#\n#..$....#\n#m....D.#\n#########\n');
const hold = (ticks: number, intent: Partial<Intent>): Intent[] => Array(ticks).fill({ ...IDLE, ...intent });

/** The second player does the mirror image of the first. */
function playOn(recorder, game, intents: Intent[]) {
  for (const intent of intents) {
    const all = new Map(game.players.map(({ id }, i) => [id, i ? { ...intent, turn: -intent.turn } : intent]));
    step(game, all);
    recorder.ticked(game, all);
  }
  return game;
}

function play(recorder, map, intents: Intent[], { places = [undefined], ...options } = {}) {
  const game = createGame(map, options);
  for (const at of places) addPlayer(game, 'you', at);
  recorder.started(game, map);
  return playOn(recorder, game, intents);
}

function expectSame(recording, game, rules?) {
  const playback = playBack(recording, rules).seek(Infinity);
  expect([recording.warnings, hashGame(playback.game)]).toEqual([[], hashGame(game)]);
  expect(playback.summary).toMatchObject({ divergedAt: null, cutShort: false });
}

test('any play of one or two is replayed to the last bit, with no snapshot', () => {
  const within = (most: number) => fc.integer({ min: -most, max: most });
  const intent = fc.record({
    walk: within(100),
    strafe: within(100),
    turn: within(900),
    look: within(200),
    buttons: fc.nat(63),
    lag: fc.option(fc.nat(20), { nil: undefined }),
  });
  const runs = fc.array(fc.tuple(fc.integer({ min: 1, max: 120 }), intent), { minLength: 3 });
  const settings = fc.record({
    seed: fc.nat(),
    peaceful: fc.boolean(),
    respawn: fc.boolean(),
    difficulty: fc.constantFrom('easy', 'hard'),
  });
  const property = fc.property(
    runs,
    settings,
    fc.array(within(3600), { minLength: 1, maxLength: 2 }),
    (runs, settings, angles) => {
      const { writer, text } = recordInMemory();
      const places = angles.map((tenths, i) => ({ ...ARENA.start, x: 1.5 + i, y: 2.25, angle: tenths / 10 }));
      const game = play(
        writer,
        ARENA,
        runs.flatMap(([ticks, held]) => hold(ticks, held)),
        { ...settings, places },
      );
      expectSame(parseRecording(text()), game);
      expect(text()).not.toMatch(/^state/m);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a sword that does one point less is noticed in the second of its first blow', () => {
  const { writer, text } = recordInMemory();
  const map = parseMap(withToml('[legend]\nm = { thing = "ogre", speed = 0, damage = 0 }', '####', '#@m#', '####'));
  const game = play(writer, map, [...hold(130, {}), ...hold(170, { buttons: 2 })]);
  expectSame(parseRecording(text()), game);
  const sword = CONTENT.tools.get('sword').weapon;
  sword.damage--;
  onTestFinished(() => void sword.damage++);
  expect(summarize(parseRecording(text())).divergedAt).toBe(3);
});

test('an ending is checked too, though it falls between seconds', () => {
  const { writer, text } = recordInMemory();
  const game = play(writer, parseMap('####\n#@>#\n####'), hold(40, { walk: 100 }));
  expect(game.outcome).toBe('won');
  expect(summarize(parseRecording(text().replaceAll(' 100 ', ' 0 '))).divergedAt).toBe(1);
});

test('the last fraction of a second is checked, before a restart and before the end', () => {
  const { writer, text } = recordInMemory();
  for (const walk of [100, 50]) play(writer, parseMap(HALL), hold(10, { walk }));
  const divergedAt = (changed) => summarize(parseRecording(text().replace(changed, '\n10 0 '))).divergedAt;
  expect(['nothing', '\n10 100 ', '\n10 50 '].map(divergedAt)).toEqual([null, 1, 1]);
});

test('it begins from a resumed run, and from a level to which something was carried', () => {
  const before = play(recordInMemory().writer, ARENA, hold(100, { walk: 100, buttons: 2 }));
  const { writer, text } = recordInMemory();
  const resumed = resumeGame(ARENA, takeSnapshot(before));
  writer.started(resumed, ARENA);
  playOn(writer, resumed, hold(100, { turn: 90, buttons: 2 }));
  expectSame(parseRecording(text()), resumed);

  const next = createGame(ARENA);
  restorePlayer(next, addPlayer(next, 'you'), { health: 33 });
  writer.started(next, ARENA);
  playOn(writer, next, hold(70, { walk: 30 }));
  expectSame(parseRecording(text()), next);
  expect(text().match(/^map /gm)).toHaveLength(1);
});

test('it follows players who join and leave, and a change made between ticks', () => {
  const { writer, text } = recordInMemory();
  const moves = hold(70, { walk: 60, turn: 40 });
  const game = play(writer, ARENA, moves, { respawn: true });
  addPlayer(game, 'guest');
  playOn(writer, game, moves);
  removePlayer(game, game.players[0]);
  playOn(writer, game, moves);
  setBlock(game, { x: 7, y: 1, z: 0 }, 1);
  writer.changed(game);
  playOn(writer, game, moves);
  expectSame(parseRecording(text()), game);
});

test('rules in code are named, and must be given again', () => {
  const rules = [{ id: 'armour', damage: () => 1 }];
  const { writer, text } = recordInMemory();
  const game = play(writer, ARENA, hold(400, {}), { rules });
  expectSame(parseRecording(text()), game, rules);
  const without = playBack(parseRecording(text())).seek(Infinity);
  expect(() => without.summary).toThrow('had the rule "armour"');
  expect(without.divergence).toBeDefined();
});

test('the file can be played after every tick, has one line for each held input, and is closed at the end', () => {
  const file = folderWith({})('a.rec');
  const recorder = new Recorder(file);
  const game = play(recorder, parseMap(HALL), hold(3, { turn: -5, buttons: 2 }));
  for (let ticks = 1; ticks <= 56; ticks++) {
    playOn(recorder, game, [IDLE]);
    expect(readFileSync(file, 'utf8').split('}\n').at(-1)).toBe(`3 0 0 -5 0 2\n${ticks} 0 0 0 0 0\n`);
  }
  expect(readRecording(file)).toMatchObject({ ticks: 59, cutShort: expect.stringContaining('cut short') });
  recorder.close();
  expect(readFileSync(file, 'utf8')).toMatch(/\n56 0 0 0 0 0\nhash \w{16}\nend\n$/);
});

test('it holds several games, each with its map’s images and flags, and needs no other file', () => {
  const blocked = HALL.replace('..', 'XX');
  const path = folderWith({
    'maps/one.txt': blocked,
    'maps/art/w.png': png(2, 2, () => 0x123456),
    'maps/two.txt': withToml('[legend]\nW = { wall = "art/w.png" }', 'W@.>W'),
  });
  const recorder = new Recorder(path('a.rec'));
  const maps = [
    loadMap(path('maps/one.txt'), { walls: '#' }),
    loadMap(path('maps/one.txt')),
    loadMap(path('maps/two.txt')),
  ];
  for (const map of maps) play(recorder, map, hold(70, { walk: 100 }));
  play(recorder, loadMap('dungeon'), []);
  const last = play(recorder, exploreMap(5), hold(60, { walk: 100, turn: 50, look: -80, buttons: 8 }));
  recorder.close();
  rmSync(path('maps'), { recursive: true });
  const recording = readRecording(path('a.rec'));
  expectSame(recording, last);
  expect(summarize(recording).levels.map(({ ticks, outcome }) => `${ticks} ${outcome}`)).toEqual([
    '70 won',
    '70 playing',
    '70 won',
    '0 playing',
    '60 playing',
  ]);
  expect(readFileSync(path('a.rec'), 'utf8')).not.toContain(path('maps'));
});

test('refuses at once a file that is something else, or cannot be made', () => {
  const path = folderWith({ 'hall.txt': HALL });
  expect(() => new Recorder(path('hall.txt'))).toThrow('exists and is not a recording');
  expect(readFileSync(path('hall.txt'), 'utf8')).toBe(HALL);
  expect(() => new Recorder(path('.'))).toThrow('is not a recording');
  expect(() => new Recorder(path('nowhere/a.rec'))).toThrow('ENOENT');
});

test('at a limit it stops, says so, and leaves a file that opens', () => {
  const file = folderWith({})('a.rec');
  const [map, notices] = [parseMap(HALL), []];
  const recorder = new Recorder(file, (text) => notices.push(text));
  const game = play(recorder, map, hold(2, {}));
  for (let games = 2; games <= 2001; games++) recorder.started(game, map);
  playOn(recorder, game, [IDLE]);
  expect(notices).toEqual(['Recording stopped: it reached the limit of 2000 games']);
  expect(() => recorder.close()).toThrow('stops early');
  expect(readRecording(file)).toMatchObject({ ticks: 2, cutShort: expect.stringContaining('cut short') });
});
