// Text formats whose legends are known. Each is a row of data.

import { completeLegend } from '../../default-legend.ts';
import { makeGrid, plainSymbol, type Row, textGrid } from '../../grid.ts';
import type { Report } from '../../problems.ts';
import type { MapDescription, ReadOptions } from '../../schema/description.ts';
import { entryFrom } from '../../schema/entry-keys.ts';
import { at, atFile, type Source } from '../../source.ts';
import { chooseLevel } from '../choose.ts';
import { SAMPLE } from './captions.ts';

interface Format {
  readonly name: string;
  /** A file is of this format if its text has the mark, or its name the extension, and it has three such rows together. */
  readonly mark: { test(text: string): boolean };
  readonly extension?: RegExp;
  readonly row: RegExp;
  /** Between cells, if they are not single characters. */
  readonly separator?: RegExp;
  /** Entries as a map would write them, for the symbols that each pattern matches. Others mean what they usually do. */
  readonly legend: readonly (readonly [RegExp, Record<string, unknown>])[];
}

/** Sokoban uses the same characters as our maps. It is told apart by `*` or `+`, and by as many boxes as goals. */
function isSokoban(text: string): boolean {
  const rows = text.match(/^[ _-]*#.*#$/gm)?.join('') ?? '';
  const count = (marks: RegExp): number => rows.match(marks)?.length ?? 0;
  return (
    /^[#@+$*. _-]+$/.test(rows) &&
    /[@+]/.test(rows) &&
    /[*+]/.test(rows) &&
    count(/\$/g) === count(/[.+]/g) &&
    /\$/.test(rows)
  );
}

// biome-ignore format: a table
const FORMATS: readonly Format[] = [
  {
    name: 'a Sokoban puzzle, whose boxes are treasure',
    mark: { test: isSokoban },
    extension: /\.(?:xsb|sok)$/i,
    row: /^[ _-]*#[#@+$*. _-]*$/,
    legend: [[/[-_]/, {}], [/\./, { floor: 'tiles' }], [/\*/, { floor: 'tiles', thing: 'treasure' }], [/\+/, { floor: 'tiles', start: true }]],
  },
  {
    name: 'a micromouse maze',
    mark: /^(?:o-{2,3}){2,}o$/m,
    row: /^(?:o[o -]*o|[| ][| SG]*\|)$/,
    legend: [[/o/, { wall: 'stone' }], [/G/, { thing: 'flag' }]],
  },
  {
    name: 'a donjon dungeon, whose blank cells are rock (--walls changes that)',
    mark: /^\t+\n\t+F\t|[\t,;][ "]*F[ "]*[\t,;][ "]*(?:D[PTS]?[LRTB]|S[UD])[ "]*[\t,;]/i,
    row: /^(?:[ "]*(?:(?:F|D[PTS]?[LRTB]?|S[UD]{1,2})[ "]*)?[\t,;])+[ "A-Z]{0,6}$/i,
    separator: /[\t,;]/,
    legend: [[/^ $/, { wall: 'stone' }], [/^D/, { door: true }], [/^SD$/, { thing: 'exit' }], [/^[FS]/, {}]],
  },
  {
    name: 'the LAYOUT section of a file, whose capitals are walls (--walls changes that)',
    mark: /^[A-Z_]+\n.+\n\n[\s\S]*^LAYOUT$|^LAYOUT\n[\s\S]*\n\n[A-Z_]+\n/m,
    row: /^(?![A-Z]+_|LAYOUT$)\S{3,}$/,
    legend: [[/[A-Z]/, { wall: 'stone' }], [/s/, { start: true }]],
  },
];

/** How many characters at the start of a file are searched for a format's mark. */
const HEAD = 20_000;

const trimEnds = (text: string): string => text.replace(/(?<! ) +$/gm, '');

/** Each run of three or more lines that are rows of the format. */
function levelsIn({ lines }: Source, { row }: Format): Row[][] {
  const runs: Row[][] = [[]];
  lines.forEach((text, line) => {
    if (row.test(trimEnds(text.slice(0, SAMPLE)))) runs[runs.length - 1].push({ line, offset: 0, text });
    else if (runs[runs.length - 1].length > 0) runs.push([]);
  });
  return runs.filter((run) => run.length >= 3);
}

const formatOf = (source: Source): Format | undefined =>
  FORMATS.find(
    (format) =>
      (format.extension?.test(source.file) || format.mark.test(trimEnds(source.text.slice(0, HEAD)))) &&
      levelsIn(source, format).length > 0,
  );

export const isKnown = (source: Source): boolean => formatOf(source) !== undefined;

export function readKnown(source: Source, options: ReadOptions, report: Report): MapDescription {
  const format = formatOf(source) as Format;
  const { separator } = format;
  const levels = levelsIn(source, format).map((rows) => ({
    rows,
    name: `line ${rows[0].line + 1}`,
    where: at(source, rows[0].line),
  }));
  const { rows } = chooseLevel(levels, 'levels', options, report);
  const grid = separator
    ? makeGrid(
        rows.length,
        (y) => rows[y].text.split(separator).map((cell) => plainSymbol(cell.toUpperCase() || ' ')),
        (_, y) => at(source, rows[y].line),
        report,
      )
    : textGrid(
        source,
        rows.map((row) => ({ ...row, text: row.text.trimEnd() })),
        report,
      );
  const own = grid.symbols.flatMap((symbol) => {
    const [, keys] = format.legend.find(([pattern]) => pattern.test(symbol)) ?? [];
    return keys ? [[symbol, entryFrom(keys, atFile(source.file), report)] as const] : [];
  });
  const legend = completeLegend([grid], new Map(own), options.walls, report);
  return { format: format.name, storeys: [{ level: 0, grid }], legend };
}
