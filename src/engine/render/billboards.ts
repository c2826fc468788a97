import type { Simulation } from '../sim/game.ts';
import type { Pose } from '../sim/map.ts';
import { spriteOf } from '../sim/map.ts';
import { FIGURES, type PlayerState } from '../sim/player.ts';
import { WEST } from '../world/material.ts';
import { bearing, length, wrap } from '../world/math.ts';
import type { Action, Sprite } from '../world/sprite.ts';
import { frameAt, frameStart, mipStart, type Texture } from '../world/texture.ts';
import { type Camera, firstPixel } from './camera.ts';
import { type Framebuffer, MAX_HEIGHT } from './framebuffer.ts';
import { mipBits, ONE, type Shader, shade } from './shader.ts';
import { roleOf, type SpriteRole } from './surfaces.ts';

/** Anything nearer is not drawn: it would fill the view with a few texels, and at depth 0 has no size at all. */
const NEAREST = 0.3;
/** The largest size of any sprite, in cells. It is assumed for a sprite whose art is not yet made. */
const LARGEST = 2;
/** Ticks for which a wounded thing or player flashes. */
const FLASH = 6;

/** For each row, the texel of its column that the billboard being painted shows there. */
const texelOf = new Int32Array(MAX_HEIGHT);

/** A thing or a player. */
interface Billboard extends Omit<Pose, 'pitch'> {
  readonly id: number;
  readonly action: Action;
  readonly since: number;
  readonly hurtAt: number;
}

/** The frame of an action that plays once, `elapsed` ticks after it began. */
export const frameOnce = (texture: Texture, elapsed: number): number =>
  Math.min(Math.floor(elapsed / texture.ticksPerFrame), texture.frames - 1);

/** Draws things and players as pictures that face the camera. The depth buffer sorts them, so their order is free. */
export class Billboards {
  private readonly frame: Framebuffer;
  private readonly camera: Camera;
  private readonly shader: Shader;

  constructor(frame: Framebuffer, camera: Camera, shader: Shader) {
    this.frame = frame;
    this.camera = camera;
    this.shader = shader;
  }

  /** `reach` is the length of the frame's longest ray: nothing beyond it can show. */
  draw(game: Simulation, viewer: PlayerState, reach: number): void {
    const { camera } = this;
    game.things.regions.around(camera.x, camera.y, reach, (things) => {
      for (const thing of things) {
        if (!this.isAhead(thing, reach)) continue;
        const { sprite, size } = thing.traits;
        if (sprite === undefined || !this.mayShow(thing, size ?? LARGEST)) continue;
        const art = spriteOf(game, sprite);
        if (size === undefined && !this.mayShow(thing, art.size)) continue;
        this.drawBillboard(game, thing, roleOf(thing), art, size);
      }
    });
    for (const other of game.players) {
      if (other === viewer || !this.isAhead(other, reach) || !this.mayShow(other, 1)) continue;
      this.drawBillboard(game, other, 'person', spriteOf(game, `player-${other.number % FIGURES}`));
    }
  }

  /** Whether a billboard is in front of the camera, and within `reach` of it. */
  private isAhead({ x, y }: Billboard, reach: number): boolean {
    const { camera } = this;
    return camera.depthOf(x, y) >= NEAREST && length(x - camera.x, y - camera.y) <= reach;
  }

  /** Whether any pixel of its square is farther away than it is. This avoids painting the art of things behind walls. */
  private mayShow({ x, y, z }: Billboard, size: number): boolean {
    const { camera } = this;
    const { width, height, depth, farthest } = this.frame;
    const distance = camera.depthOf(x, y);
    const middle = camera.screenX(x, y, distance);
    const half = (size * camera.focalX) / distance / 2;
    const top = firstPixel(camera.screenY(z + size, distance), 0, height);
    const bottom = firstPixel(camera.screenY(z, distance), 0, height);
    const right = firstPixel(middle + half, 0, width);
    for (let column = firstPixel(middle - half, 0, width); column < right; column++) {
      if (farthest[column] < distance) continue;
      for (let i = column * height + top; i < column * height + bottom; i++) if (depth[i] > distance) return true;
    }
    return false;
  }

  private drawBillboard(
    { ticks }: Simulation,
    billboard: Billboard,
    role: SpriteRole,
    sprite: Sprite,
    size = sprite.size,
  ): void {
    const { camera, shader } = this;
    const { x, y, z, action } = billboard;
    const view = Math.round(wrap(billboard.angle - bearing(camera.x - x, camera.y - y)) / 45) & 7;
    const texture = sprite.texture(action, view);
    const frame = action === 'walk' ? frameAt(texture, ticks) : frameOnce(texture, ticks - billboard.since);
    const start = action === 'stand' ? shader.frameOf(texture) : frameStart(texture, frame);

    shader.moveTo(x, y, z + Math.min(size, 1) / 2, length(x - camera.x, y - camera.y));
    shader.light(Math.floor(x), Math.floor(y), WEST);
    if (ticks < billboard.hurtAt + FLASH && !shader.steady)
      [shader.r, shader.g, shader.b] = [4 * ONE, ONE >> 1, ONE >> 1];
    const distance = camera.depthOf(x, y);
    const pixels = (size * camera.focalY) / distance;
    const left = camera.screenX(x, y, distance) - pixels / this.frame.aspect / 2;
    const top = camera.screenY(z + size, distance);
    this.paint(billboard.id, texture, start, left, top, pixels, distance);
    this.frame.surfaces?.sprites.push({
      // The dead are no threat, and must not look like one.
      role: action === 'die' ? 'scenery' : role,
      texture,
      start,
      left,
      top,
      width: pixels / this.frame.aspect,
      height: pixels,
      depth: distance,
      light: { r: shader.r, g: shader.g, b: shader.b },
    });
  }

  /** Paints a square `pixels` high, wherever it is nearer than what is there. */
  private paint(
    id: number,
    texture: Texture,
    start: number,
    left: number,
    top: number,
    pixels: number,
    distance: number,
  ): void {
    const { width, height, aspect, color, depth, farthest, ids } = this.frame;
    const { r, g, b } = this.shader;
    const { texels } = texture;
    // Sprites are recognised by their small features, so they keep a finer level than a wall would.
    const bits = mipBits(texture.bits, pixels * 1.2);
    const last = (1 << bits) - 1;
    const step = (1 << bits) / pixels;
    const from = firstPixel(top, 0, height);
    const to = firstPixel(top + pixels, 0, height);
    const right = firstPixel(left + pixels / aspect, 0, width);
    for (let y = from; y < to; y++) texelOf[y] = Math.min(((y + 0.5 - top) * step) | 0, last);
    for (let x = firstPixel(left, 0, width); x < right; x++) {
      if (farthest[x] < distance) continue;
      const strip = start + mipStart(bits) + (Math.min(((x + 0.5 - left) * aspect * step) | 0, last) << bits);
      for (let y = from; y < to; y = (y + 1) | 0) {
        const texel = texels[(strip + texelOf[y]) | 0];
        if (texel === 0) continue;
        const i = (Math.imul(x, height) + y) | 0;
        if (depth[i] <= distance) continue;
        color[i] = shade(texel, r, g, b);
        depth[i] = distance;
        if (ids !== undefined) ids[i] = id;
      }
    }
  }
}
