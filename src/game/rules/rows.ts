// Every built-in kind, tool and sprite that a map or a program may name.

import { COMMON_KINDS, type Kind, kindsOf, type Tool } from '../../engine/sim/kinds.ts';
import type { Sprite } from '../../engine/world/sprite.ts';
import { COMMON_SPRITES } from '../art/sprites.ts';
import { RULES } from './index.ts';

const rules = Object.values(RULES).flat();

export const KINDS: ReadonlyMap<string, Kind> = new Map([
  ...COMMON_KINDS,
  ...rules.flatMap(({ kinds = {} }) => kindsOf(kinds)),
]);

export const TOOLS: Readonly<Record<string, Tool>> = Object.assign({}, ...rules.map(({ tools }) => tools));

const PAINTERS: typeof COMMON_SPRITES = Object.assign({}, COMMON_SPRITES, ...rules.map(({ sprites }) => sprites));

export const SPRITE_NAMES: readonly string[] = Object.keys(PAINTERS);

const painted = new Map<string, Sprite>();

/** The sprite of that name, painted when first asked for. */
export function builtinSprite(name: string): Sprite | undefined {
  if (!painted.has(name) && Object.hasOwn(PAINTERS, name)) painted.set(name, PAINTERS[name]());
  return painted.get(name);
}
