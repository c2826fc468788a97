// The tiles, templates and properties of a Tiled map, which may each be in a file of their own.

import { dirname, relative } from 'pathe';
import { isTable, parseColor } from '../../../schema/types.ts';
import { TICKS_PER_SECOND } from '../../../sim/intent.ts';
import { clamp } from '../../../world/math.ts';
import { beside, filesIn, foldersAbove } from '../../files.ts';
import { quote } from '../../problems.ts';
import type { TexturePlan } from '../../schema/description.ts';
import { MAX_FRAMES } from '../../schema/limits.ts';
import { readSource, referTo } from '../../source.ts';
import { jsonRoot, TreeNode } from '../tree.ts';
import { type EditorProperties, type EditorTile, mergeKeys, parseValue, property, valuesOf } from './level.ts';
import { readNotation } from './notation.ts';

/** The top four bits of a tile's number say how it is flipped: left to right, top to bottom, diagonally, and for hexagons. */
export const NUMBER_BITS = 0x0fffffff;

const MAX_LIST_DEPTH = 8;

interface TiledTile extends EditorTile {
  /** Where an object that shows this tile is held, such as `bottomleft`. */
  readonly anchor: string;
}

export class Tilesets {
  private readonly owner: TreeNode;
  private readonly mapFile: string;
  private readonly references: readonly TreeNode[];
  private readonly files = new Map<string, TreeNode | undefined>();
  private readonly tiles = new Map<number, TiledTile>();
  private readonly classes = new Map<string, EditorProperties>();
  private project?: { readonly file: string; readonly types: readonly TreeNode[] };

  /** `owner` is a map, or one of its templates. */
  constructor(owner: TreeNode, mapFile = owner.tree.source.file) {
    this.owner = owner;
    this.mapFile = mapFile;
    const all = owner.has('tileset') ? [owner.child('tileset')] : owner.children('tilesets');
    this.references = all.toSorted((a, b) => b.number('firstgid', 1) - a.number('firstgid', 1));
  }

  /** The tile with this number. `user` is the layer or object that shows it, for messages. */
  tile(number: number, user: TreeNode): TiledTile {
    const tile =
      this.tiles.get(number) ??
      (number > NUMBER_BITS ? flipped(this.tile(number & NUMBER_BITS, user), number) : this.readTile(number, user));
    this.tiles.set(number, tile);
    return tile;
  }

  /** An object's template, which is empty if it has none, and the template's tilesets. */
  template(object: TreeNode): [TreeNode, Tilesets] {
    const file = this.follow(object, 'template');
    if (!file) return [new TreeNode(object.tree, {}), this];
    return [file.children('objects')[0] ?? file.child('object'), new Tilesets(file, this.mapFile)];
  }

  properties(node: TreeNode): EditorProperties {
    const { report } = node.tree;
    const { properties } = node.data;
    // Lua and the oldest JSON have a plain table.
    const keys = isTable(properties)
      ? Object.entries(properties).map(([name, value]) => property(name, opaque(value), node.where, report))
      : node.children('properties').map((each) => property(each.text('name'), this.valueOf(each), each.where, report));
    return mergeKeys(...keys);
  }

  /** A node's properties, over the defaults of its class. */
  withClass(name: string, node: TreeNode): EditorProperties {
    return mergeKeys(this.classDefaults(name), this.properties(node));
  }

  /** The defaults of a class's members. Tiled keeps them in the project file, and leaves them out of the map. */
  classDefaults(name: string): EditorProperties {
    if (name === '') return new Map();
    const defaults = this.classes.get(name) ?? this.readClass(name);
    this.classes.set(name, defaults);
    return defaults;
  }

  private readClass(name: string): EditorProperties {
    const { report } = this.owner.tree;
    // Tiled gives a new member the value false, 0 or "", so those are unset.
    const membersIn = (types: readonly TreeNode[]): TreeNode[] =>
      (types.find((type) => type.text('name') === name)?.children('members') ?? []).filter(
        ({ data: { value } }) => value && (typeof value !== 'object' || Object.keys(value).length > 0),
      );
    this.project ??= this.findProject();
    if (membersIn(this.project.types).length === 0 || !report.applies('project classes')) return new Map();
    // Only now does the project become one of the map's files, which its id covers and its saves carry.
    const { file } = this.project;
    if (!this.files.has(file)) this.files.set(file, jsonRoot(readSource(file, report), report));
    const members = membersIn(this.files.get(file)?.children('propertyTypes') ?? []);
    return mergeKeys(...members.map((each) => property(each.text('name'), this.valueOf(each), each.where, report)));
  }

  /** The nearest project file beside the map or above it, and its custom types. */
  private findProject(): { file: string; types: TreeNode[] } {
    const { tree, where } = this.owner;
    const { origin } = tree.report;
    for (const folder of foldersAbove(this.mapFile)) {
      const file = filesIn(origin, folder).find((path) => /\.tiled-project$/i.test(path));
      if (file === undefined) continue;
      try {
        const project = new TreeNode(tree, JSON.parse(new TextDecoder().decode(origin.read(file))));
        return { file, types: project.children('propertyTypes') };
      } catch {
        tree.report.warn(
          where,
          `the project ${quote(file)} cannot be read, so the defaults of its classes are not used`,
        );
        break;
      }
    }
    return { file: '', types: [] };
  }

