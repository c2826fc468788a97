// A server's state folder. Ann is an admin, and has banned Mal. Bob has a private room. Cy is a guest.

import { once } from 'node:events';
import { loadMap, serve } from 'raycast-term';
import ssh2 from 'ssh2';
import { expect, onTestFinished, test } from 'vitest';
import { Emulator, until } from '../support/terminal.ts';
import { copyOf, exploredCells, here, shows, storedText } from './support.ts';

async function start(path = copyOf('0.2.0/server')) {
  /** By a player's name, the game that they were last in. */
  const games = new Map();
  const watch = { id: 'watch', tick: (game) => void game.players.map(({ name }) => games.set(name, game)) };
  const log = [];
  const maps = ['plot', 'hall'].map((name) => loadMap(here(`0.2.0/maps/${name}.txt`)));
  const server = await serve(maps, {
    port: 0,
    state: path('.'),
    hostKey: path('host_key'),
    admins: here('0.2.0/keys/ann.pub'),
    rules: [watch],
    log: (line) => log.push(line),
  });
  onTestFinished(() => server.close());

  /** Connects under a name, with the key of `owner`, or as a guest if that is null. */
  async function join(username, owner = username) {
    const client = new ssh2.Client().on('error', () => {}).on('keyboard-interactive', (...args) => args.at(-1)([]));
    const login = owner ? { privateKey: storedText(`0.2.0/keys/${owner}`) } : { tryKeyboard: true };
    await once(client.connect({ host: '127.0.0.1', port: server.port, username, ...login }), 'ready');
    const channel = await new Promise((resolve, reject) =>
      client.shell({ term: 'xterm-256color' }, (error, opened) => (error ? reject(error) : resolve(opened))),
    );
    const type = (keys) => channel.writable && channel.write(keys);
    const emulator = new Emulator(type);
    channel.on('data', (data) => emulator.write(data));
    /** Types a line into the chat. */
    const say = async (line) => {
      await shows(emulator, 'help');
      type(`t${line}\r`);
    };
    return { emulator, type, say };
  }
  const gameOf = (name, map) =>
    until(() => {
      expect(games.get(name)?.name).toBe(map);
      return games.get(name);
    });
  return { server, log, join, gameOf };
}

test('a public room has its building, and its player her place, also after a second start', async () => {
  const path = copyOf('0.2.0/server');
  for (let starts = 0; starts < 2; starts++) {
    const { server, join, gameOf } = await start(path);
    await join('ann');
    const game = await gameOf('ann', 'The plot');
    expect(game.player).toMatchObject({ x: expect.closeTo(2.7345), y: 2.5, health: 100 });
    expect([game.block(4, 2, 0), game.block(5, 2, 0), exploredCells(game)]).toEqual(['air', 'stone', 39]);
    await server.close();
  }
});

test('a private room has its building and its code, and its owner his settings', async () => {
  const { join, gameOf } = await start();
  const bob = await join('bob');
  const game = await gameOf('bob', 'The plot');
  expect([3, 4, 5].map((x) => game.block(x, 2, 0))).toEqual(['air', 'brick', 'brick']);
  await shows(bob.emulator, 'ZS walk  QD turn');
  await (await join('ann')).say('/join D6JMH4');
  await until(() => expect(game.players.map(({ name }) => name)).toEqual(['bob', 'ann']));
});

test("a room that was left keeps its game, and a player's place and health", async () => {
  const { join, gameOf } = await start();
  const bob = await join('bob');
  await bob.say('/lobby');
  await shows(bob.emulator, /The hall[\s\S]*D6JMH4/);
  bob.type('\x1b[H\x1b[B\r');
  const game = await gameOf('bob', 'The hall');
  expect(game).toMatchObject({ score: 100, keys: ['red'], player: { x: 8.75, y: 1.5, health: 70 } });
  expect(exploredCells(game)).toBe(30);
});

test('a guest has their place', async () => {
  const { join, gameOf } = await start();
  await join('cy', null);
  expect((await gameOf('cy (guest)', 'The hall')).player.x).toBeCloseTo(3.667);
});

test('a name belongs to its key', async () => {
  const { server, join } = await start();
  await join('ann', 'bob');
  await until(() => expect(server.players.map(({ name }) => name)).toEqual(['ann-2']));
});

test('a ban holds, from another address too', async () => {
  const { server, log, join } = await start();
  await join('mal').catch(() => {});
  await until(() => expect(log.join('\n')).toMatch(/refused.*banned/));
  const ann = await join('ann');
  await ann.say('/bans');
  await shows(ann.emulator, 'Banned: mal');
  expect(server.players.map(({ name }) => name)).toEqual(['ann']);
});
