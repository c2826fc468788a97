// The top of the title screen of someone's own game: its image or its name in large letters, and a subtitle.

import { coverage } from '../cells/font.ts';
import { glyphsOf, widthOf, wrapText } from '../cells/glyphs.ts';
import type { Picture } from '../cells/picture.ts';
import { blue, type Color, green, mix, red, rgb } from '../world/color.ts';
import type { Image } from '../world/texture.ts';
import { clearCells, GOLD, INK, PAPER, writeCentred } from './draw.ts';

export interface Banner {
  readonly title: string;
  readonly subtitle?: string;
  readonly image?: Image;
  readonly color?: Color;
}

/** The rows that are left for the menu and the status line. */
const MENU_ROWS = 11;
/** In font pixels: a letter with the gap after it, and a line of capitals with the gap above it. */
const [LETTER_WIDTH, LINE_HEIGHT] = [6, 9];
/** The font has these letters, and their accents. */
const DRAWABLE = /^(?:[ -~]|[\u0300-\u036f])+$/;

/** A title in capitals, in lines of at most `columns` pixels. Undefined if that would split a word. */
function lettering(title: string, columns: number, color: Color): Image | undefined {
  const text = title.toUpperCase();
  const letters = Math.floor(columns / LETTER_WIDTH);
  if (!DRAWABLE.test(text.normalize('NFD')) || text.split(' ').some((word) => widthOf(word) > letters))
    return undefined;
  const lines = wrapText(text, letters).map(glyphsOf);
  const width = LETTER_WIDTH * Math.max(...lines.map(({ length }) => length));
  const height = LINE_HEIGHT * lines.length + 1;
  const texels = new Int32Array(width * height);
  for (const [row, glyphs] of lines.entries()) {
    for (let n = 0; n < glyphs.length; n++) {
      const shares = coverage(glyphs[n], LETTER_WIDTH);
      const corner = row * LINE_HEIGHT * width + ((width - LETTER_WIDTH * glyphs.length) >> 1) + n * LETTER_WIDTH;
      for (let i = 0; i < LETTER_WIDTH * (LINE_HEIGHT + 1); i++) {
        const y = Math.floor(i / LETTER_WIDTH);
        // Any bit above the colour makes a texel opaque.
        if (shares[i] > 0)
          texels[corner + y * width + (i % LETTER_WIDTH)] = (1 << 24) | mix(0xffffff, color, 0.3 + y / 13);
      }
    }
  }
  return { width, height, texels };
}

/** The mean colour of a rectangle of an image, over paper. It takes at most 4×4 samples. */
function sample({ width, texels }: Image, left: number, top: number, across: number, down: number): Color {
  const [stepsX, stepsY] = [across, down].map((size) => Math.min(Math.ceil(size), 4));
  let [r, g, b] = [0, 0, 0];
  for (let i = 0; i < stepsX * stepsY; i++) {
    const x = Math.floor(left + (across * ((i % stepsX) + 0.5)) / stepsX);
    const y = Math.floor(top + (down * (Math.floor(i / stepsX) + 0.5)) / stepsY);
    const color = (texels[y * width + x] || PAPER) & 0xffffff;
    r += red(color);
    g += green(color);
    b += blue(color);
  }
  const count = stepsX * stepsY;
  return rgb(r / count, g / count, b / count);
}

/** Draws an image across the top, `scale` columns and half rows to a texel, and returns its height in rows. */
function drawImage(picture: Picture, image: Image, scale: number, row: number): number {
  const { columns, cellWidth, cellHeight, pixels } = picture;
  const rows = Math.ceil((image.height * scale) / 2);
  // A dark band sets it apart from any view, also where there are no colours.
  pixels.fill(0, row * cellHeight, pixels.width, (row + rows) * cellHeight, PAPER);
  for (let i = 0; i < rows; i++) clearCells(picture, 0, row + i, columns);
  const [across, down] = [1 / (scale * cellWidth), 2 / (scale * cellHeight)];
  const [width, height] = [Math.floor(image.width / across), Math.floor(image.height / down)];
  const left = Math.floor((columns - image.width * scale) / 2) * cellWidth;
  for (let x = 0; x < width; x++) {
    for (let y = 0; y < height; y++)
      pixels.set(left + x, row * cellHeight + y, sample(image, x * across, y * down, across, down));
  }
  return rows;
}

/** Returns a function that draws the banner as large as fits, and returns the first row below it. */
export function bannerDrawer({ title, subtitle = '', image, color = GOLD }: Banner): (picture: Picture) => number {
  let letters: { readonly columns: number; readonly image?: Image } | undefined;
  return (picture) => {
    const { columns, rows } = picture;
    const lines = subtitle ? wrapText(subtitle, Math.max(columns - 4, 1)) : [];
    const top = Math.max((rows - 22) >> 2, 0);
    const room = Math.min(rows - MENU_ROWS - top, Math.ceil(rows / 2)) - lines.length;
    if (room < 0) return 0;
    if (!image && letters?.columns !== columns) letters = { columns, image: lettering(title, columns - 2, color) };
    const shown = image ?? letters?.image;
    const fit = shown ? Math.min((columns - 2) / shown.width, (2 * room) / shown.height) : 0;
    // Whole steps keep pixel art sharp. Letters cannot be made smaller; the menu has the title as text too.
    const scale = fit >= 1 ? Math.min(Math.floor(fit), image ? Infinity : 3) : image && room >= 3 ? fit : 0;
    let row = top + (shown && scale > 0 ? drawImage(picture, shown, scale, top) : 0);
    for (const line of lines) {
      writeCentred(picture, row, ' '.repeat(columns));
      writeCentred(picture, row++, line, INK);
    }
    return row;
  };
}
