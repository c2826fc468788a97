import { expect, test } from 'vitest';
import { Lobby, type LobbyOptions } from '../../src/app/lobby/lobby.ts';
import { sceneFor } from '../../src/app/lobby/scenes/lobby.ts';
import { Venue } from '../../src/app/lobby/venue.ts';
import { memoryStore } from '../../src/app/saves/store.ts';
import { memoryFiles } from '../../src/engine/maps/files.ts';
import { loadMap, parseMap } from '../../src/engine/maps/load.ts';
import { set } from '../../src/engine/sim/calls/change.ts';
import { hurt } from '../../src/engine/sim/calls/health.ts';
import { Random } from '../../src/engine/world/random.ts';
import { exploreMap } from '../../src/game/generate/explore.ts';
import { manualLoop, memorySession } from '../support/sessions.ts';

const GRID = ['############', '#..........#', '#@.........#', '#..........#', '############'].join('\n');
const named = (name: string, head = '', grid = GRID) =>
  parseMap(`+++\nname = "${name}"\nangle = 0\n${head}\n+++\n${grid}`, { file: `${name}.txt` });
const [HALL, YARD] = [named('Hall'), named('Yard', 'build = true', GRID.replace('@...', '@..#'))];

/** A lobby with no network. The key `admin` is an admin's. */
function open(options: Partial<LobbyOptions> = {}) {
  const time = manualLoop();
  const [log, rescued] = [[] as string[], [] as number[]];
  const random = new Random(1);
  const lobby = new Lobby({
    ...{ loop: time.loop, maps: [HALL], store: memoryStore(), lasting: false, solo: false, rules: { respawn: true } },
    ...{ mostPlayers: 100, mostPerAddress: 48, mostRooms: 32 },
    ...{ sceneFor, isAdmin: (key) => key === 'admin', isTrusted: () => false },
    randomBelow: (bound) => Math.floor(random.next() * bound),
    pause: async () => {},
    log: (line) => log.push(line),
    rescue: (_, game) => rescued.push(game.edits.length) > 0,
    ...options,
  });
  /** Throws the reason for a refusal. */
  function join(name: string, identity = {}) {
    let player: ReturnType<typeof memorySession>;
    const caller = {
      ...{ name, network: 'home', way: 'ssh', silent: false, quitting: true, reason: '', ...identity },
      end(reason: string) {
        Object.assign(caller, { reason, quitting: false });
        player.session.end();
      },
    };
    const refusal = lobby.admit(caller, (settings) => {
      player = memorySession({ time, ...settings });
      return player.session;
    });
    if (typeof refusal === 'string') throw new Error(refusal);
    const { session, press } = player;
    const type = (text: string) => {
      for (const key of text) session.input({ type: 'key', key, base: key, text: key, ctrl: false, phase: 'typed' });
      press('enter');
    };
    const say = (text: string) => {
      press('t');
      type(text);
    };
    const state = () => {
      const { x, y, angle, health } = session.view.player;
      return { x, y, angle, health };
    };
    /** Walks, turns, is hurt, and comes to rest. */
    const wander = () => {
      press('w', 'd');
      time.run(90);
      hurt(session.view.game, session.view.player, 30);
      return state();
    };
    const build = () => {
      press('n');
      time.run(20);
    };
    return { ...player, caller, type, say, state, wander, build, heard: () => session.notices.lines.at(-1) };
  }
  return { ...time, lobby, join, log, rescued };
}

const codeOf = (player) => /code (\w{6})/.exec(player.text())[1];
function openPrivate(player, map = 'Hall') {
  if (player.session.view) player.say('/lobby');
  player.click('Open a private room');
  player.click(map);
}

test('with several maps, the lobby shows who is where, and a player can go in and come back to the same place', () => {
  const { join } = open({ maps: [HALL, YARD] });
  const [ann, bob] = [join('ann'), join('bob')];
  expect(ann.text()).toMatch(/Also here: bob.*Hall +empty.*Yard +empty/s);
  bob.press('down', 'enter');
  expect(ann.text()).toMatch(/Hall +empty.*Yard +bob/s);
  const before = bob.wander();
  bob.press('p');
  bob.click('Lobby');
  expect(ann.text()).toMatch(/Yard +empty/);
  bob.click('Yard');
  expect(bob.state()).toEqual(before);
  expect(before).toMatchObject({ health: 70, x: expect.toSatisfy((x) => x > 1.6) });
});

