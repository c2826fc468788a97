// Adds players' flashlights to a frame. The usual light is worked out at the corners of blocks, which is too coarse for
// a round beam, and a dark pixel has lost its texture. So the pixels in a beam are painted a second time in their own
// colours, and each is blended toward that. A frame with no flashlight in it pays nothing.

import { type Beam, beamOf, DEFAULT_FLASHLIGHT } from '../sim/flashlight.ts';
import type { Simulation } from '../sim/game.ts';
import type { PlayerState } from '../sim/player.ts';
import { sees } from '../sim/vision.ts';
import { blue, type Color, green, red } from '../world/color.ts';
import { distance } from '../world/math.ts';
import { Billboards } from './billboards.ts';
import { drawBlocks } from './blocks.ts';
import type { Camera } from './camera.ts';
import { ColumnPainter } from './column.ts';
import { EMPTY, Framebuffer } from './framebuffer.ts';
import { ONE, Shader } from './shader.ts';
import { IN_BEAM, lightOfTag, type SurfaceBuffer, withLight } from './surfaces.ts';

/** How much brighter than daylight the middle of a beam is. */
const BRIGHTNESS = 1.7;
/** A frame shows the beams of this many players, the nearest first. */
const MAX_BEAMS = 4;
/** In ASCII, a surface that is lit this strongly has the characters of a beam. */
const ASCII_BEAM = 0.3;

export class Flashlights {
  private readonly frame: Framebuffer;
  private readonly camera: Camera;
  /** The view in its own colours, where a beam falls, and what paints it. */
  private readonly unlit: Framebuffer;
  private readonly shader: Shader;
  private readonly column: ColumnPainter;
  private readonly billboards: Billboards;
  /** For each pixel, the strength of all beams. */
  private readonly strength: Float32Array;
  private readonly beams: Beam[] = [];
  /** For each beam, its carrier; but not the viewer, whose beam falls on all that they see and so casts no shadows. */
  private readonly carriers: (PlayerState | undefined)[] = [];

  constructor(frame: Framebuffer, camera: Camera, { flat, steady }: Shader) {
    this.frame = frame;
    this.camera = camera;
    this.unlit = new Framebuffer(frame.width, frame.height, frame.aspect);
    this.shader = new Shader(flat, steady);
    this.column = new ColumnPainter(this.unlit, camera, this.shader);
    this.billboards = new Billboards(this.unlit, camera, this.shader);
    this.strength = new Float32Array(frame.depth.length);
  }

  /** `reach` is the length of the frame's longest ray. */
  draw(game: Simulation, viewer: PlayerState, clock: number, reach: number): void {
    const { frame, unlit, column } = this;
    this.findBeams(game, viewer, reach);
    if (this.beams.length === 0) return;
    this.shader.beginUnlit(game, clock);
    column.beginFrame();
    // A depth of 0 keeps sprites out of the pixels that no beam falls on.
    unlit.depth.fill(0);
    unlit.farthest.set(frame.farthest);
    for (let x = 0; x < frame.width; x++) this.paintColumn(game, x);
    this.billboards.draw(game, viewer, reach);
    this.blend((game.map.flashlight ?? DEFAULT_FLASHLIGHT).color);
    if (frame.surfaces) this.lightSurfaces(frame.surfaces);
  }

  private findBeams(game: Simulation, viewer: PlayerState, reach: number): void {
    const { beams, carriers } = this;
    beams.length = carriers.length = 0;
    const others = game.players.filter((other) => other.id !== viewer.id && other.flashlight);
    for (const player of [viewer, ...others.sort((a, b) => distance(a, viewer) - distance(b, viewer))]) {
      const beam = beamOf(game, player);
      if (!beam || beams.length === MAX_BEAMS || distance(player, viewer) > reach + beam.reach) continue;
      beams.push(beam);
      carriers.push(player === viewer ? undefined : player);
    }
  }

  /** The strength of all beams on what a pixel shows at a depth. */
  private strengthAt(column: number, row: number, depth: number): number {
    if (depth === 0 || depth >= EMPTY) return 0;
    const { camera, beams, carriers } = this;
    const sideways = camera.sideways(column);
    // Just short of the surface, so that a wall's face counts as part of the open cell in front of it.
    const near = depth - 0.002;
    const x = camera.x + (camera.dx - camera.dy * sideways) * near;
    const y = camera.y + (camera.dy + camera.dx * sideways) * near;
    const z = camera.z + ((camera.horizon - row - 0.5) / camera.focalY) * near;
    let sum = 0;
    for (let i = 0; i < beams.length; i++) {
      const strength = beams[i].strengthAt(x, y, z);
      const carrier = carriers[i];
      // Another player's shadows are those of their field of view, which is by whole cells but costs no ray.
      if (strength > 0 && (carrier === undefined || sees(carrier.vision, x, y))) sum += strength;
    }
    return Math.min(sum, 1);
  }

  /** Finds the strength on a column's pixels, and paints the rows that have any. */
  private paintColumn({ world, map }: Simulation, x: number): void {
    const { strength, column } = this;
    const { height, depth } = this.frame;
    const start = x * height;
    let top = height;
    let bottom = 0;
    for (let row = 0; row < height; row++) {
      strength[start + row] = this.strengthAt(x, row, depth[start + row]);
      if (strength[start + row] === 0) continue;
      top = Math.min(top, row);
      bottom = row + 1;
    }
    if (top >= bottom) return;
    this.unlit.depth.fill(EMPTY, start + top, start + bottom);
    column.begin(x, top, bottom);
    drawBlocks(world, this.camera, column, map.sight);
  }

  /** A beam only brightens, so it shows little by daylight or on what glows. */
  private blend(light: Color): void {
    const { strength } = this;
    const { color } = this.frame;
    const own = this.unlit.color;
    const [r, g, b] = [red, green, blue].map((channel) => (channel(light) / 255) * BRIGHTNESS);
    for (let i = 0; i < color.length; i++) {
      const share = strength[i];
      if (share === 0) continue;
      color[i] =
        (brighten(red(color[i]), red(own[i]) * r, share) << 16) |
        (brighten(green(color[i]), green(own[i]) * g, share) << 8) |
        brighten(blue(color[i]), blue(own[i]) * b, share);
    }
  }

  private lightSurfaces({ tags, depth, sprites }: SurfaceBuffer): void {
    const { width, height } = this.frame;
    for (let x = 0, i = 0; x < width; x++) {
      for (let row = 0; row < height; row++, i++) {
        // Behind a sprite, the strength that was found is the sprite's.
        const strength = depth[i] === this.frame.depth[i] ? this.strength[i] : this.strengthAt(x, row, depth[i]);
        if (strength === 0) continue;
        const level = strength >= ASCII_BEAM ? IN_BEAM : (strength * 64) | 0;
        tags[i] = withLight(tags[i], Math.max(lightOfTag(tags[i]), level));
      }
    }
    // An ASCII sprite is lit as a whole, by the strongest of three points down its middle.
    for (const [i, sprite] of sprites.entries()) {
      const { left, top, light } = sprite;
      const at = (share: number): number =>
        this.strengthAt(left + sprite.width / 2, top + share * sprite.height, sprite.depth);
      const more = (Math.max(at(0.2), at(0.5), at(0.8)) * ONE) | 0;
      sprites[i] = { ...sprite, light: { r: light.r + more, g: light.g + more, b: light.b + more } };
    }
  }
}

/** Moves a channel a share of the way up to a brighter value. */
const brighten = (from: number, to: number, share: number): number =>
  Math.min(from + Math.max(to - from, 0) * share + 0.5, 255) | 0;
