/** A chunk is 16 blocks on each side. */
export const CHUNK = 16;
export const COLUMNS = CHUNK * CHUNK;

/** The lowest level. A flat map's ground is there, so its ground, walls and roof share one chunk. */
export const LOWEST = -1;
/** Levels in the world: ten chunks. */
export const LEVELS = 160;

/**
 * One buffer of 16-bit words:
 *
 *     0 … 255    for each column (y × 16 + x), one bit for each occupied level
 *     256 … 511  for each column, how many blocks the columns before it hold
 *     512 …      material ids of the occupied blocks, two to a word, column by column from the bottom up
 */
export type Chunk = Uint16Array;

const IDS = 2 * COLUMNS;

function countBits(bits: number): number {
  const pairs = bits - ((bits >> 1) & 0x5555);
  const nibbles = (pairs & 0x3333) + ((pairs >> 2) & 0x3333);
  const bytes = (nibbles + (nibbles >> 4)) & 0x0f0f;
  return (bytes + (bytes >> 8)) & 31;
}

/** How many blocks come before this one in the chunk's list of ids. */
const rankOf = (chunk: Chunk, column: number, bit: number): number =>
  chunk[COLUMNS + column] + countBits(chunk[column] & ((1 << bit) - 1));

/** The material id of an occupied block. The rank of its bit in the column finds it, with no search. */
export function idAt(chunk: Chunk, column: number, bit: number): number {
  const rank = rankOf(chunk, column, bit);
  return (chunk[IDS + (rank >> 1)] >> ((rank & 1) << 3)) & 255;
}

const EMPTY: Chunk = new Uint16Array(IDS);

const idsOf = (chunk: Chunk): Uint8Array => new Uint8Array(chunk.buffer, 2 * IDS);

/** A copy of a chunk with one block changed. An id of 0 is air, and a chunk of only air is undefined. */
export function withBlock(chunk = EMPTY, column: number, bit: number, id: number): Chunk | undefined {
  const [had, has] = [(chunk[column] >> bit) & 1, Number(id !== 0)];
  const rank = rankOf(chunk, column, bit);
  const count = rankOf(chunk, COLUMNS - 1, CHUNK);
  if (count + has - had === 0) return undefined;
  const changed = new Uint16Array(IDS + ((count + has - had + 1) >> 1));
  changed.set(chunk.subarray(0, IDS));
  changed[column] ^= (had ^ has) << bit;
  for (let later = column + 1; later < COLUMNS; later++) changed[COLUMNS + later] += has - had;
  const [before, after] = [idsOf(chunk), idsOf(changed)];
  after.set(before.subarray(0, rank));
  if (has) after[rank] = id;
  after.set(before.subarray(rank + had, count), rank + has);
  return changed;
}

/** Unpacked material ids of one 16×16 region at every level, for a terrain to fill in. */
export type Blocks = Uint8Array;

export const columnIndex = (x: number, y: number): number => ((y & 15) << 4) | (x & 15);

/** The place of a block in its region's `Blocks`. x and y may be world coordinates. */
export const blockIndex = (x: number, y: number, z: number): number => (z - LOWEST) * COLUMNS + columnIndex(x, y);

const scratch = new Uint16Array(IDS + (COLUMNS * CHUNK) / 2);

/** Packs the `layer`th 16 levels of `blocks`, of which only the first `height` can hold anything. */
export function packChunk(blocks: Blocks, layer: number, height: number): Chunk | undefined {
  const first = layer * CHUNK * COLUMNS;
  let rank = 0;
  for (let column = 0; column < COLUMNS; column++) {
    let bits = 0;
    scratch[COLUMNS + column] = rank;
    for (let bit = 0; bit < height; bit++) {
      const id = blocks[first + bit * COLUMNS + column];
      if (id === 0) continue;
      bits |= 1 << bit;
      const word = IDS + (rank >> 1);
      scratch[word] = rank++ & 1 ? scratch[word] | (id << 8) : id;
    }
    scratch[column] = bits;
  }
  return rank === 0 ? undefined : scratch.slice(0, IDS + ((rank + 1) >> 1));
}
