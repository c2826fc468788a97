// The settings as a TOML file that a person can edit. A change from the menu rewrites only its own line.

import { parse, TomlError } from 'smol-toml';
import {
  ACTION_PREFIX,
  type ActionControl,
  BINDINGS,
  CONTROLS,
  type Control,
  isAction,
  isActionName,
  type Keys,
  NAMED_KEYS,
  parseKey,
} from '../../engine/input/bindings.ts';
import { tomlFault } from '../../engine/maps/formats/native/toml.ts';
import { setKey, setsKey } from '../../engine/maps/formats/native/toml-editor.ts';
import { check, SchemaError } from '../../engine/schema/check.ts';
import { dashed, isTable, mustBe, plainKey, type Type } from '../../engine/schema/types.ts';
import { parseOption } from '../options/options.ts';
import type { Store } from '../saves/store.ts';
import { SETTINGS, type SettingRow, type Settings } from './settings.ts';

export const SETTINGS_FILE = 'settings.toml';
const VERSION = 1;
/** In characters. */
const MAX_LENGTH = 100_000;

/** Names are matched in any spelling: `turn-speed`, `turnSpeed` or `TURN_SPEED`. */
const normalize = (name: string): string => plainKey(name).replaceAll(' ', '');
const toml = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(toml).join(', ')}]` : JSON.stringify(value);

const allowed = ({ type }: SettingRow): string => type.choices?.map(toml).join(', ') ?? `${type.allowed}`;

function template(): string {
  const settings = SETTINGS.map(
    (row) => `# ${row.help}\n${dashed(row.name)} = ${toml(row.default)} # ${allowed(row)}\n`,
  );
  const keys = CONTROLS.map((control) => `# ${control} = ${toml(BINDINGS[control].keys)}\n`).join('');
  return [
    `# Settings for raycast-term. Flags override them.\nversion = ${VERSION}\n`,
    ...settings,
    `# Keys in place of the preset's: characters, or any of\n# ${NAMED_KEYS.join(', ')}.\n[keys]\n${keys}`,
  ].join('\n');
}

/** The keys of one control. A single key needs no brackets. */
const keyList: Type<string[]> = (value, field) => {
  const keys = [value].flat().map(parseKey);
  return keys.includes(undefined) ? mustBe(field, 'a list of keys, such as ["w", "up"]') : (keys as string[]);
};

interface ParsedSettings {
  readonly settings: Partial<Settings>;
  /** What was skipped, each as `FILE:LINE: why`. */
  readonly problems: string[];
  /** Whether the whole file had to be skipped. */
  readonly broken?: boolean;
}

/** Reads every setting that is valid, and lists the others as problems. */
export function readSettings(text: string, file = SETTINGS_FILE): ParsedSettings {
  const refuse = (why: string): ParsedSettings => ({ settings: {}, problems: [file + why], broken: true });
  if (text.length > MAX_LENGTH) return refuse(`: it is longer than the limit of ${MAX_LENGTH} characters`);
  let table: Record<string, unknown>;
  try {
    table = parse(text.replace(/^\ufeff/, ''));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return refuse(`:${error.line}:${error.column}: ${tomlFault(error)}`);
  }
  const settings: Record<string, unknown> = {};
  const keys: Keys = {};
  const problems: string[] = [];
  /** Reads each entry of a table. One that is refused becomes a problem, and the rest are still read. */
  const readEach = (entries: object, read: (name: string, value: unknown) => void): void => {
    for (const [name, value] of Object.entries(entries)) {
      try {
        read(name, value);
      } catch (error) {
        if (!(error instanceof SchemaError)) throw error;
        const line = text.split(/\r?\n/).findIndex((each) => setsKey(each, name)) + 1;
        problems.push(`${file}${line ? `:${line}` : ''}: ${error.message}`);
      }
    }
  };
  readEach(table, (name, value) => {
    const row = SETTINGS.find((each) => normalize(each.name) === normalize(name));
    // A value is read as its flag would be, so `colors = 256` and `fov = "80"` both work.
    if (row)
      settings[row.name] = parseOption(row, typeof value === 'object' ? JSON.stringify(value) : String(value), name);
    else if (normalize(name) === 'keys' && isTable(value)) {
      readEach(value, (control, list) => addKeys(keys, control, list));
      settings.keys = keys;
    } else if (name === 'actions' && isTable(value)) {
      // The actions of any game's rules, so their names cannot be checked.
      readEach(value, (action, list) => {
        if (!isActionName(action)) throw new SchemaError(`${action} is not the name of an action`);
        keys[`${ACTION_PREFIX}${action}`] = check(keyList, list, action);
      });
      settings.keys = keys;
    } else if (name !== 'version') throw new SchemaError(`${name} is not a setting`);
  });
  return { settings, problems };
}

