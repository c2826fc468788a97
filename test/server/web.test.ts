import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { RUN } from '../../src/engine/sim/intent.ts';
import { browse, closed, folder, HALL, keygen, openSocket, PLAYING, ssh, startServer } from '../ssh/support.ts';
import { need } from '../support/programs.ts';
import { until } from '../support/terminal.ts';

const request = (url: string | URL, headers = {}) =>
  new Promise<{ status?: number; body: string }>((resolve) =>
    get(url, { headers }, async (response) =>
      resolve({ status: response.statusCode, body: (await response.toArray()).join('') }),
    ),
  );

async function openPage(device = {}) {
  const quiet = ['background-networking', 'component-update', 'sync', 'quic'].map((name) => `--disable-${name}`);
  const browser = await chromium.launch({ executablePath: need('chromium'), args: [...quiet, '--no-first-run'] });
  onTestFinished(() => browser.close());
  return browser.newPage({ viewport: { width: 700, height: 440 }, ...device });
}

test('a client plays, is listed in the status, and is told to come back when the server stops', async () => {
  const server = await startServer({ web: 0 });
  const { socket, sees } = await browse(server.url, '<b>\x9b');
  await sees(PLAYING);
  await until(() => expect(server.players()[0].roundTrip).not.toBeNull());
  expect(JSON.parse((await request(`${server.url}status`)).body)).toMatchObject({
    rooms: [{ players: 1, private: false }],
    players: [{ name: '<b>?', way: 'web', roundTrip: expect.any(Number) }],
    load: { busy: expect.any(Number) },
  });
  server.close();
  expect((await once(socket, 'close')).map(String)).toEqual(['1012', 'the server is stopping']);
});

test('other sites and unknown host names are refused, and nothing but the page is served', async () => {
  const { url } = await startServer({ web: 0 });
  const statuses = (headers: object) =>
    Promise.all(['', 'status'].map(async (path) => (await request(url + path, headers)).status));
  for (const headers of [
    { Host: 'other.test' },
    { Origin: 'http://other.test' },
    { Origin: 'http://127.0.0.1:1' },
    { Origin: 'null' },
  ]) {
    expect(await statuses(headers)).toEqual([403, 403]);
    await expect(browse(url, 'eve', { headers })).rejects.toThrow('403');
  }
  expect(await statuses({ Host: 'localhost:80', Origin: 'http://localhost' })).toEqual([200, 200]);
  for (const path of ['package.json', '..%2fpackage.json', '/']) expect((await request(url + path)).status).toBe(404);
});

test('with authorized keys, only the secret link gives the page, the status or a game', async () => {
  const { url } = await startServer({ web: 0, authorizedKeys: `${keygen()}.pub` });
  const { origin, search } = new URL(url);
  for (const [query, status] of [
    ['', 403],
    ['?secret=', 403],
    [`${search}x`, 403],
    [search, 200],
  ]) {
    for (const path of ['/', '/status']) expect((await request(origin + path + query)).status).toBe(status);
    if (status === 403) await expect(browse(`${origin}/${query}`, 'eve')).rejects.toThrow('403');
  }
  await (await browse(url, 'ann')).sees(PLAYING);
});

test.each([
  [{ players: 1 }, 'the server is full; try again later'],
  [{ perAddress: 1 }, 'too many connections from this address'],
])('both ways in count toward a limit of %o, and a browser is told so', async (limits, reason) => {
  const { url, port, log } = await startServer({ web: 0, limits });
  await ssh(port, 'ann').sees(PLAYING);
  await (await browse(url, 'bob')).sees(reason);
  expect(log.slice(1)).toEqual([`refused bob at 127.0.0.1: ${reason}`]);
});

test('fetching the page takes no player’s place at an address, and has a limit of its own', async () => {
  const { url, port, webPort, log } = await startServer({ web: 0, limits: { perAddress: 1 } });
  for (let n = 0; n < 16; n++) await openSocket(webPort);
  await (await browse(url, 'ann')).sees(PLAYING);
  for (const each of [webPort, port]) await closed(await openSocket(each));
  expect(log.slice(1)).toEqual(Array(2).fill('refused 127.0.0.1: too many connections from this address'));
});