test('an empty room stands still', () => {
  const { join, lobby, run } = open({ maps: [HALL, YARD] });
  join('ann').press('enter');
  run(30);
  expect(lobby.venues.public.map(({ room }) => room.game.ticks > 0)).toEqual([true, false]);
});

test.each(['dungeon', 'town', 'explore'])('players come into %s apart, and unhurt', (name) => {
  const map = name === 'explore' ? exploreMap(0) : loadMap(name);
  const { join, run } = open({ maps: [map], rules: { respawn: true, peaceful: true } });
  const players = Array.from({ length: 12 }, (_, i) => join(`p${i}`));
  run(30);
  const places = players.map(({ state }) => state());
  expect(places[0]).toMatchObject({ x: map.start.x, y: map.start.y });
  for (const [i, { x, y, health }] of places.entries()) {
    expect(health).toBe(100);
    for (const other of places.slice(0, i)) expect(Math.hypot(x - other.x, y - other.y)).toBeGreaterThan(0.9);
  }
});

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
  expect(lobby.venues.byCode(code).room).toBeUndefined();
  bob.click('Join with a code');
  bob.type(` ${code.slice(0, 3)}-${code.slice(3)}`.toLowerCase());
  expect([bob.session.view.game.edits.length, lobby.venues.public[1].room.game.edits.length]).toEqual([1, 0]);
});

test('a code or a line of chat can be pasted, and elsewhere a paste does nothing', () => {
  const { join } = open({ maps: [HALL, YARD] });
  const [ann, bob] = [join('ann'), join('bob')];
  const paste = (text) => bob.session.input({ type: 'paste', text });
  openPrivate(ann);
  paste('t');
  bob.click('Join with a code');
  paste(`${codeOf(ann)} `);
  bob.press('enter', 't');
  paste('好'.repeat(300));
  bob.press('enter');
  expect(ann.heard()).toBe(`bob: ${'好'.repeat(200)}`);
});

test('at the limit, a new private room takes the place of an empty one, but never of one with something built', () => {
  const { join, lobby } = open({ maps: [HALL, YARD], mostRooms: 1 });
  const [ann, bob] = [join('ann'), join('bob')];
  openPrivate(ann);
  const first = codeOf(ann);
  openPrivate(bob);
  expect(bob.heard()).toBe('There is no room for more.');
  ann.say('/lobby');
  openPrivate(bob, 'Yard');
  expect(lobby.venues.byCode(first)).toBeUndefined();
  bob.build();
  bob.say('/lobby');
  openPrivate(ann);
  expect(ann.heard()).toBe('There is no room for more.');
});

test('chat is heard in its room only, in any script, as plain text of a limited length, and is kept a while', () => {
  const { join, run } = open({ maps: [HALL, YARD] });
  const [ann, bob, cy] = [join('ann'), join('bob'), join('cy')];
  for (const player of [ann, bob]) player.press('enter');
  const still = ann.state();
  ann.say('Привет, 世界! Wad\x1b[2J\u202e');
  expect(bob.text()).toContain('ann: Привет, 世界! Wad?[2J?');
  expect([cy.heard(), ann.state()]).toEqual([undefined, still]);
  ann.say('x'.repeat(500));
  expect(bob.heard()).toBe(`ann: ${'x'.repeat(200)}`);
  run(20 * 60);
  expect(bob.text()).not.toContain('Привет');
  bob.press('t');
  expect(bob.text()).toContain('Привет');
  bob.press('escape');
  expect(bob.session.running).toBe(true);
});

