// Turns a score into samples as it plays. Waves come from tables that hold no harmonic above the audible range, so they
// do not alias. Pitch, level and filter are worked out once a block, and the level is ramped in between, so nothing clicks.

import { HARMONICS, INSTRUMENTS, type InstrumentLayer } from './instruments.ts';
import type { Note, Score } from './notes.ts';

export const SAMPLE_RATE = 44100;
/** Sound is made this many samples at a time, which is 1.5 ms. Notes start on these boundaries. */
export const BLOCK = 64;
export const BLOCK_SECONDS = BLOCK / SAMPLE_RATE;

/** Something that is sounding. */
export interface SoundSource {
  /** Adds its next block to the two channels. Returns false once it has ended. */
  render(left: Float32Array, right: Float32Array): boolean;
}

/** The amplitude of a sine wave at a gain and volume of 1, as a share of full scale. Many must fit at once. */
const LEVEL = 0.2;
const HIGHEST_HERTZ = 18_000;
const MAX_HARMONICS = 128;
const TABLE_SIZE = 2048;
/** The filter's damping. At √2 it would have no resonance. */
const DAMPING = 1.2;
/** Seconds: the time constant of a drum's fall in pitch, and how long vibrato takes to come in. */
const DROP_TIME = 0.025;
const VIBRATO_DELAY = 0.5;
const VIBRATO_HERTZ = 5.2;

const hertzOf = (pitch: number): number => 440 * 2 ** ((pitch - 69) / 12);

/** Equal-power gains, both 1 in the middle. `pan` is from −1 (left) to 1. */
export function panGains(pan: number): [left: number, right: number] {
  const angle = ((Math.max(-1, Math.min(pan, 1)) + 1) * Math.PI) / 4;
  return [Math.SQRT2 * Math.cos(angle), Math.SQRT2 * Math.sin(angle)];
}

const tables = new Map<string, Float32Array>();

/** One period with `count` harmonics, and its first sample again. Every table is as loud as a sine wave of amplitude 1. */
function waveTable(wave: keyof typeof HARMONICS, count: number): Float32Array {
  let table = tables.get(wave + count);
  if (table) return table;
  const sine = count > 1 ? waveTable('sine', 1) : undefined;
  const amplitudes = Array.from({ length: count }, (_, i) => HARMONICS[wave](i + 1));
  const scale = 1 / Math.hypot(...amplitudes);
  table = new Float32Array(TABLE_SIZE + 1);
  for (let n = 1; n <= count; n++) {
    const amplitude = amplitudes[n - 1] * scale;
    if (Math.abs(amplitude) < 1e-6) continue;
    for (let i = 0; i <= TABLE_SIZE; i++) {
      table[i] += amplitude * (sine ? sine[(i * n) % TABLE_SIZE] : Math.sin((2 * Math.PI * i) / TABLE_SIZE));
    }
  }
  tables.set(wave + count, table);
  return table;
}

/** One layer of one note. */
class Oscillator implements SoundSource {
  private readonly note: Note;
  private readonly layer: InstrumentLayer;
  /** Noise has none. */
  private readonly table?: Float32Array;
  private readonly hertz: number;
  private readonly gains: readonly [number, number];
  private readonly endsAt: number;
  private seconds = 0;
  private level = 0;
  /** A position in the table. */
  private phase = 0;
  private random: number;
  /** The two integrators of the filter. */
  private band = 0;
  private low = 0;

  constructor(note: Note, layer: InstrumentLayer, transpose: number, seed: number) {
    this.note = note;
    this.layer = layer;
    this.hertz = hertzOf(note.pitch + transpose) * layer.ratio;
    this.gains = panGains(note.pan + layer.pan);
    this.random = Math.imul(seed, 0x9e3779b1);
    // After 7 time constants a struck note is 60 dB down.
    this.endsAt = Math.min(note.length + layer.release, layer.sustain === 0 ? 7 * layer.decay : Infinity);
    if (layer.wave === 'noise') return;
    const highest = this.hertz * 2 ** ((Math.max(note.endPitch - note.pitch, 0) + layer.drop) / 12);
    const fitting = 2 ** Math.floor(Math.log2(HIGHEST_HERTZ / highest));
    if (fitting < 1) this.endsAt = 0;
    this.table = waveTable(layer.wave, Math.max(1, Math.min(fitting, MAX_HARMONICS)));
  }

