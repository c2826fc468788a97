// Sprites as ASCII: a silhouette filled with the characters of its role, and an outline round it if it is large enough.
// They are sampled from their textures, more finely than the view's pixels, so this works for any author's art.

import { mipBits } from '../../render/shader.ts';
import { type DrawnSprite, lightLevel, type SpriteRole, type SurfaceBuffer } from '../../render/surfaces.ts';
import { luma } from '../../world/color.ts';
import { clamp } from '../../world/math.ts';
import { GLOW, mipStart, OPAQUE } from '../../world/texture.ts';
import type { Picture } from '../picture.ts';
import { DARK } from './view.ts';

/** For each role: its usual character, and those for the darker, glowing and brighter parts of a sprite. */
const FILLS: Readonly<Record<SpriteRole, string>> = {
  enemy: 'MmOW',
  person: '@ao@',
  item: '$s$$',
  exit: '>>>>',
  sign: '????',
  shot: '****',
  scenery: '&%*&',
  hand: 'xx* ',
};
const [DARKER, GLOWING, BRIGHTER] = [1, 2, 3];

/** A cell is sampled this many times across, and this many down. */
const SAMPLES_ACROSS = 3;
const SAMPLES_DOWN = 4;
const SAMPLES = SAMPLES_ACROSS * SAMPLES_DOWN;
/** The samples that fill a cell, for a sprite too small to have an outline. Under half, so that limbs stay. */
const COVERED = 5;
/** A sprite this many rows high has an outline and shows its tones. Things that hold still get one later, to save clutter. */
const DETAILED_CREATURE_ROWS = 3.5;
const DETAILED_ROWS = 7;
/** Shares of the sprite's mean brightness. Black parts, such as a mouth, are left blank. */
const BLACK = 0.4;
const SHADED = 0.85;
const LIT = 1.2;
const SPACE = 0x20;

/** The rectangle of a sprite's cells, which lie row by row, with a margin for its outline. */
interface Silhouette {
  readonly left: number;
  readonly top: number;
  readonly columns: number;
  readonly rows: number;
  /** The most samples that it covers in any cell. */
  readonly most: number;
}

/** The cells of the last silhouette. A frame's sprites take turns with them. */
interface SilhouetteCells {
  /** How many of each cell's samples the sprite covers, or -1 where a wall hides it. */
  readonly cover: Int8Array;
  /** The character that fills each, if it is covered. */
  readonly fills: Uint8Array;
}

const MARGIN = 3;

const hasLimbs = ({ role }: DrawnSprite): boolean => role === 'enemy' || role === 'person' || role === 'hand';

/** The texel under each of `count` samples, `step` pixels apart, along a sprite's side of `length` pixels; or -1 outside it. */
function texelsAlong(first: number, step: number, count: number, length: number, bits: number): number[] {
  const texels: number[] = [];
  for (let i = 0; i < count; i++) {
    const share = (first + (i + 0.5) * step) / length;
    texels.push(share >= 0 && share < 1 ? (share * (1 << bits)) | 0 : -1);
  }
  return texels;
}

/**
 * Adds up one column of a cell's samples, whose texel rows start at `vs[first]`. The result has four bits each for how
 * many are drawn, glow and are black, and above them the sum of their luma.
 */
function sumDown(
  texels: Int32Array,
  strip: number,
  vs: number[],
  first: number,
  seen: number,
  blackLuma: number,
): number {
  let sums = 0;
  for (let j = first; j < first + SAMPLES_DOWN; j++) {
    const texel = vs[j] < 0 ? 0 : texels[strip + vs[j]];
    if ((texel & seen) === 0) continue;
    const light = luma(texel);
    sums += 1 | (texel & GLOW ? 1 << 4 : 0) | (((light - blackLuma) >>> 31) << 8) | (light << 12);
  }
  return sums;
}

