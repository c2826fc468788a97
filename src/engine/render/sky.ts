import { type Color, luma, mix, scale } from '../world/color.ts';
import { length } from '../world/math.ts';
import { hash } from '../world/random.ts';
import type { Ray } from '../world/ray.ts';
import type { Sky } from '../world/weather.ts';
import type { Camera } from './camera.ts';
import { EMPTY, type Framebuffer } from './framebuffer.ts';
import { CLOUD } from './surfaces.ts';

/** Clouds are squares on a sheet that repeats after this many. It is too high for walking to move it. */
const SHEET = 32;
/** The sheet's height, in squares. */
const CLOUD_HEIGHT = 3.5;
/** Clouds fade out below this slope. */
const CLOUD_BASE = 0.07;
/** Clouds that are more squares away than this are too small and faint to draw in ASCII. */
const OUTLINED_CLOUDS = 22;

/** Which squares of the sheet are cloud. It is made when a sky is first drawn. */
let cloudSheet: Uint8Array | undefined;

/** With `--flat`: black above, and a grey below that brightens toward the bottom of the view. */
export function flatBackdrop(below: boolean, row: number, height: number): Color {
  return below ? scale(0x323232, row / height) : 0;
}

/** What shows where a ray meets nothing: the sky, or darkness. */
export class Backdrop {
  /** For each row, its colour clear and clouded. */
  readonly clear: Int32Array;
  private readonly clouded: Int32Array;
  private readonly frame: Framebuffer;
  private readonly camera: Camera;

  constructor(frame: Framebuffer, camera: Camera) {
    this.frame = frame;
    this.camera = camera;
    this.clear = new Int32Array(frame.height);
    this.clouded = new Int32Array(frame.height);
  }

  begin(sky: Sky | undefined, flat: boolean): void {
    const { horizon, focalY, height } = this.camera;
    for (let row = 0; row < height; row++) {
      const slope = (horizon - row - 0.5) / focalY;
      if (flat || !sky) {
        this.clear[row] = this.clouded[row] = flatBackdrop(flat && slope < 0, row, height);
        continue;
      }
      cloudSheet ??= makeClouds();
      const cloud = mix(sky.horizon, 0xffffff, luma(sky.horizon) / 255);
      this.clear[row] = mix(sky.horizon, sky.zenith, Math.max(slope, 0) / (Math.abs(slope) + 0.22));
      this.clouded[row] = mix(
        this.clear[row],
        cloud,
        Math.min(Math.max(slope - CLOUD_BASE, 0) * 4, 0.8) * (sky.clouds ?? 1),
      );
    }
  }

  /** Fills the pixels of a column that are still uncovered, between two rows. */
  paint(x: number, ray: Ray, top: number, bottom: number): void {
    const { color, depth, height, surfaces } = this.frame;
    const { horizon, focalY } = this.camera;
    const { clear, clouded } = this;
    const clouds = cloudSheet;
    for (let row = top, i = x * height + top; row < bottom; row++, i++) {
      if (depth[i] < EMPTY) continue;
      color[i] = clear[row];
      if (!clouds || clouded[row] === clear[row]) continue;
      const distance = (CLOUD_HEIGHT * focalY) / (horizon - row - 0.5);
      const square =
        (Math.floor(ray.dy * distance) & (SHEET - 1)) * SHEET + (Math.floor(ray.dx * distance) & (SHEET - 1));
      if (!clouds[square]) continue;
      color[i] = clouded[row];
      if (surfaces !== undefined && distance < OUTLINED_CLOUDS) surfaces.tags[i] = CLOUD;
    }
  }
}

/** Coarse noise makes the banks, and fine noise frays their edges. */
function makeClouds(): Uint8Array {
  return Uint8Array.from({ length: SHEET * SHEET }, (_, square) => {
    const x = square % SHEET;
    const y = Math.floor(square / SHEET);
    const banks = hash(x >> 2, y >> 2, 1) + hash(((x + 2) % SHEET) >> 2, ((y + 2) % SHEET) >> 2, 2);
    return banks + 0.3 * hash(x, y, 3) > 1.5 ? 1 : 0;
  });
}

/** Fades everything drawn into the horizon's colour, wholly so at `sight` cells. `horizons` gives each column its own. */
export function addHaze(
  { width, height, color, depth }: Framebuffer,
  camera: Camera,
  sky: Sky,
  sight: number,
  horizons?: Int32Array,
): void {
  // Red and blue are blended in one multiplication, green in another. Shares are in 128ths, to stay within 31 bits.
  for (let x = 0; x < width; x++) {
    const horizon = horizons === undefined ? sky.horizon : horizons[x];
    const redBlue = horizon & 0xff00ff;
    const green = horizon & 0x00ff00;
    const rate = length(1, camera.sideways(x)) / sight;
    for (let i = x * height; i < (x + 1) * height; i++) {
      if (depth[i] === EMPTY) continue;
      const far = depth[i] * rate;
      const haze = far < 1 ? (far * (32 + 96 * far)) | 0 : 128;
      color[i] =
        (((Math.imul(color[i] & 0xff00ff, 128 - haze) + Math.imul(redBlue, haze)) >> 7) & 0xff00ff) |
        (((Math.imul(color[i] & 0x00ff00, 128 - haze) + Math.imul(green, haze)) >> 7) & 0x00ff00);
    }
  }
}
