import type { ColorMode } from '../screen/cells.ts';
import { inkNumber } from '../screen/palette.ts';
import { blue, type Color, green, red } from '../world/color.ts';

/** A colour that no pixel has and no palette holds: the terminal's is not known. */
export const UNKNOWN = 0x01ff00ff;
export const SPACE = 0x20;
export const UPPER_HALF = 0x2580;
export const LOWER_HALF = 0x2584;

/** A cursor move, two 24-bit colours and a four-byte glyph, rounded up. */
const MOST_BYTES_A_CELL = 56;
const SEMICOLON = 0x3b;

/** Writes escape codes into one buffer, and knows the cursor and colours that they leave the terminal with. */
export class Pen {
  fg: Color = UNKNOWN;
  bg: Color = UNKNOWN;
  /** Bytes written and not yet taken. */
  length = 0;
  private column = 0;
  private row = -2;
  private readonly bytes: Uint8Array;
  private readonly colors: ColorMode;

  constructor(cells: number, colors: ColorMode) {
    this.bytes = new Uint8Array(cells * MOST_BYTES_A_CELL);
    this.colors = colors;
  }

  /** What was written since the last call, valid until more is. */
  take(): Uint8Array {
    const written = this.bytes.subarray(0, this.length);
    this.length = 0;
    return written;
  }

  moveTo(column: number, row: number): void {
    if (row === this.row && column === this.column) return;
    this.csi();
    if (row === this.row && column > this.column) {
      if (column > this.column + 1) this.number(column - this.column);
      this.byte(0x43); // C: forward
    } else {
      this.number(row + 1);
      if (column > 0) {
        this.byte(SEMICOLON);
        this.number(column + 1);
      }
      this.byte(0x48); // H: position
    }
    this.column = column;
    this.row = row;
  }

  /** Sets whichever of the two colours differ, in one sequence. */
  use(fg: Color, bg: Color): void {
    if ((fg === this.fg && bg === this.bg) || this.colors === 'ascii') return;
    this.csi();
    if (fg !== this.fg) this.color(30, fg);
    if (bg !== this.bg) this.color(40, bg);
    this.bytes[this.length - 1] = 0x6d; // m, in place of the last semicolon
    this.fg = fg;
    this.bg = bg;
  }

  /** Writes a code point as UTF-8. */
  put(glyph: number): void {
    if (glyph < 0x80) this.byte(glyph);
    else {
      const more = glyph < 0x800 ? 1 : glyph < 0x10000 ? 2 : 3;
      this.byte((0xff80 >> more) | (glyph >> (6 * more)));
      for (let shift = 6 * more - 6; shift >= 0; shift -= 6) this.byte(0x80 | ((glyph >> shift) & 0x3f));
    }
    this.column++;
  }

  /** `base` is 30 for the foreground and 40 for the background. */
  private color(base: number, color: Color): void {
    const number = inkNumber(color);
    if (this.colors === '16') this.parameter(number < 8 ? base + number : base + 52 + number);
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

  private csi(): void {
    this.byte(0x1b);
    this.byte(0x5b);
  }

  private parameter(value: number): void {
    this.number(value);
    this.byte(SEMICOLON);
  }

  private number(value: number): void {
    if (value > 9) this.number((value / 10) | 0);
    this.byte(0x30 + (value % 10));
  }

  private byte(value: number): void {
    this.bytes[this.length++] = value;
  }
}