function sample(
  picture: Picture,
  surfaces: SurfaceBuffer,
  sprite: DrawnSprite,
  detailed: boolean,
  { cover, fills }: SilhouetteCells,
): Silhouette {
  const { cellWidth, cellHeight, pixels } = picture;
  const { texels, bits: finest, mean } = sprite.texture.mips;
  const left = (clamp(Math.floor(sprite.left / cellWidth), 0, picture.columns) - MARGIN) | 0;
  const top = (clamp(Math.floor(sprite.top / cellHeight), 0, picture.rows) - MARGIN) | 0;
  const columns = (clamp(Math.ceil((sprite.left + sprite.width) / cellWidth), 0, picture.columns) + MARGIN - left) | 0;
  const rows = (clamp(Math.ceil((sprite.top + sprite.height) / cellHeight), 0, picture.rows) + MARGIN - top) | 0;
  cover.fill(0, 0, columns * rows);
  let most = 0;
  const bits = mipBits(finest, (SAMPLES_ACROSS * sprite.width) / cellWidth);
  const us = texelsAlong(
    left * cellWidth - sprite.left,
    cellWidth / SAMPLES_ACROSS,
    columns * SAMPLES_ACROSS,
    sprite.width,
    bits,
  );
  const vs = texelsAlong(
    top * cellHeight - sprite.top,
    cellHeight / SAMPLES_DOWN,
    rows * SAMPLES_DOWN,
    sprite.height,
    bits,
  );
  const start = (sprite.start + mipStart(bits)) | 0;
  const isLit = lightLevel(sprite.light) >= DARK;
  const seen = isLit ? OPAQUE | GLOW : GLOW;
  const blackLuma = Math.ceil(BLACK * luma(mean)) | 0;
  const characters = FILLS[sprite.role];
  const isCreature = hasLimbs(sprite);
  // What glows on a creature is its eyes, unless most of it glows.
  const showsEyes = isCreature && (detailed || !isLit) && !(texels[sprite.start] & GLOW);

  for (let row = Math.max(top, 0); row < Math.min(top + rows, picture.rows); row++) {
    // In a near sprite, many samples along a row fall on the same column of texels, which is then read only once.
    let u = -1;
    let sumsAtU = 0;
    for (let column = Math.max(left, 0); column < Math.min(left + columns, picture.columns); column++) {
      const cell = (row - top) * columns + column - left;
      const pixel = (column * cellWidth + (cellWidth >> 1)) * pixels.height + row * cellHeight + (cellHeight >> 1);
      if (surfaces.depth[pixel] <= sprite.depth && surfaces.depth[pixel - 1] <= sprite.depth) {
        cover[cell] = -1;
        continue;
      }
      let sums = 0;
      for (let i = (column - left) * SAMPLES_ACROSS, end = i + SAMPLES_ACROSS; i < end; i++) {
        if (us[i] !== u) {
          u = us[i];
          sumsAtU = u < 0 ? 0 : sumDown(texels, start + (u << bits), vs, (row - top) * SAMPLES_DOWN, seen, blackLuma);
        }
        sums += sumsAtU;
      }
      const drawn = sums & 15;
      if (drawn === 0) continue;
      const glowing = (sums >> 4) & 15;
      const black = (sums >> 8) & 15;
      const brightness = sums >> 12;
      // Pixel art often has a black border, which would fatten the shape. Counting it as half leaves a black sprite whole.
      cover[cell] = detailed ? Math.max(drawn - ((black + 1) >> 1), 1) : drawn;
      most = Math.max(most, cover[cell]);
      const tone = detailed ? (brightness / drawn + 1) / (luma(mean) + 1) : 1;
      const isInner = detailed && drawn === SAMPLES;
      if (showsEyes ? glowing >= 2 || !isLit : !isCreature && 2 * glowing > drawn)
        fills[cell] = characters.charCodeAt(GLOWING);
      else if (isInner && 2 * black >= drawn) fills[cell] = SPACE;
      else fills[cell] = characters.charCodeAt(isInner && tone < SHADED ? DARKER : tone > LIT ? BRIGHTER : 0);
    }
  }
  return { left, top, columns, rows, most };
}

/** The outline's character for an empty cell, by which of its neighbours are filled; or '' if it needs none. */
function outlineAt(isFilled: (cell: number) => boolean, cell: number, columns: number): string {
  const left = isFilled(cell - 1);
  const right = isFilled(cell + 1);
  const above = isFilled(cell - columns);
  const below = isFilled(cell + columns);
  if (left && right) return ' ';
  if (!left && !right) return below ? '_' : above ? '"' : '';
  if (above !== below) return below === right ? '/' : '\\';
  const inward = right ? 1 : -1;
  const goesUp = isFilled(cell + inward - columns);
  const goesDown = isFilled(cell + inward + columns);
  if (goesDown && !goesUp) return right ? '/' : '\\';
  return goesUp ? '|' : right ? '(' : ')';
}

/** Draws a view's sprites over its world, from far to near. */
export function drawAsciiSprites(picture: Picture, surfaces: SurfaceBuffer, glyphs: Int32Array): void {
  /** The cells that hold a sprite's fill. The margin of a nearer sprite leaves them alone. */
  const taken = new Uint8Array(glyphs.length);
  const size = (picture.columns + 2 * MARGIN) * (picture.rows + 2 * MARGIN);
  const cells = { cover: new Int8Array(size), fills: new Uint8Array(size) };
  const { cover, fills } = cells;
  for (const sprite of [...surfaces.sprites].sort((a, b) => b.depth - a.depth)) {
    const detailed =
      lightLevel(sprite.light) >= DARK &&
      sprite.height >= (hasLimbs(sprite) ? DETAILED_CREATURE_ROWS : DETAILED_ROWS) * picture.cellHeight;
    const { left, top, columns, rows, most } = sample(picture, surfaces, sprite, detailed, cells);
    if (most === 0) continue;
    // However small a sprite is, the cell that it covers most shows it.
    const least = Math.min(detailed ? SAMPLES / 2 : COVERED, most);
    const isFilled = (cell: number): boolean => cover[cell] >= least;
    const reach = detailed ? 2 : 1;
    for (let row = Math.max(top + 1, 0); row < Math.min(top + rows - 1, picture.rows); row++) {
      for (let column = Math.max(left + 1, 0); column < Math.min(left + columns - 1, picture.columns); column++) {
        const cell = (row - top) * columns + column - left;
        const target = row * picture.columns + column;
        if (cover[cell] < 0) continue;
        const outline = detailed && !isFilled(cell) ? outlineAt(isFilled, cell, columns) : '';
        if (isFilled(cell)) {
          glyphs[target] = fills[cell];
          taken[target] = 1;
        } else if (outline) glyphs[target] = outline.charCodeAt(0);
        // Without colour, only a blank margin sets a sprite apart from the wall behind it.
        else if (!taken[target] && (isFilled(cell - reach) || isFilled(cell + reach))) glyphs[target] = SPACE;
      }
    }
  }
}
