import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { welcome } from '../../src/cli/serve.ts';
import { folder, HALL, PLAYING, run, ssh, startServer } from '../ssh/support.ts';
import { BIN } from '../support/pty.ts';
import { until } from '../support/terminal.ts';

test.each(['SIGINT', 'SIGTERM'] as const)('on %s every terminal is given back before serve exits', async (signal) => {
  const home = folder();
  writeFileSync(join(home, 'hall.txt'), HALL);
  const server = spawn(process.execPath, [BIN, 'serve', 'hall.txt', '--port', '0'], { cwd: home, env: { HOME: home } });
  onTestFinished(() => void server.kill('SIGKILL'));
  const exited = once(server, 'close');
  let output = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (data) => (output += data));
  await until(() => expect(output).toMatch(/Anyone on this machine can join.*ssh -p \d+ 127.0.0.1\n/s));
  expect(existsSync(join(home, '.local/state/raycast-term/host_key'))).toBe(true);

  const port = Number(/ssh -p (\d+)/.exec(output)?.[1]);
  const players = [ssh(port, 'ann'), ssh(port, 'bob', { kitty: true })];
  await Promise.all(players.map(({ sees }) => sees(PLAYING)));
  server.kill(signal);
  expect(await exited).toEqual([0, null]);
  for (const { emulator, found, exited, printed } of players) {
    await exited;
    expect([emulator.state, printed()]).toEqual([found, 'raycast-term: the server is stopping']);
  }
  expect(output.match(/^\d{4}-\S+Z (joined|left) (ann|bob) at 127.0.0.1/gm)).toHaveLength(4);
  expect(output).not.toContain('\x1b');
});

test('a port in use and a missing file of keys are one-line errors', async () => {
  const { port } = await startServer();
  const serve = (...flags: string[]) =>
    run(process.execPath, [BIN, 'serve', '--port', `${port}`, ...flags], { XDG_STATE_HOME: folder() });
  const results = await Promise.all([serve(), serve('--authorized-keys', 'absent.pub')]);
  expect(results).toEqual([
    { status: 1, stdout: '', stderr: expect.stringMatching(/^.*the port is in use.*--port\n$/) },
    { status: 1, stdout: '', stderr: expect.stringMatching(/^absent.pub: no such file.*\n$/) },
  ]);
});

test('the welcome says who can join', () => {
  const who = (address: string, authorizedKeys?: string) =>
    welcome(['Hall'], { address, port: 2222, fingerprint: '' }, { authorizedKeys })[1];
  expect(who('::1')).toBe('Anyone on this machine can join, with no password:');
  expect(who('0.0.0.0')).toBe('Anyone who can reach this address can join, with no password:');
  expect(who('0.0.0.0', 'f.pub')).toBe('Anyone who can reach this address can join, with an SSH key from f.pub:');
});
