// What a layer, a tile or an object is for, going by its name.

import { plainKey } from '../../../schema/types.ts';
import type { Content } from '../../../sim/content.ts';
import { namedWalls } from '../../default-legend.ts';
import { quote, type Report, type Where } from '../../problems.ts';
import { collides, type EditorLevel, type EditorObject, type EditorTile, type Layer } from './level.ts';

export type LayerRole = 'floor' | 'ceiling' | 'wall';

const ROLES: readonly (readonly [LayerRole, RegExp])[] = [
  ['wall', /wall/i],
  ['floor', /floor|(?<!fore)ground/i],
  ['ceiling', /ceiling|roof/i],
];

const plain = (word: string): string => plainKey(word).replace(/\s/g, '');

export const isStartName = (word: string): boolean =>
  /^(?:(?:player|hero)1?)?(?:start(?:ing)?|spawn)?(?:point|pos|position|location)?$/.test(plain(word)) &&
  /player|hero|start|spawn/i.test(word);

/** The legend keys that an editor's word stands for, if we know it: `PlayerStart`, `door`, `Red_Key`. */
export function meaningOf(content: Content, word: string): Record<string, unknown> | undefined {
  if (isStartName(word)) return { start: true };
  if (plain(word) === 'door') return { door: true };
  const { synonyms } = content.defaultLegend;
  const thing = Object.hasOwn(synonyms, plain(word))
    ? synonyms[plain(word)]
    : [...content.kinds.keys()].find((kind) => plain(kind) === plain(word));
  return thing ? { thing } : undefined;
}

/** The built-in texture that a word is, if any. */
export const textureNamed = (content: Content, word: string): string | undefined =>
  content.textures.names.find((name) => plain(name) === plain(word));

const isCollisionName = (name: string): boolean =>
  /colli[sd]|obstacle|(?<![a-z])solids?(?![a-z])/i.test(name) && !/(?<![a-z])non?[ _-]?(?:colli|solid)/i.test(name);

const isCollisionLayer = ({ name, keys }: Layer): boolean => isCollisionName(name) || collides(keys);

/** With one of these properties, a tile or an object says what it is, whatever its layer. */
export const DEFINING_KEYS = ['thing', 'sprite', 'start', 'door', 'lift', 'floor', 'wall'];

const saysWhatItIs = (content: Content, { type, keys }: Omit<EditorTile, 'symbol'>): boolean =>
  meaningOf(content, type) !== undefined || DEFINING_KEYS.some((key) => keys.get(key)?.value);

/** Whether an object marks the player's start. */
export const isStartObject = ({ type, name, keys }: EditorObject): boolean =>
  keys.get('start')?.value === true || isStartName(type) || isStartName(name);

/** Whether a rectangle or a polygon is a wall by its name, its class, its layer's name or a collision property. */
export function isWallObject(content: Content, object: EditorObject): boolean {
  const { type, name, layer, keys, width, height, shape } = object;
  const isForWalls = (word: string): boolean => /^walls?[ _-]?\d*$/i.test(word) || isCollisionName(word);
  const hasOtherUse =
    saysWhatItIs(content, object) ||
    meaningOf(content, name) ||
    [...keys.keys()].some((key) => /^(?:on|texture$)/.test(key));
  const isNamed =
    [type, name].some(isForWalls) || (isForWalls(layer) && !object.picture && !PASSABLE.test(type || name));
  return (shape !== undefined || width * height > 0) && !hasOtherUse && (isNamed || collides(keys));
}

/** Tiles that are floor even on a layer of walls. */
const GROUND = /floor|ground|^(?:water|lava|grass|sand|dirt)$/i;
/** Tiles that do not block even on a collision layer, where `dirt` and `ground` are solid. */
const PASSABLE = /floor|ladder|^(?:stairs?|ropes?|water|lava|air|empty|none|walkable)$/i;

/** A layer's own name counts before those of its groups. */
function roleOf({ name }: Layer): LayerRole | undefined {
  const roles = name.split('/').map((part) => ROLES.find(([, pattern]) => pattern.test(part))?.[0]);
  return roles.findLast(Boolean);
}

interface LayerRoles {
  /** A layer with no role adds only the tiles that say what they are. */
  readonly roles: ReadonlyMap<Layer, LayerRole | undefined>;
  /** A tile's role can differ from its layer's: water among walls is floor. */
  roleOfTile(tile: EditorTile, layer: Layer): LayerRole | undefined;
  readonly warnings: readonly (readonly [Where, string])[];
}

