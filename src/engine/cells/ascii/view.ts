import type { Camera } from '../../render/camera.ts';
import { FOGGED, faceOfTag, lightOfTag, SOLID, type SurfaceBuffer, typeOfTag } from '../../render/surfaces.ts';
import { blue, green, red } from '../../world/color.ts';
import { EAST, TOP, WEST } from '../../world/material.ts';
import type { Picture } from '../picture.ts';

/** The light level, where 64 is daylight, under which nothing is seen. */
export const DARK = 5;
/** A pixel with a channel this bright in the dark glows, and is seen. */
const GLOWING = 64;
/** Where a block is fewer rows high than this, single blocks would be noise, and only masses are drawn. */
export const DISTANT_ROWS = 1.6;

/** A side is an upright face. A level is a top or an underside: a floor or a ceiling. */
export const isSide = (tag: number): boolean => typeOfTag(tag) >= SOLID && faceOfTag(tag) < TOP;
export const isLevel = (tag: number): boolean => faceOfTag(tag) >= TOP;
export const facesX = (tag: number): boolean => faceOfTag(tag) === WEST || faceOfTag(tag) === EAST;

/**
 * A rendered view and the glyphs that it is being drawn into. In this folder `x` and `y` count pixels, `column` and
 * `row` count characters, and `pixel` is an index into the framebuffer.
 */
export class AsciiView {
  readonly picture: Picture;
  readonly surfaces: SurfaceBuffer;
  readonly camera: Camera;
  readonly glyphs: Int32Array;
  /** For each pixel, a number that two pixels share if they show the same type of surface in the same plane. */
  readonly planes: Int32Array;
  /** For each pixel column, and one cell more: the direction of its ray, for each unit of depth. */
  readonly rayX: Float64Array;
  readonly rayY: Float64Array;

  constructor(picture: Picture, surfaces: SurfaceBuffer, camera: Camera, glyphs: Int32Array) {
    this.picture = picture;
    this.surfaces = surfaces;
    this.camera = camera;
    this.glyphs = glyphs;
    this.rayX = new Float64Array(camera.width + picture.cellWidth);
    this.rayY = new Float64Array(camera.width + picture.cellWidth);
    for (let x = 0; x < this.rayX.length; x++) {
      this.rayX[x] = camera.dx - camera.dy * camera.sideways(x);
      this.rayY[x] = camera.dy + camera.dx * camera.sideways(x);
    }
    this.planes = new Int32Array(surfaces.tags.length);
    for (let column = 0; column < picture.columns; column++) this.findPlanes(column);
  }

  /** How many rows high a cell of the world is at a depth. */
  rowsPerCell(depth: number): number {
    return this.camera.focalY / (this.picture.cellHeight * depth);
  }

  /** The pixel that stands for a cell is the one right of and below its middle. */
  xOf(column: number): number {
    return column * this.picture.cellWidth + (this.picture.cellWidth >> 1);
  }

  yOf(row: number): number {
    return row * this.picture.cellHeight + (this.picture.cellHeight >> 1);
  }

  /** The height of what is seen at a depth, `y` pixels from the top of the view. */
  heightAt(y: number, depth: number): number {
    return this.camera.z + ((this.camera.horizon - y) / this.camera.focalY) * depth;
  }

  isSeen(pixel: number): boolean {
    const tag = this.surfaces.tags[pixel];
    if (lightOfTag(tag) >= DARK) return true;
    if (tag & FOGGED) return false;
    const color = this.picture.pixels.color[pixel];
    const isCovered = this.picture.pixels.depth[pixel] < this.surfaces.depth[pixel];
    return !isCovered && Math.max(red(color), green(color), blue(color)) >= GLOWING;
  }

  put(column: number, row: number, character: string): void {
    const { columns, rows } = this.picture;
    if (row >= 0 && row < rows) this.glyphs[row * columns + column] = character.charCodeAt(0);
  }

  private findPlanes(column: number): void {
    const { camera, planes } = this;
    const { tags, depth } = this.surfaces;
    const x = this.xOf(column);
    const rayX = this.rayX[x];
    const rayY = this.rayY[x];
    for (let y = 0, pixel = x * camera.height; y < camera.height; y++, pixel++) {
      const tag = tags[pixel];
      if (typeOfTag(tag) < SOLID) continue;
      let offset = facesX(tag) ? camera.x + rayX * depth[pixel] : camera.y + rayY * depth[pixel];
      if (isLevel(tag)) offset = this.heightAt(y + 0.5, depth[pixel]);
      // In sixteenths of a cell. The bias keeps a mover, which rests on powers of two, clear of the rounding.
      planes[pixel] = (Math.floor(offset * 16 + 0.53) << 16) | (tag & 0xffff);
    }
  }
}
