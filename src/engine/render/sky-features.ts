// What a sky may have besides its gradient and clouds: stars, a sun with its glow, and an image. They are all
// infinitely far away, so only the direction of a pixel matters.

import { SUN_DOWN } from '../sim/atmosphere.ts';
import { type Color, luma, mix } from '../world/color.ts';
import { bearing, clamp, cos, length, sin, turnTo } from '../world/math.ts';
import { hash } from '../world/random.ts';
import { type Image, OPAQUE } from '../world/texture.ts';
import type { Sky, SkyImage, Sun } from '../world/weather.ts';
import type { Camera } from './camera.ts';
import { EMPTY, type Framebuffer } from './framebuffer.ts';
import { skyTag } from './surfaces.ts';

const DEGREES = 180 / Math.PI;

/** In the whole sky. A view holds about one in fifteen. */
const STARS = 2200;
const STAR_COLORS: readonly Color[] = [0xffffff, 0xffffff, 0xc0d4ff, 0xffe4c0];
/** For each star: its unit direction, and its brightness. Most are faint. */
let stars: Float32Array | undefined;

function makeStars(): Float32Array {
  const made = new Float32Array(4 * STARS);
  for (let star = 0; star < STARS; star++) {
    const [z, angle, rank] = [2 * hash(star, 1) - 1, 360 * hash(star, 2), hash(star, 3)];
    const radius = Math.sqrt(1 - z * z);
    made.set([radius * cos(angle), radius * sin(angle), z, 0.22 + 0.78 * rank * rank * rank], 4 * star);
  }
  return made;
}

/** The arctangent in degrees, tabulated over t / (1 + |t|), which runs from −1 to 1. */
const STEPS = 8192;
let arctangents: Float32Array | undefined;

function arctangent(slope: number): number {
  arctangents ??= Float32Array.from({ length: STEPS }, (_, step) => {
    const squeezed = (2 * step + 1) / STEPS - 1;
    return turnTo(0, bearing(1 - Math.abs(squeezed), squeezed));
  });
  return arctangents[((slope / (1 + Math.abs(slope)) + 1) * (STEPS / 2)) | 0];
}

/** An image at half its size. A texel is clear if more than two of the four that it stands for are. */
function halve({ width, height, texels }: Image): Image {
  const half = { width: width >> 1, height: height >> 1, texels: new Int32Array((width >> 1) * (height >> 1)) };
  const mean = (a: number, b: number): number => (a && b ? mix(a, b, 0.5) | OPAQUE : a || b);
  for (let y = 0, i = 0; y < half.height; y++) {
    for (let x = 0, from = 2 * y * width; x < half.width; x++, i++, from += 2) {
      const [a, b, c, d] = [texels[from], texels[from + 1], texels[from + width], texels[from + width + 1]];
      if (Number(!a) + Number(!b) + Number(!c) + Number(!d) <= 2) half.texels[i] = mean(mean(a, b), mean(c, d));
    }
  }
  return half;
}

const halves = new WeakMap<Image, Image>();

/** The largest of an image's mip levels that is at most `width` texels wide. */
function levelOf(image: Image, width: number): Image {
  if (image.width <= width || image.width < 2 || image.height < 2) return image;
  const half = halves.get(image) ?? halve(image);
  halves.set(image, half);
  return levelOf(half, width);
}

export const hasFeatures = (sky: Sky): boolean => Boolean(sky.stars || sky.image || sky.sun);

/** Paints over the pixels that show the plain sky. */
export class SkyFeatures {
  /** For each column, the colour of the sky at the horizon, which distant things fade into. */
  readonly horizons: Int32Array;
  private readonly frame: Framebuffer;
  private readonly camera: Camera;

  constructor(frame: Framebuffer, camera: Camera) {
    this.frame = frame;
    this.camera = camera;
    this.horizons = new Int32Array(frame.width);
  }

  /** `clear` is each row's colour where there is no cloud. */
  paint(sky: Sky, image: SkyImage | undefined, clear: Int32Array): void {
    this.horizons.fill(sky.horizon);
    if (sky.stars) this.paintStars(sky, sky.stars, clear);
    if (sky.sun && sky.sun.height > SUN_DOWN) this.paintSun(sky.sun);
    if (sky.image && image) this.paintImage(image, sky.image, clear);
  }

