import type { Color } from '../world/color.ts';
import type { ColorMode } from './cells.ts';
import type { CellStyle } from './colors.ts';
import { charactersOf, MAX_GLYPH_BYTES, WIDE_TAIL } from './glyphs.ts';
import { ascii, codeTable, decimals, type PackedBytes, put, putCode, sizeOf, utf8 } from './packed-bytes.ts';
import { inkNumber } from './palette.ts';

export const SPACE = 0x20;
export const UPPER_HALF = 0x2580;
export const LOWER_HALF = 0x2584;

/**
 * The shorter escape codes that a terminal is known to support. Its replies to the probe fill these in after the first
 * frame, so read them at each use and keep no copy.
 */
export interface PenCodes {
  /** A vertical tab goes down a row and keeps the column. */
  readonly verticalTab: boolean;
  /** Which characters `CSI n b` repeats. */
  readonly repeats: 'none' | 'ascii' | 'all';
  /** `CSI n X` fills cells with the background colour. */
  readonly erases: boolean;
}

export const PLAIN_CODES: PenCodes = { verticalTab: false, repeats: 'none', erases: false };

/** As a background: the terminal's own. */
export const DEFAULT_COLOR = -2;
/** A colour that is not known. */
const UNKNOWN = -1;
/** A cursor move, two 24-bit colours, a glyph, and room for the last store of eight. */
const MAX_BYTES_PER_CELL = 56 + MAX_GLYPH_BYTES;
const NOT_BOLD = 22;

const CSI = ascii('\x1b[');
const SEMICOLON = ascii(';');
/** Each number below 256, with a semicolon after it. */
const PARAMETERS = decimals(255).map((digits) => digits | (SEMICOLON << (8 * sizeOf(digits))));
/** Up to this many rows down, a relative move is usually shorter. */
const MAX_DOWN = 4;
/** The letters that end control sequences. */
const STYLE = ascii('m');
const REPEAT = ascii('b');
const ERASE = ascii('X');
const DELETE = ascii('P');
const INSERT = ascii('@');

/** The bytes that `CSI n b` takes. An erase takes as many, but the cursor must then be moved past it. */
const REPEAT_BYTES = 4;
const ERASE_BYTES = 8;

/** The shortest move along a row. One is the default, and need not be written. */
function sidewaysCode(across: number): string {
  if (across > 0) return `\x1b[${across === 1 ? '' : across}C`;
  return across > -4 ? '\b'.repeat(-across) : `\x1b[${-across}D`;
}

/**
 * Every cursor move is two codes of this table, so that it has no branch to mispredict. A relative move is one down and
 * one sideways, and an absolute move a row and a column. They are in that order.
 */
function moveCodes(columns: number, rows: number): DataView {
  const each = (length: number, code: (n: number) => string): string[] => Array.from({ length }, (_, n) => code(n));
  return codeTable([
    // A line feed would go down too, but a tty adds a carriage return to it.
    ...each(MAX_DOWN + 1, (down) => '\v'.repeat(down)),
    ...each(2 * columns, (n) => sidewaysCode(n - columns)),
    ...each(rows, (row) => `\x1b[${row + 1};`),
    ...each(columns, (column) => `${column + 1}H`),
  ]);
}

const RGB_FOREGROUND = ascii('38;2');
const RGB_BACKGROUND = ascii('48;2');

/** Writes the parameters of a 24-bit colour. It is kept small, so that V8 inlines it. */
function putRgb(bytes: DataView, at: number, target: PackedBytes, color: Color): number {
  bytes.setInt32(at, target, true);
  bytes.setUint8((at + 4) | 0, SEMICOLON);
  const afterRed = put(bytes, (at + 5) | 0, PARAMETERS[(color >> 16) & 255]);
  return put(bytes, put(bytes, afterRed, PARAMETERS[(color >> 8) & 255]), PARAMETERS[color & 255]);
}

