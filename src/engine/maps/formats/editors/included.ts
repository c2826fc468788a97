// What the files that an editor's level includes add to it.

import { dashed, type Field, isTable, plainKey, valueAt } from '../../../schema/types.ts';
import { readIncludes } from '../../include.ts';
import type { Report } from '../../problems.ts';
import type { SettingsDocument } from '../../schema/map-keys.ts';
import { type EditorLevel, type EditorProperties, type EditorTile, mergeKeys, valuesOf } from './level.ts';

export interface IncludingLevel {
  /** Each tile and object that is named for an included legend entry has that entry's keys, under its own. */
  readonly level: EditorLevel;
  readonly included: readonly SettingsDocument[];
  /** The included settings as written, and the included legend's entries by their keys. */
  readonly settings: EditorProperties;
  readonly entries: ReadonlyMap<string, EditorProperties>;
}

export function withIncludes(read: EditorLevel, report: Report): IncludingLevel {
  const known = (keys: EditorProperties): EditorProperties =>
    new Map([...keys].filter(([key]) => report.applies(`property ${key}`)));
  const keys = known(read.keys);
  // A new function, so that a missing file is an error, and not a property to leave out.
  const locate: Field['locate'] = () => () => (keys.get('include') ?? read).where();
  const field = { path: [], report, locate, spell: dashed };
  const included = readIncludes({ file: read.file, value: valuesOf(keys), field }, report);

  const entries = new Map<string, EditorProperties>();
  for (const document of included) {
    const [key = '', legend] = valueAt(document.value, 'legend') ?? [];
    for (const [symbol, entry] of Object.entries(isTable(legend) ? legend : {})) {
      entries.set(symbol, propertiesOf(entry, [key, symbol], document.field));
    }
  }
  const settings = mergeKeys(...included.map((document) => propertiesOf(document.value, [], document.field)));
  const level = { ...read, keys, objects: read.objects.map((object) => ({ ...object, keys: known(object.keys) })) };
  return { level: entries.size > 0 ? applyEntries(level, entries) : level, included, settings, entries };
}

function propertiesOf(table: unknown, path: readonly string[], { locate, fromMap }: Field): EditorProperties {
  return new Map(
    Object.entries(isTable(table) ? table : {}).map(([name, value]) => [
      plainKey(name),
      { name, value, where: locate([...path, name], 'value'), fromMap },
    ]),
  );
}

function applyEntries(level: EditorLevel, entries: ReadonlyMap<string, EditorProperties>): EditorLevel {
  // LDtk capitalises its identifiers, so a word matches in any letter case. A single character must match exactly.
  const words = new Map([...entries].flatMap(([key, entry]) => (key.length > 1 ? [[plainKey(key), entry]] : [])));
  const withEntry = <T extends Omit<EditorTile, 'symbol'>>(part: T, name = ''): T => {
    const names = [String(part.keys.get('tag')?.value ?? ''), name, part.type];
    const entry = names.map((each) => entries.get(each) ?? words.get(plainKey(each))).find(Boolean);
    return entry ? { ...part, keys: mergeKeys(entry, part.keys) } : part;
  };
  return {
    ...level,
    layers: level.layers.map((layer) => ({ ...layer, tile: (number) => withEntry(layer.tile(number)) })),
    objects: level.objects.map((object) => withEntry(object, object.name)),
  };
}
