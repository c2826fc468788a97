// The instruments that notes can name. Each is a few oscillators, which synthesizer.ts plays.

const pulse = (duty: number) => (n: number) => Math.sin(Math.PI * n * duty) / n;

/** The amplitude of each wave's harmonic `n`, from 1. */
export const HARMONICS = {
  sine: (n: number) => (n === 1 ? 1 : 0),
  saw: (n: number) => 1 / n,
  square: pulse(1 / 2),
  quarterPulse: pulse(1 / 4),
  eighthPulse: pulse(1 / 8),
  flute: (n: number) => [1, 0.3, 0.14, 0.04, 0.02][n - 1] ?? 0,
  organ: (n: number) => [1, 0.7, 0.4, 0.35, 0, 0.18, 0, 0.14][n - 1] ?? 0,
  string: (n: number) => pulse(0.22)(n) / Math.sqrt(n),
};

/** One oscillator with its envelope and filter. Times are in seconds. */
export interface InstrumentLayer {
  readonly wave: keyof typeof HARMONICS | 'noise';
  readonly gain: number;
  /** Its frequency, as a multiple of the note's. */
  readonly ratio: number;
  /** Added to the voice's pan, which is from −1 to 1. */
  readonly pan: number;
  /** The level rises for `attack`, falls toward `sustain` with the time constant `decay`, and ends `release` after the note. */
  readonly attack: number;
  readonly decay: number;
  readonly sustain: number;
  readonly release: number;
  /** The level also falls in a straight line to nothing over the note's length. */
  readonly fades: boolean;
  /** The filter's corner, as a multiple of the frequency. It starts `sweep` higher and falls with `decay`. */
  readonly cutoff: number;
  readonly sweep: number;
  readonly highPass: boolean;
  /** In semitones: how far above its pitch a drum starts, and the depth of vibrato. */
  readonly drop: number;
  readonly vibrato: number;
}

// biome-ignore format: several to a line
const layer = (wave: InstrumentLayer['wave'], gain: number, rest: Partial<InstrumentLayer> = {}): InstrumentLayer => ({
  wave, gain, ratio: 1, pan: 0, attack: 0.002, decay: 1, sustain: 1, release: 0.06, fades: false,
  cutoff: wave === 'noise' ? 1 : 60, sweep: 0, highPass: false, drop: 0, vibrato: 0, ...rest,
});

/** A layer that rings for its own time, however short the note. */
const struck = (
  wave: InstrumentLayer['wave'],
  gain: number,
  ratio: number,
  decay: number,
  rest?: Partial<InstrumentLayer>,
): InstrumentLayer => layer(wave, gain, { ratio, decay, sustain: 0, release: 8 * decay, ...rest });

/** Two copies, a few cents apart and to either side, which makes a sound wide and alive. */
const chorus = (one: InstrumentLayer, cents: number, width: number): InstrumentLayer[] =>
  [-1, 1].map((side) => ({ ...one, ratio: one.ratio * 2 ** ((side * cents) / 1200), pan: side * width }));

const fading = (wave: InstrumentLayer['wave'], gain: number): InstrumentLayer[] => [
  layer(wave, gain, { fades: true, release: 0.002 }),
];

// biome-ignore format: one row an instrument
export const INSTRUMENTS = {
  strings: chorus(layer('saw', 0.3, { attack: 0.35, release: 0.9, cutoff: 4.5 }), 6, 0.7),
  organ:   chorus(layer('organ', 0.3, { attack: 0.03, release: 0.25 }), 2, 0.5),
  flute:   [layer('flute', 0.7, { attack: 0.06, decay: 0.4, sustain: 0.75, release: 0.2, vibrato: 0.12 })],
  brass:   [layer('saw', 0.75, { attack: 0.04, decay: 0.25, sustain: 0.7, release: 0.15, cutoff: 3, sweep: 4, vibrato: 0.06 })],
  lead:    chorus(layer('quarterPulse', 0.4, { attack: 0.006, decay: 0.15, sustain: 0.6, release: 0.08, cutoff: 6, sweep: 10 }), 5, 0.3),
  bass:    [layer('saw', 0.95, { attack: 0.005, decay: 0.14, sustain: 0.55, cutoff: 3.5, sweep: 9 })],
  harp:    [layer('string', 1, { decay: 0.4, sustain: 0, release: 1.2, cutoff: 2.5, sweep: 8 })],
  marimba: [struck('sine', 1, 1, 0.22), struck('sine', 0.3, 4, 0.05)],
  bell:    [struck('sine', 0.65, 1, 0.8), struck('sine', 0.25, 2, 0.5, { pan: 0.3 }), struck('sine', 0.12, 5.4, 0.16, { pan: -0.3 })],
  // Drums are tuned so that middle C, which `x` plays, is their natural pitch.
  kick:    [struck('sine', 1.7, 0.2, 0.11, { drop: 22 }), struck('noise', 0.25, 8, 0.008)],
  snare:   [struck('noise', 0.75, 5, 0.06, { highPass: true }), struck('sine', 0.7, 0.72, 0.05, { drop: 5 })],
  hat:     [struck('noise', 0.4, 26, 0.022, { highPass: true })],
  tom:     [struck('sine', 1.3, 0.42, 0.18, { drop: 7 }), struck('noise', 0.3, 4, 0.02)],
  crash:   [-0.6, 0.6].map((pan) => struck('noise', 0.25, 15, 0.45, { highPass: true, pan })),
  anvil:   [struck('sine', 0.4, 3.1, 0.16), struck('sine', 0.3, 7.3, 0.11), struck('sine', 0.2, 11.9, 0.06), struck('noise', 0.3, 20, 0.01)],
  // For effects.
  sine:    fading('sine', 1.4),
  square:  fading('square', 1.4),
  reed:    fading('quarterPulse', 1),
  buzz:    fading('eighthPulse', 0.7),
  noise:   fading('noise', 0.9),
} satisfies Record<string, readonly InstrumentLayer[]>;

export type InstrumentName = keyof typeof INSTRUMENTS;
