import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import type { Connection } from '../../app/lobby/online-player.ts';
import { FINAL, PROTOCOL_VERSION, RESTARTING } from '../../app/net/protocol.ts';
import type { Channel, RemoteSession } from '../../app/net/remote-session.ts';
import { rateLimit } from '../../app/rate-limit.ts';
import type { Session } from '../../app/session/session.ts';
import type { TerminalSession, TerminalSessionOptions } from '../terminal/terminal-session.ts';
import { forwardedAddress, networkOf, plainAddress } from './address.ts';
import { type Limits, PING_INTERVAL } from './limits.ts';

/** The client's terminal, as the transport has found it. */
export type RemoteTerminal = Pick<TerminalSessionOptions, 'input' | 'output' | 'link' | 'env' | 'columns' | 'rows'>;

/** What all of a server's connections share. */
export interface ConnectionHost {
  readonly limits: Limits;
  readonly log: (line: string) => void;
  /** Whether an address is that of a proxy whose X-Forwarded-For is believed. */
  isProxy(address: string): boolean;
  /** Starts a session, or says why not. */
  admit(connection: SocketConnection, terminal: RemoteTerminal): TerminalSession | string;
  /** The same for a client that draws for itself. `room` is the code of a private room to go to, or empty. */
  admitRemote(connection: SocketConnection, channel: Channel, room: string): RemoteSession | string;
}

/** Milliseconds that a client has to hang up after its last message. */
const LINGER = 2000;
/** The reason after which a client tries to join again. */
export const STOPPING = 'the server is stopping';

function versionMismatch(version: string): string | undefined {
  if (version === `${PROTOCOL_VERSION}`) return undefined;
  const fix =
    Number(version) > PROTOCOL_VERSION ? 'the server needs an upgrade' : 'reload the page, or upgrade raycast-term';
  return `the server speaks protocol version ${PROTOCOL_VERSION} and this client ${Number(version) || 0}; ${fix}`;
}

/** One connection, from its first byte to its last: who it is, the limits on it, and its lines in the log. */
export class SocketConnection implements Connection {
  readonly socket: Socket;
  readonly transport: Connection['transport'];
  readonly limits: Limits;
  /** Resolves when the socket has closed and the player has left. */
  readonly closed: Promise<void>;
  address = '';
  network = '';
  /** Whether its address is known, and so counts toward the limit for each address. */
  passed = false;
  name = '';
  key?: string;
  device?: string;
  guestCode?: string;
  session?: Session;
  /** What to log if it closes with no game and no other reason. A balancer's health check was refused nothing. */
  failure?: string;
  /** Called several times a second, with the share of the last `elapsed` milliseconds that the server was busy. */
  onCheck?: (load: number, elapsed: number) => void;
  private readonly host: ConnectionHost;
  private readonly openedAt = performance.now();
  private heardAt = this.openedAt;
  private readonly refusals = new Set<string>();
  /** Why the server ended it, if it did. */
  private reason?: string;
  /** Only for a player whose frames the server draws. */
  terminal?: { readonly session: TerminalSession; readonly input: Readable };
  private linger?: NodeJS.Timeout;

  constructor(socket: Socket, host: ConnectionHost, transport: Connection['transport']) {
    this.socket = socket;
    this.transport = transport;
    this.host = host;
    this.limits = host.limits;
    this.comesFrom(socket.remoteAddress ?? '');
    this.closed = new Promise((resolve) => socket.once('close', resolve)).then(() => this.finish());
    socket.setNoDelay(true).on('error', () => socket.destroy());
  }

  /** Whether the connection has stopped answering, though it has not closed. A slow one is given longer. */
  get silent(): boolean {
    return performance.now() - this.heardAt > 2 * PING_INTERVAL + (this.session?.presenter.roundTrip ?? 0);
  }

  get quitting(): boolean {
    return this.reason === undefined && !this.socket.destroyed && this.terminal?.input.readable !== false;
  }

  comesFrom(address: string): void {
    this.address = plainAddress(address);
    this.network = networkOf(this.address);
  }

  /** Takes a request's X-Forwarded-For header, which counts only if the connection is from a trusted proxy. */
  forwardedFor(header: string): void {
    this.comesFrom(forwardedAddress(this.address, header, this.host.isProxy));
  }

