import { execFile, execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ssh2, { type ClientChannel, type ConnectConfig, type PseudoTtyOptions } from 'ssh2';
import { expect, onTestFinished } from 'vitest';
import WebSocket, { type ClientOptions } from 'ws';
import { parseMap } from '../../src/app/content.ts';
import { Client } from '../../src/app/net/client.ts';
import { Loop } from '../../src/app/session/loop.ts';
import { systemClock } from '../../src/hosts/clock.ts';
import { type ServeOptions, serve } from '../../src/hosts/server/server.ts';
import { need } from '../support/programs.ts';
import { type PtyOptions, spawnInPty } from '../support/pty.ts';
import { memorySession } from '../support/sessions.ts';
import { until } from '../support/terminal.ts';

export const HALL = ['############', '#..........#', '#@.........#', '#..........#', '############'].join('\n');
/** A hint on the status line, which is the last that a frame draws. */
export const PLAYING = '? help';

export function folder() {
  const path = mkdtempSync(join(tmpdir(), 'raycast-ssh-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true }));
  return path;
}

/** Makes a key with OpenSSH's own tool. The public half is in the same file name with `.pub`. */
export function keygen(type = 'ed25519') {
  const file = join(folder(), 'key');
  execFileSync(need('ssh-keygen'), ['-q', '-t', type, ...(type === 'rsa' ? ['-b', '2048'] : []), '-N', '', '-f', file]);
  return file;
}

export const fingerprintOf = (key: string) =>
  execFileSync(need('ssh-keygen'), ['-lf', key], { encoding: 'utf8' }).split(' ')[1];

export async function startServer(options: ServeOptions = {}, map: string | string[] = HALL) {
  const log: string[] = [];
  const server = await serve(
    [map].flat().map((text, i) => parseMap(text, { file: i ? `map${i}` : 'map' })),
    {
      port: 0,
      hostKey: join(folder(), 'key'),
      log: (line) => log.push(line),
      ...options,
    },
  );
  onTestFinished(() => server.close());
  return { ...server, log };
}

/** Keeps `ssh` from the user's own configuration, keys and known hosts. */
export const sshOptions = (port: number) => [
  ...['-F', 'none', '-p', `${port}`, '-oBatchMode=yes', '-oIdentitiesOnly=yes', '-oIdentityAgent=none'],
  ...['-oIdentityFile=none', '-oStrictHostKeyChecking=no', '-oUserKnownHostsFile=/dev/null', '-oLogLevel=error'],
];

/** The real client in a terminal. */
export function ssh(
  port: number,
  name: string,
  options: PtyOptions & { flags?: string[]; command?: string; batch?: boolean } = {},
) {
  const { flags = [], command, batch = true } = options;
  const args = [
    `-oBatchMode=${batch ? 'yes' : 'no'}`,
    ...sshOptions(port),
    ...flags,
    '-l',
    name,
    '127.0.0.1',
    ...(command ? [command] : []),
  ];
  const client = spawnInPty(need('ssh'), args, options);
  const found = client.emulator.state;
  const sees = (text: string) => until(() => expect(client.emulator.text).toContain(text));
  /** What is on the screen, but for the line that tells a guest their code. */
  const printed = () => client.emulator.text.replace(/^.*user name \S+\+\w{8}/, '').trim();
  return { ...client, found, sees, printed };
}

/** A program with no terminal, run to its end. */
export function run(program: string, args: string[], env = process.env) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(need(program), args, { env }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
    onTestFinished(() => void child.kill());
  });
}

export async function openSocket(port: number) {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  await once(socket, 'connect');
  return socket;
}

export const closed = (socket: Socket) => new Promise((resolve) => socket.resume().on('close', resolve));

/** A client for what OpenSSH will not do. */
export async function logIn(port: number, config: ConnectConfig = {}) {
  const socket = await openSocket(port);
  const client = new ssh2.Client().on('error', () => {});
  await once(client.connect({ sock: socket.setNoDelay(), username: 'odd', ...config }), 'ready');
  const shell = (window: PseudoTtyOptions = {}) =>
    new Promise<ClientChannel>((resolve, reject) =>
      client.shell(window, (error, channel) => (error ? reject(error) : resolve(channel))),
    );
  return { socket, client, shell };
}

/** Joins by a link as the page does, with a session that is drawn only when a test looks at it. */
export async function browse(
  link: string,
  name: string,
  options: ClientOptions = {},
  device = randomBytes(16).toString('hex'),
) {
  const screen = memorySession({ time: { loop: new Loop(systemClock), run() {} } });
  let socket: WebSocket;
  const client = new Client(screen.session, {
    ...{ url: link, name, device },
    // It connects only once, so that a test sees what became of that one connection.
    connect(url, events) {
      socket = new WebSocket(url, options)
        .on('message', events.message)
        .on('close', (_, why) => events.closed(`${why}`));
      return { send: (text) => socket.send(text), close: () => socket.terminate() };
    },
  });
  screen.session.start(client.firstScene);
  onTestFinished(() => screen.session.end());
  await once(
    socket.on('error', () => {}),
    'open',
  );
  const sees = (text: string) => until(() => expect(screen.text()).toContain(text));
  return { ...screen, socket, client, sees };
}
