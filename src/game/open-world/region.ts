import { type Blocks, terrain } from 'raycast-term/core';

const { AIR, blockIndex, CHUNK, LOWEST } = terrain;

/** A region being filled. It ignores blocks beyond its edges, so a tree on a border is simply drawn on both sides. */
export class ChunkWriter {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly blocks: Blocks;
  /** A level above every block set. */
  ceiling = LOWEST;

  constructor(left: number, top: number, blocks: Blocks) {
    this.left = left;
    this.top = top;
    this.right = left + CHUNK;
    this.bottom = top + CHUNK;
    this.blocks = blocks;
  }

  contains(x: number, y: number): boolean {
    return x >= this.left && y >= this.top && x < this.right && y < this.bottom;
  }

  set(x: number, y: number, z: number, id: number): void {
    if (!this.contains(x, y)) return;
    this.blocks[blockIndex(x, y, z)] = id;
    this.ceiling = Math.max(this.ceiling, z + 1);
  }

  /** Sets a block only where there is air. */
  add(x: number, y: number, z: number, id: number): void {
    if (this.blocks[blockIndex(x, y, z)] === AIR) this.set(x, y, z, id);
  }
}
