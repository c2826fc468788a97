import type { Dialog, FrameSource, Presenter } from '../../app/session/presenter.ts';
import type { Settings } from '../../app/session/settings.ts';
import { packAscii } from '../../engine/cells/ascii.ts';
import { type CellGrid, PIXELS } from '../../engine/cells/cells.ts';
import { charactersOf, WIDE_TAIL } from '../../engine/cells/glyphs.ts';
import { cellGeometry, Picture } from '../../engine/cells/picture.ts';
import type { ButtonNames } from '../../engine/input/bindings.ts';
import { clamp } from '../../engine/world/math.ts';
import type { DialogView } from './dialog.ts';

/** A window of the usual shape is 80×24 cells of 6×12 pixels: 480×288. One of another shape has about as many. */
const CELLS = 80 * 24;
const CELL_WIDTH = 6;
const MIN_ROWS = 10;
/** In CSS pixels: the narrowest that a character is on a touch screen, where it must be read at arm's length. */
const MIN_TOUCH_WIDTH = 8.4;
/** Fonts leave gaps between box-drawing characters, so they are drawn as arms: west, east, north and south. */
const ARMS: Readonly<Record<string, string>> = { '─': 'we', '│': 'ns', '┌': 'es', '┐': 'ws', '└': 'en', '┘': 'wn' };

/** Hebrew, Arabic and their neighbours. A run is such letters and the spaces and signs between them, as R and -. */
const RIGHT_TO_LEFT = /^[\u0590-\u08ff]/;
const RUN = /R(?:-*R)*/g;

const css = (color: number): string => `#${color.toString(16).padStart(6, '0')}`;

/** Shows a picture's pixels on one canvas, and its text on another above it, at the screen's own resolution. */
export class CanvasPresenter implements Presenter {
  columns = 0;
  rows = 0;
  frames = 0;
  readonly bytes = 0;
  buttons?: ButtonNames;
  private readonly dialogView: DialogView;
  /** The dialog of the frame that is being drawn. */
  private dialog?: Dialog;
  private readonly view: CanvasRenderingContext2D;
  private readonly text: CanvasRenderingContext2D;
  private made?: { readonly picture: Picture; readonly image: ImageData; readonly shownText: Int32Array };
  private revision = -1;
  private staleAt = 0;
  private ascii = false;
  /** The rows that have right-to-left text. They are drawn whole in each frame. */
  private readonly rightToLeftRows = new Set<number>();

  constructor(view: HTMLCanvasElement, text: HTMLCanvasElement, dialogView: DialogView) {
    this.dialogView = dialogView;
    this.view = view.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
    this.text = text.getContext('2d') as CanvasRenderingContext2D;
  }

  forget(): void {
    this.made = undefined;
  }

  configure({ detail }: Settings): void {
    if (this.ascii !== (detail === 'ascii')) this.forget();
    this.ascii = detail === 'ascii';
  }

  present(source: FrameSource): void {
    const clock = source.view?.game.ticks ?? 0;
    if (this.made && source.revision === this.revision && clock < this.staleAt) return;
    this.made ??= this.fitWindow();
    const { picture, image, shownText } = this.made;
    this.revision = source.revision;
    this.dialog = undefined;
    this.staleAt = source.draw(picture, clock);
    this.updateDialog();
    this.showPixels(picture, image);
    this.showText(this.ascii ? packAscii(picture) : picture.text, shownText);
    this.frames++;
  }

  showDialog(dialog: Dialog): void {
    this.dialog = dialog;
  }

  private updateDialog(): void {
    const { dialog } = this;
    const top = dialog?.belowRow ? (dialog.belowRow * this.view.canvas.clientHeight) / this.rows : 0;
    this.dialogView.show(dialog, top);
  }

  private fitWindow(): NonNullable<CanvasPresenter['made']> {
    const { clientWidth, clientHeight } = this.view.canvas;
    const shape = clamp(clientWidth / clientHeight || 1, 0.3, 3);
    const legible = this.buttons?.device === 'touch' ? clientWidth / MIN_TOUCH_WIDTH : Infinity;
    const usual = Math.sqrt(2 * CELLS * shape);
    const columns = Math.max(Math.round(Math.min(usual, legible)), 40);
    // Larger characters get more pixels, so that the view is as sharp.
    const cellWidth = 2 * Math.max(Math.round((CELL_WIDTH * usual) / columns / 2), CELL_WIDTH / 2);
    const rows = Math.max(Math.round(columns / (2 * shape)), MIN_ROWS);
    const picture = new Picture(
      this.ascii
        ? cellGeometry(columns, rows, 'ascii')
        : { columns, rows, cellWidth, cellHeight: 2 * cellWidth, aspect: 1 },
    );
    const { width, height } = picture.pixels;
    Object.assign(this, { columns, rows });
    Object.assign(this.view.canvas, { width, height });
    Object.assign(this.text.canvas, { width: clientWidth * devicePixelRatio, height: clientHeight * devicePixelRatio });
    return { picture, image: new ImageData(width, height), shownText: new Int32Array(3 * columns * rows) };
  }

