import type { GameEvent, SoundName } from '../sim/events.ts';
import { hash } from '../world/random.ts';
import type { Point } from '../world/ray.ts';
import { DUTY, EFFECTS, MIDDLE_C, type Tone } from './effects.ts';

/** Samples a second. There is one channel. */
export const SAMPLE_RATE = 44100;
/** Cells. A sound is half as loud at `HALF_AT`, and not played beyond `EARSHOT`. */
const HALF_AT = 5;
const EARSHOT = 30;
/** The share of full scale of one tone at full volume. Square waves are loud, and several must fit. */
const LEVEL = 0.25;
/** A tone swells for 2 ms, since a sudden start would click. */
const ATTACK = 0.002 * SAMPLE_RATE;
/** In a crowd, only the loudest tones are kept. */
const MAX_VOICES = 32;

/** A tone that is sounding, or waiting to. Times are in samples, and the phase is in periods. */
interface Voice {
  readonly wave: Tone[0];
  readonly length: number;
  readonly gain: number;
  /** What each sample multiplies the step by. */
  readonly slide: number;
  step: number;
  phase: number;
  age: number;
}

const hertz = (note: number): number => 440 * 2 ** ((note - 69) / 12);
const samples = (ms: number): number => Math.round((ms * SAMPLE_RATE) / 1000);

/** From −1 to 1, with a mean of 0 whatever the duty. */
function level({ wave, phase }: Voice): number {
  if (wave === 'noise') return 2 * hash(Math.floor(2 * phase)) - 1;
  const duty = DUTY[wave];
  return phase % 1 < duty ? 1 : -duty / (1 - duty);
}

/** Makes the samples of all the effects that are sounding. It has no clock: time passes as samples are taken. */
export class Mixer {
  private voices: Voice[] = [];

  get silent(): boolean {
    return this.voices.length === 0;
  }

  /** Starts an effect at the next sample, `distance` cells from the listener. */
  play(sound: SoundName, distance = 0, note = MIDDLE_C): void {
    if (distance > EARSHOT) return;
    for (const [wave, startMs, lengthMs, from, to, volume] of EFFECTS[sound]) {
      const length = samples(lengthMs);
      this.voices.push({
        wave,
        length,
        gain: (LEVEL * volume) / (1 + distance / HALF_AT),
        slide: (hertz(to) / hertz(from)) ** (1 / length),
        step: hertz(from + note - MIDDLE_C) / SAMPLE_RATE,
        phase: 0,
        age: -samples(startMs),
      });
    }
    if (this.voices.length > MAX_VOICES) this.voices.sort((a, b) => b.gain - a.gain).length = MAX_VOICES;
  }

  /** Starts the sounds among a tick's events. */
  hear({ x, y, z }: Point, events: readonly GameEvent[]): void {
    for (const event of events) {
      if (event.type === 'sound') this.play(event.sound, Math.hypot(event.x - x, event.y - y, event.z - z), event.note);
    }
  }

  /** The next `count` samples. */
  take(count: number): Int16Array {
    const out = new Int16Array(count);
    for (let i = 0; i < count; i++) {
      let sum = 0;
      for (const voice of this.voices) {
        const age = voice.age++;
        if (age < 0 || age >= voice.length) continue;
        sum += level(voice) * voice.gain * Math.min(age / ATTACK, 1 - age / voice.length);
        voice.phase += voice.step;
        voice.step *= voice.slide;
      }
      // tanh leaves quiet sums as they are, and bends loud ones to fit where they would otherwise wrap around.
      out[i] = Math.round(32767 * Math.tanh(sum));
    }
    this.voices = this.voices.filter(({ age, length }) => age < length);
    return out;
  }
}
