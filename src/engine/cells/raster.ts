import { type Color, mix } from '../world/color.ts';
import { type CellGrid, PIXELS } from './cells.ts';
import type { CellStyle } from './colors.ts';
import { coverage } from './font.ts';
import { MOSAIC, mosaicShare } from './mosaic.ts';
import { SHADE, SHADE_SHARE } from './palette.ts';

export interface Raster {
  readonly width: number;
  readonly height: number;
  /** Four bytes a pixel, row by row. */
  readonly rgba: Uint8Array;
}

/** Below this scale letters cannot be read, and a text cell shows its background. */
const MIN_TEXT_SCALE = 4;

/** The foreground's share of each pixel of a cell. */
function makeStencil(glyph: number, style: CellStyle, scale: number): Float64Array {
  const shares = new Float64Array(2 * scale * scale);
  if (glyph >= MOSAIC) {
    return shares.map((_, n) => {
      const [x, y] = [n % scale, Math.floor(n / scale)];
      return mosaicShare(glyph, x / scale, y / (2 * scale), (x + 1) / scale, (y + 1) / (2 * scale));
    });
  }
  if (glyph === SHADE) return shares.fill(SHADE_SHARE);
  if (scale >= MIN_TEXT_SCALE) return coverage(glyph, scale);
  // An ascii picture is all text: show its weight. The heaviest glyphs cover about a third of their cell.
  if (style.colors !== 'ascii') return shares;
  const [upper, lower] = coverage(glyph, 1);
  return shares.fill(Math.min(1.5 * (upper + lower), 1));
}

/** A letter takes far longer to measure than to draw, so this many stencils are kept from frame to frame. */
const MAX_STENCILS = 1024;
const stencils = new Map<number, Float64Array>();

function stencilOf(glyph: number, style: CellStyle, scale: number): Float64Array {
  // Glyphs have 22 bits.
  const key = ((2 * scale + (style.colors === 'ascii' ? 1 : 0)) << 22) | glyph;
  let stencil = stencils.get(key);
  if (!stencil) {
    if (stencils.size === MAX_STENCILS) stencils.clear();
    stencil = makeStencil(glyph, style, scale);
    stencils.set(key, stencil);
  }
  return stencil;
}

/** Red, green, blue and alpha, from the highest byte down. It drops the number of a palette's colour. */
const opaque = (color: Color): number => (color << 8) | 255;

/** A reduced grid as a terminal would show it, each cell `scale` pixels wide and twice that high. */
export function rasterize({ columns, rows, glyph, fg, bg }: CellGrid, style: CellStyle, scale: number): Raster {
  const width = columns * scale;
  const height = rows * 2 * scale;
  const rgba = new Uint8Array(width * height * 4);
  const pixels = new DataView(rgba.buffer);
  // In bytes: a row of the picture, a row of a cell, and the distance from a cell's upper half to its lower.
  const rowBytes = 4 * width;
  const cellBytes = 4 * scale;
  const halfBytes = scale * rowBytes;
  for (let row = 0; row < rows; row++) {
    const [first, end, top] = [row * columns, (row + 1) * columns, 2 * row * halfBytes];
    // Every cell is first drawn as two plain pixels: one row of each half, which is then copied down.
    for (let cell = first, at = top; cell < end; cell++) {
      const upper = opaque(fg[cell]);
      const lower = opaque(bg[cell]);
      for (const right = at + cellBytes; at < right; at += 4) {
        pixels.setInt32(at, upper);
        pixels.setInt32(at + halfBytes, lower);
      }
    }
    for (let y = 1, at = top + rowBytes; y < 2 * scale; y++, at += rowBytes) {
      if (y !== scale) rgba.copyWithin(at, at - rowBytes, at);
    }
    for (let cell = first, corner = top; cell < end; cell++, corner += cellBytes) {
      if (glyph[cell] === PIXELS) continue;
      const stencil = stencilOf(glyph[cell], style, scale);
      for (let n = 0, left = corner; n < stencil.length; left += rowBytes) {
        for (let at = left; at < left + cellBytes; at += 4, n++) {
          pixels.setInt32(at, opaque(stencil[n] === 0 ? bg[cell] : mix(bg[cell], fg[cell], stencil[n])));
        }
      }
    }
  }
  return { width, height, rgba };
}
