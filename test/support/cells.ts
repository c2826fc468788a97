import type { Terminal } from '@xterm/headless';
import { CellGrid, PIXELS } from '../../src/engine/cells/cells.ts';
import type { CellStyle } from '../../src/engine/cells/colors.ts';
import { charactersOf } from '../../src/engine/cells/glyphs.ts';
import { mosaicCodePoint, OCTANT, SEXTANT } from '../../src/engine/cells/mosaic.ts';
import { ink } from '../../src/engine/cells/palette.ts';
import { Random } from '../../src/engine/world/random.ts';

export const LOOKS: CellStyle[] = (['truecolor', '256', '16', 'ascii'] as const).flatMap((colors) =>
  (['both', 'upper', 'none'] as const).map((blocks) => ({ colors, blocks })),
);

export const channels = (color: number) => [(color >> 16) & 255, (color >> 8) & 255, color & 255];

/** A grid of text in one pair of colours; `_` is a cell of pixels. */
export function gridOf(lines: string[], fg: number, bg: number): CellGrid {
  const grid = new CellGrid([...lines[0]].length, lines.length);
  grid.glyph.set(
    [...lines.join('')].map((character) => (character === '_' ? PIXELS : (character.codePointAt(0) ?? 0))),
  );
  grid.fg.fill(fg);
  grid.bg.fill(bg);
  return grid;
}

/** Paints over a grid with flat patches, gradients, noise, faint changes and text. */
export function scribble(grid: CellGrid, seed: number): CellGrid {
  const random = new Random(seed);
  for (let strokes = random.between(0, 12); strokes > 0; strokes--) {
    const kind = random.pick(['flat', 'gradient', 'noise', 'drift', 'text']);
    const base = random.between(0, 0xffffff);
    const step = random.pick([1, 1, 2, grid.columns, grid.columns - 1 || 1, grid.columns + 1]);
    const paint = (old: number, n: number) => {
      if (kind === 'drift') return old ^ (random.between(0, 0xffffff) & 0x0f0f0f);
      if (kind === 'gradient') return (base + n * 0x010203) & 0xffffff;
      return kind === 'flat' ? base : random.between(0, 0xffffff);
    };
    let cell = random.between(0, grid.glyph.length - 1);
    for (let n = random.between(1, grid.glyph.length); n > 0; n--, cell = (cell + step) % grid.glyph.length) {
      grid.glyph[cell] = kind === 'text' ? random.pick([...'a Z~♥│é→']).charCodeAt(0) : PIXELS;
      grid.fg[cell] = paint(grid.fg[cell], 2 * n);
      grid.bg[cell] = paint(grid.bg[cell], 2 * n + 1);
    }
  }
  return grid;
}

export function copyOf(grid: CellGrid): CellGrid {
  return Object.assign(new CellGrid(grid.columns, grid.rows), structuredClone(grid));
}

/** Which of a character's pixels, two across, show its foreground. The mosaics' own test checks these code points. */
function shapeOf(text: string, rows: number): number | undefined {
  const family = rows === 3 ? SEXTANT : OCTANT;
  return [...Array(4 ** rows).keys()].find((mask) => mosaicCodePoint(family + mask) === text.codePointAt(0));
}

/** A picture's cell as its pixels, each a list of channels. A stipple is a quarter of its foreground all over. */
function pixelsOf(text: string, fg: number, bg: number, rows: number): number[][] | undefined {
  if (text === '░') return Array(2 * rows).fill(channels(bg).map((value, n) => 0.75 * value + channels(fg)[n] / 4));
  const mask = { ' ': 0, '▀': 0x0f, '▄': 0xf0 }[text] ?? shapeOf(text, rows);
  return mask === undefined ? undefined : [...Array(2 * rows).keys()].map((n) => channels(mask & (1 << n) ? fg : bg));
}

/** Describes the first cell at which a terminal is not within `tolerance` of a reduced grid, if there is one. */
export function firstFault(xterm: Terminal, grid: CellGrid, look: CellStyle, tolerance = 0): string | undefined {
  const rows = grid.glyph.some((glyph) => glyph >= SEXTANT && glyph < OCTANT) ? 3 : 4;
  for (const [i, glyph] of grid.glyph.entries()) {
    const [column, row] = [i % grid.columns, Math.floor(i / grid.columns)];
    const cell = xterm.buffer.active.getLine(row)?.getCell(column);
    if (!cell) return `no cell at ${column},${row}`;
    const text = cell.getChars() || ' ';
    const inked = (color: number) => (look.colors === 'truecolor' || color < 0 ? color : ink(color));
    const [fg, bg] = [inked(cell.getFgColor()), inked(cell.getBgColor())];
    const wanted = glyph === PIXELS ? '▀' : charactersOf(glyph);
    let isRight: boolean;
    if (look.colors === 'ascii') {
      isRight = text === wanted && fg === -1 && bg === -1;
    } else if (glyph === PIXELS || glyph >= SEXTANT || (wanted === '░' && tolerance > 0)) {
      const [shown, exact] = [pixelsOf(text, fg, bg, rows), pixelsOf(wanted, grid.fg[i], grid.bg[i], rows) ?? []];
      // The encoder rounds a stipple's tone down, by up to 3.
      const allowed = tolerance > 0 && (text === '░' || wanted === '░') ? tolerance + 3 : tolerance;
      const isNear = (pixel: number[], n: number) =>
        pixel.every((value, c) => Math.abs(value - exact[n][c]) <= allowed);
      isRight = bg !== -1 && shown?.every(isNear) === true;
    } else {
      isRight = text === wanted && (text === ' ' || fg === grid.fg[i]) && bg === grid.bg[i];
    }
    if (!isRight)
      return `${column},${row} shows "${text}" in ${fg} on ${bg}, for "${wanted}": ${grid.fg[i]}, ${grid.bg[i]}`;
  }
  return undefined;
}

/** Moves a part of a grid sideways, as a turn does, and leaves the rest in place, as a pane is. */
export function slide(grid: CellGrid, offset: number, columns: number): CellGrid {
  const before = grid.planes.slice();
  for (const i of before.keys()) {
    const column = i % grid.columns;
    if (column < columns && column + offset >= 0 && column + offset < columns) grid.planes[i] = before[i + offset];
  }
  return grid;
}
