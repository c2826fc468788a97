import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { need } from '../support/programs.ts';
import { BIN } from '../support/pty.ts';
import { until } from '../support/terminal.ts';
import { folder, HALL, keygen, openSocket, PLAYING, run, ssh, sshOptions, startServer } from './support.ts';

const { username, uid } = userInfo();

/** A stock sshd for this user, started for each connection as inetd would, so that no port need be guessed. */
async function startSshd({ forced = false, lines = [], home = folder(), key = keygen(), map = HALL } = {}) {
  const sshd = need('sshd');
  writeFileSync(join(home, 'hall.txt'), map);
  const game = `'${process.execPath}' '${BIN}' '${home}/hall.txt'`;
  const config = [`HostKey ${keygen()}`, `AuthorizedKeysFile ${key}.pub`, 'StrictModes no', 'UsePAM no'];
  config.push('PermitUserRC no', `SetEnv HOME=${home} LANG=C.UTF-8`, forced ? `ForceCommand ${game}` : '', ...lines);
  const configFile = join(folder(), 'sshd_config');
  writeFileSync(configFile, config.join('\n'));
  let connections = 0;
  // As root it wants the empty folder that its service would have made.
  if (uid === 0) mkdirSync('/run/sshd', { recursive: true, mode: 0o755 });
  const listener = createServer({ pauseOnConnect: true }, (socket) => {
    spawn(sshd, ['-i', '-f', configFile, '-E', join(home, 'log')], {
      stdio: [socket, socket, 'ignore'],
    });
    socket.destroy();
    connections++;
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(({ task }) => {
    listener.close();
    // One cause: an ordinary user's sshd needs the tty group where /dev/pts is mounted without it (gid=5).
    if (task.result?.state === 'fail') console.error(readFileSync(join(home, 'log'), 'utf8'));
  });
  return { port: (listener.address() as AddressInfo).port, key, game, home, connections: () => connections };
}

async function playAndQuit(player: ReturnType<typeof ssh>) {
  await player.sees(PLAYING);
  player.type('i');
  await until(() => expect(player.emulator.text).toMatch(/round trip \d+ ms/));
  player.resize(100, 30);
  await until(() => expect(player.emulator.text.split('\n').slice(28).join()).toContain(PLAYING));
  player.type('\x03');
  expect(await player.exited).toBe(0);
  expect(player.emulator.state).toEqual(player.found);
}

const isTruecolor = ({ emulator }: ReturnType<typeof ssh>) =>
  expect(emulator.xterm.buffer.active.getLine(12)?.getCell(20)?.isBgRGB()).toBe(true);

describe('through a stock sshd', () => {
  test('ssh -t host raycast-term plays, and finds truecolor by asking', async () => {
    const { port, key, game } = await startSshd();
    const player = ssh(port, username, { flags: ['-t', '-i', key], command: game, anonymous: true, readsBack: true });
    await until(() => isTruecolor(player));
    await playAndQuit(player);
  });

  test('as a ForceCommand it plays, and tells a client with no pty to use -t', async () => {
    const { port, key } = await startSshd({ forced: true });
    const refused = run('ssh', [...sshOptions(port), '-i', key, '-l', username, '127.0.0.1', 'echo hello']);
    await playAndQuit(ssh(port, username, { flags: ['-i', key] }));
    expect(await refused).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('ssh -t') });
  });

  test('as a ForceCommand it keeps a run for each key that sshd tells of', async () => {
    const { port, key } = await startSshd({ forced: true, lines: ['ExposeAuthInfo yes'], map: '@$.' });
    const other = keygen();
    appendFileSync(`${key}.pub`, readFileSync(`${other}.pub`));
    const offered = [];
    for (const each of [key, other, key]) {
      const player = ssh(port, username, { flags: ['-i', each] });
      await until(() => expect(player.emulator.text).toMatch(/\? help|Start afresh/));
      offered.push(player.emulator.text.includes('Start afresh'));
      // Only a run with progress is kept.
      if (!offered.at(-1)) {
        await until(() => {
          player.type('w');
          expect(player.emulator.text).toContain('$100');
        });
      }
      player.type('\x03');
      await player.exited;
    }
    expect(offered).toEqual([false, false, true]);
  });

  test('the documented gateways behind HAProxy put ssh players in one world, and know a key at either', async () => {
    const [server, spare] = [await startServer({ web: 0 }), await startServer()];
    await spare.close();
    const block = (title: string) =>
      new RegExp(`# ${title}.*?\n(.*?)\`\`\``, 's').exec(readFileSync('docs/server.md', 'utf8'))[1];
    const match = block('sshd_config')
      .replace('User play', `User ${username}`)
      .replace('/usr/local/bin/raycast-term', `'${process.execPath}' '${BIN}'`)
      .replace('http://10.0.0.10:8080/', server.url);
    const [home, key, otherKey] = [folder(), keygen(), keygen()];
    appendFileSync(`${key}.pub`, readFileSync(`${otherKey}.pub`));
    const options = { lines: [match], home, key };
    const gateways = [await startSshd(options), await startSshd(options)];
    // With no health checks, a gateway's connections are its players.
    const config = block('gateways.cfg')
      .replace('bind :22', `bind 127.0.0.1:${spare.port}`)
      .replace(/10.0.0.1(\d):22 check/g, (_, n) => `127.0.0.1:${gateways[n - 1].port}`);
    writeFileSync(join(home, 'haproxy.cfg'), config);
    const haproxy = spawn(need('haproxy'), ['-db', '-f', join(home, 'haproxy.cfg')], { stdio: 'ignore' });
    onTestFinished(() => void haproxy.kill());
    await until(async () => (await openSocket(spare.port)).destroy());

    const play = async (name: string, identity: string, port = spare.port) => {
      const player = ssh(port, username, { flags: ['-C', '-t', '-i', identity], command: name });
      await player.sees(PLAYING);
      return player;
    };
    await until(() => expect(gateways[0].connections() + gateways[1].connections()).toBe(1));
    const before = gateways.map(({ connections }) => connections());
    const [ann, bob] = [await play('ann', key), await play('bob', otherKey)];
    expect(gateways.map(({ connections }, n) => connections() - before[n])).toEqual([1, 1]);
    bob.type('thello\r');
    await ann.sees('bob: hello');
    const { account } = server.lobby.find('ann');
    for (const { port } of gateways) {
      const { session } = server.lobby.find('ann');
      await play('ann', key, port);
      expect([session.running, server.lobby.find('ann').account === account]).toEqual([false, true]);
    }
    bob.type('\x03');
    expect(await bob.exited).toBe(0);
  }, 90_000);

  test('inside tmux it plays, in truecolor', async () => {
    const { port, key, game, home } = await startSshd();
    const [tmux, socket] = [need('tmux'), join(home, 'tmux')];
    onTestFinished(() => void spawnSync(tmux, ['-S', socket, 'kill-server']));
    const command = `'${tmux}' -u -T RGB -S '${socket}' -f /dev/null new-session "${game}"`;
    const player = ssh(port, username, { flags: ['-t', '-i', key], command });
    await until(() => isTruecolor(player));
    await playAndQuit(player);
  });
});