test('five lines may be said at once and then one each two seconds, and a muted player is not heard', () => {
  const { join, run } = open();
  const [ann, bob] = [join('ann'), join('bob')];
  for (let n = 1; n <= 6; n++) ann.say(`${n}`);
  expect([bob.heard(), ann.heard()]).toEqual(['ann: 5', expect.stringContaining('not sent')]);
  bob.say('/mute ANN');
  run(120);
  ann.say('7');
  expect([bob.heard(), ann.heard()]).toEqual(['You no longer hear ann.', 'ann: 7']);
  bob.say('/unmute ann');
  run(120);
  ann.say('8');
  expect(bob.heard()).toBe('ann: 8');
});

test('V lists players with their scores and round trips', () => {
  function tick(game) {
    const [attacker, victim] = game.players;
    if (victim?.health > 0) hurt(game, victim, 100, attacker);
  }
  const { join } = open({ rules: { respawn: true, rules: [{ id: 'blow', tick }] } });
  const [ann, bob] = [join('ann'), join('bob')];
  bob.session.presenter.roundTrip = 41.6;
  ann.press('v');
  expect(ann.text()).toMatch(/ann +Hall +0 +1 +0 +-.*bob +Hall +0 +0 +1 +42 ms/s);
});

test('a name belongs to the first key that uses it, and one with no key is shown as a guest', () => {
  const { join } = open({ lasting: true });
  join('ann', { key: 'a' }).press('ctrl-c');
  const [rival, guest] = [join('Ａnn', { key: 'b' }), join('ann')];
  expect([rival.session.name, guest.session.name]).toEqual(['Ａnn-2', 'ann-3 (guest)']);
  expect(rival.text()).toContain('The name ann belongs to another key');
  const [first, second] = [join('ann', { key: 'a' }), join('ann', { key: 'a' })];
  expect([first.caller.reason, second.session.name]).toEqual(['joined again from elsewhere', 'ann']);
  const names = Array.from({ length: 9 }, (_, i) => join(`n${i}`, { key: 'c' }).session.name);
  expect(names.slice(-2)).toEqual(['n7', 'n8 (guest)']);
});

test('a player whose link is cut comes back as they were, even before the server has noticed; one who quits does not', () => {
  const { join } = open({ maps: [HALL, YARD] });
  const ann = join('ann');
  ann.press('down', 'enter');
  const before = ann.wander();
  ann.caller.silent = true;
  const again = join('ann');
  expect([again.session.name, again.state(), ann.session.running]).toEqual(['ann', before, false]);
  again.caller.end('no answer');
  const stranger = join('ann', { network: 'elsewhere' });
  expect(stranger.session.view).toBeUndefined();
  stranger.press('ctrl-c');
  const third = join('ann');
  expect(third.state()).toEqual(before);
  third.press('ctrl-c');
  const fresh = join('ann');
  fresh.press('down', 'enter');
  expect(fresh.state()).toMatchObject({ x: 1.5, health: 100 });
});

test('only admins announce, kick and restart, and what a restart wipes is saved first', () => {
  const { join, rescued } = open({ maps: [YARD] });
  const [bob, ann] = [join('bob', { key: 'b' }), join('ann', { key: 'admin' })];
  for (const line of ['/kick ann', '/announce x', '/ban ann', '/restart']) {
    bob.say(line);
    expect(bob.heard()).toBe('Only an admin may do that.');
  }
  ann.say('/announce Back at nine');
  expect(bob.heard()).toBe('*** Back at nine');
  bob.build();
  expect(bob.text()).toContain('will not be kept');
  ann.say('/restart');
  expect([bob.session.view.game.edits, rescued]).toEqual([[], [1]]);
  ann.say('/kick bob');
  expect(bob.caller.reason).toBe('kicked by ann');
  expect(join('bob', { key: 'b' }).session.running).toBe(true);
});

