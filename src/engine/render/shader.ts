import { ambientOf } from '../sim/atmosphere.ts';
import type { Simulation } from '../sim/game.ts';
import { TICKS_PER_FLICKER } from '../sim/lamp.ts';
import { type Lights, lightsOf } from '../sim/lights.ts';
import type { PlayerState } from '../sim/player.ts';
import { blue, type Color, green, red } from '../world/color.ts';
import { frameAt, frameStart, GLOW, type Texture } from '../world/texture.ts';

/** How bright each face is: west, south, east, north, top, bottom. */
const INDOOR_SIDES = [1, 0.9, 0.8, 0.7, 0.72, 0.8];
const OUTDOOR_SIDES = [0.95, 0.88, 0.8, 0.72, 1, 0.6];
const FLAT_SIDES = [1, 0.8, 0.6, 0.4, 1, 0];
const FLAT_LIGHT = { radius: 100, minimum: 0.25 };

/** Light above 1 is squeezed into this much more, all channels alike, so that walls by a lamp keep their colour. */
const GLARE = 0.6;

/** Light is fixed-point, so that pixels are shaded with whole numbers: this is 1. */
export const ONE = 1 << 16;

/** What a texel's channels are multiplied by, in fixed point. */
export type LightColor = Readonly<Record<'r' | 'g' | 'b', number>>;
export type Lamplight = Readonly<Record<'red' | 'green' | 'blue', number>>;
const UNLIT: Lamplight = { red: 0, green: 0, blue: 0 };

/** Works out the light on a point, and what time it is for textures and flames. */
export class Shader {
  readonly flat: boolean;
  readonly steady: boolean;
  /** The point to light, and how far it is from the eye. Fractions passed as arguments would be boxed on the heap. */
  x = 0.5;
  y = 0.5;
  z = 0.5;
  distance = 0.5;
  /** The result of `light`: a texel is multiplied by these. */
  r = 0;
  g = 0;
  b = 0;
  private lights: Lights | undefined = undefined;
  private sides = INDOOR_SIDES;
  private ambient = 0;
  private minimum = 0.5;
  /** The share of the ambient light lost for each cell of distance. */
  private fade = 0.5;
  private clock = 0;
  private nextFrameAt = Infinity;

  constructor(flat: boolean, steady: boolean) {
    this.steady = steady;
    this.flat = flat;
  }

  begin(game: Simulation, viewer: PlayerState, clock: number): void {
    const { map } = game;
    const { radius, minimum, color } = ambientOf(game, viewer, this.flat ? FLAT_LIGHT : undefined);
    this.sides = this.flat ? FLAT_SIDES : map.sky ? OUTDOOR_SIDES : INDOOR_SIDES;
    this.fade = 1 / radius;
    this.minimum = minimum;
    this.ambient = this.flat ? 0xffffff : color;
    this.clock = clock;
    this.nextFrameAt = Infinity;
    this.lights = this.flat ? undefined : lightsOf(game);
    this.lights?.begin(game, this.steady ? 0 : clock);
  }

  /** In place of `begin`: everything is to be in full white light, with no lamps. */
  beginUnlit({ map }: Simulation, clock: number): void {
    this.sides = this.flat ? FLAT_SIDES : map.sky ? OUTDOOR_SIDES : INDOOR_SIDES;
    this.minimum = 1;
    this.ambient = 0xffffff;
    this.clock = clock;
  }

  /** The first tick at which an animated texture or a flickering lamp drawn since `begin` will change. */
  get staleAt(): number {
    return Math.min(
      this.nextFrameAt,
      this.lights?.flickered && !this.steady ? this.nextStep(TICKS_PER_FLICKER) : Infinity,
    );
  }

  /** Where the present frame of a looping texture starts in its texels. */
  frameOf(texture: Texture): number {
    if (texture.frames === 1 || this.flat === true) return 0;
    this.nextFrameAt = Math.min(this.nextFrameAt, this.nextStep(texture.ticksPerFrame));
    return frameStart(texture, frameAt(texture, this.clock));
  }

  moveTo(x: number, y: number, z: number, distance: number): void {
    this.x = x;
    this.y = y;
    this.z = z;
    this.distance = distance;
  }

  /** Lights the point, which is in or on the cell (cellX, cellY), as part of a face. */
  light(cellX: number, cellY: number, face: number): void {
    const { lights, ambient, distance } = this;
    const glow = Math.max(1 - distance * this.fade, this.minimum) * (1 / 255);
    let r = red(ambient) * glow;
    let g = green(ambient) * glow;
    let b = blue(ambient) * glow;
    let exposure = this.sides[face] * ONE;
    if (lights?.sample(cellX, cellY, this) === true) {
      r += lights.red;
      g += lights.green;
      b += lights.blue;
      if (r > 1 || g > 1 || b > 1) {
        const dimming = 1 / Math.max(r, g, b);
        exposure *= (1 + GLARE - GLARE * dimming) * dimming;
      }
    }
    this.r = (r * exposure) | 0;
    this.g = (g * exposure) | 0;
    this.b = (b * exposure) | 0;
  }

  /** The lamps' share of the light on the point. */
  lamps(cellX: number, cellY: number): Lamplight {
    return this.lights?.sample(cellX, cellY, this) ? this.lights : UNLIT;
  }

  private nextStep(ticks: number): number {
    return (Math.floor(this.clock / ticks) + 1) * ticks;
  }
}

/** A texel's colour under a light, as `Shader` gives it. */
export function shade(texel: number, r: number, g: number, b: number): Color {
  // Glowing texels take the same path as the rest. A rare branch would make V8 deoptimise this when it is first taken.
  const own = texel & 0xffffff;
  const outR = (Math.imul(own >> 16, r) + 0x8000) >> 16;
  const outG = (Math.imul((own >> 8) & 255, g) + 0x8000) >> 16;
  const outB = (Math.imul(own & 255, b) + 0x8000) >> 16;
  const lit = (Math.min(outR, 255) << 16) | (Math.min(outG, 255) << 8) | Math.min(outB, 255);
  return texel & GLOW ? own : lit;
}

/** The mip level for a texture that covers `pixels` pixels: the finest whose texels are about a pixel or more. */
export function mipBits(finest: number, pixels: number): number {
  return Math.min(31 - Math.clz32((pixels * 1.25) | 1), finest);
}
