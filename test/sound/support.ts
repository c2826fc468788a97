import { execFileSync } from 'node:child_process';
import { Mixer } from '../../src/engine/audio/mixer.ts';
import { parseNotes } from '../../src/engine/audio/notes.ts';
import { need } from '../support/programs.ts';

export const SECOND = 44100;

export function peak(samples) {
  let most = 0;
  for (let i = 0; i < samples.length; i++) most = Math.max(most, Math.abs(samples[i]));
  return most;
}

export function rms(samples) {
  let sum = 0;
  for (let i = 0; i < samples.length; i++) sum += samples[i] * samples[i];
  return Math.sqrt(sum / samples.length);
}

export const decibels = (level: number) => 20 * Math.log10(level);
export const during = (samples, from: number, to: number) =>
  samples.slice(Math.round(from * SECOND), Math.round(to * SECOND));

export function channelsOf(stereo) {
  const [left, right] = [0, 1].map(() => new Float32Array(stereo.length >> 1));
  for (let i = 0; i < left.length; i++) {
    left[i] = stereo[2 * i];
    right[i] = stereo[2 * i + 1];
  }
  return { left, right };
}

export function take(mixer: Mixer, seconds: number) {
  const out = new Float32Array(128 * Math.ceil((seconds * SECOND) / 64));
  mixer.render(out);
  return channelsOf(out);
}

/** The two channels of some notes, played once. */
export function play(notes: string, seconds: number, ...how: number[]) {
  const mixer = new Mixer();
  mixer.play(parseNotes(notes), ...how);
  return take(mixer, seconds);
}

/** The amplitude at one frequency: a term of the Fourier transform, under a Blackman window. */
export function amplitudeAt(samples, hertz: number) {
  let [real, imaginary] = [0, 0];
  for (let i = 0; i < samples.length; i++) {
    const turn = (2 * Math.PI * i) / samples.length;
    const value = samples[i] * (0.42 - 0.5 * Math.cos(turn) + 0.08 * Math.cos(2 * turn));
    real += value * Math.cos((2 * Math.PI * hertz * i) / SECOND);
    imaginary += value * Math.sin((2 * Math.PI * hertz * i) / SECOND);
  }
  return (2 * Math.hypot(real, imaginary)) / (0.42 * samples.length);
}

/** The frequency of a plain wave, from the times at which it rises through zero. */
export function hertzOf(samples) {
  const rises = [...samples.keys()].filter((i) => samples[i - 1] < 0 && samples[i] >= 0);
  return (SECOND * (rises.length - 1)) / (rises[rises.length - 1] - rises[0]);
}

/** A file from SoX: `format` is its output options, and `synth` what it is to make. */
export const soxFile = (format: string, synth: string) =>
  execFileSync(need('sox'), `-V1 -D -n ${format} - synth ${synth}`.split(' '), { maxBuffer: 64 << 20 });

/** A 16-bit mono WAV file of silence, whose header says what it is told to. */
export function silentWav(samples: number, { rate = 8000, channels = 1, format = 1 } = {}) {
  const file = Buffer.alloc(44 + 2 * samples);
  file.write('RIFF....WAVEfmt ');
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(16, 16);
  file.writeUInt16LE(format, 20);
  file.writeUInt16LE(channels, 22);
  file.writeUInt32LE(rate, 24);
  file.writeUInt32LE(2 * rate * channels, 28);
  file.writeUInt16LE(2 * channels, 32);
  file.writeUInt16LE(16, 34);
  file.write('data', 36);
  file.writeUInt32LE(2 * samples, 40);
  return file;
}
