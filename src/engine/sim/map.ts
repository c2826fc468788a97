import type { Color } from '../world/color.ts';
import type { Material } from '../world/material.ts';
import type { Sprite } from '../world/sprite.ts';
import type { Fog, Light, Sky, SkyImage } from '../world/weather.ts';
import { type Edit, type Terrain, World } from '../world/world.ts';
import type { Content, OpenWorld, Sound } from './content.ts';
import type { GameMap } from './entities.ts';
import type { Ammo, Tool } from './kinds.ts';
import type { Triggers } from './triggers.ts';

/** A place and a direction. `z` is the height of the feet; `angle` is 0 east, 90 south; `pitch` is positive upward. */
export interface Pose {
  x: number;
  y: number;
  z: number;
  angle: number;
  pitch: number;
}

/** A moving part of the map, in the block (x, y, z). The game gives it that block, whatever the terrain has there. */
export type MoverPlan = { readonly x: number; readonly y: number; readonly z: number; readonly material: Material } & (
  | {
      readonly type: 'door';
      /** The axis it lies and slides along: `x` for a door between walls to its west and east. */
      readonly axis: 'x' | 'y';
      /** The key that unlocks it. */
      readonly key?: string;
      /** Only an action opens it. */
      readonly locked?: boolean;
    }
  | { readonly type: 'secret' }
  /** At rest it fills its block, which is the floor of its cell; it climbs `rise` levels. */
  | { readonly type: 'lift'; readonly rise: number }
);

/** `reach` is in cells, and `angle` is the cone's whole width in degrees. */
export interface Flashlight {
  readonly color: Color;
  readonly reach: number;
  readonly angle: number;
  /** Whether it is on when a player joins. */
  readonly on: boolean;
}

export const CARRIABLE = ['health', 'tools', 'keys', 'score', 'counters', 'ammo', 'armor'] as const;
export type Carriable = (typeof CARRIABLE)[number];

/** What a map's players start with, and what they take on from it. */
export interface Kit {
  /** In place of the `startingTools`. */
  readonly tools?: readonly string[];
  readonly health?: number;
  readonly ammo?: Ammo;
  readonly armor?: number;
  /** The tools that its legend makes, by name. */
  readonly ownTools: ReadonlyMap<string, Tool>;
  readonly carry?: readonly Carriable[];
}

export const MODES = ['coop', 'versus'] as const;
export type Mode = (typeof MODES)[number];

/** A map, with all that the engine needs to start a game from it. */
export interface MapData extends Terrain, GameMap {
  /** What it was read with. */
  readonly content: Content;
  /** A hash of what it was read from. */
  readonly id?: string;
  readonly movers: readonly MoverPlan[];
  /** Blocks that builders changed before the world was saved. */
  readonly changes: readonly Edit[];
  readonly light: Light;
  readonly sky?: Sky;
  readonly skyImage?: SkyImage;
  readonly fog?: Fog;
  readonly flashlight?: Flashlight;
  /** False for a map that has neither a minimap nor a full map. */
  readonly minimap?: boolean;
  /** How far one can see, in cells. */
  readonly sight: number;
  /** Open country with no storeys, which is mapped as from the air. */
  readonly landscape?: boolean;
  readonly landAt?: OpenWorld['landAt'];
  readonly canJump: boolean;
  /** How it is played, unless the game says otherwise. */
  readonly mode?: Mode;
  /** The material ids a player may place. Empty where building is not allowed. */
  readonly palette: readonly number[];
  /** The map that the exit leads to, as the author wrote it. */
  readonly next?: string;
  /** The time to beat, in seconds. */
  readonly par?: number;
  /** Only for a map that has actions, timers or a goal. */
  readonly triggers?: Triggers;
  /** The same, or else empty ones that are made when code first runs an action. */
  allTriggers(): Triggers;
  readonly kit?: Kit;
  /** The map's own sprite of that name, if it has one. */
  ownSprite(name: string): Sprite | undefined;
  /** Its own sounds, by lower-case name. One that could not be read has a name and no value. */
  readonly sounds: ReadonlyMap<string, Sound | undefined>;
  /** The name of the music that it starts with. */
  readonly music?: string;
  /** A whole block of the map's own texture of that name, or the built-in one. */
  cube?(texture: string): Material | undefined;
}

interface MapAndContent {
  readonly map: MapData;
  readonly content: Content;
}

export const hasSprite = ({ map, content }: MapAndContent, name: string): boolean =>
  content.sprites.has(name.toLowerCase()) || map.ownSprite(name) !== undefined;

/** The map's own sprite of that name, or else a rule's. */
export function spriteOf({ map, content }: MapAndContent, name: string): Sprite {
  const sprite = map.ownSprite(name) ?? content.sprites.get(name.toLowerCase())?.();
  if (!sprite) throw new Error(`There is no sprite named "${name}". If a rule brings it, give the game that rule.`);
  return sprite;
}

export const hasSound = ({ map, content }: MapAndContent, name: string): boolean =>
  map.sounds.has(name.toLowerCase()) || content.sounds.has(name.toLowerCase());

/** The map's own sound of that name, or else a rule's. */
export const soundOf = ({ map, content }: MapAndContent, name: string): Sound | undefined =>
  map.sounds.get(name.toLowerCase()) ?? content.sounds.get(name.toLowerCase());

/** A map's blocks, without its doors and things. */
export function createWorld(map: MapData): World {
  const world = new World(map);
  for (const { x, y, z, id } of map.changes) world.set(x, y, z, id);
  return world;
}
