import {
  type Blocks,
  blockIndex,
  CHUNK,
  type Chunk,
  COLUMNS,
  columnIndex,
  idAt,
  LEVELS,
  LOWEST,
  packChunk,
  withBlock,
} from './chunk.ts';
import { type Box, emptyBox, type Material } from './material.ts';
import { Regions } from './regions.ts';

export const AIR = 0;
/** The id of a block that a moving box may reach into. */
export const MOVING = 255;
/** Ids 1 to 254 name a terrain's materials. */
export const MAX_MATERIALS = 254;
/** The longest side of a world, in cells. */
export const MAX_SIDE = 4096;

/** The blocks of a world before anything changes them. */
export interface Terrain {
  readonly width: number;
  readonly height: number;
  /** Material id n is `materials[n - 1]`. */
  readonly materials: readonly Material[];
  /**
   * Writes the region whose north-west cell is (left, top) into `blocks`, which is all air, and returns a level
   * above all that it wrote. It must be pure: the world forgets regions and asks again.
   */
  fill(left: number, top: number, blocks: Blocks): number;
}

/** A door, lift or secret wall, as rays and collisions see it. */
export interface MovingBox {
  readonly material: Material;
  /** Where it is now, in world coordinates. It exists only inside the blocks given to it by `World.attach`. */
  readonly bounds: Box;
}

/** The chunks over one region, from the bottom up. Only those with content exist. */
interface Stack {
  readonly chunks: (Chunk | undefined)[];
  /** A level above every block. */
  top: number;
}

export interface Edit {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly id: number;
}

/** The levels of a cell that a moving box occupies, both ends included. `earlier` links the other spans of that cell. */
interface Span {
  readonly from: number;
  readonly to: number;
  readonly mover: MovingBox;
  readonly earlier: Span | undefined;
}

/** The material id at a level of a column, which must be under its stack's top. */
export function idIn(chunks: Stack['chunks'], column: number, z: number): number {
  const chunk = chunks[(z - LOWEST) >> 4];
  const bit = (z - LOWEST) & 15;
  return chunk && (chunk[column] >> bit) & 1 ? idAt(chunk, column, bit) : AIR;
}

// Scratch space, for `pack` and for `clearance`.
const blocks: Blocks = new Uint8Array(COLUMNS * LEVELS);
const moving = emptyBox();

/** A terrain and the changes made to it. Regions are packed into chunks when first needed. */
export class World {
  readonly width: number;
  readonly height: number;
  readonly stacks: Regions<Stack>;
  /** The terrain's, and then any that are added. */
  readonly materials: Material[];
  /** Increases whenever a block changes. */
  revision = 0;
  private readonly terrain: Terrain;
  private readonly edits: Regions<Map<number, Edit>>;
  /** By column. */
  private readonly movers: Regions<(Span | undefined)[]>;

  constructor(terrain: Terrain) {
    this.terrain = terrain;
    this.materials = [...terrain.materials];
    this.width = terrain.width;
    this.height = terrain.height;
    this.stacks = new Regions(this.width, this.height, (left, top) => this.pack(left, top));
    this.edits = new Regions(this.width, this.height, () => new Map());
    this.movers = new Regions(this.width, this.height, () => Array(COLUMNS).fill(undefined));
  }

  contains(x: number, y: number): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** The material id of a block; air outside the world. */
  get(x: number, y: number, z: number): number {
    if (!this.contains(x, y) || z < LOWEST) return AIR;
    const { chunks, top } = this.stacks.get(x, y);
    return z < top ? idIn(chunks, columnIndex(x, y), z) : AIR;
  }

  /** Changes a block. Returns false, and changes nothing, outside the world. */
  set(x: number, y: number, z: number, id: number): boolean {
    if (!this.contains(x, y) || z < LOWEST || z >= LOWEST + LEVELS) return false;
    this.edits.get(x, y).set(blockIndex(x, y, z), { x, y, z, id });
    this.revision++;
    // The stack is changed in place, since making it again from the terrain takes a hundred times as long.
    const stack = this.stacks.peek(x, y);
    if (!stack || this.moverAt(x, y, z)) return true;
    const layer = (z - LOWEST) >> 4;
    while (stack.chunks.length <= layer) stack.chunks.push(undefined);
    stack.chunks[layer] = withBlock(stack.chunks[layer], columnIndex(x, y), (z - LOWEST) & 15, id);
    stack.top = Math.max(stack.top, z + 1);
    return true;
  }

