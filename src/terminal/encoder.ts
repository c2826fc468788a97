import { CellGrid, PIXELS } from '../screen/cells.ts';
import type { Look } from '../screen/colors.ts';
import { blue, type Color, green, red } from '../world/color.ts';
import { LOWER_HALF, Pen, SPACE, UNKNOWN, UPPER_HALF } from './pen.ts';

/** The most that a channel of a moving picture is off by, on a link that keeps up. */
export const DEFAULT_TOLERANCE = 6;

const near = (a: Color, b: Color, tolerance: number): boolean =>
  a !== UNKNOWN &&
  (tolerance === 0
    ? a === b
    : Math.max(Math.abs(red(a) - red(b)), Math.abs(green(a) - green(b)), Math.abs(blue(a) - blue(b))) <= tolerance);

/** Keeps what the terminal shows, and sends only what differs from it. */
export class Encoder {
  /** Whether the terminal now shows exactly the last grid. */
  exact = false;
  /** What the terminal shows. */
  readonly shown: CellGrid;
  private readonly pen: Pen;
  private readonly look: Look;
  private next = 0;

  constructor(columns: number, rows: number, look: Look) {
    this.shown = new CellGrid(columns, rows);
    this.shown.glyph.fill(-1);
    this.pen = new Pen(columns * rows, look.colors);
    this.look = look;
  }

  /** The bytes that bring the terminal to within `tolerance` of a reduced grid, valid until the next call. */
  encode(grid: CellGrid, tolerance: number, budget = Infinity): Uint8Array {
    const { shown, pen } = this;
    const cells = grid.glyph.length;
    this.exact = true;
    for (let n = 0; n < cells; n++, this.next = (this.next + 1) % cells) {
      const i = this.next;
      const glyph = grid.glyph[i];
      let top = grid.fg[i];
      let bottom = grid.bg[i];
      if (glyph !== shown.glyph[i] || !near(shown.fg[i], top, tolerance) || !near(shown.bg[i], bottom, tolerance)) {
        if (pen.length > budget) {
          this.exact = false;
          break;
        }
        pen.moveTo(i % grid.columns, Math.floor(i / grid.columns));
        if (glyph === PIXELS && (top === bottom || (near(pen.bg, top, tolerance) && near(pen.bg, bottom, tolerance)))) {
          if (near(pen.bg, top, tolerance)) top = bottom = pen.bg;
          pen.use(pen.fg, bottom);
          pen.put(SPACE);
        } else {
          const swap =
            glyph === PIXELS &&
            this.look.blocks === 'both' &&
            (near(pen.bg, top, tolerance) || near(pen.fg, bottom, tolerance));
          if (near(swap ? pen.bg : pen.fg, top, tolerance)) top = swap ? pen.bg : pen.fg;
          if (near(swap ? pen.fg : pen.bg, bottom, tolerance)) bottom = swap ? pen.fg : pen.bg;
          pen.use(swap ? bottom : top, swap ? top : bottom);
          pen.put(glyph !== PIXELS ? glyph : swap ? LOWER_HALF : UPPER_HALF);
        }
        shown.glyph[i] = glyph;
        shown.fg[i] = top;
        shown.bg[i] = bottom;
      }
      if (shown.fg[i] !== grid.fg[i] || shown.bg[i] !== grid.bg[i]) this.exact = false;
    }
    return pen.take();
  }
}
