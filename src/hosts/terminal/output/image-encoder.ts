import { CellGrid, PIXELS } from '../../../engine/cells/cells.ts';
import { WIDE_TAIL } from '../../../engine/cells/glyphs.ts';
import { DEFAULT_COLOR, Pen, SPACE } from '../../../engine/cells/pen.ts';
import type { Picture } from '../../../engine/cells/picture.ts';
import { UNKNOWN } from './cell-error.ts';
import type { TerminalFeatures } from './encoder.ts';
import { ALL_BITS, type ImageProtocol, type ImageQuirks, toRgb, underlayText } from './graphics.ts';

const EMPTY = Buffer.alloc(0);

/** Turns pictures into an image with real text on top, and sends of each layer only what has changed. */
export class ImageEncoder {
  private readonly shown: CellGrid;
  private readonly pen: Pen;
  private readonly protocol: ImageProtocol;
  private readonly quirks: ImageQuirks;
  private textCovered = false;
  private images = 0;
  /** The pixels last compared, and room for the next. */
  private last: Buffer = EMPTY;
  private next: Buffer = EMPTY;

  constructor(columns: number, rows: number, features: TerminalFeatures, protocol: ImageProtocol, quirks: ImageQuirks) {
    this.shown = new CellGrid(columns, rows);
    this.pen = new Pen(columns, rows, { colors: 'truecolor', blocks: 'both' }, features);
    this.protocol = protocol;
    this.quirks = { ...quirks, overText: quirks.overText || protocol.coversText };
    this.forget();
  }

  /** Assumes nothing of what the terminal shows. */
  forget(): void {
    this.shown.glyph.fill(UNKNOWN);
    this.last = EMPTY;
  }

  /** Whether a picture's pixels differ, in these `bits`, from those of the last call. */
  differs(picture: Picture, bits: number): boolean {
    const size = 3 * picture.pixels.color.length;
    const rgb = this.next.length === size ? this.next : Buffer.allocUnsafe(size);
    underlayText(picture);
    toRgb(picture, bits, rgb);
    [this.last, this.next] = [rgb, this.last];
    return !rgb.equals(this.next);
  }

  /** The image of the picture that `differs` was last given. */
  image(picture: Picture): Buffer {
    return this.send(picture, this.last);
  }

  /** The image of another picture, in all its bits. What `differs` compares with stays as it is. */
  exactImage(picture: Picture): Buffer {
    const rgb = Buffer.allocUnsafe(3 * picture.pixels.color.length);
    underlayText(picture);
    toRgb(picture, ALL_BITS, rgb);
    return this.send(picture, rgb);
  }

  /**
   * Erases the text that is gone. In some terminals that erases the image there too, so unless this is empty it must be
   * followed by an image.
   */
  eraseText({ text: { glyph } }: Picture): Uint8Array {
    const { shown, pen } = this;
    for (let cell = 0; cell < glyph.length; cell++) {
      const start = cell;
      while (glyph[cell] === PIXELS && shown.glyph[cell] !== PIXELS) shown.glyph[cell++] = PIXELS;
      if (cell === start) continue;
      pen.use(pen.fg, DEFAULT_COLOR);
      pen.draw(start, cell, SPACE);
    }
    // A copy, since `text` reuses the pen's buffer.
    return pen.take().slice();
  }

  /** The text that has changed or that the last image has covered, valid until the next call. It follows the image. */
  text({ text: { glyph, fg, bg } }: Picture): Uint8Array {
    const { shown, pen, textCovered } = this;
    this.textCovered = false;
    for (let cell = 0; cell < glyph.length; cell++) {
      if (glyph[cell] === PIXELS) continue;
      // An image under the text holds its background already, and kitty 0.26 would mix a second one into it.
      const behind = this.quirks.overText ? bg[cell] : DEFAULT_COLOR;
      const isShown = glyph[cell] === shown.glyph[cell] && fg[cell] === shown.fg[cell] && behind === shown.bg[cell];
      const end = glyph[cell + 1] === WIDE_TAIL ? cell + 2 : cell + 1;
      if (textCovered || !isShown) {
        pen.use(fg[cell], behind);
        pen.draw(cell, end, glyph[cell]);
        shown.glyph.set(glyph.subarray(cell, end), cell);
        shown.fg[cell] = fg[cell];
        shown.bg[cell] = behind;
      }
      cell = end - 1;
    }
    return pen.take();
  }

  private send(picture: Picture, rgb: Buffer): Buffer {
    this.textCovered = this.quirks.overText === true;
    return this.protocol.encode(picture, rgb, this.images++, this.quirks);
  }
}
