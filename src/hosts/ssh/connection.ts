import type { Socket } from 'node:net';
import ssh2, { type AuthContext, type ServerChannel, type ServerConfig } from 'ssh2';
import type { Lobby } from '../../core/session/lobby.ts';
import { cleanName } from '../../core/session/names.ts';
import type { DisplayOptions } from '../terminal/display.ts';
import { TerminalSession } from '../terminal/terminal-session.ts';
import { effortFor, setEffort } from './compression.ts';
import { type KeyFile, offeredKey } from './keys.ts';
import { type Limits, meter } from './limits.ts';

/** What all of a server's connections share. */
export interface Host {
  readonly config: ServerConfig;
  readonly lobby: Lobby;
  readonly display: Pick<DisplayOptions, 'fps' | 'quality'>;
  readonly limits: Limits;
  /** Without these, anyone may play. */
  readonly authorizedKeys?: KeyFile;
  readonly log: (line: string) => void;
}

/** The variables that say what a terminal can show. A client's others are ignored. */
const VARIABLES = /^(COLORTERM|NO_COLOR|LANG|LC_ALL|LC_CTYPE|RAYCAST_TERM_BLOCKS)$/;
/** Output is cut to the packet size that a client asks for, and each packet costs time. OpenSSH asks for 16 kB. */
const MIN_PACKET = 1024;
/** Milliseconds that a client has to hang up after its last message. */
const LINGER = 2000;

/** One client, from its first byte to its last: it gets one game on one channel, and nothing else. */
export class Connection {
  readonly address: string;
  /** Resolves when the socket has closed and the player has left. */
  readonly closed: Promise<void>;
  private readonly socket: Socket;
  private readonly host: Host;
  private readonly openedAt = performance.now();
  private readonly refusals = new Set<string>();
  private client?: ssh2.Connection;
  private name?: string;
  private logins = 0;
  private bytesBefore = 0;
  private effort?: number;
  private admitted = false;
  private session?: TerminalSession;
  /** Why the server ended the connection, if it did. */
  private reason?: string;
  private linger?: NodeJS.Timeout;

  constructor(socket: Socket, host: Host) {
    this.socket = socket;
    this.host = host;
    this.address = socket.remoteAddress ?? '';
    this.closed = new Promise((resolve) => socket.once('close', resolve)).then(() => this.finish());
    socket.setNoDelay(true);
    this.limitInput(socket);
    // A server for each socket, since ssh2 does not say which socket a client came from.
    new ssh2.Server(host.config, (client) => this.greet(client)).injectSocket(socket);
  }

  /** Enforces the limits that time alone can break. */
  check(now: number): void {
    const { limits } = this.host;
    const { session } = this;
    if (this.socket.writableLength > limits.backlog) this.drop('not reading');
    else if (!session && now - this.openedAt > limits.handshakeTime) this.drop('too slow to log in');
    else if (session && now - session.activeAt > limits.idleTime) this.end('idle for too long');
  }

  /** Suits the compression to the last `elapsed` milliseconds, for a share of which the server was busy. */
  fitCompression(serverUse: number, elapsed: number): void {
    const { client, session, socket } = this;
    if (!client || !session) return;
    const linkUse = (socket.bytesWritten - this.bytesBefore) / elapsed / session.terminal.pacer.rate;
    this.bytesBefore = socket.bytesWritten;
    this.effort = effortFor(serverUse, linkUse, this.effort);
    setEffort(client, this.effort);
  }

  /** Gives a player's terminal back, tells them why, and hangs up. */
  end(reason: string): void {
    this.reason ??= reason;
    if (this.session) this.session.end();
    else this.socket.destroy();
  }

  private drop(reason: string): void {
    this.reason ??= reason;
    this.socket.destroy();
  }

  private limitInput(stream: Socket | ServerChannel): void {
    const isWithin = meter(this.host.limits.inputRate);
    stream.on('data', ({ length }: Buffer) => {
      if (isWithin(length)) return;
      // Most likely a long paste. The terminal is given back, but no more is read from it.
      this.end('too much input');
      this.socket.pause();
    });
  }

