import { expect, test } from 'vitest';
import { EFFECTS } from '../../src/engine/audio/effects.ts';
import { Mixer } from '../../src/engine/audio/mixer.ts';
import type { SoundName } from '../../src/engine/sim/events.ts';
import { hertzOf, peak } from '../support/samples.ts';

const SECOND = 44100;
const NAMES = Object.keys(EFFECTS) as SoundName[];

function samplesOf(sound: SoundName, distance?: number, note?: number) {
  const mixer = new Mixer();
  mixer.play(sound, distance, note);
  return mixer.take(2 * SECOND);
}
const during = (samples: Int16Array, from: number, to: number) => samples.subarray(from * SECOND, to * SECOND);

test.each([
  [33, 55],
  [60, 261.63],
  [69, 440],
  [96, 2093],
])('MIDI note %i sounds at %f Hz, to within two cents', (note, hertz) => {
  const measured = hertzOf(during(samplesOf('note', 0, note), 0, 0.5));
  expect(Math.abs(1200 * Math.log2(measured / hertz))).toBeLessThan(2);
});

test('a jump rises in pitch, and a block set down falls', () => {
  const [jump, place] = [samplesOf('jump'), samplesOf('place')];
  expect(hertzOf(during(jump, 0.1, 0.14))).toBeGreaterThan(1.7 * hertzOf(during(jump, 0, 0.04)));
  expect(hertzOf(during(place, 0.04, 0.08))).toBeLessThan(110);
});

test('a note swells quickly, then dies away evenly', () => {
  const note = samplesOf('note');
  const loudest = peak(note);
  expect(peak(note.subarray(0, 5))).toBeLessThan(loudest / 10);
  expect(peak(during(note, 0, 0.005))).toBe(loudest);
  expect(peak(during(note, 0.3, 0.31)) / loudest).toBeCloseTo(0.5, 1);
  expect(peak(during(note, 0.6, 2))).toBe(0);
});

test('noise has no one period', () => {
  const swing = during(samplesOf('swing'), 0, 0.1);
  const likeness = (lag: number) => swing.reduce((sum, value, i) => sum + value * (swing[i + lag] ?? 0), 0);
  for (let lag = 20; lag < 400; lag++) expect(Math.abs(likeness(lag))).toBeLessThan(likeness(0) / 3);
});

test.each(NAMES)('%s is heard at once, does not clip, and ends without a click', (name) => {
  const samples = samplesOf(name);
  expect(peak(during(samples, 0, 0.02))).toBeGreaterThan(1500);
  expect(peak(samples)).toBeLessThan(20_000);
  const end = samples.findLastIndex((value) => value !== 0);
  expect(end).toBeLessThan(1.9 * SECOND);
  expect(peak(samples.subarray(end - 10))).toBeLessThan(50);
});

test('no two effects are alike', () => {
  expect(new Set(NAMES.map((name) => during(samplesOf(name), 0, 0.1).join())).size).toBe(NAMES.length);
});

test('a sound is half as loud at 5 cells, a fifth at 20, and gone past 30', () => {
  const [near, ...far] = [0, 5, 20, 31].map((distance) => peak(samplesOf('note', distance)));
  expect(far.map((level) => level / near)).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0.2, 1), 0]);
});

test('two sounds add up, and the samples do not depend on how they are taken', () => {
  const [note, door] = [samplesOf('note', 10), samplesOf('door', 10)];
  const mixer = new Mixer();
  mixer.play('note', 10);
  mixer.play('door', 10);
  const both = [1, 700, 0, 30_000].flatMap((count) => [...mixer.take(count)]);
  expect(peak(both.map((value, i) => value - note[i] - door[i]))).toBeLessThan(20);
  expect(mixer.silent).toBe(true);
});

test('a crowd is limited, and never wraps around', () => {
  const mixer = new Mixer();
  for (let i = 0; i < 200; i++) mixer.play('note');
  const [crowd, one] = [mixer.take(SECOND / 2), samplesOf('note')];
  expect(peak(crowd)).toBeGreaterThan(32_000);
  expect(crowd.every((value, i) => value * one[i] >= 0)).toBe(true);
});