  /** Enforces the timeouts. */
  check(load: number, elapsed: number): void {
    const { limits, session } = this;
    const now = performance.now();
    this.onCheck?.(load, elapsed);
    if (this.socket.writableLength > limits.backlog) this.drop('not reading');
    else if (!session && now - this.openedAt > limits.handshakeTime) this.drop('too slow to log in');
    // A client that was only suspended reads on when it wakes, so its terminal is given back.
    else if (session && now - this.heardAt > limits.silenceTime) this.end('no answer');
    else if (session && now - session.activeAt > limits.idleTime) this.end('idle for too long');
  }

  limitInput(stream: Readable): void {
    const isWithin = rateLimit(this.limits.inputRate, 1000 / this.limits.inputRate);
    stream.on('data', ({ length }: Buffer) => {
      this.heardAt = performance.now();
      if (isWithin(this.heardAt, length)) return;
      // Most likely a long paste. The terminal is given back, but no more is read from it.
      this.end('too much input');
      this.socket.pause();
    });
  }

  /** Plays on a terminal, if the lobby allows. `hangUp` is called at the end, with the reason unless the player quit. */
  play(terminal: RemoteTerminal, hangUp: (reason?: string) => void): void {
    const { columns, rows } = this.limits;
    const size = { columns: Math.min(terminal.columns, columns), rows: Math.min(terminal.rows, rows) };
    const session = this.host.admit(this, { ...terminal, ...size });
    if (typeof session === 'string') {
      this.turnAway(session, hangUp);
      return;
    }
    this.limitInput(terminal.input);
    this.terminal = { session, input: terminal.input };
    this.begin(session, hangUp);
  }

  /** Plays with a client that draws for itself, if the lobby allows. `close` is given a WebSocket's close code. */
  playRemotely(
    channel: Channel,
    { version, room }: Readonly<Record<'version' | 'room', string>>,
    close: (code: number, reason: string) => void,
  ): RemoteSession | undefined {
    const hangUp = (reason = ''): void => close(reason === STOPPING ? RESTARTING : FINAL, reason);
    const session = versionMismatch(version) ?? this.host.admitRemote(this, channel, room);
    if (typeof session === 'string') this.turnAway(session, hangUp);
    else this.begin(session, hangUp);
    return typeof session === 'string' ? undefined : session;
  }

  resize(columns: number, rows: number): void {
    this.terminal?.session.resize(Math.min(columns, this.limits.columns), Math.min(rows, this.limits.rows));
  }

  turnAway(reason: string, hangUp: (reason: string) => void): void {
    this.refuse(reason);
    this.leave(() => hangUp(reason));
  }

  /** Each kind of refusal is logged once, however often a client asks. */
  refuse(reason: string): void {
    if (!this.refusals.has(reason)) this.log('refused', reason);
    this.refusals.add(reason);
  }

  /** Gives a player's terminal back, tells them why, and hangs up. */
  end(reason: string): void {
    this.reason ??= reason;
    if (this.session) this.session.end();
    else this.socket.destroy();
  }

  drop(reason: string): void {
    this.reason ??= reason;
    if (!this.session && this.refusals.size === 0) this.refuse(this.reason);
    this.socket.destroy();
  }

  private begin(session: Session, hangUp: (reason?: string) => void): void {
    this.session = session;
    this.log('joined', this.key && `SSH key ${this.key}`);
    session.ended.then(() => {
      this.log('left', this.reason);
      this.leave(hangUp, this.reason);
    });
  }

  private leave(hangUp: (reason?: string) => void, reason?: string): void {
    if (this.socket.destroyed) return;
    this.linger = setTimeout(() => this.socket.destroy(), LINGER);
    hangUp(reason);
  }

  private log(event: string, detail?: string): void {
    const { name } = this.session ?? this;
    this.host.log(`${event} ${name ? `${name} at ` : ''}${this.address}${detail ? `: ${detail}` : ''}`);
  }

  private async finish(): Promise<void> {
    clearTimeout(this.linger);
    if (this.session) return this.session.end();
    const reason = this.reason ?? this.failure;
    if (reason && this.refusals.size === 0) this.refuse(reason);
  }
}
