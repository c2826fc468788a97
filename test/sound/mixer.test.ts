import { expect, test } from 'vitest';
import { INSTRUMENTS } from '../../src/engine/audio/instruments.ts';
import { locate, Mixer } from '../../src/engine/audio/mixer.ts';
import { parseNotes } from '../../src/engine/audio/notes.ts';
import { amplitudeAt, decibels, during, hertzOf, peak, play, rms, SECOND, take } from './support.ts';

const DRY = 'tempo 60 steps 1 room 0\n';
const cents = (hertz: number, expected: number) => Math.abs(1200 * Math.log2(hertz / expected));
const sineClip = (hertz: number, sampleRate: number, seconds: number) => ({
  sampleRate,
  channels: [
    Float32Array.from({ length: sampleRate * seconds }, (_, i) => Math.sin((2 * Math.PI * hertz * i) / sampleRate)),
  ],
});

test.each([
  ['a1', 55],
  ['c4', 261.63],
  ['a4', 440],
  ['c7', 2093],
])('%s is %f Hz, to within a cent', (note, hertz) => {
  expect(cents(hertzOf(during(play(`${DRY}sine: ${note}`, 1).left, 0, 0.9)), hertz)).toBeLessThan(1);
});

test.each(['strings', 'organ', 'flute', 'brass', 'lead', 'bass', 'harp', 'marimba', 'bell', 'square', 'reed', 'buzz'])(
  'the %s is in tune',
  (instrument) => {
    const note = during(play(`${DRY}${instrument}: a4`, 0.5).left, 0, 0.5);
    const [flat, exact, sharp] = [-20, 0, 20].map((off) => amplitudeAt(note, 440 * 2 ** (off / 1200)));
    expect(exact).toBeGreaterThan(1.5 * Math.max(flat, sharp));
  },
);

test('a slide is halfway in pitch at half its length, and a note block transposes', () => {
  expect(cents(hertzOf(during(play(`${DRY}sine: a3>a5`, 1).left, 0.47, 0.53)), 440)).toBeLessThan(10);
  expect(cents(hertzOf(during(play(`${DRY}sine: c4`, 1, 1, 0, 9).left, 0, 0.9)), 440)).toBeLessThan(1);
});

test('notes start within a millisecond of their beat, also after many loops', () => {
  const mixer = new Mixer();
  mixer.setMusic(parseNotes('tempo 140 steps 3 room 0\nsine: a5 . . a5 . .'));
  const { left } = take(mixer, 20);
  for (const beat of [4, 5, 44, 45]) {
    const start = (beat * 60) / 140;
    const first = during(left, start - 0.05, start + 0.05).findIndex((value) => value !== 0);
    expect(Math.abs(first / SECOND - 0.05)).toBeLessThan(0.001);
  }
});

test('a high square wave has its harmonics, and no aliases', () => {
  const note = during(play(`${DRY}square: a7:4`, 0.3).left, 0.05, 0.3);
  const level = (hertz: number) => decibels(amplitudeAt(note, hertz) / amplitudeAt(note, 3520));
  expect(level(3 * 3520)).toBeCloseTo(decibels(1 / 3), 0);
  // A plain square wave would have its harmonics 7, 9 and 11 folded back to here, about 20 dB down.
  for (const harmonic of [7, 9, 11]) expect(level(SECOND - harmonic * 3520)).toBeLessThan(-80);
});

test.each(Object.keys(INSTRUMENTS))('the %s starts and ends without a click', (instrument) => {
  const { left } = play(`${DRY}${instrument}: c4:0.5`, 7);
  const end = left.findLastIndex((value) => value !== 0);
  expect(peak(left)).toBeGreaterThan(0.03);
  expect(end).toBeLessThan(6.5 * SECOND);
  expect(peak(left.subarray(0, 3))).toBeLessThan(peak(left) / 20);
  expect(peak(left.subarray(end - 3))).toBeLessThan(peak(left) / 200);
});

