// cub3D scene files: a header of textures and colours, then a closed grid.

import { basename, join } from 'pathe';
import { completeLegend, namedWalls } from '../../default-legend.ts';
import { beside, foldersAbove } from '../../files.ts';
import { checkLineCount, firstPlace, type Grid, isSpaced, type Row, rowsOf, spacedGrid, textGrid } from '../../grid.ts';
import { didYouMean, quote, type Report } from '../../problems.ts';
import type { Entry, MapDescription, Name, ReadOptions, SpritePlan, TexturePlan } from '../../schema/description.ts';
import { at, referTo, type Source } from '../../source.ts';
import { COMPASS } from './guess-legend.ts';

/** Each element, and the built-in picture that stands in for its file. `R` is a window size, which we have no use for. */
const ELEMENTS = new Map(
  Object.entries({
    NO: 'stone',
    SO: 'brick',
    WE: 'moss',
    EA: 'wood',
    F: 'flagstone',
    C: 'ceiling',
    D: 'door',
    S: 'barrel',
    R: '',
  }),
);
const REQUIRED = ['NO', 'SO', 'WE', 'EA', 'F', 'C'];
const ALIASES = new Map(Object.entries({ DO: 'D', DR: 'D', DOOR: 'D', SP: 'S', FT: 'F', CT: 'C' }));

export function isCub({ file, lines }: Source): boolean {
  return (
    /\.cub$/i.test(file) || lines.filter((line) => /^\s*(?:NO|SO|WE|EA)\s+\S+\.(?:xpm|png)\s*$/.test(line)).length > 1
  );
}

