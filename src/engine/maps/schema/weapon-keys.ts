import { color, flag, isTable, name, number, oneOf, type Type, table } from '../../schema/types.ts';
import { type Content, defaultHand } from '../../sim/content.ts';
import { type Kind, MAX_LIGHT_RADIUS, type Tool } from '../../sim/kinds.ts';
import type { Name } from './description.ts';
import { soundName } from './sound-keys.ts';

/** A value, and the sprites that it names. */
interface Drawn<T> {
  readonly value: T;
  readonly sprites: readonly Name[];
}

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
  });

  /** A built-in shot by name, or a table that changes one. A shot with a sprite of its own starts out unlit. */
  const shot: Type<Drawn<string | Kind>> = (value, field) => {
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
    hand: name,
    sound: soundName,
  });

  return { shot, weaponKeys };
}

type WeaponKeys = NonNullable<ReturnType<ReturnType<typeof weaponTypes>['weaponKeys']>>;

/** What is left out is as for the built-in weapon of that name; or else the default ranged or melee one. */
export function makeWeapon(content: Content, tool: string, keys: WeaponKeys): Drawn<Tool> {
  const { cooldown, shoots, hand, sound, ...numbers } = keys;
  const { tools, defaults } = content;
  const isBuiltin = tools.get(tool)?.weapon !== undefined;
  const base = tools.get(isBuiltin ? tool : shoots ? defaults.ranged : defaults.melee) as Tool;
  const weapon = {
    ...base.weapon,
    ...numbers,
    ...(shoots && { shoots: shoots.value }),
    ...(sound && { sound: sound.name }),
  } as Tool['weapon'];
  const made = { cooldown: cooldown ?? base.cooldown, weapon };
  return {
    value: { ...made, hand: hand?.name ?? (isBuiltin ? (base.hand ?? `hand-${tool}`) : defaultHand(content, made)) },
    sprites: [...(shoots?.sprites ?? []), ...(hand ? [hand] : [])],
  };
}
