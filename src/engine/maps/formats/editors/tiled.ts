// Tiled's maps: https://doc.mapeditor.org/en/stable/reference/json-map-format/

import { cos, sin } from '../../../world/math.ts';
import { MAX_SIDE } from '../../../world/world.ts';
import { inflate } from '../../compile/inflate.ts';
import { fromBase64 } from '../../files.ts';
import { quote, type Report } from '../../problems.ts';
import type { MapDescription, ReadOptions } from '../../schema/description.ts';
import { MAX_LAYER_CELLS, MAX_THINGS } from '../../schema/limits.ts';
import type { Source } from '../../source.ts';
import type { TreeNode } from '../tree.ts';
import { describeLevel } from './describe.ts';
import {
  type CellPoint,
  type EditorObject,
  type EditorProperties,
  type Layer,
  mergeKeys,
  type Patch,
} from './level.ts';
import { readNotation } from './notation.ts';
import { NUMBER_BITS, Tilesets } from './tilesets.ts';

const MAX_DEPTH = 32;
/** Corners of one polygon or polyline. */
const MAX_POINTS = 10_000;

export function isTiled({ file, text }: Source): boolean {
  const fields = [/\btilewidth"? ?[:=]/, /<layer\b|<objectgroup\b|\blayers"? ?[:=]/, /\borientation"? ?[:=]/];
  return /\.tm[xj]$/i.test(file) || (/^\s*(?:<|\{|return|\(function)/.test(text) && fields.every((f) => f.test(text)));
}

export function readTiled(source: Source, options: ReadOptions, report: Report): MapDescription {
  const map = readNotation(source, report);
  const orientation = map.text('orientation') || 'orthogonal';
  if (orientation !== 'orthogonal') {
    map.fail(`this Tiled map is ${quote(orientation)}, and only orthogonal ones can be played; see Map Properties`);
  }
  const reader = new LayerReader(map);
  reader.readGroup(map, { path: [], x: 0, y: 0, keys: new Map() });
  const { layers, objects, tilesets } = reader;
  const isInfinite = map.number('infinite', 0) === 1 || layers.some(({ patches }) => patches.length > 1);
  const bounds = isInfinite
    ? drawnBounds(layers)
    : { x: 0, y: 0, width: map.size('width', MAX_SIDE), height: map.size('height', MAX_SIDE) };
  if (layers.length === 0 || bounds.width < 1) map.fail('this map has no tiles; draw some on a layer named "walls"');
  if (Math.max(bounds.width, bounds.height) > MAX_SIDE) {
    map.fail(`the tiles span ${bounds.width}x${bounds.height} cells, and a side can be at most ${MAX_SIDE}`);
  }
  const keys = tilesets.withClass(map.text('class'), map);
  const level = { format: 'a Tiled map', file: source.file, where: map.where, bounds, layers, objects, keys };
  return describeLevel(level, options, report);
}

/** What a layer inherits from the groups around it. The offset is in cells. */
interface GroupContext {
  readonly path: readonly string[];
  readonly x: number;
  readonly y: number;
  readonly keys: EditorProperties;
}

class LayerReader {
  readonly layers: Layer[] = [];
  readonly objects: EditorObject[] = [];
  readonly tilesets: Tilesets;
  /** In pixels. */
  private readonly cell: readonly [width: number, height: number];
  private cells = 0;

  constructor(map: TreeNode) {
    this.tilesets = new Tilesets(map);
    this.cell = [map.size('tilewidth', 1e6), map.size('tileheight', 1e6)];
  }

  readGroup(group: TreeNode, outer: GroupContext): void {
    if (outer.path.length > MAX_DEPTH) group.fail(`groups can be nested at most ${MAX_DEPTH} deep`);
    for (const layer of group.children('layers')) {
      const context = {
        path: [...outer.path, layer.text('name')],
        x: outer.x + layer.number('offsetx', 0) / this.cell[0],
        y: outer.y + layer.number('offsety', 0) / this.cell[1],
        keys: mergeKeys(outer.keys, this.tilesets.withClass(layer.text('class'), layer)),
      };
      if (layer.text('type') === 'tilelayer') this.readTiles(layer, context);
      for (const object of layer.children('objects')) this.readObject(object, context);
      this.readGroup(layer, context);
    }
  }

  private readTiles(layer: TreeNode, { path, x, y, keys }: GroupContext): void {
    const parts = layer.has('data') || layer.has('tiles') ? [layer] : layer.children('chunks');
    const patches = parts.map((part): Patch => {
      const [width, height] = [part.size('width', MAX_SIDE), part.size('height', MAX_SIDE)];
      this.cells += width * height;
      if (this.cells > MAX_LAYER_CELLS) part.fail(`the layers have more than ${MAX_LAYER_CELLS} cells in all`);
      const tiles = decodeTiles(part, layer, width * height).map((number) => (number & NUMBER_BITS ? number : 0));
      return { x: Math.round(x + part.number('x', 0)), y: Math.round(y + part.number('y', 0)), width, height, tiles };
    });
    const tile: Layer['tile'] = (number) => this.tilesets.tile(number, layer);
    this.layers.push({ name: path.join('/'), patches, keys, where: layer.where, tile });
  }

  private readObject(own: TreeNode, context: GroupContext): void {
    if (own.has('text')) return;
    if (this.objects.length === MAX_THINGS) own.fail(`the map has more than ${MAX_THINGS} objects`);
    const [template, tilesets] = this.tilesets.template(own);
    const from = (key: string): TreeNode => (own.has(key) ? own : template);
    const number = from('gid').number('gid', 0);
    const tile = number & NUMBER_BITS ? (own.has('gid') ? this.tilesets : tilesets).tile(number, own) : undefined;
    const [width, height] = ['width', 'height'].map((key) => from(key).number(key, 0));
    // An object turns about its anchor: the top left corner of a shape, and by default the bottom left of a tile.
    const anchor = tile?.anchor ?? 'topleft';
    const dx = (/left/.test(anchor) ? 0.5 : /right/.test(anchor) ? -0.5 : 0) * width;
    const dy = (/top/.test(anchor) ? 0.5 : /bottom/.test(anchor) ? -0.5 : 0) * height;
    const turn = from('rotation').number('rotation', 0);
    const toCell = ([x, y]: CellPoint): CellPoint => [
      context.x + (own.number('x', 0) + x * cos(turn) - y * sin(turn)) / this.cell[0],
      context.y + (own.number('y', 0) + x * sin(turn) + y * cos(turn)) / this.cell[1],
    ];
    const [x, y] = toCell([dx, dy]);
    const type = from('type').text('type') || from('class').text('class');
    const kind = ['polygon', 'polyline'].find((key) => from(key).has(key));
    this.objects.push({
      name: from('name').text('name'),
      type: type || (tile?.type ?? ''),
      layer: context.path.at(-1) ?? '',
      shape: kind ? { points: pointsOf(from(kind), kind).map(toCell), isClosed: kind === 'polygon' } : undefined,
      x,
      y,
      width: (turn % 180 === 0 ? width : height) / this.cell[0],
      height: (turn % 180 === 0 ? height : width) / this.cell[1],
      picture: tile?.picture,
      keys: mergeKeys(
        context.keys,
        this.tilesets.classDefaults(type),
        tile?.keys ?? new Map(),
        ...[template, own].map((b) => this.tilesets.properties(b)),
      ),
      where: own.where,
    });
  }
}

/** The corners of a polygon or a polyline, in pixels from the object's position. XML has them as `x,y x,y`. */
function pointsOf(object: TreeNode, kind: string): CellPoint[] {
  const written = object.child(kind).text('points').match(/\S+/g);
  const points =
    written?.map((pair): CellPoint => [Number(pair.split(',')[0]), Number(pair.split(',')[1])]) ??
    object.children(kind).map((point): CellPoint => [point.number('x', 0), point.number('y', 0)]);
  if (points.length > MAX_POINTS) object.fail(`a ${kind} can have at most ${MAX_POINTS} points`);
  if (!points.flat().every(Number.isFinite)) object.fail(`a point of this ${kind} is not two numbers`);
  return points;
}

/** The numbers of a layer, or of one chunk of it. */
function decodeTiles(part: TreeNode, layer: TreeNode, count: number): Uint32Array {
  const numbers = layer.text('encoding') === 'base64' ? unpack(part, layer.text('compression'), count) : listed(part);
  const name = quote(layer.text('name'));
  if (numbers.length !== count) part.fail(`the layer ${name} has ${numbers.length} tiles, but its size needs ${count}`);
  if (numbers.some((n) => !Number.isInteger(n) || n < 0)) part.fail(`the layer ${name} has a tile that is no number`);
  return Uint32Array.from(numbers);
}

function listed(part: TreeNode): number[] | Uint32Array {
  if (part.data.tiles instanceof Uint32Array) return part.data.tiles;
  if (part.has('tiles')) return part.children('tiles').map((tile) => tile.number('gid', 0));
  const items = part.text('data').match(/[^\s,]+/g) ?? part.values('data');
  return items.map((item) => (typeof item === 'object' ? Number.NaN : Number(item)));
}

function unpack(part: TreeNode, compression: string, count: number): Uint32Array {
  if (!['', 'zlib', 'gzip'].includes(compression)) {
    part.fail(
      `${quote(compression)} compression is not read; set the Tile Layer Format to CSV or zlib, and save again`,
    );
  }
  try {
    const packed = fromBase64(part.text('data'));
    const view = new DataView((compression ? inflate(packed, 4 * count) : packed).buffer);
    return new Uint32Array(view.byteLength >> 2).map((_, i) => view.getUint32(4 * i, true));
  } catch {
    return part.fail('the base64 data of this layer is damaged, or does not fit its size');
  }
}

/** The smallest rectangle around the tiles of an infinite map. */
function drawnBounds(layers: readonly Layer[]): Omit<Patch, 'tiles'> {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const patch of layers.flatMap(({ patches }) => patches)) {
    patch.tiles.forEach((number, i) => {
      if (number === 0) return;
      const [x, y] = [patch.x + (i % patch.width), patch.y + Math.floor(i / patch.width)];
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    });
  }
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}
