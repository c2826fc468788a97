import type { Socket } from 'node:net';
import { PassThrough } from 'node:stream';
import type { Algorithms, ParsedKey, ServerConfig } from 'ssh2';
import type { Transport } from '../gate.ts';
import { PING_INTERVAL } from '../limits.ts';
import { type LoginPolicy, SshConnection } from './connection.ts';
import { detectZlib, SOFTWARE_NAME } from './handshake.ts';
import { ssh2 } from './keys.ts';

const ZLIB = ['zlib@openssh.com', 'zlib'] as const;

function algorithms(compress: Algorithms['compress']): Algorithms {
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
    compress,
  };
}

/** Throws on a runtime where ssh2 cannot be handed a socket. Bun would accept connections and never answer them. */
function checkRuntime(config: ServerConfig): void {
  const trial = new PassThrough();
  new ssh2.Server(config).injectSocket(trial as unknown as Socket);
  const taken = trial.listenerCount('close') > 0;
  trial.destroy();
  if (!taken) throw new Error('this runtime cannot pass a connection on to the SSH library; run the server with Node');
}

/** The SSH transport. With `compression`, every client that offers zlib is made to use it. */
export function sshTransport(hostKey: ParsedKey, compression: boolean, policy: LoginPolicy): Transport {
  const config = {
    hostKeys: [{ key: hostKey }],
    algorithms: algorithms(compression ? [...ZLIB, 'none'] : ['none']),
    ident: SOFTWARE_NAME,
    // ssh2 only sends the pings. The server's own limits decide how long a reply may take.
    keepaliveInterval: PING_INTERVAL,
    keepaliveCountMax: Number.MAX_SAFE_INTEGER,
  };
  checkRuntime(config);
  const zlibOnly = { ...config, algorithms: algorithms([...ZLIB]) };
  return (connection) =>
    detectZlib(connection.socket, (stream, hasZlib) => {
      new SshConnection(connection, stream, compression && hasZlib ? zlibOnly : config, policy);
    });
}
