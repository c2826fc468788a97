// A changed block as one whole number, so that 200,000 of them are quick to copy, hash and save. From the top: 12 bits of
// y, 12 of x, 8 of the level, 8 of the material id, and 1 that is set if a player built it and clear if a rule did.

import { LOWEST } from '../world/chunk.ts';
import type { Edit } from '../world/world.ts';
import type { GameMap } from './map.ts';
import type { State } from './state.ts';

export const packEdit = ({ x, y, z, id }: Edit, built: boolean): number =>
  ((y * 4096 + x) * 256 + z - LOWEST) * 512 + 2 * id + Number(built);

/** The same for any two edits of one block. */
export const blockOf = (edit: number): number => Math.floor(edit / 512);

export const isBuilt = (edit: number): boolean => edit % 2 === 1;

export function unpackEdit(edit: number): Edit {
  const cell = Math.floor(edit / (256 * 512));
  return { x: cell & 4095, y: cell >> 12, z: (blockOf(edit) % 256) + LOWEST, id: (edit % 512) >> 1 };
}

/** What a saved world holds: the blocks that players have changed, in this game and before it. */
export function builtBlocks({ map, edits }: State & { readonly map: GameMap }): Edit[] {
  const all = [...map.changes.map((change) => packEdit(change, true)), ...edits.filter(isBuilt)];
  return [...new Map(all.map((edit) => [blockOf(edit), edit])).values()].map(unpackEdit);
}
