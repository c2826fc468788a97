import { expect, test } from 'vitest';
import { memoryStore } from '../../src/app/saves/store.ts';
import { codeOf, HALL, open, openPrivate, YARD } from './lobby-support.ts';

test('a private room is entered only by its code, however that is typed, and is as it was left', async () => {
  const { join, lobby } = open({ maps: [HALL, YARD] });
  const [ann, bob] = [join('ann'), join('bob')];
  openPrivate(ann, 'Yard');
  const code = codeOf(ann);
  ann.build();
  bob.press('v');
  expect(bob.text()).toMatch(/ann +Yard \(private\)/);
  expect(bob.text()).not.toContain(code);
  bob.press('x');
  bob.say('/join BBBBBB');
  expect(bob.heard()).toBe('No room has that code.');
  ann.press('ctrl-c');
  await lobby.save();
  expect(lobby.rooms.byCode(code).live).toBeUndefined();
  bob.click('Join with a code');
  bob.type(` ${code.slice(0, 3)}-${code.slice(3)}`.toLowerCase());
  expect([bob.session.view.game.edits.length, lobby.rooms.public[1].live.game.edits.length]).toEqual([1, 0]);
});

test('at the limit, a new private room takes the place of an empty one, but never of one with something built', () => {
  const { join, lobby } = open({ maps: [HALL, YARD], maxRooms: 1 });
  const [ann, bob] = [join('ann'), join('bob')];
  openPrivate(ann);
  const first = codeOf(ann);
  openPrivate(bob);
  expect(bob.heard()).toBe('There is no room for more.');
  ann.say('/lobby');
  openPrivate(bob, 'Yard');
  expect(lobby.rooms.byCode(first)).toBeUndefined();
  bob.build();
  bob.say('/lobby');
  openPrivate(ann);
  expect(ann.heard()).toBe('There is no room for more.');
});

test('a player tells their private rooms by their codes, and can close one that is empty', async () => {
  const { join, lobby, run, saves } = open({ maps: [HALL, YARD], persistent: true });
  const [ann, bob] = [join('ann', { key: 'a' }), join('bob')];
  const codes = [0, 1, 2].map(() => {
    openPrivate(ann, 'Yard');
    ann.build();
    run(300);
    return lobby.find('ann').room.info.code;
  });
  openPrivate(ann);
  expect(ann.heard()).toContain('press Del');
  bob.say(`/join ${codes[0]}`);
  run(20 * 60);
  expect(ann.text()).toMatch(new RegExp(codes.join('.*'), 's'));
  for (const downs of [2, 3]) ann.press('home', ...Array(downs).fill('down'), 'delete', 'down', 'enter');
  expect(ann.heard()).toBe('Somebody is in that room.');
  await lobby.save();
  expect(saves.list().filter(({ id }) => id.includes('backup'))).toMatchObject([
    { summary: { built: true, room: { code: codes[1] } } },
  ]);
  expect(codes.map((code) => Boolean(lobby.rooms.byCode(code)))).toEqual([true, false, true]);
  openPrivate(ann);
  expect(ann.session.view).toBeDefined();
});

test('the private room of a name’s owner never makes way', () => {
  const { join } = open({ maps: [HALL, YARD], persistent: true, maxRooms: 1 });
  const [ann, bob] = [join('ann', { key: 'a' }), join('bob')];
  openPrivate(ann);
  ann.press('ctrl-c');
  openPrivate(bob);
  expect(bob.heard()).toBe('There is no room for more.');
});

test('a guest’s solo world with a building never makes way, and one without becomes a backup', async () => {
  const { join, lobby, saves } = open({ maps: [YARD], solo: true, persistent: true, maxRooms: 1 });
  for (const name of ['ann', 'bob', 'cy']) {
    const player = join(name, { guestCode: name });
    if (name === 'ann') player.build();
    else player.wander();
    player.press('ctrl-c');
    await lobby.save();
  }
  const backups = saves.list().filter(({ id }) => id.includes('backup'));
  expect(backups.map(({ summary }) => summary.room.owner)).toEqual(['code bob']);
  expect(join('ann', { guestCode: 'ann' }).session.view.game.edits).toHaveLength(1);
});

test.each([
  ['place', { persistent: true }],
  ['solo world', { solo: true }],
])('many visits from one address do not push out the %s of a guest at another', (_, options) => {
  const { join } = open({ maps: [YARD], ...options });
  const visit = (guestCode, network) => {
    const guest = join('ann', { guestCode, network });
    const state = guest.wander();
    guest.connection.end('no answer');
    return state;
  };
  const [ann, first] = [visit('ann', 'home'), visit('first', 'school')];
  for (let n = 0; n < 100; n++) visit(`code${n}`, 'school');
  expect(join('ann', { guestCode: 'ann', network: 'home' }).state()).toEqual(ann);
  expect(join('ann', { guestCode: 'first', network: 'school' }).state()).not.toEqual(first);
});

test('past the limit on backups, a room with a building stays open', () => {
  const texts = new Map(Array.from({ length: 1000 }, (_, n) => [`games/room-x-backup-${n}/game.json`, '']));
  const { join, lobby, run } = open({ maps: [HALL, YARD], store: memoryStore(texts) });
  const ann = join('ann');
  openPrivate(ann, 'Yard');
  ann.build();
  ann.say('/lobby');
  run();
  ann.press('home', 'down', 'down', 'delete', 'down', 'enter');
  expect([ann.heard(), lobby.rooms.all.length]).toEqual([expect.stringContaining('stays open'), 3]);
});
