// Keys that are valid, but do nothing or something unexpected beside the others of their legend entry or their map.

import { type Field, plainKey, valueAt } from '../../schema/types.ts';
import type { Content } from '../../sim/content.ts';
import type { Kind } from '../../sim/kinds.ts';
import type { LegendField } from '../../sim/rule.ts';
import { isSolidWall } from '../default-legend.ts';
import { quote } from '../problems.ts';
import type { Entry } from './description.ts';

/** An entry, with the kind that it makes. That is empty if it makes none. */
type Test = (entry: Entry, kind: Partial<Kind>) => unknown;

const ITEM = 'key heals tool score ammo armor';
const THING = `${ITEM} exit says speed health`;

/** What is put in such a cell ends up inside the wall, or out of reach on its top. */
const isFilled = (entry: Entry): boolean => entry.secret || isSolidWall(entry);

/** Some keys, when they are idle, and what to say. The first row that fits a key speaks for it. */
// biome-ignore format: a row to two lines
const ROWS: readonly (readonly [keys: string, when: Test, message: string])[] = [
  ['locked', ({ door }) => !door,
    'has no effect without door = true'],
  ['key', ({ lock, locked }) => lock && locked,
    'has no effect on a "locked" door, which only an action opens; keep one of them'],
  ['ondeath', (_, { health }) => !health,
    'has no effect without "health", which makes an enemy'],
  ['ontake', (_, { sprite, health, exit }) => !sprite || health || exit,
    'is for something that is picked up: a "thing" or a "sprite" that is no enemy or exit'],
  ['onenter', (entry) => isSolidWall(entry) && !entry.secret,
    'has no effect on a wall that nobody can enter; write "on-use", or "floor" for "wall"'],
  ['verb', ({ on }) => !on?.use,
    'has no effect without "on-use"'],
  ['key', ({ secret, lift }) => secret || lift,
    'locks only a door; here it leaves a key to pick up'],
  ['key', (_, { exit, key }) => exit && key,
    'does not lock an exit; put a locked door before it'],
  ['heals tool score ammo armor', (_, { exit }) => exit,
    'has no effect on an exit, which is never picked up'],
  ['key heals tool ammo armor', ({ lock }, { health }) => health && !lock,
    'has no effect on an enemy, which is never picked up and drops nothing; to leave something, write on-death = [{ spawn = "k" }]'],
  [ITEM, ({ lock }, { says, health }) => says && !health && !lock,
    'makes an item of something that speaks: it vanishes when a player comes near'],
  ['says', (entry, kind) => isFilled(entry) && !kind.sprite,
    'has no effect on a wall; put a { thing = "sign" } before it'],
  [THING, (entry, kind) => isFilled(entry) && !kind.sprite,
    'makes an unseen thing inside the wall, where nobody can reach it; give it a cell of its own'],
  ['says', ({ door }, { sprite }) => door && !sprite,
    'makes an unseen speaker, who may be used in place of the door; put a { thing = "sign" } beside it'],
  ['damage', (_, { health, sprite }) => !health && !sprite,
    'has no effect without "health"; for a floor that hurts, write surface = "hurt"'],
  ['damage breakable', (_, { health }) => !health,
    'has no effect without "health", which makes an enemy'],
  [`${ITEM} health`, ({ lock }, { sprite, light }) => !sprite && light === undefined && !lock,
    'makes a thing that cannot be seen; give it a "thing" or a "sprite"'],
  ['size speed', (_, { sprite, light }) => !sprite && light === undefined,
    'has no effect without a "thing" or a "sprite"'],
  ['name', (_, { sprite, says, key, tool, heals, score }) => !(sprite || says || key || tool || heals || score),
    'has no effect: only a thing has a name'],
  ['sounds', ({ thing }) => !thing,
    'has no effect: only a thing has sounds; for a cell, write on-enter = [{ sound = "door" }]'],
  ['lightradius flicker', (_, { light }) => light === undefined,
    'has no effect without "light"'],
  ['angle', ({ start }, { sprite }) => !start && !sprite,
    'turns only the start or a thing that can be seen'],
  ['solid', (entry, kind) => !kind.sprite && (!entry.wall || entry.door || entry.secret),
    'has an effect only on a plain wall, a "thing" or a "sprite"; to bar a floor, write surface = "block"'],
  ['thin', ({ door, secret }) => door || secret,
    'has no effect on a door or a secret wall'],
  ['note', ({ door, secret, lift, solid, wall, surface }) =>
    door || secret || lift || solid === false || (!wall && surface !== 'block'),
    'sounds only when a solid wall is bumped'],
  ['surface water', ({ lift, floor, wall, secret }) => lift || secret || (floor === false && !wall),
    'has no effect on a lift, a secret wall or a hole'],
  ['surface water', (entry) => isFilled(entry) && entry.surface !== 'block',
    'is only for the top of this wall; give it a "height", or write "floor" for "wall"'],
];

const CASES = ROWS.map(([keys, when, message]) => ({ keys: keys.split(' '), when, message }));

/** The legend key for a tool whose table takes a key of this name. */
const toolKeyWith = ({ legendFields }: Content, name: string): string | undefined =>
  Object.entries(legendFields).find(
    ([, key]) => key.type === 'tool' && (name === 'cooldown' || valueAt(key.fields, name)),
  )?.[0];

/** `written` is the entry's table as the author wrote it. */
export function warnOfIdleKeys(content: Content, written: Record<string, unknown>, entry: Entry, field: Field): void {
  for (const [key, value] of Object.entries(written)) {
    const name = plainKey(key) === content.defaultLegend.waterKey ? 'water' : plainKey(key);
    // Turning something off, or to nought, is never idle. `solid = false` is the exception: it asks for a change.
    if (!value && name !== 'solid') continue;
    const kind: Partial<Kind> = entry.thing ?? {};
    const [, added] = valueAt(content.legendFields, name) ?? [];
    const missing = (added as LegendField | undefined)?.needs?.find((need) => !kind[need as keyof typeof kind]);
    const toolKey = kind.tool && !kind.health && toolKeyWith(content, name);
    const message = toolKey
      ? `has no effect here; for a tool, put it in ${toolKey} = { ... }`
      : missing
        ? `has no effect without ${quote(missing)}${missing === 'health' ? ', which makes an enemy' : ''}`
        : CASES.find(({ keys, when }) => keys.includes(name) && when(entry, kind))?.message;
    if (message) field.report.warn(field.locate([...field.path, key], 'key'), `${quote(key)} ${message}`);
  }
}

/** `walls` is as idle as these, but a save writes down `--walls`, whatever the map. */
const NEED_A_GRID =
  'next jump build angle floor ceiling goal tools health ammo armor carry timers legend sprites'.split(' ');

/** `written` is the settings of an open world, as the author wrote them. */
export function warnOfGridKeys(written: object, field: Field): void {
  for (const key of Object.keys(written).filter((each) => NEED_A_GRID.includes(plainKey(each)))) {
    field.report.warn(field.locate([key], 'key'), `${quote(key)} has no effect beside [terrain]; it needs a grid`);
  }
}
