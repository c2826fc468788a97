import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createGame, loadMap, parseMap, play, replay } from '../../src/api/index.ts';
import { folderWith } from '../support/maps.ts';
import { spawnInPty } from '../support/pty.ts';
import { memoryTerminal, until } from '../support/terminal.ts';

const map = parseMap('+++\nangle = 0\nnext = "town"\ncarry = ["score"]\n+++\n#######\n#@$..>#\n#######');
const counting = { id: 'counting', tick: (game) => game.setHud('ticks', game.ticks > 5 ? 'Under way' : '') };

/** Plays until the rule above shows that time has passed, and quits. */
async function playBriefly(subject, options) {
  const { input, output, emulator } = memoryTerminal();
  const playing = play(subject, { input, output, ...options });
  await until(() => expect(emulator.text).toContain('Under way'));
  input.write('\x03');
  return playing;
}

test('play carries on with a game and its rules, and resolves to it', async () => {
  const game = createGame(map, { rules: [counting] }).step({ walk: 1 }, 4);
  game.addScore(7);
  expect(await playBriefly(game)).toBe(game);
  expect([game.ticks > 5, game.score, game.outcome, game.player.x]).toEqual([true, 7, 'playing', expect.closeTo(1.7)]);
  await expect(play(game, { seed: 1 })).rejects.toThrow(/keeps its own "seed"/);
});

test('play records and keeps a run only when asked', async () => {
  const path = folderWith({});
  const rules = [counting];
  const game = createGame(map, { rules, seed: 7 }).step({}, 1);
  const first = await playBriefly(game, { state: path('state'), record: path('run.rec') });
  expect(replay(readFileSync(path('run.rec'), 'utf8'), { rules }).hash()).toBe(first.hash());
  expect(readdirSync(path('state'))).not.toEqual([]);
  const second = await playBriefly(map, { rules, state: path('state'), continue: true });
  expect([second.snapshot().state.seed, second.players.length]).toEqual([first.snapshot().state.seed, 1]);
});

test('play saves in the usual state folder if its own cannot be written', async () => {
  const path = folderWith({ blocked: 'a file, where a folder is needed' });
  vi.stubEnv('XDG_STATE_HOME', path('usual'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const [rules, state] = [[counting], path('blocked/state')];
  await playBriefly(createGame(map, { rules, seed: 7 }).step({}, 1), { state });
  expect((await playBriefly(map, { rules, state, continue: true })).snapshot().state.seed).toBe(7);
});

test.each(['tick', 'on'])(
  'a rule that throws in %s gives the terminal back, and play rejects with it',
  async (hook) => {
    const { input, output, emulator } = memoryTerminal();
    const found = emulator.state;
    const error = new Error('mine');
    const tick = (game) => {
      if (game.ticks > 2) throw error;
    };
    const on = ({ type }) => {
      if (type === 'join') throw error;
    };
    const rule = hook === 'tick' ? { id: 'faulty', tick } : { id: 'faulty', on };
    await expect(play(map, { input, output, rules: [rule] })).rejects.toBe(error);
    await emulator.settle();
    expect(emulator.state).toEqual(found);
  },
);

test.each([
  ['shows the stack of a rule that throws', 'if (game.ticks > 9) throw new Error("mine")', 1],
  ['is given back after a signal', 'if (game.ticks === 9) process.kill(process.pid, "SIGTERM")', -15],
])('the process’s own terminal %s, and nothing is saved', async (_, body, status) => {
  const path = folderWith({});
  const source = `import { loadMap, play } from 'raycast-term';
    await play(loadMap('town'), { rules: [{ id: 'mine', tick: function myTick(game) { ${body} } }] });`;
  const env = { XDG_STATE_HOME: path('state') };
  const { emulator, exited } = spawnInPty(process.execPath, ['--input-type=module', '--eval', source], {
    env,
    rows: 50,
  });
  const found = emulator.state;
  expect(await exited).toBe(status);
  expect([emulator.state, /Error: mine\s+at .*myTick/.test(emulator.text)]).toEqual([found, status === 1]);
  expect(existsSync(path('state'))).toBe(false);
});

test('a recording follows a game through changes and into the next level', () => {
  const game = createGame(map, { recorded: true }).step({ walk: 1 }, 30);
  game.spawn('gem', { x: 3.5, y: 1.5 });
  const town = game.step({ walk: 1 }, 60).next().step({ turn: 1 }, 70);
  expect([game.outcome, town.name, town.score]).toEqual(['won', loadMap('town').name, 350]);
  expect(replay(town.recording()).hash()).toBe(town.hash());
  expect(replay(town.recording(), { ticks: 10 }).player.x).toBeCloseTo(2);
  expect(() => replay(town.recording().replace(/^(\d+) 0 0 233/m, '$1 0 0 200'))).toThrow(/diverged at second 3/);
  expect(() => town.next()).toThrow(/has been won/);
  expect(() => createGame(map).recording()).toThrow(/recorded: true/);
});

test.each([
  ['########\n##@   ##\n########', { cellWidth: 2 }],
  ['xxxx\nx@.x\nxxxx', { walls: 'x' }],
  ['#@.#', { level: 1 }],
])('a recording keeps the options that its map was read with', (text, options) => {
  const game = createGame(parseMap(text, options), { recorded: true }).step({ walk: 1 }, 70);
  expect(replay(game.recording()).hash()).toBe(game.hash());
});

test.each([0, 1.5, 9, '2'])('a cell width of %s, which no recording could hold, is refused', (cellWidth) => {
  expect(() => parseMap('#@.#', { cellWidth })).toThrow(/cellWidth must be a whole number from 1 to 8/);
});

test('a replay with its hashes taken out is warned of', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const text = createGame(map, { recorded: true }).step({}, 200).recording();
  replay(text);
  replay(text.replace(/^hash .*\n/gm, ''));
  expect(warn.mock.calls).toEqual([[expect.stringContaining('no hash')]]);
  warn.mockRestore();
});
