import type { Texture } from './texture.ts';

/** Faces are named for the way they look: a west face is seen by someone looking east. */
export const WEST = 0;
export const SOUTH = 1;
export const EAST = 2;
export const NORTH = 3;
export const TOP = 4;
export const BOTTOM = 5;

/** An axis-aligned box, in cells. x runs east, y south and z up. */
export interface Box {
  x0: number;
  y0: number;
  z0: number;
  x1: number;
  y1: number;
  z1: number;
}

export const box = (x0: number, y0: number, z0: number, x1: number, y1: number, z1: number): Box => ({
  x0,
  y0,
  z0,
  x1,
  y1,
  z1,
});

/** A box to be filled in later. */
export const emptyBox = (): Box => box(0.5, 0.5, 0.5, 0.5, 0.5, 0.5);

/** The boxes that fill a block, measured from its lower north-west corner. */
export type Shape = readonly Box[];

export const CUBE: Shape = [box(0, 0, 0, 1, 1, 1)];

/** A step `quarters` (1 to 3) of a block high. */
export const slab = (quarters: number): Shape => [box(0, 0, 0, 1, 1, quarters / 4)];

/** Panes of no thickness, from the middle of the block to each side that is true. */
export function thin(west: boolean, south: boolean, east: boolean, north: boolean, height = 1): Shape {
  const panes: Box[] = [];
  if (west || east) panes.push(box(west ? 0 : 0.5, 0.5, 0, east ? 1 : 0.5, 0.5, height));
  if (north || south) panes.push(box(0.5, north ? 0 : 0.5, 0, 0.5, south ? 1 : 0.5, height));
  return panes;
}

/** What a block does to someone on top of it. */
export type Surface = 'plain' | 'block' | 'slow' | 'hurt';

export interface Material {
  /** Unique in its map: saved worlds name their blocks by it. */
  readonly name: string;
  /** One texture for each face, in the order of the face constants. */
  readonly faces: readonly Texture[];
  /** The name of the first face's texture. */
  readonly texture: string;
  readonly shape: Shape;
  /** False for a wall that can be walked through. */
  readonly solid: boolean;
  /** A cube with no clear texel: it stops sight and light. */
  readonly opaque: boolean;
  readonly surface: Surface;
  /** The MIDI note it plays when bumped, or 0. */
  readonly note: number;
  readonly water: boolean;
}

export type MaterialOptions = Partial<Pick<Material, 'texture' | 'shape' | 'solid' | 'surface' | 'note' | 'water'>>;

export function makeMaterial(
  name: string,
  textures: Texture | readonly Texture[],
  options: MaterialOptions = {},
): Material {
  const faces = 'texels' in textures ? Array<Texture>(6).fill(textures) : textures;
  const {
    texture = name.split(' ')[0],
    shape = CUBE,
    solid = true,
    surface = 'plain',
    note = 0,
    water = false,
  } = options;
  const opaque = shape === CUBE && !faces.some((face) => face.seeThrough);
  return { name, texture, faces, shape, solid, opaque, surface, note, water };
}
