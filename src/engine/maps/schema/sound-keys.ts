// How a map names and defines sounds. docs/sound.md says what each key does.

import { isTable, mustBe, name, number, type Type, table, whereIs } from '../../schema/types.ts';
import type { Name, SoundPlan } from './description.ts';

/** Whether a sound is named by its file. No other name has a dot. */
export const isSoundFile = (name: string): boolean => name.includes('.');

/** A path keeps its letter case, and any other name is put in lower case. */
export const soundName: Type<Name> = (value, field) => {
  const read = name(value, field);
  return read && (isSoundFile(read.name) ? read : { ...read, name: read.name.toLowerCase() });
};

/** As `soundName`, but `false` or `""` asks for silence, which has the empty name. */
export const musicName: Type<Name> = (value, field) =>
  value === false || value === '' ? { name: '', where: whereIs(field) } : soundName(value, field);

/** A thing's `sounds`, by the occasion on which each is played. */
export const thingSounds = table({
  alert: soundName,
  attack: soundName,
  hurt: soundName,
  death: soundName,
  take: soundName,
  talk: soundName,
});

const notes: Type<SoundPlan['notes']> = (value, field) =>
  typeof value === 'string' ? { text: value, where: whereIs(field) } : mustBe(field, 'text in quotes');

const file: Type<string> = (value, field) => name(value, field)?.name;

const SOUND = table({ file, notes, volume: number(0, 400) });

/** An entry of `[sounds]`. Plain text is notes if it has a voice's colon, and otherwise a file. */
export const soundPlan: Type<SoundPlan> = (value, field) => {
  const where = whereIs(field);
  const usage = 'a file such as "zap.wav", notes such as "bell: c5 e5", or a table with either "file" or "notes"';
  if (typeof value === 'string') {
    return /:\s|\n/.test(value) ? { where, notes: notes(value, field) } : { where, file: file(value, field) };
  }
  const keys = isTable(value) ? SOUND(value, field) : undefined;
  return keys && !keys.file !== !keys.notes ? { ...keys, where } : mustBe(field, usage);
};
