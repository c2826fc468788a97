// Reads and checks a map's sounds. One that cannot be played is a warning, and play goes on without it.

import { checkSoundFile } from '../../audio/files.ts';
import { MAX_NOTES_LENGTH, NotesError, parseNotes } from '../../audio/notes.ts';
import type { Sound } from '../../sim/content.ts';
import { didYouMean, quote, type Report, type Where } from '../problems.ts';
import type { MapDescription, Name, SoundPlan } from '../schema/description.ts';
import { isSoundFile } from '../schema/sound-keys.ts';
import { atOffset, referTo } from '../source.ts';
import { stepsIn } from '../targets.ts';

/** For all of one map's sounds together. Files are kept decoded, and travel in saves and recordings. */
const MAX_SOUNDS = 256;
const MAX_TOTAL_BYTES = 12 << 20;
const MAX_TOTAL_SECONDS = 600;

const NOTES_FILE = /\.(?:notes|txt)$/i;

/** The place in a map of an offset in some notes that are written there, if they are written as they are read. */
function placeInMap({ text, where }: NonNullable<SoundPlan['notes']>, offset: number): Where | undefined {
  const start = where();
  const inner = atOffset({ file: start.file, text, lines: [] }, offset)();
  const [, quotes, rest] = /^("""|'''|["'])(.*)/.exec(start.text.slice(start.column - 1)) ?? [];
  // TOML drops a line break that follows the opening quotes.
  if (quotes?.length === 3 && rest === '') return () => ({ ...inner, line: start.line + inner.line });
  if (inner.line > 1) return quotes?.length === 3 ? () => ({ ...inner, line: start.line + inner.line - 1 }) : undefined;
  return rest?.startsWith(inner.text) ? () => ({ ...start, column: start.column + quotes.length + offset }) : undefined;
}

/** The sounds of one map or campaign. */
export class SoundLoader {
  /** As `MapData.sounds`. */
  readonly sounds = new Map<string, Sound | undefined>();
  private readonly file: string;
  private readonly report: Report;
  /** By path, the files that have been accepted. */
  private readonly loaded = new Map<string, Sound['data']>();
  private bytes = 0;
  private seconds = 0;

  constructor(file: string, report: Report) {
    this.file = file;
    this.report = report;
  }

  define(name: string, plan: SoundPlan): void {
    const key = name.toLowerCase();
    this.sounds.set(key, undefined);
    try {
      if (this.sounds.size > MAX_SOUNDS) throw new Error(`a map has at most ${MAX_SOUNDS} sounds`);
      const data = plan.notes ? this.readNotes(name, plan.notes) : this.readFile(name, plan);
      if (data) this.sounds.set(key, { name, data, volume: (plan.volume ?? 100) / 100 });
    } catch (error) {
      this.warn(plan.where, plan.file ?? name, (error as Error).message);
    }
  }

  /** Loads a sound that is named by its file, and reports a name that stands for nothing. */
  use({ name, where }: Name): Sound | undefined {
    const { sounds, report } = this;
    const key = name.toLowerCase();
    if (name === '' || sounds.has(key) || report.content.sounds.has(key)) {
      return sounds.get(key) ?? report.content.sounds.get(key);
    }
    if (isSoundFile(name)) this.define(name, { file: name, where });
    else {
      const known = [...sounds.keys(), ...report.content.sounds.keys()];
      const hint = didYouMean(name, known, '; define it under [sounds], or name a file such as "zap.wav"');
      report.error(where, `unknown sound ${quote(name)}${hint}`);
    }
    return sounds.get(key);
  }

  private warn(where: Where, name: string, why: string): undefined {
    return this.report.warn(where, `the sound ${quote(name)} is left out: ${why}`);
  }

  private readNotes(name: string, notes: NonNullable<SoundPlan['notes']>): string | undefined {
    const fault = faultIn(notes.text);
    if (!fault) return notes.text;
    const where = placeInMap(notes, fault.offset);
    const { line } = atOffset({ file: '', text: notes.text, lines: [] }, fault.offset)();
    return this.warn(where ?? notes.where, name, where ? fault.message : `in its line ${line}, ${fault.message}`);
  }

  /** Only a file that is accepted joins the map's contents, so that no other goes into a save or a page. */
  private readFile(name: string, { file = '', where }: SoundPlan): Sound['data'] | undefined {
    const { report } = this;
    const path = referTo(this.file, file, where, report);
    if (this.loaded.has(path)) return this.loaded.get(path);
    report.lookFor(path);
    const bytes = report.origin.read(path);
    if (!bytes) throw new Error('there is no such file');
    let data: Sound['data'] = bytes;
    let seconds = 0;
    if (NOTES_FILE.test(path)) {
      // No character takes more than four bytes, so this much is enough to find that a text is too long.
      data = new TextDecoder().decode(bytes.subarray(0, 4 * MAX_NOTES_LENGTH + 4)).replace(/\r\n?/g, '\n');
      const fault = faultIn(data);
      if (fault) return this.warn(atOffset({ file: path, text: data, lines: [] }, fault.offset), name, fault.message);
    } else seconds = checkSoundFile(bytes);
    if (this.bytes + bytes.length > MAX_TOTAL_BYTES || this.seconds + seconds > MAX_TOTAL_SECONDS) {
      throw new Error(`a map's sound files hold at most ${MAX_TOTAL_BYTES >> 20} MB and ${MAX_TOTAL_SECONDS} seconds`);
    }
    this.bytes += bytes.length;
    this.seconds += seconds;
    report.contents.set(path, bytes);
    this.loaded.set(path, data);
    return data;
  }
}

function faultIn(notes: string): NotesError | undefined {
  try {
    parseNotes(notes);
    return undefined;
  } catch (error) {
    if (error instanceof NotesError) return error;
    throw error;
  }
}

export function compileSounds(description: MapDescription, file: string, report: Report): SoundLoader['sounds'] {
  const loader = new SoundLoader(file, report);
  for (const [name, plan] of description.sounds ?? []) loader.define(name, plan);
  if (description.music) loader.use(description.music);
  for (const { soundNames = [] } of description.legend.values()) for (const name of soundNames) loader.use(name);
  for (const step of stepsIn(description)) {
    if (step.type === 'sound' || step.type === 'music') loader.use({ name: step.sound, where: step.where });
  }
  return loader.sounds;
}
