import { clip } from '../cells/glyphs.ts';
import { cellGeometry, Picture } from '../cells/picture.ts';
import type { Framebuffer } from '../render/framebuffer.ts';
import { mipStart, type Texture } from '../world/texture.ts';
import { clearCells, INK, PAPER, write } from './draw.ts';

/** A small picture with a name under it. */
export interface Exhibit {
  readonly name: string;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  color(x: number, y: number): number;
}

const THUMBNAIL = 16;
/** What shows through clear texels. */
const BACKING = 0x3c4050;
const GAP = 2;

export function textureExhibit(name: string, texture: Texture): Exhibit {
  const bits = Math.min(texture.bits, 4);
  const texelOf = (pixel: number): number => (pixel << bits) >> 4;
  const color = (x: number, y: number): number =>
    (texture.texels[mipStart(bits) + (texelOf(x) << bits) + texelOf(y)] || BACKING) & 0xffffff;
  return { name, width: THUMBNAIL, height: THUMBNAIL, color };
}

export function viewExhibit(name: string, { width, height, color }: Framebuffer): Exhibit {
  return { name, width, height, color: (x, y) => color[x * height + y] };
}

/** Lays out pictures of one size in as many rows as they need, within `columns`. */
export function drawGallery(exhibits: readonly Exhibit[], columns: number): Picture {
  const { width, height } = exhibits[0];
  const across = Math.min(Math.max(Math.floor((columns - GAP) / (width + GAP)), 1), exhibits.length);
  const shelf = height / 2 + 2;
  const picture = new Picture(
    cellGeometry(across * (width + GAP) + GAP, Math.ceil(exhibits.length / across) * shelf + 1),
  );
  for (let row = 0; row < picture.rows; row++) write(picture, 0, row, ' '.repeat(picture.columns), INK, PAPER);
  for (const [i, exhibit] of exhibits.entries()) {
    const left = GAP + (i % across) * (width + GAP);
    const top = 1 + Math.floor(i / across) * shelf;
    for (let y = 0; y < height; y++) {
      clearCells(picture, left, top + (y >> 1), width);
      for (let x = 0; x < width; x++) picture.pixels.set(left + x, 2 * top + y, exhibit.color(x, y));
    }
    write(picture, left, top + height / 2, clip(exhibit.name, width));
  }
  return picture;
}