  private valueOf(each: TreeNode, name = each.text('name'), depth = 0): unknown {
    const { report } = each.tree;
    if (each.text('type') === 'list' && depth < MAX_LIST_DEPTH && report.applies('list properties')) {
      const items = each.children(each.has('items') ? 'items' : 'value');
      const values = items.map((item) => parseValue(name, this.valueOf(item, name, depth + 1), item.where, report));
      return values.length > 0 ? values : undefined;
    }
    if (each.text('type') === 'file' && each.has('value')) {
      return relative(dirname(this.mapFile), beside(each.tree.source.file, each.text('value')));
    }
    if (!each.has('properties')) return opaque(each.data.value);
    return valuesOf(this.properties(each));
  }

  private readTile(number: number, user: TreeNode): TiledTile {
    const reference = this.references.find((each) => each.number('firstgid', 1) <= number) ?? user.child('tileset');
    const set = this.follow(reference, 'source') ?? this.follow(reference, 'filename') ?? reference;
    const id = number - reference.number('firstgid', 1);
    const tile = tileOf(set, id);
    const type = tile.text('type') || tile.text('class');
    return {
      symbol: String(number),
      type,
      picture: animated(set, tile, pictureOf(set, id)),
      keys: this.withClass(type, tile),
      anchor: set.text('objectalignment').replace('unspecified', '') || 'bottomleft',
      where: tile.has('id') ? tile.where : user.where,
    };
  }

  /** The file that a node names under `key`. One that is missing is a warning: its tiles still say where walls are. */
  private follow(node: TreeNode, key: string): TreeNode | undefined {
    if (!node.has(key)) return undefined;
    const { source, report } = this.owner.tree;
    const file = referTo(source.file, node.text(key), node.where, report);
    if (!this.files.has(file)) {
      const found = report.lookFor(file);
      if (!found) report.warn(node.where, `there is no file ${quote(node.text(key))}; built-in pictures stand in`);
      this.files.set(file, found ? readNotation(readSource(file, report), report) : undefined);
    }
    return this.files.get(file);
  }
}

const tileOf = (set: TreeNode, id: number): TreeNode =>
  set.children('tiles').find((each) => each.number('id', -1) === id) ?? set.child('tile');

function pictureOf(set: TreeNode, id: number): TexturePlan | undefined {
  const tile = tileOf(set, id);
  return tile.has('image') ? ownPicture(tile) : set.has('image') ? atlasPicture(set, id) : undefined;
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/** Adds a tile's animation to its picture. A texture's frames all last equally long, so a longer one is repeated. */
function animated(set: TreeNode, tile: TreeNode, still: TexturePlan | undefined): TexturePlan | undefined {
  const frames = tile.children('animation');
  if (!still || frames.length === 0 || !set.tree.report.applies('animated tiles')) return still;
  const toTicks = (milliseconds: number): number => clamp(Math.round((milliseconds * TICKS_PER_SECOND) / 1000), 1, 1e6);
  const durations = frames.map((frame) => toTicks(frame.number('duration', 100)));
  const total = durations.reduce((sum, each) => sum + each);
  const step = Math.max(durations.reduce(gcd), Math.ceil(total / MAX_FRAMES));
  let [index, endsAt] = [0, durations[0]];
  const animation = Array.from({ length: Math.floor(total / step) }, (_, n) => {
    while (endsAt <= (n + 0.5) * step) endsAt += durations[++index];
    return pictureOf(set, frames[index].number('tileid')) ?? still;
  });
  return { ...still, animation, seconds: step / TICKS_PER_SECOND };
}

function flipped(tile: TiledTile, number: number): TiledTile {
  const [x, y, diagonal] = [31, 30, 29].map((bit) => ((number >>> bit) & 1) === 1);
  return { ...tile, picture: tile.picture && { ...tile.picture, flip: { diagonal, x, y } } };
}

/** Tiled writes a colour as #aarrggbb. */
const opaque = (value: unknown): unknown =>
  typeof value === 'string' ? value.replace(/^#[\da-f]{2}([\da-f]{6})$/i, '#$1') : value;

function imageOf(node: TreeNode): TexturePlan {
  const { source, report } = node.tree;
  const file = referTo(source.file, node.text('image'), node.where, report);
  // It is one of the map's files even when every tile names a built-in texture, and it is never opened.
  report.lookFor(file);
  return {
    where: node.where,
    files: [file],
    clear: parseColor(node.text('transparentcolor').replace(/^#?/, '#')),
  };
}

function ownPicture(tile: TreeNode): TexturePlan {
  const rect = tile.has('x') ? ['x', 'y', 'width', 'height'].map((key) => tile.number(key, 0)) : undefined;
  return { ...imageOf(tile), rect };
}

function atlasPicture(set: TreeNode, id: number): TexturePlan {
  const [width, height] = [set.size('tilewidth', 1e6), set.size('tileheight', 1e6)];
  const [margin, spacing] = [set.number('margin', 0), set.number('spacing', 0)];
  const image = imageOf(set);
  const fitting = (pixels: number): number => Math.max(Math.floor((pixels - margin + spacing) / (width + spacing)), 1);
  const columns = set.number('columns', 0) || fitting(set.number('imagewidth', 0) || widthOf(image, set));
  const [column, row] = [id % columns, Math.floor(id / columns)];
  const rect = [margin + column * (width + spacing), margin + row * (height + spacing), width, height];
  return { ...image, rect };
}

/** Old tilesets do not say how wide their image is, but a PNG's header does. */
function widthOf({ files: [file] }: TexturePlan, { tree }: TreeNode): number {
  try {
    return tree.report
      .read(file)
      .subarray(16, 20)
      .reduce((width, byte) => width * 256 + byte);
  } catch {
    return 0;
  }
}