/** A row of the grid starts with a digit, unless it is open at its west end or has a typo there. */
const isGridRow = ({ text }: Row): boolean => /^\s*(?:\d|[NSEWD][01]{2}|[^\sFCR][01][01NSEWD ]+$)/.test(text);
const isComment = (row: Row): boolean => /^\s*(?:#|\/\/)/.test(row.text) && !isGridRow(row);

export function readCub(source: Source, options: ReadOptions, report: Report): MapDescription {
  const lines = rowsOf(source).filter((row) => row.text !== '' && !isComment(row));
  checkLineCount(source, lines, report);
  const rows = lines.filter(isGridRow);
  const header = lines.filter((row) => !isGridRow(row));
  const elements = readHeader(source, header, report);
  const missing = REQUIRED.filter((key) => !elements.has(key));
  if (missing.length > 0) {
    const example = missing[0].length > 1 ? `${missing[0]} textures/wall.xpm` : `${missing[0]} 90,90,90`;
    report.error(
      at(source, rows[0]?.line),
      `the header is missing ${missing.join(', ')}; add a line such as "${example}"`,
    );
  }
  if (rows.length === 0)
    report.stop(at(source, lines.at(-1)?.line), 'there is no map; add rows of 1 and 0 after the header');
  const late = [...elements.values()].map(({ where }) => where().line).find((line) => line > rows[0].line);
  if (late)
    report.error(at(source, rows[0].line), `the map must come last, but line ${late} follows it; move the header up`);
  const gap = rows.findIndex((row, y) => y > 0 && source.lines[row.line - 1].trim() === '');
  if (gap > 0) report.error(at(source, rows[gap].line - 1), 'an empty line splits the map; remove it');

  const textures = new Map<string, TexturePlan>();
  const sprites = new Map<string, SpritePlan>();
  const picture = (key: string): Name => {
    const standIn = ELEMENTS.get(key) ?? 'barrel';
    const { name, where } = elements.get(key) ?? { name: '', where: at(source) };
    if (name === '' || name.startsWith('#')) return { name: name || standIn, where };
    const file = findImage(source.file, { name, where }, report);
    if (standIn === 'barrel') sprites.set(name.toLowerCase(), { where, file, standIn });
    else if (!textures.has(name.toLowerCase())) textures.set(name.toLowerCase(), { where, files: [file], standIn });
    return { name, where };
  };
  const faces = (key: string): Name[] => Array(6).fill(picture(key));
  const own = new Map<string, Entry>([
    [' ', {}],
    ['0', {}],
    ['1', { wall: ['WE', 'SO', 'EA', 'NO', 'NO', 'NO'].map(picture) }],
    ['D', { door: faces('D') }],
    ...[...COMPASS].map(([letter, angle]): [string, Entry] => [letter, { start: true, angle }]),
  ]);
  const spriteEntry = (key: string): Entry => {
    const sprite = picture(key);
    return { sprite, thing: { name: 'sprite', sprite: sprite.name } };
  };
  if (elements.has('S')) own.set('2', spriteEntry('S'));

  const grid = isSpaced(rows) ? spacedGrid(source, rows, report) : textGrid(source, rows, report);
  const isWall = namedWalls(options.walls ?? '1', grid.symbols);
  // Bonus projects add sprites of their own. Different ones side by side are more likely a stray word.
  const isExtra = grid.symbols.map((symbol) => /^[a-z\d]$/i.test(symbol) && !own.has(symbol) && !isWall(symbol));
  const isWord = grid.cells.some(
    (a, i, all) =>
      isExtra[a] && isExtra[all[i + 1]] && a !== all[i + 1] && grid.counts[a] === 1 && grid.counts[all[i + 1]] === 1,
  );
  for (const [index, symbol] of grid.symbols.entries()) {
    if (!isExtra[index] || isWord) continue;
    own.set(symbol, spriteEntry(elements.has(symbol) && !ELEMENTS.has(symbol) ? symbol : 'S'));
    report.warn(
      firstPlace(grid, index),
      `unknown character ${quote(symbol)} is read as a sprite; if it is a wall, use --walls=1${symbol}`,
    );
  }
  checkSymbols(grid, (symbol) => own.has(symbol) || isWall(symbol), report);
  checkClosed(grid, isWall, report);
  const legend = completeLegend([grid], own, options.walls, report);
  return {
    format: 'a cub3D scene',
    storeys: [{ level: 0, grid }],
    legend,
    textures,
    sprites,
    floor: faces('F'),
    ceiling: faces('C'),
  };
}

/** Each element's value: a path, or a colour as `#rrggbb`. */
function readHeader(source: Source, rows: readonly Row[], report: Report): Map<string, Name> {
  const elements = new Map<string, Name>();
  for (const { line, text } of rows) {
    const [start, indent, written] = /^(\s*)([a-z]+\d(?=\s)|[a-z]*)\s*/i.exec(text) ?? ['', '', ''];
    const word = written.toUpperCase();
    const key = (word === 'FI' || word === 'CI') && report.applies('FI and CI') ? word[0] : (ALIASES.get(word) ?? word);
    const [here, where] = [at(source, line, indent.length), at(source, line, start.length)];
    const value = text.slice(start.length).replace(/^"(.*)"$/, '$1');
    if (!ELEMENTS.has(key)) {
      // Bonus projects add elements of their own. One of a single letter may be the picture for that letter in the grid.
      const unknown = `unknown element ${quote(text.trim().split(/\s/, 1)[0])}`;
      const usual = `; the header has ${REQUIRED.join(', ')}, and rows of the map start with 1`;
      if (!/^[A-Z]\w*\s+\S/.test(text.trim()))
        report.error(here, unknown + didYouMean(word, REQUIRED.slice(0, 4), usual));
      else if (/^\S\s/.test(text.trim())) elements.set(key, { name: value, where });
      else report.warn(here, `${unknown} is left out`);
      continue;
    }
    const isPath = !['F', 'C', 'R'].includes(key) || /\.[a-z]\w+$/i.test(value);
    // A floor or ceiling may have both a colour and, as FT, FI, CT or CI, a texture.
    const earlier = elements.get(key);
    const adds = earlier && key.length === 1 && isPath === earlier.name.startsWith('#');
    if (earlier && !adds) report.error(here, `${key} is given twice; keep this line or line ${earlier.where().line}`);
    if (value === '') report.error(where, `${key} needs ${isPath ? 'the path of an image' : 'a value'}`);
    const name = isPath || key === 'R' || value === '' ? value : readColor(value);
    if (name === undefined)
      report.error(where, `the colour ${quote(value)} must be three numbers from 0 to 255, such as 220,100,0`);
    if (!earlier || isPath) elements.set(key, { name: name ?? '', where });
  }
  return elements;
}

function readColor(value: string): string | undefined {
  const parts = value.split(',', 4).map((part) => part.trim());
  if (parts.length !== 3 || !parts.every((part) => /^\d+$/.test(part) && Number(part) < 256)) return undefined;
  return `#${parts.map((part) => Number(part).toString(16).padStart(2, '0')).join('')}`;
}

/** Paths start from the author's project, which is usually a folder above the map. */
function findImage(mapFile: string, { name: path, where }: Name, report: Report): string {
  const paths = foldersAbove(mapFile).map((folder) => referTo(join(folder, basename(mapFile)), path, where, report));
  return [...paths, beside(mapFile, basename(path))].find(report.origin.has) ?? paths[0];
}

function checkSymbols(grid: Grid, isKnown: (symbol: string) => boolean, report: Report): void {
  grid.symbols.forEach((symbol, index) => {
    if (isKnown(symbol) || /\p{Cc}/u.test(symbol)) return;
    report.error(
      firstPlace(grid, index),
      `unknown character ${quote(symbol)}; use 0, 1, D, a space, or N, S, E or W, or make it a wall with --walls`,
    );
  });
  const isStart = grid.symbols.map((symbol) => COMPASS.has(symbol));
  const first = grid.cells.findIndex((symbol) => isStart[symbol]);
  const second = grid.cells.findIndex((symbol, cell) => cell > first && isStart[symbol]);
  if (first < 0) report.error(grid.where(0, 0), 'the map has no player start; put one of N, S, E or W on the floor');
  if (second > 0) {
    const starts = grid.counts.reduce((sum, count, symbol) => sum + (isStart[symbol] ? count : 0), 0);
    report.error(
      grid.where(second % grid.width, Math.floor(second / grid.width)),
      `the map has ${starts} player starts; keep one`,
    );
  }
}

/** Floor must not touch the void outside. Spaces that walls enclose break the rules too, but many authors mean them as floor. */
function checkClosed(
  { width, height, cells, symbols, where }: Grid,
  isWall: (symbol: string) => boolean,
  report: Report,
): void {
  // The grid with a margin of void all round, so that one flood from a corner finds the outside.
  const [SPACE, OUTSIDE, WALL, FLOOR] = [0, 1, 2, 3];
  const kinds = symbols.map((symbol) => (isWall(symbol) ? WALL : symbol.trim() === '' ? SPACE : FLOOR));
  const across = width + 2;
  const padded = new Uint8Array(across * (height + 2));
  const index = (x: number, y: number): number => (y + 1) * across + x + 1;
  for (let cell = 0; cell < cells.length; cell++)
    padded[index(cell % width, Math.floor(cell / width))] = kinds[cells[cell]];
  const steps = [-1, 1, -across, across];
  padded[0] = OUTSIDE;
  for (const stack = [0]; stack.length > 0; ) {
    const cell = stack.pop() as number;
    for (const step of steps) {
      if (padded[cell + step] !== SPACE) continue;
      padded[cell + step] = OUTSIDE;
      stack.push(cell + step);
    }
  }

  let warned = false;
  const touches = (cell: number, kind: number): boolean => steps.some((step) => padded[cell + step] === kind);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (padded[index(x, y)] !== FLOOR) continue;
      if (touches(index(x, y), OUTSIDE))
        report.error(where(x, y), `the map is not closed at cell ${x},${y}; wall it in with 1`);
      if (warned || !touches(index(x, y), SPACE)) continue;
      warned = true;
      report.warn(
        where(x, y),
        `cell ${x},${y} is next to a space inside the map; spaces are read as floor, but cub3D wants 0`,
      );
    }
  }
}