test('a message over the limit ends its game', async () => {
  const { url, log } = await startServer({ web: 0 });
  (await browse(url, 'eve')).socket.send(Buffer.alloc(500_000, 'x'));
  await until(() => expect(log[1]).toMatch(/^left eve .*(payload|too much input)/));
});

test.each([
  ['', 'this client 0; reload the page, or upgrade raycast-term'],
  ['?version=999', 'this client 999; the server needs an upgrade'],
])('a client of another version is told so: %s', async (query, reason) => {
  const { url, lobby } = await startServer({ web: 0 });
  const [code, why] = await once(new WebSocket(`${url}play${query}`), 'close');
  expect([code, `${why}`, lobby.players.size]).toEqual([1000, expect.stringContaining(reason), 0]);
});

test('a damaged message closes only its own connection', async () => {
  const { url, lobby } = await startServer({ web: 0 });
  const [ann, bob] = [await browse(url, 'ann'), await browse(url, 'bob')];
  bob.socket.send('{"type":"input","seen":0,"intents":[{"walk":900}]}');
  await bob.sees('a damaged message: input.intents[0].walk must be');
  ann.press('w');
  await until(() => expect(lobby.find('ann').session.view.player.x).toBeGreaterThan(1.6));
});

/** The player that a page is drawing. */
const drawn = (page) => page.evaluate('globalThis.raycastTerm?.now().player');

test('the page asks for a name, and then it and a player in ssh see and hear each other', async () => {
  const server = await startServer({ web: 0, fps: 10 });
  const page = await openPage();
  const [problems, fetched] = [[] as string[], [] as string[]];
  page.on('pageerror', ({ message }) => problems.push(message)).on('request', (each) => fetched.push(each.url()));
  const ann = ssh(server.port, 'ann');
  await ann.sees(PLAYING);
  await page.goto(server.url);
  await page.waitForFunction(() => globalThis.raycastTerm?.now().frames > 0);
  expect(server.players()).toHaveLength(1);
  await page.keyboard.type('Zoe\n');
  await ann.sees('Zoe joined');
  await until(async () => expect(await drawn(page)).toMatchObject({ name: 'Zoe' }));

  const { player } = server.lobby.find('Zoe').session.view;
  const { angle } = player;
  await page.keyboard.down('a');
  await until(() => expect(player.angle).not.toBe(angle));
  await page.keyboard.up('a');
  await until(async () => expect((await drawn(page)).angle).toBe(player.angle));

  await page.keyboard.press('t');
  await page.keyboard.type('Hi, Ann?\n', { delay: 30 });
  await ann.sees('Zoe: Hi, Ann?');
  expect([problems, fetched.filter((each) => !each.startsWith(server.url))]).toEqual([[], []]);
}, 90_000);

test('on a phone, a name and chat are form fields, a rule’s key is a button, and a private room has a link', async () => {
  const pressed = [];
  const flare = {
    id: 'flare',
    keys: { dropFlare: 'g' },
    on: ({ type, action }) => void (type === 'key' && pressed.push(action)),
  };
  const server = await startServer({ web: 0, rules: [flare] }, [HALL, HALL]);
  const page = await openPage({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });
  const tap = (name) => page.getByRole('button', { name }).first().tap();
  await page.goto(server.url);
  await page.getByLabel('Your name:').and(page.locator('input')).fill('שרה');
  for (const name of ['OK', 'Open a private room']) await tap(name);
  await page.getByRole('heading', { name: 'Open a private room' }).waitFor();
  for (const name of ['map', 'Drop flare', 'Menu', 'Invite a friend']) await tap(name);
  await page.getByRole('heading', { name: 'Invite a friend' }).waitFor();
  const bob = await browse(await page.getByRole('textbox').inputValue(), 'bob');
  await bob.sees(PLAYING);
  expect([pressed, server.lobby.find('bob').room]).toEqual([['dropFlare'], server.lobby.find('שרה').room]);
  for (const name of ['back', 'Continue', 'Chat']) await tap(name);
  await page.getByRole('textbox').fill('<b>hello</b>');
  await tap('OK');
  await bob.sees('<b>hello</b>');
}, 90_000);

