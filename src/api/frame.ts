import { MAX_PNG_PIXELS, MAX_SCALE } from '../app/options/table.ts';
import { toAnsi, toText } from '../engine/cells/ansi.ts';
import { packAscii } from '../engine/cells/ascii.ts';
import type { CellGrid, ColorMode } from '../engine/cells/cells.ts';
import { type CellStyle, reduce } from '../engine/cells/colors.ts';
import { cellCharacters, hashCells } from '../engine/cells/hash.ts';
import { pack } from '../engine/cells/pack.ts';
import type { Picture } from '../engine/cells/picture.ts';
import { encodePng } from '../engine/cells/png.ts';
import { rasterize } from '../engine/cells/raster.ts';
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

const ASCII: CellStyle = { colors: 'ascii', blocks: 'none' };

/** @internal The key under which a frame holds its cells, for a `FrameWriter`. */
export const CELLS = Symbol('cells');

/** @internal */
export interface FrameCells {
  readonly grid: CellGrid;
  readonly style: CellStyle;
}

const HASH = Symbol('hash');
/**
 * All frames share this getter. V8 puts a getter among its long-lived objects, so one of a frame's own would keep the
 * frame's buffers until the next full garbage collection.
 */
const HASH_PROPERTY: PropertyDescriptor = {
  enumerable: true,
  get(this: { [HASH](): string }) {
    return this[HASH]();
  },
};

/** @internal Wraps a picture that nothing else will draw into. */
export function makeFrame(picture: Picture, colors: ColorMode, sight: Sight): Frame {
  const { columns, rows } = picture;
  const style: CellStyle = { colors, blocks: 'both' };
  // Half blocks in full colour only fill in the cells that have no text, so the layer of text can hold them too.
  // That spares a fifth of a frame's memory, and collecting that memory is much of its cost.
  const inPlace = colors === 'truecolor' && picture.detail === 'half';
  const grid = reduced(pack(picture, inPlace ? picture.text : undefined, colors), style);
  const pixels = (scale = 1): Pixels => {
    check(number(1, MAX_SCALE, 1), scale, 'the scale');
    if (2 * columns * rows * scale * scale > MAX_PNG_PIXELS) {
      throw new UsageError(`a picture can have at most ${MAX_PNG_PIXELS / 1e6} million pixels; use a smaller scale`);
    }
    return rasterize(grid, style, scale);
  };
  const cell = (i: number): Cell => ({
    char: cellCharacters(grid.glyph[i]),
    fg: grid.fg[i] & 0xffffff,
    bg: grid.bg[i] & 0xffffff,
  });
  let hash: string | undefined;
  const methods: Omit<Frame, 'columns' | 'rows' | 'hash'> & { toJSON(): object } = {
    ...sight,
    pixels,
    png: (scale) => encodePng(pixels(scale)),
    cells: () =>
      Array.from({ length: rows }, (_, y) => {
        const row: Cell[] = [];
        for (let x = 0; x < columns; x++) row.push(cell(y * columns + x));
        return row;
      }),
    text: () => toText(colors === 'ascii' ? grid : reduced(packAscii(picture, undefined, 'ascii'), ASCII)),
    ansi: () => toAnsi(grid, style),
    // Test runners print this, so that a failure shows what moved.
    toJSON: () => ({ columns, rows, hash: frame.hash, text: frame.text().split('\n', rows) }),
  };
  const frame = Object.defineProperty({ columns, rows }, 'hash', HASH_PROPERTY) as Frame;
  // Test runners compare whatever is enumerable, and no two closures are equal.
  for (const [name, value] of [...Object.entries(methods), [HASH, () => (hash ??= hashCells(grid))] as const]) {
    Object.defineProperty(frame, name, { value, writable: true, configurable: true });
  }
  return Object.defineProperty(frame, CELLS, { value: { grid, style } });
}
