import { PassThrough, Writable } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { PlayScene } from '../../src/app/scenes/play.ts';
import { Loop } from '../../src/app/session/loop.ts';
import { Room } from '../../src/app/session/room.ts';
import { systemClock } from '../../src/hosts/clock.ts';
import { TerminalSession } from '../../src/hosts/terminal/terminal-session.ts';

test('a held key stops acting soon after the connection stalls, and acts again when it recovers', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const input = new PassThrough();
  const output = new Writable({
    write(data, _encoding, done) {
      const reply = String(data).includes('\x1b[?u') ? '\x1b[?31u' : '';
      if (String(data).includes('\x1b[5n')) setTimeout(() => input.write(`\x1b[0n${reply}`), 20);
      done();
    },
  });
  const loop = new Loop(systemClock);
  const session = new TerminalSession(loop, { input, output, columns: 40, rows: 12, env: { SSH_CONNECTION: 'x' } });
  onTestFinished(async () => {
    const ended = session.end();
    await vi.advanceTimersByTimeAsync(4000);
    vi.useRealTimers();
    await ended;
  });
  const hall = parseMap(['#'.repeat(40), `#@${'.'.repeat(37)}#`, '#'.repeat(40)].join('\n'));
  session.start(new PlayScene(session, new Room(loop, hall)));
  const walked = async (time: number) => {
    const from = session.view.player.x;
    await vi.advanceTimersByTimeAsync(time);
    return session.view.player.x - from;
  };
  await walked(200);
  input.write('\x1b[119;1u');
  // Walking is 3 cells a second. The key sends nothing more, but frames are acknowledged.
  expect(await walked(2000)).toBeCloseTo(6, 0);
  input.cork();
  expect(await walked(5000)).toBeLessThan(2);
  input.uncork();
  expect(await walked(2000)).toBeCloseTo(6, 0);
});
