import { KINDS } from '../../../game/rules/rows.ts';
import {
  color,
  flag,
  isTable,
  list,
  mustBe,
  name,
  number,
  oneOf,
  type Type,
  table,
  text,
  whereIs,
} from '../../schema/types.ts';
import { type Kind, MAX_LIGHT_RADIUS } from '../../sim/kinds.ts';
import { type Surface, WATER_KEY } from '../../world/material.ts';
import { actions } from './action-keys.ts';
import { allOver, type Entry, type Faces } from './description.ts';
import { warnOfIdleKeys } from './idle-keys.ts';
import { MAX_HEIGHT } from './limits.ts';
import { makeWeapon, shot, weaponKeys } from './weapon-keys.ts';

const SIDES = table({ sides: name, west: name, south: name, east: name, north: name, top: name, bottom: name });

/** One texture, or a table of them by side. A side that is left out looks like `sides`, or like one that is given. */
export const faces: Type<Faces> = (value, field) => {
  if (typeof value === 'string') return allOver(name(value, field)?.name ?? 'stone', whereIs(field));
  if (!isTable(value)) return mustBe(field, 'a texture, such as "brick", "#b40000" or "wall.png"');
  const { sides, west, south, east, north, top, bottom } = SIDES(value, field) ?? {};
  const faces = [west, south, east, north, top, bottom];
  const rest = sides ?? faces.find(Boolean);
  return rest ? faces.map((face) => face ?? rest) : mustBe(field, 'a texture, or a table with at least one side');
};

const facesOrNone: Type<Faces | false> = (value, field) => (value === false ? false : faces(value, field));

/** A note such as C4 or F#3, as its MIDI number. */
const note: Type<number> = (value, field) => {
  const [, letter, accidental, octave] = (typeof value === 'string' && /^([a-g])([#b]?)([0-8])$/i.exec(value)) || [];
  if (!letter) return mustBe(field, 'a note from "C0" to "B8", such as "C4", "F#3" or "Bb5"');
  const shift = accidental === '' ? 0 : accidental === '#' ? 1 : -1;
  return 12 * (Number(octave) + 1) + 'c d ef g a b'.indexOf(letter.toLowerCase()) + shift;
};

export const angle = number(-360, 360);

const KIND_KEYS = {
  name: text,
  size: number(0.05, 8),
  light: color,
  lightRadius: number(1, MAX_LIGHT_RADIUS),
  flicker: flag,
  heals: number(1, 1000, 1),
  score: number(0, 1_000_000, 1),
  exit: flag,
  says: list(text, 100),
  speed: number(0, 10),
  health: number(1, 100_000, 1),
  damage: number(0, 1000, 1),
  cooldown: number(0.1, 60),
  darts: flag,
  volley: number(1, 9, 1),
  shield: number(0.1, 60),
  blast: number(0.5, 6),
};

const ENTRY = table({
  wall: faces,
  height: number(0.25, MAX_HEIGHT, 0.25),
  levels: list(number(0, MAX_HEIGHT - 1, 1), MAX_HEIGHT),
  headroom: number(1, MAX_HEIGHT - 1, 1),
  above: list(faces, MAX_HEIGHT),
  thin: flag,
  solid: flag,
  note,
  surface: oneOf<Surface>(['plain', 'block', 'slow', 'hurt']),
  [WATER_KEY]: flag,
  floor: facesOrNone,
  ceiling: facesOrNone,
  door: ((value, field) => (typeof value === 'boolean' ? value : faces(value, field))) satisfies Type<Faces | boolean>,
  key: text,
  secret: flag,
  lift: number(1, MAX_HEIGHT - 1, 1),
  start: flag,
  angle,
  thing: oneOf([...KINDS.keys()]),
  sprite: name,
  tool: name,
  weapon: weaponKeys,
  shoots: shot,
  locked: flag,
  onUse: actions,
  onEnter: actions,
  onTake: actions,
  onDeath: actions,
  verb: text,
  ...KIND_KEYS,
});

/** A legend entry. The keys that describe a thing are gathered into its kind. */
export const entry: Type<Entry> = (value, field) => {
  if (!isTable(value)) return mustBe(field, 'a table, such as { wall = "brick" } or { thing = "barrel" }');
  const { thing, sprite, door, key: written, solid, weapon, shoots, ...rest } = ENTRY(value, field) ?? {};
  const { onUse: use, onEnter: enter, onTake: take, onDeath: death, [WATER_KEY]: water, ...keys } = rest;
  const lists = Object.entries({ use, enter, take, death }).filter(([, steps]) => steps?.length);
  const where = whereIs(field);
  const key = written?.toLowerCase();
  const clash = (message: string): undefined => field.report.error(where, message);
  if (keys.levels && (keys.height || keys.headroom))
    clash('"levels" takes the place of "height" and "headroom"; keep one');
  if (keys.height && keys.height <= (keys.headroom ?? 0))
    clash('"height" is from the floor, so it must exceed "headroom"');
  if ([door, keys.secret, keys.lift].filter(Boolean).length > 1) clash('keep one of "door", "secret" and "lift"');

  const overrides: Partial<Kind> = Object.fromEntries(Object.entries(keys).filter(([key]) => key in KIND_KEYS));
  const base = KINDS.get(thing ?? '');
  const plainName = overrides.name ?? base?.name ?? (sprite?.name.replace(/^.*[/\\]|\.\w+$/g, '') || 'thing');
  const tool = (keys.tool?.name ?? base?.tool ?? (weapon && plainName))?.toLowerCase();
  const made = weapon && tool ? makeWeapon(tool, weapon) : undefined;
  const isThing = thing || sprite || tool || shoots || (key && !door) || Object.keys(overrides).length > 0;
  const kind: Kind = {
    ...base,
    name: plainName,
    // Its actions speak for it, and it stands in the way even if it has been told to stand still.
    ...(use && base?.says && { says: [], solid: true }),
    ...overrides,
    ...(tool && { tool }),
    ...(made && { weapon: made.value, name: overrides.name ?? (base?.tool === tool ? plainName : tool) }),
    ...(shoots && { shoots: shoots.value }),
    ...(take && { item: true }),
    ...(sprite && { sprite: sprite.name }),
    ...(key && !door && { key, name: overrides.name ?? `${key} key` }),
    ...(solid !== undefined && (thing || sprite) && { solid }),
  };
  const needsWall = keys.height || keys.levels || keys.thin;
  const doorTexture = key && ['red', 'blue', 'green', 'gold'].includes(key) ? `door-${key}` : 'door';
  const result = {
    ...keys,
    water,
    wall: keys.wall ?? (needsWall ? allOver(keys.thin ? 'bars' : 'stone', where) : undefined),
    solid: thing || sprite ? undefined : solid,
    door: door === true ? allOver(doorTexture, where) : door || undefined,
    lock: door ? key : undefined,
    thing: isThing ? kind : undefined,
    sprite,
    moreSprites: [...(made?.sprites ?? []), ...(shoots?.sprites ?? [])],
    on: lists.length > 0 ? Object.fromEntries(lists) : undefined,
    verb: keys.verb ?? (kind.says ? (base?.speed ? 'talk' : 'read') : door ? 'open' : undefined),
  };
  warnOfIdleKeys(value, result, field);
  return result;
};