function addKeys(keys: Keys, name: string, value: unknown): void {
  const control = CONTROLS.find((each) => normalize(each) === normalize(name));
  if (!control) throw new SchemaError(`${name} is not something that a key does`);
  const list = check(keyList, value, name);
  const other = CONTROLS.find((each) => keys[each]?.some((key) => list.includes(key)));
  if (other) throw new SchemaError(`${name} has a key that ${other} already has`);
  keys[control] = list;
}

/** A file's text with some settings changed, or a new file's. Throws if that cannot be done without harm to the rest. */
export function editSettings(text: string | undefined, changes: Partial<Settings>, file = SETTINGS_FILE): string {
  const before = readSettings(text ?? '', file);
  if (before.broken) throw new Error(before.problems[0]);
  let edited = `${(text?.trim() ? text : template()).trimEnd().replaceAll('\r\n', '\n')}\n`;
  const set = (table: string, name: string, value: unknown): void => {
    edited = setKey(edited, table, name, value === undefined ? undefined : toml(value));
  };
  const { keys, ...plain } = changes;
  for (const [name, value] of Object.entries(plain)) set('', dashed(name), value);
  if (keys) for (const control of CONTROLS) set('keys', control, keys[control]);
  const actions = keys ? Object.keys({ ...before.settings.keys, ...keys }).filter(isAction) : [];
  for (const action of actions) set('actions', action.slice(ACTION_PREFIX.length), keys?.[action]);

  const { settings } = readSettings(edited);
  const sameKeys = (control: Control | ActionControl): boolean =>
    String(settings.keys?.[control]) === String(keys?.[control]);
  const took = Object.entries(plain).every(([name, value]) => settings[name as keyof Settings] === value);
  if (!took || (keys && ![...CONTROLS, ...actions].every(sameKeys)))
    throw new Error(`${file}: give each setting one line of its own`);
  return text?.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
}

/** The settings in a store, if there is one. A file that cannot be read gives none, and a problem. */
export function loadSettings(store?: Store): ParsedSettings {
  try {
    return readSettings(store?.read(SETTINGS_FILE) ?? '', store?.where?.(SETTINGS_FILE));
  } catch (error) {
    return { settings: {}, problems: [(error as Error).message] };
  }
}

/** Writes changed settings to a store. `oldKeys` are the player's keys from before these changes. */
export async function saveSettings(store: Store, changes: Partial<Settings>, oldKeys: Keys): Promise<void> {
  const text = store.read(SETTINGS_FILE);
  const keys = changes.keys && mergeKeys(readSettings(text ?? '').settings.keys ?? {}, oldKeys, changes.keys);
  await store.write(SETTINGS_FILE, editSettings(text, { ...changes, keys }, store.where?.(SETTINGS_FILE)));
}

/** The keys to store: `after`, and those that another game or tab has stored since `before`, unless the two clash. */
function mergeKeys(stored: Keys, before: Keys, after: Keys): Keys {
  const used = Object.values(after).flat();
  const theirs = Object.entries(stored).filter(([control, keys = []]) => {
    const [old, own] = [before, after].map((each) => String(each[control as keyof Keys]));
    return old === own && String(keys) !== old && !keys.some((key) => used.includes(key));
  });
  return { ...after, ...Object.fromEntries(theirs) };
}
