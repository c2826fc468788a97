import { generateKeyPairSync } from 'node:crypto';
import { expect, test } from 'vitest';
import { need } from '../support/programs.ts';
import { spawnInPty } from '../support/pty.ts';
import { until } from '../support/terminal.ts';
import { folder, keygen, PLAYING, run, sshOptions, startServer } from './support.ts';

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
