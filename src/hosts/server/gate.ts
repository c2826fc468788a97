import { once } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { performance } from 'node:perf_hooks';
import { FETCHES } from './limits.ts';
import { readProxyHeader } from './proxy.ts';
import { type ConnectionHost, SocketConnection, STOPPING } from './socket-connection.ts';

/** Milliseconds between checks of the time limits and of the load. */
const CHECK_INTERVAL = 250;

/** The flag that sets each transport's port. */
const FLAGS = { ssh: '--port', web: '--web' };

const listenErrors = (flag: string): Readonly<Record<string, string>> => ({
  EADDRINUSE: `the port is in use; stop what is using it, or choose another with ${flag}`,
  EACCES: `this user may not use that port; choose one above 1023 with ${flag}`,
  EADDRNOTAVAIL: 'that is not an address of this machine',
  ENOTFOUND: 'there is no such host',
});

/** A protocol by which players connect. It handles a connection's socket until play begins or the socket closes. */
export type Transport = (connection: SocketConnection) => void;

/** Accepts the connections of every port, so that all count toward the same limits. */
export class Gate {
  /** The share of its time that the server was lately busy. */
  load = 0;
  readonly connections = new Set<SocketConnection>();
  private readonly host: ConnectionHost;
  private readonly proxied: boolean;
  private readonly listeners: Server[] = [];
  private readonly timer: NodeJS.Timeout;
  private use = performance.eventLoopUtilization();

  /** With `proxied`, each connection must begin with a header of the PROXY protocol. */
  constructor(host: ConnectionHost, proxied: boolean) {
    this.host = host;
    this.proxied = proxied;
    this.timer = setInterval(() => this.check(), CHECK_INTERVAL);
  }

  async listen(
    address: string,
    port: number,
    kind: SocketConnection['transport'],
    transport: Transport,
  ): Promise<AddressInfo> {
    const listener = createServer((socket) => this.receive(new SocketConnection(socket, this.host, kind), transport));
    await once(listener.listen(port, address), 'listening').catch(({ code = '', message }: NodeJS.ErrnoException) => {
      throw new Error(`cannot listen on ${address} port ${port}: ${listenErrors(FLAGS[kind])[code] ?? message}`);
    });
    // Running out of file descriptors, say, should not end the game for those who are in it.
    listener.on('error', ({ message }) => this.host.log(`refused a connection: ${message}`));
    this.listeners.push(listener);
    return listener.address() as AddressInfo;
  }

  /** Resolves when every player's terminal has been given back and every connection has closed. */
  async close(): Promise<void> {
    clearInterval(this.timer);
    for (const listener of this.listeners) listener.close();
    for (const connection of this.connections) connection.end(STOPPING);
    await Promise.all([...this.connections].map(({ closed }) => closed));
  }

  private receive(connection: SocketConnection, transport: Transport): void {
    const { players, waiting } = this.host.limits;
    this.connections.add(connection);
    connection.closed.then(() => this.connections.delete(connection));
    if (this.connections.size > players + waiting) connection.drop('too many connections');
    else if (!this.proxied) this.pass(connection, transport);
    else {
      readProxyHeader(connection.socket, (header) => {
        if (header === 'invalid') return connection.drop('no PROXY header; connect through the balancer');
        if (header.address) connection.comesFrom(header.address);
        // A balancer's health checks have no address, and may overlap.
        this.pass(connection, transport, header.address !== undefined);
      });
    }
  }

  private pass(connection: SocketConnection, transport: Transport, counts = true): void {
    // A web proxy carries many players. Each is counted by the lobby, once its request has said who it is.
    if (connection.transport === 'web' && this.host.isProxy(connection.address)) counts = false;
    connection.passed = counts;
    const same = [...this.connections].filter(({ passed, network }) => passed && network === connection.network);
    // The exact limit applies only to a browser that asks to play. The lobby enforces it, since it can send a reason.
    const count =
      connection.transport === 'web'
        ? same.length - FETCHES
        : same.filter((each) => each.transport === 'ssh' || each.session).length;
    if (counts && count > this.host.limits.perAddress) connection.drop('too many connections from this address');
    else {
      transport(connection);
      connection.limitInput(connection.socket);
    }
  }

  private check(): void {
    const { active, idle, utilization } = performance.eventLoopUtilization(this.use);
    this.use = performance.eventLoopUtilization();
    this.load = utilization;
    for (const connection of this.connections) connection.check(utilization, active + idle);
  }
}
