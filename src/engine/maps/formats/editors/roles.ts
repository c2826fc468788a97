// What a layer, a tile or an object is for, going by its name.

import { TEXTURE_NAMES } from '../../../../game/art/textures.ts';
import { KINDS } from '../../../../game/rules/rows.ts';
import { plainKey } from '../../../schema/types.ts';
import { namedWalls } from '../../default-legend.ts';
import { quote, type Report } from '../../problems.ts';
import type { Layer, Level, Tile } from './level.ts';

export type Role = 'floor' | 'ceiling' | 'wall';

const ROLES: readonly (readonly [Role, RegExp])[] = [
  ['wall', /wall/i],
  ['floor', /floor|(?<!fore)ground/i],
  ['ceiling', /ceiling|roof/i],
];

const plain = (word: string): string => plainKey(word).replace(/\s/g, '');

export const isStartName = (word: string): boolean =>
  /^(?:(?:player|hero)1?)?(?:start(?:ing)?|spawn)?(?:point|pos|position|location)?$/.test(plain(word)) &&
  /player|hero|start|spawn/i.test(word);

const SYNONYMS = new Map(Object.entries({ enemy: 'skeleton', monster: 'skeleton', coin: 'treasure', goal: 'exit' }));

/** The legend keys that an editor's word stands for, if we know it: `PlayerStart`, `door`, `Red_Key`. */
export function meaningOf(word: string): Record<string, unknown> | undefined {
  if (isStartName(word)) return { start: true };
  if (plain(word) === 'door') return { door: true };
  const thing = SYNONYMS.get(plain(word)) ?? [...KINDS.keys()].find((kind) => plain(kind) === plain(word));
  return thing ? { thing } : undefined;
}

/** The built-in texture that a word is, if any. */
export const textureNamed = (word: string): string | undefined =>
  TEXTURE_NAMES.find((name) => plain(name) === plain(word));

/** A layer's own name counts before those of its groups. */
function roleOf({ name }: Layer): Role | undefined {
  const roles = name.split('/').map((part) => ROLES.find(([, pattern]) => pattern.test(part))?.[0]);
  return roles.findLast(Boolean);
}

interface Casting {
  /** A layer with no role adds only the tiles that say what they are. */
  readonly roles: ReadonlyMap<Layer, Role | undefined>;
  /** A tile on a wall layer that is not a wall is a floor. */
  isWall(tile: Tile, layer: Layer): boolean;
}

/** How many cells of a layer hold each tile, however it is flipped, with the commonest first. */
function countTiles({ patches, tile }: Layer): { tile: Tile; count: number }[] {
  const counts = new Map<number, number>();
  for (const { tiles } of patches) for (const n of tiles) if (n) counts.set(n, (counts.get(n) ?? 0) + 1);
  const kinds = new Map<string, { tile: Tile; count: number }>();
  for (const [n, count] of counts) {
    const { symbol } = tile(n);
    kinds.set(symbol, { tile: tile(n), count: count + (kinds.get(symbol)?.count ?? 0) });
  }
  return [...kinds.values()].sort((a, b) => b.count - a.count);
}

/** `walls` names layers, or else tiles. */
export function castLayers({ layers, bounds, where }: Level, walls: string | undefined, report: Report): Casting {
  const isNamed = ({ name }: Layer): boolean =>
    [walls, ...(walls?.split(',') ?? [])].some((word) =>
      name.split('/').some((part) => word && plain(part) === plain(word)),
    );
  const roles = new Map(layers.map((layer) => [layer, roleOf(layer)]));
  const namesLayers = layers.some(isNamed);
  for (const layer of namesLayers ? layers : []) {
    if (isNamed(layer) || roles.get(layer) === 'wall') roles.set(layer, isNamed(layer) ? 'wall' : undefined);
  }
  const counts = new Map(layers.map((layer) => [layer, countTiles(layer)]));
  const filled = (layer: Layer): number => counts.get(layer)?.reduce((sum, { count }) => sum + count, 0) ?? 0;
  const isFull = (layer: Layer): boolean => filled(layer) >= bounds.width * bounds.height;

  const drawn = layers.filter((layer) => filled(layer) > 0);
  if (![...roles.values()].includes('wall')) {
    const unnamed = drawn.filter((layer) => !roles.get(layer));
    const taken =
      unnamed.find((layer) => !isFull(layer)) ?? unnamed.at(-1) ?? (walls === undefined ? undefined : drawn[0]);
    if (taken) roles.set(taken, 'wall');
    else report.warn(where, 'no layer is taken for walls; name one "walls", or give the numbers of tiles with --walls');
  }
  for (const layer of drawn) if (!roles.get(layer) && isFull(layer)) roles.set(layer, 'floor');

  if (walls !== undefined && !namesLayers) {
    // The comma makes even one word a list, so that `12` is a tile and not two.
    const isListed = namedWalls(`${walls},`, []);
    return { roles, isWall: ({ symbol, type }) => isListed(symbol.split('@')[0]) || isListed(type) };
  }
  const isGround = ({ type }: Tile): boolean => /floor|ground|^(?:water|lava|grass|sand|dirt)$/i.test(type);
  const floors = new Map<Layer, string>();
  for (const layer of drawn.filter((layer) => roles.get(layer) === 'wall' && isFull(layer))) {
    const tiles = counts.get(layer)?.map(({ tile }) => tile) ?? [];
    if (tiles.some((tile) => isGround(tile) || tile.keys.size > 0)) continue;
    const corner = layer.tile(layer.patches[0].tiles[0] || layer.patches[0].tiles.find(Boolean) || 1);
    const floor = tiles.find((tile) => tile.symbol !== corner.symbol) ?? corner;
    floors.set(layer, floor.symbol);
    const guess = `the layer ${quote(layer.name)} has no empty cell, so tile ${floor.symbol} is taken for its floor`;
    report.warn(layer.where, `${guess}; name the tiles that are walls with --walls, as in --walls=${corner.symbol}`);
  }
  return { roles, isWall: (tile, layer) => !isGround(tile) && floors.get(layer) !== tile.symbol };
}
