import {
  color,
  flag,
  isTable,
  list,
  mustBe,
  name,
  number,
  oneOf,
  type Table,
  type Type,
  table,
  text,
  whereIs,
} from '../../schema/types.ts';
import type { Content } from '../../sim/content.ts';
import { type Kind, MAX_LIGHT_RADIUS } from '../../sim/kinds.ts';
import type { LegendKey } from '../../sim/rule.ts';
import type { Surface } from '../../world/material.ts';
import { actions } from './action-keys.ts';
import { allOver, type Entry, type Faces } from './description.ts';
import { warnOfIdleKeys } from './idle-keys.ts';
import { MAX_HEIGHT } from './limits.ts';
import { thingSounds } from './sound-keys.ts';
import { ammoCounts, armorPoints, knockback, makeWeapon, weaponTypes } from './weapon-keys.ts';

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

/** The keys that go into a kind just as they are. */
const KIND_KEYS = {
  name: text,
  size: number(0.05, 8),
  light: color,
  lightRadius: number(1, MAX_LIGHT_RADIUS),
  flicker: flag,
  heals: number(1, 1000, 1),
  ammo: ammoCounts,
  armor: armorPoints,
  score: number(0, 1_000_000, 1),
  exit: flag,
  says: list(text, 100),
  speed: number(0, 10),
  health: number(1, 100_000, 1),
  damage: number(0, 1000, 1),
  cooldown: number(0.1, 60),
  blast: number(0.5, 6),
  breakable: flag,
  knockback,
};

const BLOCK_KEYS = {
  wall: faces,
  height: number(0.25, MAX_HEIGHT, 0.25),
  levels: list(number(0, MAX_HEIGHT - 1, 1), MAX_HEIGHT),
  headroom: number(1, MAX_HEIGHT - 1, 1),
  above: list(faces, MAX_HEIGHT),
  thin: flag,
  note,
  surface: oneOf<Surface>(['plain', 'block', 'slow', 'hurt']),
  floor: facesOrNone,
  ceiling: facesOrNone,
  door: ((value, field) => (typeof value === 'boolean' ? value : faces(value, field))) satisfies Type<Faces | boolean>,
  secret: flag,
  lift: number(1, MAX_HEIGHT - 1, 1),
  start: flag,
  angle,
  locked: flag,
  onUse: actions,
  onEnter: actions,
  onTake: actions,
  onDeath: actions,
  verb: text,
};

function typeOfKey(key: LegendKey): Type<unknown> {
  if (key.type === 'number') return number(key.min, key.max, key.whole ? 1 : undefined);
  return key.type === 'flag' ? flag : key.choices ? oneOf(key.choices) : text;
}

/** All the keys that describe a thing, with those that rules add. */
function thingKeys(content: Content) {
  const { shot, weaponKeys } = weaponTypes(content);
  // The list of kinds is still growing while the rules' own kinds are read.
  const thing: Type<string> = (value, field) => oneOf([...content.kinds.keys()])(value, field);
  const added: object = Object.fromEntries(
    Object.entries(content.legendKeys).map(([name, key]) => [name, typeOfKey(key)]),
  );
  return {
    ...added,
    solid: flag,
    key: text,
    thing,
    sprite: name,
    tool: name,
    weapon: weaponKeys,
    shoots: shot,
    sounds: thingSounds,
    ...KIND_KEYS,
  };
}

/** The kind that some keys describe, if they describe one, and the sprites besides its own that it needs. */
function makeKind(content: Content, keys: Table<ReturnType<typeof thingKeys>>, speaksByActions = false) {
  const { thing, sprite, solid, weapon, shoots, sounds } = keys;
  const ownSounds = Object.entries(sounds ?? {}).map(([occasion, { name }]) => [occasion, name]);
  const key = keys.key?.toLowerCase();
  const isPlain = ([key]: [string, unknown]): boolean => key in KIND_KEYS || key in content.legendKeys;
  const overrides: Partial<Kind> = Object.fromEntries(Object.entries(keys).filter(isPlain));
  const base = content.kinds.get(thing ?? '');
  const plainName = overrides.name ?? base?.name ?? (sprite?.name.replace(/^.*[/\\]|\.\w+$/g, '') || 'thing');
  const tool = (keys.tool?.name ?? base?.tool ?? (weapon && plainName))?.toLowerCase();
  const made = weapon && tool ? makeWeapon(content, tool, weapon) : undefined;
  const isThing = thing || sprite || tool || shoots || key || Object.keys(overrides).length > 0;
  const kind: Kind = {
    ...base,
    name: plainName,
    // It stands in the way even if it has been told to stand still.
    ...(speaksByActions && base?.says && { says: [], solid: true }),
    ...overrides,
    ...(tool && { tool }),
    ...(made && { weapon: made.value, name: overrides.name ?? (base?.tool === tool ? plainName : tool) }),
    ...(shoots && { shoots: shoots.value }),
    ...(sounds && { sounds: { ...base?.sounds, ...Object.fromEntries(ownSounds) } }),
    ...(sprite && { sprite: sprite.name }),
    ...(key && { key, name: overrides.name ?? `${key} key` }),
    ...(solid !== undefined && (thing || sprite) && { solid }),
  };
  return { kind: isThing ? kind : undefined, base, sprites: [...(made?.sprites ?? []), ...(shoots?.sprites ?? [])] };
}

