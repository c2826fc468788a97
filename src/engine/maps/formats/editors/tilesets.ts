// The tiles, templates and properties of a Tiled map, which may each be in a file of their own.

import { dirname, relative } from 'pathe';
import { isTable, parseColor } from '../../../schema/types.ts';
import { beside } from '../../files.ts';
import { quote } from '../../problems.ts';
import type { TexturePlan } from '../../schema/description.ts';
import { readSource, referTo } from '../../source.ts';
import { Branch } from '../tree.ts';
import { type Keys, mergeKeys, property, type Tile, valuesOf } from './level.ts';
import { readNotation } from './notation.ts';

/** The top four bits of a tile's number say how it is flipped: left to right, top to bottom, diagonally, and for hexagons. */
export const NUMBER_BITS = 0x0fffffff;

interface TiledTile extends Tile {
  /** Where an object that shows this tile is held, such as `bottomleft`. */
  readonly anchor: string;
}

export class Tilesets {
  private readonly owner: Branch;
  private readonly mapFile: string;
  private readonly references: readonly Branch[];
  private readonly files = new Map<string, Branch | undefined>();
  private readonly tiles = new Map<number, TiledTile>();

  /** `owner` is a map, or one of its templates. */
  constructor(owner: Branch, mapFile = owner.tree.source.file) {
    this.owner = owner;
    this.mapFile = mapFile;
    const all = owner.has('tileset') ? [owner.child('tileset')] : owner.children('tilesets');
    this.references = all.toSorted((a, b) => b.number('firstgid', 1) - a.number('firstgid', 1));
  }

  /** The tile of that number, which `user` has. */
  tile(number: number, user: Branch): TiledTile {
    const tile =
      this.tiles.get(number) ??
      (number > NUMBER_BITS ? flipped(this.tile(number & NUMBER_BITS, user), number) : this.readTile(number, user));
    this.tiles.set(number, tile);
    return tile;
  }

  /** The object that another is a copy of, which is empty if there is none, and the tiles that it may show. */
  template(object: Branch): [Branch, Tilesets] {
    const file = this.follow(object, 'template');
    if (!file) return [new Branch(object.tree, {}), this];
    return [file.children('objects')[0] ?? file.child('object'), new Tilesets(file, this.mapFile)];
  }

  properties(branch: Branch): Keys {
    const { report } = branch.tree;
    const { properties } = branch.data;
    // Lua and the oldest JSON have a plain table.
    const keys = isTable(properties)
      ? Object.entries(properties).map(([name, value]) => property(name, opaque(value), branch.where, report))
      : branch
          .children('properties')
          .map((each) => property(each.text('name'), this.valueOf(each), each.where, report));
    return mergeKeys(...keys);
  }

  private valueOf(each: Branch): unknown {
    if (each.text('type') === 'file' && each.has('value')) {
      return relative(dirname(this.mapFile), beside(each.tree.source.file, each.text('value')));
    }
    if (!each.has('properties')) return opaque(each.data.value);
    return valuesOf(this.properties(each));
  }

  private readTile(number: number, user: Branch): TiledTile {
    const reference = this.references.find((each) => each.number('firstgid', 1) <= number) ?? user.child('tileset');
    const set = this.follow(reference, 'source') ?? this.follow(reference, 'filename') ?? reference;
    const id = number - reference.number('firstgid', 1);
    const tile = set.children('tiles').find((each) => each.number('id', -1) === id) ?? set.child('tile');
    return {
      symbol: String(number),
      type: tile.text('type') || tile.text('class'),
      picture: tile.has('image') ? ownPicture(tile) : set.has('image') ? atlasPicture(set, id) : undefined,
      keys: this.properties(tile),
      anchor: set.text('objectalignment').replace('unspecified', '') || 'bottomleft',
      where: tile.has('id') ? tile.where : user.where,
    };
  }

  /** The file that a branch names under `key`. One that is missing is a warning: its tiles still say where walls are. */
  private follow(branch: Branch, key: string): Branch | undefined {
    if (!branch.has(key)) return undefined;
    const { source, report } = this.owner.tree;
    const file = referTo(source.file, branch.text(key), branch.where, report);
    if (!this.files.has(file)) {
      report.files.add(file);
      const found = report.origin.has(file);
      if (!found) report.warn(branch.where, `there is no file ${quote(branch.text(key))}; built-in pictures stand in`);
      this.files.set(file, found ? readNotation(readSource(file, report), report) : undefined);
    }
    return this.files.get(file);
  }
}

function flipped(tile: TiledTile, number: number): TiledTile {
  const [x, y, diagonal] = [31, 30, 29].map((bit) => ((number >>> bit) & 1) === 1);
  return { ...tile, picture: tile.picture && { ...tile.picture, flip: { diagonal, x, y } } };
}

/** Tiled writes a colour as #aarrggbb. */
const opaque = (value: unknown): unknown =>
  typeof value === 'string' ? value.replace(/^#[\da-f]{2}([\da-f]{6})$/i, '#$1') : value;

function imageOf(branch: Branch): TexturePlan {
  const { source, report } = branch.tree;
  const file = referTo(source.file, branch.text('image'), branch.where, report);
  // It is one of the map's files even when every tile names a built-in texture, and it is never opened.
  report.files.add(file);
  return {
    where: branch.where,
    files: [file],
    clear: parseColor(branch.text('transparentcolor').replace(/^#?/, '#')),
  };
}

function ownPicture(tile: Branch): TexturePlan {
  const rect = tile.has('x') ? ['x', 'y', 'width', 'height'].map((key) => tile.number(key, 0)) : undefined;
  return { ...imageOf(tile), rect };
}

function atlasPicture(set: Branch, id: number): TexturePlan {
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
function widthOf({ files: [file] }: TexturePlan, { tree }: Branch): number {
  try {
    return tree.report
      .read(file)
      .subarray(16, 20)
      .reduce((width, byte) => width * 256 + byte);
  } catch {
    return 0;
  }
}
