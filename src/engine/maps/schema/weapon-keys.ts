import { KINDS, TOOLS } from '../../../game/rules/rows.ts';
import { color, flag, isTable, name, number, oneOf, type Type, table } from '../../schema/types.ts';
import { type Kind, MAX_LIGHT_RADIUS, type Tool } from '../../sim/kinds.ts';
import { usualHand } from '../../sim/tools.ts';
import type { Name } from './description.ts';

/** A value, and the sprites that it names. */
interface Drawn<T> {
  readonly value: T;
  readonly sprites: readonly Name[];
}

const builtinShot = oneOf([...KINDS.values()].filter((kind) => kind.speed && kind.light).map((kind) => kind.name));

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
export const shot: Type<Drawn<string | Kind>> = (value, field) => {
  if (!isTable(value)) {
    const builtin = builtinShot(value, field);
    return builtin === undefined ? undefined : { value: builtin, sprites: [] };
  }
  const { like, sprite, ...keys } = SHOT(value, field) ?? {};
  const base = KINDS.get(like ?? (sprite ? '' : 'bolt'));
  const kind = { name: 'shot', speed: 9, ...base, ...keys, ...(sprite && { sprite: sprite.name }) };
  return { value: kind, sprites: sprite ? [sprite] : [] };
};

export const weaponKeys = table({
  damage: number(0, 100_000, 1),
  cooldown: number(0.1, 60),
  reach: number(0.5, 32),
  spread: number(1, 180),
  shoots: shot,
  hand: name,
});

/** What is left out is as for the built-in weapon of that name; or else the wand if it shoots, and the sword if not. */
export function makeWeapon(tool: string, keys: NonNullable<ReturnType<typeof weaponKeys>>): Drawn<Tool> {
  const { cooldown, shoots, hand, ...numbers } = keys;
  const isBuiltin = Object.hasOwn(TOOLS, tool) && TOOLS[tool].weapon !== undefined;
  const base = TOOLS[isBuiltin ? tool : shoots ? 'wand' : 'sword'];
  const weapon = { ...base.weapon, ...numbers, ...(shoots && { shoots: shoots.value }) } as Tool['weapon'];
  const made = { cooldown: cooldown ?? base.cooldown, weapon };
  return {
    value: { ...made, hand: hand?.name ?? (isBuiltin ? `hand-${tool}` : usualHand(made)) },
    sprites: [...(shoots?.sprites ?? []), ...(hand ? [hand] : [])],
  };
}
