// The transport for clients that draw for themselves: the page, and the WebSocket that it and `join` play over.

import { createHash, timingSafeEqual } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import { type AddressInfo, isIP } from 'node:net';
import { hostname } from 'node:os';
import { gzipSync } from 'node:zlib';
import type { WebSocket } from 'ws';
import { cleanName } from '../../../app/lobby/names.ts';
import { printableJson } from '../../../engine/world/text.ts';
import { require } from '../../node/require.ts';
import { readPage } from '../../package.ts';
import { reachableName } from '../address.ts';
import type { Transport } from '../gate.ts';
import { type Limits, PING_INTERVAL } from '../limits.ts';
import type { SocketConnection } from '../socket-connection.ts';

export interface WebOptions {
  readonly title?: string;
  /** What the server listens on, and the page's public address if that is another. */
  readonly host: string;
  readonly url?: string;
  /** If set, only a link with this secret in it is admitted. */
  readonly secret?: string;
  readonly limits: Limits;
  readonly status: () => unknown;
}

const HEADERS = {
  // An idle connection would count toward its address's limit.
  Connection: 'close',
  'Cache-Control': 'no-store',
  'Content-Security-Policy':
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; connect-src 'self'; img-src data:; frame-ancestors 'none'",
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};
/** The most that a closing message may carry, in bytes. */
const LONGEST_REASON = 123;

const parseUrl = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const urlOf = ({ url }: IncomingMessage): URL => parseUrl(`http://host${url}`) ?? new URL('http://host/unknown');

/** Why a request is refused, if it is. */
function objection(request: IncomingMessage, host: string, url?: URL, secret?: string): string | undefined {
  const asked = parseUrl(`http://${request.headers.host}`);
  const name = asked?.hostname.replace(/^\[|\]$/g, '') ?? '';
  const ours = ['localhost', host, hostname(), `${hostname()}.local`, url?.hostname].map((each) => each?.toLowerCase());
  // Any site can point a name of its own at this machine, and would then share an origin with the page.
  if (!isIP(name) && !ours.includes(name)) return 'an unknown host name; the server must be given it with --web-url';
  const { origin } = request.headers;
  if (origin && origin !== url?.origin && parseUrl(origin)?.host !== asked?.host) return 'a page of another site';
  if (!secret) return undefined;
  const given = urlOf(request).searchParams.get('secret') ?? '';
  return timingSafeEqual(digest(given), digest(secret)) ? undefined : 'the link that the server printed is needed';
}

function play(connection: SocketConnection, socket: WebSocket, query: URLSearchParams): void {
  connection.name = cleanName(query.get('name') ?? '');
  connection.device = /^\w{16,64}$/.exec(query.get('device') ?? '')?.[0];
  // A browser answers a ping by itself, even while the page is hidden.
  let pingedAt = -Infinity;
  connection.onCheck = () => {
    if (performance.now() < pingedAt + PING_INTERVAL) return;
    pingedAt = performance.now();
    socket.ping(`${pingedAt}`);
  };
  socket
    .on('error', ({ message }) => connection.drop(message))
    .on('pong', (data) => {
      if (`${data}` === `${pingedAt}`) session?.setRoundTrip(performance.now() - pingedAt);
    });
  const request = { version: query.get('version') ?? '', room: query.get('room') ?? '' };
  const session = connection.playRemotely(socket, request, (code, reason) => {
    const { read } = new TextEncoder().encodeInto(reason, new Uint8Array(LONGEST_REASON));
    socket.close(code, reason.slice(0, read));
  });
  socket.on('message', (data) => session?.receive(`${data}`));
}

/** The transport, and the link that leads to it once its port is known. */
export function webTransport(options: WebOptions): { readonly transport: Transport; link(bound: AddressInfo): string } {
  const url = options.url === undefined ? undefined : parseUrl(options.url);
  if (options.url !== undefined && !/^https?:$/.test(url?.protocol ?? '')) {
    throw new Error(`the page's address must be like https://play.example.org/, not "${options.url}"`);
  }
  const { secret } = options;
  const page = Buffer.from(readPage('online', options.title));
  const zippedPage = gzipSync(page);
  const { WebSocketServer }: typeof import('ws') = require('ws');
  const connections = new WeakMap<object, SocketConnection>();
  const sockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: options.limits.inputRate,
    // Updates are too small to gain from it, and the protocol compresses its large messages itself.
    perMessageDeflate: false,
  });

  function refusal(request: IncomingMessage): string | undefined {
    connections.get(request.socket)?.forwardedFor(`${request.headers['x-forwarded-for'] ?? ''}`);
    const reason = objection(request, options.host, url, secret);
    if (reason) connections.get(request.socket)?.refuse(reason);
    return reason;
  }

  function answer(request: IncomingMessage, response: ServerResponse): void {
    const send = (status: number, type: string, body: string | Buffer, more = {}): void => {
      response.writeHead(status, { ...HEADERS, 'Content-Type': `${type}; charset=utf-8`, ...more }).end(body);
    };
    const { pathname } = urlOf(request);
    const reason = refusal(request);
    if (reason) send(403, 'text/plain', `Refused: ${reason}.\n`);
    else if (!['GET', 'HEAD'].includes(request.method ?? '')) send(405, 'text/plain', '', { Allow: 'GET, HEAD' });
    else if (pathname === '/status') send(200, 'application/json', printableJson(options.status()));
    else if (pathname !== '/') send(404, 'text/plain', 'There is no such page.\n');
    else if (!request.headers['accept-encoding']?.includes('gzip')) send(200, 'text/html', page);
    else send(200, 'text/html', zippedPage, { 'Content-Encoding': 'gzip' });
  }

  const http = createServer(answer).on('upgrade', (request, stream, head) => {
    const { pathname, searchParams } = urlOf(request);
    const reason = refusal(request);
    const status = reason ? 403 : pathname === '/play' ? undefined : 404;
    const headers = `Connection: close\r\n${reason ? `X-Reason: ${reason}\r\n` : ''}`;
    if (status) stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n`);
    else
      sockets.handleUpgrade(request, stream, head, (ws) =>
        play(connections.get(stream) as SocketConnection, ws, searchParams),
      );
  });
  return {
    transport(connection) {
      connections.set(connection.socket, connection);
      http.emit('connection', connection.socket);
      connection.socket.resume();
    },
    link({ address, port }) {
      const name = reachableName(address);
      const link = new URL(url ?? `http://${name.includes(':') ? `[${name}]` : name}:${port}/`);
      if (secret) link.searchParams.set('secret', secret);
      return link.href;
    },
  };
}
