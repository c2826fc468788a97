import { SAMPLE_RATE } from './synthesizer.ts';

/** Seconds in which an echo falls by 60 dB. */
export const REVERB_SECONDS = 1.8;
/** In samples. They are primes, so that echoes seldom coincide. */
const DELAYS = [1327, 1523, 1787, 1999, 2311, 2617, 2953, 3331];
const LINES = DELAYS.length;
/** Each line is a ring of this many samples. */
const RING = 4096;
/** How far each line's low-pass filter moves toward its input in a sample. High notes die first, as in a real room. */
const BRIGHTNESS = 0.55;
const GAINS = Float64Array.from(DELAYS, (delay) => 10 ** ((-3 * delay) / SAMPLE_RATE / REVERB_SECONDS));

/** A stone room: a feedback delay network (Jot and Chaigne) of eight lines, mixed by a Householder matrix. */
export class Reverb {
  private readonly rings = new Float32Array(LINES * RING);
  private readonly filtered = new Float64Array(LINES);
  private position = 0;

  /** Adds the room's answer to a block of `input` to the two channels. */
  render(input: Float32Array, left: Float32Array, right: Float32Array): void {
    const { rings, filtered } = this;
    for (let i = 0; i < input.length; i++) {
      const position = this.position + i;
      let sum = 0;
      for (let line = 0; line < LINES; line++) {
        const echo = GAINS[line] * rings[line * RING + ((position - DELAYS[line]) & (RING - 1))];
        filtered[line] += BRIGHTNESS * (echo - filtered[line]);
        sum += filtered[line];
      }
      // The tiny constant keeps a dying echo out of the denormal numbers, which are slow.
      const shared = 1e-18 - (2 / LINES) * sum;
      for (let line = 0; line < LINES; line++) {
        rings[line * RING + position] = filtered[line] + shared + (line & 2 ? -input[i] : input[i]);
      }
      left[i] += 0.25 * (filtered[0] + filtered[2] - filtered[5] - filtered[7]);
      right[i] += 0.25 * (filtered[1] + filtered[3] - filtered[4] - filtered[6]);
    }
    this.position = (this.position + input.length) % RING;
  }
}
