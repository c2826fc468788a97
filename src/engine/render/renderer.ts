import { fogOf, skyOf } from '../sim/atmosphere.ts';
import type { Simulation } from '../sim/game.ts';
import type { PlayerState } from '../sim/player.ts';
import { WEST } from '../world/material.ts';
import type { Sky } from '../world/weather.ts';
import { Billboards } from './billboards.ts';
import { drawBlocks } from './blocks.ts';
import { Camera } from './camera.ts';
import { ColumnPainter } from './column.ts';
import { Flashlights } from './flashlights.ts';
import { addFog } from './fog.ts';
import { EMPTY, type Framebuffer } from './framebuffer.ts';
import { type Lamplight, type LightColor, ONE, Shader } from './shader.ts';
import { addHaze, Backdrop } from './sky.ts';
import { hasFeatures, SkyFeatures } from './sky-features.ts';

/** The least light on the hand of a player whose flashlight is on. */
const HAND_LIGHT = ONE >> 1;

export interface RenderOptions {
  /** The horizontal field of view, in degrees. */
  readonly fov?: number;
  /** Plain colours, with no textures or lamps. */
  readonly flat?: boolean;
  /** Nothing flashes or flickers. */
  readonly steady?: boolean;
}

/** A rectangle in the top right corner of the view, in pixels. */
export interface Corner {
  readonly width: number;
  readonly height: number;
}

/** Draws what a player sees, with one ray for each column of pixels. */
export class Renderer {
  readonly frame: Framebuffer;
  readonly camera: Camera;
  private readonly shader: Shader;
  private readonly column: ColumnPainter;
  private readonly backdrop: Backdrop;
  private readonly billboards: Billboards;
  /** These are made when a frame first needs them. */
  private flashlights: Flashlights | undefined = undefined;
  private skyFeatures: SkyFeatures | undefined = undefined;
  /** How far the rays of this frame go, in cells. */
  private sight = 0;
  private handLight = 0;

  constructor(frame: Framebuffer, { fov, flat = false, steady = false }: RenderOptions = {}) {
    this.frame = frame;
    this.camera = new Camera(frame, fov);
    this.shader = new Shader(flat, steady);
    this.column = new ColumnPainter(this.frame, this.camera, this.shader);
    this.backdrop = new Backdrop(this.frame, this.camera);
    this.billboards = new Billboards(this.frame, this.camera, this.shader);
  }

  /**
   * `clock` is the time for flames and water, in ticks. The `hidden` pixels, which a pane will cover, are skipped, unless
   * the frame records `ids` or `surfaces`, which describe the whole view.
   */
  render(game: Simulation, player: PlayerState, clock: number, hidden?: Corner): Framebuffer {
    const { frame, camera, shader, backdrop } = this;
    const [sky, fog] = [skyOf(game), fogOf(game)];
    // Under a sky, what the fog hides may still stand out against the clearer sky above.
    const sight = sky || fog.density === 0 ? game.map.sight : Math.min(game.map.sight, Math.ceil(1 / fog.density));
    this.sight = sight;
    camera.follow(player, game.ticks);
    shader.begin(game, player, clock);
    this.column.beginFrame();
    backdrop.begin(sky, shader.flat);
    frame.depth.fill(EMPTY);
    frame.farthest.fill(0);
    frame.surfaces?.beginFrame(camera);
    frame.ids?.fill(0);

    let reach = 0;
    for (let x = 0; x < frame.width; x++) {
      const top = hidden && x >= frame.width - hidden.width ? hidden.height : 0;
      if (top > 0 && (frame.ids || frame.surfaces)) reach = Math.max(reach, this.paintColumn(game, x, 0, top));
      // A depth of 0 keeps sprites out of the hidden pixels too.
      else if (top > 0) frame.depth.fill(0, x * frame.height, x * frame.height + top);
      reach = Math.max(reach, this.paintColumn(game, x, top, frame.height));
    }
    frame.surfaces?.depth.set(frame.depth);
    reach = Math.min(reach + 1, sight);
    this.billboards.draw(game, player, reach);
    this.handLight = player.flashlight ? HAND_LIGHT : 0;
    if (player.flashlight || game.players.some(({ flashlight }) => flashlight)) {
      this.flashlights ??= new Flashlights(frame, camera, shader);
      this.flashlights.draw(game, player, clock, reach);
    }
    if (sky && !shader.flat) this.finishSky(game, sky);
    if (fog.density > 0) addFog(frame, camera, fog, sky !== undefined && !shader.flat);
    return frame;
  }

  private finishSky({ map }: Simulation, sky: Sky): void {
    const { frame, camera } = this;
    if (hasFeatures(sky)) this.skyFeatures ??= new SkyFeatures(frame, camera);
    const features = hasFeatures(sky) ? this.skyFeatures : undefined;
    features?.paint(sky, map.skyImage, this.backdrop.clear);
    addHaze(frame, camera, sky, map.sight, features?.horizons);
  }

  /** Paints some rows of a column, and returns how far its ray went. */
  private paintColumn({ world }: Simulation, x: number, top: number, bottom: number): number {
    const { column, frame } = this;
    column.begin(x, top, bottom);
    drawBlocks(world, this.camera, column, this.sight);
    this.backdrop.paint(x, column.ray, column.top, column.bottom);
    // The margin is for rounding.
    frame.farthest[x] = Math.max(frame.farthest[x], column.top < column.bottom ? EMPTY : column.ray.near + 0.01);
    return column.ray.near * column.stretch;
  }

  // The HUD uses the members below. A light that they return is valid until the next call.

  /** The first tick at which something drawn or lit will change by itself, as flames and water do. */
  get staleAt(): number {
    return this.shader.staleAt;
  }

  /** All the light on something that is held at a point, for `shade`. */
  lightAt(x: number, y: number, z: number): LightColor {
    this.shader.moveTo(x, y, z, 0);
    const { shader, handLight } = this;
    shader.light(Math.floor(x), Math.floor(y), WEST);
    shader.r = Math.max(shader.r, handLight);
    shader.g = Math.max(shader.g, handLight);
    shader.b = Math.max(shader.b, handLight);
    return shader;
  }

  /** The light of the lamps alone in the middle of a cell, where 1 is full daylight. */
  lampsAt(x: number, y: number, z: number): Lamplight {
    this.shader.moveTo(x + 0.5, y + 0.5, z, 0);
    return this.shader.lamps(x, y);
  }
}
