import { CellGrid, PIXELS } from '../../../engine/cells/cells.ts';
import { WIDE_TAIL } from '../../../engine/cells/glyphs.ts';
import { DEFAULT_COLOR, Pen, SPACE } from '../../../engine/cells/pen.ts';
import type { Picture } from '../../../engine/cells/picture.ts';
import type { Traits } from '../probe/traits.ts';
import { UNKNOWN } from './errors.ts';
import { ALL_BITS, imageCommands, toRgb, underlayText } from './graphics.ts';

const EMPTY = Buffer.alloc(0);

/** Turns pictures into an image with real text on top, and sends of each layer only what has changed. */
export class ImageEncoder {
  private readonly shown: CellGrid;
  private readonly pen: Pen;
  private readonly transient: boolean;
  private images = 0;
  /** The pixels last compared, and room for the next. */
  private last: Buffer = EMPTY;
  private next: Buffer = EMPTY;

  constructor(columns: number, rows: number, traits: Traits, transient: boolean) {
    this.shown = new CellGrid(columns, rows);
    this.pen = new Pen(columns, rows, { colors: 'truecolor', blocks: 'both' }, traits);
    this.transient = transient;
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
    return imageCommands(picture, this.last, this.images++, this.transient);
  }

  /** The image of another picture, in all its bits. What `differs` compares with stays as it is. */
  exactImage(picture: Picture): Buffer {
    const rgb = Buffer.allocUnsafe(3 * picture.pixels.color.length);
    underlayText(picture);
    toRgb(picture, ALL_BITS, rgb);
    return imageCommands(picture, rgb, this.images++, this.transient);
  }

  /** The text that has changed, valid until the next call. Its backgrounds are in the image. */
  text({ text: { glyph, fg } }: Picture): Uint8Array {
    const { shown, pen } = this;
    for (let cell = 0; cell < glyph.length; cell++) {
      const clear = glyph[cell] === PIXELS;
      if (glyph[cell] === shown.glyph[cell] && (clear || fg[cell] === shown.fg[cell])) continue;
      let end = cell + 1;
      while (clear && glyph[end] === PIXELS && shown.glyph[end] !== PIXELS) end++;
      if (glyph[end] === WIDE_TAIL) end++;
      pen.use(clear ? pen.fg : fg[cell], DEFAULT_COLOR);
      pen.draw(cell, end, clear ? SPACE : glyph[cell]);
      shown.glyph.set(glyph.subarray(cell, end), cell);
      shown.fg.fill(fg[cell], cell, end);
      cell = end - 1;
    }
    return pen.take();
  }
}
