// Levels kept in spreadsheets, whose cells may be the names of textures.

import { basename, dirname } from 'pathe';
import { parseColor } from '../../../schema/types.ts';
import type { Content } from '../../../sim/content.ts';
import { completeLegend, wallTexture } from '../../default-legend.ts';
import { type Files, filesIn } from '../../files.ts';
import { firstPlace, type Grid, makeGrid, rowsOf } from '../../grid.ts';
import { didYouMean, quote, type Report } from '../../problems.ts';
import {
  allOver,
  type Entry,
  type Faces,
  type MapDescription,
  type ReadOptions,
  type TexturePlan,
} from '../../schema/description.ts';
import { entryFrom } from '../../schema/entry-keys.ts';
import { atFile, readSource, type Source } from '../../source.ts';
import { countByBorder, guessLegend } from './guess-legend.ts';
import { warnAboutGuesses } from './guess-warnings.ts';
import { findManifest, type ManifestEntry, readManifest } from './manifest.ts';
import { findSeparator, readSheet, type Sheet } from './sheet.ts';

type SheetManifest = ReadonlyMap<string, ManifestEntry>;

const isName = (symbol: string): boolean => /\p{L}/u.test(symbol) && [...symbol].length > 1;

/** A sheet of walls, with a sheet of floors and a manifest of textures if there are any. */
export function readSpreadsheet(
  source: Source,
  separator: string,
  options: ReadOptions,
  report: Report,
): MapDescription {
  const given = readSheet(source, separator, report);
  // Opening a level's floor sheet opens the whole level.
  const wallFile = options.floors === undefined ? findPartner(source.file, 'floor', 'wall', report.origin) : undefined;
  const floorFile = wallFile
    ? source.file
    : (options.floors ?? findPartner(source.file, 'wall', 'floor', report.origin));
  const { grid: walls, rows, skipped } = wallFile ? readOther(wallFile, report) : given;
  if (walls.width === 0) report.stop(atFile(wallFile ?? source.file), 'every cell is empty; fill in the walls');
  const floors = wallFile ? given.grid : floorFile === undefined ? undefined : readOther(floorFile, report).grid;
  if (floors) compareSizes(floors, walls, report);
  const named = [...walls.symbols, ...(floors?.symbols ?? [])].some(isName);
  const manifestFile = options.manifest ?? (named ? findManifest(source.file, report.origin) : undefined);
  const manifest = manifestFile === undefined ? undefined : readManifest(manifestFile, report);
  if (options.manifest !== undefined && !manifest) {
    report.stop(atFile(options.manifest), 'this lists no textures; a manifest is like { "data": [{ "name": ... }] }');
  }

  const textures = new Map<string, TexturePlan>();
  /** The look of a sheet's symbol, from the manifest or else from the built-in textures. */
  const facesOf = (grid: Grid, index: number): Faces => {
    const name = grid.symbols[index].toLowerCase();
    const standIn = nearestBuiltin(report.content, grid.symbols[index]);
    const where = firstPlace(grid, index);
    const known = manifest?.get(name);
    if (known) textures.set(name, { ...known.texture, standIn });
    else if (manifest && standIn !== name) {
      const hint = didYouMean(name, manifest.keys(), `; the built-in "${standIn}" stands in`);
      report.warn(
        where,
        `cell ${cellName(where().line, grid.cells.indexOf(index) % grid.width)}: the manifest has no texture ${quote(name)}${hint}`,
      );
    }
    return allOver(known ? name : standIn, where);
  };

  // Among names, or among nothing but capitals, each is a texture. Other short symbols mean what they do in any grid.
  const lettered = walls.symbols.every((symbol) => /^[ @\p{Lu}]$/u.test(symbol) || isName(symbol));
  const own = guessLegend(report.content, walls);
  const { border } = countByBorder(walls);
  walls.symbols.forEach((symbol, index) => {
    const known = manifest?.get(symbol.toLowerCase());
    const isStart = /^[@PS]$/.test(symbol) && walls.counts[index] === 1;
    const isOpen = own.has(symbol) && !own.get(symbol)?.wall;
    if (!known && (isOpen || (!isName(symbol) && (!lettered || isStart || index === 0)))) return;
    if (!known && /^(?:start|player)$/i.test(symbol) && walls.counts[index] === 1) own.set(symbol, { start: true });
    else if (
      !known &&
      /^(?:floor|exit)$/i.test(symbol) &&
      options.walls === undefined &&
      report.applies('floor and exit cells')
    ) {
      own.set(symbol, entryFrom(/exit/i.test(symbol) ? { thing: 'exit' } : {}, firstPlace(walls, index), report));
    } else {
      own.set(symbol, { wall: facesOf(walls, index), solid: known?.blocksAsWall });
      // A code that names no texture and is never on the border may be the author's word for an object or an enemy.
      const isCode =
        isName(symbol) &&
        !/wall/i.test(symbol) &&
        !symbol.toLowerCase().includes(nearestBuiltin(report.content, symbol));
      if (isCode && !manifest && border[index] === 0 && options.walls === undefined) {
        const message = `${quote(symbol)} is read as a wall, though it names no texture and is not on the border`;
        report.warn(firstPlace(walls, index), `${message}; if it is not one, name the walls with --walls`);
      }
    }
  });
  const legend = completeLegend([walls], own, options.walls, report);
  if (options.walls === undefined) warnAboutGuesses(walls, rows, legend, report);
  const grid = floors ? addFloors(walls, floors, legend, facesOf, manifest, report) : walls;
  const parts = [
    wallFile && `walls from ${wallFile}`,
    floorFile && `floors from ${floorFile}`,
    manifest && `textures from ${manifestFile}`,
  ].filter(Boolean);
  const format = `a spreadsheet${parts.length > 0 ? ` with ${parts.join(' and ')}` : ''}${skipped}`;
  return { format, storeys: [{ level: 0, grid }], legend, textures };
}

