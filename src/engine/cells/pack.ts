import { blue, type Color, green, red } from '../world/color.ts';
import { packAscii } from './ascii.ts';
import { CellGrid, type ColorMode, PIXELS } from './cells.ts';
import { OCTANT, SEXTANT, UPPER_MASK } from './mosaic.ts';
import type { Picture } from './picture.ts';

/** A cell whose pixels differ by no more than this in any channel is given one colour: its shape would be noise. */
const FLAT = 12;

/** Joins a picture's two layers into a terminal's cells, in full colour. Its geometry must be a `cellGeometry`. `colors` is what the cells will be reduced to. */
export function pack(
  picture: Picture,
  grid = new CellGrid(picture.columns, picture.rows),
  colors?: ColorMode,
): CellGrid {
  if (picture.detail === 'ascii') packAscii(picture, grid, colors);
  else if (picture.cellWidth === 1) packHalves(picture, grid);
  else packMosaics(picture, grid);
  return grid;
}

/** Two pixels go into each cell, one above the other. */
function packHalves({ pixels: { width, height, color }, text: { planes: text } }: Picture, { planes }: CellGrid): void {
  const cells = (width * height) >> 1;
  planes.set(text);
  for (let y = 0, cell = 0; y < height; y += 2) {
    for (let pixel = y; pixel < 2 * cells; pixel = (pixel + height) | 0, cell = (cell + 1) | 0) {
      if (planes[cell] !== PIXELS) continue;
      planes[(cell + cells) | 0] = color[pixel];
      planes[(cell + 2 * cells) | 0] = color[(pixel + 1) | 0];
    }
  }
}

function packMosaics(picture: Picture, { planes }: CellGrid): void {
  const {
    columns,
    rows,
    cellWidth,
    cellHeight,
    grainX,
    grainY,
    pixels,
    text: { planes: text },
  } = picture;
  const cells = columns * rows;
  const partRows = (cellHeight / grainY) | 0;
  for (let row = 0, cell = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, cell++) {
      const first = column * cellWidth * pixels.height + row * cellHeight;
      if (text[cell] !== PIXELS) for (let at = cell; at < 3 * cells; at += cells) planes[at] = text[at];
      else if (grainX * grainY === 1) split(pixels.color, first, pixels.height, partRows, planes, cell);
      else split(average(picture, first, partRows), 0, partRows, partRows, planes, cell);
    }
  }
}

/** The parts of one cell, column by column. */
const parts = new Int32Array(8);

function average({ pixels: { color, height }, grainX, grainY }: Picture, first: number, rows: number): Int32Array {
  for (let x = 0, n = 0; x < 2; x++) {
    for (let y = 0; y < rows; y++, n++) {
      let redBlue = 0;
      let greens = 0;
      for (let strip = first + x * grainX * height + y * grainY, left = grainX; left > 0; left--, strip += height) {
        for (let i = strip; i < strip + grainY; i++) {
          redBlue += color[i] & 0xff00ff;
          greens += color[i] & 0x00ff00;
        }
      }
      parts[n] = mean(redBlue, greens, grainX * grainY);
    }
  }
  return parts;
}

/** For each count of pixels, what a sum is multiplied by for its mean, in 65536ths. */
const PER = Int32Array.from({ length: 9 }, (_, count) => Math.ceil(0x10000 / Math.max(count, 1)));

/** The mean of some pixels, from the sum of their red and blue, 16 bits apart, and that of their green. */
function mean(redBlue: number, greens: number, count: number): Color {
  const per = PER[count];
  const r = ((redBlue >> 16) * per + 0x8000) >> 16;
  const g = ((greens >> 8) * per + 0x8000) >> 16;
  return (r << 16) | (g << 8) | (((redBlue & 0xffff) * per + 0x8000) >> 16);
}

/**
 * Splits a cell's parts in two at the middle of their widest channel, as median cut does, and gives each side its
 * mean. The result depends on those pixels alone, so a still picture stays still.
 */
function split(color: Int32Array, first: number, stride: number, rows: number, planes: Int32Array, cell: number): void {
  const cells = (planes.length / 3) | 0;
  const count = 2 * rows;
  let lowR = 255;
  let lowG = 255;
  let lowB = 255;
  let highR = 0;
  let highG = 0;
  let highB = 0;
  let redBlue = 0;
  let greens = 0;

  for (let n = 0; n < count; n++) {
    const pixel = color[first + (n & 1) * stride + (n >> 1)];
    lowR = Math.min(lowR, red(pixel));
    lowG = Math.min(lowG, green(pixel));
    lowB = Math.min(lowB, blue(pixel));
    highR = Math.max(highR, red(pixel));
    highG = Math.max(highG, green(pixel));
    highB = Math.max(highB, blue(pixel));
    redBlue += pixel & 0xff00ff;
    greens += pixel & 0x00ff00;
  }
  const widest = Math.max(highR - lowR, highG - lowG, highB - lowB);
  if (widest <= FLAT) {
    planes[cell] = PIXELS;
    planes[cell + cells] = planes[cell + 2 * cells] = mean(redBlue, greens, count);
    return;
  }

  const shift = widest === highG - lowG ? 8 : widest === highR - lowR ? 16 : 0;
  const middle = (shift === 8 ? lowG : shift === 16 ? lowR : lowB) + (widest >> 1);
  // The first part's side is the foreground, as the upper pixel is in a half block.
  const side = (middle - ((color[first] >> shift) & 255)) >> 31;
  let mask = 0;
  let members = 0;
  let fgRedBlue = 0;
  let fgGreens = 0;
  for (let n = 0; n < count; n++) {
    const pixel = color[first + (n & 1) * stride + (n >> 1)];
    // All ones or all zeros: a branch here could not be predicted.
    const joins = ~(((middle - ((pixel >> shift) & 255)) >> 31) ^ side);
    mask |= joins & (1 << n);
    members -= joins;
    fgRedBlue += joins & pixel & 0xff00ff;
    fgGreens += joins & pixel & 0x00ff00;
  }
  planes[cell] = rows === 3 ? SEXTANT + mask : mask === UPPER_MASK ? PIXELS : OCTANT + mask;
  planes[cell + cells] = mean(fgRedBlue, fgGreens, members);
  planes[cell + 2 * cells] = mean(redBlue - fgRedBlue, greens - fgGreens, count - members);
}
