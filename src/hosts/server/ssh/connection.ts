import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { AuthContext, Connection as Client, ServerChannel, ServerConfig, Session, WindowChangeInfo } from 'ssh2';
import { parseUserName } from '../../../app/lobby/names.ts';
import type { SocketConnection } from '../socket-connection.ts';
import { effortFor, networkUtilization, setEffort } from './compression.ts';
import { offeredKey, ssh2 } from './keys.ts';

export interface LoginPolicy {
  /** Whether the key with a fingerprint may play. Without this, anyone may. */
  readonly admits?: (key: string) => boolean;
  /** Whether it matters who a player is. If not, clients are not asked for a key. */
  readonly wantsKey: boolean;
}

/** The variables that say what a terminal can show. A client's others are ignored. */
const TERMINAL_VARIABLES = /^(COLORTERM|NO_COLOR|LANG|LC_ALL|LC_CTYPE|RAYCAST_TERM_BLOCKS)$/;
/** Output is cut to the packet size that a client asks for, and each packet costs time. OpenSSH asks for 16 kB. */
const MIN_PACKET = 1024;

function hangUp(channel: ServerChannel, reason?: string): void {
  if (!channel.writable) return;
  if (reason) channel.stderr.write(`raycast-term: ${reason}\r\n`);
  channel.exit(reason ? 1 : 0);
  channel.resume().end();
}

/** One client's SSH connection. It gets one game on one channel, and nothing else. */
export class SshConnection {
  private readonly connection: SocketConnection;
  private readonly policy: LoginPolicy;
  private logins = 0;
  private bytesBefore = 0;
  private effort?: number;

  constructor(connection: SocketConnection, stream: Duplex, config: ServerConfig, policy: LoginPolicy) {
    this.connection = connection;
    this.policy = policy;
    // A server for each socket, since ssh2 does not say which socket a client came from.
    new ssh2.Server(config, (client) => this.listen(client)).injectSocket(stream as Socket);
  }

  private listen(client: Client): void {
    const { connection } = this;
    const forwarding = (_accept: unknown, reject?: () => void): void => this.refuse('no forwarding', reject);
    connection.onCheck = (load, elapsed) => this.adjustCompression(client, load, elapsed);
    client
      .on('error', (error) => connection.drop(error.message))
      .on('authentication', (login) => this.authenticate(login))
      .on('ready', () => {
        connection.failure = undefined;
      })
      .on('tcpip', forwarding)
      .on('openssh.streamlocal', forwarding)
      .on('request', forwarding)
      // With no listener left, ssh2 refuses a second session.
      .once('session', (accept) => this.negotiate(accept()));
  }

  private adjustCompression(client: Client, load: number, elapsed: number): void {
    const { terminal, socket } = this.connection;
    if (!terminal) return;
    const { session } = terminal;
    const networkUse = networkUtilization(session.terminal.pacer, (socket.bytesWritten - this.bytesBefore) / elapsed);
    this.bytesBefore = socket.bytesWritten;
    this.effort = effortFor(load, networkUse, this.effort);
    setEffort(client, this.effort);
  }

  private authenticate(login: AuthContext): void {
    const { connection } = this;
    const { admits, wantsKey } = this.policy;
    // Each attempt starts afresh, so that a key that was only asked about is never mistaken for the one that logged in.
    connection.key = admits || wantsKey ? offeredKey(login) : undefined;
    Object.assign(connection, parseUserName(login.username));
    connection.failure = admits ? 'no authorized SSH key' : 'no SSH key, and no keyboard-interactive login';
    this.logins++;
    // A client begins by asking which methods there are. If it asks again, or tries another method, it has no key to offer.
    const mayHaveKey = login.method === 'publickey' || (login.method === 'none' && this.logins === 1);
    if (this.logins > connection.limits.logins) connection.drop('too many tries to log in');
    else if (admits) {
      if (connection.key && admits(connection.key)) login.accept();
      else login.reject(['publickey']);
    } else if (!wantsKey || connection.key || !mayHaveKey) {
      login.accept();
    } else {
      // A client tries its keys first. One that has none goes on to the second method, which asks its user nothing.
      login.reject(['publickey', 'keyboard-interactive']);
    }
  }

  /** Collects what the client says of its terminal, until it asks for a shell. */
  private negotiate(requests: Session): void {
    const { connection } = this;
    const env: Record<string, string> = { SSH_CONNECTION: connection.address };
    let size: { columns: number; rows: number } | undefined;
    const resize = (accept: (() => void) | undefined, _: unknown, { cols, rows }: WindowChangeInfo): void => {
      size = { columns: cols, rows };
      connection.resize(cols, rows);
      accept?.();
    };
    requests
      .on('env', (accept, _reject, { key, val }) => {
        if (TERMINAL_VARIABLES.test(key)) env[key] = val;
        accept?.();
      })
      .on('pty', (accept, reject, pty) => {
        env.TERM = (pty as typeof pty & { term: string }).term;
        resize(accept, reject, pty);
      })
      .on('window-change', resize)
      .on('subsystem', (_accept, reject) => this.refuse('no subsystems or files', reject))
      .on('exec', (accept) => this.turnAway(this.open(accept), 'no commands here; connect without one to play'))
      .on('shell', (accept) => {
        const channel = this.open(accept);
        if (!size || !channel) return this.turnAway(channel, 'the game needs a terminal; connect with ssh -t');
        const terminal = { input: channel, output: channel, link: connection.socket, env, ...size };
        connection.play(terminal, (reason) => hangUp(channel, reason));
      });
  }

  /** Accepts the channel. Returns undefined if it is already open or cannot be written to. */
  private open(accept: () => ServerChannel | undefined): ServerChannel | undefined {
    const { connection } = this;
    const channel = accept()?.on('error', (error: Error) => connection.drop(error.message));
    if (channel && (channel.outgoing as { packetSize: number }).packetSize < MIN_PACKET)
      connection.drop('packets too small');
    return connection.socket.destroyed ? undefined : channel;
  }

  private turnAway(channel: ServerChannel | undefined, reason: string): void {
    if (channel) this.connection.turnAway(reason, () => hangUp(channel, reason));
  }

  private refuse(reason: string, reject?: () => void): void {
    this.connection.refuse(reason);
    reject?.();
  }
}
