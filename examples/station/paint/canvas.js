// A few drawing tools for the game's art. Colours are 0xRRGGBB.

import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';

const channels = (color) => [color >> 16, (color >> 8) & 255, color & 255];
const pack = (values) => values.reduce((all, value) => all * 256 + Math.max(0, Math.min(255, Math.round(value))), 0);

export const shade = (color, by) => pack(channels(color).map((value) => value * by));
export const mix = (a, b, share) => pack(channels(a).map((value, i) => value + (channels(b)[i] - value) * share));

/** From 0 to 1, and always the same for a place. */
export function noise(x, y) {
  const bits = Math.imul(Math.imul(x + 17, 374761393) ^ Math.imul(y + 31, 668265263), 1274126177);
  return (Math.imul(bits ^ (bits >>> 15), 2246822519) >>> 0) / 2 ** 32;
}

export class Canvas {
  constructor(width, height = width) {
    Object.assign(this, { width, height, pixels: new Array(width * height) });
  }

  /** `color` may be a function of the place and the colour that is there. Where it is undefined, the picture is clear. */
  rect(left, top, width, height, color) {
    for (let y = Math.max(top, 0); y < Math.min(top + height, this.height); y++)
      for (let x = Math.max(left, 0); x < Math.min(left + width, this.width); x++) {
        const i = y * this.width + x;
        this.pixels[i] = typeof color === 'function' ? color(x, y, this.pixels[i]) : color;
      }
    return this;
  }

  fill(color) {
    return this.rect(0, 0, this.width, this.height, color);
  }

  /** A raised plate, lit from the top left. */
  plate(left, top, width, height, color) {
    this.rect(left, top, width, height, shade(color, 0.55));
    this.rect(left, top, width - 1, height - 1, shade(color, 1.25));
    return this.rect(left + 1, top + 1, width - 2, height - 2, color);
  }

  disc(middleX, middleY, radius, color) {
    return this.fill((x, y, old) => (Math.hypot(x + 0.5 - middleX, y + 0.5 - middleY) < radius ? color : old));
  }

  /** A convex shape. Its corners go clockwise, as x, y, x, y and so on. */
  polygon(color, ...corners) {
    const isInside = (x, y) =>
      corners.every((_, i) => {
        const [x1, y1, x2, y2] = [0, 1, 2, 3].map((step) => corners[(i + step) % corners.length]);
        return i % 2 === 1 || (x2 - x1) * (y - y1) >= (y2 - y1) * (x - x1);
      });
    return this.fill((x, y, old) => (isInside(x + 0.5, y + 0.5) ? color : old));
  }

  /** Draws another canvas on this one. */
  stamp(other, left, top) {
    const { width, height, pixels } = other;
    return this.rect(left, top, width, height, (x, y, old) => pixels[(y - top) * width + x - left] ?? old);
  }

  save(name) {
    const image = new PNG({ width: this.width, height: this.height });
    this.pixels.forEach((color, i) => {
      if (color !== undefined) image.data.writeUInt32BE(color * 256 + 255, 4 * i);
    });
    writeFileSync(
      new URL(`../art/${name}.png`, import.meta.url),
      PNG.sync.write(image, { filterType: 0, deflateStrategy: 0 }),
    );
  }
}

/** Rows of equal squares as one picture. */
export function sheet(rows) {
  const size = rows[0][0].width;
  const all = new Canvas(size * rows[0].length, size * rows.length);
  for (const [y, row] of rows.entries()) for (const [x, square] of row.entries()) all.stamp(square, x * size, y * size);
  return all;
}

/** A part of a model. Its points are [right, up, toward the viewer], in a cube of side 1 whose floor is at 0. */
export const ball = (at, radius, color, glows = false) => [{ at, radius, color, glows }];

export const limb = (from, to, radius, color, endRadius = radius) =>
  Array.from({ length: 25 }, (_, i) => ({
    at: from.map((value, axis) => value + ((to[axis] - value) * i) / 24),
    radius: radius + ((endRadius - radius) * i) / 24,
    color,
  }));

/** Draws a model of balls and limbs, turned by some degrees to face the viewer's left. */
export function model(size, parts, degrees = 0) {
  const canvas = new Canvas(size);
  const depths = new Array(size * size).fill(-Infinity);
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  for (const { at, radius, color, glows } of parts.flat(Infinity)) {
    const [middleX, middleY] = [(0.5 + at[0] * cos - at[2] * sin) * size, (1 - at[1]) * size];
    const reach = radius * size;
    const side = Math.ceil(2 * reach) + 1;
    canvas.rect(Math.floor(middleX - reach), Math.floor(middleY - reach), side, side, (x, y, old) => {
      const [right, down] = [(x + 0.5 - middleX) / reach, (y + 0.5 - middleY) / reach];
      const out = Math.sqrt(1 - right * right - down * down);
      const depth = at[0] * sin + at[2] * cos + out * radius;
      if (!(depth > depths[y * size + x])) return old;
      depths[y * size + x] = depth;
      const light = Math.max(0, 0.7 * out - 0.45 * right - 0.55 * down);
      return glows ? color : shade(color, 0.4 + Math.round(light * 5) * 0.14);
    });
  }
  return canvas;
}