  private greet(client: ssh2.Connection): void {
    this.client = client;
    const forwarding = (_accept: unknown, reject?: () => void): void => this.refuse('no forwarding', reject);
    client
      .on('error', (error) => this.drop(error.message))
      .on('authentication', (login) => this.authenticate(login))
      .on('ready', () => {
        this.admitted = true;
      })
      .on('tcpip', forwarding)
      .on('openssh.streamlocal', forwarding)
      .on('request', forwarding)
      // With no listener left, ssh2 refuses a second session.
      .once('session', (accept) => this.negotiate(accept()));
  }

  private authenticate(login: AuthContext): void {
    const { authorizedKeys, limits } = this.host;
    this.name = cleanName(login.username);
    if (++this.logins > limits.logins) this.drop('too many tries to log in');
    else if (!authorizedKeys || authorizedKeys.has(offeredKey(login) ?? '')) login.accept();
    else login.reject(['publickey']);
  }

  /** Collects what the client says of its terminal, until it asks for a shell. */
  private negotiate(requests: ssh2.Session): void {
    const { lobby, limits } = this.host;
    const env: Record<string, string> = { SSH_CONNECTION: this.address };
    let size: [columns: number, rows: number] | undefined;
    const resize = (
      accept: (() => void) | undefined,
      _reject: unknown,
      { cols, rows }: ssh2.WindowChangeInfo,
    ): void => {
      size = [Math.min(cols, limits.columns), Math.min(rows, limits.rows)];
      this.session?.resize(...size);
      accept?.();
    };
    requests
      .on('env', (accept, _reject, { key, val }) => {
        if (VARIABLES.test(key)) env[key] = val;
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
        if (!size) this.turnAway(channel, 'the game needs a terminal; connect with ssh -t');
        else if (lobby.sessions.size >= limits.players) this.turnAway(channel, 'the server is full; try again later');
        else if (channel) this.play(channel, env, size);
      });
  }

  /** The channel, unless it is already open or cannot be written to. */
  private open(accept: () => ServerChannel | undefined): ServerChannel | undefined {
    const channel = accept()?.on('error', (error: Error) => this.drop(error.message));
    if (channel && (channel.outgoing as { packetSize: number }).packetSize < MIN_PACKET) this.drop('packets too small');
    return this.socket.destroyed ? undefined : channel;
  }

  private play(channel: ServerChannel, env: Record<string, string>, [columns, rows]: [number, number]): void {
    this.limitInput(channel);
    const session = new TerminalSession(this.host.lobby.loop, {
      ...this.host.display,
      sharesHost: true,
      input: channel,
      output: channel,
      link: this.socket,
      // Not at once: the room is in the middle of a round of frames.
      onFault: ({ message }) => queueMicrotask(() => this.end(message)),
      env,
      columns,
      rows,
      name: this.name ?? '',
    });
    this.host.lobby.admit(session);
    this.session = session;
    this.name = session.name;
    this.log('joined');
    session.ended.then(() => {
      this.log('left', this.reason);
      this.hangUp(channel, this.reason);
    });
  }

  private turnAway(channel: ServerChannel | undefined, reason: string): void {
    if (!channel) return;
    this.refuse(reason);
    this.hangUp(channel, reason);
  }

  private hangUp(channel: ServerChannel, reason?: string): void {
    if (this.socket.destroyed) return;
    this.linger = setTimeout(() => this.socket.destroy(), LINGER);
    if (!channel.writable) return;
    if (reason) channel.stderr.write(`raycast-term: ${reason}\r\n`);
    channel.exit(reason ? 1 : 0);
    channel.resume().end();
  }

  /** Each kind of refusal is logged once, however often a client asks. */
  private refuse(reason: string, reject?: () => void): void {
    if (!this.refusals.has(reason)) this.log('refused', reason);
    this.refusals.add(reason);
    reject?.();
  }

  private log(event: string, reason?: string): void {
    this.host.log(`${event} ${this.name ? `${this.name} at ` : ''}${this.address}${reason ? `: ${reason}` : ''}`);
  }

  private async finish(): Promise<void> {
    clearTimeout(this.linger);
    if (this.session) return this.session.end();
    // A client that leaves without trying to log in, as a balancer's health check does, was refused nothing.
    const reason = this.reason ?? (this.logins > 0 && !this.admitted ? 'no authorized key' : undefined);
    if (reason && this.refusals.size === 0) this.refuse(reason);
  }
}
