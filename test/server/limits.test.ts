import { expect, onTestFinished, test, vi } from 'vitest';
import { ServerRoom } from '../../src/app/lobby/server-room.ts';
import { GameScene } from '../../src/app/scenes/game.ts';
import { Random } from '../../src/engine/world/random.ts';
import { Display } from '../../src/hosts/terminal/display.ts';
import { browse, closed, keygen, logIn, openSocket, PLAYING, ssh, startServer } from '../ssh/support.ts';
import { Emulator, until } from '../support/terminal.ts';

const random = new Random(1);
const garbage = (length: number) => Buffer.from(Array.from({ length }, () => Math.floor(random.next() * 256)));

test('a full server says so, and has room again when someone leaves', async () => {
  const { port } = await startServer({ limits: { players: 1 } });
  const ann = ssh(port, 'ann');
  await ann.sees(PLAYING);
  const bob = ssh(port, 'bob');
  expect(await bob.exited).toBe(1);
  expect(bob.emulator.text).toContain('the server is full');
  ann.type('\x03');
  await ann.exited;
  await ssh(port, 'bob').sees(PLAYING);
});

test.each([
  [{ perAddress: 2 }, 'too many connections from this address'],
  [{ players: 1, waiting: 1 }, 'too many connections'],
])('with limits of %o, a third connection is refused', async (limits, reason) => {
  const { port, log } = await startServer({ limits });
  const sockets = [await openSocket(port), await openSocket(port)];
  await closed(await openSocket(port));
  expect(log).toEqual([`refused 127.0.0.1: ${reason}`]);
  expect(sockets.map(({ destroyed }) => destroyed)).toEqual([false, false]);
});

test('a client that is silent, or logs in and asks for nothing, is dropped', async () => {
  const { port, log } = await startServer({ limits: { handshakeTime: 4000 } });
  await Promise.all([closed(await openSocket(port)), closed((await logIn(port)).socket)]);
  await until(() => expect(log).toEqual(Array(2).fill(expect.stringContaining('too slow to log in'))));
});

test('a player who presses no key is told why they are dropped, though their terminal goes on answering', async () => {
  const { port, log } = await startServer({ limits: { idleTime: 4000 } });
  const busy = ssh(port, 'busy');
  const typing = setInterval(() => busy.type('d'), 50);
  onTestFinished(() => clearInterval(typing));
  await busy.sees(PLAYING);
  const idle = ssh(port, 'idle');
  await idle.sees(PLAYING);
  idle.type('i');
  expect(await idle.exited).toBe(1);
  expect([idle.emulator.state, idle.printed()]).toEqual([idle.found, 'raycast-term: idle for too long']);
  await busy.sees('idle left.');
  expect(log.filter((line) => line.startsWith('left'))).toEqual(['left idle at 127.0.0.1: idle for too long']);
});

test('names are cleaned and cut, for other players and for the log', async () => {
  const { port, log } = await startServer();
  const ann = ssh(port, 'ann');
  await ann.sees(PLAYING);
  for (const username of ['\x1b[2J\nevil\u202e'.padEnd(500, 'x'), ' ']) await (await logIn(port, { username })).shell();
  await ann.sees('?[2J?evil?xxxxxx joined.');
  expect(log.slice(1)).toEqual(['joined ?[2J?evil?xxxxxx at 127.0.0.1', 'joined guest at 127.0.0.1']);
});

test('a window of no size gets 80×24, a huge one the limit, and a connection only one game', async () => {
  const { port } = await startServer();
  const { shell } = await logIn(port);
  const channel = await shell({ cols: 0, rows: 0 });
  const emulator = new Emulator((text) => channel.write(text), { columns: 400, rows: 120 });
  channel.on('data', (data: Buffer) => emulator.write(data));
  const statusWidth = (row: number) => emulator.text.split('\n')[row].trimEnd().length + 1;
  await until(() => expect(statusWidth(23)).toBe(80));
  channel.setWindow(2 ** 32 - 1, 2 ** 32 - 1, 0, 0);
  await until(() => expect(statusWidth(99)).toBe(320));
  await expect(shell()).rejects.toThrow('open failure');
});

test('clients that stall, flood, drop or talk nonsense leave another playing', async () => {
  const { port, log } = await startServer();
  const ann = ssh(port, 'ann');
  await ann.sees(PLAYING);
  const stalled = await logIn(port, { username: 'stalled' });
  await stalled.shell();
  stalled.socket.pause();
  // Compressed, this is a few hundred bytes.
  const flood = await logIn(port, { username: 'flood' });
  (await flood.shell()).write(Buffer.alloc(500_000, 'x'));
  const noise = await logIn(port, { username: 'noise' });
  (await noise.shell()).write(garbage(5000));
  noise.socket.write(garbage(5000));
  const reset = await logIn(port, { username: 'reset' });
  await reset.shell();
  reset.socket.resetAndDestroy();
  for (const start of ['', 'SSH-2.0-x\r\n']) (await openSocket(port)).resume().end(start + garbage(3000));

  await until(() => expect(log.filter((line) => /^left (noise|reset)/.test(line))).toHaveLength(2));
  await until(() => expect(log).toContain('left flood at 127.0.0.1: too much input'));
  ann.type('?');
  await ann.sees('PgUp');
  for (const { socket } of [stalled, flood]) socket.destroy();
});

