// A changed block as one whole number, so that 200,000 of them are quick to copy, hash and save. From the top: 12 bits of
// y, 12 of x, 8 of the level, 8 of the material id, and 1 that is set if a player built it and clear if a rule did.

import { LOWEST } from '../world/chunk.ts';
import type { Point } from '../world/ray.ts';
import { type Edit, World } from '../world/world.ts';
import type { Quirks } from './content.ts';
import type { MapData } from './map.ts';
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
export function builtBlocks({ map, edits }: State & { readonly map: MapData }): Edit[] {
  const all = [...map.changes.map((change) => packEdit(change, true)), ...edits.filter(isBuilt)];
  return [...new Map(all.map((edit) => [blockOf(edit), edit])).values()].map(unpackEdit);
}

/** The most blocks that can differ from a map's terrain, so that a saved world always opens again. */
export const MAX_CHANGED_BLOCKS = 200_000;

/** A map's terrain with nothing changed, and the blocks that its own `changes` list. */
interface Original {
  readonly terrain: World;
  readonly listed: ReadonlySet<number>;
}

const originals = new WeakMap<MapData, Original>();

function originalOf(map: MapData): Original {
  const original = originals.get(map) ?? {
    terrain: new World(map),
    listed: new Set(map.changes.map((change) => blockOf(packEdit(change, true)))),
  };
  originals.set(map, original);
  return original;
}

const isTerrain = (map: MapData, { x, y, z, id }: Edit): boolean => originalOf(map).terrain.get(x, y, z) === id;

/** Whether an edit only puts back what the map has there, so that it need not be kept. */
export const restoresMap = (map: MapData, edit: number): boolean =>
  isTerrain(map, unpackEdit(edit)) && !originalOf(map).listed.has(blockOf(edit));

/** Whether changing a block keeps the world within its limit. One that has been changed already can always be. */
export function hasRoomToChange(
  game: State & { readonly map: MapData; readonly world: World; readonly quirks: Quirks },
  at: Point,
): boolean {
  const { map, edits, world } = game;
  if (map.changes.length + edits.length < MAX_CHANGED_BLOCKS) return true;
  if (game.quirks.countsUndoneEdits) return false;
  if (!isTerrain(map, { ...at, id: world.get(at.x, at.y, at.z) })) return true;
  const { listed } = originalOf(map);
  let count = listed.size;
  for (const edit of edits) {
    if (!listed.has(blockOf(edit))) count++;
    else if (isTerrain(map, unpackEdit(edit))) count--;
  }
  return count < MAX_CHANGED_BLOCKS;
}
