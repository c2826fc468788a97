import { encode } from 'fast-png';
import { blue, green, mix, red } from '../world/color.ts';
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

export const encodePng = ({ width, height, rgba }: Raster): Uint8Array =>
  encode({ width, height, data: rgba }, { zlib: { level: 6 } });

/** Below this scale letters cannot be read, and a text cell shows its background. */
const MIN_TEXT_SCALE = 4;

/** The foreground's share of each pixel of a cell. */
function stencil(glyph: number, style: CellStyle, scale: number): Float64Array {
  const shares = new Float64Array(2 * scale * scale);
  if (glyph === PIXELS) return shares.fill(1, 0, scale * scale);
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

/** A reduced grid as a terminal would show it, each cell `scale` pixels wide and twice that high. */
export function rasterize({ columns, rows, glyph, fg, bg }: CellGrid, style: CellStyle, scale: number): Raster {
  const width = columns * scale;
  const height = rows * 2 * scale;
  const rgba = new Uint8Array(width * height * 4).fill(255);
  const stencils = new Map([...new Set(glyph)].map((each) => [each, stencil(each, style, scale)]));
  for (let i = 0; i < glyph.length; i++) {
    const corner = Math.floor(i / columns) * 2 * scale * width + (i % columns) * scale;
    stencils.get(glyph[i])?.forEach((share, n) => {
      const color = mix(bg[i], fg[i], share);
      const at = 4 * (corner + Math.floor(n / scale) * width + (n % scale));
      rgba[at] = red(color);
      rgba[at + 1] = green(color);
      rgba[at + 2] = blue(color);
    });
  }
  return { width, height, rgba };
}
