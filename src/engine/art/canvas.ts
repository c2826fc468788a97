import { blue, type Color, green, red, rgb } from '../world/color.ts';
import { hash } from '../world/random.ts';
import type { Image } from '../world/texture.ts';
import { drawing, type Palette, texel } from './pixels.ts';

/** A paint that erases. */
export const CLEAR = -1;

/** A colour some steps lighter (toward yellow) or darker (toward violet), as a pixel artist shifts a ramp's hue. */
export function tone(color: Color, steps: number): Color {
  const [r, g, b] = steps > 0 ? [0.16, 0.16, 0.1] : [0.18, 0.19, 0.14];
  return rgb(red(color) * (1 + r * steps), green(color) * (1 + g * steps), blue(color) * (1 + b * steps));
}

/** A row of masonry: its height, where its first block starts, and the blocks' widths. */
export type Course = readonly [height: number, left: number, ...widths: number[]];

export type Pixel = readonly [x: number, y: number];

/**
 * A square image to paint on, lit from the top left. Whatever runs off one edge comes back at the other, so that it
 * tiles. Features that start on even texels stay sharp in the next mip level, which is the one most often seen.
 */
export class Canvas implements Image {
  readonly width: number;
  readonly height: number;
  readonly texels: Int32Array;

  /** `side` is a power of two. */
  constructor(background = CLEAR, side = 32) {
    this.width = side;
    this.height = side;
    this.texels = new Int32Array(side * side).fill(background === CLEAR ? 0 : texel(background));
  }

  private index(x: number, y: number): number {
    return (y & (this.height - 1)) * this.width + (x & (this.width - 1));
  }

  rect(left: number, top: number, width: number, height: number, paint: number): this {
    const value = paint === CLEAR ? 0 : texel(paint);
    const start = left & (this.width - 1);
    const overhang = start + width - this.width;
    for (let y = top; y < top + height; y++) {
      const row = this.index(0, y);
      this.texels.fill(value, row + start, row + Math.min(start + width, this.width));
      if (overhang > 0) this.texels.fill(value, row, row + overhang);
    }
    return this;
  }

  /** A rectangle that stands out by `relief` tones, or is sunk when that is negative. */
  bevel(left: number, top: number, width: number, height: number, color: Color, relief = 1): this {
    return this.rect(left, top, width, height, tone(color, -relief))
      .rect(left, top, width - 1, height - 1, tone(color, relief))
      .rect(left + 1, top + 1, width - 2, height - 2, color);
  }

  /** The centre is measured between texels: (16, 16) is the middle of the canvas. */
  oval(x: number, y: number, radiusX: number, radiusY: number, paint: number): this {
    for (let row = Math.round(y - radiusY); row < y + radiusY - 0.5; row++) {
      const rise = (row + 0.5 - y) / radiusY;
      const reach = radiusX * Math.sqrt(1 - rise * rise);
      this.rect(Math.round(x - reach), row, Math.round(x + reach) - Math.round(x - reach), 1, paint);
    }
    return this;
  }

  disc(x: number, y: number, radius: number, paint: number): this {
    return this.oval(x, y, radius, radius, paint);
  }

  /** A disc shaded as a sphere. */
  ball(x: number, y: number, radius: number, color: Color, relief = 1): this {
    return this.disc(x, y, radius, tone(color, -relief))
      .disc(x - radius * 0.1, y - radius * 0.2, radius * 0.8, color)
      .oval(x - radius * 0.25, y - radius * 0.45, radius * 0.45, radius * 0.35, tone(color, relief));
  }

  /** Straight strokes through the points x, y, x, y, … with a square brush. */
  line(points: readonly number[], brush: number, paint: number): this {
    for (let i = 2; i < points.length; i += 2) {
      const [x, y] = [points[i - 2], points[i - 1]];
      const [dx, dy] = [points[i] - x, points[i + 1] - y];
      const steps = Math.max(Math.abs(dx), Math.abs(dy));
      for (let step = 0; step <= steps; step++) {
        this.rect(Math.round(x + (dx * step) / steps), Math.round(y + (dy * step) / steps), brush, brush, paint);
      }
    }
    return this;
  }

  /** Lays a drawing over the picture, each character `zoom` texels square. */
  stamp(left: number, top: number, rows: readonly string[], palette: Palette, zoom = 1): this {
    const { width, height, texels } = drawing(rows, palette);
    for (let at = 0; at < width * height; at++) {
      if (texels[at] === 0) continue;
      this.rect(left + (at % width) * zoom, top + Math.floor(at / width) * zoom, zoom, zoom, texels[at]);
    }
    return this;
  }

  /** Bevelled blocks from the top down. The background shows between them as mortar. */
  courses(courses: readonly Course[], colors: readonly Color[], relief = 1): this {
    let top = 0;
    let count = 0;
    for (const [height, start, ...widths] of courses) {
      let left = start;
      for (const width of widths) {
        const color = colors[count++ % colors.length];
        this.bevel(left, top, width - 1, height - 1, color, relief);
        // One worn patch keeps a large block from looking blank up close.
        const x = left + 2 + 2 * Math.floor((hash(left, top) * (width - 8)) / 2);
        if (height > 8 && width > 8) {
          const worn = tone(color, -0.4 * relief);
          this.rect(x, top + height - 4, 4, 2, worn).rect(x + 2, top + height - 6, 2, 2, worn);
        }
        left += width;
      }
      top += height;
    }
    return this;
  }

  /** Bevelled Voronoi cells round the given centres. The background shows in the `gap` between them. */
  cobbles(centres: readonly Pixel[], colors: readonly Color[], gap: number, relief = 1): this {
    const ramps = colors.map((color) => [relief, 0, -relief].map((steps) => texel(tone(color, steps))));
    const half = this.width / 2;
    const mask = this.width - 1;
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) {
        let nearest = Infinity;
        let second = Infinity;
        let cell = 0;
        let facing = 0;
        for (let i = 0; i < centres.length; i++) {
          const dx = ((x - centres[i][0] + half) & mask) - half;
          const dy = ((y - centres[i][1] + half) & mask) - half;
          const squared = dx * dx + dy * dy;
          if (squared < nearest) {
            second = nearest;
            nearest = squared;
            cell = i;
            facing = dx + 2 * dy;
          } else if (squared < second) second = squared;
        }
        const inset = Math.sqrt(second) - Math.sqrt(nearest) - gap;
        if (inset < 0) continue;
        this.texels[y * this.width + x] = ramps[cell % ramps.length][inset > 2.6 ? 1 : facing < 0 ? 0 : 2];
      }
    }
    return this;
  }
}