test('a page of 0.2 keeps its account, a drag counts as activity, and keys and touch run and choose weapons', async () => {
  const device = '1234567890123456789012345678901234567';
  const people = [
    {
      id: `old ${device}`,
      name: 'old',
      last: { name: 'old', device, network: '127.0.0.1' },
      muted: [],
      kills: 7,
      deaths: 0,
    },
  ];
  const state = folder();
  writeFileSync(
    join(state, 'server.json'),
    JSON.stringify({ format: 'raycast-term server', version: 1, people, bans: [], rooms: [] }),
  );
  const server = await startServer({ web: 0, state }, `+++\ntools = ["sword", "wand"]\n+++\n#####\n#@..#\n#####`);
  const page = await openPage({ hasTouch: true, viewport: { width: 390, height: 844 } });
  await page.addInitScript(`localStorage.device = '${device}'; localStorage.name = 'old'`);
  await page.goto(server.url);
  await until(async () => expect(await drawn(page)).toBeDefined());
  const { account, session } = server.lobby.find('old');
  const { player } = session.view;
  expect(account.kills).toBe(7);
  const runs = (expected: boolean) => until(() => expect((player.held & RUN) !== 0).toBe(expected));

  for (const key of ['Shift', 'W']) await page.keyboard.down(key);
  await runs(true);
  for (const key of ['W', 'Shift']) await page.keyboard.up(key);
  await runs(false);
  await page.keyboard.press('2');
  await until(() => expect(player.tool).toBe(1));

  const cdp = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => cdp.send('Input.dispatchTouchEvent', { type, touchPoints });
  const expectActivity = async (act) => {
    const { activeAt } = session;
    await act();
    await until(() => expect(session.activeAt).toBeGreaterThan(activeAt));
  };
  await expectActivity(async () => {
    await touch('touchStart', { x: 100, y: 200 });
    await touch('touchMove', { x: 160, y: 200 });
    await touch('touchEnd');
  });
  await page.getByRole('button', { name: 'Next' }).tap();
  await until(() => expect(player.tool).toBe(0));
  const { x, y, width } = await page.locator('#stick').boundingBox();
  await touch('touchStart', { x: x + width / 2, y: y + width / 4 });
  await touch('touchMove', { x: x + width / 2, y: y - 30 });
  await runs(true);
  await touch('touchEnd');
  await runs(false);
  await expectActivity(async () => {
    await page.mouse.move(100, 200);
    await page.mouse.down();
    await page.mouse.move(160, 200, { steps: 4 });
  });
}, 90_000);

test('the page joins again as itself when its link is cut, and after a restart', async () => {
  const options = { web: 0, limits: { perAddress: 1 }, state: folder() };
  const first = await startServer(options);
  const links = [];
  const relay = createServer((near) => {
    const far = connect(first.webPort, '127.0.0.1');
    for (const socket of [near, far]) socket.on('error', () => near.destroy());
    near.pipe(far).pipe(near);
    links.push(near);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void relay.close());
  await once(relay, 'listening');
  const page = await openPage();
  await page.goto(`http://127.0.0.1:${relay.address().port}/?name=web`);
  await until(async () => expect(await drawn(page)).toBeDefined());
  await page.keyboard.down('w');
  await until(() => expect(first.lobby.find('web').session.view.player.x).toBeGreaterThan(2));
  await page.keyboard.up('w');
  for (const near of links.splice(0)) near.destroy();
  await vi.waitFor(() => expect(first.log.filter((line) => line.startsWith('joined web'))).toHaveLength(2), 20_000);
  await first.close();
  const second = await startServer({ ...options, web: first.webPort });
  await vi.waitFor(() => expect(second.lobby.find('web').session.view.player.x).toBeGreaterThan(2), 20_000);
  await until(async () => expect((await drawn(page)).x).toBe(second.lobby.find('web').session.view.player.x));
}, 90_000);
