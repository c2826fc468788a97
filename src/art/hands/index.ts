import type { Sprite } from '../../world/sprite.ts';
import { GLOW, makeTexture, type Texture } from '../../world/texture.ts';
import { rasterize } from '../figures/raster.ts';
import { ball, joint, moved, rod, type Solid } from '../figures/solids.ts';

function hand(tool: Solid[]): Sprite {
  const held = (roll: number): Solid[] => moved([...tool, ball(0xffc898, [0, 0, 2], 4)], joint([6, 3, 0], 0, roll));
  const draw = (...rolls: number[]): Texture =>
    makeTexture(
      rolls.map((roll) => rasterize(held(roll), 0)),
      5,
    );
  const stand = draw(0);
  const attack = draw(10, -20, -35);
  return { size: 1, texture: (action) => (action === 'attack' ? attack : stand) };
}

/** Tools as their holder sees them. */
export const HANDS: Readonly<Record<string, () => Sprite>> = {
  'hand-sword': () => hand([rod(0xb8d4ec, [0, 4, 0], [0, 24, 0], 2, 1)]),
  'hand-wand': () => hand([rod(0x96602c, [0, 0, 0], [0, 16, 0], 1), ball(GLOW | 0x60c0ff, [0, 18, 0], 3)]),
  'hand-rod': () => hand([rod(0x96602c, [0, 0, 0], [0, 26, 0], 1.2, 0.7)]),
};
