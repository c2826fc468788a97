// The grid of an editor's level. Each cell is a stack of parts, one for each tile or object on it.

import { clamp } from '../../../world/math.ts';
import { quote, type Report } from '../../problems.ts';
import { MAX_LAYER_CELLS, MAX_SYMBOLS } from '../../schema/limits.ts';
import { type CellPart, isFullWall, isStanding } from './cell-parts.ts';
import { type CellPoint, type EditorLevel, type EditorObject, type Layer, mergeKeys, valuesOf } from './level.ts';

/** The parts of a cell from the bottom up. `next` gives the index of the stack that results from adding a part. */
interface PartStack {
  readonly parts: readonly CellPart[];
  readonly next: Map<CellPart, number>;
}

export class CellStacks {
  readonly stacks: PartStack[] = [{ parts: [], next: new Map() }];
  /** Each cell's index in `stacks`. */
  readonly cells: Uint32Array;
  /** Objects kept beside the map, for an action to spawn or to turn cells into. */
  readonly offMap: CellPart[] = [];
  private readonly level: EditorLevel;
  private readonly report: Report;
  private added = 0;

  constructor(level: EditorLevel, report: Report) {
    this.cells = new Uint32Array(level.bounds.width * level.bounds.height);
    this.level = level;
    this.report = report;
  }

  /** The index of a cell, given in the editor's coordinates; -1 outside the map. */
  indexOf(x: number, y: number): number {
    const { x: left, y: top, width, height } = this.level.bounds;
    return x >= left && y >= top && x < left + width && y < top + height ? (y - top) * width + x - left : -1;
  }

  add(cell: number, part: CellPart): void {
    const { parts, next } = this.stacks[this.cells[cell]];
    if (!next.has(part)) next.set(part, this.stacks.push({ parts: [...parts, part], next: new Map() }) - 1);
    this.cells[cell] = next.get(part) ?? 0;
    if (this.stacks.length > 4 * MAX_SYMBOLS || parts.length > 64 || ++this.added > MAX_LAYER_CELLS) {
      this.report.stop(part.where, `the map has too many different cells; the limit is ${MAX_SYMBOLS}, each 64 deep`);
    }
  }

  /** Adds a part to the cells of a rectangle around (x, y). */
  cover(x: number, y: number, width: number, height: number, part: CellPart): void {
    const { bounds } = this.level;
    const [left, right] = span(x, width, bounds.x, bounds.width);
    const [top, bottom] = span(y, height, bounds.y, bounds.height);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) this.add(this.indexOf(column, row), part);
    }
  }

  /** Adds a part to the cells whose centres are inside a polygon, or that a polyline crosses. Returns whether there were any. */
  coverShape({ points, isClosed }: NonNullable<EditorObject['shape']>, part: CellPart): boolean {
    const { x: left, y: top, width, height } = this.level.bounds;
    const edges = points.map((to, i) => [points.at(i - 1) as CellPoint, to]).slice(isClosed ? 0 : 1);
    const ys = points.map(([, y]) => y);
    const lastRow = Math.min(Math.max(...ys), top + height - 1);
    const cells = new Set<number>();
    for (let row = Math.max(Math.floor(Math.min(...ys)), top); row <= lastRow; row++) {
      for (const [first, last] of (isClosed ? columnsInside : columnsCrossed)(edges, row)) {
        for (let x = Math.max(first, left); x <= Math.min(last, left + width - 1); x++) cells.add(this.indexOf(x, row));
      }
    }
    for (const cell of cells) this.add(cell, part);
    return cells.size > 0;
  }

  /** Marks with 1 the empty cells that are joined to the map's edge by other empty cells. */
  findOutside(): Uint8Array {
    const { width, height } = this.level.bounds;
    const outside = new Uint8Array(this.cells.length);
    const queue: number[] = [];
    const visit = (cell: number): void => {
      if (this.cells[cell] !== 0 || outside[cell]) return;
      outside[cell] = 1;
      queue.push(cell);
    };
    for (let x = 0; x < width; x++) for (const y of [0, height - 1]) visit(y * width + x);
    for (let y = 0; y < height; y++) for (const x of [0, width - 1]) visit(y * width + x);
    // A step that wraps round a row lands on the edge, where the fill has started anyway.
    const steps = [-1, 1, -width, width];
    for (const cell of queue) for (const step of steps) visit(cell + step);
    return outside;
  }
}

