import { expect, test } from 'vitest';
import { loadMap } from '../../src/app/content.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { end } from '../../src/engine/sim/calls/progress.ts';
import { codeOf, GRID, HALL, named, open, openPrivate, YARD } from './lobby-support.ts';

test.each([false, true])('games, places, settings and scores outlast a server (solo: %s)', async (solo) => {
  const options = { store: memoryStore(), persistent: true, maps: [HALL, YARD], solo };
  const first = open(options);
  const ann = first.join('ann', { key: 'a' });
  ann.press('down', 'enter');
  ann.build();
  const before = ann.wander();
  await ann.session.choose({ detail: 'sextant', keys: { jump: ['#'] } });
  first.lobby.find('ann').account.kills = 3;
  await first.lobby.save();

  const second = open(options);
  const { session, state } = second.join('ann', { key: 'a' });
  expect(state()).toEqual(before);
  expect([session.view.game.players.length, session.view.game.edits]).toEqual([1, ann.session.view.game.edits]);
  expect(session.view.game.edits).toHaveLength(1);
  expect(session.settings).toMatchObject({ detail: 'sextant', keys: { jump: ['#'] } });
  expect(second.lobby.find('ann').account.kills).toBe(3);
  expect(second.join('bob').session.settings.detail).toBe('half');
});

test('a room keeps the level that it has come to, and its old map if the file has changed', async () => {
  const options = { store: memoryStore(), persistent: true, maps: [named('Porch', 'next = "town"', '@>'), YARD] };
  const first = open(options);
  const [ann, bob] = [first.join('ann'), first.join('bob')];
  bob.press('down', 'enter');
  bob.build();
  ann.press('enter', 'w');
  ann.run(200);
  ann.press(' ');
  await first.lobby.save();
  const second = open({ ...options, maps: [options.maps[0], named('Yard', '', '@.')] });
  expect(second.join('ann').session.view.game.map.name).toBe(loadMap('town').name);
  expect(second.join('bob').session.view.game.edits).toHaveLength(1);
  expect(second.log).toEqual([expect.stringContaining('Yard.txt has changed')]);
});

