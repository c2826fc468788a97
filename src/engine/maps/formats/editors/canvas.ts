// The cells of an editor's level, as its tiles and objects are laid on them.

import { clamp } from '../../../world/math.ts';
import { quote, type Report } from '../../problems.ts';
import { MAX_LAYER_CELLS, MAX_SYMBOLS } from '../../schema/limits.ts';
import { type Layer, type Level, type Marker, mergeKeys, valuesOf } from './level.ts';
import { isFullWall, type Paint, stands } from './paints.ts';

/** The paints of a cell from the bottom up, and the pile that each further paint makes of it. */
interface Pile {
  readonly paints: readonly Paint[];
  readonly next: Map<Paint, number>;
}

export class Canvas {
  readonly piles: Pile[] = [{ paints: [], next: new Map() }];
  /** Each cell's index in `piles`. */
  readonly cells: Uint32Array;
  /** Objects kept beside the map, for an action to spawn or to turn cells into. */
  readonly spares: Paint[] = [];
  private readonly level: Level;
  private readonly report: Report;
  private painted = 0;

  constructor(level: Level, report: Report) {
    this.cells = new Uint32Array(level.bounds.width * level.bounds.height);
    this.level = level;
    this.report = report;
  }

  /** The index of a cell, given in the editor's coordinates; -1 outside the map. */
  indexOf(x: number, y: number): number {
    const { x: left, y: top, width, height } = this.level.bounds;
    return x >= left && y >= top && x < left + width && y < top + height ? (y - top) * width + x - left : -1;
  }

  add(cell: number, paint: Paint): void {
    const { paints, next } = this.piles[this.cells[cell]];
    if (!next.has(paint)) next.set(paint, this.piles.push({ paints: [...paints, paint], next: new Map() }) - 1);
    this.cells[cell] = next.get(paint) ?? 0;
    if (this.piles.length > 4 * MAX_SYMBOLS || paints.length > 64 || ++this.painted > MAX_LAYER_CELLS) {
      this.report.stop(paint.where, `the map has too many different cells; the limit is ${MAX_SYMBOLS}, each 64 deep`);
    }
  }

  /** Adds a paint to the cells of a rectangle around (x, y). */
  cover(x: number, y: number, width: number, height: number, paint: Paint): void {
    const { bounds } = this.level;
    const [left, right] = span(x, width, bounds.x, bounds.width);
    const [top, bottom] = span(y, height, bounds.y, bounds.height);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) this.add(this.indexOf(column, row), paint);
    }
  }
}

/** Returns whether the layer added anything. */
export function paintLayer(canvas: Canvas, layer: Layer, paintOf: (number: number) => Paint | undefined): boolean {
  const paints = new Map<number, Paint | undefined>([[0, undefined]]);
  for (const { x, y, width, tiles } of layer.patches) {
    tiles.forEach((number, i) => {
      if (!paints.has(number)) paints.set(number, paintOf(number));
      const [paint, cell] = [paints.get(number), canvas.indexOf(x + (i % width), y + Math.floor(i / width))];
      if (paint && cell >= 0) canvas.add(cell, paint);
    });
  }
  return [...paints.values()].some(Boolean);
}

/** A thing stands in the cell under its centre. Anything else covers every cell whose centre it covers. */
export function placeMarkers(
  canvas: Canvas,
  markers: readonly { marker: Marker; paint: Paint }[],
  mentioned: ReadonlySet<unknown>,
  report: Report,
): void {
  const alike = new Map<string, Paint>();
  for (const { marker, paint: own } of markers) {
    const likeness = JSON.stringify([own.name, valuesOf(own.keys)]);
    const paint = alike.get(likeness) ?? own;
    alike.set(likeness, paint);
    const { x, y, width, height } = stands(paint.keys) ? { ...marker, width: 0, height: 0 } : marker;
    const centre = canvas.indexOf(Math.floor(x), Math.floor(y));
    const under = mergeKeys(...(canvas.piles[canvas.cells[centre]]?.paints.map(({ keys }) => keys) ?? []));
    if (centre < 0 && mentioned.has(paint.name)) {
      canvas.spares.push(paint);
      continue;
    }
    const trouble =
      (paint.keys.size === 0 &&
        !mentioned.has(paint.name) &&
        'name it for a thing, or give it legend keys as properties') ||
      (centre < 0 && 'it is outside the map') ||
      (stands(paint.keys) &&
        isFullWall(mergeKeys(under, paint.keys)) &&
        'it is inside a wall; move it, or name other walls with --walls') ||
      (stands(paint.keys) && stands(under) && 'another thing is in its cell');
    if (trouble) {
      report.warn(
        paint.keys.size === 0 ? paint.where : own.where,
        `the object ${quote(paint.name)} is left out: ${trouble}`,
      );
      continue;
    }
    canvas.cover(x, y, width, height, paint);
  }
}

/**
 * The cells along one axis whose centres lie within `size` around `centre`, or else the one that holds it: as the first
 * and the one after the last, kept to the `count` cells from `from`.
 */
function span(centre: number, size: number, from: number, count: number): number[] {
  const [first, end] = [Math.ceil(centre - size / 2 - 0.5), Math.ceil(centre + size / 2 - 0.5)];
  const ends = end > first ? [first, end] : [Math.floor(centre), Math.floor(centre) + 1];
  return ends.map((cell) => clamp(cell, from, from + count));
}
