import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { closed, logIn, openSocket, startServer } from '../ssh/support.ts';
import { until } from '../support/terminal.ts';

test('after 1,000 connections, memory, listeners and timers are back where they were', {
  timeout: 180_000,
}, async () => {
  setFlagsFromString('--expose-gc');
  const gc = runInNewContext('gc');
  let playing = 0;
  const { port } = await startServer({
    log: (line) => {
      playing += Number(line.startsWith('joined')) - Number(line.startsWith('left'));
    },
  });
  /** A quarter each: they quit, are cut off in play, are cut off after logging in, and never speak SSH. */
  async function visit(n: number) {
    if (n % 4 === 3) return closed((await openSocket(port)).end('GET / HTTP/1.0\r\n\r\n'));
    const { socket, client, shell } = await logIn(port);
    if (n % 4 === 2) return closed(socket.destroy());
    const channel = await shell({ cols: 32, rows: 10 });
    await once(channel, 'data');
    if (n % 4 === 1) return closed(socket.resetAndDestroy());
    // Ctrl-C, and the answers to the two questions that the server waits for before it lets go.
    channel.resume().write(`\x03${'\x1b[?1c'.repeat(2)}`);
    await once(channel, 'close');
    client.end();
    return closed(socket);
  }
  async function after(count: number) {
    for (let n = 0; n < count; n += 20) await Promise.all(Array.from({ length: 20 }, (_, i) => visit(n + i)));
    await until(() =>
      expect([playing, process.getActiveResourcesInfo().includes('TCPSocketWrap')]).toEqual([0, false]),
    );
    // V8 drops unused bytecode only after several collections. Between the readings, that would hide a megabyte.
    for (let i = 0; i < 12; i++) await new Promise((resolve) => setImmediate(resolve, gc()));
    const { heapUsed, arrayBuffers } = process.memoryUsage();
    return {
      memory: heapUsed + arrayBuffers,
      listeners: process.eventNames().map((name) => [name, process.listenerCount(name)]),
      timers: process.getActiveResourcesInfo().filter((kind) => kind === 'Timeout').length,
    };
  }
  // The first thousand get the server compiled.
  const [before, now] = [await after(1000), await after(1000)];
  // Under a kilobyte for each. What does grow is compiled code.
  expect(now.memory - before.memory).toBeLessThan(1_000_000);
  expect(now.listeners).toEqual(before.listeners);
  expect(now.timers).toBeLessThanOrEqual(before.timers + 1);
});
