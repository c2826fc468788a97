import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** It may be changed while in use. */
export interface Link {
  bitsPerSecond: number;
  /** In milliseconds. */
  roundTrip: number;
}

/** The payload of a full TCP packet, and the TCP and IP headers that each packet adds. */
const SEGMENT = 1448;
const HEADERS = 52;

/** One direction of a link: packets cross one at a time, with no burst allowance, and then take half a round trip. */
function carry(from: Socket, to: Socket, link: Link, count: (bytes: number) => void): void {
  /** It has no limit, like the worst of routers: whatever is sent too fast turns into lag. */
  const queue: { readonly at: number; readonly data: Buffer }[] = [];
  let freeAt = 0;
  const deliver = (): void => {
    while (queue.length > 0 && queue[0].at <= performance.now()) {
      const [{ data }] = queue.splice(0, 1);
      count(data.length + HEADERS);
      to.write(data);
    }
    if (queue.length > 0 && !to.destroyed) setTimeout(deliver, queue[0].at - performance.now());
  };
  from.setNoDelay(true);
  from.on('error', () => to.destroy()).on('close', () => to.destroy());
  from.on('data', (chunk) => {
    const wasEmpty = queue.length === 0;
    for (let start = 0; start < chunk.length; start += SEGMENT) {
      const data = chunk.subarray(start, start + SEGMENT);
      freeAt = Math.max(freeAt, performance.now()) + ((data.length + HEADERS) * 8000) / link.bitsPerSecond;
      queue.push({ at: freeAt + link.roundTrip / 2, data });
    }
    if (wasEmpty) deliver();
  });
}

/** A port on loopback that leads to another by way of a slow link. `bytes` counts what reaches clients, with headers. */
export async function startProxy(target: number, link: Link) {
  const server = createServer((client) => {
    const upstream = connect(target, '127.0.0.1');
    carry(client, upstream, link, () => {});
    carry(upstream, client, link, (bytes) => {
      proxy.bytes += bytes;
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const proxy = { port: (server.address() as AddressInfo).port, bytes: 0, close: () => server.close() };
  return proxy;
}
