import { once } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { performance } from 'node:perf_hooks';
import { FETCHES } from './limits.ts';
import { readProxyHeader } from './proxy.ts';
import { type Host, Visit } from './visit.ts';

/** Milliseconds between checks of the time limits and of the load. */
const CHECK_INTERVAL = 250;

/** What sets the port of each way in. */
const FLAGS = { ssh: '--port', web: '--web' };

const listenErrors = (flag: string): Readonly<Record<string, string>> => ({
  EADDRINUSE: `the port is in use; stop what is using it, or choose another with ${flag}`,
  EACCES: `this user may not use that port; choose one above 1023 with ${flag}`,
  EADDRNOTAVAIL: 'that is not an address of this machine',
  ENOTFOUND: 'there is no such host',
});

/** A protocol by which players come: it speaks to a visit's socket until the visit plays or ends. */
export type Way = (visit: Visit) => void;

/** Every connection comes through here, by whichever port, and so all count toward the same limits. */
export class Gate {
  /** The share of its time that the server was lately busy. */
  load = 0;
  readonly visits = new Set<Visit>();
  private readonly host: Host;
  private readonly proxied: boolean;
  private readonly listeners: Server[] = [];
  private readonly timer: NodeJS.Timeout;
  private use = performance.eventLoopUtilization();

  /** With `proxied`, each connection must begin with a header of the PROXY protocol. */
  constructor(host: Host, proxied: boolean) {
    this.host = host;
    this.proxied = proxied;
    this.timer = setInterval(() => this.check(), CHECK_INTERVAL);
  }

  async listen(address: string, port: number, kind: Visit['way'], way: Way): Promise<AddressInfo> {
    const listener = createServer((socket) => this.receive(new Visit(socket, this.host, kind), way));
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
    for (const visit of this.visits) visit.end('the server is stopping');
    await Promise.all([...this.visits].map(({ closed }) => closed));
  }

  private receive(visit: Visit, way: Way): void {
    const { players, waiting } = this.host.limits;
    this.visits.add(visit);
    visit.closed.then(() => this.visits.delete(visit));
    if (this.visits.size > players + waiting) visit.drop('too many connections');
    else if (!this.proxied) this.pass(visit, way);
    else {
      readProxyHeader(visit.socket, (header) => {
        if (header === 'invalid') return visit.drop('no PROXY header; connect through the balancer');
        if (header.address) visit.comesFrom(header.address);
        // A balancer's health checks have no address, and may overlap.
        this.pass(visit, way, header.address !== undefined);
      });
    }
  }

  private pass(visit: Visit, way: Way, counts = true): void {
    visit.passed = counts;
    const same = [...this.visits].filter(({ passed, network }) => passed && network === visit.network);
    // Only a browser that asks to play is held to the limit itself, by the lobby, which can tell it why.
    const count =
      visit.way === 'web' ? same.length - FETCHES : same.filter((each) => each.way === 'ssh' || each.session).length;
    if (counts && count > this.host.limits.perAddress) visit.drop('too many connections from this address');
    else {
      way(visit);
      visit.limitInput(visit.socket);
    }
  }

  private check(): void {
    const { active, idle, utilization } = performance.eventLoopUtilization(this.use);
    this.use = performance.eventLoopUtilization();
    this.load = utilization;
    for (const visit of this.visits) visit.check(utilization, active + idle);
  }
}
