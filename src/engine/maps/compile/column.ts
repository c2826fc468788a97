import { BOTTOM } from '../../world/material.ts';
import { AIR } from '../../world/world.ts';
import { allOver, type Entry, type Faces } from '../schema/description.ts';
import type { Materials, Traits } from './materials.ts';

/** Material ids from the floor block up: the block at level n of its storey is `column[n + 1]`. */
export type BlockStack = readonly number[];

/** What a column depends on besides its entry. */
export interface Site {
  readonly materials: Materials;
  readonly floor: Faces;
  readonly ceiling: Faces;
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
  if (!entry.levels) {
    if (entry.height === undefined) return roof ?? levelsOf(entry);
    return entry.above ? levelsOf(entry) : entry.height;
  }
  let top = 0;
  while (entry.levels.includes(top)) top++;
  return top;
}

/** What to make at each level; nothing for air. */
type Recipes = ([Faces, Traits] | undefined)[];

/** The blocks of one cell. `arms` shapes a thin wall. */
export function buildColumn(entry: Entry, site: Site, arms?: string): BlockStack {
  const { wall, floor = site.floor, lift, surface, water, note } = entry;
  const recipes = raiseWall(entry, site, arms);
  cover(recipes, entry, site);
  const traits = isGrounded(entry) ? {} : { surface, water, note: wall ? undefined : note };
  const floorId = floor && !lift ? site.materials.id(floor, traits) : AIR;
  return [floorId, ...Array.from(recipes, (recipe) => (recipe ? site.materials.id(...recipe) : AIR))];
}

/** The wall and what is stacked above it. */
function raiseWall(entry: Entry, { floor, roof }: Site, arms?: string): Recipes {
  const { wall, levels, above = [], solid, note, surface, water } = entry;
  const top = wallTop(entry);
  const traits = { arms, solid, note, ...(isGrounded(entry) && { surface, water }) };
  const recipes: Recipes = [];
  for (let level = base(entry); wall && level < top; level++) {
    if (!levels || levels.includes(level))
      recipes[level] = [wall, { ...traits, quarters: Math.min(top - level, 1) * 4 }];
  }
  for (const [index, faces] of above.entries()) recipes[Math.ceil(top) + index] = [faces, {}];

  // Indoors, what has no height of its own carries on to the roof.
  const last = above.at(-1) ?? wall ?? (entry.headroom ? allOver('stone', floor[0].where) : undefined);
  if (roof !== undefined && last && !levels && entry.height === undefined) {
    for (let level = levelsOf(entry); level < roof; level++) recipes[level] = [last, last === wall ? traits : {}];
  }
  return recipes;
}

/** Adds the roof, and puts the entry's ceiling on whatever is first overhead. */
function cover(recipes: Recipes, entry: Entry, { ceiling, roof }: Site): void {
  const underside = entry.ceiling || (entry.headroom && !entry.wall ? ceiling : undefined);
  const level = recipes.findIndex((recipe, level) => recipe && level > 0 && !recipes[level - 1]);
  const overhead = recipes[level];
  if (overhead && underside) recipes[level] = [overhead[0].with(BOTTOM, underside[BOTTOM]), overhead[1]];

  if (roof !== undefined) {
    if (entry.ceiling !== false) recipes[roof] = [(!overhead && entry.ceiling) || ceiling, {}];
    return;
  }
  // Under a sky, a ceiling or a door's lintel is one block. Over a step it leaves room to stand.
  const block = underside ?? (entry.door && entry.wall);
  const top = wallTop(entry);
  if (block && !overhead) recipes[top < 1 ? 2 : Math.ceil(top)] = [block, {}];
}
