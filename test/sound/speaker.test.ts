import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseMap } from '../../src/app/content.ts';
import { createGame } from '../../src/engine/game.ts';
import { addPlayer } from '../../src/engine/sim/calls/players.ts';
import { NO_SOUND, Speaker } from '../../src/hosts/node/speaker.ts';
import { folderWith } from '../support/maps.ts';
import { hertzOf, peak } from '../support/samples.ts';
import { until } from '../support/terminal.ts';

const RECORDS = 'echo "$@" > args; echo $$ > pid; exec /bin/cat > samples';

/** A speaker whose PATH holds only these shell scripts. */
function setUp(players: Record<string, string>) {
  const folder = folderWith({})('.');
  for (const [name, script] of Object.entries(players)) {
    writeFileSync(join(folder, name), `#!/bin/sh\ncd '${folder}'\n${script}\n`, { mode: 0o755 });
  }
  vi.stubEnv('PATH', folder);
  const notices = [];
  const speaker = new Speaker((text) => notices.push(text));
  onTestFinished(() => {
    speaker.close();
    vi.unstubAllEnvs();
  });
  const game = createGame(parseMap('###\n#@#\n###'));
  const player = addPlayer(game, 'you');
  const read = (name: string) => readFileSync(join(folder, name));
  return {
    speaker,
    notices,
    read,
    started: () => until(() => expect(existsSync(join(folder, 'samples'))).toBe(true)),
    ring: (cells = 0) =>
      speaker.ticked(game, [], [{ type: 'sound', sound: 'note', note: 69, x: player.x + cells, y: player.y, z: 0 }]),
    heard: (count: number) =>
      until(() => {
        const bytes = read('samples');
        expect(bytes.length).toBeGreaterThanOrEqual(2 * count);
        return Int16Array.from({ length: count }, (_, i) => bytes.readInt16LE(2 * i));
      }),
  };
}

test('pipes a note to the player as the samples that its flags promise, quieter from afar', async () => {
  const { ring, heard, read, started, notices } = setUp({ aplay: RECORDS });
  await started();
  ring(5);
  const samples = await heard(20_000);
  expect(read('args').toString()).toContain('-t raw -f S16_LE -r 44100 -c 1');
  expect(hertzOf(samples)).toBeCloseTo(440, 0);
  // A note at 0.7 of a quarter of full scale, halved.
  expect(peak(samples) / 32767).toBeCloseTo(0.0875, 2);
  expect(notices).toEqual([]);
});

test('passes over a player that fails, and ends the one that works when closed', async () => {
  const { speaker, read, started } = setUp({ paplay: 'echo no server >&2; exit 1', play: RECORDS });
  await started();
  const pid = Number(read('pid'));
  expect(process.kill(pid, 0)).toBe(true);
  speaker.close();
  await until(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'));
});

test.each([
  ['no player', {}],
  ['a player that dies while it plays', { aplay: 'exec /bin/dd bs=1 count=100' }],
])('with %s there is one notice', async (_, players) => {
  const { ring, notices } = setUp(players);
  await until(() => {
    ring();
    expect(notices).toEqual([NO_SOUND]);
  });
  notices.length = 0;
  ring();
  expect(notices).toEqual([]);
});

test('keeps just ahead of the clock, and sends nothing once all is quiet', async () => {
  const { ring, read, started, heard } = setUp({ aplay: RECORDS });
  await started();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  ring();
  const first = await heard(0.05 * 44100);
  expect(peak(first.subarray(0, 200))).toBeGreaterThan(4000);
  expect(read('samples').length / 2).toBeLessThanOrEqual(44.1 * (performance.now() + 60));
  vi.advanceTimersByTime(1000);
  expect(vi.getTimerCount()).toBe(0);
});