test.each([true, false])('a campaign goes on from its level after a restart: persistent is %s', async (persistent) => {
  const level = (name: string) => `+++\nname = "${name}"\nangle = 0\n+++\n@>`;
  const files = memoryFiles({
    'tale.toml': `title = "Tale"\n${['a', 'b', 'c'].map((name) => `[[levels]]\nmap = "${name}.txt"\n`).join('')}`,
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.txt`, level(name)])),
  });
  const store = memoryStore();
  for (const name of ['a', 'b', 'c']) {
    const { join, lobby } = open({ store, persistent, maps: [loadMap('tale.toml', {}, files)] });
    const ann = join('ann');
    expect(ann.session.view.game.map.name).toBe(name);
    ann.press('w');
    ann.run(200);
    ann.press(' ');
    await lobby.save();
  }
});

test('each start warns that a room has an old map, until it is restarted', async () => {
  const options = { store: memoryStore(), persistent: true };
  const warnings = [];
  for (const [n, grid] of [GRID, '@.', '@.', '@.'].entries()) {
    const { join, lobby, log } = open({ ...options, maps: [named('Hall', '', grid)] });
    warnings.push(log.length);
    const ann = join('ann', { key: 'admin' });
    if (n === 2) ann.say('/restart');
    await lobby.save();
  }
  expect(warnings).toEqual([0, 1, 1, 0]);
});

test('a damaged room is kept as a backup and begins afresh', async () => {
  const texts = new Map();
  const options = { store: memoryStore(texts), persistent: true };
  const spoilers = [
    [/game\.json/, (text) => text.slice(0, 99)],
    [/game\.json/, () => 'null'],
    [/\/[\da-f]{16}/, (text) => text.replace('"health":70', '"health":71')],
  ];
  for (const [n, [which, spoil]] of spoilers.entries()) {
    const first = open(options);
    first.join(`p${n}`).wander();
    await first.lobby.save();
    const files = (id) => [...texts].filter(([name]) => name.startsWith(`games/${id}/`));
    for (const [name, text] of files('room-hall')) if (which.test(name)) texts.set(name, spoil(text));
    const spoilt = files('room-hall').map(([, text]) => text);
    const { log, join } = open(options);
    expect([log, join(`p${n}`).state().health]).toEqual([[expect.stringContaining(`backup-${n + 1}`)], 100]);
    expect(files(`room-hall-backup-${n + 1}`).map(([, text]) => text)).toEqual(spoilt);
  }
});

test.each([
  ['{', 'it is damaged'],
  ['{"format":"raycast-term server","version":1}', 'bans'],
  ['{"format":"raycast-term server","version":1,"people":[],"bans":[null],"rooms":[]}', 'bans'],
  ['{"format":"raycast-term server","version":3}', 'later version'],
])('a server.json of %s stops the server', (text, why) => {
  expect(() => open({ store: memoryStore(new Map([['server.json', text]])), persistent: true })).toThrow(why);
});

test('a damaged place is told in words, and the room goes on being saved', async () => {
  const texts = new Map();
  const options = { store: memoryStore(texts), persistent: true };
  const first = open(options);
  const ann = first.join('ann', { key: 'a' });
  ann.wander();
  ann.press('ctrl-c');
  await first.lobby.save();
  for (const [name, text] of texts) if (text.includes('"pose"')) texts.set(name, '{"pose":null}');
  const second = open(options);
  const again = second.join('ann', { key: 'a' });
  expect([again.heard(), again.state().health]).toEqual([expect.stringContaining('place here is damaged'), 100]);
  await second.lobby.save();
});

test('without --state, exactly the rooms with buildings are there at the next start', async () => {
  const options = { store: memoryStore(), maps: [HALL, YARD] };
  const first = open(options);
  const [ann, bob, cy] = ['ann', 'bob', 'cy'].map((name) => first.join(name));
  openPrivate(ann, 'Yard');
  const code = codeOf(ann);
  bob.press('down', 'enter');
  openPrivate(cy);
  for (const player of [ann, bob]) player.build();
  await first.lobby.save();
  const { rooms } = open(options).lobby;
  expect(rooms.all.map((room) => [room.info.code, room.open().game.edits.length])).toEqual([
    [undefined, 0],
    [undefined, 1],
    [code, 1],
  ]);
});

test('a won campaign begins again at level 1, with what was built there before the server stopped', async () => {
  const files = memoryFiles({
    'tale.toml': 'levels = ["a.txt", "b.txt"]',
    'a.txt': `+++\nname = "a"\nangle = 0\nbuild = true\n+++\n${GRID.replace('@...', '@..#')}`,
    'b.txt': '+++\nname = "b"\n+++\n@.>',
  });
  const options = { store: memoryStore(), persistent: true, maps: [loadMap('tale.toml', {}, files)] };
  const win = (player) => {
    end(player.session.view.game, 'won');
    player.run(200);
    player.press(' ');
    player.run(2);
    return player.session.view.game;
  };
  const first = open(options);
  const ann = first.join('ann');
  ann.build();
  const built = [...ann.session.view.game.edits];
  expect([built.length, win(ann).map.name]).toEqual([1, 'b']);
  await first.lobby.save();
  const game = win(open(options).join('ann'));
  expect([game.map.name, game.edits]).toEqual(['a', built]);
});

test('guests never push out an owner’s place, and absent players are neither read nor written', async () => {
  const memory = memoryStore();
  const traffic = [];
  const spy = (text) => void traffic.push(text ?? '');
  const store = {
    ...memory,
    read: (name) => spy(memory.read(name)) ?? memory.read(name),
    write: (name, text) => spy(text) ?? memory.write(name, text),
  };
  const first = open({ store, persistent: true });
  const ann = first.join('ann', { key: 'a' });
  const before = ann.wander();
  ann.press('ctrl-c');
  for (let n = 0; n < 120; n++) first.join(`guest${n}`).session.end();
  await first.lobby.save();
  expect(first.saves.read(first.saves.find('room-hall')).places.size).toBe(101);

  traffic.length = 0;
  const second = open({ store, persistent: true });
  const bob = second.join('bob');
  second.run(10);
  await second.lobby.save();
  expect(traffic.filter((text) => text.includes('"pose"'))).toEqual([]);
  bob.session.end();
  expect(second.join('ann', { key: 'a' }).state()).toEqual(before);
});

test('a store that fails is passed over, and players are told when all fail', async () => {
  const full = { ...memoryStore(), write: () => Promise.reject(new Error('the disk is full')) };
  const spare = { ...memoryStore(), modifiedAt: () => 1 };
  const options = { stores: [full, spare], persistent: true, maps: [YARD] };
  const first = open(options);
  first.join('ann', { key: 'a' }).build();
  await first.lobby.save();
  const { session } = open(options).join('ann', { key: 'b' });
  expect([session.name, session.view.game.edits.length]).toEqual(['ann-2', 1]);

  const { lobby, join } = open({ ...options, stores: [full] });
  const bob = join('bob');
  await lobby.save().catch(({ message }) => lobby.reportSaving(message));
  expect([bob.heard(), join('cy').heard()]).toEqual(Array(2).fill(expect.stringContaining('cannot save')));
});

test('without --state, a room that was restarted in an edited map is found again', async () => {
  const store = memoryStore();
  const edited = named('Yard', 'build = true', GRID.replace('@....', '@...#'));
  const { join, lobby } = open({ store, maps: [YARD], reload: () => edited });
  const ann = join('ann', { key: 'admin' });
  ann.say('/restart');
  ann.build();
  await lobby.save();
  expect(open({ store, maps: [edited] }).join('ann').session.view.game.edits).toHaveLength(1);
});