test('a ban lasts, and holds a key anywhere and strangers at its address, until it is lifted', async () => {
  const store = memoryStore();
  const first = open({ store, lasting: true });
  first.join('sister', { key: 's' });
  const bob = first.join('bob', { key: 'b' });
  first.join('ann', { key: 'admin' }).say('/ban bob');
  expect(bob.caller.reason).toBe('banned by ann');
  await first.lobby.save();

  const { join } = open({ store, lasting: true });
  for (const identity of [{ key: 'b', network: 'cafe' }, { key: 'new' }, {}]) {
    expect(() => join('robert', identity)).toThrow('banned');
  }
  expect([join('sister', { key: 's' }), join('cy', { network: 'cafe' })].map(({ session }) => session.running)).toEqual(
    [true, true],
  );
  join('ann', { key: 'admin' }).say('/unban bob');
  expect(join('bob', { key: 'b' }).session.name).toBe('bob');
});

test.each([false, true])('games, places, settings and scores outlast a server (solo: %s)', async (solo) => {
  const options = { store: memoryStore(), lasting: true, maps: [HALL, YARD], solo };
  const first = open(options);
  const ann = first.join('ann', { key: 'a' });
  ann.press('down', 'enter');
  ann.build();
  const before = ann.wander();
  await ann.session.choose({ detail: 'sextant', keys: { jump: ['#'] } });
  first.lobby.find('ann').person.kills = 3;
  await first.lobby.save();

  const second = open(options);
  const { session, state } = second.join('ann', { key: 'a' });
  expect(state()).toEqual(before);
  expect([session.view.game.players.length, session.view.game.edits]).toEqual([1, ann.session.view.game.edits]);
  expect(session.view.game.edits).toHaveLength(1);
  expect(session.settings).toMatchObject({ detail: 'sextant', keys: { jump: ['#'] } });
  expect(second.lobby.find('ann').person.kills).toBe(3);
  expect(second.join('bob').session.settings.detail).toBe('half');
});

