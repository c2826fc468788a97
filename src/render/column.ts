import { BOTTOM, EAST, SOUTH, TOP, WEST } from '../world/material.ts';
import { Ray } from '../world/ray.ts';
import { mipStart, OPAQUE, type Texture } from '../world/texture.ts';
import { type Camera, firstPixel } from './camera.ts';
import { EMPTY, type Framebuffer } from './framebuffer.ts';
import { mipBits, type Shader } from './shader.ts';
import { flatBackdrop } from './sky.ts';

/** One pixel column being drawn, front to back: its ray, the rows still open, and how to paint a face into them. */
export class Column {
  readonly ray = new Ray();
  /** The rows from `top` up to `bottom` hold every pixel not yet covered. */
  top = 0;
  bottom = 0;
  /** The length of the ray for each unit of depth. */
  stretch = 0.5;
  /** The top north-west corner that textures are laid from. It follows a moving box. */
  originX = 0.5;
  originY = 0.5;
  originZ = 0.5;
  private start = 0;
  private readonly frame: Framebuffer;
  private readonly camera: Camera;
  private readonly shader: Shader;

  constructor(frame: Framebuffer, camera: Camera, shader: Shader) {
    this.frame = frame;
    this.camera = camera;
    this.shader = shader;
  }

  begin(x: number): void {
    const { camera, frame } = this;
    const sideways = camera.sideways(x);
    this.ray.start(camera.x, camera.y, camera.dx - camera.dy * sideways, camera.dy + camera.dx * sideways);
    this.stretch = Math.sqrt(1 + sideways * sideways);
    this.start = x * frame.height;
    this.top = 0;
    this.bottom = frame.height;
  }

  /** Closes the open rows in from both ends, over pixels that are now covered. */
  narrow(): void {
    const { start } = this;
    const { depth } = this.frame;
    let { top, bottom } = this;
    while (top < bottom && depth[start + top] < EMPTY) top++;
    while (top < bottom && depth[start + bottom - 1] < EMPTY) bottom--;
    this.top = top;
    this.bottom = bottom;
  }

  /** Paints an upright face at `distance`, from height `z0` to `z1`. Its light is taken at `litAt` along the ray. */
  paintSide(texture: Texture, face: number, distance: number, z0: number, z1: number, litAt: number): void {
    const { camera, shader, ray, start } = this;
    const upper = camera.screenY(z1, distance);
    const lower = camera.screenY(z0, distance);
    const from = firstPixel(upper, this.top, this.bottom);
    const to = firstPixel(lower, this.top, this.bottom);
    if (from >= to) return;

    const alongY = face === WEST || face === EAST;
    const along = alongY ? ray.y + ray.dy * distance - this.originY : ray.x + ray.dx * distance - this.originX;
    // A wall seen at a slant is squeezed sideways, and needs a coarser level than its height asks for.
    const slant = Math.min(Math.abs(alongY ? ray.dx : ray.dy) + 0.3, 1);
    const bits = mipBits(texture, (camera.focal / distance) * slant);
    const size = 1 << bits;
    const u = Math.floor((face === WEST || face === SOUTH ? along : -along) * size) & (size - 1);
    const strip = shader.frameOf(texture) + mipStart(bits) + (u << bits);
    const vStep = (distance / camera.focal) * size;
    let v = (this.originZ - z1) * size + (from + 0.5 - upper) * vStep;

    const x = ray.x + ray.dx * litAt;
    const y = ray.y + ray.dy * litAt;
    shader.light(ray.cellX, ray.cellY, x, y, z1, distance * this.stretch, face);
    let { r, g, b } = shader;
    shader.light(ray.cellX, ray.cellY, x, y, z0, distance * this.stretch, face);
    const perRow = 1 / (lower - upper);
    const rStep = (shader.r - r) * perRow;
    const gStep = (shader.g - g) * perRow;
    const bStep = (shader.b - b) * perRow;
    r += rStep * (from + 0.5 - upper);
    g += gStep * (from + 0.5 - upper);
    b += bStep * (from + 0.5 - upper);

    const { color, depth } = this.frame;
    const { texels } = texture;
    const plain = shader.flat ? texture.mean | OPAQUE : 0;
    for (let i = start + from; i < start + to; i++, v += vStep, r += rStep, g += gStep, b += bStep) {
      const texel = texels[strip + (v & (size - 1))];
      if (texel === 0 || depth[i] <= distance) continue;
      color[i] = shader.shade(plain || texel, r, g, b);
      depth[i] = distance;
    }
  }

  /** Paints a top or an underside at height `z`, from `near` to `far` along the ray. */
  paintLevel(texture: Texture, z: number, near: number, far: number): void {
    const { camera, shader, ray, start } = this;
    const below = z < camera.z;
    const from = firstPixel(camera.screenY(z, below ? far : near), this.top, this.bottom);
    const to = firstPixel(camera.screenY(z, below ? near : far), this.top, this.bottom);
    if (from >= to) return;

    const face = below ? TOP : BOTTOM;
    shader.light(ray.cellX, ray.cellY, ray.x + ray.dx * near, ray.y + ray.dy * near, z, near * this.stretch, face);
    const { r, g, b } = shader;
    // Far away a cell is one pixel, and the light at one of its ends will do.
    if (to - from > 1) {
      shader.light(ray.cellX, ray.cellY, ray.x + ray.dx * far, ray.y + ray.dy * far, z, far * this.stretch, face);
    }
    const perCell = 1 / (far - near);
    const rStep = (shader.r - r) * perCell;
    const gStep = (shader.g - g) * perCell;
    const bStep = (shader.b - b) * perCell;

    const { color, depth, height } = this.frame;
    const { texels } = texture;
    const frame = shader.frameOf(texture);
    const { focal, horizon } = camera;
    const drop = (camera.z - z) * focal;
    const x = ray.x - this.originX;
    const y = ray.y - this.originY;
    for (let row = from; row < to; row++) {
      const offset = row + 0.5 - horizon;
      const distance = drop / offset;
      if (depth[start + row] <= distance) continue;
      // A cell here is focal / distance pixels wide and offset / distance high. The level suits their geometric mean.
      const bits = mipBits(texture, Math.sqrt(focal * Math.abs(offset)) / distance);
      const size = 1 << bits;
      const u = Math.floor((x + ray.dx * distance) * size) & (size - 1);
      const v = Math.floor((y + ray.dy * distance) * size) & (size - 1);
      const texel = texels[frame + mipStart(bits) + (u << bits) + v];
      if (texel === 0) continue;
      const along = distance - near;
      color[start + row] = shader.flat
        ? flatBackdrop(below, row, height)
        : shader.shade(texel, r + rStep * along, g + gStep * along, b + bStep * along);
      depth[start + row] = distance;
    }
  }
}
