import { expect, test } from 'vitest';
import { loadMap } from '../../src/app/content.ts';
import { until } from '../support/terminal.ts';
import { PLAYING, run, ssh, sshOptions, startServer } from './support.ts';

test('a plain ssh plays, is resized, and gets its terminal back', async () => {
  const { port, log } = await startServer();
  const ann = ssh(port, 'ann');
  await ann.sees(PLAYING);
  ann.resize(120, 40);
  await until(() => expect(ann.emulator.text.split('\n')[39]).toContain(PLAYING));
  ann.type('\x03');
  expect(await ann.exited).toBe(0);
  expect(ann.emulator.state).toEqual(ann.found);
  expect(ann.printed()).toBe('');
  expect(log).toEqual(['joined ann at 127.0.0.1', 'left ann at 127.0.0.1']);
});

test('players share a world, see each other by name, and hear who comes and goes', async () => {
  const { port, lobby } = await startServer();
  const first = ssh(port, 'ann');
  await first.sees(PLAYING);
  const second = ssh(port, 'ann', { kitty: true });
  await first.sees('ann-2 joined.');
  await until(() => expect(second.emulator.keyboardFlags).toEqual([31]));
  // Save and suspend do nothing, and one player's menu does not stop another, who walks ahead into view.
  first.type('\x13\x1ap');
  await first.sees('Lobby');
  const { player } = lobby.find('ann-2').session.view;
  const { x } = player;
  second.type('\x1b[119u');
  await until(() => expect(player.x).toBeGreaterThan(x + 0.5));
  first.type('p');
  // Not counting the minimap's list of names.
  await until(() => expect(first.emulator.text.replace(/│.*/g, '')).toMatch(/ann-2(?! joined)/));
  expect(['ann', 'ann-2'].map((name) => lobby.find(name).session.terminal.releases)).toEqual([false, true]);
  process.kill(second.pid, 'SIGKILL');
  await first.sees('ann-2 left.');
});

test('with solo, nobody else is there', async () => {
  const { port, log } = await startServer({ solo: true });
  const ann = ssh(port, 'ann');
  await ann.sees(PLAYING);
  await ssh(port, 'bob').sees(PLAYING);
  ann.type('i');
  await ann.sees('round trip');
  expect(log).toHaveLength(2);
  expect(ann.emulator.received).not.toContain('bob');
});

test('each player has the colours of their own terminal', async () => {
  const { port } = await startServer();
  const players = [
    ssh(port, 'a', { anonymous: true, flags: ['-oSetEnv=COLORTERM=truecolor'] }),
    ssh(port, 'b', { anonymous: true, readsBack: true }),
    ssh(port, 'c'),
    ssh(port, 'd', { anonymous: true }),
    ssh(port, 'e', { env: { TERM: 'linux' } }),
    ssh(port, 'f', { flags: ['-oSetEnv=NO_COLOR=1'] }),
  ];
  // The first frame comes before any answer. Each key here follows the answers to one round of questions.
  const answered = players.map(async ({ emulator, sees, type }) => {
    await sees(PLAYING);
    type('i');
    await sees('round trip');
    type('i');
    await until(() => expect(emulator.text).not.toContain('round trip'));
  });
  await Promise.all(answered);
  const mode = ({ emulator }: (typeof players)[number]) => {
    const cell = emulator.xterm.buffer.active.getLine(12)?.getCell(20);
    return cell?.isBgRGB() ? 'truecolor' : cell?.isBgDefault() ? 'none' : cell && cell.getBgColor() > 15 ? 256 : 16;
  };
  await until(() => expect(players.map(mode)).toEqual(['truecolor', 'truecolor', 'truecolor', 256, 16, 'none']));
});

test.each([
  [true, 'zlib@openssh.com'],
  [false, 'none'],
])('with compression %s, an ssh that asks for nothing uses %s', async (compression, method) => {
  const { port, fingerprint } = await startServer({ compression });
  const { stderr } = await run('ssh', ['-v', ...sshOptions(port), '127.0.0.1']);
  expect(stderr).toMatch(new RegExp(`server->client .* compression: ${method}`));
  expect(stderr).toContain(`Server host key: ssh-ed25519 ${fingerprint}`);
});

test('play goes on through key exchanges', async () => {
  const { port } = await startServer();
  const ann = ssh(port, 'ann', { flags: ['-oRekeyLimit=2K'] });
  await ann.sees(PLAYING);
  for (const [key, text] of [
    ['?', 'PgUp'],
    ['xi', 'round trip'],
  ]) {
    ann.type(key);
    await ann.sees(text);
  }
  ann.type('\x03');
  expect(await ann.exited).toBe(0);
});

test('a player gets the game and nothing else', async () => {
  const { port, log } = await startServer();
  const ask = (...args: string[]) => run('ssh', [...sshOptions(port), '-l', 'eve', ...args]);
  const [shell, command, ...others] = await Promise.all([
    ask('127.0.0.1'),
    ask('-tt', '127.0.0.1', 'echo hello'),
    ask('-s', '127.0.0.1', 'sftp'),
    ask('-W', `127.0.0.1:${port}`, '127.0.0.1'),
    ask('-N', '-oExitOnForwardFailure=yes', '-R', `127.0.0.1:0:127.0.0.1:${port}`, '127.0.0.1'),
  ]);
  expect(shell).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('ssh -t') });
  expect(command).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('no commands') });
  for (const other of others) expect(other).toMatchObject({ status: 255, stdout: '' });
  expect(log.map((line) => /^refused eve at 127.0.0.1: (\w+ \w+)/.exec(line)?.[1]).sort()).toEqual([
    'no commands',
    'no forwarding',
    'no forwarding',
    'no subsystems',
    'the game',
  ]);
});

test('players go on to the next level together, and after they leave the next begin at the first', async () => {
  const { port, log } = await startServer({}, '+++\nname = "Porch"\nnext = "town"\nangle = 0\n+++\n.@>');
  const [ann, bob] = [ssh(port, 'ann'), ssh(port, 'bob')];
  await Promise.all([ann.sees('Porch'), bob.sees('Porch')]);
  for (const player of [ann, bob]) player.type('w');
  await bob.sees('Space goes on');
  await until(() => {
    bob.type(' ');
    expect(ann.emulator.text).not.toContain('Porch');
  });
  for (const player of [ann, bob]) {
    await player.sees(loadMap('town').name);
    player.type('\x03');
  }
  await until(() => expect(log.filter((line) => line.startsWith('left'))).toHaveLength(2));
  await ssh(port, 'cy').sees('Porch');
});
