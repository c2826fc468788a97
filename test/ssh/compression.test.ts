import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import ssh2 from 'ssh2';
import { expect, onTestFinished, test } from 'vitest';
import { loadMap, renderFrame } from '../../src/api/index.ts';
import { effortFor, NO_SEARCH, STORE, setEffort } from '../../src/hosts/server/ssh/compression.ts';
import { keygen, run, sshOptions } from './support.ts';

test('on a busy server the effort settles, and never overfills a link, though less effort makes frames larger', () => {
  const settled = new Set();
  for (let use = 0.01; use < 1; use += 0.01) {
    const useAt = (effort: number) => use * ({ [STORE]: 4, [NO_SEARCH]: 2.2 }[effort] ?? 1);
    const next = (effort: number) => effortFor(1, useAt(effort), effort);
    for (const start of [STORE, NO_SEARCH, 6]) {
      expect(next(next(start))).toBe(next(start));
      expect(useAt(next(start))).toBeLessThan(1);
      settled.add(next(start));
    }
  }
  expect(settled).toEqual(new Set([STORE, NO_SEARCH, 4]));
});

test('a server with time to spare compresses, however much room the link has', () => {
  for (const last of [NO_SEARCH, 6]) expect(effortFor(0.9, 0.001, last)).toBeGreaterThan(NO_SEARCH);
  expect(effortFor(0.85, 0.001, STORE)).toBeGreaterThan(NO_SEARCH);
});

test('the tenth of its time that a server gains by storing does not make it compress again', () => {
  expect(effortFor(0.9, 0.001, effortFor(1, 0.001))).toBe(STORE);
});

test('OpenSSH reads a stream whose effort changes from any to any, and more effort sends fewer bytes', async () => {
  const frame = renderFrame(loadMap('dungeon'), { columns: 40, rows: 12 }).ansi();
  const efforts = [STORE, NO_SEARCH, 1, 3, 4, 6].flatMap((from, _, all) => all.flatMap((to) => [from, to]));
  const sizes = new Map<number, number>();
  const config = { hostKeys: [readFileSync(keygen())], algorithms: { compress: ['zlib@openssh.com'] } };
  const server = new ssh2.Server(config, (client) => {
    client.on('error', () => {}).on('authentication', (login) => login.accept());
    client.on('session', (accept) =>
      accept().on('exec', async (accept) => {
        const channel = accept();
        for (const effort of efforts) {
          const before = client._sock.bytesWritten;
          setEffort(client, effort);
          await new Promise((resolve) => channel.write(frame, resolve));
          sizes.set(effort, client._sock.bytesWritten - before);
        }
        channel.exit(0);
        channel.end();
      }),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  const { status, stdout } = await run('ssh', [...sshOptions(server.address().port), '127.0.0.1', 'frames']);
  expect(status).toBe(0);
  expect(stdout === frame.repeat(efforts.length)).toBe(true);
  expect(sizes.get(STORE)).toBeGreaterThan(Buffer.byteLength(frame));
  expect(sizes.get(NO_SEARCH)).toBeLessThan(0.6 * Buffer.byteLength(frame));
  expect(sizes.get(6)).toBeLessThan(0.5 * sizes.get(NO_SEARCH));
});