/** An entry of `Rule.kinds`. In code, a colour may also be a number. */
export function kindType(content: Content): Type<Kind> {
  const light: Type<number> = (value, field) =>
    (typeof value === 'number' ? number(0, 0xffffff, 1) : color)(value, field);
  const keysOf = table({ ...thingKeys(content), light, speed: number(0, 30), lobbed: flag });
  return (value, field) => {
    const keys = keysOf(value, field) ?? {};
    const { solid, lobbed } = keys;
    return {
      ...(makeKind(content, keys).kind as Kind),
      ...(solid !== undefined && { solid }),
      ...(lobbed && { lobbed }),
    };
  };
}

/** A legend entry. The keys that describe a thing are gathered into its kind. */
export function entryType(content: Content): Type<Entry> {
  const { waterKey } = content.defaultLegend;
  const keysOf = table({ ...BLOCK_KEYS, ...({ [waterKey]: flag } as object), ...thingKeys(content) });
  return (value, field) => {
    if (!isTable(value)) return mustBe(field, 'a table, such as { wall = "brick" } or { thing = "barrel" }');
    const all = keysOf(value, field) ?? {};
    const { thing, sprite, door, key: written, solid, weapon, shoots, sounds, ...rest } = all;
    const { onUse: use, onEnter: enter, onTake: take, onDeath: death, ...keys } = rest;
    const lists = Object.entries({ use, enter, take, death }).filter(([, steps]) => steps?.length);
    const where = whereIs(field);
    const key = written?.toLowerCase();
    const clash = (message: string): undefined => field.report.error(where, message);
    if (keys.levels && (keys.height || keys.headroom))
      clash('"levels" takes the place of "height" and "headroom"; keep one');
    if (keys.height && keys.height <= (keys.headroom ?? 0))
      clash('"height" is from the floor, so it must exceed "headroom"');
    if ([door, keys.secret, keys.lift].filter(Boolean).length > 1) clash('keep one of "door", "secret" and "lift"');

    // On a door, `key` is its lock.
    const { kind, base, sprites } = makeKind(content, { ...all, key: door ? undefined : key }, use !== undefined);
    // A rule's kind may name a sprite that it leaves to the map.
    if (!sprite && base?.sprite && !content.sprites.has(base.sprite.toLowerCase()))
      sprites.push({ name: base.sprite, where });
    const needsWall = keys.height || keys.levels || keys.thin;
    const doorTexture = key && ['red', 'blue', 'green', 'gold'].includes(key) ? `door-${key}` : 'door';
    const result = {
      ...keys,
      water: (keys as Record<string, unknown>)[waterKey] as boolean | undefined,
      wall: keys.wall ?? (needsWall ? allOver(keys.thin ? 'bars' : 'stone', where) : undefined),
      solid: thing || sprite ? undefined : solid,
      door: door === true ? allOver(doorTexture, where) : door || undefined,
      lock: door ? key : undefined,
      thing: kind && take ? { ...kind, item: true } : kind,
      sprite,
      moreSprites: sprites,
      soundNames: [...Object.values(sounds ?? {}), ...(weapon?.sound ? [weapon.sound] : [])],
      on: lists.length > 0 ? Object.fromEntries(lists) : undefined,
      verb: keys.verb ?? (kind?.says ? (base?.speed ? 'talk' : 'read') : door ? 'open' : undefined),
    };
    warnOfIdleKeys(content, value, result, field);
    return result;
  };
}
