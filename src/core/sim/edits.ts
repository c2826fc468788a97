// A changed block as one whole number, so that 200,000 of them are quick to copy, hash and save.
// From the top: 12 bits of y, 12 of x, 8 of the level and 8 of the material id.

import { LOWEST } from '../world/chunk.ts';
import type { Edit } from '../world/world.ts';

export const packEdit = ({ x, y, z, id }: Edit): number => ((y * 4096 + x) * 256 + z - LOWEST) * 256 + id;

/** The same for any two edits of one block. */
export const blockOf = (edit: number): number => Math.floor(edit / 256);

export function unpackEdit(edit: number): Edit {
  const cell = Math.floor(edit / 65536);
  return { x: cell & 4095, y: cell >> 12, z: (blockOf(edit) % 256) + LOWEST, id: edit % 256 };
}
