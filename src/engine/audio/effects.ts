import type { SoundName } from '../sim/events.ts';

/** A pulse wave by the share of each period that it is high: thinner pulses sound more nasal. */
export const DUTY = { square: 0.5, reed: 0.25, buzz: 0.125 } as const;

/**
 * One stroke of an effect. Its pitch slides between two MIDI notes (69 is 440 Hz) while its volume, 0 to 1, dies
 * away. Noise takes a new random level twice a period, so its pitch makes it a rumble or a hiss.
 */
export type Tone = readonly [
  wave: keyof typeof DUTY | 'noise',
  startMs: number,
  lengthMs: number,
  from: number,
  to: number,
  volume: number,
];

/** The note that effects are written for. An event with another note shifts its whole effect by the difference. */
export const MIDDLE_C = 60;

/** Notes one after another, `stepMs` apart. The last rings on for `lastMs`. */
function tune(wave: Tone[0], stepMs: number, lastMs: number, volume: number, notes: readonly number[]): Tone[] {
  return notes.map((note, i) => [wave, i * stepMs, i < notes.length - 1 ? stepMs * 1.5 : lastMs, note, note, volume]);
}

// biome-ignore format: one row an effect
export const EFFECTS: Readonly<Record<SoundName, readonly Tone[]>> = {
  // Stone and wood: low noise, with a groan or a thud under it.
  door:   [['noise', 0, 420, 70, 78, 0.45], ['buzz', 0, 380, 36, 43, 0.35]],
  locked: [['noise', 0, 50, 96, 90, 0.5], ['reed', 0, 90, 45, 45, 0.6], ['noise', 120, 50, 96, 90, 0.5], ['reed', 120, 160, 40, 40, 0.6]],
  secret: [['noise', 0, 1000, 58, 52, 0.4], ...tune('reed', 110, 450, 0.4, [62, 68, 71, 77, 74, 81])],
  lift:   [['buzz', 0, 700, 33, 45, 0.45], ['noise', 0, 700, 60, 66, 0.2]],
  jump:   [['reed', 0, 150, 52, 71, 0.45]],
  break:  [['noise', 0, 90, 100, 88, 0.7], ['noise', 60, 180, 84, 62, 0.6]],
  place:  [['square', 0, 80, 50, 38, 0.7], ['noise', 0, 40, 84, 76, 0.4]],
  note:   [['square', 0, 600, MIDDLE_C, MIDDLE_C, 0.7]],
  // Good things rise.
  pickup: tune('square', 45, 180, 0.4, [79, 84, 88]),
  key:    tune('reed', 75, 380, 0.45, [74, 81, 78, 86]),
  heal:   [['square', 0, 160, 60, 67, 0.4], ['square', 110, 160, 64, 72, 0.4], ['square', 220, 260, 67, 79, 0.4]],
  talk:   tune('reed', 55, 60, 0.3, [67, 71, 64, 69]),
  prize:  tune('square', 90, 420, 0.45, [67, 72, 76, 74, 79]),
  win:    [...tune('reed', 130, 900, 0.45, [67, 72, 76, 79, 77, 81, 84]), ...tune('square', 390, 900, 0.3, [48, 53, 48])],
  teleport: [['square', 0, 320, 55, 98, 0.4], ['reed', 90, 320, 62, 105, 0.3], ['noise', 0, 400, 100, 122, 0.15]],
  // Fighting: what befalls the player is louder and lower than what befalls a monster.
  swing:  [['noise', 0, 150, 96, 120, 0.35]],
  shoot:  [['buzz', 0, 200, 93, 55, 0.55], ['noise', 0, 60, 116, 100, 0.3]],
  hit:    [['noise', 0, 80, 98, 80, 0.7], ['square', 0, 100, 57, 45, 0.5]],
  clang:  [['noise', 0, 40, 120, 110, 0.6], ['square', 0, 260, 88, 87, 0.4], ['reed', 0, 200, 94, 94, 0.3]],
  blast:  [['noise', 0, 700, 84, 36, 0.8], ['square', 0, 260, 43, 24, 0.5]],
  alert:  [['buzz', 0, 140, 41, 53, 0.6], ['buzz', 110, 260, 53, 44, 0.6]],
  kill:   [['noise', 0, 380, 96, 56, 0.7], ['reed', 0, 340, 60, 31, 0.5]],
  hurt:   [['reed', 0, 200, 50, 38, 0.8], ['reed', 0, 200, 51, 39, 0.5], ['noise', 0, 90, 82, 70, 0.6]],
  death:  [['noise', 0, 900, 80, 44, 0.6], ...tune('reed', 220, 900, 0.6, [55, 51, 48, 42])],
  // Water, and a call to act at once.
  splash: [['square', 0, 70, 62, 76, 0.3], ['noise', 30, 380, 118, 98, 0.35]],
  chirp:  [['square', 0, 80, 76, 88, 0.8], ['square', 110, 110, 76, 91, 0.8], ['noise', 0, 160, 112, 102, 0.3]],
};
