import { type Color, mix } from '../world/color.ts';
import type { SurfaceBuffer } from './surfaces.ts';

/** The depth of a pixel that nothing covers yet. */
export const EMPTY = 1e9;

/** More pixels than any screen is high. Tables by row are constants of this size, which V8 reads with fewer checks. */
export const MAX_HEIGHT = 1 << 14;

/** Pixels are stored column by column, as they are drawn: (x, y) is at `x × height + y`. */
export class Framebuffer {
  readonly width: number;
  readonly height: number;
  /** A pixel's width over its height, as shown. */
  readonly aspect: number;
  /** 0xRRGGBB. */
  readonly color: Int32Array;
  readonly depth: Float32Array;
  /** For each column, a depth that none of its pixels is beyond. */
  readonly farthest: Float32Array;
  /** Recorded only if it is set: what each pixel shows, for the ASCII picture. */
  surfaces: SurfaceBuffer | undefined = undefined;
  /** Recorded only if it is set: the id of the thing or player that each pixel shows, or 0. */
  ids: Int32Array | undefined = undefined;

  constructor(width: number, height: number, aspect = 1) {
    this.width = width;
    this.height = height;
    this.aspect = aspect;
    this.color = new Int32Array(width * height);
    this.depth = new Float32Array(width * height);
    this.farthest = new Float32Array(width);
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  // None of these checks its bounds.

  get(x: number, y: number): Color {
    return this.color[x * this.height + y];
  }

  set(x: number, y: number, color: Color): void {
    this.color[x * this.height + y] = color;
  }

  /** Moves a pixel a share of the way to a colour. */
  tint(x: number, y: number, color: Color, share: number): void {
    this.set(x, y, mix(this.get(x, y), color, share));
  }

  /** From the top left pixel up to, but not including, `right` and `bottom`. */
  fill(left: number, top: number, right: number, bottom: number, color: Color): void {
    for (let x = left; x < right; x++) for (let y = top; y < bottom; y++) this.set(x, y, color);
  }
}
