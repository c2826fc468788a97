import { MAX_PNG_PIXELS, MAX_SCALE } from '../app/options/table.ts';
import { toAnsi, toText } from '../engine/cells/ansi.ts';
import { packAscii } from '../engine/cells/ascii.ts';
import { type CellGrid, type ColorMode, PIXELS } from '../engine/cells/cells.ts';
import { type CellStyle, reduce } from '../engine/cells/colors.ts';
import { charactersOf } from '../engine/cells/glyphs.ts';
import { pack } from '../engine/cells/pack.ts';
import type { Picture } from '../engine/cells/picture.ts';
import { encodePng, rasterize } from '../engine/cells/raster.ts';
import { check, UsageError } from '../engine/schema/check.ts';
import { number } from '../engine/schema/types.ts';
import type { Sight } from './sight.ts';

/** One cell of a terminal. Colours are 0xRRGGBB. In a `▀`, `fg` is the upper pixel and `bg` the lower. */
export interface Cell {
  /** A character with its combining marks. After one that is two columns wide comes a cell with `''`. */
  readonly char: string;
  readonly fg: number;
  readonly bg: number;
}

export interface Pixels {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha bytes, row by row. */
  readonly rgba: Uint8Array;
}

/** One screenful, which never changes. */
export interface Frame extends Sight {
  readonly columns: number;
  readonly rows: number;
  /** A digest of every cell, by which `toEqual` and `toMatchSnapshot` tell frames apart. */
  readonly hash: string;
  /** `columns` × 2·`rows` pixels, times `scale`. From scale 4, text is drawn. */
  pixels(scale?: number): Pixels;
  /** The same pixels as a PNG file. */
  png(scale?: number): Uint8Array;
  /** Row by row. */
  cells(): Cell[][];
  /** The picture in ASCII characters, with no escape codes. */
  text(): string;
  /** The picture as lines to print on a terminal. */
  ansi(): string;
}

function reduced(grid: CellGrid, style: CellStyle): CellGrid {
  reduce(grid, style);
  return grid;
}

/** Two 32-bit lanes in the manner of FNV-1a, in hexadecimal. Users' snapshot files hold these, so it cannot change. */
function digest(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let i = 0; i < text.length; i++) {
    low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return [high, low].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}

/** @internal Wraps a picture that nothing else will draw into. */
export function makeFrame(picture: Picture, colors: ColorMode, sight: Sight): Frame {
  const { columns, rows } = picture;
  const style: CellStyle = { colors, blocks: 'both' };
  const grid = reduced(pack(picture, undefined, colors), style);
  const pixels = (scale = 1): Pixels => {
    check(number(1, MAX_SCALE, 1), scale, 'the scale');
    if (2 * columns * rows * scale * scale > MAX_PNG_PIXELS) {
      throw new UsageError(`a picture can have at most ${MAX_PNG_PIXELS / 1e6} million pixels; use a smaller scale`);
    }
    return rasterize(grid, style, scale);
  };
  const cell = (i: number): Cell => ({
    char: grid.glyph[i] === PIXELS ? '▀' : charactersOf(grid.glyph[i]),
    fg: grid.fg[i] & 0xffffff,
    bg: grid.bg[i] & 0xffffff,
  });
  let hash: string | undefined;
  const frame: Frame & { toJSON(): object } = {
    columns,
    rows,
    get hash() {
      hash ??= digest(Array.from(grid.glyph, (_, i) => Object.values(cell(i)).join()).join());
      return hash;
    },
    ...sight,
    pixels,
    png: (scale) => encodePng(pixels(scale)),
    cells: () =>
      Array.from({ length: rows }, (_, y) => Array.from({ length: columns }, (_, x) => cell(y * columns + x))),
    text: () => toText(reduced(packAscii(picture), { colors: 'ascii', blocks: 'none' })),
    ansi: () => toAnsi(grid, style),
    // Test runners print this, so that a failure shows what moved.
    toJSON: () => ({ columns, rows, hash: frame.hash, text: frame.text().split('\n', rows) }),
  };
  // They compare whatever is enumerable, and no two closures are equal.
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(frame))) {
    if (typeof value === 'function') Object.defineProperty(frame, name, { enumerable: false });
  }
  return frame;
}