test('a fault in drawing for one player ends that connection, not the server', async () => {
  const { port, log } = await startServer();
  const [ann, bob] = [ssh(port, 'ann'), ssh(port, 'bob')];
  await Promise.all([ann.sees(PLAYING), bob.sees(PLAYING)]);
  const { present } = Display.prototype;
  const spy = vi.spyOn(Display.prototype, 'present').mockImplementation(function (this: Display, ...args) {
    if (args[0].view?.player.name === 'bob') throw new Error('broken');
    present.apply(this, args);
  });
  onTestFinished(() => spy.mockRestore());
  expect(await bob.exited).toBe(1);
  expect(bob.emulator.state).toEqual(bob.found);
  await ann.sees('bob left.');
  expect(log).toContain('left bob at 127.0.0.1: broken');
});

test('a client that keeps trying to log in is dropped', async () => {
  const { port, log } = await startServer({ authorizedKeys: `${keygen()}.pub` });
  const authHandler = Array(30).fill({ type: 'password', username: 'odd', password: 'no' });
  logIn(port, { authHandler }).catch(() => {});
  await until(() => expect(log).toEqual(['refused odd at 127.0.0.1: too many tries to log in']));
});

test('a client that has its frames sent and never reads them is dropped at the backlog limit', async () => {
  const { port, log } = await startServer({ compression: false, quality: 'exact', limits: { backlog: 10_000 } });
  const { socket, client, shell } = await logIn(port, { algorithms: { compress: ['none'] } });
  const channel = await shell({ cols: 200, rows: 60, term: 'xterm-direct' });
  socket.pause();
  // It lifts SSH's own limit on what may be unread, asks for whole frames, and says that it has seen them.
  client._protocol.channelWindowAdjust(channel.outgoing.id, 2 ** 30);
  const pretending = setInterval(() => channel.write('\x0c\x1b[0n'), 5);
  onTestFinished(() => clearInterval(pretending));
  await vi.waitFor(() => expect(log[1]).toBe('left odd at 127.0.0.1: not reading'), 50_000);
}, 60_000);

test('by either way in, a client that stops answering is dropped, and a quiet one that answers is not', async () => {
  const { port, url, log } = await startServer({ web: 0, limits: { silenceTime: 4000 } });
  // None of these has a terminal that answers, so only the keepalive is heard from them.
  (await (await logIn(port, { username: 'quiet' })).shell()).resume();
  (await browse(url, 'calm')).socket.send = () => {};
  const gone = await logIn(port, { username: 'gone' });
  let received = '';
  (await gone.shell()).on('data', (data) => (received += data));
  await new Promise((resolve) => setTimeout(resolve, 500));
  const away = await browse(url, 'away');
  gone.socket.pause();
  away.socket.send = () => {};
  away.socket.pause();
  const left = () => log.filter((line) => line.startsWith('left'));
  await until(() => expect(left()).toHaveLength(2));
  expect(left().sort()).toEqual(['left away at 127.0.0.1: no answer', 'left gone at 127.0.0.1: no answer']);
  // A client that wakes up finds the codes that restore its terminal.
  gone.socket.resume();
  await until(() => expect(received).toContain('\x1b[?1049l'));
});

test('a player whose ssh is killed comes back to where they were', async () => {
  const { port, lobby } = await startServer();
  const first = ssh(port, 'ann');
  await first.sees(PLAYING);
  first.type('w');
  const { player } = lobby.find('ann').session.view;
  await until(() => expect(player.x).toBeGreaterThan(1.6));
  process.kill(first.pid, 'SIGKILL');
  await until(() => expect(lobby.players.size).toBe(0));
  await ssh(port, 'ann').sees(PLAYING);
  expect(lobby.find('ann').session.view.player.x).toBe(player.x);
});

test.each([
  ['seat', ServerRoom.prototype],
  ['input', GameScene.prototype],
  ['tick', GameScene.prototype],
])('a fault in a scene, at %s, gives the terminal back and leaves nobody behind', async (method, owner) => {
  const { port, lobby } = await startServer();
  const spy = vi.spyOn(owner, method).mockImplementation(() => {
    throw new Error('broken');
  });
  onTestFinished(() => spy.mockRestore());
  const ann = ssh(port, 'ann');
  if (method === 'input') await ann.sees(PLAYING).then(() => ann.type('w'));
  expect(await ann.exited).toBe(1);
  expect([ann.emulator.state, ann.printed()]).toEqual([ann.found, 'raycast-term: broken']);
  expect([lobby.players.size, lobby.rooms.public[0].live.game.players]).toEqual([0, []]);
});

test('a fault in a client’s scene tells it why, and leaves nobody behind', async () => {
  const { url, lobby } = await startServer({ web: 0 });
  const spy = vi.spyOn(ServerRoom.prototype, 'seat').mockImplementation(() => {
    throw new Error('broken');
  });
  onTestFinished(() => spy.mockRestore());
  await (await browse(url, 'bob')).sees('broken');
  expect([lobby.players.size, lobby.rooms.public[0].live.game.players]).toEqual([0, []]);
});

test('a client that answers nothing is out of play until it is heard again', async () => {
  const { url, lobby } = await startServer({ web: 0 });
  const { socket, sees, press, session } = await browse(url, 'ann', { autoPong: false });
  await sees(PLAYING);
  const { players } = lobby.rooms.public[0].live.game;
  const { send } = socket;
  const held = [];
  socket.send = (text) => void held.push(text);
  await until(() => expect(players).toHaveLength(0));
  socket.send = send;
  for (const text of held) socket.send(text);
  await until(() => expect(session.view.player.id).toBe(players[0].id));
  press('w');
  await until(() => expect(players[0].x).toBeGreaterThan(1.6));
});
