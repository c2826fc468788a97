// Reads the legend keys that rules add, as `LegendField` describes them.

import {
  color,
  flag,
  isTable,
  mustBe,
  name,
  named,
  number,
  oneOf,
  type Type,
  table,
  text,
} from '../../schema/types.ts';
import type { Content } from '../../sim/content.ts';
import { type Ammo, type Kind, MAX_AMMO, MAX_ARMOR, MAX_LIGHT_RADIUS, type Tool } from '../../sim/kinds.ts';
import type { LegendField, LegendFields } from '../../sim/rule.ts';
import type { Name } from './description.ts';
import { soundName } from './sound-keys.ts';

const AMMO_NAME = /^[a-z][a-z\d -]{0,19}$/;
const AMMO_NAME_RULE = 'a letter and then letters, digits, spaces or dashes, 20 at most';
const counts = named(number(0, MAX_AMMO, 1));

/** Names of ammunition are the same in any letter case. */
const ammoName: Type<string> = (value, field) =>
  typeof value === 'string' && AMMO_NAME.test(value.toLowerCase()) && value.toLowerCase() !== 'constructor'
    ? value.toLowerCase()
    : mustBe(field, `a name of ammunition: ${AMMO_NAME_RULE}`);

export const ammoCounts: Type<Ammo> = (value, field) =>
  isTable(value)
    ? Object.fromEntries([...(counts(value, field) ?? [])].map(([key, count]) => [ammoName(key, field), count]))
    : mustBe(field, 'a table of counts, such as { shells = 8 }');

export const armorPoints = number(0, MAX_ARMOR, 1);
export const HAND_KEYS = { handX: number(0, 1), handSize: number(0.1, 1) };

/** Where the sprites and sounds that keys name are listed as they are read, for the map to find them later. */
export interface NamedArt {
  readonly sprites: Name[];
  readonly sounds: Name[];
}

const listedIn =
  (names: Name[], type: Type<Name>): Type<string> =>
  (value, field) => {
    const read = type(value, field);
    if (read) names.push(read);
    return read?.name;
  };

export const typesOfKeys = (
  content: Content,
  keys: LegendFields | undefined,
  art: NamedArt,
): Record<string, Type<unknown>> =>
  Object.fromEntries(Object.entries(keys ?? {}).map(([name, key]) => [name, typeOfKey(content, key, art)]));

function typeOfKey(content: Content, key: LegendField, art: NamedArt): Type<unknown> {
  switch (key.type) {
    case 'flag':
      return flag;
    case 'text':
      return key.choices ? oneOf(key.choices) : text;
    case 'number':
      return number(key.min, key.max, key.whole ? 1 : undefined);
    case 'sprite':
      return listedIn(art.sprites, name);
    case 'sound':
      return listedIn(art.sounds, soundName);
    case 'ammo':
      return ammoName;
    case 'shot':
      return shotType(content, key.like, typesOfKeys(content, key.fields, art), art);
    case 'tool':
      return table({
        ...typesOfKeys(content, key.fields, art),
        cooldown: number(0.1, 60),
        hand: listedIn(art.sprites, name),
        ...HAND_KEYS,
      });
  }
}

/** A rule's shot by name, or a table that changes one. A shot with a sprite of its own starts out unlit. */
function shotType({ kinds, shots }: Content, usual: string, added: object, art: NamedArt): Type<string | Kind> {
  const shotName = oneOf(shots);
  const keysOf = table({
    like: shotName,
    sprite: listedIn(art.sprites, name),
    speed: number(1, 30),
    light: color,
    lightRadius: number(1, MAX_LIGHT_RADIUS),
    ...added,
  });
  return (value, field) => {
    if (!isTable(value)) return shotName(value, field);
    const { like, ...keys } = keysOf(value, field) ?? {};
    return { name: 'shot', speed: 9, ...kinds.get(like ?? (keys.sprite ? '' : usual)), ...keys };
  };
}

/** The tool that a new one starts from, given its table for the legend key `key`. */
export function likeTool({ legendFields }: Content, key: string, given: object): string {
  const { like, likeWith = {} } = legendFields[key] as LegendField & { type: 'tool' };
  return Object.entries(likeWith).find(([each]) => each in given)?.[1] ?? like;
}

/** The tool that an entry's table for the legend key `key` makes. What that leaves out is as in the tool it starts from. */
export function makeTool(content: Content, name: string, key: string, given: Partial<Tool>): Tool {
  const { cooldown, hand, handX, handSize, ...added } = given;
  const baseName = content.tools.get(name)?.[key] ? name : likeTool(content, key, added);
  const base = content.tools.get(baseName) as Tool;
  return {
    ...base,
    cooldown: cooldown ?? base.cooldown,
    hand: hand ?? base.hand ?? `hand-${baseName}`,
    ...(handX !== undefined && { handX }),
    ...(handSize !== undefined && { handSize }),
    [key]: { ...(base[key] as object), ...added },
  };
}
