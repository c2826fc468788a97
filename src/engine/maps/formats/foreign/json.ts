// A grid somewhere in JSON, with the start if that is stated.

import stripJsonComments from 'strip-json-comments';
import { isTable, plainKey } from '../../../schema/types.ts';
import { makeGrid, plainSymbol } from '../../grid.ts';
import type { Report } from '../../problems.ts';
import type { MapDescription, ReadOptions } from '../../schema/description.ts';
import { at, atOffset, type Source } from '../../source.ts';
import { chooseLevel } from '../choose.ts';
import { isStartName } from '../editors/roles.ts';
import { objectsIn, parseJson, type Tree, TreeNode } from '../tree.ts';
import { findArrays } from './arrays.ts';
import { describeGrid, readArray } from './plain-grid.ts';

type JsonObject = Record<string, unknown>;

/** Comments and a Markdown fence, above an object. */
const PREAMBLE = /^(?:\s*(?:\/\/.*\n|```.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/))+(?=\s*\{)/;

export const isJson = ({ file, text }: Source): boolean =>
  /\.json5?c?$/i.test(file) ||
  /^\s*(?:\[\s*)*(?:\{\s*"[^"\n]*"\s*:|\[\s*(?:-?\d+\s*,|"))/.test(text.slice(0, 1000).replace(PREAMBLE, ''));

/** Lines that people put around JSON: a Markdown fence, or a comment that starts with `#`. */
const WRAPPING = /^ *#.*|^```.*/gm;

export function readJson(source: Source, options: ReadOptions, report: Report): MapDescription {
  const arrays = findArrays(source);
  // What is removed is replaced by spaces, so that positions stay the same.
  const unwrapped = source.text.replace(WRAPPING, (line) => ' '.repeat(line.length));
  const text = stripJsonComments(unwrapped, { trailingCommas: true });
  if (arrays.length > 0 && !isValid(text)) {
    // The rows can still be read as arrays in a program, but no other value can.
    const stated = text.search(/start|spawn|player/i);
    if (stated >= 0)
      report.warn(atOffset(source, stated), 'this is not valid JSON, so any start that it states is not used');
    return readArray(source, arrays, options, report);
  }
  const [value, tree] = parseJson(source, report, text);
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

const valueAt = (data: JsonObject, name: RegExp): unknown =>
  Object.entries(data).find(([key]) => name.test(plainKey(key)))?.[1];

/** NaN for anything but a number, or one in quotes. */
const toNumber = (value: unknown): number =>
  typeof value === 'number' ? value : typeof value === 'string' ? Number.parseFloat(value) : Number.NaN;

/** One list or string of all the cells, with the width and height that cut it into rows beside it or further out. */
function readFlat(objects: readonly JsonObject[], tree: Tree, options: ReadOptions): MapDescription | undefined {
  const sizes = objects.flatMap((data) => {
    const width = toNumber(valueAt(data, /^(?:(?:map|grid)?(?:width|w|cols|columns)|gridcellsx)$/));
    const height = toNumber(valueAt(data, /^(?:(?:map|grid)?(?:height|h|rows)|gridcellsy)$/));
    return Number.isInteger(width) && Number.isInteger(height) && width > 1 && height > 1 ? { width, height } : [];
  });
  const byArea = new Map(sizes.map((size) => [size.width * size.height, size]));
  const lists = objects.flatMap((data) =>
    Object.entries(data).flatMap(([name, cells]) => {
      const isFlat = typeof cells === 'string' || (Array.isArray(cells) && cells.every((c) => typeof c !== 'object'));
      const size = isFlat && byArea.get(cells.length);
      return size && cells.length > 8
        ? { name, cells: [...cells], ...size, where: new TreeNode(tree, data).where }
        : [];
    }),
  );
  if (lists.length === 0) return undefined;
  const { cells, width, height, where } = chooseLevel(lists, 'lists of cells', options, tree.report);
  const row = (y: number): string[] => cells.slice(y * width, (y + 1) * width).map((cell) => plainSymbol(String(cell)));
  const grid = makeGrid(height, row, () => where, tree.report);
  return describeGrid(`one list of cells in JSON, ${width} to a row`, [], grid, options, tree.report);
}

/** `"start": [4, 3]` or `"4,3"`, `"player": { "x": 4.5, "y": 3.5 }`, `"spawn_x": 4`, `{ "type": "player", "x": 4 ...` and the like. */
function findStart(objects: readonly JsonObject[], tree: Tree): MapDescription['start'] {
  const pointOf = (value: unknown): readonly unknown[] | undefined => {
    if (typeof value === 'string') return /^\W*?(-?[\d.]+)[,; ]+(-?[\d.]+)\W*$/.exec(value.slice(0, 100))?.slice(1);
    const point = isTable(value)
      ? [valueAt(value, /^(?:pos)?(?:x|col|column)$/), valueAt(value, /^(?:pos)?(?:y|row)$/)]
      : value;
    const isPoint = Array.isArray(point) && point.length >= 2 && point.length <= 3 && !point.includes(undefined);
    return isPoint ? point : isTable(value) ? pointOf(value.position ?? value.pos) : undefined;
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
    const [x, y] = stated.map(pointOf).find(Boolean)?.map(toNumber) ?? [];
    if (x === undefined) continue;
    const { where } = new TreeNode(tree, data);
    return Number.isFinite(x + y)
      ? { x, y, where }
      : tree.report.warn(where, 'the start is not two numbers, so it is not used');
  }
  return undefined;
}
