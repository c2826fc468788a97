import { color, flag, isTable, mustBe, name, named, number, oneOf, type Type, table } from '../../schema/types.ts';
import { type Content, defaultHand } from '../../sim/content.ts';
import { type Ammo, type Kind, MAX_AMMO, MAX_ARMOR, MAX_LIGHT_RADIUS, type Tool } from '../../sim/kinds.ts';
import type { Name } from './description.ts';
import { soundName } from './sound-keys.ts';

/** A value, and the sprites that it names. */
interface WithSprites<T> {
  readonly value: T;
  readonly sprites: readonly Name[];
}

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
export const knockback = number(0, 8);

/** The keys of a weapon that maps and rules write alike. */
export const WEAPON_EXTRAS = { uses: ammoName, pellets: number(1, 32, 1), knockback };
export const HAND_KEYS = { handX: number(0, 1), handSize: number(0.1, 1) };

/** The types of a legend entry's `shoots` and `weapon`. */
export function weaponTypes({ kinds, shots, defaults }: Content) {
  const builtinShot = oneOf(shots);

  const SHOT = table({
    like: builtinShot,
    sprite: name,
    speed: number(1, 30),
    light: color,
    lightRadius: number(1, MAX_LIGHT_RADIUS),
    blast: number(0.5, 6),
    lobbed: flag,
    knockback,
  });

  /** A built-in shot by name, or a table that changes one. A shot with a sprite of its own starts out unlit. */
  const shot: Type<WithSprites<string | Kind>> = (value, field) => {
    if (!isTable(value)) {
      const builtin = builtinShot(value, field);
      return builtin === undefined ? undefined : { value: builtin, sprites: [] };
    }
    const { like, sprite, ...keys } = SHOT(value, field) ?? {};
    const base = kinds.get(like ?? (sprite ? '' : defaults.shot));
    const kind = { name: 'shot', speed: 9, ...base, ...keys, ...(sprite && { sprite: sprite.name }) };
    return { value: kind, sprites: sprite ? [sprite] : [] };
  };

  const weaponKeys = table({
    damage: number(0, 100_000, 1),
    cooldown: number(0.1, 60),
    reach: number(0.5, 32),
    spread: number(1, 180),
    shoots: shot,
    ...WEAPON_EXTRAS,
    hand: name,
    ...HAND_KEYS,
    sound: soundName,
  });

  return { shot, weaponKeys };
}

type WeaponKeys = NonNullable<ReturnType<ReturnType<typeof weaponTypes>['weaponKeys']>>;

/** What is left out is as for the built-in weapon of that name; or else the default ranged or melee one. */
export function makeWeapon(content: Content, tool: string, keys: WeaponKeys): WithSprites<Tool> {
  const { cooldown, shoots, hand, handX, handSize, sound, ...numbers } = keys;
  const { tools, defaults } = content;
  const isBuiltin = tools.get(tool)?.weapon !== undefined;
  const base = tools.get(isBuiltin ? tool : shoots ? defaults.ranged : defaults.melee) as Tool;
  const weapon = {
    ...base.weapon,
    ...numbers,
    ...(shoots && { shoots: shoots.value }),
    ...(sound && { sound: sound.name }),
  } as Tool['weapon'];
  const made: Tool = {
    ...base,
    cooldown: cooldown ?? base.cooldown,
    weapon,
    ...(handX !== undefined && { handX }),
    ...(handSize !== undefined && { handSize }),
  };
  return {
    value: { ...made, hand: hand?.name ?? (isBuiltin ? (base.hand ?? `hand-${tool}`) : defaultHand(content, made)) },
    sprites: [...(shoots?.sprites ?? []), ...(hand ? [hand] : [])],
  };
}