/** Writes escape codes into one buffer, and knows the cursor and colours that they leave the terminal with. */
export class Pen {
  fg: Color = UNKNOWN;
  private bg: Color = UNKNOWN;
  /** The cursor. Where it is not known, it counts as past the end of its row. */
  private row = 0;
  private column = 0;
  private length = 0;
  private readonly bytes: DataView;
  /** The digits of every count of cells. */
  private readonly digits: Int32Array;
  private readonly moves: DataView;
  private readonly rows: number;
  private readonly columns: number;
  private readonly colors: ColorMode;
  private readonly brightIsBold: boolean;
  private readonly codes: PenCodes;

  constructor(columns: number, rows: number, style: CellStyle, codes = PLAIN_CODES) {
    this.bytes = new DataView(new ArrayBuffer(columns * rows * MAX_BYTES_PER_CELL));
    this.digits = decimals(columns);
    this.moves = moveCodes(columns, rows);
    this.rows = rows;
    this.columns = this.column = columns;
    this.colors = style.colors;
    this.brightIsBold = style.linuxConsole ?? false;
    this.codes = codes;
  }

  /** Returns the bytes written, valid until the next write. Other output may follow, so cursor and colours are forgotten. */
  take(): Uint8Array {
    const written = new Uint8Array(this.bytes.buffer, 0, this.length);
    this.length = 0;
    this.fg = this.bg = UNKNOWN;
    this.column = this.columns;
    return written;
  }

  /** Sets whichever of the two colours differ, in one sequence. */
  use(fg: Color, bg: Color): void {
    if (fg !== this.fg || bg !== this.bg) this.style(fg, bg);
  }

  /** Draws one character of text over the cells from `start` up to `end`, or a narrow one in each. */
  draw(start: number, end: number, glyph: number): void {
    // Only ASCII, lines and blocks are one column wide everywhere. After others, the cursor's place is not trusted.
    if (glyph < 0x80 || (glyph >= 0x2500 && glyph <= 0x259f)) {
      this.stroke(start, end, glyph);
    } else {
      this.moveTo(start);
      this.print(glyph);
      this.column = this.columns;
    }
  }

  /** Draws a glyph in each cell from `start` up to `end`. It must be one that moves every cursor by one column. */
  stroke(start: number, end: number, glyph: number): void {
    const count = (end - start) | 0;
    this.moveTo(start);
    const column = (this.column + count) | 0;
    if (count > 2 || column > this.columns) {
      this.longStroke(start, end, glyph);
      return;
    }
    // Most strokes are of one cell or two. Writing two, and keeping those that are needed, spares a mispredicted branch.
    const { bytes, length: at } = this;
    const encoded = utf8(glyph);
    const size = sizeOf(encoded);
    bytes.setInt32(at, encoded, true);
    bytes.setInt32((at + size) | 0, encoded, true);
    this.length = (at + Math.imul(count, size)) | 0;
    this.column = column;
  }

  /** A stroke that may be shorter as a repeat or an erase, or that goes on to the next row. */
  private longStroke(start: number, end: number, glyph: number): void {
    const { bytes, codes } = this;
    const encoded = utf8(glyph);
    const size = sizeOf(encoded);
    for (let cell = start; cell < end; ) {
      if (cell !== start) this.moveTo(cell);
      const { column } = this;
      const stop = Math.min(end | 0, cell + this.columns - column);
      this.column += stop - cell;
      if (
        (stop - cell - 1) * size > REPEAT_BYTES &&
        codes.repeats !== 'none' &&
        (size === 1 || codes.repeats === 'all')
      ) {
        this.length = put(bytes, this.length, encoded);
        this.command(stop - cell - 1, REPEAT);
      } else if (stop - cell > ERASE_BYTES && glyph === SPACE && codes.erases === true) {
        this.command(stop - cell, ERASE);
        this.column = column;
      } else {
        let at = this.length;
        for (; cell < stop; cell++, at += size) bytes.setInt32(at, encoded, true);
        this.length = at;
      }
      cell = stop;
    }
  }

