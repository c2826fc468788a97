// LDtk's projects and level files: https://ldtk.io/json/

import { dirname } from 'pathe';
import { MAX_SIDE } from '../../../world/world.ts';
import type { Report } from '../../problems.ts';
import type { MapDescription, ReadOptions, TexturePlan } from '../../schema/description.ts';
import { MAX_LAYER_CELLS } from '../../schema/limits.ts';
import { readSource, referTo, type Source } from '../../source.ts';
import { chooseLevel } from '../choose.ts';
import { jsonRoot, type TreeNode } from '../tree.ts';
import { describeLevel } from './describe.ts';
import { type EditorObject, type EditorProperties, type EditorTile, type Layer, mergeKeys, property } from './level.ts';

export const isLdtk = ({ file, text }: Source): boolean =>
  /\.ldtkl?$/i.test(file) || (/^\s*\{/.test(text) && text.includes('"layerInstances"'));

const nameOf = (node: TreeNode): string => node.text('__identifier') || node.text('identifier');

/** The project, with its definitions and the folder that paths start from. */
interface Project {
  readonly file: string;
  readonly definitions: TreeNode;
  /** The uids of the fields whose definitions have a default value. */
  readonly fieldsWithDefaults: ReadonlySet<unknown>;
}

export function readLdtk(source: Source, options: ReadOptions, report: Report): MapDescription {
  const root = jsonRoot(source, report);
  const open = (file: string): TreeNode => jsonRoot(readSource(file, report), report);
  // A level's own file lies in a folder that is named for its project. Read from within that folder, we have no
  // name for it, and `project` stands in so that paths still start from the folder above.
  const isLevel = root.has('layerInstances');
  const file = isLevel
    ? `${dirname(source.file)}${dirname(source.file) === '.' ? '/../project' : ''}.ldtk`
    : source.file;
  const definitions = (isLevel && report.origin.has(file) ? open(file) : root).child('defs');
  const fields = definitions.children('entities').flatMap((entity) => entity.children('fieldDefs'));
  const withDefaults = [...fields, ...definitions.children('levelFields')].filter((each) =>
    each.has('defaultOverride'),
  );
  const project = { file, definitions, fieldsWithDefaults: new Set(withDefaults.map(({ data }) => data.uid)) };

  const all = isLevel ? [root] : [root, ...root.children('worlds')].flatMap((world) => world.children('levels'));
  if (all.length === 0) root.fail('this LDtk project has no levels');
  const named = all.map((level) => ({ level, name: nameOf(level), where: level.where }));
  const { level: listed } = chooseLevel(named, 'levels', options, report);
  const level = listed.has('layerInstances')
    ? listed
    : open(referTo(file, listed.text('externalRelPath'), listed.where, report));

  // Layers are listed from the top down. IntGrids come first, since they say what cells are, and tiles only how they look.
  const instances = level.children('layerInstances');
  const grids = instances.filter((layer) => layer.text('__type') === 'IntGrid');
  const drawn = instances.filter((layer) => /^(?:Tiles|AutoLayer)$/.test(layer.text('__type'))).reverse();
  const main = grids[0] ?? drawn[0] ?? level.fail('this LDtk level has no IntGrid or tile layer; add one named Walls');
  const [width, height] = [main.size('__cWid', MAX_SIDE), main.size('__cHei', MAX_SIDE)];
  if (width * height * instances.length > MAX_LAYER_CELLS) {
    level.fail(`the layers have more than ${MAX_LAYER_CELLS} cells in all`);
  }
  const cell = main.has('__gridSize') ? main.size('__gridSize', 1e6) : 16;
  const shape = { x: 0, y: 0, width, height, cell };
  const pictureLayers = grids.length > 0 ? drawn.filter((layer) => /wall/i.test(nameOf(layer))) : [];
  const layers = [...grids, ...drawn.filter((layer) => !pictureLayers.includes(layer))].map((layer) =>
    readLayer(layer, grids.includes(layer) ? [layer, ...pictureLayers] : [layer], shape, project),
  );
  const objects = instances.flatMap((layer) =>
    layer.children('entityInstances').map((entity) => readEntity(entity, layer, cell, project)),
  );
  const format = `the LDtk level ${nameOf(level)}`;
  const keys = fieldsOf(level, project);
  return describeLevel({ format, file, where: level.where, bounds: shape, layers, objects, keys }, options, report);
}

/** Each different pair of an IntGrid value and the picture over it is a tile. `pictureLayers` are where pictures come from. */
function readLayer(
  layer: TreeNode,
  pictureLayers: readonly TreeNode[],
  { width, height, cell }: { width: number; height: number; cell: number },
  project: Project,
): Layer {
  const pictures = new Map<number, TexturePlan>();
  const [left, top] = offsetOf(layer, cell).map(Math.round);
  for (const drawn of pictureLayers) {
    const size = drawn.number('__gridSize', cell);
    const shift = offsetOf(drawn, cell).map((cells, axis) => Math.round(cells) - [left, top][axis]);
    for (const tile of [...drawn.children('gridTiles'), ...drawn.children('autoLayerTiles')]) {
      const [x, y] = pair(tile, 'px').map((pixels, axis) => Math.floor(pixels / cell) + shift[axis]);
      // Where tiles are stacked the lowest is the surface, and the others are shadows and trim.
      if (x < 0 || x >= width || pictures.has(y * width + x) || !drawn.has('__tilesetRelPath')) continue;
      const picture = pictureOf(drawn, drawn.text('__tilesetRelPath'), [...pair(tile, 'src'), size, size], project);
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

  const tiles: EditorTile[] = [];
  const numbers = new Map<string, number>();
  const cells = new Uint32Array(width * height).map((_, i) => {
    const stated = values[Math.floor(Math.floor(i / width) * scale) * across + Math.floor((i % width) * scale)];
    const value = typeof stated === 'number' ? stated : 0;
    const picture = pictures.get(i);
    if (isGrid ? value === 0 : !picture) return 0;
    const symbol = [value, picture?.rect?.slice(0, 2).join(':')].filter(Boolean).join('@');
    const tileKey = `${symbol} ${picture?.flip?.x} ${picture?.flip?.y}`;
    if (!numbers.has(tileKey)) {
      const type = types.find((each) => each.data.value === value)?.text('identifier') ?? '';
      numbers.set(tileKey, tiles.push({ symbol, type, picture, keys: new Map(), where: layer.where }));
    }
    return numbers.get(tileKey) ?? 0;
  });
  const patches = [{ x: left, y: top, width, height, tiles: cells }];
  return { name: nameOf(layer), patches, keys: new Map(), where: layer.where, tile: (number) => tiles[number - 1] };
}

function readEntity(entity: TreeNode, layer: TreeNode, cell: number, project: Project): EditorObject {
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
    layer: nameOf(layer),
    x: left + (x + (0.5 - pivotX) * width) / cell,
    y: top + (y + (0.5 - pivotY) * height) / cell,
    width: width / cell,
    height: height / cell,
    picture: tileset?.has('relPath') ? pictureOf(entity, tileset.text('relPath'), rect, project) : undefined,
    keys: fieldsOf(entity, project),
    where: entity.where,
  };
}

const pair = (node: TreeNode, key: string): number[] =>
  [0, 1].map((i) => node.values(key)[i]).map((value) => (typeof value === 'number' ? value : 0));

/** In cells. */
const offsetOf = (layer: TreeNode, cell: number): number[] =>
  ['X', 'Y'].map((axis) => layer.number(`__pxTotalOffset${axis}`, 0) / cell);

function pictureOf({ where, tree }: TreeNode, path: string, rect: readonly number[], { file }: Project): TexturePlan {
  return { where, files: [referTo(file, path, where, tree.report)], rect };
}

/**
 * LDtk gives every instance every field. A field is unset if it is an empty list, or if it has LDtk's own default of
 * false, 0 or black, and the author has neither edited it nor given its definition a default.
 */
function fieldsOf(owner: TreeNode, { fieldsWithDefaults }: Project): EditorProperties {
  const { report } = owner.tree;
  const isUntouched = (field: TreeNode): boolean =>
    ['false', '0', '#000000'].includes(String(field.data.__value)) &&
    field.has('defUid') &&
    !field.values('realEditorValues').some(Boolean) &&
    !fieldsWithDefaults.has(field.data.defUid);
  const set = owner
    .children('fieldInstances')
    .filter(
      (field) =>
        JSON.stringify(field.data.__value) !== '[]' && !(isUntouched(field) && report.applies('untouched fields')),
    );
  return mergeKeys(...set.map((field) => property(nameOf(field), field.data.__value, field.where, report)));
}
