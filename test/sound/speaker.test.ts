import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkSoundFile } from '../../src/engine/audio/files.ts';
import { SoundDecoder } from '../../src/hosts/node/sound-decoder.ts';
import { NO_SOUND, Speaker } from '../../src/hosts/node/speaker.ts';
import { folderWith } from '../support/maps.ts';
import { until } from '../support/terminal.ts';
import { hertzOf, peak, SECOND, soxFile } from './support.ts';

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
  const read = (name: string) => readFileSync(join(folder, name));
  const started = () => until(() => expect(existsSync(join(folder, 'samples'))).toBe(true));
  return { speaker, notices, read, started };
}

test('pipes samples to the player in the format that its flags promise, once it has had time to start', async () => {
  const { speaker, read, started, notices } = setUp({ aplay: RECORDS });
  await started();
  await until(() => expect(speaker.queued()).toBeLessThan(0));
  speaker.write(Float32Array.of(1, -1, 0.5, 0));
  await until(() => expect(read('samples').toString('hex')).toBe('ff7f018000400000'));
  expect(read('args').toString()).toContain('-t raw -f S16_LE -r 44100 -c 2');
  speaker.write(new Float32Array(2 * 20 * SECOND));
  expect(Math.ceil(speaker.queued() / 10)).toBeGreaterThanOrEqual(2);
  expect(notices).toEqual([]);
});

test('a player that falls behind holds up the mixer within a quarter of a second, and loses no sample', async () => {
  const { speaker, read, started } = setUp({
    aplay: ': > samples; until [ -e go ]; do /bin/sleep 0.02; done; exec /bin/cat > samples',
  });
  await started();
  await until(() => expect(speaker.queued()).toBeDefined());
  let frames = 0;
  for (; frames < 120 && speaker.queued() < Infinity; frames++) speaker.write(new Float32Array((2 * SECOND) / 60));
  expect(frames).toBeLessThanOrEqual(15);
  writeFileSync(join(process.env.PATH, 'go'), '');
  await until(() => expect(read('samples')).toHaveLength((4 * frames * SECOND) / 60));
  await until(() => expect(speaker.queued()).toBeLessThanOrEqual(0.05));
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
  const { speaker, notices } = setUp(players);
  await until(() => {
    speaker.write(new Float32Array(128));
    expect(notices).toEqual([NO_SOUND]);
  });
  expect(speaker.queued()).toBeUndefined();
});

function decode(file: Uint8Array) {
  const decoder = new SoundDecoder();
  onTestFinished(() => decoder.close());
  return decoder.decode(file);
}

test.each([
  ['-t wav -b 8', 8000, 1],
  ['-t wav -b 16', 44_100, 2],
  ['-t wav -b 24', 48_000, 2],
  ['-t wav -b 32 -e float', 22_050, 1],
  ['-t ogg', 44_100, 2],
  ['-t ogg', 22_050, 1],
])('decodes what SoX writes for %s at %i Hz in %i channels', async (format, rate, count) => {
  const file = soxFile(`${format} -r ${rate} -c ${count}`, `2 sine 440 ${count === 2 ? 'sine 660 ' : ''}vol 0.5`);
  expect(checkSoundFile(file)).toBe(2);
  const { channels, sampleRate } = await decode(file);
  expect([sampleRate, channels.length, channels[0].length]).toEqual([rate, count, 2 * rate]);
  for (const [side, samples] of channels.entries()) {
    expect((hertzOf(samples) * rate) / SECOND / [440, 660][side]).toBeCloseTo(1, 2);
    expect(peak(samples)).toBeCloseTo(0.5, 1);
  }
});

test('an Ogg file whose headers pass but whose body is damaged is refused', async () => {
  const file = soxFile('-t ogg -r 22050 -c 1', '1 sine 440');
  file.fill(7, 200, 2000);
  expect(checkSoundFile(file)).toBe(1);
  await expect(decode(file)).rejects.toThrow('cannot be decoded');
});
