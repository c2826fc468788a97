import type { ColorMode } from '../screen/cells.ts';
import { inkNumber } from '../screen/palette.ts';
import { blue, type Color, green, red } from '../world/color.ts';

export const SPACE = 0x20;
export const UPPER_HALF = 0x2580;
export const LOWER_HALF = 0x2584;

/** For a colour or a cursor position that the terminal may have any of. */
const UNKNOWN = -1;
/** A cursor move, two 24-bit colours and a four-byte glyph, rounded up. */
const MOST_BYTES_A_CELL = 56;

const BACKSPACE = 0x08;
/** One row down in the same column. A line feed would do, but a tty adds a carriage return to it. */
const VERTICAL_TAB = 0x0b;
const SEMICOLON = 0x3b;
/** The letters that end control sequences: C, D, H and m. */
const FORWARD = 0x43;
const BACK = 0x44;
const POSITION = 0x48;
const STYLE = 0x6d;

const digits = (value: number): number => (value > 99 ? 3 : value > 9 ? 2 : 1);

/** Writes escape codes into one buffer, and knows the cursor and colours that they leave the terminal with. */
export class Pen {
  fg: Color = UNKNOWN;
  private bg: Color = UNKNOWN;
  /** The cursor, as an index into the grid, and the index at which its row ends. */
  private cell = UNKNOWN;
  private rowEnd = UNKNOWN;
  private length = 0;
  private readonly bytes: Uint8Array;
  private readonly columns: number;
  private readonly colors: ColorMode;

  constructor(columns: number, rows: number, colors: ColorMode) {
    this.bytes = new Uint8Array(columns * rows * MOST_BYTES_A_CELL);
    this.columns = columns;
    this.colors = colors;
  }

  /** All that was written, valid until more is. Others may write to the terminal next, so nothing is assumed after. */
  take(): Uint8Array {
    const written = this.bytes.subarray(0, this.length);
    this.length = 0;
    this.fg = this.bg = this.cell = this.rowEnd = UNKNOWN;
    return written;
  }

  moveTo(cell: number): void {
    if (cell !== this.cell || cell === this.rowEnd) this.move(cell);
  }

  /** Sets whichever of the two colours differ, in one sequence. */
  use(fg: Color, bg: Color): void {
    if (fg !== this.fg || bg !== this.bg) this.style(fg, bg);
  }

  /** Draws one glyph in each cell from `start` up to `end`. */
  stroke(start: number, end: number, glyph: number): void {
    this.moveTo(start);
    if (end > this.rowEnd || (glyph !== SPACE && (glyph | 4) !== LOWER_HALF)) {
      for (let cell = start; cell < end; cell++) {
        this.moveTo(cell);
        this.put(glyph);
      }
      return;
    }
    // Nearly every stroke is spaces or half blocks within one row. A half block is E2 96 and its low byte in UTF-8.
    const { bytes } = this;
    let at = this.length;
    for (let cell = start; cell < end; cell++) {
      if (glyph !== SPACE) {
        bytes[at++] = 0xe2;
        bytes[at++] = 0x96;
      }
      bytes[at++] = glyph;
    }
    this.length = at;
    this.cell = end;
  }

  /** Writes a code point as UTF-8. */
  put(glyph: number): void {
    this.cell++;
    if (glyph < 0x80) this.byte(glyph);
    else {
      const more = glyph < 0x800 ? 1 : glyph < 0x10000 ? 2 : 3;
      this.byte((0xff80 >> more) | (glyph >> (6 * more)));
      for (let shift = 6 * more - 6; shift >= 0; shift -= 6) this.byte(0x80 | ((glyph >> shift) & 0x3f));
      // Terminals disagree on the width of some symbols. Only lines and blocks are trusted to move the cursor by one.
      if (glyph < 0x2500 || glyph > 0x259f) this.cell = this.rowEnd;
    }
  }

  /** Takes the shorter of a relative and an absolute move. Past the end of a row, terminals differ on the column. */
  private move(cell: number): void {
    const { columns } = this;
    const row = (cell / columns) | 0;
    const column = cell - row * columns;
    const down = row + 1 - ((this.rowEnd / columns) | 0);
    const across = cell - this.cell - down * columns;
    const backspaces = across <= 0 && across > -4;
    const relative = down + (backspaces ? -across : 3 + digits(Math.abs(across)));
    if (this.cell === this.rowEnd || down < 0 || relative >= 4 + digits(row + 1) + digits(column + 1)) {
      this.begin();
      this.parameter(row + 1);
      this.parameter(column + 1);
      this.end(POSITION);
    } else {
      for (let n = 0; n < down; n++) this.byte(VERTICAL_TAB);
      if (backspaces) for (let n = across; n < 0; n++) this.byte(BACKSPACE);
      else {
        this.begin();
        // One is the default, and need not be written.
        if (across === 1) this.byte(SEMICOLON);
        else this.parameter(Math.abs(across));
        this.end(across > 0 ? FORWARD : BACK);
      }
    }
    this.cell = cell;
    this.rowEnd = (row + 1) * columns;
  }

  private style(fg: Color, bg: Color): void {
    if (this.colors !== 'ascii') {
      this.begin();
      if (fg !== this.fg) this.color(30, fg);
      if (bg !== this.bg) this.color(40, bg);
      this.end(STYLE);
    }
    this.fg = fg;
    this.bg = bg;
  }

  /** `base` is 30 for the foreground and 40 for the background. The bright eight of sixteen are 60 further on. */
  private color(base: number, color: Color): void {
    const number = inkNumber(color);
    if (this.colors === '16') this.parameter(base + (number & 7) + (number < 8 ? 0 : 60));
    else if (this.colors === '256') {
      this.parameter(base + 8);
      this.parameter(5);
      this.parameter(number);
    } else {
      this.parameter(base + 8);
      this.parameter(2);
      this.parameter(red(color));
      this.parameter(green(color));
      this.parameter(blue(color));
    }
  }

  private begin(): void {
    this.byte(0x1b);
    this.byte(0x5b);
  }

  /** Writes a number below 10,000 and a semicolon. */
  private parameter(value: number): void {
    const { bytes } = this;
    let at = this.length;
    if (value > 999) bytes[at++] = 0x30 + ((value / 1000) | 0);
    if (value > 99) bytes[at++] = 0x30 + (((value / 100) | 0) % 10);
    if (value > 9) bytes[at++] = 0x30 + (((value / 10) | 0) % 10);
    bytes[at++] = 0x30 + (value % 10);
    bytes[at++] = SEMICOLON;
    this.length = at;
  }

  /** Puts a sequence's letter in place of its last semicolon. */
  private end(letter: number): void {
    this.bytes[this.length - 1] = letter;
  }

  private byte(value: number): void {
    this.bytes[this.length++] = value;
  }
}
