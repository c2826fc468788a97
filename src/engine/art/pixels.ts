import { GLOW, type Image, OPAQUE } from '../world/texture.ts';

/** The paint for each character of a drawing: a colour, or `color | GLOW`. */
export type Palette = Readonly<Record<string, number>>;

export const texel = (paint: number): number => (paint & GLOW ? paint : paint | OPAQUE);

/** An image with one texel for each character. `.` and space are clear, and so is the end of a short row. */
export function drawing(rows: readonly string[], palette: Palette): Image {
  const width = Math.max(...rows.map((row) => row.length));
  const texels = new Int32Array(width * rows.length);
  for (let y = 0; y < rows.length; y++) {
    for (let x = 0; x < rows[y].length; x++) {
      const character = rows[y][x];
      if (character === '.' || character === ' ') continue;
      const paint = palette[character];
      if (paint === undefined) throw new Error(`The palette has no "${character}" for the row "${rows[y]}".`);
      texels[y * width + x] = texel(paint);
    }
  }
  return { width, height: rows.length, texels };
}
