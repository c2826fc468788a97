// LDtk's projects and level files: https://ldtk.io/json/

import { dirname } from 'pathe';
import { MAX_SIDE } from '../../../world/world.ts';
import type { Report } from '../../problems.ts';
import type { MapDescription, MapOptions, TexturePlan } from '../../schema/description.ts';
import { MAX_LAYER_CELLS } from '../../schema/limits.ts';
import { readSource, referTo, type Source } from '../../source.ts';
import { chooseLevel } from '../choose.ts';
import { type Branch, jsonRoot } from '../tree.ts';
import { describeLevel } from './describe.ts';
import { type Keys, type Layer, type Marker, mergeKeys, property, type Tile } from './level.ts';

export const isLdtk = ({ file, text }: Source): boolean =>
  /\.ldtkl?$/i.test(file) || (/^\s*\{/.test(text) && text.includes('"layerInstances"'));

const nameOf = (branch: Branch): string => branch.text('__identifier') || branch.text('identifier');

/** The project, with its definitions and the folder that paths start from. */
interface Project {
  readonly file: string;
  readonly definitions: Branch;
}

export function readLdtk(source: Source, options: MapOptions, report: Report): MapDescription {
  const root = jsonRoot(source, report);
  const open = (file: string): Branch => jsonRoot(readSource(file, report), report);
  // A level's own file lies in a folder that is named for its project. Read from within that folder, we have no
  // name for it, and `project` stands in so that paths still start from the folder above.
  const isLevel = root.has('layerInstances');
  const file = isLevel
    ? `${dirname(source.file)}${dirname(source.file) === '.' ? '/../project' : ''}.ldtk`
    : source.file;
  const project = { file, definitions: (isLevel && report.origin.has(file) ? open(file) : root).child('defs') };

  const all = isLevel ? [root] : [root, ...root.children('worlds')].flatMap((world) => world.children('levels'));
  if (all.length === 0) root.fail('this LDtk project has no levels');
  const named = all.map((level) => ({ level, name: nameOf(level), where: level.where }));
  const { level: listed } = chooseLevel(named, 'levels', options, report);
  const level = listed.has('layerInstances')
    ? listed
    : open(referTo(file, listed.text('externalRelPath'), listed.where, report));

  // They are listed from the top down. An IntGrid says what cells are, so those go before tiles, which only show it.
  const instances = level.children('layerInstances');
  const grids = instances.filter((layer) => layer.text('__type') === 'IntGrid');
  const drawn = instances.filter((layer) => /^(?:Tiles|AutoLayer)$/.test(layer.text('__type'))).reverse();
  const main = grids[0] ?? drawn[0] ?? level.fail('this level has no IntGrid or tile layer; add one named Walls');
  const [width, height] = [main.size('__cWid', MAX_SIDE), main.size('__cHei', MAX_SIDE)];
  if (width * height * instances.length > MAX_LAYER_CELLS) {
    level.fail(`the layers have more than ${MAX_LAYER_CELLS} cells in all`);
  }
  const cell = main.has('__gridSize') ? main.size('__gridSize', 1e6) : 16;
  const shape = { x: 0, y: 0, width, height, cell };
  const skins = grids.length > 0 ? drawn.filter((layer) => /wall/i.test(nameOf(layer))) : [];
  const layers = [...grids, ...drawn.filter((layer) => !skins.includes(layer))].map((layer) =>
    readLayer(layer, grids.includes(layer) ? [layer, ...skins] : [layer], shape, project),
  );
  const markers = instances.flatMap((layer) =>
    layer.children('entityInstances').map((entity) => readEntity(entity, layer, cell, project)),
  );
  const format = `the LDtk level ${nameOf(level)}`;
  const keys = fieldsOf(level);
  return describeLevel({ format, file, where: level.where, bounds: shape, layers, markers, keys }, options, report);
}

/** Each different pair of an IntGrid value and the picture over it is a tile. `skins` are where pictures come from. */
function readLayer(
  layer: Branch,
  skins: readonly Branch[],
  { width, height, cell }: { width: number; height: number; cell: number },
  project: Project,
): Layer {
  const pictures = new Map<number, TexturePlan>();
  const [left, top] = offsetOf(layer, cell).map(Math.round);
  for (const skin of skins) {
    const size = skin.number('__gridSize', cell);
    const shift = offsetOf(skin, cell).map((cells, axis) => Math.round(cells) - [left, top][axis]);
    for (const tile of [...skin.children('gridTiles'), ...skin.children('autoLayerTiles')]) {
      const [x, y] = pair(tile, 'px').map((pixels, axis) => Math.floor(pixels / cell) + shift[axis]);
      // Where tiles are stacked the lowest is the surface, and the others are shadows and trim.
      if (x < 0 || x >= width || pictures.has(y * width + x) || !skin.has('__tilesetRelPath')) continue;
      const picture = pictureOf(skin, skin.text('__tilesetRelPath'), [...pair(tile, 'src'), size, size], project);
      const bits = tile.number('f', 0);
      pictures.set(y * width + x, { ...picture, flip: { diagonal: false, x: (bits & 1) > 0, y: (bits & 2) > 0 } });
    }
  }
  const isGrid = layer.text('__type') === 'IntGrid';
  const values = layer.values('intGridCsv');
  const [across, scale] = [layer.size('__cWid', MAX_SIDE), cell / layer.number('__gridSize', cell)];
  if (isGrid && values.length !== across * layer.size('__cHei', MAX_SIDE)) {
    layer.fail(
      `"intGridCsv" has ${values.length} values, which does not fit the layer's size; save it with LDtk 1.0 or later`,
    );
  }
  const types = project.definitions
    .children('layers')
    .filter((definition) => nameOf(definition) === nameOf(layer))
    .flatMap((definition) => definition.children('intGridValues'));

  const tiles: Tile[] = [];
  const numbers = new Map<string, number>();
  const cells = new Uint32Array(width * height).map((_, i) => {
    const stated = values[Math.floor(Math.floor(i / width) * scale) * across + Math.floor((i % width) * scale)];
    const value = typeof stated === 'number' ? stated : 0;
    const picture = pictures.get(i);
    if (isGrid ? value === 0 : !picture) return 0;
    const symbol = [value, picture?.rect?.slice(0, 2).join(':')].filter(Boolean).join('@');
    const look = `${symbol} ${picture?.flip?.x} ${picture?.flip?.y}`;
    if (!numbers.has(look)) {
      const type = types.find((each) => each.data.value === value)?.text('identifier') ?? '';
      numbers.set(look, tiles.push({ symbol, type, picture, keys: new Map(), where: layer.where }));
    }
    return numbers.get(look) ?? 0;
  });
  const patches = [{ x: left, y: top, width, height, tiles: cells }];
  return { name: nameOf(layer), patches, keys: new Map(), where: layer.where, tile: (number) => tiles[number - 1] };
}

function readEntity(entity: Branch, layer: Branch, cell: number, project: Project): Marker {
  const size = layer.number('__gridSize', cell);
  const [width, height] = [entity.number('width', size), entity.number('height', size)];
  const [[x, y], [pivotX, pivotY]] = [pair(entity, 'px'), pair(entity, '__pivot')];
  const [left, top] = offsetOf(layer, cell);
  const tile = entity.child('__tile');
  const tileset = project.definitions.children('tilesets').find(({ data }) => data.uid === tile.data.tilesetUid);
  const rect = ['x', 'y', 'w', 'h'].map((key) => tile.number(key, 0));
  return {
    name: '',
    type: nameOf(entity),
    x: left + (x + (0.5 - pivotX) * width) / cell,
    y: top + (y + (0.5 - pivotY) * height) / cell,
    width: width / cell,
    height: height / cell,
    picture: tileset?.has('relPath') ? pictureOf(entity, tileset.text('relPath'), rect, project) : undefined,
    keys: fieldsOf(entity),
    where: entity.where,
  };
}

const pair = (branch: Branch, key: string): number[] =>
  [0, 1].map((i) => branch.values(key)[i]).map((value) => (typeof value === 'number' ? value : 0));

/** In cells. */
const offsetOf = (layer: Branch, cell: number): number[] =>
  ['X', 'Y'].map((axis) => layer.number(`__pxTotalOffset${axis}`, 0) / cell);

function pictureOf({ where, tree }: Branch, path: string, rect: readonly number[], { file }: Project): TexturePlan {
  return { where, files: [referTo(file, path, where, tree.report)], rect };
}

/** LDtk gives every instance every field, so an empty list is a field left unset. */
function fieldsOf(branch: Branch): Keys {
  const set = branch.children('fieldInstances').filter(({ data }) => JSON.stringify(data.__value) !== '[]');
  return mergeKeys(...set.map((field) => property(nameOf(field), field.data.__value, field.where, branch.tree.report)));
}
