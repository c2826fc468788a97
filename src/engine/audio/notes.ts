// Reads music and effects that are written as text. docs/sound.md describes the format.

import { didYouMean, quote } from '../maps/problems.ts';
import { INSTRUMENTS, type InstrumentName } from './instruments.ts';

export const MIDDLE_C = 60;
export const MAX_NOTES_LENGTH = 100_000;
export const MAX_SOUND_SECONDS = 300;
/** Notes and bar lines with their repeats written out, counted once for each phrase, bracket and voice that holds them. */
const MAX_ITEMS = 100_000;

/** Pitches are MIDI numbers: 69 is 440 Hz. The pitch slides from `pitch` to `endPitch`. */
interface WrittenNote {
  start: number;
  length: number;
  readonly pitch: number;
  readonly endPitch: number;
  readonly volume: number;
}

/** Its times are in seconds, its volume is 1 for a plain note at full volume, and its pan is from −1 (left) to 1. */
export interface Note extends Readonly<WrittenNote> {
  readonly instrument: InstrumentName;
  readonly pan: number;
}

export interface Score {
  /** In the order in which they start. */
  readonly notes: readonly Note[];
  /** The length of the longest voice, after which music starts again. */
  readonly seconds: number;
  /** How much reverberation it has, from 0 to 1. */
  readonly room: number;
}

export class NotesError extends Error {
  /** Where in the text the fault is. */
  readonly offset: number;

  constructor(offset: number, message: string) {
    super(message);
    this.offset = offset;
  }
}

/** A word in lower case, and where it is in the text. */
interface Token {
  readonly text: string;
  readonly offset: number;
}

/** Its times are in steps. */
interface Phrase {
  readonly notes: WrittenNote[];
  readonly barLines: { readonly start: number; readonly offset: number }[];
  length: number;
}

/** Each setting's least, greatest and default value. */
type Ranges = Readonly<Record<string, readonly [number, number, number]>>;
const PIECE = { tempo: [10, 1000, 120], beats: [1, 32, 4], steps: [1, 1000, 2], room: [0, 100, 20] } as const;
const VOICE = { volume: [0, 200, 100], pan: [-100, 100, 0], steps: PIECE.steps } as const;

