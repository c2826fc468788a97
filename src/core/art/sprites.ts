import type { Sprite } from '../world/sprite.ts';
import { FIGURES } from './figures/index.ts';
import { HANDS } from './hands.ts';
import { LIGHTS } from './props/lights.ts';
import { MACHINES } from './props/machines.ts';
import { PICKUPS } from './props/pickups.ts';
import { SCENERY } from './props/scenery.ts';

const PAINTERS: Readonly<Record<string, () => Sprite>> = {
  ...LIGHTS,
  ...SCENERY,
  ...PICKUPS,
  ...MACHINES,
  ...FIGURES,
  ...HANDS,
};

export const SPRITE_NAMES: readonly string[] = Object.keys(PAINTERS);

const painted = new Map<string, Sprite>();

/** The sprite of that name, painted when first asked for. */
export function builtinSprite(name: string): Sprite | undefined {
  if (!painted.has(name) && Object.hasOwn(PAINTERS, name)) painted.set(name, PAINTERS[name]());
  return painted.get(name);
}
