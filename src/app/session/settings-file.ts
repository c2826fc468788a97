// The settings as a TOML file that a person can edit. A change from the menu rewrites only its own line.

import { parse, TomlError } from 'smol-toml';
import { BINDINGS, CONTROLS, type Control, isCharacter, type Keys } from '../../engine/input/bindings.ts';
import { SETTING_NAMES, SETTINGS, type Setting, type Settings, type Value } from './settings.ts';

export const SETTINGS_FILE = 'settings.toml';
const VERSION = 1;
/** In characters. */
const LONGEST = 100_000;
const NAMED_KEYS = 'space tab enter escape backspace delete up down left right pageup pagedown home end'.split(' ');
const OTHER_NAMES: Readonly<Record<string, string>> = { ' ': 'space', esc: 'escape', pgup: 'pageup', pgdn: 'pagedown' };
/** A line that sets something: all up to the value, the name, and any comment after. */
const ASSIGNMENT = /^(\s*["']?([\w-]+)["']?\s*=\s*)(?:"(?:\\.|[^"])*"|'[^']*'|[^#"'])*?(\s*#.*)?$/;

/** `turnSpeed` is written `turn-speed`, and read in any such spelling. */
const spelt = (name: string): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
const bare = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');
const toml = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(toml).join(', ')}]` : JSON.stringify(value);

const allowed = ({ choices, range }: Setting): string =>
  range
    ? `a number from ${range[0]} to ${range[1]}`
    : `${choices.slice(0, -1).map(toml).join(', ')} or ${toml(choices.at(-1))}`;

function template(): string {
  const settings = SETTING_NAMES.map((name) => {
    const setting: Setting = SETTINGS[name];
    return `# ${setting.about}\n${spelt(name)} = ${toml(setting.initial)} # ${allowed(setting)}\n`;
  });
  const keys = CONTROLS.map((control) => `# ${control} = ${toml(BINDINGS[control].keys)}\n`).join('');
  return [
    `# Settings for raycast-term. Flags override them.\nversion = ${VERSION}\n`,
    ...settings,
    `# Keys in place of the preset's: characters, or any of\n# ${NAMED_KEYS.join(', ')}.\n[keys]\n${keys}`,
  ].join('\n');
}

function readValue({ choices, range }: Setting, given: unknown): Value | undefined {
  const text = String(given).toLowerCase();
  if (!range)
    return choices.find((choice) => String(choice) === ({ on: 'true', off: 'false' }[text] ?? text) || choice === text);
  return Number(text) >= range[0] && Number(text) <= range[1] ? Number(text) : undefined;
}

function readKey(given: unknown): string | undefined {
  const text = String(given)
    .toLowerCase()
    .replace(/^ctrl\+/, 'ctrl-');
  const key = Object.hasOwn(OTHER_NAMES, text) ? OTHER_NAMES[text] : text;
  return NAMED_KEYS.includes(key) || isCharacter(key.replace(/^ctrl-/, '')) ? key : undefined;
}

interface SettingsRead {
  readonly settings: Partial<Settings>;
  /** What had to be passed over, each as `FILE:LINE: why`. */
  readonly problems: string[];
  /** Whether that was the whole file. */
  readonly broken?: boolean;
}

/** Takes all that can be understood. */
export function readSettings(text: string, file = SETTINGS_FILE): SettingsRead {
  const refuse = (why: string): SettingsRead => ({ settings: {}, problems: [file + why], broken: true });
  if (text.length > LONGEST) return refuse(`: it is longer than the limit of ${LONGEST} characters`);
  let table: Record<string, unknown>;
  try {
    table = parse(text.replace(/^\ufeff/, ''));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return refuse(
      `:${error.line}:${error.column}: ${error.message.split('\n')[0].replace('Invalid TOML document: ', '')}`,
    );
  }
  const settings: Record<string, unknown> = {};
  const problems: string[] = [];
  const complain = (key: string, why: string): void => {
    const line = text.split(/\r?\n/).findIndex((each) => ASSIGNMENT.exec(each)?.[2] === key) + 1;
    problems.push(`${file}${line ? `:${line}` : ''}: ${key} ${why}`);
  };
  for (const [key, given] of Object.entries(table)) {
    const name = SETTING_NAMES.find((each) => bare(each) === bare(key));
    const value = name && readValue(SETTINGS[name], given);
    if (name && value !== undefined) settings[name] = value;
    else if (name) complain(key, `must be ${allowed(SETTINGS[name])}`);
    else if (bare(key) === 'keys' && typeof given === 'object') settings.keys = readKeys(given as object, complain);
    else if (key !== 'version') complain(key, 'is not a setting');
  }
  return { settings, problems };
}

function readKeys(table: object, complain: (key: string, why: string) => void): Keys {
  const keys: Keys = {};
  for (const [name, given] of Object.entries(table)) {
    const control = CONTROLS.find((each) => bare(each) === bare(name));
    const list = [given].flat().map(readKey);
    const rival = CONTROLS.find((each) => keys[each]?.some((key) => list.includes(key)));
    if (!control) complain(name, 'is not something that a key does');
    else if (list.includes(undefined)) complain(name, 'must be a list of keys, such as ["w", "up"]');
    else if (rival) complain(name, `has a key that ${rival} already has`);
    else keys[control] = list as string[];
  }
  return keys;
}

/** A file's text with some settings changed, or a new file's. Throws if that cannot be done without harm to the rest. */
export function editSettings(text: string | undefined, changes: Partial<Settings>, file = SETTINGS_FILE): string {
  const before = readSettings(text ?? '', file);
  if (before.broken) throw new Error(before.problems[0]);
  const lines = (text?.trim() ? text : template()).trimEnd().split(/\r?\n/);
  const { keys, ...plain } = changes;
  for (const [name, value] of Object.entries(plain)) setLine(lines, '', spelt(name), value);
  if (keys) for (const control of CONTROLS) setLine(lines, 'keys', control, keys[control]);
  const edited = [...lines, ''].join(text?.includes('\r\n') ? '\r\n' : '\n');

  const { settings } = readSettings(edited);
  const sameKeys = (control: Control): boolean => String(settings.keys?.[control]) === String(keys?.[control]);
  const took = Object.entries(plain).every(([name, value]) => settings[name as keyof Settings] === value);
  if (!took || (keys && !CONTROLS.every(sameKeys))) throw new Error(`${file}: give each setting one line of its own`);
  return edited;
}

/** Sets a name in a table, which for '' is the top of the file. With no value, takes its line away. */
function setLine(lines: string[], table: string, name: string, value: unknown): void {
  const heading = (line: string): string | undefined => /^\s*\[([^\]]*)\]\s*(#|$)/.exec(line)?.[1];
  let start = table ? lines.findIndex((line) => bare(heading(line) ?? '') === table) + 1 : 0;
  if (table && start === 0) {
    if (value === undefined) return;
    start = lines.push('', `[${table}]`);
  }
  const next = lines.findIndex((line, i) => i >= start && heading(line) !== undefined);
  const own = lines.slice(start, next < 0 ? undefined : next).map((line) => ASSIGNMENT.exec(line));
  const at = own.findIndex((match) => bare(match?.[2] ?? '') === bare(name));
  const [, head = `${name} = `, , comment = ''] = own[at] ?? [];
  const place = start + (at < 0 ? own.findLastIndex(Boolean) + 1 : at);
  lines.splice(place, at < 0 ? 0 : 1, ...(value === undefined ? [] : [head + toml(value) + comment]));
}