const PITCH = /^([a-g])([#b]?)(\d?)$/;
/** Pitches, then the pitch of a slide, an accent, a length and a repeat. All but the first may be missing. */
const NOTE = /^([^>!?:*]+)(?:>([^!?:*]+))?([!?]?)(?::([^*]*))?(\*.*)?$/;
const ACCENTS: Readonly<Record<string, number>> = { '': 1, '!': 1.4, '?': 0.55 };

function fail({ offset }: Token, message: string): never {
  throw new NotesError(offset, message);
}

/** A number such as `3`, `0.5` or `2/3`. */
function numberIn(token: Token, written: string | undefined, what: string, low: number, high: number): number {
  const [, top, bottom = 1] = /^([-+]?(?:\d+(?:\.\d+)?|\.\d+))(?:\/(\d+))?$/.exec(written ?? '') ?? [];
  const value = Number(top) / Number(bottom);
  return value >= low && value <= high ? value : fail(token, `${what} must be a number from ${low} to ${high}`);
}

/** Reads pairs such as `tempo 90`. */
function readSettings(tokens: readonly Token[], ranges: Ranges, into: Record<string, number>): void {
  for (let i = 0; i < tokens.length; i += 2) {
    const { text } = tokens[i];
    const names = Object.keys(ranges);
    if (!names.includes(text)) {
      fail(tokens[i], `unknown setting ${quote(text)}${didYouMean(text, names, `; use ${names.join(', ')}`)}`);
    }
    into[text] = numberIn(tokens[i + 1] ?? tokens[i], tokens[i + 1]?.text, text, ranges[text][0], ranges[text][1]);
  }
}

const defaultsOf = (ranges: Ranges): Record<string, number> =>
  Object.fromEntries(Object.entries(ranges).map(([name, range]) => [name, range[2]]));

const emptyPhrase = (): Phrase => ({ notes: [], barLines: [], length: 0 });

/** Reads the notes of phrases and voices. */
class PhraseReader {
  readonly named = new Map<string, Phrase>();
  private items = 0;
  private octave = 4;

  read(tokens: readonly Token[]): Phrase {
    const outer: [Phrase, Token][] = [];
    let phrase = emptyPhrase();
    /** What a `-` would lengthen. After a rest, that is an empty list. */
    let held: WrittenNote[] | undefined;
    this.octave = 4;
    for (const token of tokens) {
      const { text, offset } = token;
      const [, name = '', suffix = ''] = /^(\)|\w+)([-+*].*)?$/.exec(text) ?? [];
      const named = this.named.get(name);
      if (text === '|') phrase.barLines.push({ start: phrase.length, offset });
      else if (/^-+$/.test(text)) {
        for (const note of held ?? fail(token, '"-" holds the note before it, and there is none')) {
          note.length += text.length;
        }
        phrase.length += text.length;
      } else if (text === '(') {
        outer.push([phrase, token]);
        [phrase, held] = [emptyPhrase(), undefined];
      } else if (name === ')') {
        const inner = phrase;
        [phrase] = outer.pop() ?? fail(token, 'this ")" has no "(" before it');
        this.append(phrase, inner, suffix, token);
        held = undefined;
      } else if (named) {
        this.append(phrase, named, suffix, token);
        held = undefined;
      } else {
        const [chord, repeat] = this.readChord(token);
        this.append(phrase, chord, repeat, token);
        held = phrase.notes.slice(phrase.notes.length - chord.notes.length);
      }
    }
    if (outer.length > 0) fail(outer[outer.length - 1][1], 'this "(" is never closed');
    return phrase;
  }

  /** A rest, a note or a chord, and its repeat. */
  private readChord(token: Token): [Phrase, string] {
    const [, pitches = token.text, slide, accent = '', steps = '1', repeat = ''] = NOTE.exec(token.text) ?? [];
    const length = numberIn(token, steps, 'the length after ":"', 0.01, 100_000);
    if (/^\.+$/.test(pitches)) return [{ ...emptyPhrase(), length: length * pitches.length }, repeat];
    const names = pitches.split(',', 13);
    if (names.length > 12) fail(token, 'a chord has at most 12 notes');
    const chord = names.map((name) => this.readPitch(name, token));
    const interval = slide ? this.readPitch(slide, token) - chord[0] : 0;
    const volume = ACCENTS[accent];
    const notes = chord.map((pitch) => ({ start: 0, length, pitch, endPitch: pitch + interval, volume }));
    return [{ notes, barLines: [], length }, repeat];
  }

  private readPitch(name: string, token: Token): number {
    if (name === 'x') return MIDDLE_C;
    const [, letter, accidental, octave] = PITCH.exec(name) ?? [];
    if (!letter) {
      const usual = '; write notes as in c4 f#3 bb5, with spaces between, and define a phrase before it is used';
      const hint = name.length > 2 ? didYouMean(name.replace(/[-+].*/, ''), this.named.keys(), usual) : usual;
      fail(token, `${quote(token.text)} is no note or phrase${hint}`);
    }
    if (octave) this.octave = Number(octave);
    const shift = accidental === '' ? 0 : accidental === '#' ? 1 : -1;
    return 12 * (this.octave + 1) + 'c d ef g a b'.indexOf(letter) + shift;
  }

  /** Adds `part` to the end of `phrase`. `suffix` may repeat and transpose it, as `*4+12` does. */
  private append(phrase: Phrase, part: Phrase, suffix: string, token: Token): void {
    let [times, shift] = [1, 0];
    for (const [, sign, digits] of suffix.matchAll(/([-+*])([^-+*]*)/g)) {
      if (!/^[1-9]\d{0,2}$|^0$/.test(digits)) fail(token, `"${sign}" needs a whole number after it, of at most 999`);
      if (sign === '*') times *= Number(digits);
      else shift += Number(sign + digits);
    }
    this.items += times * Math.max(part.notes.length + part.barLines.length, 1);
    if (!(this.items <= MAX_ITEMS)) fail(token, `with its repeats, this is over the limit of ${MAX_ITEMS} notes`);
    for (let i = 0; i < times; i++) {
      for (const { start, length, pitch, endPitch, volume } of part.notes) {
        if (Math.min(pitch, endPitch) + shift < 12 || Math.max(pitch, endPitch) + shift > 131) {
          fail(token, 'this goes outside the range from c0 to b9');
        }
        phrase.notes.push({
          start: phrase.length + start,
          length,
          pitch: pitch + shift,
          endPitch: endPitch + shift,
          volume,
        });
      }
      for (const { start, offset } of part.barLines) phrase.barLines.push({ start: phrase.length + start, offset });
      phrase.length += part.length;
    }
  }
}

/** A line that starts a phrase or a voice, with the lines that continue it. `head` is what precedes the `=` or `:`. */
interface Statement {
  readonly sign: '=' | ':';
  readonly head: readonly Token[];
  readonly body: Token[];
}

/** Splits a text into statements, and puts the values on its lines of settings into `settings`. */
function readStatements(text: string, settings: Record<string, number>): Statement[] {
  const statements: Statement[] = [];
  for (const line of text.matchAll(/[^\r\n]+/g)) {
    const code = line[0].replace(/(^|\s)#.*/, '');
    const tokensIn = (from: number, to?: number): Token[] =>
      [...code.slice(from, to).matchAll(/[(|]|\)?[^\s()|]+|\)/g)].map((word) => ({
        text: word[0].toLowerCase(),
        offset: line.index + from + word.index,
      }));
    const all = tokensIn(0);
    // The colon of a length has a number right after it.
    const split = code.search(/=|:(?![\d.])/);
    const last = statements.at(-1);
    if (all.length === 0) continue;
    if (Object.hasOwn(PIECE, all[0].text.replace(/[=:].*/, ''))) {
      if (split >= 0) fail(all[0], 'write a setting with only a space before its number, as in "tempo 90"');
      readSettings(all, PIECE, settings);
    } else if (split >= 0) {
      const head = tokensIn(0, split);
      if (head.length === 0) fail(all[0], `a name is missing before "${code[split]}"`);
      statements.push({ sign: code[split] as '=' | ':', head, body: tokensIn(split + 1) });
    } else if (last) for (const token of all) last.body.push(token);
    else {
      const usual = '; notes need an instrument before them, as in "harp: c4 e4 g4"';
      fail(all[0], `${quote(all[0].text)} is no setting${didYouMean(all[0].text, Object.keys(PIECE), usual)}`);
    }
  }
  return statements;
}

function checkBars({ barLines }: Phrase, stepsInBar: number): void {
  let previous = 0;
  for (const { start, offset } of barLines) {
    const bars = start / stepsInBar;
    if (Math.abs(bars - Math.round(bars)) > 1e-6) {
      const steps = Number((start - previous).toFixed(3));
      throw new NotesError(offset, `the bar that ends here has ${steps} steps, but a bar has ${stepsInBar}`);
    }
    previous = start;
  }
}

/** Throws a `NotesError` at the first fault. */
export function parseNotes(text: string): Score {
  if (text.length > MAX_NOTES_LENGTH) throw new NotesError(0, `notes are at most ${MAX_NOTES_LENGTH} characters`);
  const piece = defaultsOf(PIECE);
  const reader = new PhraseReader();
  const notes: Note[] = [];
  let seconds = 0;
  for (const { sign, head, body } of readStatements(text, piece)) {
    const [first, ...rest] = head;
    if (sign === '=') {
      if (rest.length > 0 || !/^[a-z]\w+$/.test(first.text) || PITCH.test(first.text)) {
        fail(
          first,
          'the name of a phrase is one word of two or more letters and digits, and must not look like a note',
        );
      }
      reader.named.set(first.text, reader.read(body));
      continue;
    }
    const names = Object.keys(INSTRUMENTS);
    if (!names.includes(first.text)) {
      const hint = didYouMean(first.text, names, `; use one of ${names.join(', ')}`);
      fail(first, `unknown instrument ${quote(first.text)}${hint}`);
    }
    const voice: Record<string, number> = { ...defaultsOf(VOICE), steps: piece.steps };
    readSettings(rest, VOICE, voice);
    const phrase = reader.read(body);
    checkBars(phrase, piece.beats * voice.steps);
    const step = 60 / piece.tempo / voice.steps;
    seconds = Math.max(seconds, phrase.length * step);
    if (seconds > MAX_SOUND_SECONDS) fail(first, `this voice is over the limit of ${MAX_SOUND_SECONDS} seconds`);
    for (const { start, length, pitch, endPitch, volume } of phrase.notes) {
      notes.push({
        start: start * step,
        length: length * step,
        pitch,
        endPitch,
        volume: (volume * voice.volume) / 100,
        instrument: first.text as InstrumentName,
        pan: voice.pan / 100,
      });
    }
  }
  if (notes.length === 0) throw new NotesError(0, 'there are no notes; write a voice, such as "harp: c4 e4 g4"');
  return { notes: notes.sort((a, b) => a.start - b.start), seconds, room: piece.room / 100 };
}
