export const peak = (samples: Iterable<number>) =>
  [...samples].reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/** The frequency of samples at 44.1 kHz, from the times at which they rise through zero. */
export function hertzOf(samples: Int16Array) {
  const rises = [...samples.keys()].filter((i) => samples[i - 1] < 0 && samples[i] > 0);
  return (44100 * (rises.length - 1)) / (rises[rises.length - 1] - rises[0]);
}
