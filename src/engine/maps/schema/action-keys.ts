// Actions and timers, as they are written. docs/triggers.md says what each does.

import {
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
  whereIs,
} from '../../schema/types.ts';
import type { Fog } from '../../sim/map.ts';
import type { Step } from '../../sim/triggers.ts';
import { quote } from '../problems.ts';
import { flashlightSwitch, fog, light, newSky, toFog } from './atmosphere-keys.ts';
import type { WrittenStep, WrittenTimer } from './description.ts';
import { MAX_STEPS } from './limits.ts';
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
  once: ((value, field) =>
    value === true || value === 'each' ? value : mustBe(field, 'true or "each"')) satisfies Type<true | 'each'>,
  start: label,
  stop: label,
  end: oneOf(['won', 'lost'] as const),
  go: ((value, field) => mapName(value, field)?.name) satisfies Type<string>,
};

const DETAILS = {
  seconds,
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
  at: ['spawn', 'hurt'],
  angle: ['teleport'],
  atLeast: ['needs', 'unless'],
  else: ['needs', 'unless'],
  by: ['count'],
  to: ['count'],
  text: ['end', 'go'],
};

/** The field of a step that holds its action's own value, where that is not `target`. */
// biome-ignore format: several to a line
const HELD_IN: Readonly<Record<string, string>> = {
  give: 'name', take: 'name', needs: 'name', unless: 'name', count: 'name', start: 'name', stop: 'name',
  hurt: 'amount', heal: 'amount', score: 'amount', say: 'text', goal: 'text',
  sound: 'sound', music: 'sound', wait: 'seconds', end: 'outcome', go: 'map',
  flashlight: 'state', sky: 'plan', light: 'light', fog: 'fog',
};

const ACTION = table({ ...ACTIONS, ...DETAILS });

function toStep(type: keyof typeof ACTIONS, keys: Table<typeof ACTIONS & typeof DETAILS>): Step {
  const { [type]: value, ...details } = keys;
  if (keys.become) return { type: 'become', target: keys.become[0], into: keys.become[1] };
  if (keys.once) return { type: 'once', each: keys.once === 'each' };
  return { type, [HELD_IN[type] ?? 'target']: value, ...details } as Step;
}

const action: Type<WrittenStep> = (value, field) => {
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
  return { ...toStep(type, keys), where };
};

export const actions = list(action, MAX_STEPS, 0);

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
