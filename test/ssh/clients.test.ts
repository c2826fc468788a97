import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { need } from '../support/programs.ts';
import { spawnInPty } from '../support/pty.ts';
import { until } from '../support/terminal.ts';
import { folder, keygen, logIn, openSocket, PLAYING, run, sshOptions, startServer } from './support.ts';

const CLIENTS = {
  dbclient: (port: number) => ['-y', '-y', '-p', `${port}`, 'ann@127.0.0.1'],
  plink: (port: number, key: string) => ['-batch', '-t', '-hostkey', key, '-P', `${port}`, 'ann@127.0.0.1'],
};

// dbclient closes its terminal just before it exits. Unless a shell holds it open, the pty may hang up on it first.
const UNDER_A_SHELL = ['-c', '"$0" "$@"; exit $?'];

for (const [program, args] of Object.entries(CLIENTS)) {
  test.each(['ed25519', 'rsa'])(`${program} plays, with an %s host key`, async (type) => {
    const { port, fingerprint } = await startServer({ hostKey: keygen(type) });
    const command = [...UNDER_A_SHELL, need(program), ...args(port, fingerprint)];
    const { emulator, type: press, exited } = spawnInPty('sh', command, { env: { HOME: folder() } });
    await until(() => expect(emulator.text).toContain(PLAYING));
    press('?');
    await until(() => expect(emulator.text).toContain('PgUp'));
    press('\x03');
    expect(await exited).toBe(0);
  });
}

test('a post-quantum key exchange is offered exactly where Node has one, and no slow one ever', async () => {
  const { port } = await startServer();
  const { stderr } = await run('ssh', ['-vv', ...sshOptions(port), '127.0.0.1']);
  const offered = /peer server KEXINIT proposal\s+debug2: KEX algorithms: (\S+)/.exec(stderr)?.[1];
  const hasKem = await Promise.resolve()
    .then(() => Boolean(generateKeyPairSync('ml-kem-768')))
    .catch(() => false);
  expect(offered?.includes('mlkem768x25519-sha256')).toBe(hasKem);
  expect(offered).not.toContain('diffie-hellman');
});

const PARAMIKO = `
import paramiko, sys
transport = paramiko.Transport(('127.0.0.1', int(sys.argv[1])))
transport.use_compression(sys.argv[2] == 'true')
transport.start_client()
transport.auth_none('ann')
channel = transport.open_session()
channel.get_pty('xterm')
channel.invoke_shell()
screen = b''
while b'help' not in screen: screen += channel.recv(65536) or sys.exit('hung up')
print(transport.remote_compression)
`;

test.for([
  [false, 'none'],
  [true, 'zlib@openssh.com'],
])('Paramiko with compression %s plays, and uses %s', async ([compress, method], { skip }) => {
  // Debian's package is installed for the system's Python, which may not be the first on the PATH.
  const python = '/usr/bin/python3';
  if ((await run(python, ['-c', 'import paramiko'])).status !== 0) skip('python3-paramiko is not installed');
  const { port } = await startServer();
  expect(await run(python, ['-c', PARAMIKO, `${port}`, `${compress}`])).toMatchObject({ stdout: `${method}\n` });
});

test('a client that lists its algorithms only after the server is offered both zlib and none', async () => {
  const socket = await openSocket((await startServer()).port);
  let received = '';
  socket.on('data', (bytes) => {
    received += bytes;
  });
  socket.write('SSH-2.0-patient\r\n');
  await until(() => expect(received).toContain('zlib@openssh.com,zlib,none'));
  expect(received.match(/SSH-2.0/g)).toHaveLength(1);
  socket.destroy();
});

test('a client that prefers no compression, but has zlib, is compressed', async () => {
  const { port } = await startServer();
  const lines = [];
  await logIn(port, { algorithms: { compress: ['none', 'zlib'] }, debug: (line) => lines.push(line) });
  expect(lines).toContain('Handshake: S->C compression: zlib');
});
