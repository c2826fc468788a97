import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ssh2, { type ParsedKey } from 'ssh2';
import { expect, test } from 'vitest';
import { fingerprint, loadAuthorizedKeys, loadHostKey } from '../../src/hosts/ssh/keys.ts';
import { until } from '../support/terminal.ts';
import { folder, keygen, logIn, PLAYING, run, ssh, sshOptions, startServer } from './support.ts';

const publicKey = (file: string) => readFileSync(`${file}.pub`, 'utf8').trim();

function write(text: string) {
  const file = join(folder(), 'keys');
  writeFileSync(file, text);
  return file;
}

test('the host key is made once, for its owner only, in a form that OpenSSH reads', () => {
  const file = join(folder(), 'state', 'host_key');
  const first = fingerprint(loadHostKey(file));
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(file))).toEqual(['host_key']);
  expect(fingerprint(loadHostKey(file))).toBe(first);
  expect(execFileSync('ssh-keygen', ['-lf', file], { encoding: 'utf8' })).toContain(first);
});

test('a damaged host key is an error, and is left as it is', () => {
  const file = keygen();
  const good = readFileSync(file, 'utf8');
  const lines = good.trim().split('\n');
  const bytes = Buffer.from(lines.slice(1, -1).join(''), 'base64');
  // The 32 bytes of the secret come just before the last copy of the public key.
  bytes[bytes.lastIndexOf(Buffer.from(publicKey(file).split(' ')[1], 'base64').subarray(-32)) - 9] ^= 1;
  const flipped = [lines[0], bytes.toString('base64'), lines.at(-1)].join('\n');
  for (const text of ['', good.slice(0, 200), publicKey(file), flipped]) {
    writeFileSync(file, text);
    expect(() => loadHostKey(file)).toThrow(`${file}: the host key is damaged`);
    expect(readFileSync(file, 'utf8')).toBe(text);
  }
});

test('a line that is not a plain key is an error with its place, as is a file with no keys', () => {
  const key = publicKey(keygen());
  expect(() => loadAuthorizedKeys(write(`${key}\n\nfrom="127.0.0.1" ${key}`))).toThrow(/keys:3:1: .* no options/);
  expect(() => loadAuthorizedKeys(write(key.slice(0, 40)))).toThrow(/keys:1:1: /);
  expect(() => loadAuthorizedKeys(write(readFileSync(keygen(), 'utf8')))).toThrow(/keys:1:1: /);
  expect(() => loadAuthorizedKeys(write('# nobody\n'))).toThrow('no key in it');
});

test('authorized keys of each kind are admitted, and nobody else is', async () => {
  const keys = ['ed25519', 'ecdsa', 'rsa'].map(keygen);
  const authorizedKeys = write(`\ufeff# friends\r\n\r\n${keys.map((key) => `  ${publicKey(key)}\r\n`).join('')}`);
  const { port, log } = await startServer({ authorizedKeys });
  await Promise.all(keys.map((key) => ssh(port, 'friend', { flags: ['-i', key] }).sees(PLAYING)));
  for (const flags of [[], ['-i', keygen()]]) {
    const { status, stderr } = await run('ssh', [...sshOptions(port), ...flags, '-tt', 'eve@127.0.0.1']);
    expect([status, stderr]).toEqual([255, expect.stringContaining('Permission denied (publickey)')]);
  }
  await until(() => expect(log.slice(3)).toEqual(Array(2).fill('refused eve at 127.0.0.1: no authorized key')));
});

test('an authorized public key is not enough without its signature', async () => {
  const [friend, stranger] = [keygen(), keygen()];
  const { port } = await startServer({ authorizedKeys: `${friend}.pub` });
  const parse = (file: string) => ssh2.utils.parseKey(readFileSync(file)) as ParsedKey;
  const signedBy = (sign: (data: Buffer) => Buffer) => {
    const key = Object.assign(parse(friend), { sign });
    return logIn(port, { authHandler: [{ type: 'publickey', username: 'odd', key }] });
  };
  await expect(signedBy((data) => parse(stranger).sign(data))).rejects.toThrow('authentication methods failed');
  await expect(signedBy(() => Buffer.from('x'))).rejects.toThrow('authentication methods failed');
  await expect(signedBy((data) => parse(friend).sign(data))).resolves.toBeDefined();
});