type TileCounts = ReadonlyMap<Layer, ReturnType<typeof countTiles>>;

/** How many cells of a layer hold each tile, however it is flipped, with the commonest first. */
function countTiles({ patches, tile }: Layer): { tile: EditorTile; count: number }[] {
  const counts = new Map<number, number>();
  for (const { tiles } of patches) for (const n of tiles) if (n) counts.set(n, (counts.get(n) ?? 0) + 1);
  const kinds = new Map<string, { tile: EditorTile; count: number }>();
  for (const [n, count] of counts) {
    const { symbol } = tile(n);
    kinds.set(symbol, { tile: tile(n), count: count + (kinds.get(symbol)?.count ?? 0) });
  }
  return [...kinds.values()].sort((a, b) => b.count - a.count);
}

/** The tile of a layer under a point, if any. */
function tileAt({ patches, tile }: Layer, { x, y }: EditorObject): EditorTile | undefined {
  for (const patch of patches) {
    const [column, row] = [Math.floor(x) - patch.x, Math.floor(y) - patch.y];
    const number = column >= 0 && column < patch.width && patch.tiles[row * patch.width + column];
    if (number) return tile(number);
  }
  return undefined;
}

/** Turns a layer such as `player`, which holds one plain tile, into a start object. */
export function withStartFromLayer(level: EditorLevel, report: Report): EditorLevel {
  const layer = level.layers.find(({ name }) => isStartName(name.split('/').at(-1) ?? ''));
  const [only, other] = layer && !level.objects.some(isStartObject) ? countTiles(layer) : [];
  if (
    !layer ||
    other ||
    only?.count !== 1 ||
    saysWhatItIs(report.content, only.tile) ||
    !report.applies('start layers')
  )
    return level;
  const starts = layer.patches.flatMap(({ x, y, width, tiles }): EditorObject[] => {
    const i = tiles.findIndex(Boolean);
    const centre = { x: x + (i % width) + 0.5, y: y + Math.floor(i / width) + 0.5, width: 0, height: 0 };
    return i < 0
      ? []
      : [{ ...centre, name: '', type: 'start', layer: layer.name, keys: layer.keys, where: layer.where }];
  });
  return { ...level, layers: level.layers.filter((each) => each !== layer), objects: [...level.objects, ...starts] };
}

/** Decides which layers and tiles are walls, floors and ceilings. `walls` is the user's list of layers or tiles. */
export function assignRoles(level: EditorLevel, walls: string | undefined, report: Report): LayerRoles {
  const counts = new Map(level.layers.map((layer) => [layer, countTiles(layer)]));
  const [byName, withCollisions] = [false, true].map((readsCollisions) =>
    chooseRoles(report.content, level, counts, walls, readsCollisions),
  );
  const differs = level.layers.some((layer) =>
    counts.get(layer)?.some(({ tile }) => byName.roleOfTile(tile, layer) !== withCollisions.roleOfTile(tile, layer)),
  );
  const chosen = differs && report.applies('collisions') ? withCollisions : byName;
  // Where both agree, `byName` keeps the order of the layers, on which the numbering of materials depends.
  for (const [where, message] of (differs ? chosen : withCollisions).warnings) report.warn(where, message);
  return chosen;
}

