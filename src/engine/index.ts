// All that the built-in game may import from the engine. `raycast-term/core` exports every name here.

import { CLEAR, tone } from './art/canvas.ts';
import { figure, handSprite, held } from './art/figure.ts';
import { FRAMES, PAINT, prop, sketch } from './art/prop.ts';
import { arc, ball, joint, mark, moved, pair, plate, rod } from './art/solids.ts';
import { blockIndex, CHUNK, COLUMNS, LOWEST } from './world/chunk.ts';
import { blue, green, mix, red, rgb } from './world/color.ts';
import { CUBE, makeMaterial, slab } from './world/material.ts';
import { GLOW, makeTexture, OPAQUE } from './world/texture.ts';
import { AIR } from './world/world.ts';

export { Canvas, type Course, type Pixel } from './art/canvas.ts';
export type { Poses } from './art/figure.ts';
export type { Solid, Vector } from './art/solids.ts';
export { EYE } from './sim/body.ts';
export type { BaseGame, OpenWorld } from './sim/content.ts';
export {
  type Entity,
  type GameMap,
  type Input,
  isPlayer,
  type Place,
  type Placement,
  type Player,
  type Thing,
} from './sim/entities.ts';
export type { GameEvent, GameEvents } from './sim/events.ts';
export { ATTACK_TICKS, NEVER, TICKS_PER_SECOND, TURN_RATE } from './sim/intent.ts';
export type { Game, Snapshot } from './sim/interface.ts';
export { type Kind, MAX_AMMO, MAX_ARMOR, type Tool } from './sim/kinds.ts';
export { FULL_HEALTH, PLAYER_COLORS } from './sim/player.ts';
export type { KindDefinition, LegendField, Rule } from './sim/rule.ts';
export type { Blocks } from './world/chunk.ts';
export type { Color } from './world/color.ts';
export type { Material, MaterialOptions } from './world/material.ts';
export * as math from './world/math.ts';
export { hash, Random } from './world/random.ts';
export type { Point } from './world/ray.ts';
export type { Sprite } from './world/sprite.ts';
export { type Image, Texture } from './world/texture.ts';

/** What the built-in sprites and textures are painted with. */
// biome-ignore format: several to a line
export const art = {
  blue, green, mix, red, rgb,
  GLOW, makeTexture, OPAQUE,
  CLEAR, tone,
  figure, handSprite, held,
  FRAMES, PAINT, prop, sketch,
  arc, ball, joint, mark, moved, pair, plate, rod,
};

/** What a generator of open worlds fills its chunks with. */
// biome-ignore format: several to a line
export const terrain = {
  blockIndex, CHUNK, COLUMNS, LOWEST,
  CUBE, makeMaterial, slab,
  AIR,
};
export type { Ui } from './sim/widgets.ts';
