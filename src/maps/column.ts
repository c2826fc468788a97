import { BOTTOM } from '../world/material.ts';
import { AIR } from '../world/world.ts';
import { allOver, type Entry, type Look } from './description.ts';
import type { Materials, Traits } from './materials.ts';

/** Material ids from the floor block up: the block at level n of its storey is `column[n + 1]`. */
export type Column = readonly number[];

/** What a column depends on besides its entry. */
export interface Site {
  readonly materials: Materials;
  readonly floor: Look;
  readonly ceiling: Look;
  /** Levels from this storey's floor to the map's roof. There is none under a sky. */
  readonly roof?: number;
}

/** The lowest level of an entry's wall. A door or a secret wall fills level 0 itself. */
function base(entry: Entry): number {
  const lowest = entry.levels ? Math.min(...entry.levels) : (entry.headroom ?? 0);
  return entry.door || entry.secret ? Math.max(lowest, 1) : lowest;
}

/** Whether a wall stands on the entry's floor. */
export const isGrounded = (entry: Entry): boolean => entry.wall !== undefined && base(entry) === 0;

/** The top of an entry's wall, before any stretching to the roof. With no wall, where what is overhead begins. */
function wallTop(entry: Entry): number {
  if (entry.levels) return Math.max(...entry.levels) + 1;
  if (!entry.wall) return Math.max(base(entry), 1);
  return entry.height ?? (entry.secret ? 1 : base(entry) + (entry.door && !entry.headroom ? 0 : 1));
}

/** The levels an entry needs under the roof. */
export const levelsOf = (entry: Entry): number => Math.ceil(wallTop(entry)) + (entry.above?.length ?? 0);

/** How far above its floor a thing or the start stands: on the wall, if one is there to bear it. */
export function standingHeight(entry: Entry, roof: number | undefined): number {
  if (!isGrounded(entry) || entry.thin || entry.solid === false) return 0;
  if (!entry.levels)
    return entry.height === undefined ? (roof ?? levelsOf(entry)) : entry.above ? levelsOf(entry) : entry.height;
  let top = 0;
  while (entry.levels.includes(top)) top++;
  return top;
}

/** The blocks of one cell. `arms` shapes a thin wall. */
export function buildColumn(entry: Entry, { materials, floor, ceiling, roof }: Site, arms?: string): Column {
  const { wall, levels, above = [], solid, note, surface, fish } = entry;
  const top = wallTop(entry);
  /** By level. */
  const blocks: ([Look, Traits] | undefined)[] = [];
  const traits = { arms, solid, note, ...(isGrounded(entry) && { surface, fish }) };
  for (let level = base(entry); wall && level < top; level++) {
    if (levels && !levels.includes(level)) continue;
    blocks[level] = [wall, { ...traits, quarters: Math.min(top - level, 1) * 4 }];
  }
  above.forEach((look, index) => {
    blocks[Math.ceil(top) + index] = [look, {}];
  });

  // Indoors, what has no height of its own carries on to the roof. Under a sky, a ceiling is one block.
  const filler = entry.headroom ? allOver('stone', floor[0].where) : undefined;
  const last = above.at(-1) ?? wall ?? filler;
  if (roof !== undefined && last && !levels && entry.height === undefined) {
    for (let level = levelsOf(entry); level < roof; level++) blocks[level] = [last, last === wall ? traits : {}];
  }
  const overhead = blocks.findIndex((block, level) => block && level > 0 && !blocks[level - 1]);
  const underside = entry.ceiling || (entry.headroom && !wall ? ceiling : undefined);
  const lowest = blocks[overhead];
  if (underside && lowest) blocks[overhead] = [lowest[0].with(BOTTOM, underside[BOTTOM]), lowest[1]];
  else if (roof === undefined && (underside || entry.door) && !lowest) {
    const look = underside ?? wall;
    if (look) blocks[Math.ceil(top) + (top < 1 ? 1 : 0)] = [look, {}];
  }
  if (roof !== undefined && entry.ceiling !== false) blocks[roof] = [(!lowest && entry.ceiling) || ceiling, {}];

  const ground = entry.floor ?? floor;
  const floorTraits = isGrounded(entry) ? {} : { surface, fish, note: wall ? undefined : note };
  const floorId = ground && !entry.lift ? materials.id(ground, floorTraits) : AIR;
  return [floorId, ...Array.from(blocks, (block) => (block ? materials.id(...block) : AIR))];
}
