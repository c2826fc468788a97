import { blue, type Color, green, red, rgb } from './color.ts';

/** A texel is 0 when clear, or a colour with one of these flags above it. */
export const OPAQUE = 1 << 24;
/** Drawn at full brightness whatever the light: flames, lava, eyes. */
export const GLOW = 1 << 25;

/** Texels row by row. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly texels: Int32Array;
}

interface Mips {
  readonly bits: number;
  readonly frames: number;
  readonly texels: Int32Array;
  readonly mean: Color;
}

/** Images and their mip levels. They are made when first looked at, since most of a map is out of its first view. */
export class Texture {
  readonly ticksPerFrame: number;
  /** Whether any texel is clear. Sight and light need this before anything is drawn. */
  readonly seeThrough: boolean;
  private readonly paint: () => readonly Image[];
  private made: Mips | undefined = undefined;

  /** Each image that `paint` gives is one frame, and is stretched to a square. */
  constructor(paint: () => readonly Image[], ticksPerFrame: number, seeThrough: boolean) {
    this.paint = paint;
    this.ticksPerFrame = ticksPerFrame;
    this.seeThrough = seeThrough;
  }

  /** The side of the finest level is `1 << bits` texels. */
  get bits(): number {
    return this.mips.bits;
  }

  get frames(): number {
    return this.mips.frames;
  }

  /** Frame after frame; in a frame, mip levels from 1×1 up (see `mipStart`); in a level, column after column. */
  get texels(): Int32Array {
    return this.mips.texels;
  }

  /** The mean colour of the first frame, clear texels left out. */
  get mean(): Color {
    return this.mips.mean;
  }

  /** The four above at once, for code that reads several of them. */
  get mips(): Mips {
    return this.made === undefined ? this.make() : this.made;
  }

  private make(): Mips {
    this.made = makeMips(this.paint());
    return this.made;
  }

  /** The same pattern, with every texel shifted so that its mean colour is `mean`. */
  recoloured(mean: Color): Texture {
    const shift = (texel: number): number => {
      const [r, g, b] = [red, green, blue].map((of) => Math.max(of(texel) + of(mean) - of(this.mean), 0));
      return texel && (texel & ~0xffffff) | rgb(r, g, b);
    };
    const paint = (): Image[] => this.paint().map((image) => ({ ...image, texels: image.texels.map(shift) }));
    return new Texture(paint, this.ticksPerFrame, this.seeThrough);
  }
}

/** Larger images are scaled down to 128×128: a terminal has no more pixels to show them with. */
const MAX_BITS = 7;
/** A coarse texel is drawn when this much of it is. Less than half, or bars and limbs would vanish with distance. */
const COVER = 0.4;

/** Where the level of side `1 << bits` starts in its frame: 1 + 4 + 16 + … texels come before it. */
export const mipStart = (bits: number): number => 0x55555555 & ((1 << (2 * bits)) - 1);

export const frameStart = (texture: Texture, frame: number): number => frame * mipStart(texture.bits + 1);

/** The frame of a looping animation that shows at `clock`, in ticks. */
export const frameAt = (texture: Texture, clock: number): number =>
  Math.floor(clock / texture.ticksPerFrame) % texture.frames;

export function makeTexture(images: readonly Image[], ticksPerFrame = 8): Texture {
  const seeThrough = images.some((image) => image.texels.includes(0));
  return new Texture(() => images, ticksPerFrame, seeThrough);
}

export function plainTexture(color: Color): Texture {
  return makeTexture([{ width: 1, height: 1, texels: Int32Array.of(color | OPAQUE) }]);
}

function makeMips(images: readonly Image[]): Mips {
  const side = Math.max(images[0].width, images[0].height);
  const bits = Math.min(32 - Math.clz32(side - 1), MAX_BITS);
  const texels = new Int32Array(images.length * mipStart(bits + 1));
  for (const [frame, { width, height, texels: source }] of images.entries()) {
    for (let level = 0; level <= bits; level++) {
      const target = texels.subarray(frame * mipStart(bits + 1) + mipStart(level));
      if (width === 1 << level && height === width) transpose(source, target, width);
      else resample(source, width, height, target, 1 << level, COVER);
    }
  }
  const mean = texels.slice(0, 1);
  if (mean[0] === 0) resample(images[0].texels, images[0].width, images[0].height, mean, 1, 0);
  return { bits, frames: images.length, texels, mean: mean[0] & 0xffffff };
}

function transpose(source: Int32Array, target: Int32Array, size: number): void {
  for (let u = 0; u < size; u++) for (let v = 0; v < size; v++) target[u * size + v] = source[v * size + u];
}

/** Fills a `size`-wide square with the means of the parts of an image; clear where less than `cover` is drawn. */
function resample(
  source: Int32Array,
  width: number,
  height: number,
  target: Int32Array,
  size: number,
  cover: number,
): void {
  for (let at = 0; at < size * size; at++) {
    const u = (at / size) | 0;
    const v = at % size;
    const left = ((u * width) / size) | 0;
    const top = ((v * height) / size) | 0;
    const right = Math.max((((u + 1) * width) / size) | 0, left + 1);
    const bottom = Math.max((((v + 1) * height) / size) | 0, top + 1);
    let r = 0;
    let g = 0;
    let b = 0;
    let drawn = 0;
    let glowing = 0;
    for (let y = top; y < bottom; y++) {
      for (let i = y * width + left, end = y * width + right; i < end; i++) {
        const texel = source[i];
        if (texel === 0) continue;
        r += (texel >> 16) & 255;
        g += (texel >> 8) & 255;
        b += texel & 255;
        drawn++;
        glowing += texel & GLOW ? 1 : 0;
      }
    }
    if (drawn === 0 || drawn < cover * (right - left) * (bottom - top)) continue;
    target[at] = rgb(r / drawn, g / drawn, b / drawn) | (glowing * 2 >= drawn ? GLOW : OPAQUE);
  }
}
