import { randomInt } from 'node:crypto';
import { expect, test } from 'vitest';
import { loadMap } from '../../src/app/content.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { textOf } from '../../src/engine/cells/glyphs.ts';
import { pack } from '../../src/engine/cells/pack.ts';
import { cellGeometry, Picture } from '../../src/engine/cells/picture.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { setBlock } from '../../src/engine/sim/calls/blocks.ts';
import { takeSnapshot } from '../../src/engine/sim/snapshot.ts';
import { folder, PLAYING, ssh, startServer } from '../ssh/support.ts';
import { codeOf, GRID, HALL, open, openPrivate, YARD } from './lobby-support.ts';

const maps = [HALL, YARD];

test('a browser keeps its private room and its mute under another name, also after a restart', async () => {
  const options = { store: memoryStore(), persistent: true, maps };
  const first = open(options);
  const web = first.join('ann', { device: 'd' });
  openPrivate(web);
  const code = codeOf(web);
  first.join('bob', { key: 'b' }).say('/mute ann');
  web.say('/lobby');
  await first.lobby.save();
  const { join } = open(options);
  const [renamed, bob] = [join('zed', { device: 'd' }), join('bob', { key: 'b' })];
  renamed.say('hello');
  expect([renamed.text(), bob.heard()]).toEqual([expect.stringContaining(code), undefined]);
});

test('after a restart, browsers have the names that they had, in whatever order they come', async () => {
  const options = { store: memoryStore(), persistent: true };
  const first = open(options);
  const players = ['a', 'b'].map((device) => first.join('ann', { device }));
  expect(players[1].session.notices.lines).toContain('The name ann is in use. You are ann-2 (guest).');
  first.lobby.stopping = true;
  for (const { connection } of players) connection.end('the server is stopping');
  await first.lobby.save();
  const { join } = open(options);
  expect(['b', 'a'].map((device) => join('ann', { device }).session.name)).toEqual(['ann-2 (guest)', 'ann (guest)']);
});

test('a keyless guest needs the code to see a private room again', () => {
  const { join } = open({ maps });
  const ann = join('ann');
  openPrivate(ann);
  const code = codeOf(ann);
  ann.connection.end('no answer');
  const next = join('ann');
  expect([next.session.view, next.text().includes(code)]).toEqual([undefined, false]);
  next.say(`/join ${code}`);
  next.say('/lobby');
  expect(next.text()).toContain(`(private) ${code}`);
});

test.each([false, true])('a keyless guest’s game needs its code, whatever the name: solo is %s', async (solo) => {
  const options = { store: memoryStore(), persistent: true, solo };
  const first = open(options);
  const ann = first.join('ann');
  const [, guestCode] = /ann\+(\w{8})/.exec(ann.heard());
  const before = ann.wander();
  ann.press('ctrl-c');
  await first.lobby.save();
  const { join, run } = open({ ...options, randomBelow: randomInt });
  const other = join('ann');
  expect([other.state().health, other.heard().includes(guestCode)]).toEqual([100, false]);
  other.press('ctrl-c');
  const elsewhere = join('anna', { guestCode, network: 'cafe' });
  expect(elsewhere.state()).toEqual(before);
  const back = join('ann', { guestCode });
  expect([back.state(), elsewhere.session.running]).toEqual([before, false]);

  // Only just after a dropped connection do the name and the address suffice, and the code is then not told.
  back.connection.end('no answer');
  const soon = join('ann');
  expect([soon.state(), soon.heard()]).toEqual([before, undefined]);
  soon.connection.end('no answer');
  run(121 * 60);
  expect(join('ann').state().health).toBe(100);
});

test('over ssh, the guest code is left on the terminal, and is given after the user name', async () => {
  const { port, lobby } = await startServer({ solo: true, state: folder() });
  const first = ssh(port, 'ann', { batch: false });
  await first.sees(PLAYING);
  lobby.find('ann').session.view.game.api.addScore(7);
  first.type('\x03');
  await first.exited;
  await ssh(port, /ann\+\w+/.exec(first.emulator.text.replaceAll('\n', ''))[0].slice(0, 12), { batch: false }).sees(
    PLAYING,
  );
  expect(lobby.find('ann').session.view.game.score).toBe(7);
});

test('the list of players keeps every column on a narrow screen, and marks a muted key under any name', () => {
  const { join } = open({ persistent: true });
  const bob = join('bob', { key: 'b' });
  const eve = join('eve', { key: 'e' });
  bob.say('/mute eve');
  eve.press('ctrl-c');
  join('evelyn-the-second', { key: 'e' }).session.presenter.roundTrip = 123;
  bob.press('v');
  const picture = new Picture(cellGeometry(40, 24));
  bob.session.top.draw(picture, 0);
  expect(textOf([...pack(picture).glyph])).toMatch(/Deaths +Round trip.*\(muted\) +Hall.* 0 +0 +0 +123 ms/);
});