/** As a spreadsheet names it: `C7`. */
function cellName(row: number, x: number): string {
  const letters = (n: number): string =>
    n < 0 ? '' : letters(Math.floor(n / 26) - 1) + String.fromCharCode(65 + (n % 26));
  return `${letters(x)}${row}`;
}

/** The built-in texture that a name is or mentions, or else one that is always the same for that name. */
function nearestBuiltin(content: Content, symbol: string): string {
  if (!isName(symbol)) return wallTexture(content, symbol);
  const name = symbol.toLowerCase();
  if (content.textures.names.includes(name) || parseColor(name) !== undefined) return name;
  const sum = [...name.slice(0, 64)].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  const mentioned = content.textures.names
    .filter((builtin) => name.includes(builtin))
    .sort((a, b) => b.length - a.length);
  return mentioned[0] ?? wallTexture(content, String(sum));
}

/** The file beside this one whose name has `to` for `from`, or just their first letters: `walls` and `floors`, `w` and `f`. */
function findPartner(file: string, from: string, to: string, files: Files): string | undefined {
  const name = basename(file).toLowerCase();
  const initial = new RegExp(`(?<![a-z])${from[0]}(?![a-z])`);
  const names = [
    name.replace(from, to),
    name.replace(`${from}s`, to),
    name.replace(from, `${to}s`),
    name.replace(initial, to[0]),
  ];
  const wanted = names.filter((other) => other !== name);
  return wanted.length === 0
    ? undefined
    : filesIn(files, dirname(file)).find((path) => wanted.includes(basename(path).toLowerCase()));
}

function readOther(file: string, report: Report): Sheet {
  const source = readSource(file, report);
  return readSheet(source, findSeparator(source, rowsOf(source)) ?? ',', report);
}

function compareSizes(grid: Grid, walls: Grid, report: Report): void {
  if (grid.width === walls.width && grid.height === walls.height) return;
  const [x, y] =
    grid.width === walls.width ? [0, Math.min(grid.height, walls.height)] : [Math.min(grid.width, walls.width), 0];
  const where = grid.where(x, Math.min(y, grid.height - 1));
  const sizes = `the floors are ${grid.width}x${grid.height} cells but the walls are ${walls.width}x${walls.height}`;
  report.warn(
    where,
    `${sizes}, so they differ from cell ${cellName(y + 1, x)} on; a missing floor is plain and a spare one is left out`,
  );
}

/** One grid whose symbols stand for a cell of each sheet, with an entry added to the legend for each pair. */
function addFloors(
  walls: Grid,
  floors: Grid,
  legend: Map<string, Entry>,
  facesOf: (grid: Grid, index: number) => Faces,
  manifest: SheetManifest | undefined,
  report: Report,
): Grid {
  const grounds = floors.symbols.map((symbol, index): Entry | undefined => {
    const known = manifest?.get(symbol.toLowerCase());
    if (!known && /^(?: |0|-1)$/.test(symbol)) return undefined;
    return { floor: facesOf(floors, index), surface: known && (known.blocksAsFloor ? 'block' : 'plain') };
  });
  const pair = (x: number, y: number): string => {
    const wall = walls.symbols[walls.cells[y * walls.width + x]];
    const floor = x < floors.width && y < floors.height ? floors.cells[y * floors.width + x] : 0;
    const entry = legend.get(wall);
    if (!grounds[floor] || (entry?.wall && entry.solid !== false)) return wall;
    const symbol = `${wall} on ${floors.symbols[floor]}`.trimStart();
    if (!legend.has(symbol))
      legend.set(symbol, { ...entry, ...grounds[floor], ...(entry?.wall && { surface: undefined }) });
    return symbol;
  };
  const lengthOf = (y: number): number => Math.min(Math.max(walls.lengths[y], floors.lengths[y] ?? 0), walls.width);
  return makeGrid(walls.height, (y) => Array.from({ length: lengthOf(y) }, (_, x) => pair(x, y)), walls.where, report);
}
