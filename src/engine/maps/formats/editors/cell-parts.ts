// Turns a tile or an object into a cell part: the legend keys that it adds to its cell.

import { wallTexture } from '../../default-legend.ts';
import type { Report, Where } from '../../problems.ts';
import type { SpritePlan, TexturePlan } from '../../schema/description.ts';
import {
  COLLISION_KEYS,
  type EditorObject,
  type EditorProperties,
  type EditorTile,
  type Layer,
  makeKeys,
  mergeKeys,
} from './level.ts';
import { DEFINING_KEYS, isWallObject, type LayerRole, meaningOf, textureNamed } from './roles.ts';

export interface CellPart {
  readonly symbol: string;
  /** What an action may call it. */
  readonly name: string;
  readonly keys: EditorProperties;
  readonly where: Where;
}

/** The keys of what stands in a cell. */
const STANDS = ['thing', 'sprite', 'start'];
/** For these keys a stored `false` is the same as no value. For others, such as `floor` and `solid`, it has a meaning. */
const UNSET_IF_FALSE = [...STANDS, 'door', 'lift', 'wall', 'secret', 'thin', 'height', 'levels', 'headroom'];
/** Properties that are used up here, and are not legend keys. */
const EDITOR_KEYS = ['tag', 'texture', ...COLLISION_KEYS];

export const isStanding = (keys: EditorProperties): boolean => STANDS.some((key) => keys.has(key));

export const isFullWall = (keys: EditorProperties): boolean =>
  keys.has('wall') && !['height', 'levels', 'headroom', 'thin', 'solid', 'door'].some((key) => keys.has(key));

/** Makes parts, and gathers the pictures that they name. */
export class CellPartFactory {
  readonly textures = new Map<string, TexturePlan>();
  readonly sprites = new Map<string, SpritePlan>();
  /** Each picture's name, keyed by its file, rectangle and flips. */
  private readonly names = new Map<string, string>();

  private readonly report: Report;

  constructor(report: Report) {
    this.report = report;
  }

  /** Returns nothing for a tile that has no role and does not say what it is. */
  tile(tile: EditorTile, layer: Layer, given: LayerRole | undefined): CellPart | undefined {
    const own = this.ownKeys(tile, mergeKeys(layer.keys, tile.keys));
    const role = given ?? (['height', 'levels', 'thin'].some((key) => own.has(key)) ? 'wall' : undefined);
    // On a floor, `spikes` is more likely to be a picture than a thing.
    const meaning = role === 'floor' || role === 'ceiling' ? undefined : meaningOf(this.report.content, tile.type);
    const keys = this.withPicture(tile, mergeKeys(makeKeys(meaning ?? {}, tile.where), own), own);
    const isPlain = role === 'wall' ? !DEFINING_KEYS.some((key) => keys.has(key)) : !isStanding(keys);
    const base = role && isPlain ? { [role]: this.texture(tile, own) } : {};
    if (!role && keys.size === 0) return undefined;
    const { symbol, type, where } = tile;
    const name = String(own.get('tag')?.value ?? (type || own.get('texture')?.value || symbol));
    return { symbol, name, keys: mergeKeys(makeKeys(base, own.get('texture')?.where ?? where), keys), where };
  }

  object(object: EditorObject): CellPart {
    const { type, where } = object;
    const own = this.ownKeys(
      object,
      object.keys,
      isWallObject(this.report.content, object) && this.report.applies('wall objects'),
    );
    const meaning = DEFINING_KEYS.some((key) => own.has(key) && key !== 'floor')
      ? undefined
      : (meaningOf(this.report.content, type) ?? meaningOf(this.report.content, object.name));
    const name = String(own.get('tag')?.value ?? (object.name || type || own.get('thing')?.value || 'object'));
    const isShown = !meaning && !DEFINING_KEYS.some((key) => own.has(key));
    const keys = mergeKeys(
      makeKeys((isShown ? this.meaningOfPicture(object) : meaning) ?? {}, own.get('texture')?.where ?? where),
      own,
    );
    return { symbol: name, name, keys: this.withPicture(object, keys, own), where };
  }

  /** Drops the properties that are unset, and gives `wall = true` the texture of its tile or object. */
  private ownKeys(tile: Omit<EditorTile, 'symbol'>, all: EditorProperties, isWall = false): EditorProperties {
    const keys = new Map(all);
    for (const key of UNSET_IF_FALSE)
      if (keys.get(key)?.value === false && this.report.applies('false is unset')) keys.delete(key);
    if (!isWall && keys.get('wall')?.value !== true) return keys;
    return mergeKeys(keys, makeKeys({ wall: this.texture(tile, keys) }, keys.get('texture')?.where ?? tile.where));
  }

  /** An object that only shows a tile is a wall if that is one of our textures, and otherwise a sprite. */
  private meaningOfPicture(object: EditorObject): Record<string, unknown> | undefined {
    if (object.keys.has('texture')) return { wall: this.texture(object, object.keys) };
    return object.picture && { sprite: this.sprite(object.picture) };
  }

  /** Gives a door or a thing its tile's picture, unless a property names the thing, and drops `EDITOR_KEYS`. */
  private withPicture(
    tile: Omit<EditorTile, 'symbol'>,
    all: EditorProperties,
    own: EditorProperties,
  ): EditorProperties {
    const { picture, where } = tile;
    const isDoor = all.get('door')?.value === true && (own.has('texture') || (picture && !own.has('thing')));
    const isThing = picture && all.has('thing') && !own.has('thing') && !own.has('sprite');
    const pictureKeys = isDoor ? { door: this.texture(tile, own) } : isThing ? { sprite: this.sprite(picture) } : {};
    return new Map(
      [...mergeKeys(all, makeKeys(pictureKeys, own.get('texture')?.where ?? where))].filter(
        ([key]) => !EDITOR_KEYS.includes(key),
      ),
    );
  }

  private texture({ picture, type, symbol = '1' }: Partial<EditorTile>, own: EditorProperties): unknown {
    if (own.has('texture')) return own.get('texture')?.value;
    const standIn =
      textureNamed(this.report.content, type ?? '') ?? wallTexture(this.report.content, symbol.split('@')[0]);
    if (!picture) return standIn;
    return this.register(this.textures, picture, { ...picture, standIn });
  }

  private sprite(picture: TexturePlan): string {
    return this.register(this.sprites, picture, { ...picture, file: picture.files[0], standIn: 'flowers' });
  }

  /** Adds the plan for a picture, and returns its name. One whose name is taken by another picture gets a number. */
  private register<Plan>(plans: Map<string, Plan>, picture: TexturePlan, plan: Plan): string {
    const stem = nameOf(picture);
    const identity = JSON.stringify([plans === this.sprites, stem, picture.files, picture.rect, picture.clear]);
    const name = this.names.get(identity) ?? (plans.has(stem) ? `${stem} (${plans.size + 1})` : stem);
    this.names.set(identity, name);
    plans.set(name, plan);
    return name;
  }
}

/** As `atlas@16,32` for a part of an image, `atlas@16,32,x` when that is flipped, or `art/gold@0,0` for a whole one. */
function nameOf({ files: [file], rect, flip }: TexturePlan): string {
  const stem = file
    .split('/')
    .slice(rect ? -1 : -2)
    .join('/')
    .replace(/\.\w+$/, '');
  const flips = (['diagonal', 'x', 'y'] as const).filter((axis) => flip?.[axis]);
  return `${stem}@${[...(rect?.slice(0, 2) ?? [0, 0]), ...flips].join()}`.toLowerCase();
}
