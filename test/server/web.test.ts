import { once } from 'node:events';
import { get } from 'node:http';
import { connect, createServer } from 'node:net';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { browse, closed, keygen, openSocket, PLAYING, ssh, startServer } from '../ssh/support.ts';
import { need } from '../support/programs.ts';
import { Emulator, until } from '../support/terminal.ts';

const request = (url: string | URL, headers = {}) =>
  new Promise<{ status?: number; body: string }>((resolve) =>
    get(url, { headers }, async (response) =>
      resolve({ status: response.statusCode, body: (await response.toArray()).join('') }),
    ),
  );

async function openPage() {
  const quiet = ['background-networking', 'component-update', 'sync', 'quic'].map((name) => `--disable-${name}`);
  const browser = await chromium.launch({ executablePath: need('chromium'), args: [...quiet, '--no-first-run'] });
  onTestFinished(() => browser.close());
  return browser.newPage({ viewport: { width: 700, height: 440 } });
}

test('a socket plays in truecolor with compression, is resized, is listed in the status, and is told why it ends', async () => {
  const server = await startServer({ web: 0 });
  const { socket, emulator, sees } = await browse(server.url, '<b>\x9b');
  await sees(PLAYING);
  expect([socket.extensions, emulator.xterm.buffer.active.getLine(12)?.getCell(20)?.isBgRGB()]).toEqual([
    'permessage-deflate',
    true,
  ]);
  emulator.xterm.resize(100, 30);
  socket.send('columns=100&rows=30');
  await until(() => expect(emulator.text.split('\n')[29]).toContain(PLAYING));
  await until(() => expect(server.players()[0].roundTrip).not.toBeNull());
  expect(JSON.parse((await request(`${server.url}status`)).body)).toMatchObject({
    rooms: [{ players: 1, private: false }],
    players: [{ name: '<b>?', way: 'web', roundTrip: expect.any(Number) }],
    load: { busy: expect.any(Number) },
  });
  server.close();
  expect((await once(socket, 'close')).map(String)).toEqual(['1000', 'the server is stopping']);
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
  const { socket } = await browse(url, 'bob');
  expect((await once(socket, 'close')).map(String)).toEqual(['1000', reason]);
  expect(log.slice(1)).toEqual([`refused bob at 127.0.0.1: ${reason}`]);
});

test('fetching the page takes no player’s place at an address, and has a limit of its own', async () => {
  const { url, port, webPort, log } = await startServer({ web: 0, limits: { perAddress: 1 } });
  for (let n = 0; n < 16; n++) await openSocket(webPort);
  await (await browse(url, 'ann')).sees(PLAYING);
  for (const each of [webPort, port]) await closed(await openSocket(each));
  expect(log.slice(1)).toEqual(Array(2).fill('refused 127.0.0.1: too many connections from this address'));
});

test('a message that unpacks to more than the limit ends its game', async () => {
  const { url, log } = await startServer({ web: 0 });
  (await browse(url, 'eve')).socket.send(Buffer.alloc(500_000, 'x'));
  await until(() => expect(log[1]).toMatch(/^left eve .*payload/));
});

test('a player in Chromium and one in ssh see and hear each other', async () => {
  const server = await startServer({ web: 0, fps: 10 });
  const page = await openPage();
  const [problems, fetched] = [[] as string[], [] as string[]];
  page.on('pageerror', ({ message }) => problems.push(message)).on('request', (each) => fetched.push(each.url()));
  // WebGL leaves no text in the page, so a second terminal is fed what the page's is.
  const mirror = new Emulator(() => {}, { columns: 200, rows: 60 });
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => mirror.write(payload)));

  const ann = ssh(server.port, 'ann');
  await ann.sees(PLAYING);
  await page.goto(`${server.url}?name=Zoë`);
  await until(() => expect(ann.emulator.text).toMatch(/Zoë(?! joined)/));
  const { session } = await until(() => {
    expect(server.lobby.find('Zoë')?.session.terminal.releases).toBe(true);
    return server.lobby.find('Zoë');
  });
  expect(await page.locator('canvas').count()).toBeGreaterThan(0);

  // One press, with no repeats, turns for as long as the key is down, and no longer.
  await page.keyboard.down('a');
  await until(() => expect(mirror.text).toContain('ann'));
  const turning = () => session.top.controls.intent(performance.now()).turn !== 0;
  await new Promise((resolve) => setTimeout(resolve, 1000));
  expect(turning()).toBe(true);
  await page.keyboard.up('a');
  await until(() => expect(turning()).toBe(false));

  await page.keyboard.type('tHi, Ann? ');
  await page.keyboard.insertText('你好');
  await page.keyboard.press('Enter');
  await ann.sees('Zoë: Hi, Ann? 你好');
  ann.type('t<b>Привет\r');
  await until(() => expect(mirror.text).toContain('ann: <b>Привет'));
  server.lobby.find('Zoë').connection.end('<i>bedtime');
  await until(async () => expect(await page.locator('output').textContent()).toBe('Disconnected: <i>bedtime.'));

  // As after a restart, the link's secret is no longer the server's.
  await server.close();
  await startServer({ web: server.webPort, authorizedKeys: `${keygen()}.pub` });
  await page.click('button');
  await until(async () => expect(await page.locator('output').textContent()).toMatch(/^Refused: the link/));
  expect([problems, fetched.filter((each) => !each.startsWith(server.url))]).toEqual([[], []]);
}, 90_000);

test('the page stays on a quiet link, and joins again as itself when one is cut or goes silent', async () => {
  const { webPort, lobby, log } = await startServer({ web: 0, fps: 10, limits: { perAddress: 1 } });
  const links = [];
  const relay = createServer((near) => {
    const far = connect(webPort, '127.0.0.1');
    for (const socket of [near, far]) socket.on('error', () => {});
    near.pipe(far).pipe(near);
    links.push({ near, far });
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void relay.close());
  await once(relay, 'listening');
  const page = await openPage();
  await page.goto(`http://127.0.0.1:${relay.address().port}/?name=web`);
  const joins = () => log.filter((line) => line.startsWith('joined'));
  await until(() => expect(joins()).toHaveLength(1));
  await new Promise((resolve) => setTimeout(resolve, 12_000));
  expect(log).toHaveLength(1);
  for (const [n, closes] of [true, false].entries()) {
    await until(async () => expect(await page.locator('output').textContent()).toBe(''));
    for (const { near, far } of links.splice(0)) {
      for (const socket of [near, far]) socket.unpipe().resume();
      if (closes) near.destroy();
    }
    await vi.waitFor(() => expect(joins()).toHaveLength(n + 2), 20_000);
  }
  expect([joins(), lobby.players.size]).toEqual([Array(3).fill('joined web at 127.0.0.1'), 1]);
}, 90_000);