  private paintStars(sky: Sky, amount: number, clear: Int32Array): void {
    const { camera, frame } = this;
    const { width, height, color, depth, surfaces } = frame;
    stars ??= makeStars();
    // Only in space, where the horizon is black, are there stars below it.
    const lowest = luma(sky.horizon) < 16 ? -1 : 0.03;
    // A star is one pixel, unless pixels are very small.
    const size = Math.ceil(width / 400);
    for (let star = 0; star < 4 * STARS; star += 4) {
      const ahead = stars[star] * camera.dx + stars[star + 1] * camera.dy;
      if (ahead < 0.05 || stars[star + 2] < lowest) continue;
      const left = Math.floor(camera.screenX(camera.x + stars[star], camera.y + stars[star + 1], ahead));
      const top = Math.floor(camera.screenY(camera.z + stars[star + 2], ahead));
      const brightness = stars[star + 3] * amount;
      for (let x = Math.max(left, 0); x < Math.min(left + size, width); x++) {
        for (let row = Math.max(top, 0); row < Math.min(top + size, height); row++) {
          const i = x * height + row;
          if (depth[i] !== EMPTY || color[i] !== clear[row]) continue;
          color[i] = mix(color[i], STAR_COLORS[(star >> 2) & 3], brightness);
          if (brightness > 0.25) surfaces?.stars.push({ pixel: i, brightness });
        }
      }
    }
  }

  /** The glow is a band along the horizon on the sun's side, and a halo round the sun. The horizon cuts off the disc. */
  private paintSun(sun: Sun): void {
    const { camera, horizons } = this;
    const { width, height, color, depth, surfaces } = this.frame;
    const strength = Math.min(1 - sun.height / SUN_DOWN, 1);
    const band = strength * clamp(1.25 - sun.height / 32, 0, 1);
    const [sunAcross, sunUp] = [cos(sun.height), sin(sun.height)];
    const radius = sun.size / 2;
    const pixelDegrees = DEGREES / camera.focalY;
    for (let x = 0; x < width; x++) {
      const sideways = camera.sideways(x);
      const facing = cos(this.angleOf(x) - sun.angle);
      const side = (1 + facing) / 2;
      const side4 = side * side * side * side;
      const across = band * (0.25 * side + 0.7 * side4 * side4);
      const perRow = 1 / (camera.focalY * length(1, sideways));
      // Row −1 stands for the horizon itself.
      for (let row = -1, i = x * height - 1; row < height; row++, i++) {
        if (row >= 0 && depth[i] !== EMPTY) continue;
        const slope = row < 0 ? 0 : Math.max((camera.horizon - row - 0.5) * perRow, 0);
        const cosine = (facing * sunAcross + slope * sunUp) / length(1, slope);
        // The chord, which near the sun is as good as the angle.
        const degrees = Math.sqrt(Math.max(2 - 2 * cosine, 0)) * DEGREES;
        const halo = strength / (1 + (degrees * degrees) / (sun.size * sun.size));
        const glow = Math.min(across / (1 + 30 * slope * slope) + 0.6 * halo, 1);
        const lit = mix(mix(row < 0 ? horizons[x] : color[i], sun.glow, glow), sun.color, 0.75 * halo * halo);
        if (row < 0) {
          horizons[x] = lit;
          continue;
        }
        const disc = slope > 0 ? clamp((radius - degrees) / pixelDegrees + 0.5, 0, 1) : 0;
        color[i] = disc > 0 ? mix(lit, sun.color, disc) : lit;
        if (surfaces === undefined || slope === 0 || (glow < 0.6 && disc < 0.5)) continue;
        surfaces.tags[i] = skyTag(disc >= 0.5 ? 'O' : glow > 0.85 ? '-' : '.');
      }
    }
  }

  /** The image is a panorama with square texels, whose middle column lies to the east. */
  private paintImage({ image: whole, repeat, horizon }: SkyImage, opacity: number, clear: Int32Array): void {
    const { camera } = this;
    const { width, height, color, depth, surfaces } = this.frame;
    const image = levelOf(whole, (1.5 * 2 * Math.PI * camera.focalX) / repeat);
    const rowsPerDegree = (whole.width * repeat * image.height) / (360 * whole.height);
    for (let x = 0; x < width; x++) {
      const u = Math.floor((((this.angleOf(x) * repeat) / 360 + 0.5) % 1) * image.width);
      const perRow = 1 / (camera.focalY * length(1, camera.sideways(x)));
      for (let row = 0, i = x * height; row < height; row++, i++) {
        if (depth[i] !== EMPTY) continue;
        const v = horizon * image.height - arctangent((camera.horizon - row - 0.5) * perRow) * rowsPerDegree;
        const texel = v >= 0 && v < image.height ? image.texels[(v | 0) * image.width + u] : 0;
        if (texel === 0) continue;
        color[i] = mix(color[i], texel & 0xffffff, opacity);
        if (surfaces === undefined) continue;
        // Only what stands out from the plain sky gets a character, or a bright sky would be a wall of them.
        const contrast = Math.abs(luma(color[i]) - luma(clear[row]));
        surfaces.tags[i] = skyTag(contrast < 16 ? ' ' : contrast < 56 ? '.' : contrast < 120 ? '+' : '#');
      }
    }
  }

  /** The direction of a column's ray, from 0 up to 360. */
  private angleOf(x: number): number {
    const { dx, dy } = this.camera;
    const sideways = this.camera.sideways(x);
    return bearing(dx - dy * sideways, dy + dx * sideways);
  }
}
