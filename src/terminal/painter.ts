import { type CellGrid, PIXELS } from '../screen/cells.ts';
import type { Look } from '../screen/colors.ts';
import type { Color } from '../world/color.ts';
import { LOWER_HALF, Pen, SPACE, UPPER_HALF } from './pen.ts';
import { NONE, SLOTS, Swatches, slotOf } from './swatches.ts';

/** What setting a colour and moving the cursor usually take. */
const COLOR_BYTES = { truecolor: 17, '256': 11, '16': 5, ascii: 0 };
const MOVE_BYTES = 5;

/**
 * Paints a set of cells colour by colour, not row by row. A colour costs three times what a cursor move does, so it
 * pays to set each pair of colours, a brush, only once, and then visit every cell that needs it. Brushes that share a
 * background follow one another, so that most need only their foreground set.
 */
export class Painter {
  /** About how many bytes the cells added so far will take. */
  estimate = 0;
  private readonly shown: CellGrid;
  private readonly pen: Pen;
  private readonly swatches: Swatches;
  private readonly colorBytes: number;
  /** The mean of two palette colours is not in the palette. */
  private readonly blends: boolean;
  /** With both half blocks, one brush serves for two colours either way up. */
  private readonly flips: boolean;

  // Linked lists in flat arrays: each swatch lists the brushes that have it as background, and each brush its cells.
  private readonly firstBrush: Int32Array;
  private readonly nextBrush: Int32Array;
  private readonly firstCell: Int32Array;
  private readonly lastCell: Int32Array;
  private readonly nextCell: Int32Array;
  /** Each brush's two swatches, and each cell's glyph. */
  private readonly fgOf: Int32Array;
  private readonly bgOf: Int32Array;
  private readonly glyphOf: Int32Array;
  private brushes = 0;
  /** Brushes by a hash of their swatches. Entries are checked when used; a collision only costs a second brush. */
  private readonly guesses = new Int32Array(SLOTS);

  /** All that is painted is recorded in `shown`. */
  constructor(shown: CellGrid, look: Look) {
    const cells = shown.glyph.length;
    this.shown = shown;
    this.pen = new Pen(shown.columns, shown.rows, look.colors);
    this.swatches = new Swatches(2 * cells);
    this.colorBytes = COLOR_BYTES[look.colors];
    this.blends = look.colors === 'truecolor';
    this.flips = look.blocks === 'both';
    this.firstBrush = new Int32Array(2 * cells).fill(NONE);
    this.nextBrush = new Int32Array(cells);
    this.firstCell = new Int32Array(cells);
    this.lastCell = new Int32Array(cells);
    this.nextCell = new Int32Array(cells);
    this.fgOf = new Int32Array(cells);
    this.bgOf = new Int32Array(cells);
    this.glyphOf = new Int32Array(cells);
  }

  /** Starts a frame whose pixels may be painted up to `tolerance` from their true colours. Text is painted exactly. */
  begin(tolerance: number): void {
    this.swatches.reset(tolerance / 2);
    this.brushes = 0;
    this.estimate = 0;
  }

  add(cell: number, glyph: number, fg: Color, bg: Color): void {
    const { swatches } = this;
    const blends = glyph === PIXELS && this.blends;
    const upper = blends ? swatches.pick(fg) : swatches.pin(fg);
    const lower = blends ? swatches.pick(bg) : swatches.pin(bg);
    const flips = glyph === PIXELS && this.flips && upper < lower;
    const brush = this.brush(flips ? lower : upper, flips ? upper : lower);
    const drawn = glyph !== PIXELS ? glyph : upper === lower ? SPACE : flips ? LOWER_HALF : UPPER_HALF;
    this.shown.glyph[cell] = glyph;
    this.glyphOf[cell] = drawn;

    const last = this.lastCell[brush];
    if (last === NONE) this.firstCell[brush] = cell;
    else this.nextCell[last] = cell;
    this.nextCell[cell] = NONE;
    this.lastCell[brush] = cell;
    this.estimate += (drawn < 0x80 ? 1 : 3) + (last === cell - 1 ? 0 : MOVE_BYTES);
  }

  /** The bytes that paint every cell added, valid until the next frame. */
  finish(): Uint8Array {
    const { swatches, firstBrush } = this;
    for (let swatch = 0; swatch < swatches.count; swatch++) {
      for (let brush = firstBrush[swatch]; brush !== NONE; brush = this.nextBrush[brush]) {
        this.paint(this.firstCell[brush], swatches.color(this.fgOf[brush]), swatches.color(swatch));
      }
      firstBrush[swatch] = NONE;
    }
    return this.pen.take();
  }

  private brush(fg: number, bg: number): number {
    const slot = slotOf((fg << 16) ^ bg);
    const guess = this.guesses[slot];
    if (guess < this.brushes && this.fgOf[guess] === fg && this.bgOf[guess] === bg) return guess;
    const brush = this.brushes++;
    this.guesses[slot] = brush;
    this.fgOf[brush] = fg;
    this.bgOf[brush] = bg;
    this.lastCell[brush] = NONE;
    this.nextBrush[brush] = this.firstBrush[bg];
    this.firstBrush[bg] = brush;
    if (this.nextBrush[brush] === NONE) this.estimate += this.colorBytes;
    if (fg !== bg) this.estimate += this.colorBytes;
    return brush;
  }

  private paint(first: number, fg: Color, bg: Color): void {
    const { pen, shown, glyphOf, nextCell } = this;
    for (let cell = first; cell !== NONE; cell = nextCell[cell]) {
      const glyph = glyphOf[cell];
      pen.moveTo(cell);
      pen.use(glyph === SPACE ? pen.fg : fg, bg);
      pen.put(glyph);
      const flipped = glyph === LOWER_HALF && shown.glyph[cell] === PIXELS;
      shown.fg[cell] = flipped ? bg : fg;
      shown.bg[cell] = flipped ? fg : bg;
    }
  }
}
