import { BOTTOM, EAST, SOUTH, TOP, WEST } from '../world/material.ts';
import { Ray } from '../world/ray.ts';
import { GLOW, mipStart, OPAQUE, type Texture } from '../world/texture.ts';
import { type Camera, firstPixel } from './camera.ts';
import { EMPTY, type Framebuffer, MAX_HEIGHT } from './framebuffer.ts';
import { mipBits, ONE, type Shader, shade } from './shader.ts';
import { flatBackdrop } from './sky.ts';
import { NOTHING, type SurfaceBuffer } from './surfaces.ts';

/** For each row of the frame being drawn: the depth at which it shows a floor one cell under the eye. */
const floorDepth = new Float64Array(MAX_HEIGHT);
/** For each row: the pixels that a cell of that floor covers, which choose its mip level. */
const floorCellPixels = new Float64Array(MAX_HEIGHT);
/**
 * With `--flat`, the texel that stands in for any floor's or ceiling's there. Otherwise 0. It is a table because a branch
 * that is never taken stops V8 from moving constant work out of a loop.
 */
const flatTexel = new Int32Array(MAX_HEIGHT);

/** Where a ray passes through one box. */
class Crossing {
  /** The face it enters by, and the depths at which it enters and leaves. */
  face = WEST;
  near = 0.5;
  far = 0.5;
  /** The heights of the box's underside and top. */
  z0 = 0.5;
  z1 = 0.5;
  /** The depth at which the light for the side is taken. */
  litAt = 0.5;
  /** The top north-west corner that textures are laid from. It follows a moving box. */
  originX = 0.5;
  originY = 0.5;
  originZ = 0.5;
}

/** The light at the far edge of the last floor or ceiling painted, which is where the next one usually begins. */
class EdgeLight {
  z = 0.5;
  depth = 0.5;
  r = 0;
  g = 0;
  b = 0;
}

/** One pixel column being drawn, front to back: its ray, the rows still open, and how to paint a face into them. */
export class ColumnPainter {
  readonly ray = new Ray();
  /** The box being painted. */
  readonly crossing = new Crossing();
  /** The rows from `top` up to `bottom` hold every pixel not yet covered. */
  top = 0;
  bottom = 0;
  /** The length of the ray for each unit of depth. */
  stretch = 0.5;
  /** The frame's, if it records surfaces. */
  surfaces: SurfaceBuffer | undefined = undefined;
  private start = 0;
  /** Whether some of the open rows may be covered already, by bars, say, or a bridge. */
  private hasHoles = false;
  private readonly floorEdge = new EdgeLight();
  private readonly ceilingEdge = new EdgeLight();
  private readonly frame: Framebuffer;
  private readonly camera: Camera;
  private readonly shader: Shader;

  constructor(frame: Framebuffer, camera: Camera, shader: Shader) {
    this.frame = frame;
    this.camera = camera;
    this.shader = shader;
  }

  beginFrame(): void {
    const { height, horizon, focalX, focalY } = this.camera;
    const aspect = focalY / focalX;
    this.surfaces = this.frame.surfaces;
    for (let row = 0; row < height; row++) {
      const offset = row + 0.5 - horizon || 1e-9;
      floorDepth[row] = focalY / offset;
      // In square pixels, such a cell is `offset` wide and offset² / focal high. Its mip level suits their mean.
      floorCellPixels[row] = Math.abs(offset) * Math.sqrt(Math.abs(offset) / focalY / aspect);
      flatTexel[row] = this.shader.flat ? GLOW | flatBackdrop(offset > 0, row, height) : 0;
    }
  }

  /** Rows outside `top` up to `bottom` are left alone. */
  begin(x: number, top: number, bottom: number): void {
    const { camera, frame } = this;
    const sideways = camera.sideways(x);
    this.ray.start(camera.x, camera.y, camera.dx - camera.dy * sideways, camera.dy + camera.dx * sideways);
    this.stretch = Math.sqrt(1 + sideways * sideways);
    this.start = x * frame.height;
    this.top = top;
    this.bottom = bottom;
    this.hasHoles = false;
    this.floorEdge.depth = this.ceilingEdge.depth = -1;
  }

