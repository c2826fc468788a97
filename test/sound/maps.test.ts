import { expect, test } from 'vitest';
import { loadMap, unpackMap } from '../../src/app/content.ts';
import { createGame } from '../../src/engine/game.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { packMap } from '../../src/engine/maps/pack.ts';
import { ATTACK, USE } from '../../src/engine/sim/intent.ts';
import { soundOf } from '../../src/engine/sim/map.ts';
import { sounds, startGame } from '../support/games.ts';
import { errorsOf, located, withToml } from '../support/maps.ts';
import { silentWav } from './support.ts';

const load = (toml: string, files = {}) =>
  loadMap('game/map.txt', {}, memoryFiles({ 'game/map.txt': withToml(toml, '####', '#@.#', '####'), ...files }));
const WAV = silentWav(800);

test('a weapon sounds as it says, or else by its kind', () => {
  const fired = (weapon: string) => {
    const toml = `tools = ["gun"]\n[sounds]\nZap = "sine: c5"\n[legend]\np = { sprite = "wand", tool = "gun", weapon = ${weapon} }`;
    return sounds(startGame('@..p', toml).run(1, { buttons: ATTACK }));
  };
  const weapons = ['{ reach = 2 }', '{ reach = 20 }', '{ shoots = "bolt" }', '{ reach = 20, sound = "ZAP" }'];
  expect(weapons.flatMap(fired)).toEqual(['swing', 'pistol', 'shoot', 'zap']);
});

test('things have their own sounds', () => {
  const own = 'alert = "beep", attack = "go", hurt = "empty", death = "smash"';
  const { run } = startGame('@m', `[legend]\nm = { thing = "skeleton", health = 40, sounds = { ${own} } }`);
  const heard = sounds([...run(120), ...run(120, { buttons: ATTACK })]);
  expect(new Set(heard)).toEqual(new Set(['beep', 'go', 'hurt', 'swing', 'empty', 'smash']));
  const item = startGame('@g', '[legend]\ng = { thing = "gem", sounds = { take = "ammo" } }');
  expect(sounds(item.run(30, { walk: 100 }))).toEqual(['ammo']);
  const sign = startGame('@s', '[legend]\ns = { thing = "sign", says = "Hi", sounds = { talk = "beep" } }');
  expect(sounds(sign.run(1, { buttons: USE }))).toEqual(['beep']);
});

test('a rule brings sounds, which are checked, and code can name only those that exist', () => {
  const { game, run } = startGame('@.', '', { rules: [{ id: 'gun', sounds: { zap: 'sine: c5', door: WAV } }] });
  game.api.sound('zap');
  expect(sounds(game.events)).toEqual(['zap']);
  expect(soundOf(game, 'door').data).toBe(WAV);
  game.api.run([{ music: 'boss' }]);
  run(1);
  expect(game.music).toBe('boss');
  expect(() => game.api.sound('zapp')).toThrow('there is no sound "zapp"; did you mean "zap"?');
  expect(() => game.api.run([{ music: 'bos' }])).toThrow('did you mean "boss"?');
  expect(() => startGame('@.', '', { rules: [{ id: 'gun', sounds: { zap: '\nsine: h5' } }] })).toThrow(
    'the rule "gun": sounds.zap, line 2, column 7: "h5" is no note',
  );
});

test('a name that stands for nothing is an error at its place', () => {
  expect(errorsOf(() => load('music = "dungon"\n[legend]\n"." = { on-enter = [{ sound = "zap" }] }'))).toEqual([
    '2:9: unknown sound "dungon"; did you mean "dungeon"?',
    expect.stringMatching(/^4:\d+: unknown sound "zap"; define it under \[sounds\]/),
  ]);
});

test.each([
  [undefined, 'there is no such file'],
  ['ID3 and more', 'neither WAV nor Ogg Vorbis'],
  [WAV.subarray(0, 30), 'damaged or empty'],
  [silentWav(0), 'damaged or empty'],
  ['OggS', 'damaged or empty'],
  [`OggS${'\0'.repeat(22)}\x01\x13OpusHead${'\0'.repeat(20)}`, 'not Vorbis'],
  [silentWav(60, { format: 2 }), 'compressed WAV'],
  [silentWav(60, { channels: 6 }), '6 channels'],
  [silentWav(60, { rate: 1 }), 'sample rate is 1 Hz'],
  [silentWav(8000 * 301), 'limit of 300 seconds'],
  [silentWav(4 << 20), 'limit of 8 MB'],
])('bad file %# is a warning, is not packed, and leaves the built-in effect', (file, message) => {
  const map = load('[sounds]\ndoor = "door.wav"', file === undefined ? {} : { 'game/door.wav': file });
  expect(located(map.problems)).toEqual([
    expect.stringMatching(`^3:8: the sound "door.wav" is left out: .*${message}`),
  ]);
  expect(Object.keys(packMap(map).files)).toEqual(['map.txt']);
  expect(map.files).toContain('game/door.wav');
  expect(soundOf(createGame(map), 'door')).toBe(map.content.sounds.get('door'));
});

test('the files of one map have a limit together, and each counts once', () => {
  const long = silentWav(8000 * 250);
  const files = { 'game/a.wav': long, 'game/b.wav': long, 'game/c.wav': long };
  const { problems } = load('music = "a.wav"\n[sounds]\na = "a.wav"\nb = "b.wav"\nc = "c.wav"', files);
  expect(located(problems)).toEqual([expect.stringMatching(/^6:5: .*at most 12 MB and 600 seconds/)]);
});

test('a fault in notes is shown where it is, in the map or in their own file', () => {
  const toml = '[sounds]\na = "harp: c h"\nb = """\ntempo 90\n  harp: c h\n"""\nc = "tune.notes"';
  const { problems } = load(toml, { 'game/tune.notes': '\ufefftempo 90\r\n\r\nharp: c d h' });
  expect(problems.map(({ file, line, column, severity }) => `${severity} ${file}:${line}:${column}`)).toEqual([
    'warning game/map.txt:3:14',
    'warning game/map.txt:6:11',
    'warning game/tune.notes:3:11',
  ]);
});

test('a packed map holds its sounds, those of included files, and the music of its campaign', () => {
  const files = memoryFiles({
    'game/campaign.toml': 'music = "Theme.notes"\n[[levels]]\nmap = "levels/one.txt"',
    'game/Theme.notes': 'harp: c e g',
    'game/levels/one.txt': withToml('include = "../shared/all.toml"', '####', '#@>#', '####'),
    'game/shared/all.toml': 'music = "Drone.wav"\n[sounds]\nzap = { file = "zap.wav", volume = 50 }',
    'game/shared/Drone.wav': silentWav(20_000),
    'game/shared/zap.wav': WAV,
  });
  const map = unpackMap(JSON.parse(JSON.stringify(packMap(loadMap('game/campaign.toml', {}, files)))));
  const game = createGame(map);
  expect(map.warnings).toEqual([]);
  expect(map.campaign.titleMusic.data).toBe('harp: c e g');
  expect(soundOf(game, map.music).data).toHaveLength(40_044);
  expect(soundOf(game, 'zap')).toMatchObject({ data: new Uint8Array(WAV), volume: 0.5 });
});
