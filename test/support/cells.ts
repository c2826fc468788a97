import type { Terminal } from '@xterm/headless';
import { CellGrid, PIXELS } from '../../src/core/cells/cells.ts';
import type { CellStyle } from '../../src/core/cells/colors.ts';
import { ink } from '../../src/core/cells/palette.ts';
import { Random } from '../../src/core/world/random.ts';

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

/** Describes the first cell at which a terminal is not within `tolerance` of a reduced grid, if there is one. */
export function firstFault(xterm: Terminal, grid: CellGrid, look: CellStyle, tolerance = 0): string | undefined {
  for (let i = 0; i < grid.glyph.length; i++) {
    const [column, row] = [i % grid.columns, Math.floor(i / grid.columns)];
    const cell = xterm.buffer.active.getLine(row)?.getCell(column);
    if (!cell) return `no cell at ${column},${row}`;
    const text = cell.getChars();
    const [fg, bg] = [cell.getFgColor(), cell.getBgColor()];
    const pixels = grid.glyph[i] === PIXELS;
    const shown = pixels ? { '▀': [fg, bg], '▄': [bg, fg], ' ': [bg, bg] }[text] : [fg, bg];
    const isNear = (got: number, want: number) => {
      if (look.colors === 'ascii') return got === -1;
      const allowed = pixels ? tolerance : 0;
      if (look.colors !== 'truecolor' && allowed === 0) return got === want >>> 24;
      const color = look.colors === 'truecolor' ? got : ink(got);
      return got >= 0 && channels(color).every((value, n) => Math.abs(value - channels(want)[n]) <= allowed);
    };
    const isRight =
      shown &&
      (pixels || text === String.fromCodePoint(grid.glyph[i])) &&
      (text === ' ' && !pixels ? true : isNear(shown[0], grid.fg[i])) &&
      isNear(shown[1], grid.bg[i]);
    if (!isRight)
      return `${column},${row} shows "${text}" in ${fg} on ${bg}, for ${grid.glyph[i]}: ${grid.fg[i]}, ${grid.bg[i]}`;
  }
  return undefined;
}