  /** Paints what the ray can see of the box: the side it enters by, and the top or the underside. */
  paintBox(faces: readonly Texture[], opaque: boolean): void {
    const { crossing, top, bottom } = this;
    const { horizon, focalY, z: eye } = this.camera;
    const { near, z0, z1 } = crossing;
    // Rows of the side's two edges, and of the far edge of the top or the underside.
    const nearScale = focalY / (near + 1e-12);
    const upper = firstPixel(horizon + (eye - z1) * nearScale, top, bottom);
    const lower = firstPixel(horizon + (eye - z0) * nearScale, top, bottom);
    const farScale = focalY / (crossing.far + 1e-12);
    const from = eye > z1 ? firstPixel(horizon + (eye - z1) * farScale, top, bottom) : upper;
    const to = eye < z0 ? firstPixel(horizon + (eye - z0) * farScale, top, bottom) : lower;
    if (upper < lower && near > 0) this.paintSide(faces[crossing.face], upper, lower);
    if (from < upper) this.paintFloorOrCeiling(faces[TOP], TOP, from, upper);
    if (lower < to) this.paintFloorOrCeiling(faces[BOTTOM], BOTTOM, lower, to);

    // An opaque box leaves no gaps in its rows, so at either end of the open ones it closes them with no search.
    if (opaque === false || near === 0) this.hasHoles = true;
    else if (from === top) this.top = to;
    else if (to === bottom) this.bottom = from;
    else if (from < to) this.hasHoles = true;
  }

  /** Closes the open rows in from both ends, over pixels that are now covered. */
  narrow(): void {
    if (this.hasHoles === false) return;
    const { start } = this;
    const { depth } = this.frame;
    let { top, bottom } = this;
    while (top < bottom && depth[start + top] < EMPTY) top++;
    while (top < bottom && depth[start + bottom - 1] < EMPTY) bottom--;
    this.top = top;
    this.bottom = bottom;
  }

  /** A side is all at one depth, so its texels and its light change by equal steps from row to row. */
  private paintSide(texture: Texture, from: number, to: number): void {
    const { camera, shader, ray, start } = this;
    const { face, near, z0, z1, litAt, originX, originY, originZ } = this.crossing;
    const alongY = face === WEST || face === EAST;
    const along = alongY ? ray.y + ray.dy * near - originY : ray.x + ray.dx * near - originX;
    // A wall seen at a slant is squeezed sideways, and needs a coarser level than its height asks for.
    const slant = Math.min(Math.abs(alongY ? ray.dx : ray.dy) + 0.3, 1);
    const cellsPerRow = near / camera.focalY;
    const { texels, bits: finest } = texture.mips;
    const bits = mipBits(finest, slant / cellsPerRow);
    const mask = (1 << bits) - 1;
    const u = Math.floor(along * (face === WEST || face === SOUTH ? 1 : -1) * (1 << bits)) & mask;
    const strip = (shader.frameOf(texture) + mipStart(bits) + (u << bits)) | 0;
    const z = camera.z + (camera.horizon - from - 0.5) * cellsPerRow;
    const vStep = (cellsPerRow * (ONE << bits)) | 0;
    let v = (Math.max(originZ - z, 0) * (ONE << bits)) | 0;

    shader.moveTo(ray.x + ray.dx * litAt, ray.y + ray.dy * litAt, z1, near * this.stretch);
    shader.light(ray.cellX, ray.cellY, face);
    let { r, g, b } = shader;
    shader.z = z0;
    // A block of four rows or fewer is lit evenly, from its top.
    if (cellsPerRow < 0.25) shader.light(ray.cellX, ray.cellY, face);
    const perRow = cellsPerRow / (z1 - z0);
    const above = (z1 - z) / (z1 - z0);
    const rStep = ((shader.r - r) * perRow) | 0;
    const gStep = ((shader.g - g) * perRow) | 0;
    const bStep = ((shader.b - b) * perRow) | 0;
    r += ((shader.r - r) * above) | 0;
    g += ((shader.g - g) * above) | 0;
    b += ((shader.b - b) * above) | 0;

    const { color, depth } = this.frame;
    const hasHoles = this.hasHoles === true;
    const plain = shader.flat === true ? texture.mean | OPAQUE : 0;
    for (
      let i = (start + from) | 0, end = (start + to) | 0;
      i < end;
      i = (i + 1) | 0, v = (v + vStep) | 0, r = (r + rStep) | 0, g = (g + gStep) | 0, b = (b + bStep) | 0
    ) {
      const texel = texels[(strip + ((v >> 16) & mask)) | 0];
      if (texel === 0 || (hasHoles && depth[i] <= near)) continue;
      color[i] = shade(plain || texel, r, g, b);
      depth[i] = near;
    }
    if (this.surfaces !== undefined) this.tag(this.surfaces, face, from, to);
  }