  /** From 0xRRGGBB column by column, to RGBA bytes row by row. */
  private showPixels({ pixels: { width, height, color } }: Picture, image: ImageData): void {
    const out = new Int32Array(image.data.buffer);
    for (let x = 0, from = 0; x < width; x++) {
      for (let to = x; to < width * height; to += width, from++) {
        const rgb = color[from];
        out[to] = 0xff000000 | ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16);
      }
    }
    this.view.putImageData(image, 0, 0);
  }

  /** Draws the cells that have changed. */
  private showText(grid: CellGrid, shown: Int32Array): void {
    const { columns, rows, glyph, fg, bg } = grid;
    const { text, rightToLeftRows } = this;
    for (const row of rightToLeftRows) shown.fill(-2, 3 * row * columns, 3 * (row + 1) * columns);
    rightToLeftRows.clear();
    const across = text.canvas.width / columns;
    const down = text.canvas.height / rows;
    text.font = `${Math.min(0.82 * down, 1.66 * across)}px ui-monospace, monospace`;
    text.textAlign = 'center';
    text.textBaseline = 'middle';
    for (let cell = 0, at = 0; cell < glyph.length; cell++, at += 3) {
      const isSame = glyph[cell] === PIXELS || (shown[at + 1] === fg[cell] && shown[at + 2] === bg[cell]);
      if (isSame && shown[at] === glyph[cell]) continue;
      shown.set([glyph[cell], fg[cell], bg[cell]], at);
      if (glyph[cell] === WIDE_TAIL) continue;
      const column = cell % columns;
      const row = (cell - column) / columns;
      const [left, top] = [Math.round(column * across), Math.round(row * down)];
      const width = Math.round((column + (glyph[cell + 1] === WIDE_TAIL ? 2 : 1)) * across) - left;
      const height = Math.round((row + 1) * down) - top;
      text.clearRect(left, top, width, height);
      if (glyph[cell] === PIXELS) continue;
      text.fillStyle = css(bg[cell]);
      text.fillRect(left, top, width, height);
      text.fillStyle = css(fg[cell]);
      const characters = charactersOf(glyph[cell]);
      if (RIGHT_TO_LEFT.test(characters)) rightToLeftRows.add(row);
      this.drawGlyph(characters, left, top, width, height);
    }
    for (const row of rightToLeftRows) this.redrawRightToLeft(grid, row, across, down);
  }

  /** Draws each run as one string, so that the browser puts its letters in order and joins them. */
  private redrawRightToLeft({ columns, glyph, fg, bg }: CellGrid, row: number, across: number, down: number): void {
    const start = row * columns;
    const cells = Array.from(glyph.subarray(start, start + columns), (each) =>
      each === PIXELS || each === WIDE_TAIL ? '' : charactersOf(each),
    );
    // Two spaces in a row separate the columns of a table.
    const kinds = cells.map((each, i) =>
      RIGHT_TO_LEFT.test(each) ? 'R' : /^[ ,.!?'-]$/.test(each) && each + cells[i + 1] !== '  ' ? '-' : 'L',
    );
    for (const { index, 0: run } of kinds.join('').matchAll(RUN)) {
      const [left, top] = [Math.round(index * across), Math.round(row * down)];
      const [width, height] = [Math.round((index + run.length) * across) - left, Math.round((row + 1) * down) - top];
      this.text.fillStyle = css(bg[start + index]);
      this.text.fillRect(left, top, width, height);
      this.text.fillStyle = css(fg[start + index]);
      this.drawGlyph(cells.slice(index, index + run.length).join(''), left, top, width, height);
    }
  }

  private drawGlyph(characters: string, left: number, top: number, width: number, height: number): void {
    const { text } = this;
    const [x, y] = [left + (width >> 1), top + (height >> 1)];
    const arms = ARMS[characters];
    const stroke = Math.ceil(text.canvas.width / this.columns / 9);
    // Clipped, or a tall letter would leave its edge in a neighbour that is not drawn again.
    text.save();
    text.beginPath();
    text.rect(left, top, width, height);
    text.clip();
    if (!arms) text.fillText(characters, left + width / 2, top + 0.54 * height, width);
    if (arms?.includes('w')) text.fillRect(left, y, x - left + stroke, stroke);
    if (arms?.includes('e')) text.fillRect(x, y, width, stroke);
    if (arms?.includes('n')) text.fillRect(x, top, stroke, y - top + stroke);
    if (arms?.includes('s')) text.fillRect(x, y, stroke, height);
    text.restore();
  }
}