  /** Attaches a moving box to a block, and to those above it up to the level `to`. */
  attach(x: number, y: number, from: number, mover: MovingBox, to = from): void {
    const spans = this.movers.get(x, y);
    spans[columnIndex(x, y)] = { from, to, mover, earlier: spans[columnIndex(x, y)] };
    this.stacks.forget(x, y);
    this.revision++;
  }

  moverAt(x: number, y: number, z: number): MovingBox | undefined {
    let span = this.contains(x, y) ? this.movers.peek(x, y)?.[columnIndex(x, y)] : undefined;
    while (span && (z < span.from || z > span.to)) span = span.earlier;
    return span?.mover;
  }

  /** The material of an id from 1 to `MAX_MATERIALS`. */
  material(id: number): Material {
    return this.materials[id - 1];
  }

  materialAt(x: number, y: number, z: number): Material | undefined {
    const id = this.get(x, y, z);
    if (id === AIR) return undefined;
    return id === MOVING ? this.moverAt(x, y, z)?.material : this.material(id);
  }

  /** The fraction of light and sight that passes through a block, 0 to 1. */
  clearance(x: number, y: number, z: number): number {
    const id = this.get(x, y, z);
    if (id === AIR) return 1;
    if (id !== MOVING) return this.material(id).opaque ? 0 : 1;
    if (this.moverAt(x, y, z)?.material.faces[0].seeThrough || !this.boxAt(x, y, z, id, 0, moving)) return 1;
    return 1 - Math.max(moving.x1 - moving.x0, moving.y1 - moving.y0) * (moving.z1 - moving.z0);
  }

  /** One bit for each of the 16 levels of a cell from `z` up, set where any light passes. */
  openLevels(x: number, y: number, z: number): number {
    let open = 0xffff;
    if (!this.contains(x, y)) return open;
    const { chunks, top } = this.stacks.get(x, y);
    const column = columnIndex(x, y);
    for (let level = Math.max(z, LOWEST), end = Math.min(z + 16, top); level < end; level++) {
      const id = idIn(chunks, column, level);
      const isShut = id === MOVING ? this.clearance(x, y, level) === 0 : id !== AIR && this.material(id).opaque;
      if (isShut) open ^= 1 << (level - z);
    }
    return open;
  }

  /**
   * Writes the `part`th box of a block that is not air into `out`, in world coordinates.
   * Returns false when the block has no such part.
   */
  boxAt(x: number, y: number, z: number, id: number, part: number, out: Box): boolean {
    if (id === MOVING) {
      const bounds = part === 0 ? this.moverAt(x, y, z)?.bounds : undefined;
      if (!bounds) return false;
      out.x0 = Math.max(bounds.x0, x);
      out.y0 = Math.max(bounds.y0, y);
      out.z0 = Math.max(bounds.z0, z);
      out.x1 = Math.min(bounds.x1, x + 1);
      out.y1 = Math.min(bounds.y1, y + 1);
      out.z1 = Math.min(bounds.z1, z + 1);
      return out.x0 < out.x1 && out.y0 < out.y1 && out.z0 < out.z1;
    }
    const { shape } = this.material(id);
    if (part >= shape.length) return false;
    const local = shape[part];
    out.x0 = x + local.x0;
    out.y0 = y + local.y0;
    out.z0 = z + local.z0;
    out.x1 = x + local.x1;
    out.y1 = y + local.y1;
    out.z1 = z + local.z1;
    return true;
  }

  private pack(left: number, north: number): Stack {
    let top = this.terrain.fill(left, north, blocks);
    for (const [index, edit] of this.edits.peek(left, north) ?? []) {
      blocks[index] = edit.id;
      top = Math.max(top, edit.z + 1);
    }
    this.movers.peek(left, north)?.forEach((last, column) => {
      for (let span = last; span; span = span.earlier) {
        for (let z = span.from; z <= span.to; z++) blocks[(z - LOWEST) * COLUMNS + column] = MOVING;
        top = Math.max(top, span.to + 1);
      }
    });
    const levels = top - LOWEST;
    const chunks = Array.from({ length: Math.ceil(levels / CHUNK) }, (_, layer) =>
      packChunk(blocks, layer, Math.min(CHUNK, levels - layer * CHUNK)),
    );
    blocks.fill(AIR, 0, levels * COLUMNS);
    return { chunks, top };
  }
}
