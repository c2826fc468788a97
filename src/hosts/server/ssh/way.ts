import type { Socket } from 'node:net';
import { PassThrough } from 'node:stream';
import type { Algorithms, ParsedKey, ServerConfig } from 'ssh2';
import type { Way } from '../gate.ts';
import { PING_INTERVAL } from '../limits.ts';
import { Connection, type LoginPolicy } from './connection.ts';
import { ssh2 } from './library.ts';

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

/** Bun, for one, would accept connections and never answer them. */
function checkRuntime(config: ServerConfig): void {
  const trial = new PassThrough();
  new ssh2.Server(config).injectSocket(trial as unknown as Socket);
  const taken = trial.listenerCount('close') > 0;
  trial.destroy();
  if (!taken) throw new Error('this runtime cannot pass a connection on to the SSH library; run the server with Node');
}

/** The way in by SSH. */
export function sshWay(hostKey: ParsedKey, compression: boolean, policy: LoginPolicy): Way {
  const config = {
    hostKeys: [{ key: hostKey }],
    algorithms: algorithms(compression),
    ident: 'raycast-term',
    // ssh2 only asks. How long an answer may take is for the visit to say.
    keepaliveInterval: PING_INTERVAL,
    keepaliveCountMax: Number.MAX_SAFE_INTEGER,
  };
  checkRuntime(config);
  return (visit) => new Connection(visit, config, policy);
}
