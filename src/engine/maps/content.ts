// Joins the tables of a game's rules, and checks the rules on the way.

import { checkSoundFile } from '../audio/files.ts';
import { NotesError, parseNotes } from '../audio/notes.ts';
import { isActionName, parseKey } from '../input/bindings.ts';
import { check, checkKeys, UsageError } from '../schema/check.ts';
import {
  callable,
  flag,
  isTable,
  list,
  named,
  number,
  oneOf,
  record,
  type Type,
  table,
  text,
  unchecked,
} from '../schema/types.ts';
import type { BaseGame, Content, Sound } from '../sim/content.ts';
import { MAX_ACTION_NAME, MAX_ACTIONS } from '../sim/intent.ts';
import type { Kind, Tool } from '../sim/kinds.ts';
import { MODES } from '../sim/map.ts';
import { BUILTIN, HOOKS, type KindDefinition, type Rule } from '../sim/rule.ts';
import type { Sprite } from '../world/sprite.ts';
import { kindType } from './schema/entry-keys.ts';
import { HAND_KEYS, likeTool, typesOfKeys } from './schema/rule-keys.ts';
import { atOffset } from './source.ts';

/** The parts of a rule that are data, and that a server sends to its clients. */
export const TABLES = ['kinds', 'keys', 'legend', 'tools', 'sprites', 'sounds'] as const;

const LEGEND_KEY: Type<unknown> = record(
  { type: oneOf(['flag', 'text', 'number', 'sprite', 'sound', 'ammo', 'shot', 'tool']) },
  {
    min: number(-Infinity, Infinity),
    max: number(-Infinity, Infinity),
    whole: flag,
    needs: list(text, 100, 0),
    choices: unchecked,
    like: text,
    likeWith: named(text),
    fields: named((value, field) => LEGEND_KEY(value, field)),
  },
);

/** A rule may keep data of its own beside its hooks, but a function that is no hook is probably a misspelt one. */
function checkRule(rule: Rule): void {
  const functions = Object.entries(rule ?? {}).filter(([, value]) => typeof value === 'function');
  checkKeys(`the rule "${rule?.id}"`, Object.fromEntries(functions), HOOKS);
  if (typeof rule?.id !== 'string' || ![...HOOKS, ...TABLES].some((key) => rule[key])) {
    throw new TypeError('a rule needs an id, and kinds or a hook such as tick(game) or on(event, game)');
  }
  for (const hook of HOOKS) if (rule[hook] !== undefined) check(callable, rule[hook], `the rule "${rule.id}": ${hook}`);
  if (rule.mode !== undefined) check(oneOf(MODES), rule.mode, `the rule "${rule.id}": mode`);
  const wrong = TABLES.find((key) => rule[key] !== undefined && !isTable(rule[key]));
  if (wrong) throw new UsageError(`the rule "${rule.id}": ${wrong} must be an object, with an entry for each name`);
  for (const [, data, label] of entriesOf([rule], 'sounds')) checkSound(data, label);
}

function checkSound(data: unknown, label: string): void {
  try {
    if (typeof data === 'string') parseNotes(data);
    else if (data instanceof Uint8Array) checkSoundFile(data);
    else throw new Error('it must be notes in a string, or the bytes of a file in a Uint8Array');
  } catch (error) {
    const place = error instanceof NotesError && atOffset({ file: '', text: String(data), lines: [] }, error.offset)();
    const at = place ? `, line ${place.line}, column ${place.column}` : '';
    throw new UsageError(`${label}${at}: ${(error as Error).message}`);
  }
}

/** The entries of one table of all the rules, each with what errors call it. */
function entriesOf<Key extends (typeof TABLES)[number]>(rules: readonly Rule[], key: Key) {
  type Value = NonNullable<Rule[Key]>[string];
  return rules.flatMap((rule) =>
    Object.entries(rule[key] ?? {}).map(
      ([name, value]) => [name, value as Value, `the rule "${rule.id}": ${key}.${name}`] as const,
    ),
  );
}

/** The actions of all the rules, with their keys as the table of bindings spells them. */
function actionsOf(rules: readonly Rule[]): Record<string, string> {
  const actions: Record<string, string> = {};
  for (const [name, written, label] of entriesOf(rules, 'keys')) {
    if (!isActionName(name))
      throw new UsageError(
        `${label}: an action's name is a letter and then letters, digits, - or _, ${MAX_ACTION_NAME} at most`,
      );
    const key = typeof written === 'string' ? parseKey(written) : undefined;
    if (!key || key === 'escape' || key.startsWith('ctrl-'))
      throw new UsageError(
        `${label} must be one character, or a key such as 'tab' or 'enter'; Esc and Ctrl are reserved`,
      );
    actions[name] = key;
  }
  if (Object.keys(actions).length > MAX_ACTIONS)
    throw new UsageError(`rules can have at most ${MAX_ACTIONS} custom controls`);
  return actions;
}