  render(left: Float32Array, right: Float32Array): boolean {
    const { note, layer, table } = this;
    this.seconds += BLOCK_SECONDS;
    const { seconds } = this;
    const progress = Math.min(seconds / note.length, 1);
    const decayed = Math.exp(-seconds / layer.decay);

    let semitones = (note.endPitch - note.pitch) * progress;
    if (layer.drop) semitones += layer.drop * Math.exp(-seconds / DROP_TIME);
    if (layer.vibrato) {
      semitones +=
        layer.vibrato * Math.min(seconds / VIBRATO_DELAY, 1) * Math.sin(2 * Math.PI * VIBRATO_HERTZ * seconds);
    }
    const hertz = semitones === 0 ? this.hertz : this.hertz * 2 ** (semitones / 12);
    const cutoff = Math.min(hertz * (layer.cutoff + layer.sweep * decayed), HIGHEST_HERTZ);

    const released = 1 - Math.max(seconds - note.length, 0) / layer.release;
    let target = LEVEL * layer.gain * note.volume * Math.min(seconds / layer.attack, 1) * released * released;
    target *= (layer.sustain + (1 - layer.sustain) * decayed) * (layer.fades ? 1 - progress : 1);
    // A low-pass filter takes power out of noise, and this puts it back.
    if (!table && !layer.highPass) target *= Math.sqrt(HIGHEST_HERTZ / cutoff);
    if (seconds >= this.endsAt) target = 0;

    // A state-variable filter with trapezoidal integrators, which stays stable while its corner moves.
    const g = Math.tan((Math.PI * cutoff) / SAMPLE_RATE);
    const feedback = 1 / (1 + g * (g + DAMPING));
    const step = (Math.min(hertz, HIGHEST_HERTZ) * TABLE_SIZE) / SAMPLE_RATE;
    const ramp = (target - this.level) / BLOCK;
    const { highPass } = layer;
    const toLeft = this.gains[0];
    const toRight = this.gains[1];
    let { level, phase, random, band, low } = this;
    for (let i = 0; i < BLOCK; i++) {
      let input: number;
      if (table) {
        const index = phase | 0;
        input = table[index] + (table[index + 1] - table[index]) * (phase - index);
        phase += step;
        if (phase >= TABLE_SIZE) phase -= TABLE_SIZE;
      } else {
        random = (Math.imul(random, 1664525) + 1013904223) | 0;
        input = random / 0x80000000;
      }
      const bandNow = feedback * (band + g * (input - low));
      const lowNow = low + g * bandNow;
      band = 2 * bandNow - band;
      low = 2 * lowNow - low;
      level += ramp;
      const sample = level * (highPass ? input - DAMPING * bandNow - lowNow : lowNow);
      left[i] += sample * toLeft;
      right[i] += sample * toRight;
    }
    this.level = target;
    this.phase = phase;
    this.random = random;
    this.band = band;
    this.low = low;
    return seconds < this.endsAt;
  }
}

/** Plays a score. When it loops, the last notes ring on over the first. */
export class Synthesizer implements SoundSource {
  private readonly score: Score;
  private readonly loops: boolean;
  /** In semitones. */
  private readonly transpose: number;
  /** Notes that would need more are left out. */
  private readonly maxOscillators: number;
  private readonly sounding: Oscillator[] = [];
  /** The time in the score, and the index of the next note. */
  private seconds = 0;
  private next = 0;
  private started = 0;

  constructor(score: Score, loops: boolean, transpose: number, maxOscillators: number) {
    this.maxOscillators = maxOscillators;
    this.score = score;
    this.loops = loops;
    this.transpose = transpose;
  }

  render(left: Float32Array, right: Float32Array): boolean {
    const { score, sounding } = this;
    const { notes } = score;
    if (this.loops && this.next === notes.length) {
      this.next = 0;
      this.seconds -= Math.max(score.seconds, BLOCK_SECONDS);
    }
    while (this.next < notes.length && notes[this.next].start < this.seconds + BLOCK_SECONDS / 2) {
      const note = notes[this.next++];
      const layers = INSTRUMENTS[note.instrument];
      if (sounding.length + layers.length > this.maxOscillators) continue;
      for (const layer of layers) sounding.push(new Oscillator(note, layer, this.transpose, ++this.started));
    }
    this.seconds += BLOCK_SECONDS;
    let kept = 0;
    for (const oscillator of sounding) if (oscillator.render(left, right)) sounding[kept++] = oscillator;
    if (kept < sounding.length) sounding.length = kept;
    return this.loops || kept > 0 || this.next < notes.length;
  }
}
