import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CONTENT } from '../../src/app/content.ts';
import { INSTRUMENTS } from '../../src/engine/audio/instruments.ts';
import { Mixer } from '../../src/engine/audio/mixer.ts';
import { parseNotes } from '../../src/engine/audio/notes.ts';
import { EFFECTS } from '../../src/game/sound/effects.ts';
import { decibels, during, peak, play, rms, take } from './support.ts';

const MUSIC = [...CONTENT.sounds.values()].filter(({ name }) => !(name in EFFECTS));
const DOCS = readFileSync('docs/sound.md', 'utf8');

/** The rows of the table under a heading, as cells. */
const rowsUnder = (heading: string) =>
  DOCS.split(`# ${heading}\n`)[1]
    .split('\n#')[0]
    .split('\n')
    .filter((line) => line.startsWith('| `'))
    .map((line) =>
      line
        .split('|')
        .slice(1)
        .map((cell) => cell.trim()),
    );
const namesUnder = (heading: string) => rowsUnder(heading).flatMap(([cell]) => cell.match(/\w+/g));

test('the docs list every effect, piece and instrument, and their examples can be played', () => {
  expect(namesUnder('Built-in effects').sort()).toEqual(Object.keys(EFFECTS).sort());
  expect(namesUnder('Instruments').sort()).toEqual(Object.keys(INSTRUMENTS).sort());
  expect(rowsUnder('Built-in music').map((cells) => cells.slice(0, 2))).toEqual(
    MUSIC.map(({ name, data }) => [`\`${name}\``, `${Math.round(parseNotes(data).seconds)}`]),
  );
  const examples = [...DOCS.matchAll(/```notes\n(.*?)```/gs)];
  expect(examples.map(([, notes]) => parseNotes(notes).notes.length > 0)).toEqual([true, true]);
});

test.each(Object.entries(EFFECTS))('%s is heard at once, is short, and leaves room for others', (_, notes) => {
  const { left } = play(notes, 2);
  expect(decibels(peak(during(left, 0, 0.03)))).toBeGreaterThan(-30);
  expect(decibels(peak(left))).toBeLessThan(-4);
  expect(parseNotes(notes).seconds).toBeLessThan(2);
});

test.each(MUSIC)('$name has voices of one length, and an even level', ({ data }) => {
  const [phrases, ...voices] = data.split(/\n(?=\w+ volume)/);
  const score = parseNotes(data);
  const { seconds } = score;
  expect(seconds).toBeGreaterThan(85);
  for (const voice of voices) expect(parseNotes(`${phrases}\n${voice}`).seconds, voice).toBeCloseTo(seconds, 6);
  // Three seconds from each sixth of the piece, since all of it would take too long.
  for (let from = 0; from < seconds - 1; from += seconds / 6) {
    const sounding = score.notes.filter(({ start, length }) => start + length > from);
    const mixer = new Mixer();
    mixer.play({ ...score, notes: sounding.map((note) => ({ ...note, start: Math.max(note.start - from, 0) })) });
    const { left } = take(mixer, 3);
    // The limiter begins at −0.9 dB.
    expect(decibels(peak(left)), `at ${from} s`).toBeLessThan(-4);
    expect(decibels(rms(left)), `at ${from} s`).toBeGreaterThan(-33);
    expect(decibels(rms(left)), `at ${from} s`).toBeLessThan(-17);
  }
});
