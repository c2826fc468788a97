import type { Sprite } from '../../engine/world/sprite.ts';
import { FIGURES } from './figures/index.ts';
import { HANDS } from './hands.ts';
import { LIGHTS } from './props/lights.ts';
import { MACHINES } from './props/machines.ts';
import { PICKUPS } from './props/pickups.ts';
import { SCENERY } from './props/scenery.ts';

/** The sprites that no one rule owns. */
export const COMMON_SPRITES: Readonly<Record<string, () => Sprite>> = {
  ...LIGHTS,
  ...SCENERY,
  ...PICKUPS,
  ...MACHINES,
  ...FIGURES,
  ...HANDS,
};