/** Checks an entry of `Rule.tools`, and fills in what it leaves out. */
function readTool(content: Content, name: string, written: Tool, label: string): Tool {
  const tables = Object.entries(content.legendFields).flatMap(([name, key]) =>
    key.type === 'tool' ? [[name, table(typesOfKeys(content, key.fields, { sprites: [], sounds: [] }))] as const] : [],
  );
  const optional = { hand: text, ...HAND_KEYS, verb: text, ...(Object.fromEntries(tables) as object) };
  const tool: Record<string, unknown> = check(record({ cooldown: number(0, 60) }, optional), written, label);
  let like = content.startingTools[0];
  for (const [key] of tables.filter(([key]) => key in tool)) {
    like = likeTool(content, key, tool[key] as object);
    if (like !== name) tool[key] = { ...(content.tools.get(like)?.[key] as object), ...(tool[key] as object) };
  }
  if (!content.sprites.has(`hand-${name}`)) tool.hand ??= `hand-${like}`;
  return tool as Tool;
}

const painted = new WeakMap<() => Sprite, Sprite>();

const once = (paint: () => Sprite) => (): Sprite => {
  const sprite = painted.get(paint);
  if (sprite) return sprite;
  painted.set(paint, paint());
  return painted.get(paint) as Sprite;
};

export function createContent(base: BaseGame & Pick<Content, 'migrations'>, ownRules: readonly Rule[] = []): Content {
  const { rules } = base;
  const [kinds, tools, sprites] = [new Map<string, Kind>(), new Map<string, Tool>(), new Map<string, () => Sprite>()];
  const thinks = new Map<string | undefined, KindDefinition['think']>();
  const legendFields: Record<string, Content['legendFields'][string]> = {};
  const definitions = entriesOf(rules, 'kinds');
  const shots = [...new Set(definitions.flatMap(([name, kind]) => (kind?.shot ? name.toLowerCase() : [])))];
  const sounds = new Map<string, Sound>();
  const content = {
    ...base,
    ownRules,
    actions: actionsOf(rules),
    kinds,
    shots,
    thinks,
    legendFields,
    tools,
    sprites,
    sounds,
  };

  for (const [name, data] of entriesOf(rules, 'sounds')) sounds.set(name.toLowerCase(), { name, data, volume: 1 });
  for (const [name, paint, label] of entriesOf(rules, 'sprites')) {
    check(callable, paint, label);
    sprites.set(name.toLowerCase(), once(paint));
  }
  for (const [name, key, label] of entriesOf(rules, 'legend')) {
    check(LEGEND_KEY, key, label);
    legendFields[name] = key;
  }
  // A kind may change a tool, and a tool's shot may start from a kind, so tools are read both before and after kinds.
  const readTools = (): void => {
    for (const [name, tool, label] of entriesOf(rules, 'tools'))
      tools.set(name.toLowerCase(), readTool(content, name.toLowerCase(), tool, label));
  };
  readTools();
  const readKind = kindType(content);
  for (const [name, definition, label] of definitions) {
    if (!isTable(definition)) throw new UsageError(`${label} must be an object of legend fields`);
    const { think, shot, ...keys } = definition;
    const parent = kinds.get(String(keys.thing).toLowerCase());
    const sprite = sprites.has(name.toLowerCase()) ? name : undefined;
    const kind = check(readKind, { name, sprite, ...keys }, label);
    if (think !== undefined) check(callable, think, `${label}.think`);
    if (think || parent?.scripted) thinks.set(name, think?.bind(definition) ?? thinks.get(parent?.base));
    kinds.set(name.toLowerCase(), { ...kind, base: name, ...(think && { scripted: true }) });
  }
  readTools();
  for (const [, key, label] of entriesOf(rules, 'legend')) {
    if (key.type !== 'tool') continue;
    for (const like of [key.like, ...Object.values(key.likeWith ?? {})])
      check(oneOf([...tools.keys()]), like, `${label}.like`);
  }
  return content;
}

/** Adds a program's rules. One with the id of a built-in rule takes its place, and none is added a second time. */
export function withRules(content: Content, added: readonly Rule[] = []): Content {
  if (added.every((rule) => content.ownRules.includes(rule))) return content;
  for (const rule of added) checkRule(rule);
  const sameAs = ({ id }: Rule): Rule | undefined => added.find((rule) => rule.id === id);
  const kept = content.rules.flatMap((rule) =>
    rule.id.startsWith(BUILTIN) ? (sameAs(rule) ?? rule) : sameAs(rule) ? [] : rule,
  );
  const rules = [...kept, ...added.filter((rule) => !kept.includes(rule))];
  return createContent({ ...content, rules }, [...content.ownRules.filter((rule) => !sameAs(rule)), ...added]);
}