type ShapeEdge = readonly CellPoint[];

const xAt = ([[x0, y0], [x1, y1]]: ShapeEdge, y: number): number => x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);

/** The first and last column of each run of a row's cells whose centres are inside a polygon, by the even-odd rule. */
function columnsInside(edges: readonly ShapeEdge[], row: number): number[][] {
  const y = row + 0.5;
  const crossings = edges.filter(([from, to]) => from[1] <= y !== to[1] <= y).map((edge) => xAt(edge, y));
  const columns = crossings.sort((a, b) => a - b).map((x) => Math.ceil(x - 0.5));
  return columns.flatMap((column, i) => (i % 2 === 0 ? [[column, columns[i + 1] - 1]] : []));
}

/** The first and last column in which each edge crosses a row. A slanted line leaves no diagonal gap. */
function columnsCrossed(edges: readonly ShapeEdge[], row: number): number[][] {
  return edges.flatMap((edge) => {
    const [[x0, y0], [x1, y1]] = edge;
    if (Math.max(y0, y1) < row || Math.min(y0, y1) >= row + 1) return [];
    const xs = y0 === y1 ? [x0, x1] : [y0, y1].map((y) => xAt(edge, clamp(y, row, row + 1)));
    return [[Math.floor(Math.min(...xs)), Math.floor(Math.max(...xs))]];
  });
}

/** Returns whether the layer added anything. */
export function addLayer(board: CellStacks, layer: Layer, partOf: (number: number) => CellPart | undefined): boolean {
  const parts = new Map<number, CellPart | undefined>([[0, undefined]]);
  for (const { x, y, width, tiles } of layer.patches) {
    tiles.forEach((number, i) => {
      if (!parts.has(number)) parts.set(number, partOf(number));
      const [part, cell] = [parts.get(number), board.indexOf(x + (i % width), y + Math.floor(i / width))];
      if (part && cell >= 0) board.add(cell, part);
    });
  }
  return [...parts.values()].some(Boolean);
}

/** A thing stands in the cell under its centre. Anything else covers every cell whose centre it covers. */
export function placeObjects(
  board: CellStacks,
  objects: readonly { object: EditorObject; part: CellPart }[],
  mentioned: ReadonlySet<unknown>,
  report: Report,
): void {
  const alike = new Map<string, CellPart>();
  for (const { object, part: own } of objects) {
    const signature = JSON.stringify([own.name, valuesOf(own.keys)]);
    const part = alike.get(signature) ?? own;
    alike.set(signature, part);
    const { x, y, width, height } = isStanding(part.keys) ? { ...object, width: 0, height: 0 } : object;
    const shape = !isStanding(part.keys) && (part.keys.size > 0 || mentioned.has(part.name)) && object.shape;
    if (shape && report.applies('object shapes') && board.coverShape(shape, part)) continue;
    const centre = board.indexOf(Math.floor(x), Math.floor(y));
    const under = mergeKeys(...(board.stacks[board.cells[centre]]?.parts.map(({ keys }) => keys) ?? []));
    if (centre < 0 && mentioned.has(part.name)) {
      board.offMap.push(part);
      continue;
    }
    const problem =
      (part.keys.size === 0 &&
        !mentioned.has(part.name) &&
        'name it for a thing, or give it legend fields as properties') ||
      (centre < 0 && 'it is outside the map') ||
      (isStanding(part.keys) &&
        isFullWall(mergeKeys(under, part.keys)) &&
        'it is inside a wall; move it, or name other walls with --walls') ||
      (isStanding(part.keys) && isStanding(under) && 'another thing is in its cell');
    if (problem) {
      report.warn(
        part.keys.size === 0 ? part.where : own.where,
        `the object ${quote(part.name)} is left out: ${problem}`,
      );
      continue;
    }
    board.cover(x, y, width, height, part);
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
