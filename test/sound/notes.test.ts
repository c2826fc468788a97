import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NotesError, parseNotes } from '../../src/engine/audio/notes.ts';

/** Each note as its start and length in steps, and its MIDI number. */
const read = (text: string) =>
  parseNotes(`tempo 60 steps 1\n${text}`).notes.map(({ start, length, pitch }) => `${start} ${length} ${pitch}`);

test.each([
  ['harp: a4 c4 f#3 bb5 cb4 x', ['0 1 69', '1 1 60', '2 1 54', '3 1 82', '4 1 59', '5 1 60']],
  ['harp: c d2 e bb', ['0 1 60', '1 1 38', '2 1 40', '3 1 46']],
  ['harp: c4:3 . d - -- .:2 e:1/2 .. f:.5', ['0 3 60', '4 4 62', '10 0.5 64', '12.5 0.5 65']],
  ['harp: c4,e,g -', ['0 2 60', '0 2 64', '0 2 67']],
  ['harp: (c4 (d)*2)*2 e*2', ['0 1 60', '1 1 62', '2 1 62', '3 1 60', '4 1 62', '5 1 62', '6 1 64', '7 1 64']],
  ['up = c4 e\nharp: up+12\n  up-1*2', ['0 1 72', '1 1 76', '2 1 59', '3 1 63', '4 1 59', '5 1 63']],
  ['harp: c4:4 | d:4|\nbass steps 2: . c2', ['0 4 60', '0.5 0.5 36', '4 4 62']],
  ['beats 3 # a waltz\nharp: c#4:3 | # no note', ['0 3 61']],
])('%j', (text, notes) => expect(read(text)).toEqual(notes));

test('settings, accents and slides', () => {
  const { notes, seconds, room } = parseNotes('flute volume 50 pan -30: c4>g4! e? .\ntempo 90 room 40');
  expect([seconds, room]).toEqual([1, 0.4]);
  expect(notes).toMatchObject([
    { instrument: 'flute', pitch: 60, endPitch: 67, volume: 0.7, pan: -0.3, length: expect.closeTo(1 / 3) },
    { pitch: 64, endPitch: 64, volume: 0.275 },
  ]);
});

test('letter case, tabs, a byte order mark and line endings make no difference', () => {
  const text = 'tempo 90\nriff = c4 eb\n\nharp volume 50: riff bb3\n  f#4';
  const typed = `\ufeff${text.toUpperCase().replaceAll(' ', '\t').replaceAll('\n', ' \r\n')}`;
  expect(parseNotes(typed)).toEqual(parseNotes(text));
});

// The ^ marks the place of the fault.
test.each([
  ['harp: c4 ^h4', '"h4" is no note or phrase'],
  ['riff = c\nharp: ^rif*2', 'did you mean "riff"?'],
  ['^hrap: c', 'did you mean "harp"?'],
  ['harp ^loud 3: c', 'unknown setting "loud"'],
  ['tempo ^0\nharp: c', 'tempo must be a number from 10 to 1000'],
  ['^tempo = 90', 'as in "tempo 90"'],
  ['^tmepo 90', 'did you mean "tempo"?'],
  ['^c4 e4', 'notes need an instrument'],
  ['harp: c:8 | c:7 ^| c:9 |', 'has 7 steps, but a bar has 8'],
  ['harp: ^(c d', 'never closed'],
  ['harp: c^)*2', 'no "(" before it'],
  ['harp: ^- c', 'holds the note before it'],
  ['harp: ^c:1/0', 'the length after ":"'],
  ['harp: (c^)*many', 'needs a whole number'],
  ['harp: (c9^)+24', 'outside the range'],
  ['^bb = c', 'must not look like a note'],
  ['harp: ((c)*999^)*999', 'limit of 100000 notes'],
  ['^harp: c:9999', 'limit of 300 seconds'],
  ['^# nothing', 'there are no notes'],
  [`^harp: ${'c '.repeat(50_000)}`, 'at most 100000 characters'],
])('fault %#', (marked, message) => {
  const expected = { offset: marked.indexOf('^'), message: expect.stringContaining(message) };
  expect(() => parseNotes(marked.replace('^', ''))).toThrow(expect.objectContaining(expected));
});

test('any text gives finite notes, or a fault that lies inside it', () => {
  const pieces = [...'()|*+-:.,>!?=#/\n  x', 'c4', 'bb', '2', '999', 'harp:', 'up', 'up = ', 'tempo', '__proto__'];
  const property = fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (words) => {
    const text = `harp: c ${words.join('')}`;
    let notes: ReturnType<typeof parseNotes>['notes'];
    try {
      ({ notes } = parseNotes(text));
    } catch (error) {
      return error instanceof NotesError && error.offset < text.length;
    }
    return notes.every(({ start, length, pitch }) => Number.isFinite(start + pitch) && length > 0);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
