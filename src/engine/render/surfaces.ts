import type { Mover } from '../sim/movers.ts';
import type { ThingState } from '../sim/things.ts';
import type { Box, Material } from '../world/material.ts';
import type { Texture } from '../world/texture.ts';
import type { Camera } from './camera.ts';
import type { LightColor } from './shader.ts';

/** What a pixel of the world shows. `NOTHING` is the clear sky, or the darkness beyond sight. */
export const NOTHING = 0;
export const CLOUD = 1;
export const SOLID = 2;
export const STEP = 3;
export const HAZARD = 4;
export const WATER = 5;
export const LIFT = 6;
export const DOOR = 7;
/** These two have clear texels: bars, fences, vines. */
export const GRILLE = 8;
export const GRILLE_DOOR = 9;

// A tag has four bytes. From the lowest: the surface type, the face, the material id, and the light.
export const typeOfTag = (tag: number): number => tag & 255;
export const faceOfTag = (tag: number): number => (tag >> 8) & 255;
export const materialOfTag = (tag: number): number => (tag >> 16) & 255;
export const lightOfTag = (tag: number): number => (tag >> 24) & 127;
export const withLight = (tag: number, level: number): number => (tag & 0xffffff) | (level << 24);
/** The light level in a flashlight's beam. Lamps never come to so much. */
export const IN_BEAM = 127;
/** The top bit of a tag. With no light, the fog hides the pixel; otherwise it makes it faint. */
export const FOGGED = 1 << 31;
/** A part of the sky that has a character of its own, which it holds in place of a material. */
export const skyTag = (character: string): number => withLight(NOTHING | (character.charCodeAt(0) << 16), 64);

/** The strongest channel of a light, where 64 is full daylight. */
export const lightLevel = ({ r, g, b }: LightColor): number => Math.min(Math.max(r, g, b) >> 10, 127);

export type SpriteRole = 'enemy' | 'person' | 'item' | 'exit' | 'sign' | 'shot' | 'scenery' | 'hand';

/** The only place where drawing asks what sort of thing a sprite is. */
export function roleOf({ traits: kind, solid }: ThingState): SpriteRole {
  if (kind.health !== undefined) return kind.breakable ? 'scenery' : 'enemy';
  if (kind.exit) return 'exit';
  if (kind.item || kind.key || kind.tool || kind.heals || kind.ammo || kind.armor || kind.score) return 'item';
  if (kind.speed) return solid || kind.says ? 'person' : 'shot';
  return kind.says ? 'sign' : 'scenery';
}

/** A sprite as it was drawn. Its rectangle is in pixels. */
export interface DrawnSprite {
  readonly role: SpriteRole;
  readonly texture: Texture;
  /** Where its frame starts in the texture's texels. */
  readonly start: number;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly light: LightColor;
}

/** A door as it was drawn. `lock` is the name of its key, or '' if only an action opens it. */
export interface DrawnDoor extends Box {
  readonly lock: string | undefined;
}

/**
 * What a view shows, apart from its colours: a G-buffer, from which the ASCII picture is made. It refers to nothing that
 * a game changes, so it can be read after the game has moved on.
 */
export class SurfaceBuffer {
  /** For each pixel, in the framebuffer's order: the tag and the depth of the world, behind any sprite. */
  readonly tags: Int32Array;
  readonly depth: Float32Array;
  readonly sprites: DrawnSprite[] = [];
  /** `brightness` is from 0 to 1. */
  readonly stars: { readonly pixel: number; readonly brightness: number }[] = [];
  /** By the id of the mover. */
  readonly doors = new Map<number, DrawnDoor>();
  /** Undefined until a view is drawn. */
  camera: Camera | undefined = undefined;
  /** The type and material bytes of the block being painted, and its material id. */
  private block = 0;
  private id = -1;

  constructor(pixels: number) {
    this.tags = new Int32Array(pixels);
    this.depth = new Float32Array(pixels);
  }

  beginFrame(camera: Camera): void {
    this.camera = camera;
    this.tags.fill(NOTHING);
    this.sprites.length = this.stars.length = 0;
    this.doors.clear();
    this.id = -1;
  }

  beginBlock(id: number, material: Material, mover: Mover | undefined): void {
    if (mover === undefined && id === this.id) return;
    this.id = id;
    const plan = mover?.plan;
    const seeThrough = material.opaque === false && material.faces[0].seeThrough;
    if (mover && plan?.type === 'door') {
      this.block = seeThrough ? GRILLE_DOOR : DOOR;
      if (this.doors.has(mover.id)) return;
      this.doors.set(mover.id, { ...mover.bounds, lock: plan.key ?? (plan.locked ? '' : undefined) });
    } else if (plan?.type === 'lift') this.block = LIFT;
    else if (material.surface === 'hurt') this.block = HAZARD;
    else if (material.water === true) this.block = WATER;
    // A secret wall is tagged like any other, so that it stays secret.
    else this.block = (seeThrough ? GRILLE : material.shape[0].z1 < 1 ? STEP : SOLID) | (id << 16);
  }

  /** The tag of a face of the block being painted. */
  tagOf(face: number, light: LightColor): number {
    return this.block | (face << 8) | (lightLevel(light) << 24);
  }
}
