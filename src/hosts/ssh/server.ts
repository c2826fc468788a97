import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { performance } from 'node:perf_hooks';
import type { Algorithms } from 'ssh2';
import { Lobby, type LobbyOptions } from '../../core/session/lobby.ts';
import { Loop } from '../../core/session/loop.ts';
import type { Room } from '../../core/session/room.ts';
import { printable } from '../../core/world/text.ts';
import { systemClock } from '../clock.ts';
import type { DisplayOptions } from '../terminal/display.ts';
import type { Connection, Host } from './connection.ts';
import { LIMITS, type Limits } from './limits.ts';

export interface ServeOptions extends LobbyOptions, Pick<DisplayOptions, 'fps' | 'quality'> {
  /** The address to listen on; by default 127.0.0.1. */
  readonly host?: string;
  /** By default 2222. With 0, any free one. */
  readonly port?: number;
  /** The file of the server's private key, made if it does not exist. By default it is in the user's state folder. */
  readonly hostKey?: string;
  /** A file of the public keys that may join. Without it, anyone may. */
  readonly authorizedKeys?: string;
  /** On by default. A client without zlib can connect only when it is off. */
  readonly compression?: boolean;
  readonly limits?: Partial<Limits>;
  /** Takes one printable line for each join, leave and refusal. */
  readonly log?: (line: string) => void;
}

export interface Server {
  readonly address: string;
  readonly port: number;
  /** The host key's SHA256 fingerprint. */
  readonly fingerprint: string;
  /** Stops listening. Resolves when every player's terminal has been given back and every connection has closed. */
  close(): Promise<void>;
}

/** Milliseconds between checks of the time limits and of the load. */
const CHECK_INTERVAL = 250;

const LISTEN_ERRORS: Readonly<Record<string, string>> = {
  EADDRINUSE: 'the port is in use; stop what is using it, or choose another with --port',
  EACCES: 'this user may not use that port; choose one above 1023 with --port',
  EADDRNOTAVAIL: 'that is not an address of this machine',
  ENOTFOUND: 'there is no such host',
};

function algorithms(compression: boolean): Algorithms {
  return {
    kex: {
      // A client that chose a large Diffie-Hellman group would stall the game for everyone.
      remove: [/./],
      // Dropbear hangs if its first choice is also ours, so ours is an old name that no client now prefers.
      // A pattern adds ML-KEM only where this Node has it.
      append: ['curve25519-sha256@libssh.org', /^mlkem768x25519-sha256$/, 'curve25519-sha256', 'ecdh-sha2-nistp256'],
    } as unknown as Algorithms['kex'], // Its types know nothing of patterns.
    // OpenSSH would choose ChaCha20, of which ssh2 does half in JavaScript. AES is all native.
    cipher: ['aes128-gcm@openssh.com', 'aes256-gcm@openssh.com', 'aes128-ctr', 'aes256-ctr'],
    // OpenSSH compresses unasked only when it is offered nothing else.
    compress: compression ? ['zlib@openssh.com', 'zlib'] : ['none'],
  };
}

/** Serves a map over SSH. Resolves once players can connect. The process's signals and output are left alone. */
export async function serve(map: Room['map'], options: ServeOptions = {}): Promise<Server> {
  // Both load ssh2, which nobody else should wait for. They must import none of the engine: see scripts/bundle.ts.
  const [keys, { Connection }] = await Promise.all([import('./keys.ts'), import('./connection.ts')]);
  const { host: address = '127.0.0.1', port = 2222, compression = true } = options;
  // Node would take an empty address to mean every address.
  if (address.trim() === '') throw new Error('the address to listen on is empty');
  const log = (line: string): void => options.log?.(printable(line));
  const warn = (text: string): void => log(`warning: ${text}`);
  const authorizedKeys =
    options.authorizedKeys === undefined ? undefined : new keys.KeyFile(options.authorizedKeys, warn);
  const hostKey = keys.loadHostKey(options.hostKey ?? keys.defaultHostKeyFile());
  const limits = { ...LIMITS, ...options.limits };
  const host: Host = {
    config: { hostKeys: [{ key: hostKey }], algorithms: algorithms(compression), ident: 'raycast-term' },
    lobby: new Lobby(new Loop(systemClock), map, options),
    display: { fps: options.fps, quality: options.quality },
    limits,
    authorizedKeys,
    log,
  };

  const connections = new Set<Connection>();
  function objection({ remoteAddress }: Socket): string | undefined {
    if (connections.size >= limits.players + limits.waiting) return 'too many connections';
    const same = [...connections].filter((other) => other.address === remoteAddress);
    return same.length >= limits.perAddress ? 'too many connections from this address' : undefined;
  }
  const listener = createServer((socket) => {
    const reason = objection(socket);
    if (reason) {
      host.log(`refused ${socket.remoteAddress}: ${reason}`);
      socket.destroy();
      return;
    }
    const connection = new Connection(socket, host);
    connections.add(connection);
    connection.closed.then(() => connections.delete(connection));
  });

  let load = performance.eventLoopUtilization();
  // Last of all that can fail: a server that cannot start whole must not be left listening.
  await once(listener.listen(port, address), 'listening').catch(({ code = '', message }: NodeJS.ErrnoException) => {
    throw new Error(`cannot listen on ${address} port ${port}: ${LISTEN_ERRORS[code] ?? message}`);
  });
  // Running out of file descriptors, say, should not end the game for those who are in it.
  listener.on('error', ({ message }) => host.log(`refused a connection: ${message}`));
  const timer = setInterval(() => {
    const { active, idle, utilization } = performance.eventLoopUtilization(load);
    load = performance.eventLoopUtilization();
    for (const connection of connections) {
      connection.fitCompression(utilization, active + idle);
      connection.check(performance.now());
    }
  }, CHECK_INTERVAL);

  const bound = listener.address() as AddressInfo;
  return {
    address: bound.address,
    port: bound.port,
    fingerprint: keys.fingerprint(hostKey),
    async close(): Promise<void> {
      clearInterval(timer);
      listener.close();
      for (const connection of connections) connection.end('the server is stopping');
      await Promise.all([...connections].map(({ closed }) => closed));
    },
  };
}
