// A mosaic is a cell of two columns of pixels in two colours. Its glyph is `SEXTANT` or `OCTANT` plus a mask, in which
// bit n is set if pixel n, counted row by row, shows the foreground.

/** No other glyph is this high. */
export const MOSAIC = 0x200000;
/** Two pixels by three, and two by four. */
export const SEXTANT = MOSAIC;
export const OCTANT = MOSAIC + 0x100;
/** The mask of an octant's upper half, which is what a half block shows. */
export const UPPER_MASK = 0x0f;

export const mosaicRows = (glyph: number): number => (glyph < OCTANT ? 3 : 4);

/** The glyph that shows the same pixels when the two colours are swapped. */
export const complement = (glyph: number): number => glyph ^ (glyph < OCTANT ? 0x3f : 0xff);

/**
 * Unicode numbers each family in the order of its masks, but leaves out the shapes that it had already. Those are
 * listed here, by mask.
 */
const OLDER_SEXTANTS = { 0: 0x20, 21: 0x258c, 42: 0x2590, 63: 0x2588 };
// biome-ignore format: a table
const OLDER_OCTANTS = {
  0: 0x20, 1: 0x1cea8, 2: 0x1ceab, 3: 0x1fb82, 5: 0x2598, 10: 0x259d, 15: 0x2580, 20: 0x1fbe6, 40: 0x1fbe7,
  63: 0x1fb85, 64: 0x1cea3, 80: 0x2596, 85: 0x258c, 90: 0x259e, 95: 0x259b, 128: 0x1cea0, 160: 0x2597, 165: 0x259a,
  170: 0x2590, 175: 0x259c, 192: 0x2582, 240: 0x2584, 245: 0x2599, 250: 0x259f, 252: 0x2586, 255: 0x2588,
};

const CODE_POINTS = new Int32Array(0x200);
function fillFamily(family: number, masks: number, first: number, older: Readonly<Record<number, number>>): void {
  for (let mask = 0, next = first; mask < masks; mask++) CODE_POINTS[family - MOSAIC + mask] = older[mask] ?? next++;
}
fillFamily(SEXTANT, 64, 0x1fb00, OLDER_SEXTANTS);
fillFamily(OCTANT, 256, 0x1cd00, OLDER_OCTANTS);

export const mosaicCodePoint = (glyph: number): number => CODE_POINTS[glyph - MOSAIC];

/** The share of a rectangle that shows a mosaic's foreground, where the whole cell is from 0 to 1 each way. */
export function mosaicShare(glyph: number, left: number, top: number, right: number, bottom: number): number {
  const rows = mosaicRows(glyph);
  const overlap = (from: number, to: number, part: number, parts: number): number =>
    Math.max(Math.min(to, (part + 1) / parts) - Math.max(from, part / parts), 0) / (to - from);
  let share = 0;
  for (let n = 0; n < 2 * rows; n++) {
    if (glyph & (1 << n)) share += overlap(left, right, n & 1, 2) * overlap(top, bottom, n >> 1, rows);
  }
  return share;
}
