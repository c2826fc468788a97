// Actions and timers, as they are written. docs/triggers.md says what each does.

import {
  type Field,
  flag,
  isTable,
  list,
  mapName,
  mustBe,
  number,
  oneOf,
  plainKey,
  type Table,
  type Type,
  table,
  text,
  valueAt,
  whereIs,
} from '../../schema/types.ts';
import { MAX_DIGITS } from '../../sim/intent.ts';
import type { Step } from '../../sim/triggers.ts';
import type { Fog } from '../../world/weather.ts';
import { quote, type Where } from '../problems.ts';
import { flashlightSwitch, fog, light, newSky, toFog } from './atmosphere-keys.ts';
import type { WrittenStep, WrittenTimer } from './description.ts';
import { MAX_CHOICES, MAX_QUESTION_DEPTH, MAX_STEPS } from './limits.ts';
import { musicName, soundName } from './sound-keys.ts';

/** A digit needs no quotes. */
const symbol: Type<string> = (value, field) =>
  (typeof value === 'string' && value.length > 0 && value.length <= 100) || Number.isInteger(value)
    ? String(value)
    : mustBe(field, 'a character of the legend in quotes, such as "X"');

/** The name of a key, tool, counter or timer, in any letter case. */
const label: Type<string> = (value, field) => {
  const name = text(value, field)?.toLowerCase();
  return name === '__proto__' ? mustBe(field, 'another name') : name;
};

/** A day at most. */
const seconds = number(0, 86_400);
const amount = number(-1_000_000, 1_000_000, 1);

const CODE = new RegExp(`^\\d{1,${MAX_DIGITS}}$`);

const CHOICE = table({
  text,
  needs: label,
  unless: label,
  atLeast: amount,
  again: flag,
  do: ((value, field) => actions(value, field)) satisfies Type<WrittenStep[]>,
});

type WrittenChoice = Table<typeof CHOICE.keys> & { readonly text: string };

/** A choice that does nothing may be its text alone. */
const choice: Type<WrittenChoice> = (value, field) => {
  if (field.path.filter((part) => plainKey(String(part)) === 'choices').length > MAX_QUESTION_DEPTH)
    return field.report.error(whereIs(field), `questions can be nested at most ${MAX_QUESTION_DEPTH} deep`);
  if (typeof value === 'string') return text(value, field) === undefined ? undefined : { text: value };
  if (!valueAt(value, 'text')) return mustBe(field, 'a choice, such as { text = "Yes", do = [{ open = "X" }] }');
  const keys = CHOICE(value, field);
  return keys?.text === undefined ? undefined : { ...keys, text: keys.text };
};

const ACTIONS = {
  open: symbol,
  close: symbol,
  toggle: symbol,
  teleport: symbol,
  spawn: symbol,
  remove: symbol,
  become: list(symbol, 2, 2),
  give: label,
  take: label,
  needs: label,
  unless: label,
  count: label,
  hurt: number(1, 100_000, 1),
  heal: number(1, 1000, 1),
  score: amount,
  say: text,
  goal: ((value, field) => (value === '' || value === false ? '' : text(value, field))) satisfies Type<string>,
  sound: ((value, field) => soundName(value, field)?.name) satisfies Type<string>,
  music: ((value, field) => musicName(value, field)?.name) satisfies Type<string>,
  flashlight: flashlightSwitch,
  sky: newSky,
  light,
  fog: ((value, field) => toFog(fog(value, field))) satisfies Type<Fog>,
  wait: seconds,
  ask: text,
  keypad: ((value, field) =>
    (typeof value === 'string' || typeof value === 'number') && CODE.test(String(value))
      ? String(value)
      : mustBe(field, `a code of 1 to ${MAX_DIGITS} digits in quotes, such as "0451"`)) satisfies Type<string>,
  signal: text,
  checkpoint: ((value, field) =>
    value === true || typeof value === 'string'
      ? value === true || text(value, field)
      : mustBe(field, 'true, or a name in quotes, such as "the bridge"')) satisfies Type<string | true>,
  once: ((value, field) =>
    value === true || value === 'each' ? value : mustBe(field, 'true or "each"')) satisfies Type<true | 'each'>,
  start: label,
  stop: label,
  end: oneOf(['won', 'lost'] as const),
  go: ((value, field) => mapName(value, field)?.name) satisfies Type<string>,
};

const DETAILS = {
  choices: list(choice, MAX_CHOICES),
  seconds,
  for: oneOf(['player', 'everyone'] as const),
  at: symbol,
  angle: number(-360, 360),
  atLeast: amount,
  else: text,
  by: amount,
  to: amount,
  text,
};

/** The actions that each detail goes with. */
const GOES_WITH: Readonly<Record<keyof typeof DETAILS, readonly string[]>> = {
  seconds: ['sky', 'light', 'fog'],
  for: ['light'],
  at: ['spawn', 'hurt'],
  angle: ['teleport'],
  atLeast: ['needs', 'unless'],
  else: ['needs', 'unless', 'keypad'],
  choices: ['ask'],
  by: ['count'],
  to: ['count'],
  text: ['end', 'go', 'keypad'],
};