  /** On a top or an underside, each row is at its own depth: the drop from the eye, over the row's slope. */
  private paintFloorOrCeiling(texture: Texture, face: number, from: number, to: number): void {
    const { camera, shader, ray, start, crossing } = this;
    const below = face === TOP;
    const z = below ? crossing.z1 : crossing.z0;
    const drop = camera.z - z;

    // Light is taken at the near edge, or where the view cuts that off, and at the far edge.
    const edge = below ? this.floorEdge : this.ceilingEdge;
    const { focalY, horizon, height } = camera;
    const near = Math.max(crossing.near, drop * floorDepth[below ? height - 1 : 0]);
    const { far } = crossing;
    if (edge.depth !== near || edge.z !== z) {
      edge.z = z;
      edge.depth = near;
      this.lightEdge(edge, face);
    }
    let { r, g, b } = edge;
    edge.depth = far;
    this.lightEdge(edge, face);
    const nearRow = (drop * focalY) / near;
    const perRow = 1 / ((drop * focalY) / far - nearRow || 1);
    const before = (from + 0.5 - horizon - nearRow) * perRow;
    const rStep = ((edge.r - r) * perRow) | 0;
    const gStep = ((edge.g - g) * perRow) | 0;
    const bStep = ((edge.b - b) * perRow) | 0;
    r += ((edge.r - r) * before) | 0;
    g += ((edge.g - g) * before) | 0;
    b += ((edge.b - b) * before) | 0;

    const { color, depth } = this.frame;
    const hasHoles = this.hasHoles === true;
    const { texels, bits: finest } = texture.mips;
    const frame = shader.frameOf(texture) | 0;
    const perDrop = 1 / Math.abs(drop);
    // In fixed point, where the low bits of a coordinate are its place in the texture.
    const x = (ray.x - crossing.originX) * ONE;
    const y = (ray.y - crossing.originY) * ONE;
    const xStep = ray.dx * ONE;
    const yStep = ray.dy * ONE;
    for (
      let row = from | 0, end = to | 0;
      row < end;
      row = (row + 1) | 0, r = (r + rStep) | 0, g = (g + gStep) | 0, b = (b + bStep) | 0
    ) {
      const distance = drop * floorDepth[row];
      const i = (start + row) | 0;
      if (hasHoles && depth[i] <= distance) continue;
      const bits = mipBits(finest, floorCellPixels[row] * perDrop);
      const u = ((x + xStep * distance) & 0xffff) >> (16 - bits);
      const v = ((y + yStep * distance) & 0xffff) >> (16 - bits);
      const texel = texels[(frame + mipStart(bits) + (u << bits) + v) | 0];
      if (texel === 0) continue;
      color[i] = shade(flatTexel[row] || texel, r, g, b);
      depth[i] = distance;
    }
    if (this.surfaces !== undefined) this.tag(this.surfaces, face, from, to);
  }

  /** Tags the pixels that a face has just covered: those of its rows that have a depth, and no tag yet. */
  private tag(surfaces: SurfaceBuffer, face: number, from: number, to: number): void {
    const { tags } = surfaces;
    const { depth } = this.frame;
    const tag = surfaces.tagOf(face, face < TOP ? this.shader : face === TOP ? this.floorEdge : this.ceilingEdge);
    for (let i = this.start + from, end = this.start + to; i < end; i++) {
      if (tags[i] === NOTHING && depth[i] < EMPTY) tags[i] = tag;
    }
  }

  private lightEdge(edge: EdgeLight, face: number): void {
    const { shader, ray } = this;
    const { z, depth } = edge;
    shader.moveTo(ray.x + ray.dx * depth, ray.y + ray.dy * depth, z, depth * this.stretch);
    shader.light(ray.cellX, ray.cellY, face);
    edge.r = shader.r;
    edge.g = shader.g;
    edge.b = shader.b;
  }
}
