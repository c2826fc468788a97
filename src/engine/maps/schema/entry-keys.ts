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
import { type Content, toolKeys } from '../../sim/content.ts';
import { type Kind, MAX_LIGHT_RADIUS, type Tool } from '../../sim/kinds.ts';
import type { Surface } from '../../world/material.ts';
import type { Report, Where } from '../problems.ts';
import { actions } from './action-keys.ts';
import { allOver, type Entry, type Faces } from './description.ts';
import { warnOfIdleKeys } from './idle-keys.ts';
import { MAX_HEIGHT } from './limits.ts';
import { ammoCounts, armorPoints, makeTool, type NamedArt, typesOfKeys } from './rule-keys.ts';
import { thingSounds } from './sound-keys.ts';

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
  breakable: flag,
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

/** All the keys that describe a thing, with those that rules add. */
function thingKeys(content: Content, art: NamedArt) {
  // The list of kinds is still growing while the rules' own kinds are read.
  const thing: Type<string> = (value, field) => oneOf([...content.kinds.keys()])(value, field);
  const added: object = typesOfKeys(content, content.legendFields, art);
  return {
    ...added,
    solid: flag,
    key: text,
    thing,
    sprite: name,
    tool: name,
    sounds: thingSounds,
    ...KIND_KEYS,
  };
}

/** The kind that some keys describe, if they describe one, and the kind that it starts from. */
function makeKind(content: Content, keys: Table<ReturnType<typeof thingKeys>>, speaksByActions = false) {
  const { thing, sprite, solid, sounds } = keys;
  const ownSounds = Object.entries(sounds ?? {}).map(([occasion, { name }]) => [occasion, name]);
  const key = keys.key?.toLowerCase();
  const isPlain = ([key]: [string, unknown]): boolean => key in KIND_KEYS || key in content.legendFields;
  const overrides: Partial<Kind> = Object.fromEntries(Object.entries(keys).filter(isPlain));
  const base = content.kinds.get(thing ?? '');
  const plainName = overrides.name ?? base?.name ?? (sprite?.name.replace(/^.*[/\\]|\.\w+$/g, '') || 'thing');
  const toolKey = toolKeys(content).find((each) => each in keys);
  const tool = (keys.tool?.name ?? base?.tool ?? (toolKey && plainName))?.toLowerCase();
  const made = toolKey &&
    tool && { [toolKey]: makeTool(content, tool, toolKey, (keys as Record<string, Tool>)[toolKey]) };
  const isThing = thing || sprite || tool || key || Object.keys(overrides).length > 0;
  const kind: Kind = {
    ...base,
    name: plainName,
    // It stands in the way even if it has been told to stand still.
    ...(speaksByActions && base?.says && { says: [], solid: true }),
    ...overrides,
    ...(tool && { tool }),
    ...(made && { ...made, name: overrides.name ?? (base?.tool === tool ? plainName : tool) }),
    ...(sounds && { sounds: { ...base?.sounds, ...Object.fromEntries(ownSounds) } }),
    ...(sprite && { sprite: sprite.name }),
    ...(key && { key, name: overrides.name ?? `${key} key` }),
    ...(solid !== undefined && (thing || sprite) && { solid }),
  };
  return { kind: isThing ? kind : undefined, base };
}

/** An entry of `Rule.kinds`. In code, a colour may also be a number. */
export function kindType(content: Content): Type<Kind> {
  const light: Type<number> = (value, field) =>
    (typeof value === 'number' ? number(0, 0xffffff, 1) : color)(value, field);
  const keysOf = table({ ...thingKeys(content, { sprites: [], sounds: [] }), light, speed: number(0, 30) });
  return (value, field) => {
    const keys = keysOf(value, field) ?? {};
    const { solid } = keys;
    return {
      ...(makeKind(content, keys).kind as Kind),
      ...(solid !== undefined && { solid }),
    };
  };
}

/** A legend entry. The keys that describe a thing are gathered into its kind. */
export function entryType(content: Content): Type<Entry> {
  const { waterKey } = content.defaultLegend;
  const art: NamedArt = { sprites: [], sounds: [] };
  const keysOf = table({ ...BLOCK_KEYS, ...({ [waterKey]: flag } as object), ...thingKeys(content, art) });
  return (value, field) => {
    if (!isTable(value)) return mustBe(field, 'a table, such as { wall = "brick" } or { thing = "barrel" }');
    const all = keysOf(value, field) ?? {};
    const { thing, sprite, door, key: written, solid, sounds, ...rest } = all;
    const { onUse: use, onEnter: enter, onTake: take, onDeath: death, ...keys } = rest;
    const lists = Object.entries({ use, enter, take, death }).filter(([, steps]) => steps?.length);
    const where = whereIs(field);
    const key = written?.toLowerCase();
    const clash = (message: string): undefined => field.report.error(where, message);
    if (keys.levels && (keys.height || keys.headroom)) clash('"levels" replaces "height" and "headroom"; keep one');
    if (keys.height && keys.height <= (keys.headroom ?? 0))
      clash('"height" is from the floor, so it must exceed "headroom"');
    if ([door, keys.secret, keys.lift].filter(Boolean).length > 1) clash('keep one of "door", "secret" and "lift"');

    // On a door, `key` is its lock.
    const { kind, base } = makeKind(content, { ...all, key: door ? undefined : key }, use !== undefined);
    // A rule's kind may name a sprite or sounds that it leaves to the map.
    for (const [occasion, name] of Object.entries(base?.sounds ?? {}))
      if (!sounds || !(occasion in sounds)) art.sounds.push({ name, where });
    if (!sprite && base?.sprite && !content.sprites.has(base.sprite.toLowerCase()))
      art.sprites.push({ name: base.sprite, where });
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
      moreSprites: art.sprites.splice(0),
      soundNames: [...Object.values(sounds ?? {}), ...art.sounds.splice(0)],
      on: lists.length > 0 ? Object.fromEntries(lists) : undefined,
      verb: keys.verb ?? (kind?.says ? (base?.speed ? 'talk' : 'read') : door ? 'open' : undefined),
    };
    warnOfIdleKeys(content, value, result, field);
    return result;
  };
}

/** The entry that a reader gives a symbol, from the fields that a map would write. */
export const entryFrom = (fields: object, where: Where, report: Report): Entry =>
  entryType(report.content)(fields, { path: [], report, locate: () => where }) ?? {};
