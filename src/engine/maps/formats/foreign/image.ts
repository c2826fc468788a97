// A PNG with a pixel for each cell.

import { parseColor } from '../../../schema/types.ts';
import { type Image, OPAQUE } from '../../../world/texture.ts';
import { MAX_MATERIALS } from '../../../world/world.ts';
import { decodeImage } from '../../compile/images.ts';
import { x11Color } from '../../compile/x11-colors.ts';
import { type Grid, makeGrid } from '../../grid.ts';
import { readIncludes } from '../../include.ts';
import { quote, type Report } from '../../problems.ts';
import {
  allOver,
  type Entry,
  type MapDescription,
  type MapSettings,
  type ReadOptions,
} from '../../schema/description.ts';
import { readSettings } from '../../schema/map-keys.ts';
import { atFile, readSource } from '../../source.ts';
import { readToml } from '../native/toml.ts';
import { countByBorder } from './guess-legend.ts';

/** A few kinds of block are left for the floor, the roof and the legend. */
const MAX_COLORS = MAX_MATERIALS - 14;

/** More colours than this that each occur once are more likely to be painted walls than markers. */
const MAX_MARKERS = 8;

/** How far a colour's red exceeds its green and blue. */
function redness(symbol: string): number {
  const color = parseColor(symbol) ?? 0;
  return (color >> 16) - ((color >> 8) & 0xff) - (color & 0xff);
}

const symbolOf = (texel: number): string => (texel ? `#${(texel & 0xffffff).toString(16).padStart(6, '0')}` : 'clear');

/** The symbol of a colour as people write it: `#f00`, `FF0000`, `red` or `clear`. */
function colorSymbol(written: string): string {
  const color = parseColor(written.trim().replace(/^#?/, '#')) ?? x11Color(written);
  return color === undefined ? written.trim().toLowerCase() : symbolOf(color | OPAQUE);
}

export function readImageMap(file: string, bytes: Uint8Array, options: ReadOptions, report: Report): MapDescription {
  const where = atFile(file);
  const grid = toGrid(file, bytes, report);
  const colors = grid.symbols.slice(1);
  const count = (color: string): number => grid.counts[grid.symbols.indexOf(color)];
  const legendFile = file.replace(/(?:\.\w+)?$/, '.toml');
  const hasLegend = report.lookFor(legendFile) && legendFile !== file;
  const [settings, legend] = hasLegend ? readLegend(legendFile, report) : [{}, new Map<string, Entry>()];

  const { border } = countByBorder(grid);
  const rim = grid.symbols[border.indexOf(Math.max(...border))];
  const named = (options.walls ?? settings.walls)?.split(',').filter(Boolean).map(colorSymbol);
  for (const color of named ?? []) {
    if (!colors.includes(color))
      report.warn(where, `no pixel is ${quote(color)}; there are ${colors.slice(0, 8).join(', ')}`);
  }
  const free = colors.filter((color) => !legend.has(color) && !(named ?? [rim]).includes(color));
  const [floor, ...others] = free.toSorted((a, b) => count(b) - count(a));
  const lone = [...legend.values()].some(({ start }) => start) ? [] : others.filter((color) => count(color) === 1);
  // A few colours that each occur once are markers for the start, the exit and so on.
  const areMarkers =
    lone.length === 1 || (lone.length > 1 && lone.length <= MAX_MARKERS && report.applies('several markers'));
  const [start] = areMarkers ? lone.toSorted((a, b) => redness(b) - redness(a)) : [];
  if (lone.length > 1) {
    const reading = areMarkers ? `floor, with ${start} guessed to be the start` : named ? 'floor' : 'walls';
    const advice = `say which is the start in ${legendFile}, as in legend."${start ?? lone[0]}".start = true`;
    report.warn(where, `${lone.slice(0, 8).join(', ')} each occur once, and are read as ${reading}; ${advice}`);
  }
  for (const color of colors) {
    // The usual black or white would be blank to look at, so the commonest wall is stone.
    const wall = { wall: allOver(color === rim || color === 'clear' ? 'stone' : color, where) };
    const own = legend.get(color);
    if (named?.includes(color)) legend.set(color, own?.wall ? own : wall);
    else if (areMarkers && lone.includes(color)) legend.set(color, color === start ? { start: true } : {});
    else if (!own) legend.set(color, named || color === floor ? {} : wall);
  }
  const scale = blockSize(grid);
  if (scale > 2)
    report.warn(where, `this is drawn in squares of ${scale} pixels, but each pixel is a cell; scale it down`);
  const guess = named ? '' : `, whose border colour ${rim} is wall (--walls names other colours)`;
  const format = `a PNG image${guess}${hasLegend ? `, with the legend ${legendFile}` : ''}`;
  return { ...settings, format, storeys: [{ level: 0, grid }], legend };
}

function toGrid(file: string, bytes: Uint8Array, report: Report): Grid {
  let image: Image;
  try {
    image = decodeImage(bytes, () => {});
  } catch (error) {
    report.stop(atFile(file), `cannot read this image: ${(error as Error).message}`);
  }
  const { width, height, texels } = image;
  const symbols = new Map<number, string>();
  for (const texel of texels) {
    if (!symbols.has(texel) && symbols.set(texel, symbolOf(texel)).size > MAX_COLORS) {
      report.stop(
        atFile(file),
        `this image has over ${MAX_COLORS} colours; a map has a pixel of flat colour for each cell`,
      );
    }
  }
  const row = (y: number): string[] =>
    Array.from(texels.subarray(y * width, (y + 1) * width), (t) => symbols.get(t) ?? '');
  return makeGrid(height, row, (x, y) => () => ({ file, line: y + 1, column: x + 1, text: '' }), report);
}

/** Settings and a legend as in our own format, with colours for characters. */
function readLegend(file: string, report: Report): [MapSettings, Map<string, Entry>] {
  const source = readSource(file, report);
  const [value, field] = readToml(source, 0, source.lines.length, report);
  const own = { file, value, field };
  const [settings, legend] = readSettings(report.content, own, readIncludes(own, report));
  return [settings, new Map([...legend].map(([key, entry]) => [colorSymbol(key), entry]))];
}

/** The side of the largest squares that the picture is made of. */
function blockSize({ width, height, cells }: Grid): number {
  const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));
  let size = divisor(width, height);
  for (let i = 0; i < cells.length && size > 1; i++) {
    if (i % width > 0 && cells[i] !== cells[i - 1]) size = divisor(size, i % width);
    if (i >= width && cells[i] !== cells[i - width]) size = divisor(size, Math.floor(i / width));
  }
  return size;
}
