import { expect, test } from 'vitest';
import { parseServerUrl } from '../../src/hosts/node/join.ts';
import { folder, keygen, PLAYING, startServer } from '../ssh/support.ts';
import { runInPty } from '../support/pty.ts';
import { until } from '../support/terminal.ts';

function join(...args: string[]) {
  return joinWith({}, ...args);
}

function joinWith(env, ...args: string[]) {
  const player = runInPty(['join', ...args], { columns: 120, env });
  const found = player.emulator.state;
  return { ...player, found, sees: (text: string) => until(() => expect(player.emulator.text).toContain(text)) };
}

test('join plays with its own detail, comes back to its place after a restart, and gives the terminal back', async () => {
  const options = { web: 0, state: folder() };
  const first = await startServer(options);
  const ann = join(first.url, '--name', 'ann', '--detail', 'ascii');
  await ann.sees(PLAYING);
  expect(ann.emulator.text).not.toContain('▀');
  ann.type('w');
  await until(() => expect(first.lobby.find('ann').session.view.player.x).toBeGreaterThan(1.6));
  await first.close();
  await ann.sees('The link is lost');
  const second = await startServer({ ...options, web: first.webPort });
  await until(() => expect(second.lobby.find('ann').session.view.player.x).toBeGreaterThan(1.6));
  await until(() => expect(ann.emulator.text).not.toContain('The link is lost'));
  const { account } = second.lobby.find('ann');
  ann.type('\x03');
  expect([await ann.exited, ann.emulator.state]).toEqual([0, ann.found]);
  // A player who quits is not put straight back into their room, as one whose link dropped is.
  await until(() => expect([second.lobby.players.size, account.room]).toEqual([0, undefined]));
}, 60_000);

test('join says why it cannot join, or was thrown out', async () => {
  const gone = await startServer({ web: 0 });
  await gone.close();
  const { url, lobby } = await startServer({ web: 0, authorizedKeys: `${keygen()}.pub` });
  const [kicked, nobody, noSecret] = [join(url, '--name', 'ann'), join(gone.url), join(new URL(url).host)];
  await kicked.sees(PLAYING);
  lobby.find('ann').connection.end('kicked by \x1b[2Jbob');
  for (const [player, message] of [
    [kicked, 'raycast-term: disconnected: kicked by ?[2Jbob'],
    [nobody, `cannot join 127.0.0.1:${gone.webPort}: nothing is listening there`],
    [noSecret, 'refused: the link that the server printed is needed'],
  ]) {
    expect([await player.exited, player.emulator.state]).toEqual([1, player.found]);
    expect(player.emulator.text).toContain(message);
  }
}, 60_000);

test('one installation is one account under any name, so a ban follows it and spares another', async () => {
  const { url, lobby } = await startServer({ web: 0 });
  const env = { HOME: folder() };
  await joinWith(env, url, '--name', 'eve').sees(PLAYING);
  lobby.accounts.bans.push({ name: 'eve', account: lobby.find('eve').account.id, by: 'ann' });
  await Promise.all([joinWith(env, url, '--name', 'zed').sees('banned'), join(url, '--name', 'zed').sees(PLAYING)]);
}, 60_000);

test('a link is taken as people paste it', () => {
  const links = ['host:8080', 'ws://host:8080', ' http://host:8080/ ', 'HTTP://HOST:8080'];
  expect(links.map((link) => parseServerUrl(link).href)).toEqual(Array(4).fill('http://host:8080/'));
  for (const link of ['', 'ssh://host', 'http://']) expect(() => parseServerUrl(link)).toThrow('is not a link such as');
});
