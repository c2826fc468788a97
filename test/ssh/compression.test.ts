import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import ssh2 from 'ssh2';
import { expect, onTestFinished, test } from 'vitest';
import { loadMap, renderFrame } from '../../src/api/index.ts';
import { effortFor, setEffort } from '../../src/hosts/ssh/compression.ts';
import { keygen, run, sshOptions } from './support.ts';

test('on a busy server the effort settles, however full the link, though less effort doubles its use', () => {
  for (let use = 0.01; use < 1; use += 0.01) {
    const next = (effort: number) => effortFor(1, effort === 0 ? 2.2 * use : use, effort);
    for (const start of [0, 6]) expect(next(next(start))).toBe(next(start));
  }
});

test('OpenSSH reads a stream whose effort changes from any to any, and more effort sends fewer bytes', async () => {
  const frame = renderFrame(loadMap('dungeon'), { columns: 40, rows: 12 }).ansi();
  const efforts = [0, 1, 3, 4, 6].flatMap((from, _, all) => all.flatMap((to) => [from, to]));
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
  expect(sizes.get(0)).toBeLessThan(0.6 * Buffer.byteLength(frame));
  expect(sizes.get(6)).toBeLessThan(0.5 * sizes.get(0));
});
