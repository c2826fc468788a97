import type { Game } from '../game/game.ts';
import { TICKS_PER_FLICKER } from '../game/lamp.ts';
import type { Lights } from '../game/lights.ts';
import { blue, green, red } from '../world/color.ts';
import { frameAt, frameStart, GLOW, type Texture } from '../world/texture.ts';

/** The light of a map that does not set its own. `sides` is for each face: west, south, east, north, top, bottom. */
const INDOORS = { radius: 20, minimum: 0.4, sides: [1, 0.9, 0.8, 0.7, 0.72, 0.8] };
const OUTDOORS = { radius: Infinity, minimum: 1, sides: [0.95, 0.86, 0.74, 0.64, 1, 0.6] };
const FLAT = { radius: 100, minimum: 0.25, sides: [1, 0.8, 0.6, 0.4, 1, 0] };

/** Light above 1 is squeezed into this much more, all channels alike, so that walls by a lamp keep their colour. */
const GLARE = 0.6;

/** Works out the light on a point, and what time it is for textures and flames. */
export class Shader {
  readonly flat: boolean;
  /** The result of `light`: a texel is multiplied by these… */
  r = 0.5;
  g = 0.5;
  b = 0.5;
  /** …and has these added: the haze, and a half for rounding. */
  hazeR = 0.5;
  hazeG = 0.5;
  hazeB = 0.5;
  private sides = INDOORS.sides;
  private lights!: Lights;
  private radius = 0.5;
  private minimum = 0.5;
  private ambient = 0;
  private hazeColor = 0;
  /** The distance at which haze hides everything. */
  private hazeReach = 0.5;
  private clock = 0;
  private nextFrameAt = Infinity;

  constructor(flat: boolean) {
    this.flat = flat;
  }

  begin({ map, lights }: Game, clock: number): void {
    const defaults = this.flat ? FLAT : map.sky ? OUTDOORS : INDOORS;
    this.sides = defaults.sides;
    this.radius = map.light.radius ?? defaults.radius;
    this.minimum = map.light.minimum ?? defaults.minimum;
    this.ambient = this.flat ? 0xffffff : (map.light.color ?? 0xffffff);
    this.hazeColor = map.sky?.horizon ?? 0;
    this.hazeReach = this.flat || !map.sky ? Infinity : map.sight;
    this.clock = clock;
    this.nextFrameAt = Infinity;
    this.lights = lights;
    lights.setClock(clock);
  }

  /** The first tick at which something drawn since `begin` will look different of its own accord. */
  get staleAt(): number {
    const flicker = (Math.floor(this.clock / TICKS_PER_FLICKER) + 1) * TICKS_PER_FLICKER;
    return Math.min(this.nextFrameAt, this.lights.flickered ? flicker : Infinity);
  }

  /** Where the present frame of a looping texture starts in its texels. */
  frameOf(texture: Texture): number {
    if (texture.frames === 1 || this.flat) return 0;
    const next = (Math.floor(this.clock / texture.ticksPerFrame) + 1) * texture.ticksPerFrame;
    this.nextFrameAt = Math.min(this.nextFrameAt, next);
    return frameStart(texture, frameAt(texture, this.clock));
  }

  /** Lights a point of the cell (cellX, cellY) that is `distance` from the eye, on a face. */
  light(cellX: number, cellY: number, x: number, y: number, z: number, distance: number, face: number): void {
    const { lights, ambient, hazeColor } = this;
    const far = Math.min(distance / this.hazeReach, 1);
    const haze = far * (0.25 + 0.75 * far);
    const side = this.sides[face] * (1 - haze);
    const glow = Math.max(1 - distance / this.radius, this.minimum) / 255;
    if (this.flat) lights.red = lights.green = lights.blue = 0;
    else lights.sample(cellX, cellY, x, y, z);
    const r = red(ambient) * glow + lights.red;
    const g = green(ambient) * glow + lights.green;
    const b = blue(ambient) * glow + lights.blue;
    const brightest = Math.max(r, g, b);
    const exposure = brightest > 1 ? (side * (1 + GLARE - GLARE / brightest)) / brightest : side;
    this.r = r * exposure;
    this.g = g * exposure;
    this.b = b * exposure;
    this.hazeR = red(hazeColor) * haze + 0.5;
    this.hazeG = green(hazeColor) * haze + 0.5;
    this.hazeB = blue(hazeColor) * haze + 0.5;
  }

  /** A texel's colour under the light (r, g, b) and the present haze. */
  shade(texel: number, r: number, g: number, b: number): number {
    if (texel & GLOW) return texel & 0xffffff;
    const outR = (((texel >> 16) & 255) * r + this.hazeR) | 0;
    const outG = (((texel >> 8) & 255) * g + this.hazeG) | 0;
    const outB = ((texel & 255) * b + this.hazeB) | 0;
    return (Math.min(outR, 255) << 16) | (Math.min(outG, 255) << 8) | Math.min(outB, 255);
  }
}

/** The mip level for a texture that covers `pixels` pixels: the finest whose texels are about a pixel or more. */
export function mipBits(texture: Texture, pixels: number): number {
  return Math.min(31 - Math.clz32((Math.min(pixels, 256) * 1.25) | 1), texture.bits);
}