/** Without `readsCollisions` it goes by names alone, and ignores collision layers and properties, wall objects and the start. */
function chooseRoles(
  content: Content,
  level: EditorLevel,
  counts: TileCounts,
  walls: string | undefined,
  readsCollisions: boolean,
): LayerRoles {
  const { layers, bounds, objects } = level;
  const warnings: [Where, string][] = [];
  const tilesOf = (layer: Layer): EditorTile[] => counts.get(layer)?.map(({ tile }) => tile) ?? [];
  const filled = (layer: Layer): number => counts.get(layer)?.reduce((sum, { count }) => sum + count, 0) ?? 0;
  const isFull = (layer: Layer): boolean => filled(layer) >= bounds.width * bounds.height;
  const drawn = layers.filter((layer) => filled(layer) > 0);

  const isNamed = ({ name }: Layer): boolean =>
    [walls, ...(walls?.split(',') ?? [])].some((word) =>
      name.split('/').some((part) => word && plain(part) === plain(word)),
    );
  const namesLayers = layers.some(isNamed);
  const isCollision = (layer: Layer): boolean => readsCollisions && isCollisionLayer(layer);
  const roles = new Map(
    layers.map((layer) => [layer, isCollision(layer) && drawn.includes(layer) ? 'wall' : roleOf(layer)]),
  );
  for (const layer of namesLayers ? layers : []) {
    if (isNamed(layer) || roles.get(layer) === 'wall') roles.set(layer, isNamed(layer) ? 'wall' : undefined);
  }

  const readsMarks = readsCollisions && walls === undefined;
  const isMarked = (tile: EditorTile): boolean =>
    readsMarks && (collides(tile.keys) || tile.keys.get('solid')?.value === true) && !saysWhatItIs(content, tile);
  const marked = drawn.flatMap(tilesOf).filter(isMarked);
  let guessed: Layer | undefined;
  if (
    ![...roles.values()].includes('wall') &&
    marked.length === 0 &&
    !(readsMarks && objects.some((each) => isWallObject(content, each)))
  ) {
    const unnamed = drawn.filter((layer) => !roles.get(layer));
    guessed = unnamed.find((layer) => !isFull(layer)) ?? unnamed.at(-1) ?? (walls === undefined ? undefined : drawn[0]);
    if (guessed) roles.set(guessed, 'wall');
    else
      warnings.push([
        level.where,
        'no layer is read as walls; name one "walls", or give the numbers of tiles with --walls',
      ]);
  }
  for (const layer of drawn) if (!roles.get(layer) && isFull(layer)) roles.set(layer, 'floor');
  const rolesWith = (isWall: (tile: EditorTile, layer: Layer) => boolean): LayerRoles => ({
    roles,
    warnings,
    roleOfTile(tile, layer) {
      const role = isMarked(tile) ? 'wall' : roles.get(layer);
      return role === 'wall' && !isMarked(tile) && !isWall(tile, layer) ? 'floor' : role;
    },
  });

  if (walls !== undefined && !namesLayers) {
    // The comma makes even one word a list, so that `12` is a tile and not two.
    const isListed = namedWalls(`${walls},`, []);
    return rolesWith(({ symbol, type }) => isListed(symbol.split('@')[0]) || isListed(type));
  }

  // Where some tiles are marked `collides`, the rest do not collide. `solid` is our own key, and implies no such thing.
  const onlyMarkedBlock = marked.some(({ keys }) => collides(keys));
  const isPassable = (tile: EditorTile, layer: Layer): boolean => {
    if (isCollision(layer)) return PASSABLE.test(tile.type);
    const isOwnWall =
      saysWhatItIs(content, tile) || ['height', 'levels', 'thin', 'solid'].some((key) => tile.keys.get(key)?.value);
    return GROUND.test(tile.type) || (onlyMarkedBlock && !isOwnWall);
  };
  const start = readsCollisions ? objects.find(isStartObject) : undefined;
  /** On some layers of walls, one tile is guessed to be the floor. */
  const floors = new Map<Layer, string>();
  for (const layer of drawn.filter((layer) => roles.get(layer) === 'wall')) {
    const tiles = tilesOf(layer);
    const underStart = start && tileAt(layer, start);
    const advice = 'name the layer "walls", or choose layers or tiles with --walls';
    if (isFull(layer) && !tiles.some((tile) => isPassable(tile, layer) || tile.keys.size > 0)) {
      const corner = layer.tile(layer.patches[0].tiles[0] || layer.patches[0].tiles.find(Boolean) || 1);
      const floor = underStart ?? tiles.find((tile) => tile.symbol !== corner.symbol) ?? corner;
      floors.set(layer, floor.symbol);
      const guess = `the layer ${quote(layer.name)} has no empty cell, so tile ${floor.symbol} is read as its floor`;
      warnings.push([
        layer.where,
        `${guess}; name the tiles that are walls with --walls, as in --walls=${corner.symbol}`,
      ]);
    } else if (layer === guessed) {
      if (underStart) floors.set(layer, underStart.symbol);
      const except = underStart ? `, except for tile ${underStart.symbol}, which is under the start` : '';
      warnings.push([layer.where, `the layer ${quote(layer.name)} is guessed to be the walls${except}; ${advice}`]);
    }
  }
  return rolesWith((tile, layer) => !isPassable(tile, layer) && floors.get(layer) !== tile.symbol);
}
