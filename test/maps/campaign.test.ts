import { readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { playBack, unpackMap } from '../../src/app/content.ts';
import { openMap, saveMap } from '../../src/app/saves/parts.ts';
import { Room } from '../../src/app/session/room.ts';
import { loadNext } from '../../src/engine/maps/load.ts';
import { packMap } from '../../src/engine/maps/pack.ts';
import { parseRecording } from '../../src/engine/recording/reader.ts';
import { recordInMemory } from '../../src/engine/recording/writer.ts';
import { IDLE, USE } from '../../src/engine/sim/intent.ts';
import { hashGame } from '../../src/engine/sim/snapshot.ts';
import { disk, loadMap } from '../../src/hosts/node/disk.ts';
import { Saver } from '../../src/hosts/node/save.ts';
import { errorsOf, folderWith, png, withToml } from '../support/maps.ts';

const CAMPAIGN = `version = 1
title = "The mill"
before = """
The wheel has
stopped.

Find out why."""
after = "It turns again."
carry = ["health", "tools", "counters"]

[[levels]]
map = "levels/yard"
before = "The yard."

[[levels]]
map = "levels/loft.txt"
hidden = true

[[levels]]
map = "levels/cellar.txt"
after = "Dry at last."
`;

const TRAP = 'T = { on-enter = [{ hurt = 30 }, { count = "traps" }] }';
const FILES = {
  'mill.toml': CAMPAIGN,
  'levels/yard.txt': withToml(`next = "town"\nangle = 0\n[legend]\n${TRAP}`, '#@wkT>#'),
  'levels/loft.txt': '#@.>#',
  'levels/cellar.txt': withToml(`angle = 0\n[legend]\n${TRAP}\nW = { wall = "w.png" }`, 'W@T..>#'),
  'levels/w.png': png(2, 2, () => 0x123456),
};

test('a campaign gives its levels in order, whatever they name as next, and passes over hidden ones', () => {
  const first = loadMap(folderWith(FILES)('mill.toml'));
  const last = loadNext(first);
  expect(
    [first, last].map(({ name, campaign: { title, level, before, after } }) => [title, level, name, before, after]),
  ).toEqual([
    ['The mill', 1, 'yard', ['The wheel has stopped.\n\nFind out why.', 'The yard.'], []],
    ['The mill', 3, 'cellar', [], ['Dry at last.', 'It turns again.']],
  ]);
  expect([last.next, loadNext(last)]).toEqual([undefined, undefined]);
});

test('a go leads to a hidden level, whose exit leads on; or out of the campaign', () => {
  const first = loadMap(folderWith(FILES)('mill.toml'));
  const loft = loadNext(first, 'loft');
  expect([loft.campaign.level, loadNext(loft).name]).toEqual([2, 'cellar']);
  expect(loadNext(first, 'town').campaign).toBeUndefined();
});

test('a level is chosen by number or by name, and a plain list of packaged maps will do', () => {
  const path = folderWith({ 'two.toml': 'levels = ["town", "tower"]' })('two.toml');
  expect(['2', 'Tower'].map((level) => loadMap(path, { level }).id)).toEqual(Array(2).fill(loadMap('tower').id));
  expect(errorsOf(() => loadMap(path, { level: '3' }))).toEqual([
    '1:1: there is no level "3"; this campaign has 1 to 2',
  ]);
});

test('a campaign as Windows saves it is the same', () => {
  const path = folderWith({ ...FILES, 'windows.txt': `\ufeff${CAMPAIGN.replaceAll('\n', '\r\n')}` });
  expect(loadMap(path('windows.txt')).campaign.before).toEqual(loadMap(path('mill.toml')).campaign.before);
});

test.each([
  ['version = 2\nchapters = 1', '1:11: this campaign is for a later version; upgrade raycast-term'],
  ['title = "x"', '1:1: a campaign needs a level that is not hidden: [[levels]], then map = "cellar.txt"'],
  ['levels = ["town", "gone.txt"]', '1:19: the map "gone.txt" is neither beside this campaign nor packaged'],
  ['levels = ["c.toml"]', '1:11: this is a campaign, and a level must be a map'],
  ['[[levels]]\nbefore = "x"', '1:1: a level needs a map, such as map = "cellar.txt"'],
  ['carry = ["helth"]\nlevels = ["town"]', '1:10: unknown carry "helth"; did you mean "health"?'],
])('bad campaign %#', (text, error) => {
  expect(errorsOf(() => loadMap(folderWith({ 'c.toml': text })('c.toml')))).toEqual([error]);
});

/** Walks on, and presses Space at each closing screen, until the last level's first trap. */
function playToTheCellar(map, listeners = []) {
  const room = new Room({ add() {}, remove() {} }, map, { listeners });
  room.join({ name: 'Ada', pausing: false, notify() {}, intent: () => ({ ...IDLE, walk: 100, buttons: USE }) });
  for (let tick = 0; tick < 600 && room.game.counters.traps !== 2; tick++) room.tick(0);
  return room;
}

test('what is listed carries over, and a recording holds it without the files', () => {
  const path = folderWith(FILES);
  const { writer, text } = recordInMemory();
  const { game } = playToTheCellar(loadMap(path('mill.toml')), [writer]);
  expect([game.map.name, game.players[0].health, game.tools, game.keys]).toEqual(['cellar', 40, ['sword'], []]);
  rmSync(path('levels'), { recursive: true });
  const playback = playBack(parseRecording(text(), 'run.rec')).seek(Infinity);
  expect([playback.divergence, hashGame(playback.game)]).toEqual([undefined, hashGame(game)]);
});

test('another try at a level starts with what was brought to it', () => {
  const room = playToTheCellar(loadMap(folderWith(FILES)('mill.toml')));
  room.advance();
  expect([room.map.name, room.game.players[0].health, room.game.counters]).toEqual(['cellar', 70, { traps: 1 }]);
});

test('a pack and a saved run keep their place in the campaign', () => {
  const { map } = playToTheCellar(loadMap(folderWith(FILES)('mill.toml')));
  const pack = packMap(map);
  expect(Object.keys(pack.files).sort()).toEqual(['levels/cellar.txt', 'levels/w.png', 'mill.toml']);
  for (const copy of [unpackMap(pack), openMap(saveMap(map), disk)])
    expect([copy.id, copy.campaign.level]).toEqual([map.id, 3]);
});

test('what is built is never saved over the campaign', () => {
  const path = folderWith(FILES)('mill.toml');
  expect(() => new Saver(path, loadMap(path))).toThrow(/mill\.toml/);
  expect(readFileSync(path, 'utf8')).toBe(CAMPAIGN);
});