/** The field of a step that holds its action's own value, where that is not `target`. */
// biome-ignore format: several to a line
const HELD_IN: Readonly<Record<string, string>> = {
  give: 'name', take: 'name', needs: 'name', unless: 'name', count: 'name', start: 'name', stop: 'name',
  signal: 'name', checkpoint: 'name', keypad: 'code',
  hurt: 'amount', heal: 'amount', score: 'amount', say: 'text', goal: 'text',
  sound: 'sound', music: 'sound', wait: 'seconds', end: 'outcome', go: 'map',
  flashlight: 'state', sky: 'plan', light: 'light', fog: 'fog',
};

const ACTION = table({ ...ACTIONS, ...DETAILS });

function toStep(type: keyof typeof ACTIONS, keys: Table<typeof ACTIONS & typeof DETAILS>): Step {
  const { [type]: value, ...details } = keys;
  if (keys.become) return { type: 'become', target: keys.become[0], into: keys.become[1] };
  if (keys.checkpoint === true) return { type: 'checkpoint' };
  if (keys.once) return { type: 'once', each: keys.once === 'each' };
  return { type, [HELD_IN[type] ?? 'target']: value, ...details } as Step;
}

/** Lays out an `ask` and the actions of its choices as one flat list, so that a place in a list is just an index. */
function askSteps(question: string, written: readonly WrittenChoice[], where: Where): WrittenStep[] {
  const length = written.reduce((sum, each) => sum + (each.do?.length ?? 0) + 1, 0);
  const body: WrittenStep[] = [];
  const choices = written.map(({ do: steps = [], again, ...rest }) => {
    const offset = body.length;
    const end = body.push(...steps) + 1;
    body.push({ type: 'jump', by: again ? -end - 1 : length - end, where });
    return { ...rest, offset };
  });
  return [{ type: 'ask', text: question, choices, length, where }, ...body];
}

const action: Type<WrittenStep[]> = (value, field) => {
  if (!isTable(value)) return mustBe(field, 'an action, such as { open = "X" } or { say = "Hello." }');
  const keys = ACTION(value, field) ?? {};
  const where = whereIs(field);
  // Whatever is missing from `keys` has been reported.
  if (Object.keys(keys).length < new Set(Object.keys(value).map(plainKey)).size) return undefined;
  const [type, second] = Object.keys(keys).filter((key) => key in ACTIONS) as (keyof typeof ACTIONS)[];
  if (!type) return field.report.error(where, `this names no action; use one of ${Object.keys(ACTIONS).join(', ')}`);
  if (second) {
    const apart = `{ ${type} = ... }, { ${second} = ... }`;
    return field.report.error(where, `each action needs braces of its own, which put them in order: ${apart}`);
  }
  for (const [detail, owners] of Object.entries(GOES_WITH)) {
    if (!(detail in keys) || owners.includes(type)) continue;
    const written = Object.keys(value).find((key) => plainKey(key) === plainKey(detail)) ?? detail;
    field.report.error(where, `${quote(written)} goes with ${owners.map(quote).join(' or ')}, not with "${type}"`);
  }
  const { ask, choices } = keys;
  if (ask === undefined) return [{ ...toStep(type, keys), where }];
  if (!choices) return field.report.error(where, '"ask" needs "choices", such as [{ text = "Yes", do = [...] }, "No"]');
  if (choices.some(({ again }) => again) && choices.every(({ again, needs, unless }) => again || needs || unless))
    return field.report.error(where, 'this question may never end; add a choice with no "again", "needs" or "unless"');
  return askSteps(ask, choices, where);
};

const ACTION_LIST = list(action, MAX_STEPS, 0);
/** With the actions of all its choices. */
const MAX_NESTED_STEPS = 20 * MAX_STEPS;

export function actions(value: unknown, field: Field): WrittenStep[] | undefined {
  const steps = ACTION_LIST(value, field)?.flat();
  return steps && steps.length > MAX_NESTED_STEPS
    ? mustBe(field, `a list of at most ${MAX_NESTED_STEPS} choices and actions in all`)
    : steps;
}

const TIMER = table({
  after: seconds,
  every: number(0.05, 86_400),
  do: actions,
  name: label,
  stopped: flag,
  show: ((value, field) => (typeof value === 'boolean' ? value : text(value, field))) satisfies Type<string | boolean>,
});

export const timer: Type<WrittenTimer> = (value, field) => {
  const { do: steps, every, after = every, show, ...rest } = TIMER(value, field) ?? {};
  if (!isTable(value)) return undefined;
  const has = (key: string): boolean => Object.keys(value).map(plainKey).includes(key);
  if (!has('do') || !(has('after') || has('every'))) {
    return field.report.error(whereIs(field), 'a timer needs "after" or "every", in seconds, and a list to "do"');
  }
  if (after === undefined || !steps) return undefined;
  // Nobody should lose to a clock that they could not see.
  const shown = show ?? steps.some((step) => step.type === 'end' && step.outcome === 'lost');
  return { ...rest, after, every, steps, show: shown === true ? 'Time' : shown || undefined, where: whereIs(field) };
};
