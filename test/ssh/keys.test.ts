import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ssh2, { type ParsedKey } from 'ssh2';
import { expect, test } from 'vitest';
import { fingerprint, KeyFile, loadHostKey } from '../../src/hosts/server/ssh/keys.ts';
import { need } from '../support/programs.ts';
import { until } from '../support/terminal.ts';
import { fingerprintOf, folder, keygen, logIn, PLAYING, run, ssh, sshOptions, startServer } from './support.ts';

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
  expect(execFileSync(need('ssh-keygen'), ['-lf', file], { encoding: 'utf8' })).toContain(first);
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

test('a line that cannot be checked is skipped with a warning, and a file with no other is an error', () => {
  const [file, other] = [keygen(), keygen()];
  execFileSync(need('ssh-keygen'), ['-q', '-s', keygen(), '-I', 'friend', `${other}.pub`]);
  const field = (data: Buffer) => Buffer.concat([Buffer.from([0, 0, 0, data.length]), data]);
  const token = [Buffer.from('sk-ssh-ed25519@openssh.com'), Buffer.alloc(32, 7), Buffer.from('ssh:')].map(field);
  const unusable = [
    `sk-ssh-ed25519@openssh.com ${Buffer.concat(token).toString('base64')}`,
    publicKey(`${other}-cert`),
    `from="127.0.0.1" ${publicKey(other)}`,
    publicKey(other).slice(0, 40),
  ];
  const warnings: string[] = [];
  const keys = new KeyFile(write([publicKey(file), ...unusable].join('\n')), (text) => warnings.push(text));
  expect(warnings).toEqual(
    [/keys:2:1: .*security keys/, /keys:3:1: .*certificates/, /keys:4:1: .*no options/, /keys:5:1: /].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
  expect([file, other].map((key) => keys.has(fingerprintOf(key)))).toEqual([true, false]);
  for (const text of [...unusable, readFileSync(file, 'utf8'), '# nobody\n']) {
    expect(() => new KeyFile(write(text), () => {})).toThrow('no SSH key in it');
  }
});

test('a file of keys is read again when it changes, and admits nobody while it is gone', () => {
  const [first, second] = [keygen(), keygen()];
  const file = write(publicKey(first));
  const warnings: string[] = [];
  const keys = new KeyFile(file, (text) => warnings.push(text));
  const admitted = () => [first, second].map((key) => keys.has(fingerprintOf(key)));
  writeFileSync(file, `${publicKey(second)}\n`);
  expect(admitted()).toEqual([false, true]);
  rmSync(file);
  expect([admitted(), warnings]).toEqual([[false, false], [expect.stringContaining('no such file')]]);
  writeFileSync(file, publicKey(first));
  expect(admitted()).toEqual([true, false]);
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
  await until(() => expect(log.slice(3)).toEqual(Array(2).fill('refused eve at 127.0.0.1: no authorized SSH key')));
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