test('a ban on a browser follows it, and spares the others at its address', () => {
  const { join } = open();
  const [bob, cy] = ['bob', 'cy'].map((name) => join(name, { device: name }));
  join('ann', { key: 'admin' }).say('/ban bob');
  expect([bob, cy, join('di')].map(({ session }) => session.running)).toEqual([false, true, true]);
  expect(() => join('robert', { device: 'bob', network: 'cafe' })).toThrow('banned');
});

test('one address cannot take all the private rooms, and an admin lists and closes them', () => {
  const { join, lobby } = open({ maps, maxRooms: 3 });
  const guests = ['a', 'b', 'c'].map((name) => join(name));
  for (const guest of guests) openPrivate(guest);
  expect(guests[2].heard()).toContain('Your address has all');
  openPrivate(join('d', { network: 'cafe' }));
  const [admin, code] = [join('ann', { key: 'admin' }), codeOf(guests[0])];
  admin.say('/rooms');
  admin.click(code);
  expect(lobby.rooms.private.map(({ size }) => size)).toEqual([2, 1, 1]);
  admin.say(`/close ${code}`);
  expect([guests[0].heard(), lobby.rooms.private.length]).toEqual(['ann closed the room.', 2]);
});

test('a released name goes to the next key, and a save writes only the accounts that changed', async () => {
  const texts = new Map();
  const options = { store: memoryStore(texts), persistent: true, maps };
  const first = open(options);
  for (let n = 0; n < 100; n++) first.join(`p${n}`, { key: `k${n}` }).session.end();
  const admin = first.join('ann', { key: 'admin' });
  await first.lobby.save();
  const before = new Map(texts);
  admin.say('/release p7');
  await first.lobby.save();
  expect([...texts.keys()].filter((name) => texts.get(name) !== before.get(name))).toHaveLength(1);
  const { join } = open(options);
  expect(['p7', 'p8'].map((name) => join(name, { key: 'new' }).session.name)).toEqual(['p7', 'p8-2']);
});

test('undo, after a restart, removes what one player placed and brings back what they broke', async () => {
  const options = { store: memoryStore(), persistent: true, maps: [YARD] };
  const first = open(options);
  const [bob, eve] = ['bob', 'eve'].map((name) => first.join(name, { key: name }).session.view);
  const { game } = bob;
  const [stone] = game.map.palette;
  const at = (x) => ({ x, y: 1, z: 0 });
  setBlock(game, at(6), stone, bob.player);
  setBlock(game, at(6), 0, eve.player);
  for (const x of [7, 8]) setBlock(game, at(x), stone, eve.player);
  setBlock(game, at(8), stone + 1, bob.player);
  expect(JSON.stringify(takeSnapshot(game))).not.toContain('eve eve');
  await first.lobby.save();

  const { join, lobby, saves } = open(options);
  const admin = join('ann', { key: 'admin' });
  const undo = (name) => {
    admin.say(`/undo ${name}`);
    admin.click(`Undo ${name}`);
    return [6, 7, 8].map((x) => admin.session.view.game.world.get(x, 1, 0));
  };
  expect(undo('eve')).toEqual([stone, 0, stone + 1]);
  expect([undo('bob'), admin.session.view.game.edits]).toEqual([[0, 0, 0], []]);
  await lobby.save();
  expect(saves.backupCount).toBe(2);
});

test('someone who joins a campaign late gets its opening text', () => {
  const files = memoryFiles({ 'tale.toml': 'before = "Once upon a time"\nlevels = ["a.txt"]', 'a.txt': GRID });
  const { join, run } = open({ maps: [loadMap('tale.toml', {}, files)] });
  join('ann');
  run(200);
  const bob = join('bob');
  run(2);
  expect(bob.text()).toContain('Once upon a time');
});

test('someone who joins at a later level gets the campaign’s opening and then the level’s, once', () => {
  const files = memoryFiles({
    'tale.toml': 'before = "Once upon a time"\nlevels = ["a.txt", { map = "a.txt", before = "Much later" }]',
    'a.txt': GRID,
  });
  const { join, run, lobby } = open({ maps: [loadMap('tale.toml', {}, files)] });
  const ann = join('ann');
  const read = ({ text, press }) => {
    const pages = [];
    for (run(30); text().includes('continue'); run(30)) {
      pages.push(/Once upon a time|Much later/.exec(text())[0]);
      press('enter');
    }
    return pages;
  };
  expect(read(ann)).toEqual(['Once upon a time']);
  lobby.rooms.public[0].live.goTo(loadMap('tale.toml', { level: '2' }, files));
  expect(read(ann)).toEqual(['Much later']);
  run(200);
  expect(read(join('bob'))).toEqual(['Once upon a time', 'Much later']);
});

test('a guest code beside an SSH key is said to be unused, and its guest plays on', () => {
  const { join } = open({ persistent: true });
  const ann = join('ann', { guestCode: 'k7m2pq4x' });
  const keyed = join('anna', { guestCode: 'k7m2pq4x', key: 'a' });
  expect([ann.session.running, keyed.heard()]).toEqual([true, expect.stringContaining('PubkeyAuthentication=no')]);
});