test('a room keeps the level that it has come to, and its old map if the file has changed', async () => {
  const options = { store: memoryStore(), lasting: true, maps: [named('Porch', 'next = "town"', '@>'), YARD] };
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

test('a damaged room is kept and begins afresh, but damaged names and bans stop the server', async () => {
  const texts = new Map<string, string>();
  const options = { store: memoryStore(texts), lasting: true };
  const first = open(options);
  first.join('ann').wander();
  await first.lobby.save();
  const good = texts.get('room-hall.json');
  for (const [n, bad] of [good.slice(0, 99), good.replace('"health":70', '"health":71'), 'null'].entries()) {
    texts.set('room-hall.json', bad);
    const { log, join, lobby } = open(options);
    expect([log, join('ann').state().health]).toEqual([[expect.stringContaining(`backup-${n + 1}`)], 100]);
    await lobby.save();
    expect(texts.get(`room-hall.json.backup-${n + 1}`)).toBe(bad);
  }
  for (const bad of ['{', '{"format":"raycast-term server","version":1}']) {
    texts.set('server.json', bad);
    expect(() => open(options)).toThrow('it is damaged');
  }
});

test('in versus, a cut link costs neither place, health nor score, until the round is over', () => {
  const { join, run } = open({ maps: [loadMap('arena')] });
  const ann = join('ann');
  const { game, player } = ann.session.view;
  set(game, player, 'own', { tools: ['sword', 'wand'], score: 4 });
  set(game, player, 'health', 55);
  const before = ann.state();
  join('bob');
  ann.caller.end('no answer');
  const again = join('ann');
  expect([again.state(), again.session.view.player.own]).toEqual([before, player.own]);
  again.caller.end('no answer');
  game.ruleData.versus.roundEndsAt = game.ticks + 1;
  run(11 * 60);
  expect(join('ann').session.view.player).toMatchObject({ health: 100, own: { score: 0 } });
});

test('a campaign goes on from the level at which the server stopped', async () => {
  const level = (name: string) => `+++\nname = "${name}"\nangle = 0\n+++\n@>`;
  const files = memoryFiles({
    'tale.toml': `title = "Tale"\n${['a', 'b', 'c'].map((name) => `[[levels]]\nmap = "${name}.txt"\n`).join('')}`,
    ...Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.txt`, level(name)])),
  });
  const store = memoryStore();
  for (const name of ['a', 'b', 'c']) {
    const { join, lobby } = open({ store, lasting: true, maps: [loadMap('tale.toml', {}, files)] });
    const ann = join('ann');
    expect(ann.session.view.game.map.name).toBe(name);
    ann.press('w');
    ann.run(200);
    ann.press(' ');
    await lobby.save();
  }
});

test('a room’s list of wide names is cut by columns, and still counts the rest', () => {
  const { join, run } = open({ maps: [HALL, YARD] });
  for (const name of ['一', '二', '三', '四']) join(name.repeat(6)).press('enter');
  const { text } = join('ann');
  run(1);
  expect(text()).toMatch(/Hall .* \+2 /);
});

test('a room that is given up takes its file with it, also after a save that failed', async () => {
  const store = memoryStore();
  const grounds = { loop: manualLoop().loop, store, lasting: true, rules: {}, pause: async () => {} };
  const venue = new Venue({ ...grounds, log() {}, rescue() {} }, { id: 'hall-x', like: 'hall' }, HALL);
  venue.open();
  await store.write(venue.file, 'an earlier save');
  store.write = () => Promise.reject(new Error('the disk is full'));
  venue.restart();
  await expect(venue.save()).rejects.toThrow('full');
  venue.discard();
  await new Promise(setImmediate);
  expect(store.list()).toEqual([]);
});

test('the lobby’s lists show guests as guests', () => {
  const { join } = open({ lasting: true, maps: [HALL, YARD] });
  const ann = join('ann', { key: 'a' });
  join('bob');
  join('cy').press('enter');
  expect(ann.text()).toMatch(/Also here: bob \(guest\).*Hall +cy \(guest\)/s);
});

test('an admin gets into a full server', () => {
  const { join } = open({ mostPlayers: 1 });
  const bob = join('bob');
  expect(() => join('cy')).toThrow('full');
  join('ann', { key: 'admin' }).say('/kick bob');
  expect(bob.caller.reason).toBe('kicked by ann');
});

test('a ban disconnects all whom it would keep out', () => {
  const { join } = open({ lasting: true });
  const banned = [join('eve', { key: 'e' }), join('eve2', { key: 'e', network: 'cafe' }), join('eve3')];
  const others = [join('sister', { key: 's' }), join('cy', { network: 'cafe' }), join('ann', { key: 'admin' })];
  others[2].say('/ban eve');
  expect(banned.map(({ caller }) => caller.reason)).toEqual(Array(3).fill('banned by ann'));
  expect(others.map(({ session }) => session.running)).toEqual([true, true, true]);
});

test.each(['ann\ufe0f', 'a\u{e0100}nn', '\u0301ann', 'an\u034fn', 'ann\u3164', 'ann\u2800', 'ann\u1161', 'ann\u17b4'])(
  'an owned name cannot be copied with what does not show: %#',
  (name) => {
    const { join } = open({ lasting: true });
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
    return { id: `${name} ${key}`, name, key, last: { name, key }, muted: [], kills: 7, deaths: 0 };
  });
  const saved = JSON.stringify({ format: 'raycast-term server', version: 1, people, bans: [], rooms: [] });
  const { join, lobby } = open({ lasting: true, store: memoryStore(new Map([['server.json', saved]])) });
  const names = people.map(({ name, key }) => join(name, { key }).session.name);
  expect([names, lobby.find('bo♥').person.kills]).toEqual([['ann', 'ann\ufe0f-2', 'bo♥\ufe0f'], 7]);
});

test('the first key to ask for a name gets it from a guest, who plays on as the same person', () => {
  const { join } = open({ lasting: true });
  const guest = join('bob');
  const before = guest.wander();
  expect(join('bob', { key: 'b' }).session.name).toBe('bob');
  expect(guest.session.notices.lines).toContain('The name bob now belongs to a key. You are bob-2 (guest).');
  expect(guest.session.view.player.name).toBe('bob-2 (guest)');
  guest.caller.end('no answer');
  const again = join('bob');
  expect([again.session.name, again.state()]).toEqual(['bob-2 (guest)', before]);
});

test('a browser takes its own place at once, also when its name had a number', () => {
  const { join } = open({ maps: [HALL, YARD] });
  const [namesake, first] = [join('web'), join('web', { device: 'd' })];
  first.press('down', 'enter');
  const before = first.wander();
  const second = join('web', { device: 'd' });
  expect([second.session.name, second.state(), first.session.running]).toEqual(['web-2', before, false]);
  namesake.press('ctrl-c');
  expect(join('web', { device: 'd' }).state()).toEqual(before);
});

test('each start warns that a room has an old map, until it is restarted', async () => {
  const options = { store: memoryStore(), lasting: true };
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

test.each([0, 1])('with room for %i, a guest’s own world makes way, and what was built in it is saved', (mostRooms) => {
  const { join, rescued } = open({ maps: [YARD], solo: true, mostRooms });
  const ann = join('ann');
  ann.build();
  ann.press('ctrl-c');
  expect([join('bob').state().health, rescued]).toEqual([100, [1]]);
});

test('a player tells their private rooms by their codes, and can close one that is empty', () => {
  const { join, lobby, run, rescued } = open({ maps: [HALL, YARD], lasting: true });
  const [ann, bob] = [join('ann', { key: 'a' }), join('bob')];
  const codes = [0, 1, 2].map(() => {
    openPrivate(ann, 'Yard');
    ann.build();
    run(300);
    return lobby.find('ann').venue.listing.code;
  });
  openPrivate(ann);
  expect(ann.heard()).toContain('press Del');
  bob.say(`/join ${codes[0]}`);
  run(20 * 60);
  expect(ann.text()).toMatch(new RegExp(codes.join('.*'), 's'));
  for (const downs of [2, 3]) ann.press('home', ...Array(downs).fill('down'), 'delete', 'down', 'enter');
  expect([ann.heard(), rescued]).toEqual(['Somebody is in that room.', [1]]);
  expect(codes.map((code) => Boolean(lobby.venues.byCode(code)))).toEqual([true, false, true]);
  openPrivate(ann);
  expect(ann.session.view).toBeDefined();
});

/** Ann has built in a private room of a lasting server, and is back in the lobby. */
function leaveBuiltRoom(options: Partial<LobbyOptions>) {
  const { join, lobby, run, rescued } = open({ maps: [HALL, YARD], lasting: true, ...options });
  const ann = join('ann', { key: 'a' });
  openPrivate(ann, 'Yard');
  ann.build();
  const { venue } = lobby.find('ann');
  ann.say('/lobby');
  run();
  /** Asks to close the room, and returns whether it is still listed. */
  const tryToClose = async () => {
    await lobby.save();
    ann.press('home', 'down', 'down', 'delete', 'down', 'enter');
    await lobby.save();
    return lobby.venues.all.includes(venue);
  };
  return { ann, venue, rescued, tryToClose };
}

test('a room is not closed until what was built in it could be saved', async () => {
  let writable = false;
  const store = memoryStore();
  const { ann, venue, tryToClose } = leaveBuiltRoom({ store, rescue: () => writable });
  const close = async () => ({ listed: await tryToClose(), stored: store.list().includes(venue.file) });
  expect(await close()).toEqual({ listed: true, stored: true });
  expect(ann.heard()).toBe('What was built could not be saved, so the room stays open.');
  writable = true;
  expect(await close()).toEqual({ listed: false, stored: false });
});

test.each(['damaged', 'unreadable'])('closing a room does not destroy its %s file', async (fault) => {
  const texts = new Map<string, string>();
  const store = memoryStore(texts);
  const { ann, venue, rescued, tryToClose } = leaveBuiltRoom({ store });
  await venue.putAway();
  const text = texts.get(venue.file).slice(0, -1);
  texts.set(venue.file, text);
  if (fault === 'unreadable') store.read = () => expect.unreachable('permission denied');
  const close = async () => ({ listed: await tryToClose(), kept: [...texts.values()].includes(text) });
  expect(await close()).toEqual({ listed: true, kept: true });
  expect(ann.heard()).toBe('What was built could not be saved, so the room stays open.');
  // By now a damaged file has its backup, and the fresh game has nothing to rescue.
  expect(await close()).toEqual({ listed: fault === 'unreadable', kept: true });
  expect(rescued).toEqual([]);
});

test('the private room of a name’s owner never makes way', () => {
  const { join } = open({ maps: [HALL, YARD], lasting: true, mostRooms: 1 });
  const [ann, bob] = [join('ann', { key: 'a' }), join('bob')];
  openPrivate(ann);
  ann.press('ctrl-c');
  openPrivate(bob);
  expect(bob.heard()).toBe('There is no room for more.');
});

test.each([false, true])('a guest’s room that makes way leaves its file, up to a limit (solo: %s)', async (solo) => {
  const texts = new Map<string, string>();
  const { join, log } = open({ maps: [HALL, YARD], lasting: true, mostRooms: 1, solo, store: memoryStore(texts) });
  const visit = (name: string) => {
    const player = join(name);
    if (solo) player.press('enter');
    else openPrivate(player);
    if (player.session.view) player.wander();
    player.press('ctrl-c');
    return player;
  };
  visit('ann');
  visit('bob');
  await new Promise(setImmediate);
  expect(JSON.parse(texts.get(/kept as (.*)/.exec(log[0])[1])).places).toMatchObject([['ann home', { health: 70 }]]);
  for (let n = 0; n < 1010; n++) texts.set(`room-${n}.json`, '');
  expect(visit('cy').heard()).toBe('There is no room for more.');
});

test('a name’s owner gets a world of their own though no guest’s can make way', () => {
  const texts = new Map(Array.from({ length: 1010 }, (_, n) => [`room-${n}.json`, '']));
  const { join } = open({ lasting: true, mostRooms: 1, solo: true, store: memoryStore(texts) });
  join('bob').press('ctrl-c');
  expect(join('ann', { key: 'a' }).session.view).toBeDefined();
});

test('in versus, a trip to the lobby gives no safety and does not shorten the wait after a death', () => {
  const { join, run } = open({ maps: [named('Pit', 'mode = "versus"'), YARD] });
  const [ann, ...others] = ['ann', 'bo', 'cy', 'di'].map((name) => join(name));
  for (const player of [ann, ...others]) player.press('enter');
  run(3 * 60);
  const trip = () => {
    ann.say('/lobby');
    ann.press('enter');
  };
  trip();
  hurt(ann.session.view.game, ann.session.view.player, 100);
  expect(ann.state().health).toBe(0);
  trip();
  run(2 * 60);
  expect(ann.state().health).toBe(0);
  run(60);
  expect(ann.session.view.player).toMatchObject({ health: 100, own: { score: -1 } });
});

test('while a link is silent its keys are up and its body is out of play, and then it goes on as it was', async () => {
  const options = { store: memoryStore(), lasting: true };
  const { join, run, lobby } = open(options);
  const [ann, bob] = [join('ann'), join('bob')];
  ann.wander();
  ann.session.input({ type: 'key', key: 's', base: 's', ctrl: false, phase: 'press' });
  run(5);
  const before = ann.state();
  ann.caller.silent = true;
  run(120);
  expect(bob.session.view.game.players.map(({ name }) => name)).toEqual(['bob (guest)']);
  await lobby.save();
  const restarted = open(options);
  expect([restarted.join('ann').state(), restarted.log]).toEqual([before, []]);
  ann.caller.silent = false;
  run(60);
  expect([ann.state(), bob.session.view.game.players.length]).toEqual([before, 2]);
});

test('a silent link keeps its private room and its line of chat, and misses no restart', async () => {
  const { join, run, lobby } = open({ maps: [HALL, YARD] });
  const ann = join('ann');
  openPrivate(ann);
  const { venue } = lobby.find('ann');
  ann.wander();
  ann.press('t');
  ann.caller.silent = true;
  run();
  await lobby.save();
  venue.restart();
  expect(ann.text()).toContain('Say:');
  ann.caller.silent = false;
  ann.type('back');
  expect([ann.heard(), ann.state().health]).toEqual(['ann: back', 100]);
  expect(venue.room.game.players).toEqual([ann.session.view.player]);
});
