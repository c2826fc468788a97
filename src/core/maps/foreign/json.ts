// A grid somewhere in JSON, with the start if that is stated.

import { chooseLevel } from '../choose.ts';
import type { MapDescription, MapOptions } from '../description.ts';
import { isStartName } from '../editors/roles.ts';
import { makeGrid, plainSymbol } from '../grid.ts';
import { isTable, plainKey } from '../native/fields.ts';
import type { Report } from '../problems.ts';
import { at, type Source } from '../source.ts';
import { Branch, objectsIn, parseJson, type Tree } from '../tree.ts';
import { findArrays } from './arrays.ts';
import { describeGrid, readArray } from './bare.ts';

type Data = Record<string, unknown>;

export const isJson = ({ file, text }: Source): boolean =>
  /\.json5?c?$/i.test(file) || /^\s*(?:\[\s*)*(?:\{\s*"[^"\n]*"\s*:|\[\s*(?:-?\d+\s*,|"))/.test(text.slice(0, 1000));

export function readJson(source: Source, options: MapOptions, report: Report): MapDescription {
  const arrays = findArrays(source);
  // Rows are still rows where a comment or a last comma makes this bad JSON.
  if (arrays.length > 0 && !isValid(source.text)) return readArray(source, arrays, options, report);
  const [value, tree] = parseJson(source, report);
  const objects = [...objectsIn(value)];
  const description =
    readFlat(objects, tree, options) ??
    (arrays.length > 0
      ? readArray(source, arrays, options, report)
      : report.stop(at(source), 'found no rows in this JSON; a map is like [[1, 1, 1], [1, 0, 1], ...]'));
  return { ...description, start: findStart(objects, tree) };
}

function isValid(text: string): boolean {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** The number under the first key that fits, in any spelling. */
function numberAt(data: Data, name: RegExp): number | undefined {
  return Object.entries(data).flatMap(([key, value]) =>
    name.test(plainKey(key)) && typeof value === 'number' ? value : [],
  )[0];
}

/** One list or string of all the cells, with the width and height that cut it into rows beside it or further out. */
function readFlat(objects: readonly Data[], tree: Tree, options: MapOptions): MapDescription | undefined {
  const sizes = objects.flatMap((data) => {
    const width = numberAt(data, /^(?:(?:map|grid)?(?:width|w|cols|columns)|gridcellsx)$/);
    const height = numberAt(data, /^(?:(?:map|grid)?(?:height|h|rows)|gridcellsy)$/);
    return Number.isInteger(width) && Number.isInteger(height) && width && height && width > 1 && height > 1
      ? { width, height }
      : [];
  });
  const byArea = new Map(sizes.map((size) => [size.width * size.height, size]));
  const lists = objects.flatMap((data) =>
    Object.entries(data).flatMap(([name, cells]) => {
      const isFlat = typeof cells === 'string' || (Array.isArray(cells) && cells.every((c) => typeof c !== 'object'));
      const size = isFlat && byArea.get(cells.length);
      return size && cells.length > 8 ? { name, cells: [...cells], ...size, where: new Branch(tree, data).where } : [];
    }),
  );
  if (lists.length === 0) return undefined;
  const { cells, width, height, where } = chooseLevel(lists, 'lists of cells', options, tree.report);
  const row = (y: number): string[] => cells.slice(y * width, (y + 1) * width).map((cell) => plainSymbol(String(cell)));
  const grid = makeGrid(height, row, () => where, tree.report);
  return describeGrid(`one list of cells in JSON, ${width} to a row`, [], grid, options, tree.report);
}

/** `"start": [4, 3]`, `"player": { "x": 4.5, "y": 3.5 }`, `"spawn_x": 4`, `{ "type": "player", "x": 4 ...` and the like. */
function findStart(objects: readonly Data[], tree: Tree): MapDescription['start'] {
  const pointOf = (value: unknown): (number | undefined)[] | undefined => {
    if (Array.isArray(value)) return value.length <= 3 && value.every((n) => typeof n === 'number') ? value : undefined;
    if (!isTable(value)) return undefined;
    const point = [numberAt(value, /^(?:pos)?(?:x|col|column)$/), numberAt(value, /^(?:pos)?(?:y|row)$/)];
    return point.includes(undefined) ? pointOf(value.position ?? value.pos) : point;
  };
  for (const data of objects) {
    const entries = Object.entries(data);
    const axis = (letter: string): unknown =>
      entries.find(([key]) => key.toLowerCase().endsWith(letter) && isStartName(key.slice(0, -1)))?.[1];
    const isStart = [data.type, data.name].some((word) => typeof word === 'string' && isStartName(word));
    const stated = [
      ...entries.filter(([key]) => isStartName(key)).map(([, value]) => value),
      [axis('x'), axis('y')],
      isStart && data,
    ];
    const [x, y] = stated.map(pointOf).find(Boolean) ?? [];
    if (x !== undefined && y !== undefined) return { x, y, where: new Branch(tree, data).where };
  }
  return undefined;
}
