import { expect, test } from 'vitest';
import { memoryStore } from '../../src/app/saves/store.ts';
import { HALL, open, YARD } from './lobby-support.ts';

test('a name belongs to the first key that uses it, and one with no key is shown as a guest', () => {
  const { join } = open({ persistent: true });
  join('ann', { key: 'a' }).press('ctrl-c');
  const [rival, guest] = [join('Ａnn', { key: 'b' }), join('ann')];
  expect([rival.session.name, guest.session.name]).toEqual(['Ａnn-2', 'ann-3 (guest)']);
  expect(rival.text()).toContain('The name ann belongs to another SSH key');
  const [first, second] = [join('ann', { key: 'a' }), join('ann', { key: 'a' })];
  expect([first.connection.reason, second.session.name]).toEqual(['joined again from elsewhere', 'ann']);
  const names = Array.from({ length: 9 }, (_, i) => join(`n${i}`, { key: 'c' }).session.name);
  expect(names.slice(-2)).toEqual(['n7', 'n8 (guest)']);
});

test('a ban on an address lasts, and holds a key anywhere and strangers at its address, until it is lifted', async () => {
  const store = memoryStore();
  const first = open({ store, persistent: true });
  first.join('sister', { key: 's' });
  const bob = first.join('bob', { key: 'b' });
  first.join('ann', { key: 'admin' }).say('/ban-address bob');
  expect(bob.connection.reason).toBe('banned by ann');
  await first.lobby.save();

  const { join } = open({ store, persistent: true });
  for (const identity of [{ key: 'b', network: 'cafe' }, { key: 'new' }, {}]) {
    expect(() => join('robert', identity)).toThrow('banned');
  }
  expect([join('sister', { key: 's' }), join('cy', { network: 'cafe' })].map(({ session }) => session.running)).toEqual(
    [true, true],
  );
  join('ann', { key: 'admin' }).say('/unban bob');
  expect(join('bob', { key: 'b' }).session.name).toBe('bob');
});

test('the lobby’s lists show guests as guests', () => {
  const { join } = open({ persistent: true, maps: [HALL, YARD] });
  const ann = join('ann', { key: 'a' });
  join('bob');
  join('cy').press('enter');
  expect(ann.text()).toMatch(/Also here: bob \(guest\).*Hall +cy \(guest\)/s);
});

test('an admin gets into a full server', () => {
  const { join } = open({ maxPlayers: 1 });
  const bob = join('bob');
  expect(() => join('cy')).toThrow('full');
  join('ann', { key: 'admin' }).say('/kick bob');
  expect(bob.connection.reason).toBe('kicked by ann');
});

test('a ban disconnects all whom it would keep out', () => {
  const { join } = open({ persistent: true });
  const banned = [join('eve', { key: 'e' }), join('eve2', { key: 'e', network: 'cafe' }), join('eve3')];
  const others = [join('sister', { key: 's' }), join('cy', { network: 'cafe' }), join('ann', { key: 'admin' })];
  others[2].say('/ban-address eve');
  expect(others[2].heard()).toBe('eve and home are banned. Disconnected: eve, eve2, eve3 (guest).');
  expect(banned.map(({ connection }) => connection.reason)).toEqual(Array(3).fill('banned by ann'));
  expect(others.map(({ session }) => session.running)).toEqual([true, true, true]);
});

test.each(['ann\ufe0f', 'a\u{e0100}nn', '\u0301ann', 'an\u034fn', 'ann\u3164', 'ann\u2800', 'ann\u1161', 'ann\u17b4'])(
  'an owned name cannot be copied with what does not show: %#',
  (name) => {
    const { join } = open({ persistent: true });
    join('ann', { key: 'a' });
    expect(join(name, { key: 'e' }).session.name).toBe(`${name}-2`);
  },
);

test('names that differ in a mark that shows are two, and a name that does not show is none', () => {
  const { join } = open();
  const names = ['jose', 'josé', 'कु', 'कू', '이', '아'];
  expect([...names, '\u3164\ufe0f'].map((name) => join(name).session.name)).toEqual([...names, 'guest']);
});

test('a stored name with something unseen in it keeps its owner, unless it copies another', () => {
  const people = Object.entries({ a: 'ann', e: 'ann\ufe0f', b: 'bo♥\ufe0f' }).map(([key, name]) => {
    return {
      id: `${name} ${key}`,
      name,
      key,
      last: { name, key, network: '10.0.0.1' },
      muted: [],
      kills: 7,
      deaths: 0,
    };
  });
  const saved = JSON.stringify({ format: 'raycast-term server', version: 1, people, bans: [], rooms: [] });
  const { join, lobby } = open({ persistent: true, store: memoryStore(new Map([['server.json', saved]])) });
  const names = people.map(({ name, key }) => join(name, { key }).session.name);
  expect([names, lobby.find('bo♥').account.kills]).toEqual([['ann', 'ann\ufe0f-2', 'bo♥\ufe0f'], 7]);
});

test('the first key to ask for a name gets it from a guest, who plays on as the same account', () => {
  const { join } = open({ persistent: true });
  const guest = join('bob');
  const before = guest.wander();
  expect(join('bob', { key: 'b' }).session.name).toBe('bob');
  expect(guest.session.notices.lines).toContain('The name bob now belongs to an SSH key. You are bob-2 (guest).');
  expect(guest.session.view.player.name).toBe('bob-2 (guest)');
  guest.connection.end('no answer');
  const again = join('bob');
  expect([again.session.name, again.state()]).toEqual(['bob-2 (guest)', before]);
});