test('the room echoes, differently in each ear, and falls by about 60 dB in 1.8 seconds', () => {
  const { left, right } = play('tempo 600 room 60\ntom: c5', 3.2);
  const wet = play('tempo 600 room 60\nnoise: c6', 2).left;
  const fall = decibels(rms(during(wet, 0.3, 0.5)) / rms(during(wet, 1.2, 1.4)));
  expect(fall).toBeGreaterThan(27);
  expect(fall).toBeLessThan(38);
  expect(rms(left.map((value, i) => value - right[i]))).toBeGreaterThan(rms(left) / 20);
});

test('a sound is half as loud at 5 cells, gone past 30, and on the side where it is', () => {
  const heard = (angle: number, x: number, y: number) => locate({ x: 0, y: 0, z: 0, angle, pitch: 0 }, { x, y, z: 0 });
  expect([0, 5, 20, 31].map((x) => heard(0, x, 0).gain)).toEqual([1, 0.5, 0.2, 0]);
  // Facing east, south is to the right. Facing south, east is to the left.
  const pans = [heard(0, 0, 4), heard(0, 0, -4), heard(90, 4, 0), heard(90, 0, 4), heard(0, 0, 0)];
  expect(pans.map(({ pan }) => pan)).toEqual([0.8, -0.8, -0.8, 0, 0].map((pan) => expect.closeTo(pan)));
});

test('panning moves a sound and keeps its power', () => {
  const [middle, side] = [0, 0.8].map((pan) => play(`${DRY}sine: a4`, 1, 1, pan));
  expect(rms(side.right) / rms(side.left)).toBeCloseTo(Math.tan((1.8 * Math.PI) / 4), 2);
  expect(Math.hypot(rms(side.left), rms(side.right))).toBeCloseTo(Math.SQRT2 * rms(middle.left), 4);
});

test.each([8000, 22_050, 48_000])('a clip at %i Hz keeps its pitch and length, and loops with no seam', (rate) => {
  const mixer = new Mixer();
  mixer.play(sineClip(440, rate, 0.5));
  const { left } = take(mixer, 1);
  expect(cents(hertzOf(during(left, 0, 0.49)), 440)).toBeLessThan(1);
  expect(left.findLastIndex((value) => value !== 0) / SECOND).toBeCloseTo(0.5, 2);
  expect(mixer.silent).toBe(true);
  mixer.setMusic(sineClip(440, rate, 0.5));
  const looped = during(take(mixer, 3).left, 1.6, 2.9);
  const steepest = peak(looped.subarray(1).map((value, i) => value - looped[i]));
  expect(steepest / peak(looped)).toBeCloseTo((2 * Math.PI * 440) / SECOND, 2);
});

test('a clip with NaN or infinity in it does not spoil the mix', () => {
  const mixer = new Mixer();
  mixer.play({ sampleRate: SECOND, channels: [Float32Array.of(0, Number.NaN, Infinity, 1e30)] });
  mixer.play(sineClip(440, SECOND, 1));
  expect(peak(take(mixer, 0.1).left)).toBeCloseTo(0.5, 2);
});

test('one piece fades into the next over a second and a half, and then to silence', () => {
  const mixer = new Mixer();
  const [low, high] = [sineClip(400, SECOND, 1), sineClip(1000, SECOND, 1)];
  mixer.setMusic(low);
  take(mixer, 2);
  mixer.setMusic(high);
  const { left } = take(mixer, 2);
  const levels = (at: number) => [400, 1000].map((hertz) => 2 * amplitudeAt(during(left, at - 0.05, at + 0.05), hertz));
  expect([0.15, 0.75, 1.8].flatMap(levels)).toEqual(
    [0.9, 0.1, 0.5, 0.5, 0, 1].map((level) => expect.closeTo(level, 1)),
  );
  mixer.setMusic(undefined);
  take(mixer, 1.6);
  expect(mixer.silent).toBe(true);
});

test('a crowd is turned down and not clipped', () => {
  const mixer = new Mixer();
  for (let i = 0; i < 200; i++) mixer.play(sineClip(500, 8000, 0.5));
  const crowd = during(take(mixer, 0.4).left, 0.1, 0.4);
  expect(peak(crowd)).toBeCloseTo(0.9, 3);
  // Clipping would give a third harmonic about 10 dB down.
  expect(decibels(amplitudeAt(crowd, 1500) / amplitudeAt(crowd, 500))).toBeLessThan(-35);
});