  /** Moves what a stretch of one row holds `offset` cells to the left, or if negative to the right, within that stretch. */
  shift(start: number, end: number, offset: number): void {
    const count = Math.abs(offset);
    const endsRow = offset > 0 && end % this.columns === 0;
    // Blanks come in at the window's edge in the pen's colour, and would stay where that is beyond the picture.
    if (endsRow) this.use(this.fg, DEFAULT_COLOR);
    // Deleting comes first, or what lies right of the stretch would be pushed off the screen.
    this.moveTo(offset > 0 ? start : end - count);
    this.command(count, DELETE);
    if (endsRow) return;
    this.moveTo(offset > 0 ? end - count : start);
    this.command(count, INSERT);
  }

  /** Writes a glyph wherever the cursor is, for a line of text that has no moves. */
  print(glyph: number): void {
    if (glyph < WIDE_TAIL) this.length = put(this.bytes, this.length, utf8(glyph));
    else for (const character of charactersOf(glyph)) this.print(character.codePointAt(0) as number);
  }

  /** `CSI count final`. One is the default, and need not be written. */
  private command(count: number, final: PackedBytes): void {
    const at = put(this.bytes, this.length, CSI);
    this.length = put(this.bytes, count === 1 ? at : put(this.bytes, at, this.digits[count]), final);
  }

  private moveTo(cell: number): void {
    const { columns, bytes, moves } = this;
    const row = (cell / columns) | 0;
    const column = (cell - Math.imul(row, columns)) | 0;
    const down = (row - this.row) | 0;
    const maxDown = this.codes.verticalTab === true ? MAX_DOWN : 0;
    // All ones for an absolute move. Past a row's end, terminals differ on the column.
    const absolute = (down | (maxDown - down) | (columns - 1 - this.column)) >> 31;
    const sideways = (MAX_DOWN + 1 + columns) | 0;
    const first = (absolute & (sideways + columns + row)) | (~absolute & down);
    const second = sideways + column + ((absolute & (columns + this.rows)) | (~absolute & -this.column));
    this.length = putCode(bytes, putCode(bytes, this.length, moves, first), moves, second | 0);
    this.row = row;
    this.column = column;
  }

  private style(fg: Color, bg: Color): void {
    // The usual case has a path of its own, which V8 can inline whole.
    if (this.colors === 'truecolor' && bg !== DEFAULT_COLOR) {
      const { bytes } = this;
      let at = put(bytes, this.length, CSI);
      if (fg !== this.fg) at = putRgb(bytes, at, RGB_FOREGROUND, fg);
      if (bg !== this.bg) at = putRgb(bytes, at, RGB_BACKGROUND, bg);
      this.length = put(bytes, at - 1, STYLE);
    } else if (this.colors !== 'ascii') {
      let at = put(this.bytes, this.length, CSI);
      if (this.brightIsBold && inkNumber(fg) < 8 && inkNumber(this.fg) >= 8)
        at = put(this.bytes, at, PARAMETERS[NOT_BOLD]);
      if (fg !== this.fg) at = this.color(at, 30, fg);
      if (bg !== this.bg) at = this.color(at, 40, bg);
      // The letter takes the place of the last semicolon.
      this.length = put(this.bytes, at - 1, STYLE);
    }
    this.fg = fg;
    this.bg = bg;
  }

  /** `base` is 30 for the foreground and 40 for the background. The bright eight of sixteen are 60 further on. */
  private color(at: number, base: number, color: Color): number {
    const { bytes } = this;
    if (color === DEFAULT_COLOR) return put(bytes, at, PARAMETERS[base + 9]);
    const number = inkNumber(color);
    if (this.colors === '16') return put(bytes, at, PARAMETERS[base + (number & 7) + (number < 8 ? 0 : 60)]);
    if (this.colors === 'truecolor') return putRgb(bytes, at, base === 30 ? RGB_FOREGROUND : RGB_BACKGROUND, color);
    return put(bytes, put(bytes, put(bytes, at, PARAMETERS[base + 8]), PARAMETERS[5]), PARAMETERS[number]);
  }
}
