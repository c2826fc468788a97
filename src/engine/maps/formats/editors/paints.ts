// A tile or an object as the legend keys that it adds to a cell.

import { wallTexture } from '../../default-legend.ts';
import type { Where } from '../../problems.ts';
import type { SpritePlan, TexturePlan } from '../../schema/description.ts';
import { type Keys, type Layer, type Marker, makeKeys, mergeKeys, type Tile } from './level.ts';
import { meaningOf, type Role, textureNamed } from './roles.ts';

export interface Paint {
  readonly symbol: string;
  /** What an action may call it. */
  readonly name: string;
  readonly keys: Keys;
  readonly where: Where;
}

/** The keys of what stands in a cell. */
const STANDS = ['thing', 'sprite', 'start'];
/** With one of these, a tile or an object says what it is, and is not just a wall of its layer. */
const DEFINING = [...STANDS, 'door', 'lift', 'floor', 'wall'];

export const stands = (keys: Keys): boolean => STANDS.some((key) => keys.has(key));

export const isFullWall = (keys: Keys): boolean =>
  keys.has('wall') && !['height', 'levels', 'headroom', 'thin', 'solid', 'door'].some((key) => keys.has(key));

/** Makes paints, and gathers the pictures that they name. */
export class Palette {
  readonly textures = new Map<string, TexturePlan>();
  readonly sprites = new Map<string, SpritePlan>();
  /** The name given to each picture, by all that tells it from another. */
  private readonly names = new Map<string, string>();

  /** Nothing for a tile that has no role and does not say what it is. */
  tile(tile: Tile, layer: Layer, given: Role | undefined): Paint | undefined {
    const own = mergeKeys(layer.keys, tile.keys);
    const role = given ?? (['height', 'levels', 'thin'].some((key) => own.has(key)) ? 'wall' : undefined);
    // On a floor, `spikes` is more likely to be a picture than a thing.
    const meaning = role === 'floor' || role === 'ceiling' ? undefined : meaningOf(tile.type);
    const keys = this.dress(tile, mergeKeys(makeKeys(meaning ?? {}, tile.where), own), own);
    const isPlain = role === 'wall' ? !DEFINING.some((key) => keys.has(key)) : !stands(keys);
    const base = role && isPlain ? { [role]: this.texture(tile, own) } : {};
    if (!role && keys.size === 0) return undefined;
    const { symbol, type, where } = tile;
    const name = String(own.get('tag')?.value ?? (type || own.get('texture')?.value || symbol));
    return { symbol, name, keys: mergeKeys(makeKeys(base, where), keys), where };
  }

  marker(marker: Marker): Paint {
    const { type, where, keys: own } = marker;
    const meaning = DEFINING.some((key) => own.has(key) && key !== 'floor')
      ? undefined
      : (meaningOf(type) ?? meaningOf(marker.name));
    const name = String(own.get('tag')?.value ?? (marker.name || type || own.get('thing')?.value || 'object'));
    const isShown = !meaning && !DEFINING.some((key) => own.has(key));
    const keys = mergeKeys(makeKeys((isShown ? this.show(marker) : meaning) ?? {}, where), own);
    return { symbol: name, name, keys: this.dress(marker, keys, own), where };
  }

  /** An object that only shows a tile is a wall if that is one of our textures, and otherwise a sprite. */
  private show(marker: Marker): Record<string, unknown> | undefined {
    if (marker.keys.has('texture')) return { wall: this.texture(marker, marker.keys) };
    return marker.picture && { sprite: this.sprite(marker.picture) };
  }

  /** Gives a door or a thing its tile's picture, unless a property names the thing, and drops `tag` and `texture`. */
  private dress(tile: Omit<Tile, 'symbol'>, all: Keys, own: Keys): Keys {
    const { picture, where } = tile;
    const isDoor = all.get('door')?.value === true && (own.has('texture') || (picture && !own.has('thing')));
    const isThing = picture && all.has('thing') && !own.has('thing') && !own.has('sprite');
    const look = isDoor ? { door: this.texture(tile, own) } : isThing ? { sprite: this.sprite(picture) } : {};
    return new Map([...mergeKeys(all, makeKeys(look, where))].filter(([key]) => key !== 'tag' && key !== 'texture'));
  }

  private texture({ picture, type, symbol = '1' }: Partial<Tile>, own: Keys): unknown {
    if (own.has('texture')) return own.get('texture')?.value;
    const standIn = textureNamed(type ?? '') ?? wallTexture(symbol.split('@')[0]);
    if (!picture) return standIn;
    return this.keep(this.textures, picture, { ...picture, standIn });
  }

  private sprite(picture: TexturePlan): string {
    return this.keep(this.sprites, picture, { ...picture, file: picture.files[0], standIn: 'flowers' });
  }

  /** Adds the plan for a picture, and returns its name. One whose name is taken by another picture gets a number. */
  private keep<Plan>(plans: Map<string, Plan>, picture: TexturePlan, plan: Plan): string {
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
